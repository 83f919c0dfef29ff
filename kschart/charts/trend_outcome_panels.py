"""The panels that labels add to the trend chart: KS, AUC and the bad rate."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D

from kschart.charts.timeline import MOST_VALUES, Timeline
from kschart.figure.panel import Panel, number_axis, percent_axis
from kschart.figure.point_labels import label_points
from kschart.metrics.trend import TrendResult


def outcome_stack(series: Sequence[TrendResult]) -> tuple[float, ...]:
    """The panels' heights. KS and AUC share one unless colour is needed to tell series apart."""
    if series[0].higher_is is None:
        return ()
    return (1.7, 0.9) if len(series) == 1 else (1.2, 1.2, 0.9)


def draw_outcomes(
    panels: Sequence[Panel], series: Sequence[TrendResult], timeline: Timeline
) -> None:
    look = panels[0].look
    theme, say = look.theme, look.say
    *measures, rates = panels
    if len(series) == 1:
        (both,) = measures
        ks = {"color": theme.ks, "linestyle": theme.ks_dash, "marker": "o"}
        auc = {"color": theme.series[2], "marker": "s"}
        # With percent=True, KS is times 100, so the two share the axis as percents.
        both.legend["KS"] = _draw(both, "ks", [(series[0], ks)], timeline)
        both.legend["AUC"] = _draw(both, "auc", [(series[0], auc)], timeline)
        _frame(both, series, ["ks", "auc"], "axis.ks_auc", timeline, percent=look.percent)
        if len(timeline.x) <= MOST_VALUES:
            values = series[0].table["ks"]
            texts = [look.index(each, 3) for each in values]
            label_points(both, timeline.x, values, texts, evenly=True)
    else:
        for panel, name in zip(measures, ("ks", "auc"), strict=True):
            _draw(panel, name, list(zip(series, timeline.styles, strict=True)), timeline)
            _frame(
                panel,
                series,
                [name],
                f"axis.{name}",
                timeline,
                percent=look.percent and name == "ks",
            )
    segments = timeline.of_segments(series)
    _draw(
        rates,
        "bad_rate",
        segments if len(segments) > 1 else [(series[0], {"color": theme.bad, "marker": "o"})],
        timeline,
    )
    _frame(rates, series, ["bad_rate"], "axis.bad_rate", timeline, percent=True)

    gaps = np.any([(each.table["n"] > 0) & each.table["ks"].isna() for each in series], axis=0)
    for panel in measures if gaps.any() else ():
        (panel.legend[say("line.gap")],) = panel.ax.plot(
            timeline.x[gaps],
            np.zeros(gaps.sum()),  # on the frame, where it cannot be read as a value
            clip_on=False,
            zorder=5,
            linestyle="",
            marker="X",
            color=theme.muted,
            markersize=max(timeline.dot, 2.5) + 2.5,
            markeredgewidth=0,
            transform=panel.ax.get_xaxis_transform(),
        )
    immature = np.any([each.table["immature"] for each in series], axis=0)
    timeline.shade(
        panels, immature, "line.immature", facecolor="none", edgecolor="#CFCFCF", hatch="///"
    )


def _draw(
    panel: Panel,
    name: str,
    styled: Sequence[tuple[TrendResult, dict[str, Any]]],
    timeline: Timeline,
) -> Any:
    for each, style in styled:
        timeline.band(panel.ax, each.table, name, style["color"], 0.18 / np.sqrt(len(styled)))
        line = timeline.plot(
            panel.ax, each.table[name], hollow=each.table["immature"].to_numpy(), **style
        )
        if len(styled) == 1 and not np.isnan(level := _development(each, name)):
            panel.ax.axhline(level, color=style["color"], linestyle="--", linewidth=0.9, zorder=2.5)
            key = Line2D([], [], color=panel.look.theme.muted, linestyle="--", linewidth=0.9)
            panel.legend[panel.look.say("line.development")] = key
    return line


def _development(trend: TrendResult, name: str) -> float:
    return float(getattr(trend.development, name, np.nan))


def _frame(
    panel: Panel,
    series: Sequence[TrendResult],
    names: list[str],
    title: str,
    timeline: Timeline,
    *,
    percent: bool,
) -> None:
    ends = [""] if timeline.crowded else ["", "_low", "_high"]
    columns = [f"{name}{end}" for name in names for end in ends]
    values = pd.concat([each.table[columns] for each in series]).to_numpy()
    levels = [_development(each, name) for name in names for each in series]
    known = np.append(values, levels)
    known = known[~np.isnan(known)]
    low, high = (known.min(), known.max()) if len(known) else (0.0, 1.0)
    if names == ["bad_rate"]:
        # The interval of a period with a handful of outcomes must not flatten all the rest.
        highest = np.nan_to_num(pd.concat([each.table["bad_rate"] for each in series]).max())
        highest = np.nanmax([highest, *levels])
        low, high = 0.0, min(high, 2.5 * highest or high)
    else:
        low = min(low, high - 0.1)
    span = high - low or 0.1
    panel.ax.set_ylim(low - span * (0.05 if names == ["bad_rate"] else 0.12), high + span * 0.08)
    (percent_axis if percent else number_axis)(panel.ax.yaxis, ticks=5 if len(names) > 1 else 3)
    panel.ax.set_yticks(
        [
            at
            for at in panel.ax.get_yticks()
            if max(panel.ax.get_ylim()[0], 0) <= at <= min(panel.ax.get_ylim()[1], 1)
        ]
    )
    panel.axis_titles(y=title)
