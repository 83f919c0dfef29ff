"""The calibration chart."""

from typing import Any

import numpy as np

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import facet_chart, faceted
from kschart.figure.chart import Chart
from kschart.figure.guides import guide, root_scale
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, percent_axis
from kschart.figure.point_labels import ABOVE, BELOW, LEFT, RIGHT, label_points
from kschart.inputs.options import asset_correlation
from kschart.metrics.calibration import CalibrationResult, calibration_results
from kschart.metrics.results import Results
from kschart.metrics.study import read_study
from kschart.parameters import documented

LEVEL = 0.05
_ROOT_TICKS = (0, 1e-4, 5e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1)


@documented
def plot_calibration(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    grade: kt.ColumnLike | None = None,
    correlation: float = 0.0,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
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
) -> Chart[CalibrationResult]:
    """Predicted against observed bad rates, with Jeffreys intervals and p-values.

    The score must be a probability of bad, or have a `scale`. With `correlation`, the p-values
    are binomial.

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
    look, correlation = read_look(locals()), asset_correlation(correlation)
    return calibration_chart(calibration_results(read_study(locals()), correlation), look)


def calibration_chart(results: Results[CalibrationResult], look: Look) -> Chart[CalibrationResult]:
    say, tables = look.say, [each.table for each in results.values()]
    graded = all(each.graded for each in results.values())
    correlation = max(each.correlation for each in results.values())
    predicted = np.concatenate([table["predicted"].dropna() for table in tables])
    top = min(
        max(predicted.max(), *(table["observed_high"].max() for table in tables)) * 1.06, 1.02
    )
    # Low rates crowd the corner of a linear axis, and a log axis has no place for zero bads.
    rooted = predicted.max() > 10 * predicted.min()
    bins = (
        say("bins.grades") if graded else notes.bins_of([*results.values()], map(len, tables), say)
    )
    with faceted(results, look, "title.calibration", stack=(1, 0.24)) as (canvas, cells):
        for result, (rates, tests) in cells:
            _draw(rates, tests, result, top)
            if graded or notes.by_grade(result):
                table, sides = result.table, (LEFT, RIGHT, ABOVE, BELOW)
                names = [rates.short(say.bin(name)) for name in table["bin"]]
                label_points(
                    rates, table["predicted"], table["observed"], names, size=9, sides=sides
                )
            for ax, name in ((rates.ax, "x"), (rates.ax, "y"), (tests.ax, "x")):
                percent_axis(getattr(ax, f"{name}axis"))
                if rooted:
                    root_scale(ax, name, _ROOT_TICKS, top, room=0.5 / rates.width, unit="%")
                getattr(ax, f"set_{name}lim")(-top * (0.0006 if rooted else 0.025), top)
        canvas.share_axes()
        method = (
            bins,
            say("note.jeffreys"),
            say("note.binomial", correlation=say.rate(correlation)) if correlation else "",
            say("note.p_value"),
            say("note.root_axes") if rooted else "",
        )
        canvas.note = notes.method_note(results.everyone, say, *method)
    return facet_chart(canvas, results)


def _draw(rates: Panel, tests: Panel, result: CalibrationResult, top: float) -> None:
    theme, say, table = rates.look.theme, rates.look.say, result.table
    p_value = result.p_value
    if result.correlation:
        *of_bins, p_value = result.backtest["binomial_p"]
        table = table.assign(p_value=of_bins)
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
    details = [say("head.brier", brier=f"{result.brier:.4f}"), say.p_value(p_value)]
    if result.graded and not result.correlation:
        details.append(say("head.joint_test", chance=say.p_value(result.joint_p_value)))
    if result.graded and result.herfindahl >= 0:
        details.append(say("head.herfindahl", index=f"{result.herfindahl:.3f}"))
    rates.headline(say.dotted(details), minor=True)
    rates.axis_titles(y="axis.observed")
    tests.ax.set(ylim=(-0.14, 1.14), yticks=[0, 0.5, 1])
    tests.axis_titles("axis.predicted", "axis.p_value")
