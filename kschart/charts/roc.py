"""The ROC chart."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kschart.charts import notes
from kschart.charts.facets import Caption, facet_chart, overlaid
from kschart.config import FontLike
from kschart.figure.chart import Chart
from kschart.figure.guides import guide, point
from kschart.figure.look import Look, read_look
from kschart.figure.panel import Panel
from kschart.inputs.request import Request
from kschart.metrics.curves import drawn_reading
from kschart.metrics.ks import ks_of
from kschart.metrics.roc import ROCResult, roc_of
from kschart.metrics.views import View, read_views
from kschart.parameters import documented


@documented
def plot_roc(
    y_true: Any,
    y_score: Any,
    *,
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
    """The ROC curve, with the AUC and its interval, the Gini and the KS point.

    Returns
    -------
    Chart
        With a `ROCResult`, whose curve is the table.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> chart = kc.plot_roc("bad", ["champion", "challenger"], by="sample", data=book)
    >>> chart.results["challenger", "oot"].auc > chart.results["champion", "oot"].auc
    True
    """
    look = read_look(ax, title, lang, theme, font, percent, note)
    return roc_chart(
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
    )


def roc_chart(views: Sequence[View], look: Look) -> Chart:
    results = {view: roc_of(view) for view in views if view.judgeable}

    def trace(panel: Panel, view: View, style: dict[str, Any]) -> Caption:
        return trace_roc(panel, results[view], style, alone=len(views) == 1)

    with overlaid(views, look, "title.roc", trace) as (canvas, drawn):
        for panel, _ in drawn:
            frame_roc(panel)
        canvas.note = notes.method_note(views, look.say, look.say("note.delong"), look.scaled)
    return facet_chart(canvas, results, lambda result: result.curve)


def frame_roc(panel: Panel) -> None:
    guide(panel, [0, 1], [0, 1], "line.random")
    panel.unit_axes()
    panel.axis_titles("axis.fpr", "axis.tpr")


def trace_roc(panel: Panel, result: ROCResult, style: dict[str, Any], *, alone: bool) -> Caption:
    look, say = panel.look, panel.look.say
    peak = ks_of(result._view)
    reading = drawn_reading(result._view, peak._exact_cut)
    (curve,) = panel.ax.plot(reading.cum_good, reading.cum_bad, zorder=3, **style)
    if alone:
        panel.legend[say("line.roc")] = curve
        panel.ax.plot(
            [peak.cum_good] * 2,
            [peak.cum_good, peak.cum_bad],
            color=look.theme.ks,
            linewidth=1.2,
            linestyle=":",
        )
    color = look.theme.ks if alone else style["color"]
    point(panel, peak.cum_good, peak.cum_bad, color, say("line.ks_point"), shared=not alone)
    low, high = result.ci
    known = not np.isnan(low)
    interval = [say("head.auc_interval", low=f"{low:.4f}", high=f"{high:.4f}")] * known
    brief = say(
        "brief.roc",
        auc=f"{result.auc:.3f}",
        interval=f" ({low:.3f}–{high:.3f})" * known,
        gini=f"{result.gini:.3f}",
    )
    return Caption(
        say("head.roc", auc=f"{result.auc:.4f}", gini=f"{result.gini:.4f}"),
        say.dotted([*interval, f"KS = {look.index(peak.ks)}"]),
        say.listed([brief, f"KS {look.index(peak.ks, 3)}"]) if panel.width > 4 else brief,
    )
