"""Several samples and scores on one chart: side by side, or laid over each other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import pandas as pd
from matplotlib.lines import Line2D

from kschart.charts import notes
from kschart.figure.canvas import Canvas, drawing
from kschart.figure.chart import Chart
from kschart.figure.look import Look
from kschart.figure.panel import Panel
from kschart.metrics.views import View, stacked

Result = TypeVar("Result")

MOST_OVERLAID = 8


def facet_columns(views: Sequence[View], look: Look) -> int | None:
    """A row for each score, where its samples fit in one."""
    samples = len({view.sample_name for view in views})
    return samples if 1 < samples <= look.most_columns else None


def judged_cells(canvas: Canvas, views: Sequence[View]) -> Iterator[tuple[View, list[Panel]]]:
    """Each view with its cell. A sample that lacks a class keeps its cell, with the reason."""
    for view, cell in zip(views, canvas.cells, strict=True):
        if view.judgeable:
            yield view, cell
        else:
            leave_empty(cell, notes.lacking(view, canvas.look.say))


def facet_chart(
    canvas: Canvas, results: Mapping[View, Result], table_of: Callable[[Result], pd.DataFrame]
) -> Chart:
    by_key = {view.key: result for view, result in results.items()}
    return canvas.chart(
        by_key, lambda: stacked(list(results), lambda view: table_of(results[view]))
    )


@dataclass(frozen=True)
class Caption:
    """A curve's figures: as two lines above a lone curve, and as one among several."""

    headline: str
    detail: str
    brief: str


Trace = Callable[[Panel, View, dict[str, Any]], Caption]


@contextmanager
def overlaid(
    views: Sequence[View], look: Look, title: str, trace: Trace
) -> Iterator[tuple[Canvas, list[tuple[Panel, list[View]]]]]:
    """One curve for each view. With several scores and samples, a panel for each sample.

    Yields the canvas, and each panel that has curves with the views behind them.
    """
    say, groups = look.say, _overlay_groups(views)
    if len(groups) == 1:
        titles, names = [""], notes.view_names(views, say)
    elif len(groups) == len(views):
        titles, names = notes.view_names(views, say), [""]
    else:
        titles = [say.named(None, group[0].sample_name) for group in groups]
        names = [view.score_name for view in groups[0]]
    curves: dict[str, Line2D] = {}
    with drawing(look, title, titles) as canvas:
        for (panel,), group in zip(canvas.cells, groups, strict=True):
            if not any(view.judgeable for view in group):
                leave_empty([panel], notes.lacking(group[0], say))
                continue
            for index, (view, name) in enumerate(zip(group, names, strict=True)):
                style: dict[str, Any] = {
                    **look.theme.line(index),
                    "linewidth": look.theme.width * (1 if len(views) == 1 else 0.75),
                }
                drawn_before = len(panel.ax.lines)
                caption = trace(panel, view, style) if view.judgeable else None
                brief = caption.brief if caption else notes.lacking(view, say)
                if caption and name:  # for a legend that the user makes later
                    panel.ax.lines[drawn_before].set_label(say.labelled(name, brief))
                if caption and len(group) == 1:
                    show_caption(panel, caption)
                elif len(groups) == 1:
                    curves[say.labelled(name, brief)] = Line2D([], [], **style)
                else:
                    curves[name] = Line2D([], [], **style)
                    panel.headline(
                        say.labelled(panel.short(name), brief), minor=True, color=look.theme.text
                    )
        # The curves' names lead the legend; marks such as the KS point follow.
        marks = dict(canvas.legend)
        canvas.legend.clear()
        canvas.legend.update(curves | marks)
        judged = [[view for view in group if view.judgeable] for group in groups]
        yield canvas, [pair for pair in zip(canvas.panels, judged, strict=True) if pair[1]]
        canvas.share_axes()


def show_caption(panel: Panel, caption: Caption) -> None:
    panel.headline(caption.headline)
    if caption.detail:
        panel.headline(caption.detail, minor=True)


def _overlay_groups(views: Sequence[View]) -> list[list[View]]:
    by_sample: dict[Any, list[View]] = {}
    for view in views:
        by_sample.setdefault(view.sample_name, []).append(view)
    groups = [list(views)] if len(by_sample) in (1, len(views)) else list(by_sample.values())
    return groups if len(groups[0]) <= MOST_OVERLAID else [[view] for view in views]


def leave_empty(cell: list[Panel], reason: str) -> None:
    cell[0].message(reason)
    for panel in cell:
        panel.ax.set(xticks=[], yticks=[])
