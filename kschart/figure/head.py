"""The text at the top of a panel, above the data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from matplotlib.text import Annotation

from kschart.figure import typesetting
from kschart.figure.fit import Fit

HEADLINE_SIZE, DETAIL_SIZE = 12.0, 8.5
_PAD = 0.07  # inches


@dataclass(frozen=True)
class Line:
    artist: Annotation
    wordings: Sequence[str]  # the fullest first
    points: float
    optional: bool

    def first_to_fit(self, size: float, room: float) -> int:
        fits = [typesetting.width(each, size) <= room for each in self.wordings[:-1]]
        return [*fits, True].index(True)


@dataclass(frozen=True)
class Values:
    """A figure above each position."""

    artists: Sequence[Annotation]
    texts: Sequence[str]

    def typeset(self, fit: Fit, pitch: float, top: float) -> float:
        widest = max(typesetting.width(text, 1) for text in self.texts)
        size = min(fit.size(DETAIL_SIZE), pitch * 0.88 / max(widest, 1e-9))
        upright = size < fit.size(6.5)
        if upright:
            size = max(min(fit.size(7), pitch * 72 / 1.3), fit.size(0))
        shown = not upright or ("values" not in fit.without and size * 1.25 / 72 <= pitch)
        for artist in self.artists:
            artist.set_visible(shown)
            artist.set_fontsize(size)
            artist.set_rotation(90 * upright)
            artist.xyann = (0, -top * 72)
        return shown * (widest * size + 0.02 if upright else typesetting.height("0", size))


Row: TypeAlias = Line | Values


def typeset_head(rows: Sequence[Row], fit: Fit, width: float, pitch: float) -> float:
    """Stack the rows, and return the inches that they take."""
    lines = [row for row in rows if isinstance(row, Line)]
    for line in lines:
        line.artist.set_visible(not (line.optional and "details" in fit.without))
    shown = [line for line in lines if line.artist.get_visible()]
    for points in {line.points for line in shown}:
        _set_alike([line for line in shown if line.points == points], fit, width * 0.94)
    top = pad = fit.gap(_PAD)
    for row in rows:
        if isinstance(row, Values):
            top += row.typeset(fit, pitch, top)
        elif row.artist.get_visible():
            row.artist.xyann = (0, -top * 72)
            top += typesetting.height(row.artist.get_text(), float(row.artist.get_fontsize()))
    return top if top > pad else 0.0


def _set_alike(lines: Sequence[Line], fit: Fit, room: float) -> None:
    """Lines of one rank are equally full, and have one size."""
    least = fit.size(7)
    brevity = max(line.first_to_fit(least, room) for line in lines)
    texts = [
        typesetting.wrapped_at_joints(line.wordings[: brevity + 1][-1], least, room)
        for line in lines
    ]
    widest = max(typesetting.width(text, 1) for text in texts)
    fullest = fit.size(min(lines[0].points, 11) if fit.compact else lines[0].points)
    for line, text in zip(lines, texts, strict=True):
        line.artist.set(text=text, fontsize=max(min(fullest, room / max(widest, 1e-9)), least))
