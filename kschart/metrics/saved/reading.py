"""An entry of a baseline file as a record. Every release reads every earlier version."""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from kschart.inputs.options import BinRule
from kschart.inputs.scale import Meaning, Scale
from kschart.inputs.stored import Stored
from kschart.metrics.baseline import Figures
from kschart.metrics.binning import given_bins
from kschart.metrics.bins import Bins, Counts
from kschart.metrics.saved.profile import Record, ScoreRecord
from kschart.points import Points
from kschart.stats.arrays import Floats
from kschart.stats.rows import Mass

Entry = dict[str, Any]


def record_of(entry: Entry) -> Record:
    is_score, span = "bands" in entry, entry["range"]
    scale = Scale(
        _texts(entry["grades"]),
        entry["float32"],
        int(entry["levels"]),
        entry["nominal"],
        entry["kind"] == "dates",
        entry["higher_is"] if is_score and entry["direction_from"] != "assumed" else None,
        _meaning(entry.get("scale")),
    )
    rows = [*entry["bins"], *entry.get("bands", [])]
    named = {row.get("category", row.get("code")): "code" in row for row in rows}
    categories = tuple(name for name in named if name is not None)
    stored = Stored(
        entry["name"],
        entry["kind"],
        scale,
        _texts(entry["special"]),
        categories,
        tuple(name for name in categories if named[name]),
        span and (float(span[0]), float(span[1])),
    )
    rule, pooled = _rule(entry["binning"], scale), entry["outcome_bins"]
    return Record(
        stored,
        rule,
        _bins(entry["bins"], stored, rule),
        _counts(entry["bins"]),
        float(entry["repeat_effect"]),
        pooled and (_bins(pooled, stored, rule), _counts(pooled)),
        entry["leaning"],
        _score(entry, stored, rule) if is_score else None,
    )


def _score(entry: Entry, stored: Stored, rule: BinRule) -> ScoreRecord:
    few, grounds, cutoff = entry["repeated_values"], entry["direction_from"], entry["cutoff"]
    figures = {each.name: _number(entry["figures"][each.name]) for each in fields(Figures)}
    counted = {name: int(each) for name, each in figures.items() if name.startswith("n")}
    return ScoreRecord(
        entry["higher_is"],
        "baseline" if grounds == "all rows" else grounds,
        Figures(**figures | counted),  # type: ignore[arg-type]
        _bins(entry["bands"], stored, rule),
        _counts(entry["bands"]),
        None if few is None else _numbers(few),
        _number(entry["cutoff_at_ks"]),
        {float(rate): _number(each) for rate, each in entry["cutoff_by_approval_rate"].items()},
        cutoff and (_number(cutoff["value"]), _number(cutoff["approval_rate"])),
    )


def _meaning(held: Any) -> Meaning | None:
    if isinstance(held, dict):
        return Points(**held)
    return tuple(map(float, held)) if isinstance(held, list) else held


def _rule(held: Entry, scale: Scale) -> BinRule:
    return BinRule(
        held["count"] and int(held["count"]),
        held["strategy"],
        _numbers(held["edges"]) if "edges" in held else None,
        right=held["right"],
        groups=tuple(map(tuple, held["groups"])) if "groups" in held else None,
        dated="edges" in held and scale.dated,
    )


def _bins(rows: list[Entry], stored: Stored, rule: BinRule) -> Bins:
    cut = [row for row in rows if "up_to" in row or "below" in row][:-1]
    values = _numbers([row["value"] for row in rows if "value" in row])
    if "group" in rows[0]:
        bins = given_bins(rule, stored.scale)
    elif "up_to" in rows[0] or "below" in rows[0]:
        left = np.array(["below" in row for row in cut], bool)
        edges = _numbers([row.get("below", row.get("up_to")) for row in cut])
        gaps = np.array([_numbers(row["gap"]) for row in cut]) if "gap" in rows[0] else None
        edges = np.where(left, np.nextafter(edges, -np.inf), edges)
        bins = Bins(stored.scale, replace(rule, groups=None), edges, left=left, leeway=gaps)
    else:
        bins = Bins(stored.scale, rule, values[:-1], values)
    names = [row.get("category", row.get("code")) for row in rows]
    places = {name: at for at, name in enumerate(stored.categories)}
    known = tuple(places[name] for name in names if name is not None)
    return replace(
        bins, categories=stored.categories, known=known, pooled=rows[-2]["rest"] == "other"
    )


def _counts(rows: list[Entry]) -> Counts:
    n, labelled, bad = (
        _numbers([row[name] for row in rows]) for name in ("n", "n_labelled", "n_bad")
    )

    effects = _numbers([row.get("repeat_effect", 1) for row in rows])

    def mass(name: str, loans: Floats) -> Mass:
        if "weights" not in rows[0]:
            return Mass(loans, loans, loans)
        return Mass(loans, *np.array([row["weights"][name] for row in rows], float).T)

    return Counts(
        mass("labelled", labelled), mass("bad", bad), mass("unlabelled", n - labelled), effects
    )


def _number(held: float | str | None) -> float:
    return np.nan if held is None else float(held)


def _numbers(held: list[Any]) -> Floats:
    return np.array([*map(_number, held)], float)


def _texts(held: list[str] | None) -> tuple[str, ...] | None:
    return None if held is None else tuple(held)
