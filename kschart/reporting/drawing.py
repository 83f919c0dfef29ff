"""A report's chart, drawn when it is saved and at the size that the page or the slide has."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from kschart.errors import InputError
from kschart.figure.chart import Chart
from kschart.figure.look import Look
from kschart.reporting.content import A4, Area, Picture

_PAGE_DPI, _SLIDE_DPI = 300, 200
_SLIDE_TEXT = 1.15  # it is read from across a room


@dataclass(frozen=True)
class Drawing:
    chart: Callable[..., Chart[Any]]  # takes `look=`
    look: Look
    words: tuple[str, ...]  # what it shows, for readers who cannot see it
    inches: tuple[float, float]  # on A4; under half its height, so that no page is left half empty

    def __call__(self, area: Area, format: str) -> Picture:
        look = self._look_in(area)
        try:
            chart = self.chart(look=look)
        except InputError:  # too much for that size, so its own size is scaled to fit
            chart = self.chart(look=replace(look, figsize=None))
        content = chart.to_bytes(format, dpi=_SLIDE_DPI if area.use == "slide" else _PAGE_DPI)
        size = chart.figure.get_figwidth(), chart.figure.get_figheight()
        description = look.say.sentences(*self.words, *chart.in_words())
        return Picture(content, format, size, description, chart.note)

    def _look_in(self, area: Area) -> Look:
        """Pages and slides have their own title for it, and pages set its note as text."""
        (width, height), look = self.inches, self.look
        if area.use == "file":
            return look
        if area.use == "page":
            return replace(look, title="", note=False, figsize=(min(width, area.width), height))
        across = area.width if width >= A4.width else area.height * width / height * 1.1
        size = min(across, area.width), area.height * min(height / 2.2, 1)
        return replace(look, title="", figsize=size, font_scale=look.font_scale * _SLIDE_TEXT)
