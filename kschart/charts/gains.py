"""The gains chart, or cumulative accuracy profile."""

from typing import Any

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import Caption, facet_chart, overlaid
from kschart.figure.chart import Chart
from kschart.figure.guides import guide
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel
from kschart.metrics.gains import GainsResult
from kschart.metrics.results import Results, measured
from kschart.metrics.study import read_study
from kschart.parameters import documented


@documented
def plot_gains(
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
    """The gains (CAP) curve, with the perfect model and the accuracy ratio.

    Returns
    -------
    Chart
        With a `GainsResult`, whose curve is the table.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> round(kc.plot_gains("Class", "int_rate", data=loans).result.accuracy_ratio, 2)
    0.48
    """
    look = read_look(locals())
    return gains_chart(measured(read_study(locals()).judged_parts(), GainsResult), look)


def gains_chart(results: Results[GainsResult], look: Look) -> Chart[GainsResult]:
    say = look.say

    def trace(panel: Panel, result: GainsResult, style: dict[str, Any]) -> Caption:
        reading = result.drawn()
        (curve,) = panel.ax.plot(reading.population, reading.cum_bad, zorder=3, **style)
        if len(results.everyone) == 1:
            panel.legend[say("line.model")] = curve
        return Caption(
            say("head.gains", ratio=f"{result.accuracy_ratio:.4f}"),
            say("head.caught", share=f"{result.lift_at(0.2) * 0.2:.1%}"),
            say("brief.gains", ratio=f"{result.accuracy_ratio:.3f}"),
        )

    with overlaid(results, look, "title.gains", trace) as (canvas, drawn):
        for panel, own in drawn:
            for rate in sorted({result.bad_rate for result in own}):
                guide(
                    panel,
                    [0, rate, 1],
                    [0, 1, 1],
                    "line.perfect",
                    color=look.theme.muted,
                    linestyle=":",
                )
            guide(panel, [0, 1], [0, 1], "line.random")
            panel.unit_axes()
            panel.axis_titles("axis.population", "line.cum_bad")
        canvas.note = notes.method_note(results.everyone, say)
    return facet_chart(canvas, results)
