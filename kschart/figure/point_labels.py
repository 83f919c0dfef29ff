"""Text beside points, each in a free place."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.transforms import Bbox

from kschart.figure import typesetting
from kschart.figure.fit import Fit
from kschart.figure.panel import Panel

ABOVE, BELOW, LEFT, RIGHT = (0, 1), (0, -1), (-1, 0), (1, 0)
MOST_LABELS = 60


def label_points(
    panel: Panel,
    x: Any,
    y: Any,
    texts: Sequence[str],
    *,
    size: float = 7.5,
    evenly: bool = False,
    sides: Sequence[tuple[int, int]] = (ABOVE, BELOW),
) -> None:
    """Each text takes the first of `sides` that is free, or is left out. Earlier texts go first.

    `evenly` is for a series at 0, 1, 2, ...: in a narrow panel, every n-th back from the last.
    """
    ax, points = panel.ax, np.column_stack([x, y]).astype(float)
    if len(texts) > MOST_LABELS:
        return

    def write(fit: Fit, width: float, height: float) -> None:
        own_size, gap = fit.size(size), size / 130 * fit.zoom
        places = (ax.transScale + ax.transLimits).transform(points) * (width, height)
        known = np.isfinite(places).all(axis=1)
        taken = [Bbox([place, place]).padded(gap * 0.7) for place in places[known]]
        frame = Bbox.from_bounds(0, 0, width, height - panel.head_height)
        chosen = np.flatnonzero(known).tolist()
        if evenly and chosen:
            widest = max(typesetting.width(texts[at], own_size) for at in chosen)
            step = int((widest + 0.02) * np.ptp(ax.get_xlim()) / width) + 1
            chosen = [at for at in chosen if (chosen[-1] - at) % step == 0]
        for at in chosen:
            half = np.array([typesetting.width(texts[at], own_size), own_size * 1.15 / 72]) / 2
            for side in sides:
                offset = np.multiply(side, half + gap)
                box = Bbox([places[at] + offset - half, places[at] + offset + half])
                inside = frame.contains(*box.min) and frame.contains(*box.max)
                if inside and not box.count_overlaps(taken):
                    taken.append(box.padded(0.02, 0))
                    ax.annotate(
                        texts[at],
                        points[at],
                        offset * 72,
                        textcoords="offset points",
                        ha="center",
                        va="center",
                        size=own_size,
                        color=panel.look.theme.text,
                        zorder=6,
                    )
                    break

    panel.when_sized.append(write)
