"""The ROC chart."""

from functools import partial
from typing import Any

import numpy as np

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import Caption, facet_chart, overlaid
from kschart.figure.chart import Chart
from kschart.figure.guides import guide, point
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel
from kschart.metrics.results import Results, measured
from kschart.metrics.roc import ROCResult, roc_of
from kschart.metrics.study import read_study
from kschart.parameters import documented


@documented
def plot_roc(
    y_true: kt.ColumnsLike,
    y_score: kt.ColumnsLike,
    *,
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
) -> Chart[ROCResult]:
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
    look = read_look(locals())
    return roc_chart(measured(read_study(locals(), several=True).judged_parts(), roc_of), look)


def roc_chart(results: Results[ROCResult], look: Look) -> Chart[ROCResult]:
    trace = partial(trace_roc, alone=len(results.everyone) == 1)
    with overlaid(results, look, "title.roc", trace, square=True) as (canvas, drawn):
        for panel, _ in drawn:
            frame_roc(panel)
        canvas.note = notes.method_note(
            results.everyone, look.say, look.say("note.delong"), look.scaled
        )
    return facet_chart(canvas, results)


def frame_roc(panel: Panel) -> None:
    guide(panel, [0, 1], [0, 1], "line.random")
    panel.unit_axes()
    panel.axis_titles("axis.fpr", "axis.tpr")


def trace_roc(panel: Panel, result: ROCResult, style: dict[str, Any], *, alone: bool) -> Caption:
    look, say = panel.look, panel.look.say
    peak, reading = result.peak, result.drawn()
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
        f"AUC {result.auc:.3f}",
    )
