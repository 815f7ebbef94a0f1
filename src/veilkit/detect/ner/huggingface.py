"""Any Hugging Face token classifier as a detector."""

import re
from typing import Any

from veilkit.core.errors import PolicyError
from veilkit.core.extras import import_extra
from veilkit.detect.ner.external import Entity, ExternalDetector, Tag, type_of
from veilkit.detect.ner.passages import LATIN

_USUAL_LENGTH = 512
_IS_INSIDE_WORD = re.compile(f"(?<=[{LATIN}])[{LATIN}]").match


class HuggingFaceDetector(ExternalDetector):
    rule = "ner.huggingface"

    def _load(self) -> Tag:
        transformers = import_extra("transformers", "huggingface")
        try:
            pipeline = transformers.pipeline(
                "token-classification", self._model, aggregation_strategy="simple"
            )
        except (OSError, ValueError):
            raise PolicyError(
                f"the Hugging Face model {self._model!r} could not be loaded as a token classifier; "
                f"check its name, or fetch it with: hf download {self._model}"
            ) from None
        config, tokenizer = pipeline.model.config, pipeline.tokenizer
        self._require_names(config.id2label.values())
        # Some tokenizers state no limit, and RoBERTa's positions start at 2.
        positions = getattr(config, "max_position_embeddings", _USUAL_LENGTH) - 2
        tokenizer.model_max_length = min(tokenizer.model_max_length, positions)
        # With a stride, a long text is read in overlapping parts instead of being cut short.
        stride = tokenizer.model_max_length // 8
        return lambda texts: map(_whole_words, texts, pipeline(texts, stride=stride, batch_size=16))


def _whole_words(text: str, groups: list[dict[str, Any]]) -> list[Entity]:
    """Models label pieces of words; widen each to its word, and join those that then touch."""
    entities: list[Entity] = []
    for group in sorted(groups, key=lambda group: group["start"]):
        start, end, label = group["start"], group["end"], group["entity_group"]
        score = round(float(group["score"]), 2)
        while _IS_INSIDE_WORD(text, start):
            start -= 1
        while _IS_INSIDE_WORD(text, end):
            end += 1
        if entities and start <= entities[-1][1] and type_of(label) == type_of(entities[-1][2]):
            start, earlier_end, _, earlier_score = entities.pop()
            end, score = max(end, earlier_end), max(score, earlier_score)
        entities.append((start, end, label, score))
    return entities
