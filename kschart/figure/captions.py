"""What surrounds the panels: the title, the cells' names, the legend and the method note."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.transforms import ScaledTranslation

from kschart.figure import typesetting
from kschart.figure.fit import Fit
from kschart.figure.fonts import has_bold
from kschart.figure.layout import Margins
from kschart.figure.look import Look

TITLE_SIZE, CELL_TITLE_SIZE, LEGEND_SIZE, NOTE_SIZE = 13.0, 10.0, 9.0, 7.5


@dataclass(frozen=True)
class Block:
    """Wrapped text."""

    text: str
    size: float

    @property
    def height(self) -> float:
        return typesetting.height(self.text, self.size)


def _block(text: str, size: float, inches: float, *, bold: bool = False) -> Block:
    on_screen = round(size / 0.72) * 0.72  # at 100 dpi, type is rounded to whole pixels
    return Block(typesetting.wrapped(text, max(size, on_screen), inches, bold=bold), size)


class Heading:
    """The title, and under it the name of each cell."""

    def __init__(
        self, title: str, names: Sequence[str], fit: Fit, span: float, cell_width: float
    ) -> None:
        self._fit, size = fit, fit.size(CELL_TITLE_SIZE)
        plain = TITLE_SIZE if span > 4 * fit.zoom else TITLE_SIZE - 1
        self._title = _block(title, fit.size(plain), span, bold=True)
        self._names = [_block(name, size, cell_width, bold=True) for name in names]
        tallest = max(name.height for name in self._names)
        self.names_height = tallest + fit.gap(0.06) if tallest else 0.0
        self.height = self.names_height + (self._title.height + fit.gap(0.06) if title else 0.0)

    def draw(self, tops: Sequence[Axes], look: Look, outdent: float) -> None:
        style: dict[str, Any] = {
            "weight": "bold" if has_bold(look.families[0]) else "normal",
            "color": look.theme.title,
            "family": look.families,
            "parse_math": False,
        }
        fit, title, first = self._fit, self._title, tops[0]
        for ax, name in zip(tops, self._names, strict=True):
            if name.text:
                pad = fit.gap(2) + name.size * 0.3
                ax.set_title(name.text, loc="left", y=1, pad=pad, size=name.size, **style)
        pad = fit.gap(3.6) + title.size * 0.3
        if title.text and self.names_height:
            first.annotate(
                title.text,
                (0, 1),
                (-outdent * 72, self.names_height * 72 + pad - 1),
                xycoords="axes fraction",
                textcoords="offset points",
                va="baseline",
                size=title.size,
                **style,
            )
        elif title.text:
            drawn = first.set_title(title.text, loc="left", y=1, size=title.size, **style)
            drawn.set_transform(_shifted(first, -outdent, pad / 72))


class Footer:
    """The legend, and under it the note."""

    def __init__(self, legend: Mapping[str, Any], note: str, fit: Fit, span: float) -> None:
        self._handles, self._fit, self._size = legend, fit, fit.size(LEGEND_SIZE)
        # In ems: the handle, the space after it, and the space between columns.
        self._spacing = (1.7, 0.45, 1.0) if fit.compact else (2.4, 0.6, 1.5)
        room = span - sum(self._spacing[:2]) * self._size / 72
        self._labels = [typesetting.wrapped_at_joints(each, self._size, room) for each in legend]
        self._columns = self._in_columns(span)
        self._legend_height = max(
            (
                fit.gap(0.08) + sum(typesetting.height(each, self._size * 1.04) for each in column)
                for column in self._columns
            ),
            default=0.0,
        )
        self._note = _block(note, fit.size(NOTE_SIZE), span * 0.98)
        self.height = self._legend_height + (self._note.height + fit.gap(0.06) if note else 0.0)

    def draw(self, ax: Axes, look: Look, outdent: float, depth: float) -> None:
        """`depth` inches under the axes."""
        fit = self._fit
        if self._handles:
            legend = ax.legend(
                list(self._handles.values()),
                ["-"] * len(self._labels),
                loc="upper left",
                ncols=len(self._columns),
                bbox_to_anchor=(0, 0),
                bbox_transform=_shifted(ax, -outdent, -depth - fit.gap(0.05)),
                frameon=False,
                fontsize=self._size,
                borderpad=0,
                borderaxespad=0,
                handlelength=self._spacing[0],
                handletextpad=self._spacing[1],
                columnspacing=self._spacing[2],
                labelspacing=0.35,
            )
            for entry, label in zip(legend.get_texts(), self._labels, strict=True):
                entry.set_text(label)  # matplotlib would drop a label that starts with "_"
            for label, handle in self._handles.items():  # for a legend that the user makes later
                handle.set_label(label)
        if self._note.text:
            ax.annotate(
                self._note.text,
                (0, 0),
                (-outdent * 72, -(depth + self._legend_height + fit.gap(0.04)) * 72),
                xycoords="axes fraction",
                textcoords="offset points",
                va="top",
                size=self._note.size,
                color=look.theme.muted,
                linespacing=1.3,
            )

    def _in_columns(self, span: float) -> list[Sequence[str]]:
        """As few rows as fit."""
        labels, size = np.array(self._labels, object), self._size
        columns: list[Any] = []
        for rows in range(1, len(labels) + 1):
            columns = np.array_split(labels, -(-len(labels) // rows))
            texts = sum(max(typesetting.width(each, size) for each in part) for part in columns)
            ems = sum(self._spacing) * len(columns) - self._spacing[2]
            if texts + ems * size / 72 <= span * 0.96:
                break
        return columns


def reserve(ax: Axes, around: Margins) -> None:
    """Have layout engines see the captions' height alone: their width could collapse the axes."""
    for corner, depth in (((0, 1), around.top), ((0, 0), -around.bottom)):
        on_axes: Any = ax.transAxes
        place = ax.figure.dpi_scale_trans + ScaledTranslation(*corner, on_axes)
        ax.add_artist(
            Rectangle(
                (-around.left, 0),
                0.01,
                depth,
                transform=place,
                fill=False,
                linewidth=0,
                clip_on=False,
            )
        )
    for artist in (ax.get_legend(), *ax.texts):
        if artist is not None:
            artist.set_in_layout(False)


def _shifted(ax: Axes, across: float, up: float) -> Any:
    return ax.transAxes + ScaledTranslation(across, up, ax.figure.dpi_scale_trans)
