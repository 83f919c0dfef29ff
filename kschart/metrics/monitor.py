"""The figures of a monthly pack: each period beside the baseline."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kschart.inputs.spelling import SAVED
from kschart.metrics.baseline import Profile
from kschart.metrics.bins import Counts
from kschart.metrics.feature import FeatureResult
from kschart.metrics.review import LEAST_SHOWN, Review
from kschart.metrics.screening import cells_of, feature_of
from kschart.metrics.shifts import PSIResult, period_counts
from kschart.stats.arrays import Floats, ratio
from kschart.stats.rates import Rates
from kschart.stats.rows import Mass
from kschart.stats.sample import pooled

_MEASURES = ["n", "n_labelled", "n_bad", "bad_rate", "ks", "ks_low", "ks_high"]
_MEASURES += ["auc", "auc_low", "auc_high"]


@dataclass(frozen=True)
class Monitor:
    """With a saved baseline, each score's first row is that of its development sample."""

    review: Review
    cutoffs: Mapping[str, float]  # by score

    @property
    def profiles(self) -> Mapping[str, Profile]:
        return self.review.study.baseline.profiles

    @cached_property
    def volumes(self) -> pd.DataFrame:
        tables, trend = [], self.review.trend_table
        for name, profile in self.profiles.items():
            own = trend[trend["score"] == name].filter(["period", "n", "mean_score", "mean_pd"])
            cells = self.review.study.scores[name].by("period")
            own = own.assign(**_coverage(profile, profile.bins.count_each(cells).everyone))
            first = {key: asdict(profile.figures)[key] for key in ("n", "mean_score", "mean_pd")}
            first |= _coverage(profile, profile.counts)
            if profile.scale.grades is not None:  # the mean of their ranks says nothing
                own["mean_score"] = first["mean_score"] = np.nan
            if (cutoff := self.cutoffs.get(name)) is not None:
                own["approval_rate"] = [profile.approved(rows, cutoff) for rows in cells]
                first["approval_rate"] = profile.approval_rate(cutoff)
            tables.append(self._under_baseline(name, first, own))
        return pd.concat(tables, ignore_index=True)

    @cached_property
    def performance(self) -> pd.DataFrame:
        tables = []
        for name, trend in self.review.trends.items():
            base = asdict(self.profiles[name].figures)
            own = trend.table[["period", *_MEASURES, "immature"]]
            first = {key: base[key] for key in _MEASURES} | {"immature": False}
            changes = {f"{key}_change": own[key] - base[key] for key in ("ks", "auc")}
            tables.append(self._under_baseline(name, first, own.assign(**changes)))
        return pd.concat(tables, ignore_index=True)

    @cached_property
    def bands(self) -> dict[str, FeatureResult]:
        """Each score in its bands, by period."""
        study = self.review.study
        cells = replace(cells_of(study, ["period"]), labelled=self.review.has_outcomes)
        return {
            name: feature_of(study.scores[name], profile, cells, banded=True)
            for name, profile in self.profiles.items()
        }

    def bands_from_baseline(self, score: str) -> FeatureResult:
        """For a chart, whose first period is then the development sample."""
        own = self.bands[score]
        if self.review.study.saved is None:
            return own
        names = pd.DataFrame({"period": [SAVED, *own.cells.names["period"]]})
        cells = replace(own.cells, names=names, in_baseline=np.arange(len(names)) == 0)
        return replace(own, cells=cells, counts=_stacked(own.baseline[None], own.counts))

    def band_rates(self, score: str, periods: Sequence[int]) -> pd.DataFrame:
        """Those periods together, riskiest band first."""
        own = self.bands[score]
        counts, base = own.counts[list(periods)], own.baseline
        bads, labelled, everyone = (
            m.sum(0) for m in (counts.bads, counts.labelled, counts.everyone)
        )
        rates = Rates(bads, labelled.less(bads), self._effects(score, periods))
        table = pd.DataFrame({"score": score, "bin": own.labels})
        table["expected"] = ratio(base.everyone.weight, base.everyone.weight.sum())
        table["actual"] = ratio(everyone.weight, everyone.weight.sum())
        table["n_labelled"], table["n_bad"] = labelled.loans.astype(int), bads.loans.astype(int)
        table["baseline_bad_rate"] = ratio(base.bads.weight, base.labelled.weight)
        table["bad_rate"] = rates.rate
        table["bad_rate_low"], table["bad_rate_high"] = rates.interval()
        order = np.arange(len(table))
        if self.profiles[score].higher_is == "bad":
            order[: own.n_ordered] = order[: own.n_ordered][::-1]
        return table.take(order).reset_index(drop=True)

    def _effects(self, score: str, periods: Sequence[int]) -> Floats:
        """Accounts repeat across periods, so the periods' own effects would miss it."""
        own, cells = self.bands[score], self.review.study.scores[score].by("period")
        if self.review.accounts is None:
            return np.ones(len(own.labels))
        effects = own.bins.count_each([pooled([cells[at] for at in periods])]).effects[0]
        return np.array([effects[own.bins.labels.index(each)] for each in own.labels])

    @cached_property
    def observed(self) -> list[int]:
        """The positions of the mature periods that have outcomes."""
        table = next(iter(self.review.trends.values())).table
        known = (table["n_labelled"] >= LEAST_SHOWN) & ~table["immature"]
        return [int(at) for at in np.flatnonzero(known)]

    @cached_property
    def coverage(self) -> pd.DataFrame | None:
        """The features that are ever missing or a code, in the latest period; most fallen first."""
        rows = []
        for each in self.review.feature_trends:
            table, base = each.summary, each.baseline.everyone.weight
            table = table[(table["n"] >= LEAST_SHOWN) & table["period"].notna()]
            hits = 1 - table["missing_rate"] - table["special_rate"]
            before = float(ratio(base[: each.n_valued].sum(), base.sum()))
            if len(table) and (base[each.n_valued :].any() or hits.min() < 1):
                last = table.iloc[-1][["feature", "period", "missing_rate", "special_rate"]]
                found = {"hit_rate": hits.iloc[-1], "baseline_hit_rate": before}
                rows.append({**last, **found, "lowest_hit_rate": hits.min()})
        rows.sort(key=lambda row: row["hit_rate"] - row["baseline_hit_rate"])
        return pd.DataFrame(rows) if rows else None

    def shifts(self, name: str, *, score: bool) -> list[PSIResult | None]:
        """A score's or a feature's periods against the baseline."""
        study = self.review.study
        if score:
            return self.review.trends[name].shifts
        grouping, profile = study.feature(name, ["period"])
        cells = grouping.by("period"), grouping.outside(study.reference, "period")
        counts = period_counts(profile.bins, *cells)
        return counts.shifts(profile.bins, profile.counts, own_tested=True)

    def _under_baseline(self, score: str, first: dict[str, Any], own: pd.DataFrame) -> pd.DataFrame:
        rows = [{"period": SAVED, **first}] * (self.review.study.saved is not None)
        table = pd.DataFrame([*rows, *own.to_dict("records")], columns=own.columns)
        table.insert(0, "score", score)
        return table


def _coverage(profile: Profile, loans: Mass) -> dict[str, Floats]:
    """The hit rate is the share that has a score, and no code in its place."""
    weight, total = loans.weight, loans.weight.sum(-1)
    first = weight.shape[-1] - 2 - len(profile.bins.known)
    codes = [at for at, each in enumerate(profile.bins.known, first) if each in profile.codes]
    missing, coded = weight[..., -1], weight[..., codes].sum(-1)
    return {
        "missing_rate": ratio(missing, total)[()],
        "special_rate": ratio(coded, total)[()],
        "hit_rate": ratio(total - missing - coded, total)[()],
    }


def _stacked(first: Counts, rest: Counts) -> Counts:
    def joined(above: Mass, below: Mass) -> Mass:
        return Mass(*map(np.vstack, zip(above.parts, below.parts, strict=True)))

    return Counts(
        joined(first.labelled, rest.labelled),
        joined(first.bads, rest.bads),
        joined(first.unlabelled, rest.unlabelled),
        np.vstack([first.effects, rest.effects]),
    )
