"""What is settled once for a call: the reference, and each variable's bins and direction."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kschart.inputs.options import BinRule
from kschart.inputs.reference import Reference, period_reference, sample_reference
from kschart.inputs.scale import Scale
from kschart.metrics.binning import is_probability, ranking_bins, stability_bins
from kschart.metrics.bins import Bins
from kschart.metrics.direction import settle_direction
from kschart.metrics.grouping import Grouping
from kschart.stats.arrays import Direction, Floats
from kschart.stats.rows import Mass
from kschart.stats.sample import Sample
from kschart.stats.tally import Tally


@dataclass(frozen=True, eq=False)
class Profile:
    """One variable on the baseline. It holds sorted copies, so it outlives the caller's data."""

    name: str
    scale: Scale
    categories: tuple[str, ...]
    rule: BinRule
    rows: Sample  # the baseline's
    ranked: Sample  # the same; or, where those cannot be judged, all rows
    seen: tuple[Tally, ...]  # every number in the call
    merged: Floats
    higher_is: Direction = "bad"

    @cached_property
    def is_probability(self) -> bool:
        return is_probability(self.seen, self.scale)

    @cached_property
    def bins(self) -> Bins:
        """For stability."""
        bins = stability_bins(self.rows.scored, self.rule, self.scale)
        if self.rows.categories is None:
            return bins
        known = np.flatnonzero(self.rows.categories.loans.sum(0))
        return replace(bins, categories=self.categories, known=tuple(known.tolist()))

    @cached_property
    def counts(self) -> Mass:
        """The baseline's loans in each of `bins`."""
        return self.bins.count(self.rows)

    @cached_property
    def bands(self) -> Bins:
        """For outcomes."""
        return ranking_bins(
            self.ranked.ranking.all, self.seen, self.rule, self.scale, self.higher_is
        )


@dataclass(frozen=True, eq=False)
class Baseline:
    reference: Reference
    profiles: Mapping[str, Profile]


def default_reference(grouping: Grouping, *, over_time: bool) -> Reference:
    """`over_time` makes it periods, even where there are samples."""
    samples, periods = grouping.groups.get("by"), grouping.groups.get("period")
    if samples is not None and not over_time:
        return sample_reference(samples, 0)
    if periods is None:
        return Reference("none")
    cells = zip(periods.keys, grouping.by("period"), strict=True)
    occupied = [at for at, (key, cell) in enumerate(cells) if key is not None and cell.loans]
    return period_reference(periods, occupied[: 3 if len(occupied) > 3 else 1])


def profile_of(
    grouping: Grouping, reference: Reference, rule: BinRule, outside: Sample | None = None
) -> Profile:
    """`outside` is a reference from elsewhere, which has no labels."""
    variable, rows = grouping.variable, outside or grouping.rows_of(reference)
    usable = rows.ranking.has_both_classes or not variable.context.outcomes
    ranked = rows if usable else grouping.whole
    cells = [*grouping.everyone, *([outside] if outside else [])]
    seen = tuple(tally for cell in cells for tally in cell.tallies if len(tally))
    categories = tuple(variable.category_names)
    return Profile(
        variable.name, variable.scale, categories, rule, rows, ranked, seen, variable.merged
    )


def directed(profile: Profile, grouping: Grouping) -> Profile:
    """A score's profile, with its direction settled. A feature has none."""
    found = settle_direction(grouping, profile.ranked.ranking, probability=profile.is_probability)
    return replace(profile, higher_is=found)
