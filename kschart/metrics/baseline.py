"""What is settled once for a call: the reference, and each variable's bins and direction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kschart.errors import InputError
from kschart.inputs.options import MOST_GRADES, BinRule
from kschart.inputs.reference import Reference, period_reference, sample_reference
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import token
from kschart.inputs.variable import Variable
from kschart.metrics.binning import is_probability, ranking_bins, span_of, stability_bins
from kschart.metrics.bins import Bins, Counts
from kschart.metrics.direction import Grounds, settle_direction
from kschart.metrics.discrimination import discrimination
from kschart.metrics.grouping import Grouping
from kschart.stats.arrays import Z_95, Direction, Floats, ratio
from kschart.stats.auc_interval import auc_standard_error
from kschart.stats.cuts import WEIGHT_NOISE, every_cut, threshold_approving
from kschart.stats.merged import Merged
from kschart.stats.ranking import Ranking
from kschart.stats.rows import Mass
from kschart.stats.sample import Sample
from kschart.stats.separation import auc, ks_cut
from kschart.stats.tally import EMPTY, Tally

FEWEST_LOANS = 100  # in a default baseline of periods, unless that is over half of all


@dataclass(frozen=True)
class Figures:
    """A score on the baseline. `n_labelled` counts the loans with a label and a score."""

    n: int
    n_labelled: int
    n_bad: int
    bad_rate: float
    mean_score: float
    mean_pd: float
    ks: float
    ks_low: float
    ks_high: float
    ks_se: float  # half the interval's width, over 1.96
    auc: float
    auc_low: float
    auc_high: float
    auc_se: float  # DeLong's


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
    def outcomes(self) -> Counts:
        """The baseline's loans in each of `bins`, by outcome."""
        return self.bins.count_each([self.rows])[0]

    @cached_property
    def counts(self) -> Mass:
        """The same, whatever the outcome."""
        return self.bins.count(self.rows)

    @cached_property
    def bands(self) -> Bins:
        """For outcomes."""
        scores = self.ranked.ranking.all
        scores = scores if len(scores) else self.ranked.scored
        return ranking_bins(scores, self.seen, self.rule, self.scale, self.higher_is, self.merged)

    @cached_property
    def coded_bands(self) -> Bins:
        """`bands`, and a bin for each code."""
        return replace(self.bands, categories=self.categories, known=self.codes)

    @cached_property
    def band_counts(self) -> Counts:
        """The baseline's loans in each of `coded_bands`, by outcome."""
        return self.coded_bands.count_each([self.rows])[0]

    @property
    def gives_probabilities(self) -> bool:
        return self.scale.meaning is not None or (self.is_probability and self.higher_is == "bad")

    def mean_probability(self, rows: Sample) -> float:
        """Of all scored loans, with an outcome or not. NaN for a score that gives none."""
        if not self.gives_probabilities:
            return np.nan
        return _mean([replace(t, values=self.scale.probabilities(t.values)) for t in rows.tallies])

    @cached_property
    def figures(self) -> Figures:
        rows, ranking = self.rows, self.rows.ranking
        found = discrimination(ranking, self.higher_is)
        judged = ranking.has_both_classes
        return Figures(
            n=rows.loans,
            n_labelled=ranking.all.loans,
            n_bad=ranking.bad.loans,
            bad_rate=float(ratio(ranking.bad.weight, ranking.all.weight)),
            mean_score=_mean(rows.tallies),
            mean_pd=self.mean_probability(rows),
            ks_se=(found["ks_high"] - found["ks_low"]) / (2 * Z_95),
            auc_se=auc_standard_error(ranking, found["auc"], self.higher_is) if judged else np.nan,
            **found,
        )

    @cached_property
    def repeated_values(self) -> Floats | None:
        """The baseline's scores, where they are as few as those of a master scale."""
        few = self.ranked.ranking.all.distinct(self.rule.asked or MOST_GRADES)
        if few is None or len(few) > max(self.rule.count, self.ranked.loans / 5):
            return None
        return few

    @cached_property
    def leaning(self) -> Direction | None:
        """What a higher value of a feature means, however faintly."""
        return leaning_of(self.ranked.ranking)

    @property
    def few_values(self) -> int:
        """1 or 2 where the baseline has only so many distinct scores; else 0."""
        values = self.ranked.ranking.all.distinct(2)
        return 0 if values is None else len(values)

    @property
    def from_reference(self) -> bool:
        """Whether bands and direction were settled on the reference, and not on all rows."""
        return self.ranked is self.rows

    @property
    def counted(self) -> tuple[Tally, ...]:
        """Those of `seen` that are the values of loans."""
        return self.seen

    @property
    def cutoff(self) -> float | None:
        """The one in use, where a saved baseline has it."""
        return None

    def approved(self, rows: Sample, cutoff: float) -> float:
        """The share of the scored loans that is safer than the cut-off."""
        scored = rows.scored
        below = scored.weight_before(np.intp(Ranking(scored, EMPTY).cut_at(cutoff, self.higher_is)))
        return float(
            ratio(below if self.higher_is == "bad" else scored.weight - below, scored.weight)
        )

    def approval_rate(self, cutoff: float) -> float:
        """On the baseline; NaN where that is not known."""
        return self.approved(self.rows, cutoff)

    def threshold_approving(self, approval_rate: float) -> float:
        """NaN rejects nobody, here and below."""
        rows = self.rows if len(self.rows.scored) else self.ranked
        return threshold_approving(rows.scored, self.higher_is, approval_rate)

    def threshold_at_ks(self) -> float:
        ranking = self.ranked.ranking
        cuts = np.array([ks_cut(ranking, self.higher_is)])
        return float(ranking.read(cuts, self.higher_is).threshold[0])

    def threshold_meeting(self, bad_rate: float) -> float:
        ranking = self.ranked.ranking
        reading = ranking.read(every_cut(ranking.all), self.higher_is)
        rates = reading.approved_bad_rate
        meeting = np.flatnonzero(rates <= bad_rate + WEIGHT_NOISE)
        if not len(meeting):
            raise InputError(
                f"bad_rate={bad_rate} cannot be met: the lowest approved bad rate of any cut-off "
                f"is {np.nanmin(rates):.4f}. Pass that or more."
            )
        return float(reading.threshold[meeting[0]]) if meeting[0] else np.nan

    def thresholds(self, values: Floats) -> Floats:
        """Counted scores as cut-offs that take in every true score behind them."""
        return (self.merged.lowest if self.higher_is == "bad" else self.merged.highest)(values)


@dataclass(frozen=True, eq=False)
class Settled:
    reference: Reference
    profiles: Mapping[str, Profile]


def leaning_of(ranking: Ranking) -> Direction | None:
    if not ranking.has_both_classes:
        return None
    return "good" if auc(ranking, "bad") < 0.5 else "bad"


def _mean(tallies: Sequence[Tally]) -> float:
    return float(ratio(sum(t.score_sum() for t in tallies), sum(t.weight for t in tallies)))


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
    check_edges(variable, rule, numbers=bool(seen))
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


def check_edges(variable: Variable, rule: BinRule, *, numbers: bool) -> None:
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
