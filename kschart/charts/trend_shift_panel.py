"""The PSI panel of the trend chart."""

from collections.abc import Sequence

import numpy as np
from matplotlib.lines import Line2D

from kschart.charts.timeline import Timeline
from kschart.figure.guides import root_scale
from kschart.figure.panel import Panel
from kschart.metrics.trend import TrendResult
from kschart.stats.stability import BANDS, flag_level

_ROOT_TICKS = (0, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32)
_LINEAR_UP_TO = 0.9


def psi_top(series: Sequence[TrendResult]) -> float:
    return float(max(0.3, *(each.table["psi"].max() * 1.1 for each in series)))


def frame_psi(panel: Panel, timeline: Timeline, top: float) -> None:
    look, ax, theme = panel.look, panel.ax, panel.look.theme
    for name, style in zip(timeline.names, timeline.styles, strict=True):
        panel.legend[name or "PSI"] = Line2D(
            [], [], markersize=timeline.dot, linewidth=theme.width * 0.75, **style
        )
    if not timeline.crowded:
        panel.legend[look.say("line.critical")] = Line2D(
            [], [], color=theme.muted, linestyle=":", linewidth=1.2
        )
    for low, high, color, alpha in zip(
        BANDS, (BANDS[1], top), theme.flags, (0.17, 0.11), strict=True
    ):
        ax.axhspan(low, high, facecolor=(color, alpha), linewidth=0, zorder=0.6)
        ax.axhline(low, color=color, linewidth=0.7, zorder=0.7)
    if top > _LINEAR_UP_TO:  # keep the bands readable beside a very large shift
        root_scale(ax, "y", _ROOT_TICKS, top, room=0.07, times=100 if look.percent else 1)
    else:
        ticks = [tick for tick in (0, 0.1, 0.25, 0.4, 0.6, 0.8) if tick <= top]
        ax.set_yticks(ticks, [look.index(tick, 2) for tick in ticks])
    ax.set_ylim(-top * (0.001 if top > _LINEAR_UP_TO else 0.04), top)
    panel.axis_titles(y="axis.psi_percent" if look.percent else "axis.psi")


def draw_psi(
    panels: Sequence[Panel],
    series: Sequence[TrendResult],
    timeline: Timeline,
    *,
    every_key: bool = False,
) -> None:
    """What bins and baseline change. `every_key` lists even the flags that no period has."""
    look, ax = panels[0].look, panels[0].ax
    theme, top = look.theme, ax.get_ylim()[1]
    figures = [
        (each.table["psi"].to_numpy(), each.table["psi_critical"].to_numpy()) for each in series
    ]
    for (psi, critical), style in zip(figures, timeline.styles, strict=True):
        timeline.plot(ax, psi, **style)
        if not timeline.crowded:
            color = theme.muted if len(series) == 1 else style["color"]
            timeline.steps(ax, np.where(critical <= top, critical, np.nan), color)
    for level, marker in ((1, "D"), (2, "^")):
        for psi, critical in figures:
            chosen = flag_level(psi, critical) == level
            if chosen.any() or every_key:
                label = look.say(f"line.flag_{level}", low=look.index(BANDS[level - 1], 2))
                (panels[0].legend[label],) = ax.plot(
                    timeline.x[chosen],
                    psi[chosen],
                    linestyle="",
                    marker=marker,
                    zorder=5,
                    markersize=max(timeline.dot, 2.5)
                    * (1.3 + (0.15 if timeline.crowded else 0.4) * level),
                    color=theme.flags[level - 1],
                    markeredgecolor=theme.text,
                    markeredgewidth=0.6,
                )
    timeline.shade(
        panels, series[0].table["in_baseline"], "line.baseline", facecolor=(theme.guide, 0.2)
    )
