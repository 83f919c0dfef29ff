"""The cut-off chart."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kschart.charts import notes
from kschart.charts.facets import Caption, facet_chart, overlaid
from kschart.config import FontLike
from kschart.figure.chart import Chart
from kschart.figure.guides import dots_if_few, point
from kschart.figure.look import Look, read_look
from kschart.figure.panel import Panel, percent_axis
from kschart.figure.themes import MARKER_DASH
from kschart.inputs.request import Request
from kschart.metrics.binning import score_text
from kschart.metrics.curves import drawn_reading
from kschart.metrics.cutoff import CutoffResult, chosen_threshold, cutoff_at
from kschart.metrics.views import View, read_views
from kschart.parameters import documented
from kschart.wording import Words

FIRST_SHARE = 0.01  # fewer approved loans than this give a rate that is mostly noise


@documented
def plot_cutoff(
    y_true: Any,
    y_score: Any,
    *,
    cutoff: Any = None,
    approval_rate: float | None = None,
    bad_rate: float | None = None,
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
    look = read_look(ax, title, lang, theme, font, percent, note)
    return cutoff_chart(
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
        cutoff,
        approval_rate,
        bad_rate,
    )


def cutoff_chart(views: Sequence[View], look: Look, *targets: Any) -> Chart:
    say = look.say
    judged = [view for view in views if view.judgeable]
    leaders = {view.score_name: view for view in reversed(judged)}
    thresholds = {name: chosen_threshold(view, *targets) for name, view in leaders.items()}
    results = {view: cutoff_at(view, thresholds[view.score_name]) for view in judged}
    highest = [0.0]

    def trace(panel: Panel, view: View, style: dict[str, Any]) -> Caption:
        result, alone = results[view], len(views) == 1
        reading = drawn_reading(view, view.ranking.cut_at(result.threshold, view.higher_is))
        approved = 1 - reading.population
        reading = reading[(approved > 0) & (approved >= min(FIRST_SHARE, result.approval_rate))]
        (curve,) = panel.ax.plot(
            1 - reading.population,
            reading.approved_bad_rate,
            zorder=3,
            **style,
            **dots_if_few(reading),
        )
        highest.append(float(reading.approved_bad_rate.max()))
        x, y = result.approval_rate, result.approved_bad_rate
        if alone:
            panel.legend[say("line.approved_bad_rate")] = curve
            panel.ax.plot(
                [-1, x, x], [y, y, -1], color=look.theme.guide, linestyle=MARKER_DASH, linewidth=1.2
            )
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
        return Caption(
            say("head.approval", **rates),
            say.dotted([rejecting(result, say), costs]),
            say("brief.cutoff", rule=rejecting(result, say), **rates),
        )

    with overlaid(views, look, "title.cutoff", trace) as (canvas, drawn):
        for panel, _ in drawn:
            panel.ax.set(xlim=(-0.04, 1.04), ylim=(-0.03 * max(highest), 1.05 * max(highest)))
            percent_axis(panel.ax.xaxis, ticks=6)
            percent_axis(panel.ax.yaxis)
            panel.axis_titles("axis.approval_rate", "line.approved_bad_rate")
        method = (
            "note.cutoff_given"
            if any(each is not None for each in targets)
            else "note.cutoff_at_ks"
        )
        held = say("note.cutoff_held") if notes.has_samples(views) else ""
        canvas.note = notes.method_note(views, say, say(method), held)
    return facet_chart(canvas, results, lambda result: result.curve)


def rejecting(result: CutoffResult, say: Words) -> str:
    if np.isinf(result.threshold) and result.approval_rate == 1:
        return say("head.reject_none")
    return say(
        f"head.reject_{result.higher_is}", score=score_text(result.threshold, result._view.scale)
    )
