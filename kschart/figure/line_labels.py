"""Names at the ends of lines, in place of a legend."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.transforms import Bbox

from kschart.figure import typesetting
from kschart.figure.fit import Fit
from kschart.figure.panel import Panel
from kschart.stats.arrays import Array

_SIZE = 8.0
_SHIFTS = sorted(np.arange(-14, 15) / 2, key=abs)  # in lines of text
_COVERING = 3.0  # a name goes this many lines further to keep off a line that would cross it


def label_ends(panel: Panel, ends: Sequence[tuple[float, float]], texts: Sequence[str]) -> None:
    """Each text goes beside its end, or with a leader where it covers less. Earlier ones go first.

    The horizontal axis is lengthened to hold them. A text with no free place is left out.
    """
    ax, theme = panel.ax, panel.look.theme
    low, high = ax.get_xlim()
    lines = [np.asarray(each.get_xydata()) for each in ax.lines if each.get_linestyle() != "None"]
    leader: dict[str, Any] = {
        "arrowstyle": "-",
        "color": theme.muted,
        "linewidth": 0.5,
        "patchA": None,
        "shrinkA": 0.5,
        "shrinkB": 1,
    }

    def write(fit: Fit, width: float, height: float) -> None:
        size = fit.size(_SIZE)
        names = [typesetting.shortened(text, size, width / 4) for text in texts]
        gap, pitch = size / 110, size * 1.35 / 72
        margin = max((typesetting.width(name, size) for name in names), default=0) + 1.6 * gap
        ax.set_xlim(low, low + (high - low) / (1 - margin / width))

        def inches(points: Any) -> Array:
            return np.asarray((ax.transScale + ax.transLimits).transform(points) * (width, height))

        ink = np.concatenate([_along(inches(line), pitch / 2) for line in lines])
        taken = [Bbox([place, place]).padded(gap / 3) for place in inches(ends)]
        for name, end, (x, y) in zip(names, ends, inches(ends), strict=True):
            length, options = typesetting.width(name, size), []
            for side, left in ((1, x + gap), (-1, x - gap - length)):
                heights = ink[(left <= ink[:, 0]) & (ink[:, 0] <= left + length), 1]
                for shift in _SHIFTS:
                    box = Bbox.from_bounds(left, y + (shift - 0.5) * pitch, length, pitch * 0.98)
                    inside = min(box.x0, box.y0) >= 0 and box.y1 <= height - panel.head_height
                    if inside and not box.count_overlaps(taken):
                        covered = np.count_nonzero((box.y0 <= heights) & (heights <= box.y1))
                        cost = _COVERING * covered * pitch / 2 / length + abs(shift) + (side < 0)
                        options.append((cost, side, shift, box))
            if options:
                _, side, shift, box = min(options, key=lambda option: option[0])
                taken.append(box.padded(gap / 2, 0))
                ax.annotate(
                    name,
                    end,
                    (side * gap * 72, shift * pitch * 72),
                    textcoords="offset points",
                    ha="left" if side > 0 else "right",
                    va="center_baseline",
                    size=size,
                    color=theme.text,
                    zorder=6,
                    bbox={"facecolor": (theme.panel, 0.75), "linewidth": 0, "pad": 0.3},
                    arrowprops={**leader, "relpos": (side < 0, 0.5)} if shift else None,
                )

    if ends:
        panel.when_sized.append(write)


def _along(line: Array, spacing: float) -> Array:
    """Evenly spaced points of a line."""
    known = line[np.isfinite(line).all(1)]
    if len(known) < 2:
        return known
    travelled = np.append(0, np.hypot(*np.diff(known, axis=0).T).cumsum())
    steps = np.arange(0, travelled[-1], spacing)
    return np.column_stack([np.interp(steps, travelled, each) for each in known.T])
