"""A chart's figure: its panels, title, legend and method note, laid out so that nothing meets."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, ScaledTranslation

from kschart.charts import typesetting
from kschart.charts.chart import Chart
from kschart.charts.fonts import CJKFigure, has_bold
from kschart.charts.layout import EDGE, Grid, Margins, Slot, inches_of, margins_of
from kschart.charts.look import Look
from kschart.charts.panel import Panel
from kschart.errors import InputError

MOST_PANELS = 48
TITLE_SIZE, CELL_TITLE_SIZE, LEGEND_SIZE, NOTE_SIZE = 13.0, 10.0, 9.0, 7.5
_PANEL_SIZES = {1: (5.6, 3.5), 2: (3.3, 2.6), 3: (2.75, 2.35), 4: (2.75, 2.35)}
_TITLE_PAD = 0.09


class Canvas:
    """`cells[i]` is a stack of panels; `names[i]` is its title."""

    def __init__(
        self,
        look: Look,
        figure: Figure | None,
        names: Sequence[str],
        stack: Sequence[float],
        columns: int,
        size: tuple[float, float] | None,
    ) -> None:
        self.look, self.names, self.columns = look, names, columns
        self.rows = -(-len(names) // columns)
        self.legend: dict[str, Any] = {}
        self.note = ""
        self._figure = figure
        self._width, height = size or _PANEL_SIZES[columns]
        self._stack = tuple(part * height for part in stack)
        axes = self._make_axes(len(names) * len(stack))
        self.panels = [Panel(ax, look, self._width, self.legend) for ax in axes]
        self.cells = [self.panels[at : at + len(stack)] for at in range(0, len(axes), len(stack))]

    @property
    def figure(self) -> Figure:
        root = self.panels[0].ax.figure.figure
        assert isinstance(root, Figure)
        return root

    def chart(self, results: dict[Any, Any], table: Callable[[], pd.DataFrame]) -> Chart:
        return Chart(self.figure, [panel.ax for panel in self.panels], self.look, results, table)

    def share_axes(self, *, x_titles: bool = True) -> None:
        """Give the cells the same limits, and axis titles on the outside alone."""
        for level in zip(*self.cells, strict=True) if len(self.cells) > 1 else ():
            drawn = [panel for panel in level if panel.ax.has_data()]
            for panel in level:
                panel.head = max(each.head for each in level)
            for group in ([p.ax for p in drawn], [twin for p in drawn for twin in p.twins]):
                limits = [ax.get_ylim() for ax in group]
                for ax in group:
                    ax.set_ylim(np.min(limits), np.max(limits))
        for at, cell in enumerate(self.cells):
            for panel in cell:
                if at % self.columns:
                    panel.ax.set_ylabel("")
                if x_titles and at + self.columns < len(self.cells):
                    panel.ax.set_xlabel("")
                for twin in (
                    panel.twins if (at + 1) % self.columns and at + 1 < len(self.cells) else ()
                ):
                    twin.set_ylabel("")

    def finish(self, title: str) -> None:
        for cell in self.cells:
            for panel in cell[:-1]:
                panel.ax.tick_params(labelbottom=False)
        around = np.array(
            [
                np.max(
                    [astuple(margins_of(ax, self._width)) for p in cell for ax in (p.ax, *p.twins)],
                    axis=0,
                )
                for cell in self.cells
            ]
        )
        lefts, rights, _, bottoms = around.T
        row, column = np.divmod(np.arange(len(self.cells)), self.columns)
        left, right = lefts[column == 0].max(), rights[column == column.max()].max()
        bottom = bottoms[row == row.max()].max()
        column_gap = (
            lefts[column > 0].max(initial=0) + rights[column < column.max()].max(initial=0) + 0.14
        )
        row_gap = bottoms[row < row.max()].max(initial=0) + 0.1
        span = self._width * self.columns + column_gap * (self.columns - 1)
        cell_title = self._name_cells()
        heading = self._head(
            self.look.title if self.look.title is not None else title, span, cell_title
        )
        footer = self._foot(span + max(right - 0.1, 0), bottom)
        if self._figure is not None:
            outer = Margins(
                left + EDGE, right + EDGE, heading + cell_title + EDGE, bottom + footer + EDGE / 2
            )
        else:  # the caller's layout has left room for ticks, axis titles and one title
            outer = Margins(
                0,
                max(right - 0.2, 0),
                max(heading + cell_title - 0.35, 0),
                footer + max(bottom - 0.5, 0),
            )
        self._place(
            Grid(self.rows, self.columns, self._stack, outer, column_gap, row_gap + cell_title)
        )

    def _make_axes(self, count: int) -> list[Axes]:
        if self._figure is not None:
            return [self._figure.add_subplot(count, 1, at + 1) for at in range(count)]
        given = list(np.ravel(self.look.ax))
        if not all(isinstance(ax, Axes) for ax in given) or len(given) not in (1, count):
            raise InputError(
                f"ax must be a matplotlib Axes, or a list of one for each of this chart's {count} "
                f"panels; found {self.look.ax!r:.60}."
            )
        self._divided = len(given) == 1
        self._width = inches_of(given[0]).width
        if len(given) < count:
            self._width = (
                max(self._width - 0.7 * (self.columns - 1), self._width / 4) / self.columns
            )
        return [*given, *(given[0].inset_axes((0, 0, 1, 1)) for _ in range(count - len(given)))]

    def _title_style(self, size: float) -> dict[str, Any]:
        weight = "bold" if has_bold(self.look.families[0]) else "normal"
        return {
            "size": size,
            "weight": weight,
            "color": self.look.theme.title,
            "family": self.look.families,
            "parse_math": False,
        }

    def _name_cells(self) -> float:
        texts = [
            typesetting.wrapped(name, CELL_TITLE_SIZE, self._width, bold=True)
            for name in self.names
        ]
        for cell, text in zip(self.cells, texts, strict=True):
            if text:
                cell[0].ax.set_title(
                    text, loc="left", y=1, pad=5, **self._title_style(CELL_TITLE_SIZE)
                )
        tallest = max(typesetting.height(text, CELL_TITLE_SIZE) for text in texts)
        return tallest + 0.06 if tallest else 0.0

    def _head(self, title: str, span: float, cell_title: float) -> float:
        if not title:
            return 0.0
        size = TITLE_SIZE if span > 4 else TITLE_SIZE - 2
        text, first = typesetting.wrapped(title, size, span, bold=True), self.panels[0].ax
        if cell_title:
            first.annotate(
                text,
                (0, 1),
                (0, (cell_title + _TITLE_PAD) * 72),
                xycoords="axes fraction",
                textcoords="offset points",
                va="baseline",
                **self._title_style(size),
            )
        else:
            first.set_title(
                text, loc="left", y=1, pad=_TITLE_PAD * 72 + 1, **self._title_style(size)
            )
        return typesetting.height(text, size) + _TITLE_PAD - 0.03

    def _foot(self, span: float, bottom: float) -> float:
        """Put the legend and the note under the bottom left panel, and return their height."""
        ax, depth = self.cells[(self.rows - 1) * self.columns][-1].ax, bottom
        if self.legend:
            labels = [typesetting.wrapped(label, LEGEND_SIZE, span - 0.55) for label in self.legend]
            columns = _legend_columns(labels, span)
            below = ax.transAxes + ScaledTranslation(0, -depth - 0.05, ax.figure.dpi_scale_trans)
            legend = ax.legend(
                list(self.legend.values()),
                ["-"] * len(labels),
                loc="upper left",
                ncols=len(columns),
                bbox_to_anchor=(0, 0),
                bbox_transform=below,
                frameon=False,
                fontsize=LEGEND_SIZE,
                borderpad=0,
                borderaxespad=0,
                handlelength=2.4,
                handletextpad=0.6,
                columnspacing=1.5,
                labelspacing=0.35,
            )
            for entry, label in zip(legend.get_texts(), labels, strict=True):
                entry.set_text(label)  # matplotlib would drop a label that starts with "_"
            depth += 0.08 + max(
                sum(typesetting.height(t, LEGEND_SIZE) + 0.012 for t in c) for c in columns
            )
        if self.note and self.look.note:
            text = typesetting.wrapped(self.note, NOTE_SIZE, span)
            ax.annotate(
                text,
                (0, 0),
                (0, -(depth + 0.04) * 72),
                xycoords="axes fraction",
                textcoords="offset points",
                va="top",
                size=NOTE_SIZE,
                color=self.look.theme.muted,
                linespacing=1.3,
            )
            depth += 0.06 + typesetting.height(text, NOTE_SIZE)
        return depth - bottom

    def _place(self, grid: Grid) -> None:
        host = self.panels[0].ax
        if self._figure is not None:
            # Whole pixels at 100 dpi and its multiples.
            width, height = np.ceil(np.array(grid.size(self._width)) * 20) / 20 + 1e-9
            self._figure.set_size_inches(width, height)
        for at, cell in enumerate(self.cells):
            for level, panel in enumerate(cell):
                if self._figure is not None:
                    box = grid.panel(width, height, at, level)
                    panel.ax.set_position(box.transformed(Affine2D().scale(1 / width, 1 / height)))
                    panel.ax.set_in_layout(True)
                else:
                    slot = (
                        Slot(host, grid, at, level)
                        if self._divided
                        else self._own_slot(panel, grid)
                    )
                    panel.ax.set_axes_locator(slot)
                    area = inches_of(slot.host)
                    box = slot.grid.panel(area.width, area.height, slot.cell, slot.level)
                panel.make_headroom(box.height)

    def _own_slot(self, panel: Panel, grid: Grid) -> Slot:
        """For one of several axes that the caller gave: only the one with the footer shrinks."""
        has_footer = panel is self.cells[(self.rows - 1) * self.columns][-1]
        outer = Margins(
            top=grid.outer.top * (panel is self.panels[0]), bottom=grid.outer.bottom * has_footer
        )
        return Slot(panel.ax, Grid(1, 1, (1.0,), outer, 0, 0), 0, 0)


@contextmanager
def drawing(
    look: Look,
    title: str,
    names: Sequence[str] = ("",),
    *,
    stack: Sequence[float] = (1.0,),
    columns: int | None = None,
    size: tuple[float, float] | None = None,
) -> Iterator[Canvas]:
    """Open a canvas with a cell for each name. `title` is a key in the wording."""
    if len(names) > MOST_PANELS:
        raise InputError(
            f"by and y_score make {len(names)} panels; the limit for one chart is {MOST_PANELS}. "
            "Draw fewer at a time, or use summary() for the figures."
        )
    columns = columns or min(2 if len(names) == 4 else len(names), look.most_columns)
    with _own_figure(look) as figure, look.applied():
        canvas = Canvas(look, figure, names, stack, columns, size)
        yield canvas
        canvas.finish(look.say(title))


@contextmanager
def _own_figure(look: Look) -> Iterator[Figure | None]:
    options: dict[str, Any] = {
        "dpi": 100,
        "facecolor": look.theme.figure,
        "frameon": True,
        "layout": "none",
    }
    if look.ax is not None:
        yield None
    elif not look.in_pyplot:
        yield FigureCanvasAgg(CJKFigure(**options)).figure
    else:
        from matplotlib import pyplot

        # Outside rc_context: a kernel's first figure made inside it turns interactive mode off.
        figure = pyplot.figure(FigureClass=CJKFigure, **options)
        try:
            yield figure
        except BaseException:
            pyplot.close(figure)
            raise


def _legend_columns(labels: list[str], span: float) -> list[list[str]]:
    """As few rows as fit."""
    for rows in range(1, len(labels) + 1):
        columns = [
            list(part) for part in np.array_split(np.array(labels, object), -(-len(labels) // rows))
        ]
        if (
            sum(max(typesetting.width(t, LEGEND_SIZE) for t in c) + 0.57 for c in columns)
            <= span + 0.2
        ):
            break
    return columns
