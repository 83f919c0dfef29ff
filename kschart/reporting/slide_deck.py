"""A PowerPoint file: its layouts, and the room that they leave under a title."""

from copy import deepcopy
from typing import Any, NamedTuple

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.enum.text import MSO_AUTO_SIZE
from pptx.util import Inches, Pt

from kschart.errors import InputError
from kschart.figure import typesetting
from kschart.files import FileLike
from kschart.reporting.office import (
    EAST_ASIAN_FONT,
    LATIN_FONT,
    clear_properties,
    open_template,
    xml_safe,
)

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE)
_FOOTERS = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)
_TITLE_POINTS, _COVER_POINTS, _LEAST_POINTS = 24, 40, 12


class Box(NamedTuple):
    """In inches."""

    left: float
    top: float
    width: float
    height: float

    @property
    def emu(self) -> list[Any]:
        return [Inches(each) for each in self]


class Deck:
    def __init__(self, template: FileLike | None, language: str) -> None:
        self.language = language
        self.file: Any = (
            _blank()
            if template is None
            else open_template(template, pptx.Presentation, ".pptx or .potx")
        )
        layouts = [each for master in self.file.slide_masters for each in master.slide_layouts]
        titled = [each for each in layouts if self._has_title_on_top(each)]
        if not titled:
            raise InputError(
                "template= has no layout with a title at its top. Add one, such as Title Only, "
                "under View > Slide Master."
            )
        self._layout = min(titled, key=lambda each: len(_content_places(each)))
        covers = (each for each in layouts if _places(each, PP_PLACEHOLDER.CENTER_TITLE))
        self._cover = next(covers, self._layout)
        self.body = self._room()
        # A footer that the template's own slides do without is only a prompt.
        slides = list(self.file.slides)
        footed = not slides or any(_places(each, PP_PLACEHOLDER.FOOTER) for each in slides)
        shown = _places(
            self._layout, PP_PLACEHOLDER.SLIDE_NUMBER, *[PP_PLACEHOLDER.FOOTER] * footed
        )
        self._footers = [each for each in shown if each.text_frame.text]
        # Text keeps its proportion on slides of any size.
        self.scale = self.file.slide_height / Inches(7.5)

    def add_cover(self, title: str) -> None:
        self._add(self._cover, title, _COVER_POINTS)

    def add_slide(self, title: str) -> Any:
        slide = self._add(self._layout, title, _TITLE_POINTS)
        # python-pptx leaves these out of a new slide.
        for place in self._footers:
            copied = deepcopy(place.element)
            copied.xpath(".//p:cNvPr")[0].set("id", str(max(s.shape_id for s in slide.shapes) + 1))
            slide.shapes.element.insert_element_before(copied, "p:extLst")
        return slide

    def write(self, paragraph: Any, text: str, points: float) -> list[Any]:
        """Returns the font of each line."""
        paragraph.text = xml_safe(text)
        paragraph.font.size = Pt(points)
        paragraph._p.get_or_add_endParaRPr().set("sz", str(round(points * 100)))
        for line_break in paragraph._p.xpath("a:br"):
            line_break.get_or_add_rPr().set("sz", str(round(points * 100)))
        for run in paragraph.runs:
            run.font.size = Pt(points)
            run._r.get_or_add_rPr().set("lang", self.language)
        return [run.font for run in paragraph.runs]

    def _add(self, layout: Any, title: str, most_points: float) -> Any:
        slide = self.file.slides.add_slide(layout)
        for place in _content_places(slide):
            place.element.getparent().remove(place.element)
        (place, *_), points = _places(slide, *_TITLES), round(most_points * self.scale)
        width, height = place.width.inches - 0.2, place.height.inches - 0.05
        while points > _LEAST_POINTS and text_height(title, points, width) > height:
            points -= 1
        place.text_frame.word_wrap, place.text_frame.auto_size = True, MSO_AUTO_SIZE.NONE
        self.write(place.text_frame.paragraphs[0], title, points)
        return slide

    def _has_title_on_top(self, layout: Any) -> bool:
        return any(
            each.height and each.top + each.height < self.file.slide_height / 3
            for each in _places(layout, *_TITLES)
        )

    def _room(self) -> Box:
        """Under the title, and above the footers and any artwork at the foot."""
        width, height = self.file.slide_width.inches, self.file.slide_height.inches
        title = _places(self._layout, *_TITLES)[0]
        shapes = (*self._layout.shapes, *self._layout.slide_master.shapes)
        edges = [
            (each.top.inches, each.top.inches + each.height.inches)
            for each in shapes
            if each.height is not None
            and (not each.is_placeholder or each.placeholder_format.type in _FOOTERS)
        ]
        ends = [end for _, end in edges if end < height / 4]
        top = max([title.top.inches + title.height.inches, *ends]) + 0.08
        bottom = min([height - 0.3, *(start for start, _ in edges if start > height * 0.8)])
        left = min(max(title.left.inches, 0.4), width / 8)
        return Box(left, top, width - 2 * left, bottom - 0.05 - top)


def text_height(text: str, points: float, inches: float) -> float:
    """As wrapped to that width. The measuring font is as wide as the bold of most others."""
    lines = typesetting.wrapped(text, points, inches + 1e-6).count("\n") + 1
    return lines * points * (1.2 if text.isascii() else 1.32) / 72


def _places(owner: Any, *kinds: Any) -> list[Any]:
    return [each for each in owner.placeholders if each.placeholder_format.type in kinds]


def _content_places(owner: Any) -> list[Any]:
    kinds = (*_TITLES, *_FOOTERS)
    return [each for each in owner.placeholders if each.placeholder_format.type not in kinds]


def _blank() -> Any:
    """python-pptx's own 4:3 file, made 16:9 with a plain title at the top left."""
    made: Any = pptx.Presentation()
    made.slide_width, made.slide_height = 12_192_000, Inches(7.5)
    made.element.sldSz.attrib.pop("type", None)
    master = made.slide_master
    for owner in (master, *master.slide_layouts):
        for offset in owner.element.xpath(".//p:sp//a:off"):
            offset.x = offset.x * 4 // 3
            offset.getnext().cx = offset.getnext().cx * 4 // 3
    (title,) = _places(master, PP_PLACEHOLDER.TITLE)
    title.left, title.top, title.width, title.height = Box(0.55, 0.3, 12.23, 0.95).emu
    title.text_frame.margin_left = 0
    (level,) = master.element.xpath(".//p:titleStyle/a:lvl1pPr")
    level.set("algn", "l")
    level.find("{*}defRPr").attrib.update({"sz": f"{_TITLE_POINTS}00", "b": "1"})
    (theme,) = (each.target_part for each in master.part.rels.values() if "theme" in each.reltype)
    theme._blob = theme.blob.replace(b'"Calibri"', f'"{LATIN_FONT}"'.encode()).replace(
        b'<a:ea typeface=""/>', f'<a:ea typeface="{EAST_ASIAN_FONT}"/>'.encode()
    )
    clear_properties(made.core_properties)
    return made
