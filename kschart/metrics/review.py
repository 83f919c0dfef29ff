"""The results of a whole review, each worked out once and only if it is asked for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from kschart.inputs.options import BinRule
from kschart.inputs.spelling import WHOLE
from kschart.metrics.bad_rate import BadRateResult, bad_rate_of
from kschart.metrics.calibration import (
    CalibrationResult,
    calibrated,
    has_outcomes,
)
from kschart.metrics.compare import compare_scores
from kschart.metrics.correlation import correlation_of
from kschart.metrics.cross_table import CrossResult, cross_tables
from kschart.metrics.csi import csi_tables, worst_first
from kschart.metrics.cutoff import CutoffResult, cutoff_results
from kschart.metrics.cutoff_table import APPROVAL_RATES, cutoff_table_of
from kschart.metrics.distribution import DistributionResult, distribution_results
from kschart.metrics.feature import FeatureResult
from kschart.metrics.gains import GainsResult
from kschart.metrics.ks import KSResult
from kschart.metrics.ks_table import ks_table_of
from kschart.metrics.pairs import NothingShared
from kschart.metrics.psi import psi_by_sample
from kschart.metrics.results import Result, Results, measured, stacked
from kschart.metrics.roc import ROCResult, roc_of
from kschart.metrics.screening import screened, strongest_first
from kschart.metrics.shifts import PSIResult
from kschart.metrics.study import Part, Study
from kschart.metrics.summary import summary_of
from kschart.metrics.swap_set import SwapSetResult, Targets, swap_sets, swap_summary
from kschart.metrics.trend import TrendResult, trend_table, trends_of
from kschart.stats.arrays import Array

FEATURES_CORRELATED = 15
CROSS_BINS = 5
LEAST_SHOWN = 5  # loans; the figures of fewer mean nothing, and could disclose a borrower's
_SHOWN_OF_ANY = (
    "score",
    "label",
    "sample",
    "segment",
    "period",
    "feature",
    "bin",
    "in_baseline",
    "n",
    "n_loans",
)


@dataclass(frozen=True)
class Review:
    study: Study
    full: Study | None = None  # with its other outcomes and its segments, where it has any
    correlation: float = 0.0
    monitoring: bool = False  # outcomes may be yet to come

    @cached_property
    def parts(self) -> list[Part]:
        """Calibration needs no bads, so a score with probabilities may do without."""
        if self.monitoring:
            return self.study.parts
        self.study.check_labelled()
        parts = self.study.parts
        enough = all(p.profile.name in self.predictors for p in parts) and any(
            map(has_outcomes, parts)
        )
        return parts if enough else self.study.judged_parts()

    @cached_property
    def has_outcomes(self) -> bool:
        return any(map(has_outcomes, self.study.parts))

    @cached_property
    def predictors(self) -> list[str]:
        """The scores that give a probability of bad."""
        profiles = self.study.baseline.profiles
        return [name for name in profiles if profiles[name].gives_probabilities]

    @cached_property
    def periods(self) -> list[Any]:
        return next((list(each.table["period"]) for each in self.trends.values()), [])

    @cached_property
    def immature(self) -> Array:
        """For each of `periods`."""
        found = (each.table["immature"].to_numpy() for each in self.trends.values())
        unknown = np.zeros(len(self.periods), bool)
        return next(found, unknown) if self.has_outcomes else unknown

    @cached_property
    def breakdown(self) -> "Review | None":
        """For `roc`, `ks` and `summary` by outcome and segment."""
        return (
            Review(self.full, monitoring=self.monitoring)
            if self.full and self.full is not self.study
            else None
        )

    def other_parts(self) -> Iterator[tuple[Part, dict[str, Any]]]:
        """Those beyond the first outcome on whole samples, with the names that place them."""
        for part in self.full.parts if self.full else ():
            names = {"label": part.label, "segment": part.segment, "sample": part.sample}
            if part.segment not in (None, WHOLE) or part.label not in (
                None,
                self.full and self.full.labels[0],
            ):
                yield part, {role: name for role, name in names.items() if name is not None}

    @cached_property
    def roc(self) -> Results[ROCResult]:
        return measured(self.parts, roc_of)

    @cached_property
    def ks(self) -> Results[KSResult]:
        return measured(self.parts, lambda part: self.roc[part.key].peak)

    @cached_property
    def gains(self) -> Results[GainsResult]:
        return measured(self.parts, GainsResult)

    @cached_property
    def distribution(self) -> Results[DistributionResult]:
        return distribution_results(self.study)

    @cached_property
    def bad_rates(self) -> Results[BadRateResult]:
        return measured(self.parts, bad_rate_of)

    @cached_property
    def calibration(self) -> Results[CalibrationResult]:
        """Without immature periods: their bads are known sooner than their goods."""
        parts = [part for part in self.parts if part.profile.name in self.predictors]
        mature = ~self.immature if self.immature.any() else None
        return calibrated(self.study, parts, self.correlation, mature)

    @cached_property
    def backtested(self) -> list[CalibrationResult]:
        """Those of a rating scale; with a correlation, all."""
        return [each for each in self.calibration.values() if each.graded or self.correlation]

    @cached_property
    def backtest_table(self) -> pd.DataFrame:
        return stacked((each, each.backtest) for each in self.backtested)

    @cached_property
    def portfolio_tests(self) -> pd.DataFrame:
        def row(each: CalibrationResult) -> dict[str, float]:
            fall = each.auc_test or [np.nan] * 4
            return {
                "hosmer_lemeshow": each.hosmer_lemeshow,
                "joint_p": each.joint_p_value,
                "herfindahl": each.herfindahl if each.graded else np.nan,
                "herfindahl_exposure": each.herfindahl_exposure if each.graded else np.nan,
                **dict(zip(("baseline_auc", "auc", "auc_se", "auc_p"), fall, strict=True)),
            }

        return stacked((each, pd.DataFrame([row(each)])) for each in self.backtested)

    @cached_property
    def cutoff(self) -> Results[CutoffResult]:
        return cutoff_results(self.parts)

    @cached_property
    def summary(self) -> pd.DataFrame:
        return summary_of(self.study, self.roc)

    @cached_property
    def counts(self) -> pd.DataFrame:
        def count(each: Result) -> pd.DataFrame:
            left_out = {"n_unlabelled": each.n_unlabelled, "n_missing_score": each.n_missing_score}
            judged = {"n": each.n, "n_good": each.n - each.n_bad, "n_bad": each.n_bad}
            return pd.DataFrame([{"n_loans": each.n + sum(left_out.values())} | left_out | judged])

        table = stacked((each, count(each)) for each in self.roc.everyone)
        if "period" in self.study.groups:
            spans = np.array(self._spans() * len(self.study.scores), object)
            for end, name in ((1, "last_period"), (0, "first_period")):
                table.insert(list(table).index("n_loans") - (end == 0), name, spans[:, end])
        return table.join(self.summary.filter(["weight", "weight_bad", "bad_rate", "amount"]))

    def _spans(self) -> list[tuple[Any, Any]]:
        """Each sample's first and last period."""
        periods, by = self.study.groups["period"], self.study.groups.get("by")
        seen = np.zeros((len(self.study.samples), len(periods.keys)), bool)
        seen[0 if by is None else by.codes, periods.codes] = True
        own = ([key for key in compress(periods.keys, row) if key is not None] for row in seen)
        return [(keys[0], keys[-1]) if keys else (None, None) for keys in own]

    @cached_property
    def accounts(self) -> dict[str, int] | None:
        """With `loan_id`, how many `rows` there are, of how many `accounts`."""
        codes, score = self.study.table.context.accounts, next(iter(self.study.scores.values()))
        if codes is None:
            return None
        return {"rows": sum(c.loans for c in score.everyone), "accounts": len(pd.unique(codes))}

    @cached_property
    def tiny_samples(self) -> list[Any]:
        parts = (part for part in self.study.parts if part.sample is not None)
        return [part.sample for part in parts if part.rows.loans < LEAST_SHOWN]

    @cached_property
    def tiny_periods(self) -> list[Any]:
        loans = next((each.table["n"] for each in self.trends.values()), ())
        return list(compress(self.periods, (0 < each < LEAST_SHOWN for each in loans)))

    def withheld(self, table: pd.DataFrame) -> pd.DataFrame:
        """With nothing but its count for each sample or period of under five loans."""
        tiny = np.zeros(len(table), bool)
        if "sample" in table:
            tiny |= table["sample"].isin(self.tiny_samples).to_numpy()
        if "period" in table and "n" in table:
            tiny |= table["n"].between(1, LEAST_SHOWN - 1).to_numpy()
        if "segment" in table:
            tiny |= table["n"].between(1, LEAST_SHOWN - 1).to_numpy()
        if not tiny.any():
            return table
        if "n" not in table:
            return table[~tiny]
        blanked = {
            str(name): values & ~tiny if values.dtype == bool else values.mask(tiny)
            for name, values in table.items()
            if name not in _SHOWN_OF_ANY
        }
        return table.assign(**blanked)

    @cached_property
    def ks_table(self) -> pd.DataFrame:
        return stacked((self.roc[p.key], ks_table_of(p)) for p in self.parts if p.key in self.roc)

    @cached_property
    def cutoffs(self) -> pd.DataFrame:
        return cutoff_table_of([part for part in self.parts if part.key in self.cutoff])

    @cached_property
    def swaps(self) -> dict[str, dict[float, Results[SwapSetResult]]]:
        """By challenger, and by the champion's approval rate, which the challenger matches."""
        (champion, *others), found = self.study.scores, {}
        targets: list[Targets] = [({"approval_rate": rate}, None) for rate in APPROVAL_RATES]
        for name in others:
            with suppress(NothingShared):
                results = swap_sets(self.study, champion, name, targets)
                found[name] = dict(zip(APPROVAL_RATES, results, strict=True))
        return found

    def swap_table(self, challenger: str) -> pd.DataFrame:
        at_rates = list(self.swaps[challenger].values())
        table = stacked(
            (
                each,
                pd.DataFrame([swap_summary(found[key]) for found in at_rates]).drop_duplicates(
                    "old_rejected"
                ),
            )
            for key, each in at_rates[0].items()
        )
        return table.assign(score=challenger)[["score", *table]]

    def cross(self, challenger: str) -> Results[CrossResult]:
        champion = next(iter(self.study.scores))
        rule = None if self.study.saved else BinRule(CROSS_BINS, right=self.study.rule.right)
        return cross_tables(self.study, champion, challenger, rule)

    @cached_property
    def psi(self) -> dict[str, dict[Any, PSIResult]]:
        """By score and sample, where samples are set against a baseline."""
        compared = self.study.reference.kind == "sample" and len(self.study.samples) > 1
        if self.study.saved is not None:
            compared = "by" in self.study.groups or "period" not in self.study.groups
        return psi_by_sample(self.study) if compared else {}

    @cached_property
    def psi_table(self) -> pd.DataFrame | None:
        """The bins of each of those."""
        tables = [
            each.table.assign(score=score, sample=sample)[["score", "sample", *each.table]]
            for score, own in self.psi.items()
            for sample, each in own.items()
        ]
        return pd.concat(tables, ignore_index=True) if tables else None

    @cached_property
    def trend_table(self) -> pd.DataFrame:
        """That of `trend`, with the `mean_pd` of all scored loans where a score gives one."""
        table, means = trend_table(self.trends), []
        for each in self.trends.values():
            profile = self.study.baseline.profiles[each.score]
            means += [
                profile.mean_probability(rows)
                for rows in self.study.scores[each.score].by("period")
            ]
        return table if np.isnan(means).all() else table.assign(mean_pd=means)

    @cached_property
    def trends(self) -> dict[Any, TrendResult]:
        return trends_of(self.study, segmented=False) if "period" in self.study.groups else {}

    @cached_property
    def feature_shifts(self) -> dict[str, pd.DataFrame]:
        """The features' PSI against the one baseline: under "by" of samples, under "period"."""
        study = self.study
        wanted = {"by": study.reference.kind != "periods", "period": True}
        roles = [role for role in wanted if wanted[role] and role in study.groups]
        compared = study.table.features and study.reference.kind != "none"
        return csi_tables(study, roles or ["by"]) if compared else {}

    @cached_property
    def features(self) -> list[FeatureResult]:
        """By sample, highest IV first."""
        return strongest_first(self._screened("by")) if self.study.table.features else []

    @cached_property
    def feature_trends(self) -> list[FeatureResult]:
        """By period, in the same order."""
        if not (self.features and "period" in self.study.groups):
            return []
        found = {each.name: each for each in self._screened("period")}
        return [found[each.name] for each in self.features]

    def _screened(self, role: str) -> list[FeatureResult]:
        return screened(self.study, [role], both_classes=not self.monitoring)

    @cached_property
    def correlations(self) -> pd.DataFrame | None:
        """Of the strongest features. `None` for a big table, whose counts cannot tell."""
        table, names = self.study.table, [each.name for each in self.features[:FEATURES_CORRELATED]]
        paired = len(names) > 1 and table.features[names[0]].context is table.context
        return correlation_of(self.study, names) if paired else None

    def peaks_of(self, shifts: pd.DataFrame) -> pd.DataFrame:
        """A row for each feature, worst first."""
        place, table = "period" if "period" in shifts else "sample", self.withheld(shifts)
        by_feature, names = table.groupby("feature", sort=False), worst_first(table)
        peaks = table.loc[table["psi"].fillna(-1).groupby(table["feature"]).idxmax()[names]]
        return pd.DataFrame(
            {
                "feature": names,
                "psi_max": peaks["psi"].to_numpy(),
                place: peaks[place].array,
                "psi_critical": peaks["psi_critical"].to_numpy(),
                "n_flagged": by_feature["flagged"].sum()[names].to_numpy(),
                "flagged": by_feature["flagged"].any()[names].to_numpy(),
            }
        )

    @cached_property
    def challengers(self) -> pd.DataFrame | None:
        """Each later score minus the first. `None` where a big table's counts cannot tell."""
        study, rows = self.study, []
        if not study.table.paired:
            return None
        (champion, *others), by = study.scores, study.groups.get("by")
        for name in others:
            for at, sample in enumerate(study.samples):
                found = compare_scores(
                    study, name, champion, None if by is None else by.codes == at
                )
                if found is not None and not np.isnan(found.z):
                    figures = (
                        found.auc_diff,
                        *found.auc_ci,
                        found.p_value,
                        found.ks_diff,
                        *found.ks_ci,
                    )
                    rows.append((name, WHOLE if sample is None else sample, found.n, *figures))
        names = "score sample n auc_diff auc_diff_low auc_diff_high p_value"
        names += " ks_diff ks_diff_low ks_diff_high"
        return pd.DataFrame(rows, columns=names.split())
