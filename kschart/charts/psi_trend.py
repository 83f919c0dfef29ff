"""The chart of PSI over time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.timeline import MOST_VALUES, Timeline
from kschart.charts.trend_outcome_panels import draw_outcomes, outcome_stack
from kschart.charts.trend_shift_panel import draw_psi, frame_psi, psi_top
from kschart.errors import InputError
from kschart.figure.canvas import Canvas, drawing
from kschart.figure.chart import Chart
from kschart.figure.guides import bars
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, number_axis
from kschart.metrics.study import read_study
from kschart.metrics.trend import TrendResult, trend_table, trends_of
from kschart.parameters import documented

MOST_SERIES = 24


@documented
def plot_psi_trend(
    y_score: kt.ColumnsLike,
    period: kt.ColumnLike,
    y_true: kt.ColumnLike | None = None,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    floor: float | None = None,
    baseline_scores: kt.ColumnsLike | None = None,
    freq: kt.Freq | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
    ax: AxesLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    figsize: kt.FigSizeLike | None = None,
    font_scale: float | None = None,
    percent: bool = False,
    note: bool = True,
) -> Chart[TrendResult]:
    """PSI by period over the customary bands, with volumes; with labels, KS, AUC and bad rate.

    Returns
    -------
    Chart
        With a `TrendResult`; the table is that of `trend`.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> int(kc.plot_psi_trend("champion", "month", "bad", data=book).table["flagged"].sum())
    4
    """
    look = read_look(locals())
    return trend_chart(trends_of(read_study(locals(), over_time=True)), look)


def trend_chart(trends: Mapping[Any, TrendResult], look: Look) -> Chart[TrendResult]:
    series = list(trends.values())
    if len(series) > MOST_SERIES:
        raise InputError(
            f"by and y_score make {len(series)} lines; the limit for one chart is {MOST_SERIES}. "
            "Draw fewer at a time, or use trend() for the figures."
        )
    timeline = Timeline(series, look)
    with trend_frame(series, timeline, look, psi_top(series)) as canvas:
        draw_psi(canvas.panels, series, timeline)
        table = series[0].table
        if len(series) == 1 and len(table) <= MOST_VALUES:
            colors = [
                look.theme.flags[1] if flagged else look.theme.muted for flagged in table["flagged"]
            ]
            canvas.panels[0].value_row([look.index(each, 3) for each in table["psi"]], colors)
        canvas.note = trend_note(series, timeline, look)
    return canvas.chart(dict(trends), lambda: trend_table(dict(trends)))


@contextmanager
def trend_frame(
    series: Sequence[TrendResult], timeline: Timeline, look: Look, top: float
) -> Iterator[Canvas]:
    """All of the chart that bins and baseline do not change."""
    stack = (3.0 if timeline.crowded else 2.2, *outcome_stack(series), 0.7)
    with drawing(
        look, "title.psi_trend", stack=stack, size=(6.6, 1), spare_panels=len(stack) - 1
    ) as canvas:
        first, *middle, last = canvas.panels
        for panel in canvas.panels:
            timeline.frame(panel)
        frame_psi(first, timeline, top)
        if middle:
            draw_outcomes(middle, series, timeline)
        _draw_volumes(last, series, timeline)
        yield canvas


def _draw_volumes(panel: Panel, series: Sequence[TrendResult], timeline: Timeline) -> None:
    stacked = np.zeros(len(timeline.labels))
    for each, style in timeline.of_segments(series):
        color = (style["color"], 0.7) if each.sample is not None else panel.look.theme.guide
        bars(
            panel.ax,
            timeline.x,
            each.table["n"],
            0.7 if len(stacked) <= 100 else 1,
            bottom=stacked,
            facecolor=color,
            zorder=2,
        )
        stacked = stacked + each.table["n"].to_numpy()
    panel.ax.set_ylim(0, stacked.max() * 1.1)
    number_axis(panel.ax.yaxis, ticks=2, whole=True)
    panel.axis_titles(y="axis.count")


def trend_note(series: Sequence[TrendResult], timeline: Timeline, look: Look) -> str:
    say, first = look.say, series[0]
    loans = pd.concat([each.table for each, _ in timeline.of_segments(series)])
    rows = say("note.row_count", rows=int(loans["n"].sum()))
    remarks: list[str] = []
    if first.higher_is is not None:
        rows = say("note.rows", rows=int(loans["n"].sum()), bads=int(loans["n_bad"].sum()))
        remarks += notes.directions(series, say)
    counted = {
        "note.trend_unlabelled": np.sum(loans.get("n_unlabelled", 0)),
        "note.trend_unscored": max(
            sum(s.table["n_missing_score"].sum() for s in series if s.score == each.score)
            for each in series
        ),
        "note.no_period": loans.loc[loans["period"].isna(), "n"].sum(),
    }
    pooled = [
        name for each, name in zip(series, timeline.names, strict=True) if each.baseline == "pooled"
    ]
    hidden = any((each.table["psi_critical"] > psi_top(series)).any() for each in series)
    return say.sentences(
        rows,
        *(say(key, count=int(count)) for key, count in counted.items() if count),
        say("note.baseline_sample", name=timeline.baseline_text(first))
        if first.baseline == "sample"
        else say("note.baseline", baseline=timeline.baseline_text(first)),
        say("note.own_rows") if first.baseline == "sample" else "",
        say("note.uneven_baseline")
        if any(s.flagged for each in series for s in each.within_baseline.values())
        else "",
        say("note.pooled_baseline", names=say.listed(pooled)) if pooled else "",
        notes.psi_bins([each.bins for each in series], say),
        *remarks,
        say("note.flag_rule"),
        look.scaled,
        say("note.critical_hidden") if hidden and not timeline.crowded else "",
        notes.empty_bins(first.bins.rule, say, starred=False)
        if any(each.table["empty_bins"].any() for each in series)
        else "",
        say("note.bands") if first.higher_is is not None and not timeline.crowded else "",
        say("note.weighted") if any(each.weighted for each in first.shifts if each) else "",
        notes.grouped(max(each.error_bound for each in series), say),
    )
