"""An editable Word table that fits the page and repeats its header."""

from copy import deepcopy
from functools import cache, partial
from typing import Any

from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph

from kschart.reporting.content import Table
from kschart.reporting.table_layout import Fitted, fitted
from kschart.reporting.word_styles import TABLE_POINTS, Styles, element, shading, tag_language
from kschart.tables.palette import HEADER, ROW_FILLS, RULE, STATUS_COLOURS

_PADDING = 0.04  # inches, on each side of a cell
_LEAST_POINTS = 6.5
_KEPT_TOGETHER = 14  # rows; a longer table keeps three at each end
_ALIGNS = {"right": WD_ALIGN_PARAGRAPH.RIGHT, "centre": WD_ALIGN_PARAGRAPH.CENTER}


def add_table(word: Any, styles: Styles, table: Table, inches: float) -> None:
    for part in fitted(table, inches, TABLE_POINTS, _LEAST_POINTS, _PADDING):
        _add_part(word, styles, part)
        word.add_paragraph(style=styles.table)  # or Word would join this table to the next


def _add_part(word: Any, styles: Styles, part: Fitted) -> None:
    made, count = word.add_table(0, len(part.widths)), len(part.rows)
    made.alignment, made.autofit = WD_TABLE_ALIGNMENT.CENTER, False
    _rule_and_pad(made._tbl.tblPr)
    for column, width in zip(made.columns, part.widths, strict=True):
        column.width = Inches(width)
    # Copying a row is far quicker than styling its cells one by one.
    blank = cache(partial(_blank_row, made, part, styles.table.style_id))
    for at, (texts, mark) in enumerate(zip(part.rows, part.marks, strict=True)):
        kept = at < count - 1 and (count <= _KEPT_TOGETHER or not 3 <= at < count - 3)
        row = deepcopy(blank(mark, part.statuses[at], kept))
        made._tbl.append(row)
        for run, align, text in zip(list(row.iter(qn("w:r"))), part.aligns, texts, strict=True):
            run.text = text
            if align != "right" or not at:
                tag_language(Paragraph(run.getparent(), made))


def _blank_row(
    table: Any, part: Fitted, style_id: str, mark: str, statuses: tuple[str, ...], kept: bool
) -> Any:
    """With an empty run in each cell. `kept` keeps it on the page of the next."""
    row = table.add_row()
    table._tbl.remove(row._tr)
    row._tr.get_or_add_trPr().append(element("w:cantSplit"))
    if mark == "header":
        row._tr.trPr.append(element("w:tblHeader"))
    for cell, align, status in zip(row._tr.tc_lst, part.aligns, statuses, strict=True):
        paragraph = Paragraph(cell.p_lst[0], table)
        paragraph._p.style = style_id  # the public setter searches all styles
        if align in _ALIGNS:
            paragraph.alignment = _ALIGNS[align]
        paragraph.paragraph_format.keep_with_next = kept or None
        run = paragraph.add_run()
        if part.points < TABLE_POINTS:
            run.font.size = Pt(part.points)
        if status:
            run.font.color.rgb = RGBColor.from_string(STATUS_COLOURS[status].lstrip("#"))
        if fill := mark or "flag" * (status == "alert"):
            run.bold = True
            cell.get_or_add_tcPr().append(shading(ROW_FILLS.get(fill, HEADER)))
    return row._tr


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
