"""Set one panel's text for a given size. Trials are cheap: only the last one touches the ticks."""

from dataclasses import dataclass, field

import numpy as np
from matplotlib.axis import Axis
from matplotlib.patches import Rectangle

from kschart.figure import typesetting
from kschart.figure.fit import Fit
from kschart.figure.head import Line, typeset_head
from kschart.figure.layout import Margins
from kschart.figure.panel import Panel
from kschart.figure.ticks import Ticks, show_figures, show_names, thinned, ticks_on

_TICK, _TITLE_PAD = 3.0, 4.0  # points


@dataclass
class _Side:
    """An axis as the chart left it, and as the last trial set it."""

    axis: Axis
    every: Ticks
    title: str
    points: float
    ticks: Ticks = field(init=False)
    labelled: bool = True


class Lettering:
    def __init__(self, panel: Panel) -> None:
        self.panel, self.head, self.complete = panel, 0.0, True
        self.below, self.left, *self.right = (
            _Side(axis, ticks_on(axis), axis.label.get_text(), float(axis.label.get_fontsize()))
            for axis in (panel.ax.xaxis, panel.ax.yaxis, *(twin.yaxis for twin in panel.twins))
        )
        self._limits = panel.ax.get_xlim(), panel.ax.get_ylim()
        self._head_texts = [
            text
            for row in panel.head
            for text in ([row.artist] if isinstance(row, Line) else row.artists)
        ]

    def set_head(self, fit: Fit, width: float) -> None:
        pitch = width / abs(self._limits[0][1] - self._limits[0][0])
        self.head = typeset_head(self.panel.head, fit, width, pitch)
        self.complete = True

    def set_below(self, fit: Fit, width: float, *, labels: bool, title: str) -> Margins:
        side, names = self.below, self.panel.names.get(self.below.axis)
        side.labelled = labels
        side.ticks = (
            names.below(self._limits[0], fit, width)
            if names
            else thinned(side.every, fit, width, upright=False)
        )
        depth = self._depth(side, fit, 1, title, width + fit.gap(0.2))
        left, right = side.ticks.overhang(width) if labels else (0.0, 0.0)
        return Margins(left, right, 0.0, depth)

    def set_side(
        self, side: _Side, fit: Fit, size: tuple[float, float], *, labels: bool, titled: bool
    ) -> float:
        """Returns the inches that a vertical axis takes."""
        (width, height), names = size, self.panel.names.get(side.axis)
        length = max(height - self.head, height * 0.3)
        side.labelled = labels
        side.ticks = (
            names.beside(self._limits[1], fit, length, min(2.6 * fit.scale, width * 0.56))
            if names
            else thinned(side.every, fit, length, upright=True)
        )
        return self._depth(side, fit, 0, side.title * titled, height + fit.gap(0.1))

    def finish(self, fit: Fit, width: float, height: float) -> None:
        panel = self.panel
        for side in (self.below, self.left, *self.right):
            if side.axis in panel.names:
                show_names(side.axis, side.ticks)
            else:
                show_figures(side.axis, side.every, side.ticks)
            side.axis.labelpad = fit.gap(_TITLE_PAD)
            side.axis.set_tick_params(
                labelsize=side.ticks.size,
                length=fit.gap(_TICK),
                pad=fit.gap(_TICK),
                width=0.8 * fit.zoom,
                grid_linewidth=0.9 * fit.zoom,
            )
            if not side.labelled:
                side.axis.set_tick_params(label1On=False, label2On=False)
        self._make_headroom(height)
        panel.head_height = self.head
        for text in (text for ax in (panel.ax, *panel.twins) for text in ax.texts):
            if text not in self._head_texts:
                text.set_fontsize(fit.size(float(text.get_fontsize())))
            elif not text.get_visible():
                text.remove()
        for write in panel.when_sized:
            write(fit, width, height)

    def _depth(self, side: _Side, fit: Fit, dimension: int, title: str, length: float) -> float:
        if not side.axis.get_visible():
            return 0.0
        size, least = fit.size(side.points), fit.size(7.5)
        if typesetting.width(title, least) > length:
            title = self.panel.brief_titles.get(title, title)
        size = max(min(size, length / max(typesetting.width(title, 1), 1e-9) - 1e-6), least)
        text = typesetting.wrapped(title, size, length)
        if text.count("\n") > 1:
            text = typesetting.wrapped(
                typesetting.shortened(title, size, length * 1.7), size, length
            )
        side.axis.label.set_text(text)
        side.axis.label.set_fontsize(size)
        whole = typesetting.longest_word(title, size) <= max(length, 0) or len(title) > 24
        self.complete &= whole and (side.ticks.complete or not side.labelled)
        labels = side.ticks.depth(dimension) + fit.gap(0.07) if side.labelled else 0.0
        titled = typesetting.height(text, size) + fit.gap(0.06) if text else 0.0
        return fit.gap(0.04) + labels + titled

    def _make_headroom(self, height: float) -> None:
        if not self.head:
            return
        panel, kept = self.panel, max(1 - (self.head + 0.02) / height, 0.3)
        over_grid = Rectangle(
            (0, kept),
            1,
            1 - kept,
            transform=panel.ax.transAxes,
            facecolor=panel.look.theme.panel,
            linewidth=0,
            zorder=0.52,
        )
        panel.ax.add_artist(over_grid)
        for ax in (panel.ax, *panel.twins):
            ax.set_yticks(ticks_on(ax.yaxis).values)
            scale = ax.yaxis.get_transform()
            low, high = scale.transform(np.array(ax.get_ylim()))
            top = low + (high - low) / kept
            ax.set_ylim(top=scale.inverted().transform(np.array([top]))[0])
