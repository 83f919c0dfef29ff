"""The chart of score distributions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import facet_chart, faceted
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.guides import bars, class_fill
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, number_axis, percent_axis
from kschart.metrics.distribution import DistributionResult, distribution_results
from kschart.metrics.results import Results
from kschart.metrics.study import read_study
from kschart.parameters import documented


@documented
def plot_distribution(
    y_true: kt.ColumnLike | None,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike = 30,
    right: bool = True,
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
) -> Chart[DistributionResult]:
    """The scores of goods against those of bads; with `y_true=None`, sample against sample.

    A count of `bins` is approximate, so that the edges are round numbers.

    Returns
    -------
    Chart
        With a `DistributionResult` and its table.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> list(kc.plot_distribution(None, "points", by="sample", data=book).results)
    ['train', 'test', 'oot']
    """
    look, study = read_look(locals()), read_study(locals())
    draw = classes_chart if study.labelled else samples_chart
    return draw(distribution_results(study, study.rule), look)


def classes_chart(results: Results[DistributionResult], look: Look) -> Chart[DistributionResult]:
    with faceted(results, look, "title.distribution") as (canvas, cells):
        for result, (panel,) in cells:
            draw_classes(panel, result)
        canvas.share_axes(x_titles=len({each.score for each in results.everyone}) == 1)
        canvas.note = notes.method_note(results.everyone, look.say, _tails(results, look))
    return facet_chart(canvas, results)


def draw_classes(panel: Panel, result: DistributionResult) -> None:
    look = panel.look
    layers = [
        (
            look.say("line.goods"),
            result.table["good_share"],
            {"color": look.theme.good, "linestyle": look.theme.good_dash},
            class_fill(look, bad=False, alpha=0.16),
        ),
        (
            look.say("line.bads"),
            result.table["bad_share"],
            {"color": look.theme.bad, "linestyle": "-"},
            class_fill(look, bad=True, alpha=0.32),
        ),
    ]
    _draw(panel, result, layers, "axis.share_of_class")


def samples_chart(results: Results[DistributionResult], look: Look) -> Chart[DistributionResult]:
    say, everyone = look.say, results.everyone
    scores = list(dict.fromkeys(each.score for each in everyone))
    with drawing(look, "title.distribution", scores if len(scores) > 1 else [""]) as canvas:
        for (panel,), score in zip(canvas.cells, scores, strict=True):
            own, layers = [each for each in results.values() if each.score == score], []
            for index, result in enumerate(own):
                line = look.theme.line(index)
                fill = {
                    "facecolor": (line["color"], 0.75 if result.axis.discrete else 0.25 / len(own))
                }
                layers.append((say.named(None, result.sample), result.table["share"], line, fill))
            _draw(panel, own[0], layers, "axis.share")
        named = zip(everyone, notes.names(everyone, say), strict=True)
        counts = [notes.scored_rows(result, name, say) for result, name in named]
        canvas.note = say.sentences(*counts, _tails(results, look), notes.weighted(everyone, say))
    return facet_chart(canvas, results)


def _draw(
    panel: Panel,
    result: DistributionResult,
    layers: Sequence[tuple[str, "pd.Series[float]", dict[str, Any], dict[str, Any]]],
    y_title: str,
) -> None:
    ax, axis = panel.ax, result.axis
    for index, (label, shares, line, fill) in enumerate(layers):
        style: dict[str, Any] = {
            **fill,
            "edgecolor": line["color"],
            "linestyle": line["linestyle"],
            "linewidth": 1.4,
        }
        if axis.discrete:
            width = 0.8 / len(layers)
            x = np.arange(len(shares)) - 0.4 + width * (index + 0.5)
            drawn: Any = bars(ax, x, shares, width * 0.9, **style | {"linewidth": 0.9})
        else:
            drawn = ax.stairs(shares.fillna(0), axis.drawn, fill=True, **style)
        if label:
            panel.legend.setdefault(label, drawn)
    if axis.discrete:
        panel.name_positions(axis.labels)
    else:
        pad = np.ptp(axis.drawn) * 0.03
        ax.set_xlim(axis.drawn[0] - pad, axis.drawn[-1] + pad)
        number_axis(ax.xaxis, ticks=7 if panel.width > 4 and axis.drawn[-1] < 1e5 else 4)
    ax.set_ylim(0, np.nanmax([shares.max() for _, shares, _, _ in layers]) * 1.06)
    percent_axis(ax.yaxis)
    panel.axis_titles(y=y_title)
    panel.name_axis(ax.xaxis, panel.look.say.score(result.score))


def _tails(results: Results[DistributionResult], look: Look) -> str:
    return "" if all(each.axis.discrete for each in results.values()) else look.say("note.tails")
