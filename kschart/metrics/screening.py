"""From a study's features to their results, one feature at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.options import MOST_FEATURE_BINS, bin_rule
from kschart.metrics.baseline import Profile, leaning_of
from kschart.metrics.bins import Bins, Counts
from kschart.metrics.feature import Cells, FeatureResult, information, judged, rates_of
from kschart.metrics.feature_binning import outcome_bins, remark_on
from kschart.metrics.grouping import Grouping
from kschart.metrics.study import Study, read_study
from kschart.metrics.trend import period_column
from kschart.stats.arrays import Array, Floats, Ints, ratio
from kschart.stats.patterns import separation, shapes
from kschart.stats.rows import Mass
from kschart.stats.sample import Sample, pooled
from kschart.stats.separation import auc, widest_gap
from kschart.stats.stability import critical_psi, shift

_COLUMNS = {"by": "sample", "period": "period"}


def read_feature_study(
    arguments: Mapping[str, Any], *, labelled: bool = True, over_time: bool = False
) -> Study:
    """From a public function's `locals()`."""
    if (most := bin_rule(arguments).most) > MOST_FEATURE_BINS:
        raise InputError(
            f"bins makes {most:,} bins; the limit for a feature is {MOST_FEATURE_BINS}. Pass fewer."
        )
    study = read_study(arguments, over_time=over_time, score_argument="features", marks_ids=True)
    if labelled:
        study.check_labelled()
    return study


def screened(
    study: Study,
    roles: Sequence[str] = ("by", "period"),
    *,
    progress: bool = False,
    both_classes: bool = True,
) -> list[FeatureResult]:
    """The features in the order given, counted by those of `roles` that the study has."""
    cells = cells_of(study, roles)
    found = study.each_feature(
        lambda grouping, profile: feature_of(grouping, profile, cells), cells_roles(cells), progress
    )
    if not both_classes:
        return found
    bads, labelled = found[0].counts.bads.loans.sum(), found[0].counts.labelled.loans.sum()
    if study.labelled and not labelled:
        raise InputError("y_true is missing in every row. Pass loans whose outcome is known.")
    if study.labelled and bads in (0, labelled):
        raise InputError(
            f"y_true has only one class: {bads:,.0f} bad and {labelled - bads:,.0f} good. "
            "Pass a sample with both, and check pos_label=."
        )
    return found


def strongest_first(features: Sequence[FeatureResult]) -> list[FeatureResult]:
    return sorted(features, key=lambda each: -np.nan_to_num(each.iv, nan=-1))


def cells_of(study: Study, roles: Sequence[str]) -> Cells:
    roles, reference = [role for role in roles if role in study.groups], study.reference
    sizes = [len(study.groups[role].keys) for role in roles]
    places = dict(
        zip(roles, np.indices(sizes).reshape(len(sizes), int(np.prod(sizes))), strict=True)
    )
    names = pd.DataFrame(index=range(int(np.prod(sizes))))
    for role, at in places.items():
        groups = study.groups[role]
        own = pd.Series(period_column(groups) if role == "period" else groups.labels)
        names[_COLUMNS[role]] = own.take(at).array
    own_rows = np.isin(places.get(str(reference.role), [-1] * len(names)), reference.positions)
    weighted = "weight" in study.table.context.weights
    return Cells(names, own_rows, reference, study.labelled, weighted)


def cells_roles(cells: Cells) -> list[str]:
    return [role for role, name in _COLUMNS.items() if name in cells.names]


