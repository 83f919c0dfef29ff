"""Tick labels that do not meet: worked out from their texts, and put on the axis once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, cos, radians, sin
from typing import Any

import numpy as np
from matplotlib.axis import Axis

from kschart.figure import typesetting
from kschart.figure.fit import Fit

NAME_SIZE = 8.0
SLANT = 40
_INTERVAL = re.compile(r"[(\[][^,\s]+, [^,\s]+[)\]]\*?")
_FIGURES = re.compile(r"(?:[\W\d]|inf|(?<=\d)e)+")


@dataclass(frozen=True)
class Ticks:
    """The labels of one axis, as they will be drawn."""

    values: Sequence[float]
    places: Sequence[float]  # from 0 to 1 along the axis
    texts: Sequence[str]
    size: float
    rotation: float = 0
    complete: bool = True  # no name that a reader needs is left out

    def extent(self, text: str) -> tuple[float, float]:
        across, down = typesetting.width(text, self.size), typesetting.height(text, self.size)
        sine, cosine = abs(sin(radians(self.rotation))), abs(cos(radians(self.rotation)))
        return across * cosine + down * sine, across * sine + down * cosine

    def depth(self, dimension: int) -> float:
        return max((self.extent(text)[dimension] for text in self.texts), default=0.0)

    def overhang(self, width: float) -> tuple[float, float]:
        """The inches by which labels pass the left and the right end of a horizontal axis."""
        leftward, left, right = 1.0 if 0 < self.rotation < 90 else 0.5, 0.0, 0.0
        for place, text in zip(self.places, self.texts, strict=True):
            across = self.extent(text)[0]
            left = max(left, across * leftward - place * width)
            right = max(right, across * (1 - leftward) - (1 - place) * width)
        return left, right

    def only(self, kept: Sequence[int]) -> "Ticks":
        return replace(
            self,
            values=[self.values[at] for at in kept],
            places=[self.places[at] for at in kept],
            texts=[self.texts[at] for at in kept],
        )

    def clear(self, width: float) -> bool:
        """Whether level labels stand apart."""
        halves = [
            typesetting.width(text, self.size) * 0.49 + self.size / 440 for text in self.texts
        ]
        return all(
            abs(self.places[at] - self.places[at - 1]) * width >= halves[at] + halves[at - 1]
            for at in range(1, len(halves))
        )


def ticks_on(axis: Axis) -> Ticks:
    """What the axis has now, within its limits."""
    values = np.asarray(axis.get_majorticklocs(), float)
    texts = axis.get_major_formatter().format_ticks(list(values))
    scale = axis.get_transform()
    low, high = scale.transform(np.array(axis.get_view_interval()))
    places = (scale.transform(values) - low) / (high - low)
    label = axis.get_major_ticks(1)[0].label1
    every = Ticks(
        values.tolist(),
        places.tolist(),
        texts,
        float(label.get_fontsize()),
        label.get_rotation(),
    )
    return every.only([at for at in np.argsort(places) if -1e-9 <= places[at] <= 1 + 1e-9])


def thinned(ticks: Ticks, fit: Fit, length: float, *, upright: bool) -> Ticks:
    """Leave out each label that would meet the one before it."""
    ticks = replace(ticks, size=fit.size(ticks.size))
    if upright or ticks.rotation:
        lines = max((text.count("\n") + 1 for text in ticks.texts), default=1)
        step = (
            lines * ticks.size * 1.15 / 72 / (1 if upright else abs(sin(radians(ticks.rotation))))
        )
    else:
        step = ticks.depth(0) + ticks.size / 200
    kept: list[int] = []
    for at, place in enumerate(ticks.places):
        if not kept or (place - ticks.places[kept[-1]]) * length >= step:
            kept.append(at)
    lost = (text for at, text in enumerate(ticks.texts) if text and at not in kept)
    return replace(ticks.only(kept), complete=all(map(_FIGURES.fullmatch, lost)))


def shortened_names(labels: Sequence[str], size: float, inches: float) -> list[str]:
    """Figures stay whole, for a shortened one is another number. Names stay distinct."""
    for room in (inches, inches * 1.5, inches * 2.5):
        texts = [
            label if _FIGURES.fullmatch(label) else typesetting.shortened(label, size, room)
            for label in labels
        ]
        if len(set(texts)) == len(set(labels)):
            break
    return texts


@dataclass(frozen=True)
class Names:
    """Names for the positions 0, 1, 2, ... of an axis."""

    labels: Sequence[str]
    may_skip: bool = False
    keep_last: bool = False
    offset: float = 0.0

    def beside(self, limits: tuple[float, float], fit: Fit, height: float, room: float) -> Ticks:
        """On a vertical axis, in `room` inches."""
        pitch = height / abs(limits[1] - limits[0]) * 72
        size = max(min(fit.size(NAME_SIZE + 0.5), pitch / 1.2), fit.size(0))
        every = self._ticks(shortened_names(self.labels, size, room), limits, size)
        step = ceil(size * 1.15 / pitch)
        return replace(self._every(every, step), complete=step == 1 or self.may_skip)

    def below(self, limits: tuple[float, float], fit: Fit, width: float) -> Ticks:
        """Level where that fits, on two lines if need be; else slanted or thinned out."""
        size = fit.size(NAME_SIZE)
        texts = shortened_names(self.labels, size, size * (0.14 if fit.compact else 0.2))
        every, pitch = self._ticks(texts, limits, size), width / abs(limits[1] - limits[0])
        if self.may_skip:
            step = self._calendar_step(ceil((every.depth(0) + size / 100) / pitch))
            if step == 1 or len(texts) / step >= (2.5 if fit.compact else 5):
                return self._every(every, step)
        else:
            for level in self._level(every, fit):
                if level.clear(width):
                    return level
            if "bin names" in fit.without and (edges := self._edges(every, fit, width, pitch)):
                return edges
        slanted_pitch = size * 1.89 / 72
        if pitch >= slanted_pitch:
            return replace(every, rotation=SLANT)
        if self.may_skip or len(texts) > 30 or any(map(_INTERVAL.fullmatch, texts)):
            step = ceil(slanted_pitch / pitch)
            step = self._calendar_step(step) if self.may_skip else step
            return replace(self._every(every, step), rotation=SLANT)
        step = ceil(size * 1.15 / 72 / pitch)
        return replace(self._every(every, step), rotation=90, complete=step == 1)

    def level_width(self, limits: tuple[float, float], fit: Fit) -> float:
        """The inches of axis on which the names are level and easy to read."""
        size = fit.size(7)
        widest = max(typesetting.width(_on_two_lines(label), size) for label in self.labels)
        return (widest + size / 160) * abs(limits[1] - limits[0])

    def _level(self, every: Ticks, fit: Fit) -> Iterator[Ticks]:
        """Ways to write the names level, best first."""
        folded = replace(every, texts=[_on_two_lines(text) for text in every.texts])
        for points in (NAME_SIZE, 7.5, 7.0, 6.5, 6.0):
            yield replace(every, size=fit.size(points))
            yield replace(folded, size=fit.size(points))

    @staticmethod
    def _edges(every: Ticks, fit: Fit, width: float, pitch: float) -> Ticks | None:
        """Neighbouring intervals share an edge, which is written once, between them."""
        ends = [
            set(text.strip("([)]*").split(", ")) if _INTERVAL.fullmatch(text) else set()
            for text in every.texts
        ]
        shared = [left & right for left, right in pairwise(ends)]
        if not any(shared):
            return None
        beside = {at + side for at, edge in enumerate(shared) if edge for side in (0, 1)}
        marks = {at + 0.5: min(edge) for at, edge in enumerate(shared) if edge}
        marks |= {at: text for at, text in enumerate(every.texts) if at not in beside}
        spots = sorted(marks)
        values, places = (
            np.interp(spots, range(len(ends)), each).tolist()
            for each in (every.values, every.places)
        )
        edges = Ticks(values, places, [marks[at] for at in spots], fit.size(7))
        if edges.clear(width):
            return edges
        turn = SLANT if pitch >= edges.size * 1.89 / 72 else 90
        return thinned(replace(edges, size=7, rotation=turn), fit, width, upright=False)

    def _ticks(self, texts: Sequence[str], limits: tuple[float, float], size: float) -> Ticks:
        values = [at + self.offset for at in range(len(texts))]
        places = [(value - limits[0]) / (limits[1] - limits[0]) for value in values]
        return Ticks(values, places, texts, size)

    def _every(self, ticks: Ticks, step: int) -> Ticks:
        last = len(self.labels) - 1
        if self.keep_last:
            return ticks.only([*range(0, last - step + 1, step), last])
        return ticks.only(range(0, last + 1, step))

    @staticmethod
    def _calendar_step(step: int) -> int:
        """The same months each year."""
        return step if step <= 4 else ceil(step / 6) * 6


def show_names(axis: Axis, ticks: Ticks) -> None:
    turned: dict[str, Any] = {"rotation": ticks.rotation}
    if ticks.rotation == SLANT:
        turned |= {"ha": "right", "rotation_mode": "anchor"}
    axis.set_ticks(ticks.values, ticks.texts, parse_math=False, **turned)


def show_figures(axis: Axis, every: Ticks, kept: Ticks) -> None:
    """A tick without a label keeps its grid line."""
    if len(kept.values) < len(every.values):
        shown = dict(zip(kept.values, kept.texts, strict=True))
        axis.set_ticks(every.values, [shown.get(value, "") for value in every.values])


def _on_two_lines(text: str) -> str:
    """Broken at the space nearest to the middle."""
    spaces = [at for at, char in enumerate(text) if char == " "]
    if not spaces:
        return text
    at = min(spaces, key=lambda at: abs(2 * at - len(text)))
    return f"{text[:at]}\n{text[at + 1 :]}"
