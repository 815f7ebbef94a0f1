"""The ways to generalise a quasi-identifier: what a class of rows is released as, and at what loss."""

from abc import ABC, abstractmethod
from collections import defaultdict
from copy import copy
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from veilkit.anonymity.columns import Coded, Floats
from veilkit.anonymity.measures import tally
from veilkit.core.codes import Codes
from veilkit.formats.tabular.text_dtype import STR
from veilkit.hierarchy import ROOT


class Cells(NamedTuple):
    """For each class."""

    values: pd.Series
    loss: Floats


class Attribute(ABC):
    def __init__(self, column: Coded, weight: float, order: Codes | None = None) -> None:
        """`order` lists the column's values so that those that cost little together are side by side."""
        self.column, self.weight = column, weight
        self.order = np.arange(len(column.values)) if order is None else order
        self.codes: Codes = (
            column.codes if order is None else np.argsort(order).astype(np.int32)[column.codes]
        )

    @abstractmethod
    def running_loss(self, codes: Codes) -> Floats:
        """The loss of a class of the first of these codes, of the first two, and so on. They are sorted."""

    @abstractmethod
    def generalize(self, classes: Codes, rows: Codes) -> Cells: ...

    def spread(self, classes: Codes, rows: Codes) -> Floats:
        """How many rows each of the column's values has if every cell is shared among all that it covers."""
        low, high = self.cover(classes, rows)
        each, size = np.bincount(classes) / (high - low + 1), len(self.order) + 1
        counts = np.cumsum(np.bincount(low, each, size) - np.bincount(high + 1, each, size))
        return counts[np.argsort(self.order)]

    def take(self, rows: Codes) -> Self:
        """Some rows, with the losses of the whole column."""
        part = copy(self)
        part.column, part.codes = self.column._replace(codes=self.column.codes[rows]), self.codes[rows]
        return part

    def cover(self, classes: Codes, rows: Codes) -> tuple[Codes, Codes]:
        """The first and last code that each class's cell stands for."""
        return self.ends(classes, rows)

    def ends(self, classes: Codes, rows: Codes) -> tuple[Codes, Codes]:
        low = np.full(classes.max() + 1, len(self.order), self.codes.dtype)
        high = np.zeros_like(low)
        np.minimum.at(low, classes, self.codes[rows])
        np.maximum.at(high, classes, self.codes[rows])
        return low, high


class Ranges(Attribute):
    """`lo..hi`, at its share of the column's range. A class with both gaps and values is `*`."""

    @cached_property
    def positions(self) -> Floats:
        amounts = self.column.amounts()
        span = float(amounts[np.isfinite(amounts)].max(initial=0)) or 1.0
        positions = np.nan_to_num(amounts / span, neginf=-1, posinf=2)
        # Gaps and words come first. Each stands so far from all else that joining it loses everything.
        unplaced = np.count_nonzero(np.isnan(amounts))
        positions[:unplaced] = -2 * np.arange(unplaced, 0, -1)
        return positions

    def running_loss(self, codes: Codes) -> Floats:
        losses: Floats = np.minimum(abs(self.positions[codes] - self.positions[codes[0]]), 1.0)
        return losses

    def generalize(self, classes: Codes, rows: Codes) -> Cells:
        low, high = self.ends(classes, rows)
        spans = self._spans(low, high).mask(np.isnan(self.column.amounts()[low]), ROOT)
        cells = self.column.texts(low).where(low == high, spans)
        return Cells(cells, np.minimum(self.positions[high] - self.positions[low], 1))

    def _spans(self, low: Codes, high: Codes) -> pd.Series:
        return self.column.texts(low) + ".." + self.column.texts(high)


class Runs(Ranges):
    """Labels that have an order. A cell is the set of all labels from a class's lowest to its highest."""

    def _spans(self, low: Codes, high: Codes) -> pd.Series:
        labels = _escaped(self.column.texts()).tolist()
        runs = pd.Series(
            ["|".join(labels[first : last + 1]) for first, last in zip(low, high, strict=True)], dtype=STR
        )
        return runs.mask(high - low + 1 == len(labels), ROOT)


class Means(Ranges):
    """The mean of a class, at its share of the column's variance. A class with a gap has no mean."""

    @cached_property
    def positions(self) -> Floats:
        shares, finite = super().positions, np.isfinite(self.column.amounts())
        known = shares[self.codes[finite[self.codes]]] if finite.any() else np.zeros(1)
        standard = (shares - known.mean()) / (known.std() or 1)
        # Far enough for the search to keep gaps together.
        far = abs(standard[finite]).max(initial=0) + 10
        positions: Floats = np.where(finite, standard, far * shares)
        return positions

    def running_loss(self, codes: Codes) -> Floats:
        losses: Floats = (self.positions[codes] - self.positions[codes[0]]) ** 2 / 12
        return losses

    def generalize(self, classes: Codes, rows: Codes) -> Cells:
        codes, sizes = self.codes[rows], np.bincount(classes)
        values = self.column.numbers()
        low, high = self.ends(classes, rows)
        means = np.clip(np.bincount(classes, values[codes] / sizes[classes]), values[low], values[high])
        centres = np.bincount(classes, self.positions[codes]) / sizes
        variances = np.bincount(classes, (self.positions[codes] - centres[classes]) ** 2) / sizes
        rounded = pd.Series([float(f"{mean:.12g}") for mean in means.tolist()])
        loss = np.where(low == high, 0, np.where(np.isfinite(means), variances, 1))
        return Cells(rounded.where(low != high, values[low]), loss)

    def cover(self, classes: Codes, rows: Codes) -> tuple[Codes, Codes]:
        centres = np.bincount(classes, self.positions[self.codes[rows]]) / np.bincount(classes)
        nearest = np.searchsorted((self.positions[1:] + self.positions[:-1]) / 2, centres)
        return nearest, nearest


