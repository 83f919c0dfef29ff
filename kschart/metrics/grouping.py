"""The one way to split a variable's rows: by sample, period or grade, or by several at once."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kschart.errors import InputError
from kschart.inputs.options import MOST_CELLS
from kschart.inputs.reference import Reference
from kschart.inputs.variable import Variable
from kschart.stats.arrays import Array
from kschart.stats.sample import NO_ROWS, Sample, outcomes_of, pooled, sample_of
from kschart.stats.splitting import split

MOST_CATEGORY_CELLS = 20_000_000


class Grouping:
    """Rows are sorted when first needed, and once for each way of grouping them."""

    def __init__(self, variable: Variable) -> None:
        self.variable, self.groups = variable, variable.context.groups
        self._cells: dict[object, list[Sample]] = {}

    @property
    def whole(self) -> Sample:
        return self.by()[0]

    @property
    def everyone(self) -> list[Sample]:
        """All the rows, in whichever split is at hand."""
        return next(iter(self._cells.values()), None) or self.by()

    def by(self, *roles: str) -> list[Sample]:
        """A cell for each combination, the last role running fastest. Absent roles split none."""
        roles = tuple(role for role in roles if role in self.groups)
        if roles not in self._cells:
            sizes = [len(self.groups[role].keys) for role in roles]
            self._check_size(roles, math.prod(sizes))
            codes = [self.groups[role].codes for role in roles]
            flat = np.ravel_multi_index(codes, sizes) if len(codes) > 1 else next(iter(codes), None)
            self._cells[roles] = self._split(flat, math.prod(sizes))
        return self._cells[roles]

    def within_samples(self, role: str) -> list[list[Sample]]:
        """Each sample, split again."""
        cells, size = self.by("by", role), len(self.groups[role].keys)
        return [cells[start : start + size] for start in range(0, len(cells), size)]

    def rows_of(self, reference: Reference) -> Sample:
        if reference.role is None:
            return self.whole
        return pooled([self.by(reference.role)[at] for at in reference.positions])

    def outside(self, reference: Reference, role: str) -> list[Sample]:
        """The cells of `role`, without the baseline's own rows."""
        cells = self.by(role)
        if reference.role is None:
            return cells
        if reference.role == role:
            return [NO_ROWS if at in reference.positions else c for at, c in enumerate(cells)]
        if (reference, role) not in self._cells:
            own = np.isin(self.groups[reference.role].codes, reference.positions)
            codes = np.where(own, len(cells), self.groups[role].codes.astype(np.intp))
            self._cells[reference, role] = self._split(codes, len(cells) + 1)
        return self._cells[reference, role][:-1]

    def _split(self, codes: Array | None, count: int) -> list[Sample]:
        cells, grey = self._sorted(codes, count), self.variable.context.indeterminate
        if grey is None:
            return cells
        rows = self.variable.rows[grey]
        counts = rows.totals(
            np.zeros(len(rows), np.uint8) if codes is None else codes[grey], (count,)
        )
        return [replace(c, indeterminate=int(n)) for c, n in zip(cells, counts.loans, strict=True)]

    def _sorted(self, codes: Array | None, count: int) -> list[Sample]:
        rows, categories = self.variable.rows, self.variable.categories
        if categories is None:
            return [sample_of(rows)] if codes is None else split(rows, codes, count)
        codes = np.zeros(len(rows), np.uint8) if codes is None else codes
        width, rest = len(categories.keys), categories.codes == len(categories.keys) - 1
        cells = (codes.astype(np.intp) * 3 + outcomes_of(rows)) * width + categories.codes
        counted = rows.totals(cells, (count, 3, width))
        samples = split(rows[rest], codes[rest], count) if rest.any() else [NO_ROWS] * count
        return [replace(each, categories=counted[at, :, :-1]) for at, each in enumerate(samples)]

    def _check_size(self, roles: Sequence[str], cells: int) -> None:
        categories = self.variable.categories
        if cells > MOST_CELLS or (
            categories and cells * len(categories.keys) > MOST_CATEGORY_CELLS
        ):
            raise InputError(
                f"{' and '.join(roles)} split {self.variable.where} into {cells:,} groups; the "
                f"limit is {MOST_CELLS:,}, and {MOST_CATEGORY_CELLS:,} groups times categories. "
                "Pass fewer samples, or a longer freq=."
            )