def feature_of(
    grouping: Grouping, profile: Profile, cells: Cells, *, banded: bool = False
) -> FeatureResult:
    """`banded` counts a score in the bands of its KS table."""
    bins, own = (profile.coded_bands, profile.band_counts) if banded else outcome_bins(profile)
    rows = grouping.by(*cells_roles(cells))
    counted = bins.count_each(rows)
    stability = counted if bins is profile.bins else profile.bins.count_each(rows)
    loans = counted.everyone.loans.sum(0)
    note = remark_on(profile, bins, loans, too_many=grouping.variable.too_many)
    shown = _shown(bins, profile.codes, loans + own.everyone.loans)
    counts, baseline = counted[:, shown], own[shown]
    n_valued = int(np.isin(shown, _valued(bins, profile.codes)).sum())
    ordered = 0 if bins.scale.nominal and bins.values is not None else bins.n_numeric
    total = counts.everyone.sum(-1)
    figures: dict[str, Array] = {
        "n": total.loans.astype(np.int64),
        "missing_rate": ratio([sum(m.weight for m in each.missing) for each in rows], total.weight),
        "special_rate": ratio([_coded(each, profile.codes) for each in rows], total.weight),
    }
    iv = np.nan
    if cells.labelled:
        goods, bads, known = counts.goods, counts.bads, np.where(judged(counts), 1, np.nan)
        filled = np.count_nonzero(counts.labelled.loans, axis=-1)
        figures |= {"n_bins": filled, "iv": information(goods, bads)}
        figures["iv_critical"] = critical_psi(goods, bads, filled) * counts.effect * known
        valued = slice(n_valued)
        by_value = 2 * loans[:ordered].sum() > loans[shown][valued].sum()
        figures["ks"], figures["auc"] = (
            _ranked(rows, profile) if by_value else _by_risk(counts[:, valued], baseline[valued])
        )
        runs = shapes(*rates_of(counts[:, :ordered], weighted=cells.weighted))
        figures["monotonic"] = np.where(judged(counts) & by_value & (ordered > 1), runs, "").astype(
            object
        )
        sampled = cells.reference.sample is not None and judged(baseline)
        whole = (baseline.goods, baseline.bads) if sampled else (goods.sum(0), bads.sum(0))
        iv = float(information(*whole))
    figures["psi"] = _psi(profile.counts[None], stability.everyone, cells, bins.rule.floor)
    totals = (
        profile.bins.totals(rows) if any(each.by_account for each in rows) else counted.everyone
    )
    sizes = np.append(profile.counts.sum().effective, totals.sum(-1).effective)
    figures["note"] = np.full(len(cells), note, object)
    return FeatureResult(
        profile.name,
        ordered,
        n_valued,
        iv,
        note,
        bins,
        cells,
        counts,
        baseline,
        sizes,
        figures,
        shown,
    )


def _valued(bins: Bins, codes: Sequence[int]) -> Ints:
    """The bins of neither codes nor missing values."""
    start = bins.n_bins - 2 - len(bins.known)
    words = [place for place, at in enumerate(bins.known, start) if at not in codes]
    return np.array([*range(start), *words, bins.n_bins - 2])


def _shown(bins: Bins, codes: Sequence[int], loans: Floats) -> Ints:
    """Codes and missing values come last. Of the empty bins, those between edges stay."""
    valued = _valued(bins, codes)
    last = np.ones(bins.n_bins, bool)
    last[valued] = False
    order = np.append(valued, np.flatnonzero(last))
    return order[(loans[order] > 0) | (order < bins.n_bins - 2 - len(bins.known))]


def _coded(rows: Sample, codes: Sequence[int]) -> float:
    return float(rows.categories.weight[:, codes].sum()) if rows.categories and codes else 0.0


def _ranked(rows: Sequence[Sample], profile: Profile) -> Floats:
    """KS and AUC. The baseline's direction is held, so a reversal shows as an AUC under a half."""
    way = profile.leaning or leaning_of(pooled(rows).ranking) or "bad"
    return np.transpose(
        [
            (widest_gap(each.ranking), auc(each.ranking, way))
            if each.ranking.has_both_classes
            else (np.nan, np.nan)
            for each in rows
        ]
    )


def _by_risk(counts: Counts, baseline: Counts) -> tuple[Floats, Floats]:
    """Categories are ranked by their bad rates on the baseline; a new one has the overall rate."""
    if not len(baseline.bads.loans):
        return (np.full(len(counts.bads.loans), np.nan),) * 2
    bads, labelled = baseline.bads.weight, baseline.labelled.weight
    if not judged(baseline):
        bads, labelled = counts.bads.weight.sum(0), counts.labelled.weight.sum(0)
    risk = np.where(labelled > 0, ratio(bads, labelled), ratio(bads.sum(), labelled.sum()))
    return separation(counts.bads.weight, counts.goods.weight, np.nan_to_num(risk))


def _psi(expected: Mass, actual: Mass, cells: Cells, floor: float | None) -> Floats:
    """A segment is set against its own baseline periods."""
    if cells.reference.kind == "none":
        return np.full(len(cells), np.nan)
    if cells.reference.role == "period" and "sample" in cells.names:
        segments = pd.factorize(cells.names["sample"])[0]
        own = (segments[:, None] == np.arange(segments.max() + 1)) & cells.in_baseline[:, None]
        expected = Mass(*((own.T @ part)[segments] for part in actual.parts))
    both = (expected.loans.sum(-1) > 0) & (actual.loans.sum(-1) > 0)
    return np.where(both, shift(expected, actual, floor).terms.sum(-1), np.nan)
