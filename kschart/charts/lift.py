"""The lift chart."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kschart.charts import notes
from kschart.charts.facets import Caption, facet_chart, overlaid
from kschart.config import FontLike
from kschart.figure.chart import Chart
from kschart.figure.guides import dots_if_few, guide
from kschart.figure.look import Look, read_look
from kschart.figure.panel import Panel, number_axis
from kschart.inputs.request import Request
from kschart.metrics.curves import GainsResult, drawn_reading
from kschart.metrics.views import View, read_views
from kschart.parameters import documented

FIRST_SHARE = 0.01  # the lift of fewer loans than this is mostly noise


@documented
def plot_lift(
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
    look = read_look(ax, title, lang, theme, font, percent, note)
    return lift_chart(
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


def lift_chart(views: Sequence[View], look: Look) -> Chart:
    say = look.say
    results = {view: GainsResult(view) for view in views if view.judgeable}
    highest = [1.0]

    def trace(panel: Panel, view: View, style: dict[str, Any]) -> Caption:
        reading, result = drawn_reading(view), results[view]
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
        if len(views) == 1:
            panel.legend[say("line.model")] = curve
        others = [
            say("head.lift_at", lift=f"{result.lift_at(at):.2f}", share=f"{at:.0%}")
            for at in (0.05, 0.2, 0.3)
        ]
        lift = f"{result.lift_at(0.1):.2f}"
        return Caption(
            say("head.lift", lift=lift), say.dotted(others), say("brief.lift", lift=lift)
        )

    with overlaid(views, look, "title.lift", trace) as (canvas, drawn):
        for panel, _ in drawn:
            guide(panel, [0, 1], [1, 1], "line.random")
            panel.unit_axes("x")
            panel.ax.set_ylim(0, max(highest) * 1.05)
            number_axis(panel.ax.yaxis)
            panel.axis_titles("axis.population", "axis.lift")
        canvas.note = notes.method_note(views, say, say("note.lift"))
    return facet_chart(canvas, results, lambda result: result.curve)
