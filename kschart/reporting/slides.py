"""The report as PowerPoint slides: the findings, then a slide for each figure and table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import groupby
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches, Pt

from kschart.figure import typesetting
from kschart.files import FileLike
from kschart.reporting.content import Area, Document, Figure, Findings, Paragraph, Points, Table
from kschart.reporting.office import xml_safe
from kschart.reporting.slide_deck import Box, Deck, text_height
from kschart.reporting.table_layout import Fitted, fitted
from kschart.tables.palette import HEADER, INK, ROW_FILLS, RULE, STATUS_COLOURS

_TEXT_POINTS, _TABLE_POINTS, _LEAST_POINTS, _CAPTION_POINTS = 16, 14, 10, 12
_PADDING, _CELL_EDGE, _CAPTION_ROOM, _BULLET_ROOM = 0.07, 0.04, 0.32, 0.3  # inches
_ALIGNS = {"left": PP_ALIGN.LEFT, "centre": PP_ALIGN.CENTER, "right": PP_ALIGN.RIGHT}
_FILLS = {**ROW_FILLS, "header": HEADER, "alert": ROW_FILLS["flag"]}
_NO_TABLE_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def slides_bytes(
    document: Document, template: FileLike | None, draw: Callable[[Area], None]
) -> bytes:
    deck = Deck(template, document.say("report.language"))
    writer = _Writer(deck, document)
    draw(writer.area)
    writer.write()
    deck.file.core_properties.title = xml_safe(document.title)[:255]
    buffer = BytesIO()
    deck.file.save(buffer)
    return buffer.getvalue()


class _Writer:
    def __init__(self, deck: Deck, document: Document) -> None:
        self.deck, self.document, self.body = deck, document, deck.body
        height = self.body.height - _CAPTION_ROOM
        self.area = Area(round(self.body.width, 2), round(height, 2), "slide")

    def write(self) -> None:
        self.deck.add_cover(self.document.title)
        sections = self.document.sections
        opening = [table for table in self.document.tables if table.name == "status"]
        for table in opening:
            self._table(table)
        for block in (block for section in sections for block in section.blocks):
            if isinstance(block, Findings):
                self._findings(block)
        for section in sections:
            for is_prose, run in groupby(section.blocks, lambda each: isinstance(each, Paragraph)):
                blocks = list(run)
                if is_prose:
                    texts = [each.text for each in blocks if isinstance(each, Paragraph)]
                    self._texts(section.title, texts, bullets=False)
                for block in blocks:
                    match block:
                        case Points():
                            self._texts(block.heading, block.items, bullets=True)
                        case Table() if block not in opening:
                            self._table(block)
                        case Figure():
                            self._figure(block)

    def _figure(self, figure: Figure) -> None:
        slide, body = self.deck.add_slide(figure.headline), self.body
        picture = figure.picture("png", self.area)
        width, height = picture.within(self.area.width, self.area.height)
        place = Box(body.left + (body.width - width) / 2, body.top, width, height)
        shape = slide.shapes.add_picture(BytesIO(picture.content), *place.emu)
        shape.element.xpath(".//p:cNvPr")[0].set("descr", xml_safe(picture.description))
        below = Box(body.left, body.top + height, body.width, _CAPTION_ROOM)
        caption = _text_frame(slide, below).paragraphs[0]
        self.deck.write(caption, self.document.caption(figure), _CAPTION_POINTS * self.deck.scale)
        caption.alignment = PP_ALIGN.CENTER
        if picture.note:
            slide.notes_slide.notes_text_frame.text = xml_safe(picture.note)

    def _texts(self, title: str, texts: list[str], *, bullets: bool) -> None:
        points, width = _TEXT_POINTS * self.deck.scale, self.body.width - _BULLET_ROOM - 0.2
        most_lines = int(self.body.height / text_height("字", points, width)) - 1
        texts = [part for text in texts for part in _in_parts(text, points, width, most_lines)]
        heights = [text_height(text, points, width) + points / 2 / 72 for text in texts]
        for at, page in enumerate(_pages(heights, self.body.height)):
            frame = _text_frame(self.deck.add_slide(self._continued(title, at)), self.body)
            for row in page:
                paragraph = frame.paragraphs[0] if row == page[0] else frame.add_paragraph()
                paragraph.space_after = Pt(points / 2)
                if bullets:
                    layout, indent = paragraph._p.get_or_add_pPr(), Inches(_BULLET_ROOM)
                    layout.attrib.update({"marL": str(indent), "indent": str(-indent)})
                    layout.append(parse_xml(f'<a:buChar {nsdecls("a")} char="•"/>'))
                self.deck.write(paragraph, texts[row], points)

    def _findings(self, findings: Findings) -> None:
        points = _TEXT_POINTS * self.deck.scale
        rows = [(self.document.status(each), each.text) for each in findings.items]
        words = (typesetting.width(status, points, bold=True) for status, _ in rows)
        first = max(words, default=0) + 2 * _PADDING + 0.1
        statuses: list[str] = [each.status for each in findings.items]
        widths, own = [first, self.body.width - first], [(each, "") for each in statuses]
        part = Fitted([*rows], statuses, ["left", "left"], widths, points, [*own])
        heights = [height + 0.1 for height in _heights(part)]
        for at, page in enumerate(_pages(heights, self.body.height)):
            self._grid(self._continued(findings.heading, at), part, page, heights)

    def _table(self, table: Table) -> None:
        scale, body, at = self.deck.scale, self.body, 0
        for part in fitted(
            table, body.width, _TABLE_POINTS * scale, _LEAST_POINTS * scale, _PADDING
        ):
            smaller = replace(part, points=min(part.points, (_LEAST_POINTS + 1) * scale))
            if sum(_heights(part)) > body.height:
                part = smaller
            heights = _heights(part)
            spare = min(max(body.height - sum(heights), 0) / len(heights), 0.14)
            heights = [height + spare * 0.99 for height in heights]
            for page in _pages(heights[1:], body.height - heights[0]) or [range(0)]:
                title = self._continued(self.document.caption(table), at)
                self._grid(title, part, [0, *(row + 1 for row in page)], heights)
                at += 1

    def _grid(self, title: str, part: Fitted, rows: Sequence[int], heights: list[float]) -> None:
        shapes = self.deck.add_slide(title).shapes
        grid = shapes.add_table(len(rows), len(part.widths), *self.body.emu).table
        grid.first_row, grid.horz_banding = part.marks[0] == "header", False
        grid._tbl.tblPr[0].text = _NO_TABLE_STYLE
        for column, width in zip(grid.columns, part.widths, strict=True):
            column.width = Inches(width)
        for row, at in zip(grid.rows, rows, strict=True):
            row.height, mark = Inches(heights[at]), part.marks[at]
            for column, (cell, text) in enumerate(zip(row.cells, part.rows[at], strict=True)):
                status = part.statuses[at][column]
                _rule_and_fill(cell, _FILLS.get(mark or status, "#FFFFFF"))
                paragraph = cell.text_frame.paragraphs[0]
                paragraph.alignment = _ALIGNS[part.aligns[column]]
                for font in self.deck.write(paragraph, text, part.points):
                    font.bold = (mark or status) in _FILLS or status == mark != ""
                    font.color.rgb = _rgb(STATUS_COLOURS.get(status, INK))

    def _continued(self, title: str, page: int) -> str:
        return self.document.say("report.continued", title=title) if page else title


def _heights(part: Fitted) -> list[float]:
    return [
        2 * _CELL_EDGE
        + max(
            text_height(text, part.points, width - 2 * _PADDING)
            for text, width in zip(row, part.widths, strict=True)
        )
        for row in part.rows
    ]


def _pages(heights: list[float], room: float) -> list[range]:
    """As few as fit, and about equally full."""

    def filled(most: float) -> list[range]:
        starts, used = [], float("inf")
        for at, height in enumerate(heights):
            if used + height > most:
                starts.append(at)
                used = 0
            used += height
        return list(map(range, starts, [*starts[1:], len(heights)]))

    fewest = len(filled(room))
    tries = (filled(room * percent / 100) for percent in range(50, 101, 5))
    return next(pages for pages in tries if len(pages) == fewest)


def _in_parts(text: str, points: float, inches: float, most_lines: int) -> list[str]:
    """A paragraph that is longer than a slide is cut at the ends of its lines."""
    lines = typesetting.wrapped(text, points, inches).split("\n")
    if len(lines) <= most_lines:
        return [text]
    return ["\n".join(lines[at : at + most_lines]) for at in range(0, len(lines), most_lines)]


def _text_frame(slide: Any, box: Box) -> Any:
    frame = slide.shapes.add_textbox(*box.emu).text_frame
    frame.word_wrap, frame.margin_left, frame.margin_right = True, 0, 0
    return frame


def _rule_and_fill(cell: Any, colour: str) -> None:
    cell.margin_left = cell.margin_right = Inches(_PADDING)
    cell.margin_top = cell.margin_bottom = Inches(_CELL_EDGE)
    cell.vertical_anchor = MSO_ANCHOR.MIDDLE
    cell.fill.solid()
    cell.fill.fore_color.rgb = _rgb(colour)
    line = f'<a:solidFill><a:srgbClr val="{RULE.lstrip("#")}"/></a:solidFill>'
    for side in ("lnB", "lnT"):
        cell._tc.tcPr.insert(0, parse_xml(f'<a:{side} {nsdecls("a")} w="6350">{line}</a:{side}>'))


def _rgb(colour: str) -> Any:
    return RGBColor.from_string(colour.lstrip("#"))  # type: ignore[no-untyped-call]
