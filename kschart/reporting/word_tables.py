"""An editable Word table that fits the page and repeats its header."""

from itertools import takewhile
from typing import Any

import numpy as np
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Emu, Inches, Pt

from kschart.figure import typesetting
from kschart.reporting.content import Table
from kschart.reporting.word_styles import TABLE_POINTS, Styles, element, xml_safe
from kschart.stats.arrays import Floats
from kschart.tables.cells import Cells, row_marks
from kschart.tables.palette import HEADER, ROW_FILLS, RULE
from kschart.tables.schema import NUMERIC

_PADDING = 0.04  # inches, on each side of a cell
_WIDEST_TEXT = 1.5  # inches; longer names wrap
_KEPT_TOGETHER = 15  # rows


def add_table(word: Any, styles: Styles, table: Table, cells: Cells, page_width: int) -> None:
    headers = tuple(cells.header(name) for name in table.on_page)
    rows = cells.rows(table.frame, table.on_page)
    needed = _needed(headers, rows)
    room = page_width / Inches(1) - 2 * _PADDING * len(headers)
    points = min(TABLE_POINTS, np.floor(2 * TABLE_POINTS * room / needed.sum()) / 2)
    widths = [Emu(int(Inches(each))) for each in needed * room / needed.sum() + 2 * _PADDING]
    made = word.add_table(0, len(headers))
    made.alignment, made.autofit = WD_TABLE_ALIGNMENT.CENTER, False
    _rule_and_pad(made._tbl.tblPr)
    for column, width in zip(made.columns, widths, strict=True):
        column.width = width
    leading = set(takewhile(lambda name: name not in NUMERIC, table.on_page))
    marks = ["header", *row_marks(table.frame)]
    for at, (texts, mark) in enumerate(zip([headers, *rows], marks, strict=True)):
        row = made.add_row()
        row._tr.get_or_add_trPr().append(element("w:cantSplit"))
        if mark == "header":
            row._tr.trPr.append(element("w:tblHeader"))
        for cell, name, text in zip(row.cells, table.on_page, texts, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = styles.table.style_id  # the public setter searches all styles
            if name in NUMERIC:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            elif name not in leading:  # or it would touch the figure on its left
                paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
            if at == 0 or at < len(rows) <= _KEPT_TOGETHER:
                paragraph.paragraph_format.keep_with_next = True
            run = paragraph.add_run(xml_safe(text))
            if points < TABLE_POINTS:
                run.font.size = Pt(points)
            if mark:
                run.bold, fill = True, ROW_FILLS.get(mark, HEADER)
                cell._tc.get_or_add_tcPr().append(
                    element("w:shd", val="clear", fill=fill.lstrip("#"))
                )
    word.add_paragraph(style=styles.table)  # or Word would join this table to the next


def _needed(headers: tuple[str, ...], rows: list[tuple[str, ...]]) -> Floats:
    """Inches for each column: figures never wrap, and headers wrap between words."""
    needed = []
    for header, *texts in zip(headers, *rows, strict=True):
        words = header.split() if header.isascii() else [header[: -(-len(header) // 2)]]
        # DejaVu Sans, in which this is measured, is as wide as the bold of a document's font.
        widest = max(typesetting.width(text, TABLE_POINTS) for text in {*words, *texts})
        needed.append(min(widest + 0.01, _WIDEST_TEXT))
    return np.array(needed)


def _rule_and_pad(properties: Any) -> None:
    borders, margins = element("w:tblBorders"), element("w:tblCellMar")
    for side in ("top", "bottom", "insideH"):
        borders.append(element(f"w:{side}", val="single", sz="4", color=RULE.lstrip("#")))
    for side in ("left", "right"):
        margins.append(element(f"w:{side}", w=str(int(_PADDING * 1440)), type="dxa"))
    # Word insists on the order of these elements.
    (layout,) = properties.xpath("w:tblLayout")
    layout.addprevious(borders)
    layout.addnext(margins)
