"""The chart of bad rates by bin."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kschart.charts import notes
from kschart.charts.facets import facet_chart, facet_columns, judged_cells
from kschart.config import FontLike
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.guides import bars, class_fill
from kschart.figure.look import Look, read_look
from kschart.figure.panel import Panel, number_axis, percent_axis
from kschart.figure.themes import MARKER_DASH
from kschart.inputs.options import BinRule, BinsLike, bin_rule
from kschart.inputs.request import Request
from kschart.metrics.bad_rate import BadRateResult, bad_rate_of
from kschart.metrics.views import View, read_views
from kschart.parameters import documented


@documented
def plot_bad_rate(
    y_true: Any,
    y_score: Any,
    *,
    bins: BinsLike = 10,
    strategy: str = "quantile",
    by: Any = None,
    baseline: Any = None,
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
    pos_label: Any = None,
    higher_is: Any = None,
    estimator: Any = None,
    ax: Any = None,
    title: str | None = None,
    lang: str | None = None,
    theme: str | None = None,
    font: FontLike | None = None,
    percent: bool = False,
    note: bool = True,
) -> Chart:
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
    look, rule = read_look(ax, title, lang, theme, font, percent, note), bin_rule(bins, strategy)
    return bad_rate_chart(
        read_views(
            Request(
                y_true,
                y_score,
                data,
                sample_weight,
                frequency,
                pos_label,
                higher_is,
                estimator,
                by,
                baseline,
            )
        ),
        look,
        rule,
    )


def bad_rate_chart(views: Sequence[View], look: Look, rule: BinRule) -> Chart:
    results = {view: bad_rate_of(view, rule) for view in views if view.judgeable}
    names = notes.view_names(views, look.say)
    with drawing(look, "title.bad_rate", names, columns=facet_columns(views, look)) as canvas:
        for view, (panel,) in judged_cells(canvas, views):
            draw_bad_rates(panel, results[view])
        canvas.share_axes()
        counts = (len(each.table) - bool(each.n_missing_score) for each in results.values())
        bins = notes.binning(rule, counts, look.say, shared=notes.has_samples(views))
        canvas.note = notes.method_note(
            views, look.say, bins, look.say("note.jeffreys"), unscored_shown=True
        )
    return facet_chart(canvas, results, lambda result: result.table)


def draw_bad_rates(panel: Panel, result: BadRateResult) -> None:
    look, ax, table, legend = panel.look, panel.ax, result.table, panel.legend
    theme, say, x = look.theme, look.say, np.arange(len(table))
    panel.name_positions(table["bin"].tolist())
    goods, bads = table["n"] - table["n_bad"], table["n_bad"]
    legend[say("line.goods")] = bars(
        ax, x, goods, 0.72, bottom=bads, **class_fill(look, bad=False, alpha=0.16)
    )
    legend[say("line.bads")] = bars(ax, x, bads, 0.72, **class_fill(look, bad=True, alpha=0.32))
    ax.set_ylim(0, table["n"].max() * 1.08)
    weighted = table["n"].dtype.kind == "f"
    number_axis(ax.yaxis, whole=not weighted)
    ax.yaxis.grid(False)
    panel.axis_titles("axis.bins", "axis.weight" if weighted else "axis.count")

    rates, rate = panel.twin(), table["bad_rate"].to_numpy()
    scored = len(x) - bool(result.n_missing_score)
    dots: dict[str, Any] = {
        "color": theme.bad,
        "marker": "o",
        "clip_on": False,
        "markersize": 5 if len(x) <= 30 else 2,
    }
    (legend[say("line.bad_rate")],) = rates.plot(
        x[:scored], rate[:scored], linewidth=theme.width * 0.75, **dots
    )
    if result.n_missing_score:
        rates.plot(x[-1], rate[-1], **dots)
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
    panel.headline(
        say(
            "head.scored" if result.n_missing_score else "head.overall",
            rate=say.rate(result.bad_rate),
        ),
        minor=panel.width < 4,
    )
    places = 1 if np.nanmax(rate) >= 0.03 else 2
    panel.value_row([say.rate(each, places) for each in rate], [theme.bad] * len(x))
