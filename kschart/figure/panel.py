"""One styled axes, and the pieces that several charts put on one.

A panel only collects its text. That is sized and wrapped later, once the layout is known.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, MaxNLocator

from kschart.figure import typesetting
from kschart.figure.fit import Fit
from kschart.figure.head import DETAIL_SIZE, HEADLINE_SIZE, Line, Row, Values
from kschart.figure.look import Look
from kschart.figure.ticks import Names
from kschart.inputs.spelling import MISSING

TICK_SIZE, LABEL_SIZE = 9.0, 10.0
_JOINT = re.compile(" · |；")
_ASIDE = re.compile(r" \(.*\)$|（.*）$|, .*$")


@dataclass(eq=False)
class Panel:
    """Give sizes of text and strokes as for a chart of the default size: the canvas scales them."""

    ax: Axes
    look: Look
    width: float  # roughly, in inches, as if the text had its plain size
    legend: dict[str, Any]  # the whole chart's, by label
    twins: list[Axes] = field(default_factory=list)
    head: list[Row] = field(default_factory=list)
    head_height: float = 0.0  # inches; known once the panel is sized
    names: dict[Axis, Names] = field(default_factory=dict)
    brief_titles: dict[str, str] = field(default_factory=dict)
    # Called with the fit, and the width and height in inches, for text that depends on them.
    when_sized: list[Callable[[Fit, float, float], None]] = field(default_factory=list)

    def __post_init__(self) -> None:
        theme = self.look.theme
        self.ax.set_facecolor(theme.panel)
        self.ax.set_axisbelow(True)
        self.ax.spines[:].set(visible=True, color=theme.border, linewidth=0.8)
        self._style_ticks(self.ax)
        self.ax.tick_params(left=True, bottom=True, top=False, right=False)
        self.ax.grid(True, color=theme.grid, linewidth=0.9, linestyle="-", alpha=1)

    def axis_titles(self, x: str = "", y: str = "") -> None:
        """By their keys in the wording. A closing aside gives way on a short axis."""
        for axis, key in ((self.ax.xaxis, x), (self.ax.yaxis, y)):
            if key:
                text = self.look.say(key)
                self.name_axis(axis, text)
                self.brief_titles[text] = _ASIDE.sub("", text)

    def name_axis(self, axis: Axis, text: str) -> None:
        axis.set_label_text(
            text,
            size=LABEL_SIZE if self.width > 4 else TICK_SIZE,
            color=self.look.theme.text,
            family=self.look.families,
            parse_math=False,
        )

    def unit_axes(self, which: str = "xy") -> None:
        """0 to 1, with ticks every 0.2."""
        minor = []
        for name in which:
            axis = getattr(self.ax, f"{name}axis")
            axis.set_ticks(np.arange(6) / 5)
            axis.set_major_formatter("{x:.1f}")
            getattr(self.ax, f"set_{name}lim")(-0.04, 1.04)
            ends = [
                [(at, -1), (at, 2)] if name == "x" else [(-1, at), (2, at)]
                for at in np.arange(1, 10, 2) / 10
            ]
            minor += ends
        if self.look.theme.minor_grid and which == "xy":
            lines = LineCollection(minor, colors=self.look.theme.grid, linewidths=0.45, zorder=0.4)
            self.ax.add_collection(lines, autolim=False)

    def headline(
        self, text: str, *briefer: str, minor: bool = False, color: str | None = None
    ) -> Annotation:
        """A line above the data, where no curve can run through it.

        The first wording that fits is shown. A minor line is grey and gives way in a small chart,
        its last clause first, unless it is given a colour.
        """
        theme = self.look.theme
        shade = color or (theme.muted if minor else theme.text)
        artist = self._in_head(text, 0.5, "axes fraction", shade)
        optional = minor and not color
        if optional and not briefer:
            briefer = tuple(text[: joint.start()] for joint in _JOINT.finditer(text))[::-1]
        points = DETAIL_SIZE if minor else HEADLINE_SIZE
        self.head.append(Line(artist, (text, *briefer), points, optional))
        return artist

    def value_row(self, texts: Sequence[str], colors: Sequence[str]) -> None:
        """A figure above each of the positions 0, 1, 2, ..., if there is room for them."""
        if len(texts) <= self.width * 12:
            artists = [
                self._in_head(text, at, ("data", "axes fraction"), color)
                for at, (text, color) in enumerate(zip(texts, colors, strict=True))
            ]
            self.head.append(Values(artists, texts))

    def short(self, name: str) -> str:
        """A name that leaves room for figures on its line."""
        return typesetting.shortened(name, DETAIL_SIZE, max(self.width / 3, 0.9))

    def message(self, text: str) -> None:
        """In place of data."""

        def write(fit: Fit, width: float, _: float) -> None:
            size = fit.size(TICK_SIZE)
            self.ax.text(
                0.5,
                0.5,
                typesetting.wrapped(text, size, width * 0.9),
                transform=self.ax.transAxes,
                ha="center",
                va="center",
                size=size,
                color=self.look.theme.muted,
            )

        self.when_sized.append(write)

    def name_positions(
        self,
        labels: Sequence[str],
        *,
        may_skip: bool = False,
        keep_last: bool = False,
        offset: float = 0,
    ) -> None:
        """Name the positions 0, 1, 2, ...: level where that fits, else slanted or thinned out."""
        texts = [self.look.say.bin(label) for label in labels]
        keep_last = keep_last or labels[-1] == MISSING
        self.names[self.ax.xaxis] = Names(texts, may_skip, keep_last, offset)
        pad = max(0.6, len(texts) / 80)
        self.ax.set_xlim(-pad, len(texts) - 1 + pad)
        self.ax.xaxis.grid(False)

    def name_rows(
        self, labels: Sequence[str], *, may_skip: bool = False, offset: float = 0
    ) -> None:
        """Name the heights 0, 1, 2, ..., from the top down."""
        texts = [self.look.say.bin(label) for label in labels]
        self.names[self.ax.yaxis] = Names(texts, may_skip, offset=offset)
        self.ax.set_ylim(len(texts) - 0.4, -0.6)
        self.ax.yaxis.grid(False)

    def twin(self) -> Axes:
        """A second vertical axis, on the right."""
        twin = self.ax.inset_axes((0, 0, 1, 1), zorder=2.6)
        twin.set_frame_on(False)
        twin.xaxis.set_visible(False)
        twin.set_xlim(self.ax.get_xlim())
        twin.yaxis.tick_right()
        twin.yaxis.set_label_position("right")
        self._style_ticks(twin)
        self.twins.append(twin)
        return twin

    def _in_head(self, text: str, x: float, coordinates: Any, color: str) -> Annotation:
        return self.ax.annotate(
            text,
            (x, 1),
            (0, 0),
            xycoords=coordinates,
            textcoords="offset points",
            ha="center",
            va="top",
            color=color,
            annotation_clip=False,
        )

    def _style_ticks(self, ax: Axes) -> None:
        theme = self.look.theme
        for axis in (ax.xaxis, ax.yaxis):  # matplotlib's own choice would vary with the size
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        ax.tick_params(
            direction="out",
            length=3,
            width=0.8,
            pad=3,
            color=theme.border,
            labelcolor=theme.muted,
            labelsize=TICK_SIZE,
            labelfontfamily=self.look.families,
        )


def number_axis(
    axis: Axis, *, ticks: int = 6, times: float = 1, unit: str = "", whole: bool = False
) -> None:
    """Plain figures: no offset and no power of ten in a corner."""
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10], integer=whole))
    axis.set_major_formatter(FuncFormatter(_Figures(times, unit)))


def percent_axis(axis: Axis, *, ticks: int = 6) -> None:
    number_axis(axis, ticks=ticks, times=100, unit="%")


@dataclass(frozen=True)
class _Figures:
    times: float
    unit: str

    def __call__(self, value: float, _: int | None) -> str:
        return f"{value * self.times + 0.0:,.12g}{self.unit}".replace("-", "−")
