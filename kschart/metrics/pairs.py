"""The loans in each pair of two scores' bins."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.groups import Groups
from kschart.inputs.pairs import shared_loans, side_by_side
from kschart.metrics.bands import count_columns
from kschart.metrics.baseline import profile_of
from kschart.metrics.bins import Bins
from kschart.metrics.grouping import Grouping
from kschart.metrics.money import amount_columns
from kschart.metrics.saved.profile import saved_profile
from kschart.metrics.study import Part, Study
from kschart.stats.arrays import Array, Ints, ratio
from kschart.stats.rates import Rates, bad_rates
from kschart.stats.repeats import Repeats
from kschart.stats.rows import UNKNOWN, Mass

_SECOND = "second score"
_EVERYONE, _LABELLED, _BADS, _MONEY = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, None)


class NothingShared(InputError):
    """No loan has both scores."""


@dataclass(frozen=True)
class Joint:
    """Sums that add up over cells. The last axis holds three masses, and then any money."""

    sums: Array
    weighted: bool
    repeats: tuple[Repeats, Ints] | None = None  # the labelled loans by account, and their cells

    def of(self, sums: Array) -> "Joint":
        return Joint(sums, self.weighted)

    def merged(self, owners: Ints, count: int) -> "Joint":
        """A list of so many groups, given the group of each cell, or -1 for none."""
        sums = np.array([self.sums[owners == at].sum(0) for at in range(count)])
        if self.repeats is None:
            return self.of(sums)
        loans, groups = self.repeats[0], owners.ravel()[self.repeats[1]]
        return Joint(sums, self.weighted, (loans[groups >= 0], groups[groups >= 0]))

    @property
    def rates(self) -> Rates:
        return bad_rates(self.bads, self.labelled.less(self.bads), *self.repeats or (None, None))

    @property
    def everyone(self) -> Mass:
        return Mass(*self.sums[:, _EVERYONE].T)

    @property
    def labelled(self) -> Mass:
        return Mass(*self.sums[:, _LABELLED].T)

    @property
    def bads(self) -> Mass:
        return Mass(*self.sums[:, _BADS].T)

    def columns(self, whole: float) -> dict[str, Any]:
        """For a list of cells. Shares are of the weight `whole`."""
        money = self.sums[:, _MONEY].T
        return {
            "n": np.int64(self.everyone.loans),
            "share": ratio(self.everyone.weight, whole),
            **count_columns(self.labelled, self.bads, weighted=self.weighted, n="n_labelled"),
            "bad_rate": ratio(self.bads.weight, self.labelled.weight),
            **(amount_columns(*money) if len(money) else {}),
        }


def joint_counts(study: Study, bins: Mapping[str, Bins]) -> list[Joint]:
    """For each sample: a row for each bin of the first score, and a column for the second's."""
    first, second = side_by_side(study.table, {name: each.breaks for name, each in bins.items()})
    rows, columns = bins.values()
    places = Groups(columns.place(second), list(range(columns.n_bins)))
    context = replace(first.context, groups={**first.context.groups, _SECOND: places})
    grouping = Grouping(replace(first, context=replace(context, accounts=None)))
    counts = rows.count_each(grouping.by("by", _SECOND))
    sums = [*counts.everyone.parts, *counts.labelled.parts, *counts.bads.parts]
    if money := grouping.money_by("by", _SECOND):
        sums.append(rows.count_each([each.lent for each in money]).labelled.weight)
        sums.append(rows.count_each([each.owed for each in money]).bads.weight)
    cells = np.stack(sums, -1).reshape(-1, columns.n_bins, rows.n_bins, len(sums))
    joints = [Joint(each.swapaxes(0, 1), "weight" in context.weights) for each in cells]
    if context.accounts is None:
        return joints
    loans, own = (
        Repeats(first.rows, context.accounts),
        rows.place(first) * columns.n_bins + places.codes,
    )
    samples = context.groups["by"].codes if "by" in context.groups else 0
    members = ((samples == at) & (loans.rows.outcome != UNKNOWN) for at in range(len(joints)))
    return [replace(j, repeats=(loans[m], own[m])) for j, m in zip(joints, members, strict=True)]


def parts_of(study: Study, score: str) -> list[Part]:
    return [part for part in study.judged_parts() if part.profile.name == score]


def shared_parts(study: Study, *names: str) -> list[list[Part]]:
    """Each score's samples, and its baseline, on the loans that have both scores."""
    own = [parts_of(study, name) for name in names]
    if not any(part.rows.all_unscored.loans for parts in own for part in parts):
        return own
    groupings = [Grouping(each) for each in shared_loans(study.table, names)]
    if not any(len(rows.scored) for rows in groupings[0].by("by")):
        raise NothingShared(
            f"No loan has both {names[0]!r} and {names[1]!r}. Pass scores of the same loans."
        )
    return [_on(grouping, parts, study) for grouping, parts in zip(groupings, own, strict=True)]


def _on(grouping: Grouping, parts: list[Part], study: Study) -> list[Part]:
    settled = parts[0].profile
    own = (
        saved_profile(study.saved.of(settled.name, score=True), grouping, study.rule)
        if study.saved
        else profile_of(grouping, study.reference, study.rule)
    )
    profile = replace(
        own,
        scale=settled.scale,
        higher_is=settled.higher_is,
        direction_from=settled.direction_from,
    )
    money = grouping.money_by("by")
    return [
        replace(part, profile=profile, rows=rows, money=money[at] if money else None)
        for at, (part, rows) in enumerate(zip(parts, grouping.by("by"), strict=True))
    ]
