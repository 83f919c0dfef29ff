"""The samples on the PSI chart: a few as bars, many as lines."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from kschart.figure.guides import bars
from kschart.figure.look import Look
from kschart.figure.panel import Panel
from kschart.figure.themes import MARKERS
from kschart.metrics.shifts import PSIResult
from kschart.stats.arrays import Array

MOST_BARS = 4  # in one bin, the baseline's included
_EXPECTED = "#BDBDBD"
_HATCHES = (None, "////", "....", "xxxx", "\\\\\\\\", "++++")


class Reference(NamedTuple):
    name: str
    place: int | None  # among the samples, which gives it its colour on every chart


class Compared(NamedTuple):
    name: str
    place: int
    result: PSIResult


def draw_samples(
    shares: Panel,
    terms: Panel,
    reference: Reference,
    compared: Sequence[Compared],
    shown: Array,
    *,
    lone_score: bool,
) -> None:
    """`shown` are the bins to draw."""
    x, expected = np.arange(len(shown)), compared[0].result.shift.expected[shown]
    results = {each.name: each.result for each in compared}
    if len(compared) < MOST_BARS:
        width, place = 0.8 / (len(compared) + 1), reference.place
        style = {"facecolor": _EXPECTED} if place is None else _fill(shares.look, place)
        shares.legend[reference.name] = bars(
            shares.ax, x - 0.4 + width / 2, expected, width, **style
        )
        _as_bars(shares, terms, compared, shown)
        _headlines(shares, results)
    else:
        shares.legend[reference.name] = bars(
            shares.ax, x, expected, 0.7, facecolor=(_EXPECTED, 0.45)
        )
        _as_lines(shares, terms, compared, shown)
        _summary(shares, results, in_legend=lone_score)


def _as_bars(shares: Panel, terms: Panel, compared: Sequence[Compared], shown: Array) -> None:
    x, width, own_width = np.arange(len(shown)), 0.8 / (len(compared) + 1), 0.7 / len(compared)
    for index, (name, place, result) in enumerate(compared):
        style, shift = _fill(shares.look, place), result.shift
        shares.legend[name] = bars(
            shares.ax, x - 0.4 + width * (index + 1.5), shift.actual[shown], width, **style
        )
        bars(terms.ax, x - 0.35 + own_width * (index + 0.5), shift.terms[shown], own_width, **style)


def _as_lines(shares: Panel, terms: Panel, compared: Sequence[Compared], shown: Array) -> None:
    for name, place, result in compared:
        style: dict[str, Any] = shares.look.theme.line(place) | {
            "marker": MARKERS[place % len(MARKERS)],
            "markersize": 4,
            "linewidth": 1.7 if result.flagged else 1,
            "zorder": 3 + result.flagged,
            "clip_on": False,
        }
        (shares.legend[name],) = shares.ax.plot(result.shift.actual[shown], **style)
        terms.ax.plot(result.shift.terms[shown], **style)


def _fill(look: Look, index: int) -> dict[str, Any]:
    hatch = _HATCHES[index % len(_HATCHES)] if look.theme.bad_hatch else None
    return {
        "facecolor": look.theme.line(index)["color"],
        "hatch": hatch,
        "edgecolor": look.theme.panel,
    }


def _headlines(panel: Panel, results: Mapping[str, PSIResult]) -> None:
    look, say = panel.look, panel.look.say
    for name, each in results.items():
        psi, flag = f"PSI = {look.index(each.psi)}", [say("head.flagged")] * each.flagged
        critical = say("head.critical", critical=look.index(each.critical))
        if len(results) == 1:
            panel.headline(say.dotted([psi, *flag]))
            panel.headline(critical, minor=True)
        else:
            parts = ([psi, critical, *flag], [psi, *flag])
            wordings = (say.labelled(panel.short(name), say.dotted(own)) for own in parts)
            panel.headline(*wordings, minor=True, color=look.theme.text)


def _summary(panel: Panel, results: Mapping[str, PSIResult], *, in_legend: bool) -> None:
    """For many samples. The legend can have each PSI only where it serves one score."""
    look, say = panel.look, panel.look.say
    worst = max(results, key=lambda name: results[name].psi)
    flagged = sum(each.flagged for each in results.values())
    panel.headline(
        say("head.largest_psi", psi=look.index(results[worst].psi), name=panel.short(worst))
    )
    figures = {
        name: say(
            "head.flagged_sample" if each.flagged else "head.sample",
            name=name if in_legend else panel.short(name),
            psi=look.index(each.psi, 3),
        )
        for name, each in results.items()
    }
    count = say("head.flagged_count", flagged=flagged, count=len(results))
    panel.headline(count, minor=True, color=look.theme.text)
    if in_legend:
        panel.legend.update({text: panel.legend.pop(name) for name, text in figures.items()})
    else:
        panel.headline(say.dotted(figures.values()), minor=True)
