"""The calibration chart."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kschart.charts import notes
from kschart.charts.facets import facet_chart, facet_columns, judged_cells
from kschart.config import FontLike
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.guides import guide, root_scale
from kschart.figure.look import Look, read_look
from kschart.figure.panel import Panel, percent_axis
from kschart.inputs.options import BinRule, BinsLike, bin_rule
from kschart.inputs.request import Request
from kschart.metrics.calibration import (
    CalibrationResult,
    calibration_by_bin,
    calibration_by_grade,
    check_probabilities,
)
from kschart.metrics.views import View, judgeable_views, read_labelled_models
from kschart.parameters import documented

LEVEL = 0.05
_ROOT_TICKS = (
    0,
    0.0001,
    0.0005,
    0.001,
    0.002,
    0.005,
    0.01,
    0.02,
    0.05,
    0.1,
    0.2,
    0.3,
    0.5,
    0.75,
    1,
)


@documented
def plot_calibration(
    y_true: Any,
    y_score: Any,
    *,
    bins: BinsLike = 10,
    strategy: str = "quantile",
    grade: Any = None,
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
    """Predicted against observed bad rates, with Jeffreys intervals and p-values.

    The score must be a probability of bad.

    Returns
    -------
    Chart
        With a `CalibrationResult` and its table.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> kc.plot_calibration("bad", "champion", grade="grade", data=book).table["bin"].tolist()
    ['E', 'D', 'C', 'B', 'A']
    """
    look, rule = read_look(ax, title, lang, theme, font, percent, note), bin_rule(bins, strategy)
    models = read_labelled_models(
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
            grade=grade,
        )
    )
    views = judgeable_views(models)
    check_probabilities(models)
    if grade is None:
        return calibration_chart(views, look, rule)
    return _chart(views, look, calibration_by_grade(models, views), look.say("bins.grades"))


def calibration_chart(views: Sequence[View], look: Look, rule: BinRule) -> Chart:
    results = {view: calibration_by_bin(view, rule) for view in views if view.judgeable}
    counts = (len(each.table) for each in results.values())
    return _chart(
        views, look, results, notes.binning(rule, counts, look.say, shared=notes.has_samples(views))
    )


def _chart(
    views: Sequence[View], look: Look, results: Mapping[View, CalibrationResult], bins: str
) -> Chart:
    say, tables = look.say, [each.table for each in results.values()]
    predicted = np.concatenate([table["predicted"].dropna() for table in tables])
    top = min(
        max(predicted.max(), *(table["observed_high"].max() for table in tables)) * 1.06, 1.02
    )
    # Low rates crowd the corner of a linear axis, and a log axis has no place for zero bads.
    rooted = predicted.max() > 10 * predicted.min()
    names = notes.view_names(views, say)
    with drawing(
        look, "title.calibration", names, stack=(1, 0.24), columns=facet_columns(views, look)
    ) as canvas:
        for view, (rates, tests) in judged_cells(canvas, views):
            _draw(rates, tests, results[view], top)
            for ax, name in ((rates.ax, "x"), (rates.ax, "y"), (tests.ax, "x")):
                percent_axis(getattr(ax, f"{name}axis"))
                if rooted:
                    root_scale(ax, name, _ROOT_TICKS, top, room=0.5 / rates.width, unit="%")
                getattr(ax, f"set_{name}lim")(-top * (0.0006 if rooted else 0.025), top)
        canvas.share_axes()
        method = (
            bins,
            say("note.jeffreys"),
            say("note.p_value"),
            say("note.root_axes") if rooted else "",
        )
        canvas.note = notes.method_note(views, say, *method)
    return facet_chart(canvas, results, lambda result: result.table)


def _draw(rates: Panel, tests: Panel, result: CalibrationResult, top: float) -> None:
    theme, say, table = rates.look.theme, rates.look.say, result.table
    too_low = table["p_value"] < LEVEL
    rates.ax.vlines(
        table["predicted"],
        table["observed_low"],
        table["observed_high"],
        color=theme.bad,
        linewidth=1,
    )
    marks: list[tuple[str, Any, dict[str, Any]]] = [
        ("line.observed", ~too_low, {"marker": "o", "markersize": 5, "color": theme.bad}),
        (
            "line.underestimated",
            too_low,
            {
                "marker": "^",
                "markersize": 8,
                "color": theme.flags[0],
                "markeredgecolor": theme.text,
            },
        ),
    ]
    for key, chosen, style in marks:
        if chosen.any():
            rows = table[chosen]
            (rates.legend[say(key)],) = rates.ax.plot(
                rows["predicted"], rows["observed"], linestyle="", **style
            )
            tests.ax.plot(rows["predicted"], rows["p_value"], linestyle="", **style)
    guide(rates, [0, top], [0, top], "line.calibrated")
    guide(tests, [-1, 2], [LEVEL, LEVEL], "line.level", linestyle=":", color=theme.muted)
    rates.headline(
        say(
            "head.calibration",
            predicted=say.rate(result.predicted),
            observed=say.rate(result.observed),
        )
    )
    rates.headline(
        say.dotted([say("head.brier", brier=f"{result.brier:.4f}"), say.p_value(result.p_value)]),
        minor=True,
    )
    rates.axis_titles(y="axis.observed")
    tests.ax.set(ylim=(-0.14, 1.14), yticks=[0, 0.5, 1])
    tests.axis_titles("axis.predicted", "axis.p_value")
