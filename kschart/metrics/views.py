"""One call's data, sorted once, from which an explorer asks for results again and again."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.dates import GRAINS
from kschart.inputs.options import BinRule
from kschart.metrics.cutoff import CutoffResult, cutoff_at, given_cutoff
from kschart.metrics.ks import KSResult, ks_of
from kschart.metrics.ks_table import ks_columns
from kschart.metrics.results import Result, Results, measured
from kschart.metrics.study import Part, Study, read_study
from kschart.metrics.trend import TrendResult, rebased, trends_of
from kschart.stats.cuts import threshold_approving


class KSViews:
    """KS and cut-offs, by score and sample.

    Attributes
    ----------
    rule : BinRule
        The bins that the call asked for.
    saved : bool
        Whether the baseline is a saved one, whose bins cannot change.
    everyone : dict
        By `(score, sample)`: the exact `KSResult`, or a bare `Result` if it cannot be judged.
    """

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        study = read_study(arguments, allow_rank=True)
        parts = study.judged_parts()
        self.rule, self.saved = study.rule, study.saved is not None
        self._arguments, self._parts = dict(arguments), _by_name(parts)
        self._recounted: dict[float, dict[tuple[str, Any], Part]] = {}
        exact: Results[KSResult] = measured(parts, ks_of)
        self.everyone: dict[tuple[str, Any], Result] = dict(
            zip(self._parts, exact.everyone, strict=True)
        )
        measured(parts, lambda part: cutoff_at(part, np.nan))  # now, so that no move waits for it

    def _cut(self, view: Result, rule: BinRule) -> Part:
        part = self._parts[view.score, view.sample]
        return part if self.saved else part.binned_by(rule)

    def binned(self, view: Result, rule: BinRule) -> KSResult:
        return ks_of(self._cut(view, rule), binned=True)

    def table(self, view: Result, rule: BinRule) -> dict[str, Any]:
        """The columns of `ks_table`, as plain arrays."""
        return ks_columns(self._cut(view, rule))

    def cutoff(self, view: Result, threshold: float) -> CutoffResult:
        """A threshold of NaN rejects nobody."""
        part = self._parts[view.score, view.sample]
        if not np.isnan(threshold) and part.profile.thresholds(np.array(threshold)) != threshold:
            if threshold not in self._recounted:  # it lies inside one of a big table's cells
                study = read_study(self._arguments | {"cutoff": threshold}, allow_rank=True)
                self._recounted = {threshold: _by_name(study.parts)}
            part = self._recounted[threshold][view.score, view.sample]
        return cutoff_at(part, threshold)

    def threshold_approving(self, view: Result, approval_rate: float) -> float:
        part = self._parts[view.score, view.sample]
        counted = threshold_approving(part.rows.scored, view.higher_is, approval_rate)
        return float(part.profile.thresholds(np.array(counted)))

    def threshold_named(self, view: Result, cutoff: float | str) -> float:
        """That of a score or grade, as `cutoff=` gives it."""
        return given_cutoff(view.scale, cutoff)

    def thresholds_named(self, cutoff: float | str) -> dict[str, float]:
        """For each score that spans `cutoff`: 600 is no cut-off for a probability beside points."""
        judged = [each for each in self.everyone.values() if isinstance(each, KSResult)]
        found = {}
        for view in judged:
            try:
                threshold = self.threshold_named(view, cutoff)
            except InputError:
                continue
            if view.score_range[0] <= threshold <= view.score_range[1]:
                found[view.score] = threshold
        return found or {judged[0].score: self.threshold_named(judged[0], cutoff)}


def _by_name(parts: list[Part]) -> dict[tuple[str, Any], Part]:
    return {(part.profile.name, part.sample): part for part in parts}


class TrendViews:
    """Trends, by score, frequency, baseline periods and bins.

    Attributes
    ----------
    rule : BinRule
        The bins that the call asked for.
    scores : list of str
    freq : str or None
        The call's frequency; `freqs` are all that its dates allow.
    """

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        study = read_study(arguments, over_time=True)
        periods, profiles = study.groups["period"], study.baseline.profiles
        self.rule, self.scores, self.freq = study.rule, list(profiles), periods.freq
        self.freqs = GRAINS[GRAINS.index(periods.grain) :] if periods.grain else ()
        self.saved = study.saved is not None
        self._directions = {name: each.higher_is for name, each in profiles.items()}
        self._arguments, self._read = dict(arguments), {self.freq: (study, trends_of(study))}

    def periods(self, freq: str | None) -> dict[int, Any]:
        """Those that have rows, by position. The rows with no period come last, as `None`."""
        study, trends = self._at(freq)
        keys, loans = study.groups["period"].keys, trends[self.scores[0]].table["n"]
        return {at: keys[at] for at, count in enumerate(loans) if count}

    def baseline(self, freq: str | None, holding: list[pd.Period] | None = None) -> list[int]:
        """The positions of the periods that share a date with `holding`; else of the default."""
        if self.saved:
            return []
        if holding is None:
            return list(self._at(freq)[0].reference.positions)
        start, end = holding[0].start_time, holding[-1].end_time
        return [
            at
            for at, key in self.periods(freq).items()
            if key is not None and key.end_time >= start and key.start_time <= end
        ]

    def trend(self, score: str, freq: str | None, baseline: list[int], bins: int) -> TrendResult:
        study, trends = self._at(freq)
        if self.saved:
            return trends[score]
        trend = rebased(study, trends[score], baseline, replace(self.rule, asked=bins))
        return replace(trend, direction_from=self._at(self.freq)[1][score].direction_from)

    def _at(self, freq: str | None) -> tuple[Study, dict[Any, TrendResult]]:
        if freq not in self._read:  # each frequency is sorted when it is first chosen
            study = read_study(
                self._arguments,
                over_time=True,
                freq=freq,
                baseline=self._arguments["baseline"] if self.saved else None,
                higher_is=self._directions,
            )
            self._read[freq] = study, trends_of(study)
        return self._read[freq]
