"""A variable's baseline as it was saved, set beside new rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.options import BinRule
from kschart.inputs.spelling import token
from kschart.inputs.stored import UNNAMED, Stored, StoredColumns, check_same_range
from kschart.metrics.baseline import Figures, Profile, directed
from kschart.metrics.binning import each_value
from kschart.metrics.bins import Bins, Counts, narrowed
from kschart.metrics.direction import Grounds
from kschart.metrics.grouping import Grouping
from kschart.stats.arrays import Direction, Floats
from kschart.stats.rows import Mass
from kschart.stats.sample import NO_ROWS
from kschart.stats.tally import Tally


@dataclass(frozen=True, eq=False)
class ScoreRecord:
    """What a score has and a feature has not."""

    higher_is: Direction
    direction_from: Grounds
    figures: Figures
    bands: Bins
    band_counts: Counts
    repeated_values: Floats | None
    ks_threshold: float
    thresholds: Mapping[float, float]  # by approval rate
    cutoff: tuple[float, float] | None  # the one in use, and its approval rate


@dataclass(frozen=True, eq=False)
class Record:
    """All that is kept of one variable."""

    stored: Stored
    rule: BinRule
    bins: Bins
    counts: Counts
    effect: float  # how many times repeated accounts multiply the variance of its shares
    outcome_bins: tuple[Bins, Counts] | None  # as a feature, where they are not `bins`
    leaning: Direction | None
    score: ScoreRecord | None

    @property
    def breaks(self) -> Floats:
        """The values on either side of which a big table must be counted exactly."""
        bins = [
            self.bins,
            *(self.outcome_bins or ())[:1],
            *([self.score.bands] if self.score else []),
        ]
        found = [each.exact_edges if each.values is None else each.values for each in bins]
        if self.score is not None:
            found += [np.array([self.score.ks_threshold, *self.score.thresholds.values()])]
            found += [np.array(self.score.cutoff or ())[:1]]
        return np.concatenate(found)


class Records:
    def __init__(self, scores: Sequence[Record], features: Sequence[Record]) -> None:
        self.scores, self.everyone = scores, [*scores, *features]
        named = ({each.stored.name: each.stored for each in own} for own in (scores, features))
        self.columns = StoredColumns(*named)
        self._by_column = {each.stored: each for each in self.everyone}

    def of(self, name: str, *, score: bool) -> Record:
        return self._by_column[self.columns.of(name, score=score)]

    @property
    def breaks(self) -> list[Any]:
        """An unnamed score's hold for whichever column stands for it."""
        return [
            each.breaks if each.stored.name == UNNAMED else {each.stored.name: each.breaks}
            for each in self.everyone
        ]


