"""Bins as bars of goods and bads, under their bad rates: for scores and features alike."""

from typing import Any

import numpy as np
import pandas as pd

from kschart.figure.guides import bars, class_fill
from kschart.figure.panel import Panel, number_axis, percent_axis
from kschart.figure.themes import MARKER_DASH


def draw_rate_bars(
    panel: Panel,
    table: pd.DataFrame,
    joined: int,
    overall: float,
    *,
    weighted: bool,
    marked: tuple[str, str],
) -> None:
    """A line joins the first `joined` rates. `marked` is a column of flags, and its wording."""
    look, ax, legend = panel.look, panel.ax, panel.legend
    theme, say, x = look.theme, look.say, np.arange(len(table))
    panel.name_positions(table["bin"].tolist())
    total, bads = (
        table[name] for name in (("weight", "weight_bad") if weighted else ("n", "n_bad"))
    )
    goods = total - bads
    legend[say("line.goods")] = bars(
        ax, x, goods, 0.72, bottom=bads, **class_fill(look, bad=False, alpha=0.16)
    )
    legend[say("line.bads")] = bars(ax, x, bads, 0.72, **class_fill(look, bad=True, alpha=0.32))
    ax.set_ylim(0, total.max() * 1.08)
    number_axis(ax.yaxis, whole=not weighted)
    ax.yaxis.grid(False)
    panel.axis_titles(y="axis.weight" if weighted else "axis.count")

    rates, rate = panel.twin(), table["bad_rate"].to_numpy()
    dots: dict[str, Any] = {
        "color": theme.bad,
        "marker": "o",
        "clip_on": False,
        "markersize": 5 if len(x) <= 30 else 2,
    }
    (legend[say("line.bad_rate")],) = rates.plot(
        x[:joined], rate[:joined], linewidth=theme.width * 0.75, **dots
    )
    if joined < len(x):
        rates.plot(x[joined:], rate[joined:], linestyle="", **dots)
    rates.vlines(x, table["bad_rate_low"], table["bad_rate_high"], color=theme.bad, linewidth=1)
    legend[say("line.overall")] = rates.axhline(
        overall, color=theme.muted, linestyle=MARKER_DASH, linewidth=1
    )
    flagged = np.asarray(table.get(marked[0], False))
    if flagged.any():
        (legend[say(marked[1])],) = rates.plot(
            x[flagged],
            rate[flagged],
            linestyle="",
            marker="^",
            markersize=11,
            color=theme.flags[0],
            markeredgecolor=theme.text,
        )
    rates.set_ylim(0, min(table["bad_rate_high"].max() * 1.05, 1.03))
    percent_axis(rates.yaxis)
    panel.name_axis(rates.yaxis, say("axis.bad_rate"))
    places = 1 if np.nanmax(rate) >= 0.03 else 2
    panel.value_row([say.rate(each, places) for each in rate], [theme.bad] * len(x))
