import yaml
from hypothesis import given
from hypothesis import strategies as st

from veilkit.formats.nested.yaml import edit_documents, is_document
from veilkit.formats.table import Column, Kind

TEXTS = st.text(st.sampled_from("ab 张😀'\":-\n\\[,"), min_size=1, max_size=8).map("x{}".format)
KEYS = st.sampled_from(["a", "b", "old name"])
VALUES = st.recursive(
    TEXTS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=8
)


class Replacing:
    def __init__(self, new):
        self.new = new

    def drops(self, column):
        return False

    def edit(self, batch):
        columns = enumerate(batch.columns)
        return {at: [self.new] * len(batch.cells[at]) for at, column in columns if column.kind is Kind.TEXT}


def replaced(data, new):
    if isinstance(data, dict):
        return {key: replaced(value, new) for key, value in data.items()}
    return [replaced(value, new) for value in data] if isinstance(data, list) else new


@given(
    st.dictionaries(KEYS, VALUES, min_size=1), TEXTS, st.sampled_from([None, "'", '"', "|"]), st.booleans()
)
def test_edited_yaml_loads_with_every_value_replaced(data, new, style, flow):
    text = yaml.dump(
        data, explicit_start=True, default_style=style, default_flow_style=flow, allow_unicode=True
    )
    assert is_document(text)
    (edited,) = edit_documents([text], Replacing(new), Column("t", "c"), lambda row: row)
    assert yaml.safe_load(edited) == replaced(data, new)


def test_aliases_are_not_expanded():
    levels = (f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 30))
    text = "\n".join(["---", "k0: &k0 secret", *levels])
    (edited,) = edit_documents([text], Replacing("gone"), Column("t", "c"), lambda row: row)
    assert edited == text.replace("secret", "gone")