@dataclass(frozen=True, eq=False)
class SavedProfile(Profile):
    """It has no `rows`, and answers from its record."""

    record: Record = field(kw_only=True)

    @cached_property
    def bins(self) -> Bins:
        return self._with_new_codes(self.record.bins)

    @cached_property
    def outcome_bins(self) -> tuple[Bins, Counts]:
        if self.record.outcome_bins is None:
            return self.bins, self.outcomes
        saved, counts = self.record.outcome_bins
        bins = self._with_new_codes(saved)
        return bins, _spread(counts, saved, bins)

    @cached_property
    def leaning(self) -> Direction | None:
        return self.record.leaning

    @cached_property
    def outcomes(self) -> Counts:
        return _spread(self.record.counts, self.record.bins, self.bins)

    @cached_property
    def counts(self) -> Mass:
        return self.outcomes.everyone.repeated(self.record.effect)

    @cached_property
    def bands(self) -> Bins:
        bands = self._beside_new_rows(self._score.bands)
        if bands.values is None:
            return bands
        return each_value([*self.counted, Tally(bands.values)], bands.rule, self.scale)

    @cached_property
    def band_counts(self) -> Counts:
        return _spread(self._score.band_counts, self._score.bands, self.coded_bands)

    @cached_property
    def figures(self) -> Figures:
        own = self._score.figures
        if self.higher_is == self._score.higher_is:
            return own
        return replace(own, auc=1 - own.auc, auc_low=1 - own.auc_high, auc_high=1 - own.auc_low)

    @cached_property
    def repeated_values(self) -> Floats | None:
        values = self._score.repeated_values
        return None if values is None else self.scale.held(values)

    @property
    def few_values(self) -> int:
        values = self.repeated_values
        return len(values) if values is not None and len(values) <= 2 else 0

    @property
    def from_reference(self) -> bool:
        return True

    @property
    def counted(self) -> tuple[Tally, ...]:
        return self.seen[:-1]

    @property
    def cutoff(self) -> float | None:
        kept = self._score.cutoff
        return None if kept is None else float(self.scale.held(np.array(kept[0])))

    def approval_rate(self, cutoff: float) -> float:
        kept = self._score.cutoff if self.higher_is == self._score.higher_is else None
        return kept[1] if kept and cutoff == self.cutoff else np.nan

    def threshold_approving(self, approval_rate: float) -> float:
        if approval_rate == 1:
            return np.nan
        turned = self.higher_is != self._score.higher_is
        found = None if turned else self._score.thresholds.get(round(approval_rate, 9))
        if found is None:
            raise self._no_cutoff(f"approval_rate={approval_rate:g}")
        return float(self.scale.held(np.array(found)))

    def threshold_at_ks(self) -> float:
        if np.isnan(self._score.ks_threshold) or self.higher_is != self._score.higher_is:
            raise self._no_cutoff("the highest KS")
        return float(self.scale.held(np.array(self._score.ks_threshold)))

    def threshold_meeting(self, bad_rate: float) -> float:
        raise self._no_cutoff(f"bad_rate={bad_rate:g}")

    def _no_cutoff(self, wanted: str) -> InputError:
        rates = list(self._score.thresholds) * (self.higher_is == self._score.higher_is)
        other = f", or an approval_rate in steps of {min(rates):g}" if rates else ""
        return InputError(
            f"The baseline holds no rows, and no cut-off of {self.name!r} for {wanted}. "
            f"Pass cutoff={other}."
        )

    @property
    def _score(self) -> ScoreRecord:
        if self.record.score is None:
            raise InputError(
                f"The baseline holds {self.name!r} as a feature, without the bands of a score. "
                "Pass it to make_baseline as y_score."
            )
        return self.record.score

    def _with_new_codes(self, saved: Bins) -> Bins:
        bins = self._beside_new_rows(saved)
        listed = {token(name) for group in bins.rule.groups or () for name in group}
        codes = (at for at in self.codes if token(self.categories[at]) not in listed)
        return replace(bins, categories=self.categories, known=tuple(sorted({*bins.known, *codes})))

    def _beside_new_rows(self, bins: Bins) -> Bins:
        """A label must select the same new rows as its edge, so it may need more digits now."""
        if not same_bins(self.rule, self.record.rule):
            raise InputError(
                f"bins, strategy or right conflict with the baseline, which holds {self.name!r} "
                f"in {bins.n_bins - 2} bins and has no rows to cut again. Leave them out, or pass "
                "them to make_baseline."
            )
        scale, leeway = self.scale, bins.leeway
        edges = scale.held(bins.exact_edges)
        if bins.left is not None:
            edges = np.where(bins.left, np.nextafter(edges, -np.inf), edges)
        if leeway is not None:
            leeway = narrowed(scale.held(leeway), edges, self.counted)
        values = None if bins.values is None else scale.held(bins.values)
        rule = replace(bins.rule, floor=self.rule.floor)
        return replace(bins, scale=scale, rule=rule, edges=edges, values=values, leeway=leeway)


def saved_profile(record: Record, grouping: Grouping, rule: BinRule) -> SavedProfile:
    """The last of its `seen` is the span of the saved numbers."""
    variable, score = grouping.variable, record.score
    rule = rule.of(variable.name)
    kept = record.rule
    count = rule.asked in (None, kept.count) and rule.strategy in ("quantile", kept.strategy)
    if same_bins(rule, kept) or (count and not rule.given and rule.right >= kept.right):
        rule = replace(record.rule, floor=rule.floor)
    seen = [tally for cell in grouping.everyone for tally in cell.tallies if len(tally)]
    return SavedProfile(
        variable.name,
        variable.scale,
        tuple(variable.category_names),
        variable.codes,
        rule,
        NO_ROWS,
        NO_ROWS,
        (*seen, *variable.merged.ends, Tally(np.array(record.stored.span or (), float))),
        variable.merged,
        variable.merged,
        "weight" in variable.context.weights,
        *((score.higher_is, score.direction_from) if score else ("bad", "assumed")),
        record=record,
    )


def saved_score(record: Record, grouping: Grouping, rule: BinRule) -> Profile:
    """A direction that was only assumed gives way to one that is given, or that labels show."""
    profile = saved_profile(record, grouping, rule)
    if record.score is not None:
        check_same_range(grouping.variable, record.stored, record.bins.breaks)
    return directed(profile, grouping) if profile.direction_from == "assumed" else profile


def same_bins(rule: BinRule, other: BinRule) -> bool:
    def terms(each: BinRule) -> tuple[object, ...]:
        edges = None if each.edges is None else each.edges[np.isfinite(each.edges)].tolist()
        return each.given or each.count, each.strategy, each.right, edges, each.groups

    return terms(rule) == terms(other)


def _spread(counts: Counts, saved: Bins, bins: Bins) -> Counts:
    """Onto bins that new rows may have added to: a grade or a code that was not seen before."""
    numbers = np.arange(saved.n_bins - len(saved.known) - 2)
    if saved.values is not None and bins.values is not None and saved.rule.groups is None:
        numbers = bins.values.searchsorted(bins.scale.held(saved.values))
    first = bins.n_bins - len(bins.known) - 2
    places = [*numbers, *(first + bins.known.index(at) for at in saved.known), -2, -1]

    def spread(mass: Mass) -> Mass:
        parts = np.zeros((3, bins.n_bins))
        parts[:, places] = mass.parts
        return Mass(*parts)

    effects = np.ones(bins.n_bins)
    effects[places] = counts.effects
    return Counts(spread(counts.labelled), spread(counts.bads), spread(counts.unlabelled), effects)
