"""A chart's figure: its panels, title, legend and method note, laid out so that nothing meets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, ScaledTranslation

from kschart.errors import InputError
from kschart.figure import typesetting
from kschart.figure.chart import Chart, Found
from kschart.figure.fonts import CJKFigure, has_bold
from kschart.figure.layout import EDGE, Grid, Margins, Slot, inches_of, margins_of
from kschart.figure.look import Look
from kschart.figure.panel import Panel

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
        self._loose: list[Text] = []
        self._small = 1.0  # the scale of the legend and the note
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

    def chart(
        self, results: Mapping[Any, Found], table: Callable[[], pd.DataFrame]
    ) -> Chart[Found]:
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
        else:
            # The caller's layout leaves room for one title, and for ticks at the side. What lies
            # below must stay inside their axes, or it would meet the title of the next row.
            top = max(heading + cell_title - 0.3, 0)
            outer = Margins(0, max(right - 0.2, 0), top, max(footer + bottom - 0.3, 0))
            self._reserve(footer + bottom)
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
        if any(isinstance(ax.get_axes_locator(), Slot) and ax.has_data() for ax in given):
            raise InputError(
                "ax already holds a chart. To overlay scores or samples, pass a list of scores "
                "or by= in one call."
            )
        self._divided = len(given) == 1
        if self._divided and inches_of(given[0]).height < sum(self._stack) * self.rows:
            self._small = 0.8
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
        ax, depth = self._footed.ax, bottom
        legend_size, note_size = LEGEND_SIZE * self._small, NOTE_SIZE * self._small
        if self.legend:
            labels = [typesetting.wrapped(label, legend_size, span - 0.55) for label in self.legend]
            columns = _legend_columns(labels, legend_size, span)
            below = ax.transAxes + ScaledTranslation(0, -depth - 0.05, ax.figure.dpi_scale_trans)
            legend = ax.legend(
                list(self.legend.values()),
                ["-"] * len(labels),
                loc="upper left",
                ncols=len(columns),
                bbox_to_anchor=(0, 0),
                bbox_transform=below,
                frameon=False,
                fontsize=legend_size,
                borderpad=0,
                borderaxespad=0,
                handlelength=2.4,
                handletextpad=0.6,
                columnspacing=1.5,
                labelspacing=0.35,
            )
            for entry, label in zip(legend.get_texts(), labels, strict=True):
                entry.set_text(label)  # matplotlib would drop a label that starts with "_"
            for label, handle in self.legend.items():  # for a legend that the user makes later
                handle.set_label(label)
            depth += 0.08 + max(
                sum(typesetting.height(t, legend_size) + 0.012 for t in c) for c in columns
            )
        if self.note and self.look.note:
            text = typesetting.wrapped(self.note, note_size, span * 0.97)
            note = ax.annotate(
                text,
                (0, 0),
                (0, -(depth + 0.04) * 72),
                xycoords="axes fraction",
                textcoords="offset points",
                va="top",
                size=note_size,
                color=self.look.theme.muted,
                linespacing=1.3,
            )
            self._loose.append(note)
            depth += 0.06 + typesetting.height(text, note_size)
        return depth - bottom

    def _reserve(self, depth: float) -> None:
        """Have layout engines see the footer's height alone: its width could collapse the axes."""
        ax = self._footed.ax
        on_axes: Any = ax.transAxes
        corner = ax.figure.dpi_scale_trans + ScaledTranslation(0, 0, on_axes)
        ax.add_artist(
            Rectangle(
                (0, -depth), 0.01, depth, transform=corner, fill=False, linewidth=0, clip_on=False
            )
        )
        for artist in (
            ax.get_legend(),
            *(text for panel in self.panels for text in panel.loose),
            *self._loose,
        ):
            if artist is not None:
                artist.set_in_layout(False)

    @property
    def _footed(self) -> Panel:
        return self.cells[(self.rows - 1) * self.columns][-1]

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
                panel.fit_height(box.height)

    def _own_slot(self, panel: Panel, grid: Grid) -> Slot:
        """For one of several axes that the caller gave: only the one with the footer shrinks."""
        has_footer = panel is self._footed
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


def _legend_columns(labels: list[str], size: float, span: float) -> list[list[str]]:
    """As few rows as fit."""
    for rows in range(1, len(labels) + 1):
        columns = [
            list(part) for part in np.array_split(np.array(labels, object), -(-len(labels) // rows))
        ]
        if (
            sum(max(typesetting.width(t, size) for t in c) + size * 4.5 / 72 for c in columns)
            <= span + 0.2
        ):
            break
    return columns
