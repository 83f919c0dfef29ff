"""A chart's figure: its panels, title, legend and method note, laid out so that nothing meets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import Affine2D

from kschart.config import CM_PER_INCH, LONGEST_SIDE, in_inches
from kschart.errors import InputError
from kschart.figure.arrangement import Arrangement, Content
from kschart.figure.captions import reserve
from kschart.figure.chart import Chart, Found
from kschart.figure.fit import Fit, zoom_for
from kschart.figure.fitting import barest, fitted, least_growth, rounded_up
from kschart.figure.fonts import CJKFigure
from kschart.figure.layout import Margins, Slot, Territory, inches_of, territory_of
from kschart.figure.lettering import Lettering
from kschart.figure.look import Look
from kschart.figure.panel import Panel
from kschart.figure.settings import TURN

MOST_PANELS = 48
_PANEL_SIZES = {1: (5.6, 3.5), 2: (3.3, 2.6), 3: (2.75, 2.35)}
_MOST_WIDENING = 1.35
_CAVEATS = ("note.percent", "note.weighted", "note.root_axes")
_SQUARE_SIDES = {1: 4.4, 2: 3.1, 3: 2.75}


class Canvas:
    """`cells[i]` is a stack of panels; `names[i]` is its title."""

    def __init__(
        self,
        look: Look,
        figure: Figure | None,
        names: Sequence[str],
        stack: Sequence[float],
        columns: int | None,
        size: tuple[float, float] | None,
        *,
        square: bool,
        spare_panels: int,
    ) -> None:
        self.look, self.names = look, names
        self.legend: dict[str, Any] = {}
        self.note = ""
        self.caveats: list[str] = []  # parts of the note without which the picture would mislead
        self._figure, self._square, self._spare_panels = figure, square, spare_panels
        self._shared = self._shared_x_title = False
        count = len(names)
        self._usual_columns = columns or min(2 if count == 4 else count, look.most_columns)
        # Columns that the chart chose have a meaning, which one row or one column also keeps.
        self._column_choices = (1, columns, count) if columns else range(1, count + 1)
        kind = min(self._usual_columns, 3)
        self._width, height = size or ((_SQUARE_SIDES[kind],) * 2 if square else _PANEL_SIZES[kind])
        self._stack = tuple(part * height for part in stack)
        axes = self._make_axes(count * len(stack))
        self.columns = self._columns_in(self._territories)
        width = self._rough_width()
        self.panels = [Panel(ax, look, width, self.legend) for ax in axes]
        self.cells = [self.panels[at : at + len(stack)] for at in range(0, len(axes), len(stack))]

    @property
    def figure(self) -> Figure:
        root = self.panels[0].ax.figure.figure
        assert isinstance(root, Figure)
        return root

    def chart(
        self, results: Mapping[Any, Found], table: Callable[[], pd.DataFrame]
    ) -> Chart[Found]:
        axes = [panel.ax for panel in self.panels]
        return Chart(self.figure, axes, self.look, results, table, self.note)

    def share_axes(self, *, x_titles: bool = True) -> None:
        """Give the cells the same limits, and axis titles on the outside alone."""
        self._shared, self._shared_x_title = True, x_titles
        for level in zip(*self.cells, strict=True) if len(self.cells) > 1 else ():
            drawn = [panel for panel in level if panel.ax.has_data()]
            for group in ([p.ax for p in drawn], [twin for p in drawn for twin in p.twins]):
                limits = [ax.get_ylim() for ax in group]
                for ax in group:
                    ends = np.min(limits), np.max(limits)
                    ax.set_ylim(ends[::-1] if ax.yaxis_inverted() else ends)

    def finish(self, title: str) -> None:
        look = self.look
        caveats = [*self.caveats, *(text for text in map(look.say, _CAVEATS) if text in self.note)]
        content = Content(
            cells=[[Lettering(panel) for panel in cell] for cell in self.cells],
            names=self.names,
            title=title if look.title is None else look.title,
            own_title=look.title is not None,
            note=self.note * look.note,
            caveats=look.say.sentences(*caveats) * look.note,
            legend=self.legend,
            stack=self._stack,
            panel_width=self._roomy_width(),
            square=self._square,
            spare_panels=self._spare_panels if len(self._territories) == 1 else 0,
            shared=self._shared,
            shared_x_title=self._shared_x_title,
        )
        if self._territories:
            arranged = fitted(content, self.columns, self._territories, look.font_scale)
            if not arranged.works:
                raise self._too_small(content)
        else:
            arranged = Arrangement(content, Fit(1.0, look.font_scale), self.columns, ())
        self._draw(arranged)

    def _make_axes(self, count: int) -> list[Axes]:
        if self._figure is not None:
            size = self.look.figsize
            self._territories = [] if size is None else [Territory(*in_inches(size))]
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
        self._territories = [territory_of(ax) for ax in given]
        tops = [inches_of(ax).y1 for ax in given[:: len(self._stack)]]
        self._given_columns = int(np.isclose(tops, tops[0]).sum())
        return [*given, *(given[0].inset_axes((0, 0, 1, 1)) for _ in range(count - len(given)))]

    def _columns_in(self, territories: Sequence[Territory]) -> int:
        """As many as keep the cells nearest to their usual shape."""
        if len(territories) != 1:
            return self._given_columns if territories else self._usual_columns

        def room(columns: int) -> float:
            across = territories[0].width / columns / (self._width + 0.6)
            down = territories[0].height / -(-len(self.names) // columns) / (sum(self._stack) + 1)
            return min(across, down) * (1.15 if columns == self._usual_columns else 1)

        return max(self._column_choices, key=room)

    def _rough_width(self) -> float:
        if not self._territories:
            return self._width / self.look.font_scale
        first = self._territories[0]
        across = first.width * (self.columns if len(self._territories) > 1 else 1)
        scale = zoom_for(across, first.height) * self.look.font_scale
        return max(across / self.columns / scale - 0.7, 1.0)

    def _roomy_width(self) -> float:
        """A lone column of panels widens a little, if that lets its bins' labels lie level."""
        fit, most = Fit(1.0, self.look.font_scale), self._width * _MOST_WIDENING
        needs = [
            names.level_width(panel.ax.get_xlim(), fit)
            for panel in self.panels
            if (names := panel.names.get(panel.ax.xaxis)) and not names.may_skip
        ]
        need = max(needs, default=0.0)
        return need if self.columns == 1 and self._width < need <= most else self._width

    def _too_small(self, content: Content) -> InputError:
        figsize = self.look.figsize if self._figure is not None else None
        size = in_inches(figsize) if figsize else tuple(self.figure.get_size_inches())
        in_cm = figsize is not None and figsize[2:] == ("cm",)
        unit, suffix = (CM_PER_INCH, ', "cm"') if in_cm else (1.0, "")

        def sides(across: float, down: float) -> tuple[float, float]:
            return rounded_up(size[0] * across * unit), rounded_up(size[1] * down * unit)

        def works(across: float, down: float) -> bool:
            width, height = (side / unit for side in sides(across, down))
            grown = [each.grown(width / size[0], height / size[1]) for each in self._territories]
            return (
                max(width, height) <= LONGEST_SIDE
                and barest(content, self._columns_in(grown), grown, self.look.font_scale).works
            )

        growth = least_growth(works)
        given = f"figsize=({size[0] * unit:.4g}, {size[1] * unit:.4g}{suffix})"
        problem = f"{given} is" if figsize else f"ax, in a figure of {given}, is"
        remedy = "Draw fewer samples, scores or rows"
        if growth is not None:
            width, height = sides(*growth)
            remedy = f"The smallest that works is figsize=({width:g}, {height:g}{suffix})"
        lower = ", or lower font_scale" * (self.look.font_scale > 1)
        return InputError(f"{problem} too small for this chart to be read. {remedy}{lower}.")

    def _draw(self, arranged: Arrangement) -> None:
        fit, look, size = arranged.fit, self.look, np.array(arranged.size)
        if self._figure is not None:
            if not self._territories:  # whole pixels at 100 dpi and its multiples
                size = np.ceil(size * 20 - 1e-6) / 20 + 1e-9
            self._figure.set_size_inches(*size)
        for panel in (panel for cell in self.cells for panel in cell[arranged.levels :]):
            panel.ax.remove()
            self.panels.remove(panel)
        for index, ((at, level), box) in enumerate(arranged.boxes.items()):
            ax, grid = self.cells[at][level].ax, arranged.grids[at, level]
            if self._figure is not None:
                ax.set_position(box.transformed(Affine2D().scale(*1 / size)))
                ax.set_in_layout(True)
            else:
                several = len(self._territories) > 1
                territory = self._territories[index * several]
                inside = replace(grid, outer=territory.within_axes(grid.outer))
                ax.set_axes_locator(
                    Slot(ax, inside, 0, 0)
                    if several
                    else Slot(self.panels[0].ax, inside, at, level)
                )
            arranged.cells[at][level].finish(fit, box.width, box.height)
        if fit.zoom != 1:
            axes = [ax for panel in self.panels for ax in (panel.ax, *panel.twins)]
            for artist in {
                *self.legend.values(),
                *(each for ax in axes for each in ax.get_children()),
            }:
                _scale_strokes(artist, fit.zoom)
        at, level = arranged.footed
        first, footed = self.panels[0].ax, self.cells[at][level].ax
        arranged.heading.draw([cell[0].ax for cell in self.cells], look, arranged.outdent)
        arranged.footer.draw(footed, look, arranged.outdent, arranged.depth)
        for ax in (panel.ax for panel in self.panels if self._figure is None):
            above = arranged.heading.height * (ax is first)
            below = (arranged.depth + arranged.footer.height) * (ax is footed)
            reserve(ax, Margins(arranged.outdent * (ax in (first, footed)), 0, above, below))


