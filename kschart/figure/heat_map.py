"""A grid of coloured cells, with named rows and columns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, to_rgba, to_rgba_array
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from matplotlib.typing import ColorType

from kschart.figure import typesetting
from kschart.figure.fit import Fit
from kschart.figure.panel import Panel
from kschart.stats.arrays import Array

MOST_TEXTS = 700  # more are slow to draw, and the colours already say enough
GREYED = "#DDDDDD"
_TEXT_SIZE = 8.0


@dataclass(frozen=True)
class Fills:
    """The colour of each cell, and the legend that explains them."""

    colors: Array  # rows, columns, RGBA
    legend: Mapping[str, ColorType]


def by_class(kinds: Array, classes: Mapping[str, ColorType], *, listed: int | None = None) -> Fills:
    """`kinds` index `classes`; -1 leaves a cell blank.

    Classes after the first `listed` are in the legend only if some cell has them.
    """
    palette = to_rgba_array([*classes.values(), "none"])
    legend = {
        label: color
        for at, (label, color) in enumerate(classes.items())
        if listed is None or at < listed or (kinds == at).any()
    }
    return Fills(palette[kinds], legend)


def by_scale(
    values: Array,
    colors: Sequence[ColorType],
    limits: tuple[float, float],
    label: Callable[[float], str],
) -> Fills:
    """`colors` are spread evenly between the limits; NaN leaves a cell blank."""
    low, high = limits[0], limits[1] if limits[1] > limits[0] else limits[0] + 1
    ramp = LinearSegmentedColormap.from_list("", list(colors))
    keys = np.asarray(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)).round(12) + 0.0
    legend = {label(key): ramp((key - low) / (high - low)) for key in keys if low <= key <= high}
    return Fills(ramp((np.asarray(values, float) - low) / (high - low)), legend)


def heat_map_size(rows: int, columns: int, *, lines: int = 1) -> tuple[float, float]:
    """The inches at which cells have room for `lines` of figures; for `drawing(size=)`."""
    width = float(np.clip(columns * (0.42 if lines == 1 else 0.62), 4.6, 10.1))
    return width, max(rows * (0.24 if lines == 1 else 0.44), 0.9)


def heat_map(
    panel: Panel,
    fills: Fills,
    rows: Sequence[str],
    columns: Sequence[str],
    *wordings: Any,
    greyed: Array | None = None,
    greyed_label: str = "",
    skip_rows: bool = False,
    skip_columns: bool = False,
) -> None:
    """The cell in row i and column j is centred on (j + 0.5, i + 0.5), from the top left.

    Each of `wordings` has a text for every cell, of one or two lines, or "". The first that fits is
    written; failing that, first lines alone. `skip_*` lets names be thinned out, as periods can.
    """
    ax, theme = panel.ax, panel.look.theme
    colors, legend = fills.colors.copy(), dict(fills.legend)
    faint = np.zeros(colors.shape[:2], bool) if greyed is None else np.asarray(greyed, bool)
    colors[faint] = to_rgba(GREYED)
    if greyed_label and faint.any():
        legend[greyed_label] = GREYED
    ax.pcolormesh(colors, edgecolors=theme.panel, linewidth=0.6 if len(columns) <= 60 else 0)
    panel.name_positions(columns, may_skip=skip_columns, offset=0.5)
    panel.name_rows(rows, may_skip=skip_rows, offset=0.5)
    ax.set(xlim=(0, len(columns)), ylim=(len(rows), 0))
    for label, color in legend.items():
        panel.legend[label] = Patch(facecolor=color, edgecolor=theme.guide, linewidth=0.5)
    dark = (colors[..., :3] @ [0.299, 0.587, 0.114] < 0.5) & (colors[..., 3] > 0)
    inks = np.select([faint, dark], [theme.muted, theme.panel], theme.text)

    def write(fit: Fit, width: float, height: float) -> None:
        pitch = height / abs(np.subtract(*ax.get_ylim()))
        texts, size = _fitting(wordings, fit, width / len(columns), pitch)
        for (row, column), text in texts.items():
            ax.text(
                column + 0.5,
                row + 0.5,
                text,
                ha="center",
                va="center" if "\n" in text else "center_baseline",
                size=size,
                color=inks[row, column],
            )

    panel.when_sized.append(write)


def _fitting(
    wordings: Sequence[Any], fit: Fit, width: float, height: float
) -> tuple[dict[tuple[int, int], str], float]:
    """The fullest texts that fit a cell of this size, and the size of their type."""
    choices = [
        {(i, j): text for i, row in enumerate(each) for j, text in enumerate(row) if text}
        for each in wordings
    ]
    choices += [{at: text.split("\n")[0] for at, text in each.items()} for each in choices]
    for texts in (each for each in choices if 0 < len(each) <= MOST_TEXTS):
        across = max(typesetting.width(text, 1) for text in texts.values())
        down = max(typesetting.height(text, 1) for text in texts.values())
        size = min(fit.size(_TEXT_SIZE), width * 0.86 / across, height * 1.05 / down)
        if size >= fit.size(6):
            return texts, size
    return {}, 0.0
