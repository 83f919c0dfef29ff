"""Fit a chart to a given size: text shrinks a little, and then lesser details give way."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from typing import get_args

from kschart.figure.arrangement import Arrangement, Content
from kschart.figure.fit import LEAST_ZOOM, Detail, Fit, zoom_for
from kschart.figure.layout import Territory

_HEIGHT_SHARE, _HEAD_SHARE = 0.58, 0.28
_MOST_GROWTH = 700.0  # from 0.3 inches to the longest side


def fitted(
    content: Content, columns: int, territories: Sequence[Territory], font_scale: float
) -> Arrangement:
    """The best arrangement, which is also the last one tried. It may still not work."""

    def trial(fit: Fit) -> Arrangement:
        return Arrangement(content, fit, columns, territories)

    rows = len(territories) / columns
    first = territories[0]
    zoom = (
        zoom_for(first.width * columns, first.height * rows)
        if len(territories) > 1
        else zoom_for(first.width, first.height)
    )
    if not (least := barest(content, columns, territories, font_scale)).works:
        return least
    # Chosen without the user's font_scale, which would otherwise be partly undone.
    for smaller in dict.fromkeys(max(zoom * step, LEAST_ZOOM) for step in (1, 0.9, 0.8)):
        arranged = trial(Fit(smaller))
        if arranged.works and _lighter(arranged) is None:
            break
    if font_scale != 1:
        arranged = trial(Fit(smaller, font_scale))
    while True:
        while (lighter := _lighter(arranged)) is not None:
            arranged = trial(lighter)
        if arranged.works:
            return arranged
        if smaller == LEAST_ZOOM:
            return barest(content, columns, territories, font_scale)
        smaller = max(smaller * 0.85, LEAST_ZOOM)
        arranged = trial(Fit(smaller, font_scale))


def barest(
    content: Content, columns: int, territories: Sequence[Territory], font_scale: float
) -> Arrangement:
    """With the smallest text and nothing that may give way. If this does not work, nothing does."""
    fit = Fit(LEAST_ZOOM, font_scale, get_args(Detail), content.spare_panels)
    return Arrangement(content, fit, columns, territories)


def _lighter(arranged: Arrangement) -> Fit | None:
    """The fit without the next thing that is in the data's way, if any is."""
    fit, share, stuck = arranged.fit, arranged.height_share, not arranged.works
    crowded = arranged.head_share > _HEAD_SHARE
    lean = "values" in fit.without and ("note" in fit.without or share >= _HEIGHT_SHARE + 0.1)
    if arranged.flat and lean and fit.fewer_panels < arranged.content.spare_panels:
        return replace(fit, fewer_panels=fit.fewer_panels + 1)
    in_the_way: dict[Detail, bool] = {
        "values": crowded or arranged.flat,
        "bin names": share < _HEIGHT_SHARE,
        "note": share < _HEIGHT_SHARE or (arranged.flat and share < _HEIGHT_SHARE + 0.1),
        "details": crowded,
        "title": share < _HEIGHT_SHARE - 0.1,
    }
    for detail, wanted in in_the_way.items():
        if detail not in fit.without and (wanted or stuck):
            return replace(fit, without=(*fit.without, detail))
    return None


def least_growth(works: Callable[[float, float], bool]) -> tuple[float, float] | None:
    """By how much the width and the height must grow, for the least area that works."""
    found = []
    for across, down in ((1, 0), (0, 1), (1, 1)):
        low, high = 1.0, 1.5
        while high <= _MOST_GROWTH and not works(high**across, high**down):
            low, high = high, high**2
        if high > _MOST_GROWTH:
            continue
        while high / low > 1.02:
            middle = (low * high) ** 0.5
            low, high = (low, middle) if works(middle**across, middle**down) else (middle, high)
        found.append(
            _trimmed(works, high**across, high**down)
            if across and down
            else (high**across, high**down)
        )
    return min(found, key=lambda growth: growth[0] * growth[1], default=None)


def _trimmed(
    works: Callable[[float, float], bool], across: float, down: float
) -> tuple[float, float]:
    """Growing both sides alike overshoots on one of them."""
    while across > 1 and works(max(across * 0.92, 1), down):
        across = max(across * 0.92, 1)
    while down > 1 and works(across, max(down * 0.92, 1)):
        down = max(down * 0.92, 1)
    return across, down


def rounded_up(length: float) -> float:
    return ceil(length * 10 - 1e-6) / 10
