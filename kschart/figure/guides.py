"""Reference lines and marks that mean the same on every chart."""

from collections.abc import Sequence, Sized
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D

from kschart.figure.look import Look
from kschart.figure.panel import Panel
from kschart.figure.themes import MARKER_DASH
from kschart.stats.arrays import Array


def guide(panel: Panel, x: Sequence[float], y: Sequence[float], label: str, **style: Any) -> None:
    """A thin grey line behind the data. `label` is a key in the wording."""
    plain: dict[str, Any] = {
        "color": panel.look.theme.guide,
        "linestyle": MARKER_DASH,
        "linewidth": 1.2,
        "zorder": 1.8,
    }
    panel.legend[panel.look.say(label)] = panel.ax.plot(x, y, **{**plain, **style})[0]


def point(
    panel: Panel, x: float, y: float, color: str, label: str, *, shared: bool = False
) -> None:
    """A ringed dot. `shared` says that other curves have one too, each in its own colour."""
    theme = panel.look.theme
    style: dict[str, Any] = {
        "marker": "o",
        "markersize": 8,
        "markeredgecolor": theme.panel,
        "linestyle": "",
    }
    panel.ax.plot([x], [y], color=color, zorder=4, **style)
    panel.legend[label] = Line2D([], [], color=theme.muted if shared else color, **style)


def dots_if_few(points: Sized) -> dict[str, Any]:
    """With a handful of grades, only the dots can be reached, and a lone one makes no line."""
    return {"marker": "o", "markersize": 4} if len(points) <= 12 else {}


def class_fill(look: Look, *, bad: bool, alpha: float) -> dict[str, Any]:
    """The fill of a bar or an area of bads, or of goods."""
    color = look.theme.bad if bad else look.theme.good
    hatch = look.theme.bad_hatch if bad else None
    return {"facecolor": (color, alpha), "edgecolor": color, "linewidth": 0, "hatch": hatch}


def bars(
    ax: Axes, x: Array, heights: Any, width: float, *, bottom: Any = 0.0, **style: Any
) -> PolyCollection:
    """Bars as one artist: hundreds of patches are slow to draw."""
    low = np.broadcast_to(bottom, len(x))
    left, right, high = (
        x - width / 2,
        x + width / 2,
        low + np.nan_to_num(np.asarray(heights, float)),
    )
    corners = np.array([(left, low), (left, high), (right, high), (right, low)]).transpose(2, 0, 1)
    style.setdefault("linewidth", 0)
    drawn = PolyCollection(list(corners), **style)
    ax.add_collection(drawn, autolim=False)
    return drawn


def root_scale(
    ax: Axes,
    name: str,
    ticks: Sequence[float],
    top: float,
    *,
    room: float,
    unit: str = "",
    times: float = 100,
) -> None:
    """A square-root axis, with those of `ticks` that lie `room` of its length apart."""
    getattr(ax, f"set_{name}scale")("function", functions=(_root, _square))
    kept = [ticks[0]]
    for tick in ticks[1:]:
        if tick <= top and np.sqrt(tick) - np.sqrt(kept[-1]) >= room * np.sqrt(top):
            kept.append(tick)
    getattr(ax, f"set_{name}ticks")(kept, [f"{tick * times:g}{unit}" for tick in kept])


def _root(values: Array) -> Array:
    return np.asarray(np.sign(values) * np.sqrt(np.abs(values)))


def _square(values: Array) -> Array:
    return np.asarray(values * np.abs(values))
