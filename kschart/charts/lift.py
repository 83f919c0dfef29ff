"""The lift chart."""

from typing import Any

import numpy as np

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import Caption, facet_chart, overlaid
from kschart.figure.chart import Chart
from kschart.figure.guides import dots_if_few, guide
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, number_axis
from kschart.metrics.gains import GainsResult
from kschart.metrics.results import Results, measured
from kschart.metrics.study import read_study
from kschart.parameters import documented

FIRST_SHARE = 0.01  # the lift of fewer loans than this is mostly noise


@documented
def plot_lift(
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
    """How many times the overall bad rate the riskiest loans have.

    Returns
    -------
    Chart
        With a `GainsResult`, whose curve is the table.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> round(kc.plot_lift("Class", "int_rate", data=loans).result.lift_at(0.1), 2)
    2.88
    """
    look = read_look(locals())
    return lift_chart(measured(read_study(locals()).judged_parts(), GainsResult), look)


def lift_chart(results: Results[GainsResult], look: Look) -> Chart[GainsResult]:
    say = look.say
    highest = [1.0]

    def trace(panel: Panel, result: GainsResult, style: dict[str, Any]) -> Caption:
        reading = result.drawn()
        # Inside a run of equal scores the bads caught grow evenly, so the lift is a curve.
        shares = np.union1d(
            np.linspace(FIRST_SHARE, 1, 200), reading.population[reading.population >= FIRST_SHARE]
        )
        lifts = np.interp(shares, reading.population, reading.cum_bad) / shares
        reachable = np.isin(shares, reading.population).tolist()
        (curve,) = panel.ax.plot(
            shares, lifts, zorder=3, markevery=reachable, **style, **dots_if_few(reading)
        )
        highest.append(float(lifts.max()))
        if len(results.everyone) == 1:
            panel.legend[say("line.model")] = curve
        others = [
            say("head.lift_at", lift=f"{result.lift_at(at):.2f}", share=f"{at:.0%}")
            for at in (0.05, 0.2, 0.3)
        ]
        lift = f"{result.lift_at(0.1):.2f}"
        return Caption(
            say("head.lift", lift=lift), say.dotted(others), say("brief.lift", lift=lift)
        )

    with overlaid(results, look, "title.lift", trace) as (canvas, drawn):
        for panel, _ in drawn:
            guide(panel, [0, 1], [1, 1], "line.random")
            panel.unit_axes("x")
            panel.ax.set_ylim(0, max(highest) * 1.05)
            number_axis(panel.ax.yaxis)
            panel.axis_titles("axis.population", "axis.lift")
        canvas.note = notes.method_note(results.everyone, say, say("note.lift"))
    return facet_chart(canvas, results)
