"""A report's chart, drawn when it is saved and at the size that the page or the slide has."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from kschart.errors import InputError
from kschart.figure.chart import Chart
from kschart.figure.look import Look
from kschart.reporting.content import A4, Area, Picture

_PAGE_DPI, _SLIDE_DPI = 300, 200


@dataclass(frozen=True)
class Drawing:
    chart: Callable[..., Chart[Any]]  # takes `look=`
    look: Look
    caption: str
    inches: tuple[float, float]  # on A4; under half its height, so that no page is left half empty

    def __call__(self, area: Area, format: str) -> Picture:
        width, height = self.inches
        if area.is_slide:  # whose own title says what this is
            across = area.width if width >= A4.width else area.height * 1.6
            down = area.height if height > 2.5 else area.height * height / 3
            look = replace(self.look, title="", figsize=(min(across, area.width), down))
        else:
            look = replace(self.look, figsize=(min(width, area.width), height))
        try:
            chart = self.chart(look=look)
        except InputError:  # too much for that size, so its own size is scaled to fit
            chart = self.chart(look=replace(look, figsize=None))
        content = chart.to_bytes(format, dpi=_SLIDE_DPI if area.is_slide else _PAGE_DPI)
        size = chart.figure.get_figwidth(), chart.figure.get_figheight()
        words = chart.in_words()
        has_note = _letters(chart.note) in _letters("".join(words))
        description = look.say.sentences(self.caption, *words)
        return Picture(content, format, size, description, "" if has_note else chart.note)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
