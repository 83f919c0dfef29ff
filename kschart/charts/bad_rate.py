"""The chart of bad rates by bin."""

from typing import Any

import numpy as np

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import facet_chart, faceted
from kschart.figure.chart import Chart
from kschart.figure.guides import bars, class_fill
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, number_axis, percent_axis
from kschart.figure.themes import MARKER_DASH
from kschart.metrics.bad_rate import BadRateResult, bad_rate_of
from kschart.metrics.results import Results, measured
from kschart.metrics.study import read_study
from kschart.parameters import documented


@documented
def plot_bad_rate(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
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
) -> Chart[BadRateResult]:
    """Counts and bad rates by bin, with intervals, and the rank reversals that exceed chance.

    Returns
    -------
    Chart
        With a `BadRateResult` and its table.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> int(kc.plot_bad_rate("Class", "int_rate", data=loans).table["reversal"].sum())
    0
    """
    look = read_look(locals())
    return bad_rate_chart(measured(read_study(locals()).judged_parts(), bad_rate_of), look)


def bad_rate_chart(results: Results[BadRateResult], look: Look) -> Chart[BadRateResult]:
    with faceted(results, look, "title.bad_rate") as (canvas, cells):
        for result, (panel,) in cells:
            draw_bad_rates(panel, result)
        canvas.share_axes()
        bins = notes.bins_of([*results.values()], (e.n_bins for e in results.values()), look.say)
        canvas.note = notes.method_note(
            results.everyone, look.say, bins, look.say("note.jeffreys"), unscored_shown=True
        )
    return facet_chart(canvas, results)


def draw_bad_rates(panel: Panel, result: BadRateResult) -> None:
    look, ax, table, legend = panel.look, panel.ax, result.table, panel.legend
    theme, say, x = look.theme, look.say, np.arange(len(table))
    panel.name_positions(table["bin"].tolist())
    total, bads = (
        table[name] for name in (("weight", "weight_bad") if result.weighted else ("n", "n_bad"))
    )
    goods = total - bads
    legend[say("line.goods")] = bars(
        ax, x, goods, 0.72, bottom=bads, **class_fill(look, bad=False, alpha=0.16)
    )
    legend[say("line.bads")] = bars(ax, x, bads, 0.72, **class_fill(look, bad=True, alpha=0.32))
    ax.set_ylim(0, total.max() * 1.08)
    weighted = result.weighted
    number_axis(ax.yaxis, whole=not weighted)
    ax.yaxis.grid(False)
    panel.axis_titles("axis.bins", "axis.weight" if weighted else "axis.count")

    rates, rate = panel.twin(), table["bad_rate"].to_numpy()
    scored = result.n_bins
    dots: dict[str, Any] = {
        "color": theme.bad,
        "marker": "o",
        "clip_on": False,
        "markersize": 5 if len(x) <= 30 else 2,
    }
    (legend[say("line.bad_rate")],) = rates.plot(
        x[:scored], rate[:scored], linewidth=theme.width * 0.75, **dots
    )
    if scored < len(x):
        rates.plot(x[scored:], rate[scored:], linestyle="", **dots)
    rates.vlines(x, table["bad_rate_low"], table["bad_rate_high"], color=theme.bad, linewidth=1)
    legend[say("line.overall")] = rates.axhline(
        result.bad_rate, color=theme.muted, linestyle=MARKER_DASH, linewidth=1
    )
    reversal = table["reversal"].to_numpy()
    if reversal.any():
        (legend[say("line.reversal")],) = rates.plot(
            x[reversal],
            rate[reversal],
            linestyle="",
            marker="^",
            markersize=11,
            color=theme.flags[0],
            markeredgecolor=theme.text,
        )
    rates.set_ylim(0, min(table["bad_rate_high"].max() * 1.05, 1.03))
    percent_axis(rates.yaxis)
    panel.name_axis(rates.yaxis, say("axis.bad_rate"))
    keys = ("head.scored" if result.n_missing_score else "head.overall", "head.bad_rate")
    wordings = (say(key, rate=say.rate(result.bad_rate)) for key in keys)
    panel.headline(*wordings, minor=panel.width < 4, color=theme.text)
    places = 1 if np.nanmax(rate) >= 0.03 else 2
    panel.value_row([say.rate(each, places) for each in rate], [theme.bad] * len(x))
