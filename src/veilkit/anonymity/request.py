"""What a user can ask of `risk` and `anonymize`. The keywords are named as the commands' options are."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral, Real
from typing import Any

from veilkit.anonymity.hierarchies import Given
from veilkit.anonymity.model import Model, check_choice
from veilkit.anonymity.recoding import EFFORTS, METHODS
from veilkit.core.errors import InputError
from veilkit.maskers.tag import tag
from veilkit.masking.defaults import default_veil
from veilkit.masking.policy import PolicySource
from veilkit.masking.veil import Veil

Names = Hashable | Iterable[Hashable] | None
"""One column or several."""

CELLS = ("ranges", "numbers")


@dataclass(frozen=True)
class RiskRequest:
    qi: Names = None
    sensitive: Names = None
    person: Hashable = None
    """The column that says whose each row is. By default it is found."""
    count_rows: bool = False
    """Each row is a different person, whatever repeats."""
    categorical: Names = None
    order: Mapping[Any, Sequence[object]] | None = None
    sampling_fraction: float | None = None
    sampling_weights: Hashable = None
    policy: PolicySource | Veil = None
    ner: bool = True

    def __post_init__(self) -> None:
        if self.count_rows and self.person is not None:
            raise InputError("give --person or --count-rows, not both")
        if self.sampling_fraction is not None:
            if self.sampling_weights is not None:
                raise InputError("give --sampling-fraction or --sampling-weights, not both")
            if not (isinstance(self.sampling_fraction, Real) and 0 < self.sampling_fraction <= 1):
                raise InputError("the sampling fraction must be above 0 and at most 1, such as 0.01")

    @cached_property
    def veil(self) -> Veil:
        """It writes tags wherever the policy names no masker: a pseudonym would link to other exports."""
        if isinstance(self.policy, Veil):
            veil = copy(self.policy)
        else:
            veil = (
                copy(default_veil(ner=self.ner)) if self.policy is None else Veil(self.policy, ner=self.ner)
            )
        veil.policy = copy(veil.policy)
        veil.policy.maskers = {"default": tag, **veil.policy.maskers}
        return veil


@dataclass(frozen=True)
class Request(RiskRequest):
    k: int = 5
    l: int | None = None  # noqa: E741
    diversity: str = "distinct"
    c: float | None = None
    t: float | None = None
    suppression: float = 0.0
    linked: bool = False
    """Keep each person's rows together in one class, under a new number."""
    hierarchies: Given = None
    weights: Mapping[Any, float] | None = None
    method: str = "local"
    effort: str = "medium"
    cells: str = "ranges"
    exact_ranges: bool = False
    """Do not widen the ends of ranges to round values."""
    keep: Names = None
    drop: Names = None
    label: Hashable = None
    """A column that a model predicts before and after the release, to show what was lost."""
    seed: int | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("method", self.method, METHODS)
        check_choice("effort", self.effort, EFFORTS)
        check_choice("cells", self.cells, CELLS)
        if self.seed is not None and not (isinstance(self.seed, Integral) and self.seed >= 0):
            raise InputError("seed must be a whole number, 0 or more")
        if (self.model.l or self.model.t is not None) and self.sensitive is None:
            raise InputError("l and t protect a sensitive column: name it (--sensitive)")

    @cached_property
    def model(self) -> Model:
        return Model(self.k, self.l, self.diversity, self.c, self.t, self.suppression)
