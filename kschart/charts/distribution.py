"""The chart of score distributions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from kschart.charts import notes
from kschart.charts.facets import facet_chart, facet_columns, judged_cells
from kschart.config import FontLike
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.guides import bars, class_fill
from kschart.figure.look import Look, read_look
from kschart.figure.panel import Panel, number_axis, percent_axis
from kschart.inputs.options import BinRule, BinsLike, bin_rule
from kschart.inputs.request import Request
from kschart.metrics.distribution import (
    Axis,
    DistributionResult,
    by_class,
    of_everyone,
    shared_axis,
)
from kschart.metrics.model import read_models
from kschart.metrics.views import View, read_views, views_of
from kschart.parameters import documented


@documented
def plot_distribution(
    y_true: Any,
    y_score: Any,
    *,
    bins: BinsLike = 30,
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
    look, rule = read_look(ax, title, lang, theme, font, percent, note), bin_rule(bins, "uniform")
    request = Request(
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
    if y_true is None:
        return samples_chart(views_of(read_models(request)), look, rule)
    return classes_chart(read_views(request), look, rule)


def classes_chart(views: Sequence[View], look: Look, rule: BinRule) -> Chart:
    axes, results = class_axes(views, rule), {}
    names = notes.view_names(views, look.say)
    with drawing(look, "title.distribution", names, columns=facet_columns(views, look)) as canvas:
        for view, (panel,) in judged_cells(canvas, views):
            results[view] = draw_classes(panel, view, axes[view.score_name])
        canvas.share_axes(x_titles=len(axes) == 1)
        canvas.note = notes.method_note(views, look.say, _tails(axes, look))
    return facet_chart(canvas, results, lambda result: result.table)


def class_axes(views: Sequence[View], rule: BinRule) -> dict[str, Axis]:
    return {
        name: shared_axis([view.ranking.all for view in own], rule, own[0].scale)
        for name, own in _by_score(views).items()
    }


def draw_classes(panel: Panel, view: View, axis: Axis) -> DistributionResult:
    look, result = panel.look, by_class(view.ranking, axis)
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
    _draw(panel, axis, view.score_name, layers, "axis.share_of_class")
    return result


def samples_chart(views: Sequence[View], look: Look, rule: BinRule) -> Chart:
    say, groups, results, axes = look.say, _by_score(views), {}, {}
    with drawing(look, "title.distribution", list(groups) if len(groups) > 1 else [""]) as canvas:
        for (panel,), (name, own) in zip(canvas.cells, groups.items(), strict=True):
            axes[name] = shared_axis([view.sample.scored for view in own], rule, own[0].scale)
            layers = []
            for index, view in enumerate(own):
                results[view] = of_everyone(view.sample.scored, axes[name])
                line = look.theme.line(index)
                fill = {
                    "facecolor": (line["color"], 0.75 if axes[name].discrete else 0.25 / len(own))
                }
                layers.append(
                    (say.named(None, view.sample_name), results[view].table["share"], line, fill)
                )
            _draw(panel, axes[name], name, layers, "axis.share")
        counts = [
            notes.scored_rows(view, name, say)
            for view, name in zip(views, notes.view_names(views, say), strict=True)
        ]
        canvas.note = say.sentences(*counts, _tails(axes, look), notes.weighted(views, say))
    return facet_chart(canvas, results, lambda result: result.table)


def _draw(
    panel: Panel,
    axis: Axis,
    score_name: str,
    layers: Sequence[tuple[str, "pd.Series[float]", dict[str, Any], dict[str, Any]]],
    y_title: str,
) -> None:
    ax = panel.ax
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
    panel.name_axis(ax.xaxis, panel.look.say.score(score_name))


def _by_score(views: Sequence[View]) -> dict[str, list[View]]:
    names = dict.fromkeys(view.score_name for view in views)
    return {name: [view for view in views if view.score_name == name] for name in names}


def _tails(axes: dict[str, Axis], look: Look) -> str:
    return "" if all(axis.discrete for axis in axes.values()) else look.say("note.tails")
