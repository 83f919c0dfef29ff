"""Where panels go. Margins are in inches, so text fits whatever the size of the figure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.transforms import Bbox

from kschart.figure.fit import COMPACT, zoom_for
from kschart.figure.fonts import cover_cjk


class Margins(NamedTuple):
    left: float = 0.0
    right: float = 0.0
    top: float = 0.0
    bottom: float = 0.0


NO_MARGINS = Margins()
_MOST_ROOM = Margins(1.2, 0.7, 0.3, 0.9)  # around an axes; any more may be meant for something else


def widest(margins: Sequence[Margins]) -> Margins:
    return Margins(*map(max, zip(Margins(), *margins, strict=True)))


@dataclass(frozen=True)
class Grid:
    """Cells in rows and columns; each cell is a stack of panels."""

    rows: int = 1
    columns: int = 1
    stack: tuple[float, ...] = (1.0,)  # the panels' heights, in inches or in proportion
    outer: Margins = NO_MARGINS
    column_gap: float = 0.0
    row_gap: float = 0.0
    stack_gap: float = 0.0

    def size(self, panel_width: float) -> tuple[float, float]:
        """The inches needed for the panels to have their full size."""
        taken = self._taken()
        return panel_width * self.columns + taken[0], sum(self.stack) * self.rows + taken[1]

    def panel(self, width: float, height: float, cell: int, level: int) -> Bbox:
        """In inches, within an area of this size."""
        taken = self._taken()
        # In too small an area the panels keep some room, and the text runs out of it.
        panel_width = max(width - taken[0], width / 8) / self.columns
        scale = max(height - taken[1], height / 8) / self.rows / sum(self.stack)
        row, column = divmod(cell, self.columns)
        cell_height = sum(self.stack) * scale + self.stack_gap * (len(self.stack) - 1)
        top = height - self.outer.top - row * (cell_height + self.row_gap)
        bottom = top - sum(self.stack[: level + 1]) * scale - self.stack_gap * level
        left = self.outer.left + column * (panel_width + self.column_gap)
        return Bbox.from_bounds(left, bottom, panel_width, self.stack[level] * scale)

    def _taken(self) -> tuple[float, float]:
        within_cells = self.stack_gap * (len(self.stack) - 1) * self.rows
        return (
            self.outer.left + self.outer.right + self.column_gap * (self.columns - 1),
            self.outer.top + self.outer.bottom + self.row_gap * (self.rows - 1) + within_cells,
        )


@dataclass(frozen=True)
class Slot:
    """Places a panel inside the caller's axes, wherever their layout engine puts those."""

    host: Axes
    grid: Grid
    cell: int
    level: int

    def get_subplotspec(self) -> Any:
        """`tight_layout` asks the locator for this."""
        return self.host.get_subplotspec()

    def __call__(self, ax: Artist, renderer: Any = None) -> Bbox:
        # matplotlib asks this before it measures or draws any text of the axes.
        figure = self.host.figure
        for artist in (ax, *figure.texts, *figure.legends):
            cover_cjk(artist)
        area = inches_of(self.host)
        panel = self.grid.panel(area.width, area.height, self.cell, self.level).translated(
            area.x0, area.y0
        )
        return panel.transformed(figure.dpi_scale_trans - figure.transSubfigure)


def inches_of(ax: Axes) -> Bbox:
    figure = ax.figure
    return ax.get_position(original=True).transformed(
        figure.transSubfigure - figure.dpi_scale_trans
    )


@dataclass(frozen=True)
class Territory:
    """The inches that a chart may cover: the caller's axes, and the `room` around them."""

    width: float
    height: float
    room: Margins = NO_MARGINS
    elastic: bool = False  # a layout engine pads it, and gives the axes whatever the text leaves
    alone: bool = False  # nothing else is on the figure, so panels may spread into the room

    def margins(self, needed: Margins) -> Margins:
        if self.alone:
            return needed._replace(top=max(needed.top, self.room.top))
        return needed if self.elastic else widest([needed, self.room])

    def within_axes(self, margins: Margins) -> Margins:
        """The same margins, measured from the caller's axes."""
        inside = Margins(*(own - room for own, room in zip(margins, self.room, strict=True)))
        return widest([inside]) if self.elastic else inside

    def grown(self, across: float, down: float) -> "Territory":
        """In a figure that is larger by these factors."""
        if self.elastic:
            return replace(self, width=self.width * across, height=self.height * down)
        left, right, top, bottom = self.room
        return _around(
            (self.width - left - right) * across,
            (self.height - top - bottom) * down,
            Margins(left * across, right * across, top * down, bottom * down),
            alone=self.alone,
        )


def _around(width: float, height: float, free: Margins, *, alone: bool) -> Territory:
    room = widest([Margins(*map(min, free, _MOST_ROOM))])
    width, height = width + room.left + room.right, height + room.top + room.bottom
    return Territory(width, height, room, alone=alone and zoom_for(width, height) < COMPACT)


def territory_of(ax: Axes) -> Territory:
    figure, box, spec = ax.figure, inches_of(ax), ax.get_subplotspec()
    page = figure.bbox.transformed(figure.dpi_scale_trans.inverted())
    engine = figure.figure.get_layout_engine()
    if spec is not None and isinstance(engine, ConstrainedLayoutEngine | TightLayoutEngine):
        across, down = _share_of_figure(spec)
        # Each engine's default padding, around the figure and between its axes.
        pad, edge = (0.09, 0.0) if isinstance(engine, ConstrainedLayoutEngine) else (0.15, 0.15)
        headings = 0.3 * len(figure.texts)
        room = Margins(0.7, 0.2, 0.3, 0.3)
        width, height = (page.width - edge) * across, (page.height - edge - headings) * down
        return Territory(width - pad, height - pad, room, elastic=True)
    left, right = box.x0 - page.x0, page.x1 - box.x1
    top, bottom = page.y1 - box.y1, box.y0 - page.y0
    # Of a gap between two axes, most belongs to the tick labels of the one on the right.
    for other in (inches_of(each) for each in figure.axes if each is not ax):
        if other.y0 < box.y1 and other.y1 > box.y0:
            left = min(left, (box.x0 - other.x1) * 0.85) if other.x1 <= box.x0 else left
            right = min(right, (other.x0 - box.x1) * 0.15) if other.x0 >= box.x1 else right
        if other.x0 < box.x1 and other.x1 > box.x0:
            top = min(top, (other.y0 - box.y1) * 0.4) if other.y0 >= box.y1 else top
            bottom = min(bottom, (box.y0 - other.y1) * 0.6) if other.y1 <= box.y0 else bottom
    alone = len(figure.axes) == 1 and spec is not None and spec.get_geometry()[:2] == (1, 1)
    return _around(box.width, box.height, Margins(left, right, top, bottom), alone=alone)


def _share_of_figure(spec: Any) -> tuple[float, float]:
    grid = spec.get_gridspec()
    widths, heights = grid.get_width_ratios(), grid.get_height_ratios()
    across = sum(widths[at] for at in spec.colspan) / sum(widths)
    down = sum(heights[at] for at in spec.rowspan) / sum(heights)
    if spec.get_topmost_subplotspec() is spec:
        return across, down
    outer = _share_of_figure(grid._subplot_spec)
    return across * outer[0], down * outer[1]
