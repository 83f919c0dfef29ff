"""Where panels go. Margins are in inches, so text fits whatever the size of the figure."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from kschart.figure import typesetting
from kschart.figure.fonts import cover_cjk

EDGE = 0.14
STACK_GAP = 0.13
_TICK_ROOM = 0.11
_LABEL_ROOM = 0.06


@dataclass(frozen=True)
class Margins:
    left: float = 0.0
    right: float = 0.0
    top: float = 0.0
    bottom: float = 0.0


@dataclass(frozen=True)
class Grid:
    """Cells in rows and columns; each cell is a stack of panels."""

    rows: int
    columns: int
    stack: tuple[float, ...]  # the panels' heights, in inches or in proportion
    outer: Margins
    column_gap: float
    row_gap: float

    def size(self, panel_width: float) -> tuple[float, float]:
        """The inches needed for the panels to have their full size."""
        taken = self._taken()
        return panel_width * self.columns + taken[0], sum(self.stack) * self.rows + taken[1]

    def panel(self, width: float, height: float, cell: int, level: int) -> Bbox:
        """In inches, within an area of this size."""
        taken = self._taken()
        # In too small an area the panels keep some room, and the text runs out of it.
        panel_width = max(width - taken[0], width / 4) / self.columns
        scale = max(height - taken[1], height / 4) / self.rows / sum(self.stack)
        row, column = divmod(cell, self.columns)
        cell_height = sum(self.stack) * scale + STACK_GAP * (len(self.stack) - 1)
        top = height - self.outer.top - row * (cell_height + self.row_gap)
        bottom = top - sum(self.stack[: level + 1]) * scale - STACK_GAP * level
        left = self.outer.left + column * (panel_width + self.column_gap)
        return Bbox.from_bounds(left, bottom, panel_width, self.stack[level] * scale)

    def _taken(self) -> tuple[float, float]:
        between_rows = (
            self.row_gap * (self.rows - 1) + STACK_GAP * (len(self.stack) - 1) * self.rows
        )
        return (
            self.outer.left + self.outer.right + self.column_gap * (self.columns - 1),
            self.outer.top + self.outer.bottom + between_rows,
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


def text_size(text: Text) -> tuple[float, float]:
    """The inches that a text covers, as rotated."""
    size = float(text.get_fontsize())
    across = typesetting.width(text.get_text(), size, bold=text.get_fontweight() == "bold")
    down = typesetting.height(text.get_text(), size)
    sine, cosine = (abs(f(np.radians(text.get_rotation()))) for f in (np.sin, np.cos))
    return across * cosine + down * sine, across * sine + down * cosine


def margins_of(ax: Axes, panel_width: float) -> Margins:
    """The room that ticks, axis titles and the panel's own title take around it."""
    side = _depth(ax.yaxis, 0)
    left, right = (0.0, side) if str(ax.yaxis.get_label_position()) == "right" else (side, 0.0)
    to_axes = ax.transScale + ax.transLimits
    for label in ax.get_xticklabels() if ax.xaxis.get_visible() else []:
        at = to_axes.transform((label.get_position()[0], ax.get_ylim()[0]))[0]
        if 0 <= at <= 1:
            leftward = 1.0 if label.get_horizontalalignment() == "right" else 0.5
            left = max(left, text_size(label)[0] * leftward - at * panel_width)
            right = max(right, text_size(label)[0] * (1 - leftward) - (1 - at) * panel_width)
    return Margins(left, right, 0.0, _depth(ax.xaxis, 1))


def _depth(axis: Axis, dimension: int) -> float:
    if not axis.get_visible():
        return 0.0
    ticks = max((text_size(label)[dimension] for label in axis.get_ticklabels()), default=0.0)
    title = text_size(axis.label)[dimension]
    return _TICK_ROOM + ticks + (title + _LABEL_ROOM if title else 0.0)
