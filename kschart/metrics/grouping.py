"""The one way to split a variable's rows: by sample, period or grade, or by several at once."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from kschart.errors import InputError
from kschart.inputs.options import MOST_CELLS
from kschart.inputs.reference import Reference
from kschart.inputs.variable import Variable
from kschart.metrics.money import Money
from kschart.stats.arrays import Array
from kschart.stats.repeats import Repeats
from kschart.stats.rows import Mass
from kschart.stats.sample import NO_ROWS, Sample, outcomes_of, pooled, sample_of
from kschart.stats.splitting import Layout, split

MOST_CATEGORY_CELLS = 20_000_000


class Grouping:
    """Rows are sorted when first needed, and once for each way of grouping them.

    Variables on the same unweighted rows may share `layouts`, which then serve them all.
    """

    def __init__(self, variable: Variable, layouts: dict[object, Layout] | None = None) -> None:
        self.variable, self.groups = variable, variable.context.groups
        self._layouts = None if variable.context.weights else layouts
        self._cells: dict[object, list[Sample]] = {}

    @cached_property
    def _weighed(self) -> dict[str, "Grouping"]:
        context = self.variable.context
        return {
            role: Grouping(replace(self.variable, context=context.weighed_by(role)))
            for role in context.amounts
        }

    def money_by(self, *roles: str) -> list[Money]:
        """The cells of `by`, in money; none without an amount."""
        cells = [each.by(*roles) for each in self._weighed.values()]
        return list(map(Money, cells[0], cells[-1])) if cells else []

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
            self._split(
                roles,
                lambda: (
                    np.ravel_multi_index(codes, sizes) if codes[1:] else next(iter(codes), None)
                ),
                math.prod(sizes),
            )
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
            baselines, own = self.groups[reference.role].codes, self.groups[role].codes

            def codes() -> Array:
                return np.where(
                    np.isin(baselines, reference.positions), len(cells), own.astype(int)
                )

            self._split((reference, role), codes, len(cells) + 1)
        return self._cells[reference, role][:-1]

    def _split(self, key: object, coded: Callable[[], Array | None], count: int) -> None:
        rows, grey = self.variable.rows, self.variable.context.indeterminate
        if self._layouts is None:
            cells = self._sorted(coded(), count)
        else:
            if key not in self._layouts:
                self._layouts[key] = Layout.of(rows, coded(), count)
            cells = self._laid_out(self._layouts[key])
        if grey is not None:
            codes = np.zeros(len(rows), np.uint8) if (own := coded()) is None else own
            counts = rows[grey].totals(codes[grey], (count,)).loans
            cells = [replace(c, indeterminate=int(n)) for c, n in zip(cells, counts, strict=True)]
        accounts = self.variable.context.accounts
        self._cells[key] = (
            cells if accounts is None else self._of_accounts(cells, coded(), accounts)
        )

    def _laid_out(self, layout: Layout) -> list[Sample]:
        samples, categories = layout.split(self.variable.values), self.variable.categories
        if categories is None:
            return samples
        width = len(categories.keys)
        cells = layout.cells.astype(np.intp) * width + categories.codes
        counted = self.variable.rows.totals(cells, (len(samples), 3, width))[..., :-1]
        worded = counted.loans.sum(-1).tolist()  # among the values, these too were NaN
        return [
            replace(
                each,
                categories=counted[at],
                missing=tuple(
                    Mass(*[gaps.loans - n] * 3) for gaps, n in zip(each.missing, own, strict=True)
                ),
            )
            for at, (each, own) in enumerate(zip(samples, worded, strict=True))
        ]

    def _of_accounts(
        self, cells: list[Sample], codes: Array | None, accounts: Array
    ) -> list[Sample]:
        categories = self.variable.categories
        rows = Repeats(self.variable.rows, accounts, categories.codes if categories else None)
        codes = np.zeros(len(accounts), np.uint8) if codes is None else codes
        ends = np.bincount(codes, minlength=len(cells)).cumsum()
        members = np.split(codes.argsort(kind="stable"), ends[:-1])
        return [cell.of_accounts(rows[own]) for cell, own in zip(cells, members, strict=True)]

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
