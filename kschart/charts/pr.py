"""The precision-recall chart."""

from typing import Any

import numpy as np

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import Caption, facet_chart, overlaid
from kschart.figure.chart import Chart
from kschart.figure.guides import guide
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, number_axis
from kschart.metrics.gains import GainsResult
from kschart.metrics.results import Results, measured
from kschart.metrics.study import read_study
from kschart.parameters import documented

FIRST_RECALL = 0.02


@documented
def plot_pr(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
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
) -> Chart[GainsResult]:
    """Precision against recall, with the average precision.

    Returns
    -------
    Chart
        With a `GainsResult`, whose curve is the table.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> round(kc.plot_pr("Class", "int_rate", data=loans).result.average_precision, 2)
    0.13
    """
    look = read_look(locals())
    return pr_chart(measured(read_study(locals()).judged_parts(), GainsResult), look)


def pr_chart(results: Results[GainsResult], look: Look) -> Chart[GainsResult]:
    say = look.say
    readings = [result.drawn() for result in results.values()]
    peak = max(each.precision[1:].max() for each in readings)
    # The first few loans can have any precision, and must not flatten the rest of the curve.
    settled = max(each.precision[each.cum_bad >= FIRST_RECALL].max() for each in readings)
    top = peak if peak <= 1.6 * settled else 1.3 * settled

    def trace(panel: Panel, result: GainsResult, style: dict[str, Any]) -> Caption:
        reading = result.drawn()
        precision = np.append(reading.precision[1], reading.precision[1:])
        # Steps, whose area is the average precision; straight lines would overstate it.
        (curve,) = panel.ax.plot(
            reading.cum_bad, precision, drawstyle="steps-pre", zorder=3, **style
        )
        if len(results.everyone) == 1:
            panel.legend[say("line.model")] = curve
        return Caption(
            say("head.pr", precision=f"{result.average_precision:.4f}"),
            say("head.random_precision", rate=f"{result.bad_rate:.4f}"),
            say("brief.pr", precision=f"{result.average_precision:.3f}"),
        )

    with overlaid(results, look, "title.pr", trace) as (canvas, drawn):
        for panel, own in drawn:
            for rate in sorted({result.bad_rate for result in own}):
                guide(panel, [0, 1], [rate, rate], "line.random")
            panel.unit_axes("x")
            panel.ax.set_ylim(-0.04 * top, 1.04 * top)
            number_axis(panel.ax.yaxis)
            panel.axis_titles("axis.recall", "axis.precision")
        canvas.caveats += [say("note.peak_hidden", peak=f"{peak:.2f}")] * bool(peak > top)
        canvas.note = notes.method_note(results.everyone, say, *canvas.caveats)
    return facet_chart(canvas, results)
