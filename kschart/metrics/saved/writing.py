"""A profile as an entry of a baseline file. docs/baseline-file.md describes each field."""

from dataclasses import asdict
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any

import numpy as np

from kschart.inputs.options import BinRule
from kschart.inputs.scale import Meaning
from kschart.inputs.stored import kind_of
from kschart.inputs.variable import Variable
from kschart.metrics.baseline import Profile
from kschart.metrics.bins import Bins, Counts
from kschart.metrics.feature_binning import outcome_bins
from kschart.metrics.saved.privacy import FEWEST_LOANS
from kschart.points import Points
from kschart.stats.cuts import finite_range
from kschart.stats.grouping_error import grouping_error


def feature_entry(profile: Profile, variable: Variable) -> dict[str, Any]:
    scale, scored, bins = profile.scale, profile.rows.scored, profile.bins
    rows, pooled = _rows(bins, profile.outcomes, profile), _rows(*outcome_bins(profile), profile)
    return {
        "name": profile.name,
        "kind": kind_of(variable),
        "float32": scale.single,
        "grades": scale.grades,
        "levels": scale.levels,
        "nominal": scale.nominal,
        "special": variable.special,
        "range": _outwards(profile) if len(scored) else None,
        "weighted": profile.weighted,
        "repeat_effect": profile.counts.square.sum() / profile.outcomes.everyone.square.sum(),
        "leaning": profile.leaning,
        "binning": _binning(profile.rule),
        "bins": rows,
        "outcome_bins": None if _labels(pooled) == _labels(rows) else pooled,
    }


def score_entry(profile: Profile, variable: Variable, cutoff: float | None) -> dict[str, Any]:
    entry, rows, few = feature_entry(profile, variable), profile.rows, profile.repeated_values
    # Each step between two cut-offs holds enough loans to disclose none of them.
    steps = next((n for n in (100, 20, 10) if rows.scored.loans >= n * FEWEST_LOANS), 0)
    rates = np.arange(1, steps) / max(steps, 1)
    thresholds = profile.thresholds(np.array([*map(profile.threshold_approving, rates)]))
    at_ks = profile.threshold_at_ks() if rows.ranking.has_both_classes else np.nan
    bins = {key: entry.pop(key) for key in ("bins", "outcome_bins")}
    return entry | {
        "higher_is": profile.higher_is,
        "direction_from": profile.direction_from,
        "scale": _meaning(profile.scale.meaning),
        "figures": asdict(profile.figures),
        "error_bound": grouping_error(rows.ranking, profile.merged),
        **bins,
        "bands": _rows(profile.coded_bands, profile.band_counts, profile),
        "repeated_values": None if few is None else few.tolist(),
        "cutoff": None
        if cutoff is None
        else {"value": cutoff, "approval_rate": profile.approval_rate(cutoff)},
        "cutoff_at_ks": float(profile.thresholds(np.array([at_ks]))[0]),
        "cutoff_by_approval_rate": dict(zip(map(str, rates), thresholds.tolist(), strict=True)),
    }


def _outwards(profile: Profile) -> list[float]:
    """Two digits: the exact ends are the values of two borrowers."""
    low, high = np.array(finite_range(profile.rows.scored))[:, None]
    ends = profile.merged.lowest(low)[0], profile.merged.highest(high)[0]
    return [
        float(Context(2, way).create_decimal(repr(float(end))))
        for end, way in zip(ends, (ROUND_FLOOR, ROUND_CEILING), strict=True)
    ]


def _meaning(meaning: Meaning | None) -> Any:
    if isinstance(meaning, Points):
        return {name: float(each) for name, each in asdict(meaning).items()}
    return meaning


def _binning(rule: BinRule) -> dict[str, Any]:
    entry: dict[str, Any] = {"count": rule.asked, "strategy": rule.strategy, "right": rule.right}
    if rule.edges is not None:
        entry["edges"] = rule.edges.tolist()
    return entry if rule.groups is None else entry | {"groups": rule.groups}


def _rows(bins: Bins, counts: Counts, profile: Profile) -> list[dict[str, Any]]:
    held = [
        *_numbers(bins),
        *(
            {"code" if at in profile.codes else "category": bins.categories[at]}
            for at in bins.known
        ),
        {"rest": "other" if bins.pooled else "unseen"},
        {"rest": "missing"},
    ]
    masses = {"labelled": counts.labelled, "bad": counts.bads, "unlabelled": counts.unlabelled}
    rows = []
    for at, (label, own) in enumerate(zip(bins.labels, held, strict=True)):
        row = {"label": label, **own, "n": counts.everyone.loans[at]}
        row |= {"n_labelled": counts.labelled.loans[at], "n_bad": counts.bads.loans[at]}
        if profile.weighted:
            row["weights"] = {name: mass[at].parts[1:] for name, mass in masses.items()}
        if counts.effects[at] != 1:
            row["repeat_effect"] = counts.effects[at]
        rows.append(row)
    return rows


def _labels(rows: list[dict[str, Any]]) -> list[str]:
    return [row["label"] for row in rows]


def _numbers(bins: Bins) -> list[dict[str, Any]]:
    if bins.rule.groups is not None:
        return [{"group": group} for group in bins.rule.groups]
    if bins.values is not None:
        return [{"value": each} for each in bins.values]
    rows: list[dict[str, Any]] = []
    for at, edge in enumerate(bins.exact_edges):
        rows.append({"below" if bins.left is not None and bins.left[at] else "up_to": edge})
        if bins.leeway is not None:
            rows[-1]["gap"] = bins.leeway[at].tolist()
    return [*rows, {"up_to": np.inf}]
