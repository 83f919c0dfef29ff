"""One styled axes, and the pieces that several charts put on one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, MaxNLocator

from kschart.figure import typesetting
from kschart.figure.look import Look
from kschart.inputs.spelling import MISSING

TICK_SIZE, LABEL_SIZE, HEADLINE_SIZE, DETAIL_SIZE = 9.0, 10.0, 12.0, 8.5
SMALLEST_SIZE = 7.0
_HEAD_PAD = 0.07  # inches


@dataclass
class Panel:
    ax: Axes
    look: Look
    width: float  # inches
    legend: dict[str, Any]  # the whole chart's, by label
    twins: list[Axes] = field(default_factory=list)
    loose: list[Text] = field(
        default_factory=list
    )  # texts that no layout engine need make room for
    details: list[Text] = field(default_factory=list)
    head: float = 0.0  # inches at the top that are kept for text

    def __post_init__(self) -> None:
        theme = self.look.theme
        self.ax.set_facecolor(theme.panel)
        self.ax.set_axisbelow(True)
        self.ax.spines[:].set(visible=True, color=theme.border, linewidth=0.8)
        self._style_ticks(self.ax)
        self.ax.tick_params(left=True, bottom=True, top=False, right=False)
        self.ax.grid(True, color=theme.grid, linewidth=0.9, linestyle="-", alpha=1)

    def axis_titles(self, x: str = "", y: str = "") -> None:
        """By their keys in the wording."""
        for axis, key in ((self.ax.xaxis, x), (self.ax.yaxis, y)):
            if key:
                self.name_axis(axis, self.look.say(key))

    def name_axis(self, axis: Axis, text: str) -> None:
        size = LABEL_SIZE if self.width > 4 else TICK_SIZE
        if axis.axis_name == "x":  # type: ignore[attr-defined]
            text = typesetting.wrapped(text, size, self.width + 0.2)
        axis.set_label_text(
            text, size=size, color=self.look.theme.text, family=self.look.families, parse_math=False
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

    def headline(self, text: str, *, minor: bool = False, color: str | None = None) -> Text:
        """A line of text above the data, where no curve can run through it."""
        theme = self.look.theme
        size = DETAIL_SIZE if minor else HEADLINE_SIZE
        text = typesetting.wrapped(text, SMALLEST_SIZE, self.width - 0.15)
        size = min(size, size * (self.width - 0.15) / max(typesetting.width(text, size), 0.01))
        line = self._in_head(
            text, 0.5, "axes fraction", size, color or (theme.muted if minor else theme.text)
        )
        if minor:
            self.details.append(line)
        return line

    def value_row(self, texts: Sequence[str], colors: Sequence[str]) -> bool:
        """A figure above each of the positions 0, 1, 2, ..., if there is room for them."""
        widest = max(typesetting.width(text, DETAIL_SIZE) for text in texts)
        room = self.width / np.ptp(self.ax.get_xlim()) * 0.88
        size = min(DETAIL_SIZE, DETAIL_SIZE * room / max(widest, 0.01))
        upright = size < 6.5
        if upright and room < typesetting.height("0", 6):
            return False
        top = self.head
        for at, (text, color) in enumerate(zip(texts, colors, strict=True)):
            self.head = top
            label = self._in_head(
                text, at, ("data", "axes fraction"), 7 if upright else size, color
            )
            label.set_rotation(90 * upright)
        if upright:
            self.head = (top or _HEAD_PAD) + widest * 7 / DETAIL_SIZE
        return True

    def short(self, name: str) -> str:
        """A name that leaves room for figures on its line."""
        return typesetting.shortened(name, DETAIL_SIZE, self.width / 3)

    def message(self, text: str) -> None:
        """In place of data."""
        text = typesetting.wrapped(text, TICK_SIZE, self.width - 0.3)
        self.ax.text(
            0.5,
            0.5,
            text,
            transform=self.ax.transAxes,
            ha="center",
            va="center",
            size=TICK_SIZE,
            color=self.look.theme.muted,
        )

    def name_positions(
        self,
        labels: Sequence[str],
        *,
        may_skip: bool = False,
        keep_last: bool = False,
        offset: float = 0,
    ) -> None:
        """Name the positions 0, 1, 2, ...: level where that fits, else slanted or thinned out."""
        size = TICK_SIZE - 1
        texts = [typesetting.shortened(self.look.say.bin(label), size, 1.6) for label in labels]
        room = self.width / (len(texts) + 0.2)
        step = int(np.ceil((max(typesetting.width(text, size) for text in texts) + 0.08) / room))
        slanted = step > 1 and not (may_skip and len(texts) / step >= 5)
        if slanted:
            step = int(np.ceil(0.21 / room))
        if may_skip and step > 4:  # the same months each year
            step = int(np.ceil(step / 6) * 6)
        shown = list(range(0, len(texts), step))
        if keep_last or labels[-1] == MISSING:
            shown = [*(at for at in shown if at <= len(texts) - 1 - step), len(texts) - 1]
        turned: dict[str, Any] = (
            {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        )
        self.ax.set_xticks(
            np.add(shown, offset),
            [texts[at] for at in shown],
            size=size,
            parse_math=False,
            **turned,
        )
        pad = max(0.6, len(texts) / 80)
        self.ax.set_xlim(-pad, len(texts) - 1 + pad)
        self.ax.xaxis.grid(False)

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

    def fit_height(self, height: float) -> None:
        """Once the panel's height is known: clear the text at the top, and uncrowd the side."""
        self._make_headroom(height)
        for text in self.details:
            text.set_fontsize(min(each.get_fontsize() for each in self.details))
        for ax in (self.ax, *self.twins):
            title = ax.yaxis.label
            length = typesetting.width(title.get_text(), float(title.get_fontsize()))
            if length > height + 0.1:
                title.set_fontsize(max(float(title.get_fontsize()) * (height + 0.1) / length, 5))
            ticks, floor = ax.get_yticks(), -np.inf
            places = (ax.transScale + ax.transLimits).transform(
                [(ax.get_xlim()[0], at) for at in ticks] or np.empty((0, 2))
            )
            labelled = zip(ax.get_yticklabels(), places[:, 1], strict=False)
            for label, place in sorted(labelled, key=lambda pair: pair[1]):
                if 0 <= place <= 1 and place * height < floor:
                    label.set_visible(False)
                elif 0 <= place <= 1:
                    floor = place * height + float(label.get_fontsize()) * 1.1 / 72

    def _make_headroom(self, height: float) -> None:
        if not self.head:
            return
        kept = max(1 - (self.head + 0.02) / height, 0.3)
        blank: dict[str, Any] = {
            "facecolor": self.look.theme.panel,
            "linewidth": 0,
            "zorder": 0.52,
        }  # hides the grid
        self.ax.add_artist(Rectangle((0, kept), 1, 1 - kept, transform=self.ax.transAxes, **blank))
        for ax in (self.ax, *self.twins):
            ax.set_yticks(
                [at for at in ax.get_yticks() if ax.get_ylim()[0] <= at <= ax.get_ylim()[1]]
            )
            scale = ax.yaxis.get_transform()
            low, high = scale.transform(np.array(ax.get_ylim()))
            top = low + (high - low) / kept
            ax.set_ylim(top=scale.inverted().transform(np.array([top]))[0])

    def _in_head(self, text: str, x: float, coordinates: Any, size: float, color: str) -> Text:
        top = self.head or _HEAD_PAD
        self.head = top + typesetting.height(text, size)
        label = self.ax.annotate(
            text,
            (x, 1),
            (0, -top * 72),
            xycoords=coordinates,
            textcoords="offset points",
            ha="center",
            va="top",
            size=size,
            color=color,
            annotation_clip=False,
        )
        self.loose.append(label)
        return label

    def _style_ticks(self, ax: Axes) -> None:
        theme = self.look.theme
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
