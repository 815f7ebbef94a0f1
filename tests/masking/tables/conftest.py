import pytest

from veilkit import Veil
from veilkit.formats.table import Batch
from veilkit.masking.second_look import SecondLook
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.planner import Planner
from veilkit.masking.tables.state import State

KEY = bytes(range(7, 250, 7))


@pytest.fixture(scope="session")
def make_veil():
    made = {}

    def make(policy=None, ner=False):
        if (key := (repr(policy), ner)) not in made:
            made[key] = Veil(policy, KEY, ner)
        return made[key]

    return make


@pytest.fixture
def mask_text(make_veil, tmp_path):
    """Mask a text as a file of the given name."""

    def mask(text, name="data.csv", policy=None, ner=False):
        (tmp_path / name).write_bytes(text.encode())
        make_veil(policy, ner).mask_file(tmp_path / name, tmp_path / f"masked-{name}")
        return (tmp_path / f"masked-{name}").read_bytes().decode()

    return mask


@pytest.fixture(scope="session")
def make_editor(make_veil):
    """An editor with one more method, which gives all the cells of a batch as they come out."""

    class Editor(TableEditor):
        def cells(self, columns):
            edits = self.edit(Batch(list(columns), list(columns.values()), lambda _, cell: cell + 1))
            return [edits.get(at, cells) for at, cells in enumerate(columns.values())]

    def make(policy=None, schema=None, **options):
        veil = make_veil(policy)
        state = State.masking(SecondLook(veil.policy, veil.masking_scanner))
        return Editor(Planner(veil.policy, veil.masking_scanner, schema), state, **options)

    return make
