"""Any spaCy pipeline as a detector."""

from veilkit.core.extras import load_spacy
from veilkit.detect.ner.external import ExternalDetector, Tag

# spaCy gives its entities no probability.
SCORE = 0.85


class SpacyDetector(ExternalDetector):
    rule = "ner.spacy"

    def _load(self) -> Tag:
        pipeline = load_spacy(self._model)
        self._require_names(label for labels in pipeline.pipe_labels.values() for label in labels)
        return lambda texts: (
            [(entity.start_char, entity.end_char, entity.label_, SCORE) for entity in document.ents]
            for document in pipeline.pipe(texts, batch_size=64)
        )
