"""One trial of a chart's layout: given a size and a fit, where everything would go."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.transforms import Bbox

from kschart.figure.captions import Footer, Heading
from kschart.figure.fit import Fit
from kschart.figure.layout import Grid, Margins, Territory, widest
from kschart.figure.lettering import Lettering

_EDGE, _STACK_GAP = 0.14, 0.13
_LEAST_SHARE = 0.3  # of the chart's area, for its panels
_LEAST_WIDTH, _LEAST_HEIGHT = 0.8, 0.45  # inches of data, beside the smallest text


@dataclass(frozen=True)
class Content:
    """What the chart put on the canvas."""

    cells: Sequence[Sequence[Lettering]]
    names: Sequence[str]
    title: str
    own_title: bool  # the user's, which never gives way
    note: str
    caveats: str  # what remains of the note when it gives way
    legend: dict[str, Any]
    stack: tuple[float, ...]  # inches, at the default size
    panel_width: float
    square: bool
    spare_panels: int
    shared: bool
    shared_x_title: bool


class Arrangement:
    """`territories` has none for the default size, one to divide, or one for each panel."""

    def __init__(
        self, content: Content, fit: Fit, columns: int, territories: Sequence[Territory]
    ) -> None:
        self.content, self.fit, self.columns, self.territories = content, fit, columns, territories
        self.rows = -(-len(content.cells) // columns)
        self.levels = len(content.stack) - fit.fewer_panels
        self.cells = [cell[: self.levels] for cell in content.cells]
        self.places = [(at, level) for at in range(len(self.cells)) for level in range(self.levels)]
        self._needs = dict.fromkeys(self.places, Margins())
        self._above = self._below = self._names = 0.0
        self._edge = fit.gap(_EDGE) * (0.7 if fit.compact else 1.0)
        if any(each.elastic for each in territories):
            self._edge = 0.02
        self._head = 0.0
        # Text wraps to the panels, which shrink to make room for it. Margins only grow, so it ends.
        self._divide()
        for _ in range(6):
            before = [box.size for box in self.boxes.values()]
            self._measure()
            self._divide()
            after = [box.size for box in self.boxes.values()]
            if np.allclose(before, after, rtol=0, atol=0.004):
                break

    @property
    def footed(self) -> tuple[int, int]:
        """The panel at the bottom left."""
        return (self.rows - 1) * self.columns, self.levels - 1

    @property
    def outdent(self) -> float:
        """In a small chart the captions need the width under the tick labels too."""
        return self._sides.left if self.fit.compact else 0.0

    @property
    def depth(self) -> float:
        """Of the tick labels and axis titles under the last row."""
        return self._sides.bottom

    @property
    def height_share(self) -> float:
        """How much of the height the panels have."""
        if len(self.territories) > 1:
            pairs = zip(self.boxes.values(), self.territories, strict=True)
            return min(box.height / each.height for box, each in pairs)
        stack = sum(self.boxes[0, level].height for level in range(self.levels))
        return stack * self.rows / self.size[1]

    @property
    def head_share(self) -> float:
        """The most of a panel that its headlines take."""
        return max(
            self.cells[at][level].head / box.height for (at, level), box in self.boxes.items()
        )

    @property
    def flat(self) -> bool:
        """Whether a lower panel of a stack is too flat to read."""
        least = 0.3 * self.fit.size(9) / 6
        return any(
            box.height - self.cells[at][level].head < least or not self.cells[at][level].complete
            for (at, level), box in self.boxes.items()
            if self.levels > 1
        )

    @property
    def works(self) -> bool:
        text = self.fit.size(7.5) / 6
        area = sum(box.width * box.height for box in self.boxes.values())
        filled = len(self.cells) / (self.rows * self.columns)
        return area >= _LEAST_SHARE * filled * self.size[0] * self.size[1] and all(
            self.cells[at][level].complete
            and box.width >= _LEAST_WIDTH * text
            and box.height - self.cells[at][level].head
            >= max(_LEAST_HEIGHT * text * (0.45 if level else 1), box.height * 0.4)
            for (at, level), box in self.boxes.items()
        )

    def _measure(self) -> None:
        content, fit = self.content, self.fit
        for (at, level), box in self.boxes.items():
            self.cells[at][level].set_head(fit, box.width)
        for peers in zip(*self.cells, strict=True) if content.shared else ():
            for each in peers:
                each.head = max(peer.head for peer in peers)
        self._head = max(cell[0].head for cell in self.cells)
        for place, box in self.boxes.items():
            self._needs[place] = widest([self._needs[place], self._around(*place, box)])
        self._divide()
        width = min(box.width for box in self.boxes.values())
        span = self._span + self.outdent
        title = content.title if content.own_title or "title" not in fit.without else ""
        self.heading = Heading(title, content.names, fit, span, width)
        note = content.caveats if "note" in fit.without else content.note
        self.footer = Footer(self._legend(), note, fit, span)
        self._above = max(self._above, self.heading.height)
        self._below = max(self._below, self.footer.height)
        self._names = max(self._names, self.heading.names_height)

    def _around(self, at: int, level: int, box: Bbox) -> Margins:
        """Set a panel's axes. Shared ones are named on the outside alone."""
        content, fit, each = self.content, self.fit, self.cells[at][level]
        column, lowest = at % self.columns, level == self.levels - 1
        last = min(at - column + self.columns, len(self.cells)) - 1
        title = content.cells[at][-1].below.title if lowest else each.below.title
        if content.shared_x_title and at + self.columns < len(self.cells):
            title = ""
        below = each.set_below(fit, box.width, labels=lowest, title=title)
        depths = []
        for side, outermost in ((each.left, at - column), *((side, last) for side in each.right)):
            outer = self.cells[outermost][level]
            repeated = content.shared and at != outermost and outer.panel.ax.has_data()
            labels = not (repeated and fit.compact)
            size = (box.width, box.height)
            depths.append(each.set_side(side, fit, size, labels=labels, titled=not repeated))
        return widest([below, Margins(depths[0], max(depths[1:], default=0.0))])

    def _legend(self) -> dict[str, Any]:
        """Without the keys to panels that gave way."""
        gone = [
            ax
            for cell in self.content.cells
            for each in cell[self.levels :]
            for ax in (each.panel.ax, *each.panel.twins)
        ]
        return {label: key for label, key in self.content.legend.items() if key.axes not in gone}

    def _divide(self) -> None:
        fit, content, edge, columns = self.fit, self.content, self._edge, self.columns
        needs = self._needs.items()
        last_column, last_row = min(columns, len(self.cells)) - 1, self.rows - 1
        self._sides = sides = Margins(
            max(need.left for (at, _), need in needs if at % columns == 0),
            max(need.right for (at, _), need in needs if at % columns == last_column),
            0.0,
            max(need.bottom for (at, _), need in needs if at // columns == last_row),
        )
        inner = Margins(
            max((need.left for (at, _), need in needs if at % columns), default=0),
            max((need.right for (at, _), need in needs if at % columns < last_column), default=0),
            self._names,
            max((need.bottom for (at, _), need in needs if at // columns < last_row), default=0),
        )
        outer = Margins(
            sides.left + edge,
            sides.right + edge,
            self._above + edge,
            sides.bottom + self._below + edge / 2,
        )
        if len(self.territories) > 1:
            self._one_each(outer, inner)
            return
        stack = content.stack[: self.levels]
        if self.territories:
            outer = self.territories[0].margins(outer)
            stack = tuple(part**0.75 for part in stack) if fit.compact else stack
        elif content.square:
            stack = (content.panel_width + self._head + 0.02, *stack[1:])
        column_gap = inner.left + inner.right + fit.gap(0.14)
        row_gap = inner.bottom + inner.top + fit.gap(0.1)
        grid = Grid(
            self.rows,
            columns,
            stack,
            outer,
            column_gap,
            row_gap,
            fit.gap(_STACK_GAP) + 0.02 * fit.compact,
        )
        self.size = (
            (self.territories[0].width, self.territories[0].height)
            if self.territories
            else grid.size(content.panel_width)
        )
        self.grids = dict.fromkeys(self.places, grid)
        self.boxes = {place: grid.panel(*self.size, *place) for place in self.places}
        self._span = self.size[0] - outer.left - edge

    def _one_each(self, outer: Margins, inner: Margins) -> None:
        """The caller gave an axes for each panel. Those of a row shrink alike."""
        self.grids, self.boxes, pad = {}, {}, self._edge / 2
        for (at, level), territory in zip(self.places, self.territories, strict=True):
            row, column = divmod(at, self.columns)
            lowest = level == self.levels - 1
            needed = Margins(
                inner.left + pad if column else outer.left,
                inner.right + pad if column < self.columns - 1 else outer.right,
                pad if level else inner.top + pad if row else outer.top,
                pad if not lowest else outer.bottom if row == self.rows - 1 else inner.bottom + pad,
            )
            grid = self.grids[at, level] = Grid(outer=territory.margins(needed))
            self.boxes[at, level] = grid.panel(territory.width, territory.height, 0, 0)
        first_row = self.territories[: self.columns * self.levels : self.levels]
        self.size = (
            sum(each.width for each in first_row),
            self.territories[0].height * self.rows * self.levels,
        )
        self._span = self.size[0] - self.grids[0, 0].outer.left - self._edge
