"""What is settled once for a call: the reference, and each variable's bins and direction."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kschart.errors import InputError
from kschart.inputs.options import BinRule
from kschart.inputs.reference import Reference, period_reference, sample_reference
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import token
from kschart.inputs.variable import Variable
from kschart.metrics.binning import is_probability, ranking_bins, span_of, stability_bins
from kschart.metrics.bins import Bins
from kschart.metrics.direction import Grounds, settle_direction
from kschart.metrics.grouping import Grouping
from kschart.stats.arrays import Direction, Floats
from kschart.stats.merged import Merged
from kschart.stats.rows import Mass
from kschart.stats.sample import Sample
from kschart.stats.tally import Tally

FEWEST_LOANS = 100  # in a default baseline of periods, unless that is over half of all


@dataclass(frozen=True, eq=False)
class Profile:
    """One variable on the baseline. It holds sorted copies, so it outlives the caller's data."""

    name: str
    scale: Scale
    categories: tuple[str, ...]
    codes: tuple[int, ...]  # the categories that are codes
    rule: BinRule
    rows: Sample  # the baseline's
    ranked: Sample  # the same; or, where those cannot be judged, all rows
    seen: tuple[Tally, ...]  # every number in the call
    merged: Merged
    merged_in_rows: Merged  # the same, unless the baseline's rows were counted apart
    weighted: bool
    higher_is: Direction = "bad"
    direction_from: Grounds = "assumed"

    @cached_property
    def is_probability(self) -> bool:
        return is_probability(self.seen, self.scale)

    @cached_property
    def bins(self) -> Bins:
        """For stability."""
        bins = stability_bins(
            self.rows.scored, self.seen, self.rule, self.scale, self.merged_in_rows
        )
        if self.rows.categories is None:
            return bins
        filled = np.flatnonzero(self.rows.categories.loans.sum(0)).tolist()
        known = sorted({*filled, *self.codes})
        if bins.rule.groups is not None:
            listed = {token(name) for group in bins.rule.groups for name in group}
            known = [at for at in self.codes if token(self.categories[at]) not in listed]
        return replace(bins, categories=self.categories, known=tuple(known))

    @cached_property
    def counts(self) -> Mass:
        """The baseline's loans in each of `bins`."""
        return self.bins.count(self.rows)

    @cached_property
    def bands(self) -> Bins:
        """For outcomes."""
        return ranking_bins(
            self.ranked.ranking.all, self.seen, self.rule, self.scale, self.higher_is, self.merged
        )

    def thresholds(self, values: Floats) -> Floats:
        """Counted scores as cut-offs that take in every true score behind them."""
        return (self.merged.lowest if self.higher_is == "bad" else self.merged.highest)(values)


@dataclass(frozen=True, eq=False)
class Baseline:
    reference: Reference
    profiles: Mapping[str, Profile]


def default_reference(grouping: Grouping, *, over_time: bool) -> Reference:
    """`over_time` makes it periods, even where there are samples."""
    samples, periods = grouping.groups.get("by"), grouping.groups.get("period")
    if samples is not None and samples.ordered and not over_time:
        return sample_reference(samples, 0)
    if periods is None:
        return Reference("none")
    cells = zip(periods.keys, grouping.by("period"), strict=True)
    loans = {
        at: cell.loans for at, (key, cell) in enumerate(cells) if key is not None and cell.loans
    }
    usual = 3 if len(loans) > 3 and periods.freq not in ("Q", "Y") else 1
    running = np.cumsum(list(loans.values()))
    enough = int(running.searchsorted(min(FEWEST_LOANS, running[-1] / 2))) + 1
    return period_reference(periods, list(loans)[: max(usual, enough)])


def profile_of(
    grouping: Grouping, reference: Reference, rule: BinRule, outside: Variable | None = None
) -> Profile:
    """`outside` is a reference from elsewhere, which has no labels."""
    variable = grouping.variable
    rows = Grouping(outside).whole if outside else grouping.rows_of(reference)
    usable = rows.ranking.has_both_classes or not variable.context.outcomes
    ranked = rows if usable else grouping.whole
    cells = [*grouping.everyone, *([rows] if outside else [])]
    seen = tuple(tally for cell in cells for tally in cell.tallies if len(tally))
    seen += (*variable.merged.ends, *(outside.merged.ends if outside else ()))
    categories, rule = tuple(variable.category_names), rule.of(variable.name)
    _check_edges(variable, rule, numbers=bool(seen))
    return Profile(
        variable.name,
        variable.scale,
        categories,
        variable.codes,
        rule,
        rows,
        ranked,
        seen,
        variable.merged,
        (outside or variable).merged,
        "weight" in variable.context.weights,
    )


def _check_edges(variable: Variable, rule: BinRule, *, numbers: bool) -> None:
    if rule.edges is None or not len(rule.edges):
        return
    words = len(variable.category_names) > len(variable.codes)
    kind = "dates" if variable.scale.dated else "numbers" if numbers or not words else "categories"
    if kind != ("dates" if rule.dated else "numbers"):
        example = {"dates": ["2023-01-01"], "numbers": [1, 5], "categories": [["a", "b"], ["c"]]}
        raise InputError(
            f"{variable.where} holds {kind}, which the edges in bins do not fit. "
            f"Give it bins of its own, as in bins={{{variable.name!r}: {example[kind]}}}."
        )


def directed(profile: Profile, grouping: Grouping) -> Profile:
    """A score's profile, with its direction settled. A feature has none."""
    ranking, lowest = profile.ranked.ranking, span_of(profile.seen)[0]
    found = settle_direction(grouping, ranking, lowest, probability=profile.is_probability)
    return replace(profile, higher_is=found[0], direction_from=found[1])
