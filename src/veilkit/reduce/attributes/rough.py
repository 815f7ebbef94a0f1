"""Rough sets (Pawlak, 1982): core, reduct and rules of a table of categories."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from veilkit.core.checks import whole
from veilkit.core.errors import MethodError
from veilkit.reduce.attributes import discernibility
from veilkit.reduce.attributes.discernibility import Conflicts, blocks_of, undecided
from veilkit.reduce.attributes.rules import Condition, Rule
from veilkit.reduce.attributes.selector import Selector, target_of
from veilkit.reduce.attributes.value_reduction import DecisionTable, bits
from veilkit.reduce.matrices import Array


class RoughSet(Selector):
    """Keeps a reduct: a minimal set of attributes that decides every row that all of them decide.

    Every value is a category, missing ones too, so discretise measurements first. The search is greedy from
    the core, and may miss the smallest reduct.
    """

    takes_sparse = False

    def fit(self, X: Any, y: Any = None) -> Self:
        table = X if hasattr(X, "columns") else check_array(X, dtype=None, ensure_all_finite=False)
        validate_data(self, table, y, skip_check_array=True)
        frame = table.to_pandas() if hasattr(table, "to_pandas") else pd.DataFrame(table)
        if frame.empty:
            raise MethodError("the table has no rows or no attributes")
        self._columns, self._values = zip(*(_coded(cells) for _, cells in frame.items()), strict=True)
        decisions, self._outcomes = _coded(pd.Series(target_of(frame, y)))
        inconsistent = undecided(blocks_of(np.zeros(len(frame)), self._columns), decisions)
        self.inconsistent_rows_ = np.flatnonzero(inconsistent)
        self.dependency_ = 1 - float(inconsistent.mean())
        # As a decision of their own, inconsistent rows may merge with each other but with no decided row.
        self._decisions = np.where(inconsistent, len(self._outcomes), decisions.astype(np.int32))
        conflicts, attributes = Conflicts.of(self._columns, self._decisions), range(frame.shape[1])
        core = discernibility.core(conflicts, attributes)
        added = discernibility.reduct(conflicts.after(core), [one for one in attributes if one not in core])
        self.support_ = np.isin(attributes, core + added)
        names = self._input_names()
        self.core_, self.reduct_ = names[core].tolist(), names[self.support_].tolist()
        return self

    def describe(self) -> str:
        return (
            f"{super().describe()}; core: {', '.join(self.core_) or 'empty'}; "
            f"dependency {self.dependency_:.3f}; inconsistent rows: {len(self.inconsistent_rows_):,}"
        )

    def rules(
        self, attributes: Sequence[str] | None = None, *, complete: bool = False, limit: int | None = None
    ) -> list[Rule]:
        """Value reduction: certain rules on the reduct, or on `attributes`, with no needless condition.

        By default enough of them to cover every decided row, or the first `limit` of those, which start from
        the commonest rows. `complete` gives every minimal rule.
        """
        check_is_fitted(self)
        names = self._input_names().tolist()
        if unknown := set(attributes or ()) - set(names):
            raise MethodError(f"no such attributes: {', '.join(sorted(unknown))}")
        chosen = [names.index(name) for name in (self.reduct_ if attributes is None else attributes)]
        blocks = blocks_of(np.zeros(len(self._decisions)), [self._columns[at] for at in chosen])
        _, rows, counts = np.unique(blocks, return_index=True, return_counts=True)
        decided = ~undecided(blocks, self._decisions) & (self._decisions < len(self._outcomes))
        table = DecisionTable(
            [self._columns[at][rows] for at in chosen], self._decisions[rows], decided[rows], counts
        )
        most = None if limit is None else whole("limit", limit)
        rules = []
        for one, mask, covered in table.all_minimal()[:most] if complete else table.cover(most):
            row, used = rows[one], [chosen[bit] for bit in bits(mask)]
            conditions = (Condition(names[at], "=", self._values[at][self._columns[at][row]]) for at in used)
            rules.append(
                Rule(tuple(conditions), self._outcomes[self._decisions[row]], int(counts[covered].sum()))
            )
        return sorted(rules, key=lambda rule: -rule.support)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = tags.input_tags.string = True
        return tags


def _coded(cells: "pd.Series[Any]") -> tuple[Array, list[Any]]:
    codes, values = pd.factorize(cells, use_na_sentinel=False)
    return codes.astype(np.min_scalar_type(len(values))), values.tolist()
