"""Libraries that are installed only on request, and how to say that one is missing."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from veilkit.core.errors import PolicyError


def import_extra(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise PolicyError(f'{package} is not installed; run: pip install "veilkit[{extra}]"') from None


def load_spacy(model: str, exclude: Iterable[str] = ()) -> Any:
    spacy = import_extra("spacy", "spacy")
    try:
        return spacy.load(model, exclude=list(exclude))
    except OSError:
        raise PolicyError(
            f"the spaCy pipeline {model!r} is not installed; run: python -m spacy download {model}"
        ) from None
    except (ImportError, ValueError) as error:
        # spaCy's message names the package that the pipeline needs.
        raise PolicyError(f"the spaCy pipeline {model!r} cannot be loaded: {error}") from None