def _scale_strokes(artist: Artist, zoom: float) -> None:
    if isinstance(artist, Line2D):
        artist.set_markersize(artist.get_markersize() * zoom)
        artist.set_markeredgewidth(artist.get_markeredgewidth() * zoom)
    if isinstance(artist, Line2D | Patch | Collection):
        stroked: Any = artist
        stroked.set_linewidth(np.multiply(stroked.get_linewidth(), zoom))


@contextmanager
def drawing(
    look: Look,
    title: str,
    names: Sequence[str] = ("",),
    *,
    stack: Sequence[float] = (1.0,),
    columns: int | None = None,
    size: tuple[float, float] | None = None,
    square: bool = False,
    spare_panels: int = 0,
) -> Iterator[Canvas]:
    """Open a canvas with a cell for each name. `title` is a key in the wording.

    `size` (a panel's inches) and `square` hold unless the user sets a size. In a small chart, up to
    `spare_panels` of each stack may give way, from the bottom.
    """
    if len(names) > MOST_PANELS:
        raise InputError(
            f"by and y_score make {len(names)} panels; the limit for one chart is {MOST_PANELS}. "
            "Draw fewer at a time, or use summary() for the figures."
        )
    with TURN, _own_figure(look) as figure, look.applied():
        canvas = Canvas(
            look, figure, names, stack, columns, size, square=square, spare_panels=spare_panels
        )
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

        figure = pyplot.figure(FigureClass=CJKFigure, **options)
        try:
            yield figure
        except BaseException:
            pyplot.close(figure)
            raise
