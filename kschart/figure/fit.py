"""How a chart adapts to its size: the scale of text and strokes, and what gives way."""

from dataclasses import dataclass
from math import sqrt
from typing import Literal, TypeAlias

SMALLEST_TEXT = 6.0  # points
LEAST_ZOOM, MOST_ZOOM = 0.6, 2.0
COMPACT = 0.85  # the zoom below which a chart saves on white space
_PLAIN_AREA = 6.4 * 5.0  # square inches, of a chart whose text has its plain size

Detail: TypeAlias = Literal["values", "details", "bin names", "note", "title"]


@dataclass(frozen=True)
class Fit:
    zoom: float = 1.0  # follows from the size
    font_scale: float = 1.0  # the user's
    without: tuple[Detail, ...] = ()
    fewer_panels: int = 0  # left off the bottom of each stack

    @property
    def scale(self) -> float:
        return self.zoom * self.font_scale

    @property
    def compact(self) -> bool:
        return self.zoom < COMPACT

    def size(self, points: float) -> float:
        """Of text whose plain size is `points`."""
        return max(points * self.scale, SMALLEST_TEXT)

    def gap(self, plain: float) -> float:
        """White space shrinks faster than text."""
        return plain * self.zoom * sqrt(min(self.zoom, 1.0)) * max(self.font_scale, 1.0)


def zoom_for(width: float, height: float) -> float:
    """Charts of one size have one size of text. A long strip counts for less than its area."""
    area = min(width, 2.7 * height) * min(height, 0.85 * width)
    return float(min(max((area / _PLAIN_AREA) ** 0.25, LEAST_ZOOM), MOST_ZOOM))
