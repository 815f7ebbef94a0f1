import gc

import pytest

from veilkit.core.garbage import OBJECTS_BETWEEN_COLLECTIONS, collecting_rarely


@pytest.mark.parametrize(("usual", "inside"), [(700, OBJECTS_BETWEEN_COLLECTIONS), (0, 0), (10**6, 10**6)])
def test_the_programs_own_threshold_comes_back_even_after_an_error(usual, inside):
    before = gc.get_threshold()
    gc.set_threshold(usual)
    try:
        with pytest.raises(ZeroDivisionError), collecting_rarely(), collecting_rarely():
            assert gc.get_threshold()[0] == inside
            raise ZeroDivisionError
        assert gc.get_threshold() == (usual, *before[1:])
    finally:
        gc.set_threshold(*before)
