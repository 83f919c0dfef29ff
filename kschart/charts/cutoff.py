"""The cut-off chart."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import Caption, facet_chart, overlaid
from kschart.figure.chart import Chart
from kschart.figure.guides import dots_if_few, point
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, percent_axis
from kschart.figure.themes import DOTTED, MARKER_DASH
from kschart.metrics.cutoff import CutoffResult, cutoff_results
from kschart.metrics.results import Results
from kschart.metrics.study import read_study
from kschart.parameters import documented
from kschart.wording import Words

FIRST_SHARE = 0.01  # fewer approved loans than this give a rate that is mostly noise


@documented
def plot_cutoff(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    cutoff: float | str | None = None,
    approval_rate: float | None = None,
    bad_rate: float | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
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
) -> Chart[CutoffResult]:
    """The approved bad rate against the approval rate, with one cut-off marked.

    The cut-off is set on the baseline and held for the other samples. Without `cutoff`,
    `approval_rate` or `bad_rate`, it is where KS is reached.

    Returns
    -------
    Chart
        With a `CutoffResult`, whose curve is the table.

    Examples
    --------
    >>> chart = kc.plot_cutoff([0, 0, 1, 1], [700, 650, 600, 500], approval_rate=0.75)
    >>> chart.result.threshold, chart.result.tpr
    (500.0, 0.5)
    """
    look, parts = read_look(locals()), read_study(locals()).judged_parts()
    at_ks = cutoff is None and approval_rate is None and bad_rate is None
    return cutoff_chart(cutoff_results(parts, cutoff, approval_rate, bad_rate), look, at_ks=at_ks)


def cutoff_chart(
    results: Results[CutoffResult], look: Look, *, at_ks: bool = True
) -> Chart[CutoffResult]:
    say, everyone, highest = look.say, results.everyone, [0.0]

    amounts: list[str] = []

    def trace(panel: Panel, result: CutoffResult, style: dict[str, Any]) -> Caption:
        drawn, alone = result.drawn(), len(everyone) == 1
        approved = drawn["approval_rate"]
        drawn = drawn[(approved > 0) & (approved >= min(FIRST_SHARE, result.approval_rate))]
        drawn = drawn.dropna(subset="approved_bad_rate")
        rate = drawn["approved_bad_rate"]
        (curve,) = panel.ax.plot(
            drawn["approval_rate"], rate, zorder=3, **style, **dots_if_few(drawn)
        )
        highest.append(float(rate.max()) if len(rate) else 0.0)
        x, y = result.approval_rate, result.approved_bad_rate
        if alone:
            panel.legend[say("line.approved_bad_rate")] = curve
            panel.ax.plot(
                [-1, x, x], [y, y, -1], color=look.theme.guide, linestyle=MARKER_DASH, linewidth=1.2
            )
        in_money = "amount_bad_rate" in drawn
        if in_money:
            highest.append(_draw_amounts(panel, drawn, style, alone=alone))
        point(
            panel,
            x,
            y,
            look.theme.text if alone else style["color"],
            say("line.cutoff"),
            shared=not alone,
        )
        rates = {"approval": say.rate(x, 1), "rate": say.rate(y)}
        costs = say("head.costs", caught=say.rate(result.tpr, 1), lost=say.rate(result.fpr, 1))
        by_amount = say(
            "head.by_amount",
            approval=say.rate(result.amount_approval_rate, 1),
            rate=say.rate(result.amount_bad_rate),
        )
        amounts.append(by_amount * in_money)
        return Caption(
            say("head.approval", **rates),
            say.dotted([rejecting(result, say), costs]),
            say("brief.cutoff", rule=rejecting(result, say), **rates),
            say("briefest.cutoff", **rates),
        )

    with overlaid(results, look, "title.cutoff", trace) as (canvas, drawn):
        for panel, _ in drawn:
            panel.ax.set(xlim=(-0.04, 1.04), ylim=(-0.03 * max(highest), 1.05 * max(highest)))
            percent_axis(panel.ax.xaxis, ticks=6)
            percent_axis(panel.ax.yaxis)
            panel.axis_titles("axis.approval_rate", "line.approved_bad_rate")
        if len(everyone) == 1 and amounts[0]:
            drawn[0][0].headline(amounts[0], minor=True)
        method = "note.cutoff_at_ks" if at_ks else "note.cutoff_given"
        partly = [
            say.labelled(name, say("note.labelled_share", share=say.rate(each.labelled_share, 1)))
            for each, name in zip(
                results.values(), notes.names(list(results.values()), say), strict=True
            )
            if each.n_scored > each.n
        ]
        held = say("note.cutoff_held") if notes.has_baseline(everyone) else ""
        canvas.note = notes.method_note(
            everyone, say, say(method), say("note.by_amount") * any(amounts), held, *partly
        )
    return facet_chart(canvas, results)


def _draw_amounts(
    panel: Panel, drawn: pd.DataFrame, style: dict[str, Any], *, alone: bool
) -> float:
    """The same cut-offs, with their bad rate by amount. Returns the highest."""
    rate = drawn["amount_bad_rate"]
    thin = {**style, "linestyle": DOTTED, "linewidth": style["linewidth"] * 0.6}
    panel.ax.plot(drawn["approval_rate"], rate, zorder=2.9, **thin)
    key = thin if alone else {**thin, "color": panel.look.theme.muted}
    panel.legend[panel.look.say("line.by_amount")] = Line2D([], [], **key)
    return float(np.nan_to_num(rate).max(initial=0))


def rejecting(result: CutoffResult, say: Words) -> str:
    if np.isinf(result.threshold) and result.approval_rate == 1:
        return say("head.reject_none")
    return say(f"head.reject_{result.higher_is}", score=result.threshold_text)
