"""The precision-recall chart."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kschart.charts import notes
from kschart.charts.facets import Caption, facet_chart, overlaid
from kschart.config import FontLike
from kschart.figure.chart import Chart
from kschart.figure.guides import guide
from kschart.figure.look import Look, read_look
from kschart.figure.panel import Panel
from kschart.inputs.request import Request
from kschart.metrics.curves import GainsResult, drawn_reading
from kschart.metrics.views import View, read_views
from kschart.parameters import documented


@documented
def plot_pr(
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
    look = read_look(ax, title, lang, theme, font, percent, note)
    return pr_chart(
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


def pr_chart(views: Sequence[View], look: Look) -> Chart:
    say = look.say
    results = {view: GainsResult(view) for view in views if view.judgeable}

    def trace(panel: Panel, view: View, style: dict[str, Any]) -> Caption:
        reading, result = drawn_reading(view), results[view]
        precision = np.append(reading.precision[1], reading.precision[1:])
        # Steps, whose area is the average precision; straight lines would overstate it.
        (curve,) = panel.ax.plot(
            reading.cum_bad, precision, drawstyle="steps-pre", zorder=3, **style
        )
        if len(views) == 1:
            panel.legend[say("line.model")] = curve
        return Caption(
            say("head.pr", precision=f"{result.average_precision:.4f}"),
            say("head.random_precision", rate=f"{result.bad_rate:.4f}"),
            say("brief.pr", precision=f"{result.average_precision:.3f}"),
        )

    with overlaid(views, look, "title.pr", trace) as (canvas, drawn):
        for panel, own in drawn:
            for rate in sorted({results[view].bad_rate for view in own}):
                guide(panel, [0, 1], [rate, rate], "line.random")
            panel.unit_axes()
            panel.axis_titles("axis.recall", "axis.precision")
        canvas.note = notes.method_note(views, say)
    return facet_chart(canvas, results, lambda result: result.curve)