class Sets(Attribute):
    """`a|b|c`, at its share of the column's other values."""

    def __init__(self, column: Coded, weight: float) -> None:
        super().__init__(column, weight, np.argsort(-np.bincount(column.codes), kind="stable"))
        self.unit = 1 / max(len(column.values) - 1, 1)

    def running_loss(self, codes: Codes) -> Floats:
        return np.arange(len(codes), dtype=np.float64) * self.unit

    def generalize(self, classes: Codes, rows: Codes) -> Cells:
        texts = _escaped(self.column.texts())
        pairs = tally(classes, self.column.codes[rows])
        offsets = np.searchsorted(pairs.classes, np.arange(pairs.total + 1))
        members = pa.LargeListArray.from_arrays(offsets, pa.array(texts.tolist()).take(pairs.values))
        others = np.diff(offsets) - 1
        cells = pd.Series(pc.binary_join(members, "|"), dtype=STR)
        return Cells(cells.mask((others > 0) & (others == len(texts) - 1), ROOT), others * self.unit)

    def spread(self, classes: Codes, rows: Codes) -> Floats:
        pairs = tally(classes, self.column.codes[rows])
        each = np.bincount(classes) / np.bincount(pairs.classes)
        return np.bincount(pairs.values, each[pairs.classes], len(self.order)).astype(np.float64)


class Nodes(Attribute):
    """The lowest label of a hierarchy that covers a class.

    It costs its share of the column's other values or, where the column holds amounts, of their range.
    """

    level: int | None = None

    def __init__(self, column: Coded, weight: float, paths: list[tuple[str, ...]]) -> None:
        """`paths` has the labels of each of the column's values."""
        order = np.array(sorted(range(len(paths)), key=lambda code: paths[code][::-1]))
        super().__init__(column, weight, order)
        self.labels = np.array(paths, object)[order]
        """[code, level]"""
        differs = np.logical_or.accumulate((self.labels[1:] != self.labels[:-1])[:, ::-1], axis=1)[:, ::-1]
        self.nodes = np.cumsum(np.vstack([np.zeros(self.labels.shape[1], bool), differs]), axis=0)
        """[code, level]: a label that stands under two parents is two nodes."""
        self.losses = self._losses()

    def running_loss(self, codes: Codes) -> Floats:
        losses: Floats = self.losses[codes[0], self._common_level(codes[:1], codes)]
        return losses

    def generalize(self, classes: Codes, rows: Codes) -> Cells:
        low, high = self.ends(classes, rows)
        levels = self._common_level(low, high)
        return Cells(pd.Series(self.labels[low, levels], dtype=STR), self.losses[low, levels])

    def cover(self, classes: Codes, rows: Codes) -> tuple[Codes, Codes]:
        low, high = self.ends(classes, rows)
        levels = self._common_level(low, high)
        # Numbered through all the levels, the nodes are in one sorted list.
        nodes = (self.nodes + np.arange(self.nodes.shape[1]) * len(self.order)).T
        first, stop = (np.searchsorted(nodes.ravel(), nodes[levels, low], side) for side in ("left", "right"))
        return first % len(self.order), (stop - 1) % len(self.order)

    def at_level(self, level: int) -> Self:
        """With every cell at this level."""
        fixed = copy(self)
        fixed.level = level
        return fixed

    def _common_level(self, low: Codes, high: Codes) -> Codes:
        if self.level is not None:
            return np.full(len(high), self.level)
        levels: Codes = (self.nodes[low] != self.nodes[high]).sum(axis=1)
        return levels

    def _losses(self) -> Floats:
        """A reader cannot tell apart two nodes of one label, so it costs all that it covers anywhere."""
        covered = defaultdict(set)
        for code, path in zip(self.order.tolist(), self.labels[:, 1:].tolist(), strict=True):
            for label in path:
                covered[label].add(code)
        if self.column.kind == "text":
            losses = {
                label: (len(codes) - 1) / max(len(self.order) - 1, 1) for label, codes in covered.items()
            }
        else:
            positions = Ranges(self.column, self.weight).positions
            losses = {
                label: min(positions[max(codes)] - positions[min(codes)], 1)
                for label, codes in covered.items()
            }
        losses[ROOT] = 1
        return np.array(
            [[0 if label == path[0] else losses[label] for label in path] for path in self.labels.tolist()],
            float,
        )


def _escaped(texts: pd.Series) -> pd.Series:
    """For the members of a set."""
    return texts.str.replace(r"([\\|]|^\*$)", r"\\\1", regex=True)
