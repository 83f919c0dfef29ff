"""Several samples and scores on one chart: side by side, or laid over each other."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from matplotlib.lines import Line2D

from kschart.charts import notes
from kschart.figure.canvas import Canvas, drawing
from kschart.figure.chart import Chart
from kschart.figure.look import Look
from kschart.figure.panel import Panel
from kschart.metrics.results import Kind, Result, Results

MOST_OVERLAID, MOST_HEADLINES = 12, 8


@contextmanager
def faceted(
    results: Results[Kind], look: Look, title: str, **options: Any
) -> Iterator[tuple[Canvas, list[tuple[Kind, list[Panel]]]]]:
    """A cell for each result, and a row for each score where its samples fit in one.

    A sample that cannot be judged keeps its cell, with the reason.
    """
    samples = len({result.sample for result in results.everyone})
    across = len({result.segment for result in results.everyone})
    columns = across if 1 < across <= 4 else samples if 1 < samples <= look.most_columns else None
    names = notes.names(results.everyone, look.say)
    with drawing(look, title, names, columns=columns, **options) as canvas:
        cells = list(zip(results.everyone, canvas.cells, strict=True))
        for result, cell in cells:
            if result.key not in results:
                leave_empty(cell, notes.lacking(result, look.say))
        yield canvas, [(results[each.key], cell) for each, cell in cells if each.key in results]


def facet_chart(canvas: Canvas, results: Results[Kind]) -> Chart[Kind]:
    return canvas.chart(results, lambda: results.table)


@dataclass(frozen=True)
class Caption:
    """A curve's figures: as two lines above a lone curve, and as one among several."""

    headline: str
    detail: str
    brief: str
    briefest: str = ""  # for a narrow panel


@contextmanager
def overlaid(
    results: Results[Kind],
    look: Look,
    title: str,
    trace: Callable[[Panel, Kind, dict[str, Any]], Caption],
    *,
    square: bool = False,
) -> Iterator[tuple[Canvas, list[tuple[Panel, list[Kind]]]]]:
    """One curve for each result. With several scores and samples, a panel for each sample.

    Yields the canvas, and each panel that has curves with the results behind them.
    """
    say, everyone = look.say, results.everyone
    groups = _overlay_groups(everyone)
    if len(groups) == 1:
        titles, names = [""], notes.names(everyone, say)
    elif len(groups) == len(everyone):
        titles, names = notes.names(everyone, say), [""]
    else:
        titles = [say.named(None, group[0].sample) for group in groups]
        names = notes.names(groups[0], say, without="sample")
    curves: dict[str, Line2D] = {}
    with drawing(look, title, titles, square=square) as canvas:
        for (panel,), group in zip(canvas.cells, groups, strict=True):
            if not any(result.key in results for result in group):
                leave_empty([panel], notes.lacking(group[0], say))
                continue
            for index, (result, name) in enumerate(zip(group, names, strict=True)):
                style: dict[str, Any] = {
                    **look.theme.line(index),
                    "linewidth": look.theme.width * (1 if len(everyone) == 1 else 0.75),
                }
                drawn_before = len(panel.ax.lines)
                caption = (
                    trace(panel, results[result.key], style) if result.key in results else None
                )
                brief = caption.brief if caption else notes.lacking(result, say)
                briefest = (caption and caption.briefest) or brief
                if caption and name:  # for a legend that the user makes later
                    panel.ax.lines[drawn_before].set_label(say.labelled(name, brief))
                if caption and len(group) == 1:
                    show_caption(panel, caption)
                elif len(groups) == 1:
                    shown = brief if panel.width > 4 and len(group) <= 6 else briefest
                    curves[say.labelled(name, shown)] = Line2D([], [], **style)
                else:
                    curves[name] = Line2D([], [], **style)
                    wordings = (say.labelled(panel.short(name), each) for each in (brief, briefest))
                    panel.headline(*wordings, minor=True, color=look.theme.text)
        # The curves' names lead the legend; marks such as the KS point follow.
        marks = dict(canvas.legend)
        canvas.legend.clear()
        canvas.legend.update(curves | marks)
        judged = [[results[each.key] for each in group if each.key in results] for group in groups]
        yield canvas, [pair for pair in zip(canvas.panels, judged, strict=True) if pair[1]]
        canvas.share_axes()


def show_caption(panel: Panel, caption: Caption) -> None:
    panel.headline(caption.headline, caption.briefest or caption.headline)
    if caption.detail:
        panel.headline(caption.detail, minor=True)


def _overlay_groups(everyone: Sequence[Result]) -> list[list[Result]]:
    by_sample: dict[Any, list[Result]] = {}
    for result in everyone:
        by_sample.setdefault(result.sample, []).append(result)
    groups = [list(everyone)] if len(by_sample) in (1, len(everyone)) else list(by_sample.values())
    most = MOST_OVERLAID if len(groups) == 1 else MOST_HEADLINES
    return groups if len(groups[0]) <= most else [[result] for result in everyone]


def leave_empty(cell: list[Panel], reason: str) -> None:
    cell[0].message(reason)
    for panel in cell:
        panel.ax.set(xticks=[], yticks=[])
