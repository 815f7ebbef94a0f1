from threadpoolctl import threadpool_info, threadpool_limits

from veilkit import Veil
from veilkit.detect.ner import one_core
from veilkit.detect.ner.network import Network


def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


def test_the_tagger_multiplies_on_one_core_and_gives_the_others_back(monkeypatch):
    seen, scores = set(), Network._scores
    monkeypatch.setattr(Network, "_scores", lambda *given: seen.update(blas_threads()) or scores(*given))
    one_core._blas.cache_clear()  # other tests may have loaded SciPy's BLAS since
    with threadpool_limits(2):
        assert Veil().mask("We met Oriel Vance at noon.") == "We met <PERSON> at noon."
        assert (seen, blas_threads()) == ({1}, {2})


def test_calls_that_overlap_leave_the_programs_own_setting():
    first, second = one_core.on_one_core(), one_core.on_one_core()
    with threadpool_limits(2):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        second.__exit__(None, None, None)
        assert blas_threads() == {2}
