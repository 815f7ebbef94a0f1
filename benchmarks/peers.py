"""What one would use in veilkit's place, in the form of calls.py. peers.txt lists what they need."""

import logging
import re
import unicodedata
from collections import deque
from functools import cache, partial

from calls import QI, frame, lines


@cache
def presidio_patterns():
    """Its default English recognisers without the language model, and its anonymiser."""
    from presidio_analyzer import RecognizerRegistry
    from presidio_anonymizer import AnonymizerEngine

    registry, anonymizer = RecognizerRegistry(), AnonymizerEngine()
    registry.load_predefined_recognizers(languages=["en"])
    recognizers = [r for r in registry.recognizers if "Spacy" not in type(r).__name__]

    def mask(text):
        results = [x for r in recognizers for x in r.analyze(text, r.supported_entities, None) or ()]
        return anonymizer.anonymize(text, results).text

    return mask


@cache
def presidio_with_names():
    """With spaCy's smallest English model, and no Chinese one, which is its fastest setting."""
    from presidio_analyzer import AnalyzerEngine
    from presidio_analyzer.nlp_engine import SpacyNlpEngine
    from presidio_anonymizer import AnonymizerEngine

    engine = SpacyNlpEngine([{"lang_code": "en", "model_name": "en_core_web_sm"}])
    analyzer, anonymizer = AnalyzerEngine(nlp_engine=engine), AnonymizerEngine()
    return lambda text: anonymizer.anonymize(text, analyzer.analyze(text, "en")).text


def in_pieces(mask, path):
    """Presidio is faster on twenty lines at a time than on one, or on a whole file."""
    texts = lines(path)
    return partial(deque, map(mask, ["\n".join(texts[at : at + 20]) for at in range(0, len(texts), 20)]), 0)


def presidio_rules(path):
    return in_pieces(presidio_patterns(), path)


def presidio(path):
    return in_pieces(presidio_with_names(), path)


def presidio_by_line(path):
    return partial(deque, map(presidio_with_names(), lines(path)), 0)


def datafog(path):
    from datafog_core import scan_and_transform

    return partial(
        scan_and_transform, path.read_text("utf-8"), {"transform": {"default": {"strategy": "redact"}}}
    )


def fastscrub(path):
    from fastscrub import scrub

    return partial(scrub, path.read_text("utf-8"))


def detect_secrets(path):
    from detect_secrets import SecretsCollection
    from detect_secrets.settings import default_settings

    def scan():
        with default_settings():
            SecretsCollection().scan_file(str(path))

    return scan


def anonypy(path):
    from anonypy.mondrian import Mondrian

    table = frame(path).astype(dict.fromkeys(("sex", "district", "schooling"), "category"))
    return partial(Mondrian(table, QI).partition, 10)


def pandas_risk(path):
    """Class sizes alone."""
    table = frame(path)
    return lambda: table.groupby(QI).size().describe()


@cache
def jieba_and_nltk_normalizer():
    """It does not convert Traditional characters."""
    import jieba
    from nltk.stem import WordNetLemmatizer

    from veilkit.text.word_lists import stop_words

    jieba.setLogLevel(logging.WARNING)
    lemmatize, stop = WordNetLemmatizer().lemmatize, stop_words()
    noise = re.compile(r"<[^>]+>|https?://\S+|[^\w\s]")

    def normalize(text):
        words = jieba.cut(noise.sub(" ", unicodedata.normalize("NFKC", text)).lower())
        return [
            lemmatize(word) if word.isascii() else word for word in words if word.strip() and word not in stop
        ]

    return normalize


def jieba_and_nltk(path):
    return partial(deque, map(jieba_and_nltk_normalizer(), lines(path)), 0)


def pandas_sessions(path):
    """It masks nothing."""
    from sessions import with_pandas

    return partial(with_pandas, path)


def duckdb_sessions(path):
    """It masks nothing."""
    from sessions import with_duckdb

    return partial(with_duckdb, path)


def cleaned(table):
    table = table.drop_duplicates()
    numbers = table.select_dtypes("number")
    numbers = numbers.mask((numbers - numbers.mean()).abs() > 3 * numbers.std())
    return table.assign(**numbers.fillna(numbers.median()))


def pandas_clean(path):
    return partial(cleaned, frame(path))


def pandas_clean_file(path):
    return lambda: cleaned(frame(path)).to_csv(index=False)


def sklearn_pca(path):
    from sklearn.decomposition import PCA

    return partial(PCA(2).fit_transform, frame(path).drop(columns="state"))


def sklearn_pca_file(path):
    import pandas as pd

    return lambda: pd.DataFrame(sklearn_pca(path)()).to_csv(index=False)


def sklearn_isomap(path):
    from sklearn.manifold import Isomap

    return partial(Isomap(n_neighbors=10).fit_transform, frame(path).drop(columns="state"))


def sklearn_compare_file(path):
    from sklearn import decomposition, ensemble, linear_model, naive_bayes, neighbors, preprocessing, svm
    from sklearn.model_selection import cross_validate
    from sklearn.pipeline import make_pipeline

    classifiers = [
        neighbors.KNeighborsClassifier(),
        svm.SVC(),
        ensemble.RandomForestClassifier(),
        naive_bayes.GaussianNB(),
        linear_model.LogisticRegression(max_iter=1000),
    ]

    def compare():
        state = (table := frame(path)).pop("state")
        for classifier in classifiers:
            steps = make_pipeline(preprocessing.MinMaxScaler(), decomposition.PCA(2), classifier)
            cross_validate(steps, table, state, scoring=("accuracy", "f1_macro"))

    return compare
