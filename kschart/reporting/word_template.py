"""What a Word template has settled: the room on its pages, and the numbers of its captions."""

import re
from typing import Any, NamedTuple

from docx.oxml.ns import qn
from docx.shared import Inches, Mm, Twips

from kschart.errors import InputError
from kschart.reporting.content import Area

TABLE_LABELS, FIGURE_LABELS = "Table|表格|表", "Figure|Fig\\.?|图表|图"
_PAGE = {"page_width": Mm(210), "page_height": Mm(297), "gutter": 0}
_PAGE |= {f"{side}_margin": Inches(1) for side in ("left", "right", "top", "bottom")}
_PAGE |= {f"{end}_distance": Inches(0.5) for end in ("header", "footer")}


class Numbered(NamedTuple):
    last: int
    sequence: str | None  # the name of Word's counter, unless the numbers are typed


def text_area(word: Any) -> Area:
    """Also completes the page setup, so that every viewer agrees on it."""
    body = word.element.body
    setup = body.get_or_add_sectPr()
    for part in body.xpath(".//w:pgSz | .//w:pgMar | .//w:cols"):
        for name, value in part.attrib.items():
            if re.fullmatch(r"-?\d+\.\d*", value):  # as Google Docs writes them
                part.set(name, str(round(float(value))))
    page = word.sections[-1]
    for name, value in _PAGE.items():
        if getattr(page, name) is None:
            setattr(page, name, value)
    width = page.page_width - page.left_margin - page.right_margin - page.gutter
    height = page.page_height - abs(page.top_margin) - abs(page.bottom_margin)
    for columns in setup.xpath("w:cols"):
        count = max(int(columns.get(qn("w:num"), 1)), 1)
        width = (width - Twips(int(columns.get(qn("w:space"), 720))) * (count - 1)) / count
    area = Area(int(100 * width / Inches(1)) / 100, int(100 * height / Inches(1)) / 100)
    if min(area.width, area.height) < 2:
        raise InputError(
            f"template= leaves {area.width} by {area.height} inches for text, and a report needs "
            "2 by 2. Widen the margins or the page of its last section."
        )
    return area


def numbered(word: Any, labels: str) -> Numbered:
    """How far the template's captions have come, in either language."""
    found = Numbered(0, None)
    for paragraph in word.element.body.xpath(".//w:p"):
        text = "".join(paragraph.xpath(".//w:t/text()"))
        caption = re.match(rf"\s*(?:{labels})\s*(?:\d+[-.–])*(\d{{1,3}})(?!\d)", text, re.I)
        counter = re.search(r"\bSEQ\s+(\S+)", _instructions(paragraph))
        if caption and counter:
            found = Numbered(int(caption[1]), counter[1])
        elif caption and int(caption[1]) > found.last:
            found = Numbered(int(caption[1]), None)
    return found


def has_contents(word: Any) -> bool:
    """Whether a table of contents of its own will list the report's headings."""
    return bool(re.search(r"\bTOC\b[^\\]*(\\[hz]\s*)*\\[ou]", _instructions(word.element.body)))


def _instructions(part: Any) -> str:
    return "".join(part.xpath(".//w:instrText/text() | .//w:fldSimple/@w:instr"))
