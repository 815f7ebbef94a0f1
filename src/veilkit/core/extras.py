"""Libraries that a plain install leaves out, and how to say that one is missing."""

import shlex
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from veilkit.core.errors import MissingExtraError, PolicyError

_ARROW = ("pyarrow",)
EXTRAS = {
    "parquet": _ARROW,
    "pdf": ("fonttools", "pdfminer.six", "pikepdf"),
    "text": ("jieba", "opencc", "rjieba", "simplemma"),
    "analysis": (
        *_ARROW,
        "crawlerdetect",
        "matplotlib",
        "numba",
        "pandas",
        "pyreadstat",
        "python-calamine",
        "pywavelets",
        "rapidfuzz",
        "scikit-learn",
        "scipy",
        "xlsxwriter",
    ),
    "huggingface": ("torch", "transformers"),
    "nltk": ("nltk",),
    "spacy": ("spacy",),
}
"""The packages of each extra, as pyproject.toml lists them."""
_IMPORT_NAMES = {
    "fonttools": "fontTools",
    "pdfminer.six": "pdfminer",
    "python-calamine": "python_calamine",
    "pywavelets": "pywt",
    "scikit-learn": "sklearn",
}


def require(*extras: str, needed_by: str) -> None:
    """Raise an error that gives the install command, unless these extras are installed. It imports nothing.

    The command names the libraries and not `veilkit[...]`, which pip might look for on PyPI.
    """
    packages = dict.fromkeys(package for extra in extras for package in EXTRAS[extra])
    if missing := [name for name in packages if not find_spec(_IMPORT_NAMES.get(name, name))]:
        python = shlex.quote(sys.executable)
        install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
        raise MissingExtraError(
            f"{needed_by} needs veilkit[{','.join(extras)}]; run: {install} {' '.join(missing)}"
        )


def import_extra(module: str, extra: str) -> Any:
    require(extra, needed_by="this back end")
    return import_module(module)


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
