"""The report as an Excel workbook: a sheet for each section."""

import re
from dataclasses import replace
from functools import cache
from io import BytesIO
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter

from kschart.figure import typesetting
from kschart.reporting.content import (
    Document,
    Findings,
    Paragraph,
    Points,
    Section,
    Table,
    by_name,
    joined,
)
from kschart.reporting.office import EAST_ASIAN_FONT, LATIN_FONT, xml_safe
from kschart.tables.cells import cell_marks, figure_columns, number_format, row_marks
from kschart.tables.palette import BAR_COLOURS, HEADER, MUTED, ROW_FILLS, RULE, STATUS_COLOURS

_HEADER_ROW = 2
_ROW_PIXELS, _TEXT_PIXELS, _PLAIN_COLUMN_PIXELS = 20, 980, 64
_POINTS = 10
_ENLARGED = 1.4  # pictures are drawn for paper


def excel_bytes(document: Document) -> bytes:
    buffer = BytesIO()
    # Columns are measured in the default font. Where Calibri is absent, pictures would stretch.
    arial = {"font_name": LATIN_FONT, "font_size": _POINTS}
    options = {"in_memory": True, "default_format_properties": arial}
    with xlsxwriter.Workbook(buffer, options) as book:
        book.set_properties({"title": xml_safe(document.title)[:255]})

        @cache
        def look(**properties: Any) -> Any:
            font = EAST_ASIAN_FONT if document.say.lang == "zh" else LATIN_FONT
            return book.add_format(
                {"font_name": font, "font_size": _POINTS, "valign": "vcenter"} | properties
            )

        for section in document.sections:
            name = _sheet_name(section.title, [sheet.name for sheet in book.worksheets()])
            _Sheet(book.add_worksheet(name), document, look).write(section)
    return buffer.getvalue()


def _sheet_name(title: str, taken: list[str]) -> str:
    """Excel takes 31 characters, bars some, keeps "History" for itself, and ignores case."""
    plain = " ".join(re.sub(r"[][:*?/\\']", " ", xml_safe(title)).split())
    plain = plain.encode("utf-16-le")[:52].decode("utf-16-le", "ignore").strip() or "Sheet"
    barred = {name.lower() for name in ("History", *taken)}
    names = (plain, *(f"{plain} ({number})" for number in range(2, len(barred) + 2)))
    return next(name for name in names if name.lower() not in barred)


class _Sheet:
    """Tables stand side by side, so that one frozen row heads them all; the rest goes below."""

    def __init__(self, sheet: Any, document: Document, look: Any) -> None:
        self.sheet, self.document, self.look = sheet, document, look
        self.pixels: list[int] = []

    def write(self, section: Section) -> None:
        sheet, look = self.sheet, self.look
        sheet.hide_gridlines(2)
        sheet.set_default_row(_ROW_PIXELS * 0.75 + 0.05)  # stated, so that every viewer keeps it
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        sheet.set_row(0, 28)
        sheet.write_string(
            0, 0, f"{self.document.title} · {section.title}", look(bold=True, font_size=14)
        )
        tables = [self._whole(parts) for parts in by_name(section.whole_tables).values()]
        for table in tables:
            self._table(table)
        if sum(self.pixels) > 1.5 * _TEXT_PIXELS:
            sheet.set_landscape()
        if section.tables:
            sheet.freeze_panes(_HEADER_ROW + 1, 0)
        row = max((len(table.frame) + _HEADER_ROW + 2 for table in tables), default=2)
        if section.lead:
            row = self._paragraph(row, section.lead, font_color=MUTED) + 1
        for block in section.blocks:
            if isinstance(block, Paragraph | Points | Findings):
                row = self._text(row, block) + 1
        breaks = []
        for figure in section.figures:
            breaks.append(row)
            sheet.write_string(row, 0, self.document.caption(figure), look(bold=True))
            picture = figure.picture()
            options = {
                "image_data": BytesIO(picture.content),
                "description": xml_safe(picture.description),
                "x_scale": _ENLARGED,
                "y_scale": _ENLARGED,
                "y_offset": 4,
                "object_position": 3,
            }
            sheet.insert_image(row + 1, 0, f"{figure.name}.png", options)
            row += int(picture.inches[1] * _ENLARGED * 96 / _ROW_PIXELS) + 3
            row = self._paragraph(row, picture.note, font_color=MUTED)
        sheet.set_h_pagebreaks(
            breaks[1:] if sum(len(table.frame) for table in tables) < 10 else breaks
        )

    def _whole(self, parts: list[Table]) -> Table:
        """A sheet has room for all samples in one table, which can then be filtered."""
        first, document = parts[0], self.document
        if not first.on_page:
            return first
        numbers = f"{document.number(first)}–{document.number(parts[-1])}"
        caption = f"{document.label(first)} {numbers}  {first.caption}"
        return replace(
            first, caption=caption if parts[1:] else document.caption(first), frame=joined(parts)
        )

    def _text(self, row: int, block: Paragraph | Points | Findings) -> int:
        if isinstance(block, Paragraph):
            return self._paragraph(row, block.text)
        row = self._paragraph(row, block.heading, bold=True)
        for item in block.items:
            if isinstance(item, str):
                row = self._paragraph(row, f"• {item}")
            else:
                text = self.document.say.labelled(self.document.status(item), item.text)
                alert = {"bold": True, "bg_color": ROW_FILLS["flag"]}
                style = alert if item.status == "alert" else {}
                row = self._paragraph(row, text, font_color=STATUS_COLOURS[item.status], **style)
        return row

    def _table(self, table: Table) -> None:
        sheet, cells, first = self.sheet, table.cells, len(self.pixels)
        marks, figures, top = row_marks(table.frame), figure_columns(table.frame), _HEADER_ROW + 1
        sheet.write_string(_HEADER_ROW - 1, first, table.caption, self.look(bold=True))
        sheet.set_row(_HEADER_ROW, 32)
        for column, (name, values) in enumerate(table.frame.items(), first):
            numeric, header = name in figures, cells.header(name, table.frame)
            align = "right" if numeric else "left"
            sheet.write_string(
                _HEADER_ROW,
                column,
                header,
                self.look(bold=True, bg_color=HEADER, text_wrap=True, align=align),
            )
            write = cells.writer(name, table.frame)
            own = zip(values, marks, cell_marks(table.frame, [str(name)]), strict=True)
            for row, (value, row_mark, (status,)) in enumerate(own, top):
                mark = row_mark or "flag" * (status == "alert")
                style: dict[str, Any] = {
                    "bottom": 1,
                    "bottom_color": RULE,
                    "align": align,
                    "indent": int(not numeric and column > first),
                }
                style |= {"bold": True, "bg_color": ROW_FILLS[mark]} if mark else {}
                if numeric and isinstance(value, Real) and np.isfinite(float(value)):
                    look = self.look(num_format=number_format(write(value)), **style)
                    sheet.write_number(row, column, value * cells.scale(name), look)
                elif numeric and pd.isna(value) is True:
                    sheet.write_blank(row, column, None, self.look(**style))
                else:  # never `write`, which would take "=1+1" for a formula
                    sheet.write_string(row, column, write(value), self.look(**style))
            halved = typesetting.width(header, _POINTS, bold=True) * 0.62
            longest_word = max(header.split(), key=len, default="") if header.isascii() else ""
            inches = max(
                halved,
                *(
                    typesetting.width(t, _POINTS, bold=True)
                    for t in {longest_word, *map(write, values)}
                ),
            )
            self._add_column(int(min(max(inches * 96 + 20, 64), 480)))
            if name in BAR_COLOURS and numeric:
                bar = {
                    "type": "data_bar",
                    "bar_color": BAR_COLOURS[str(name)],
                    "bar_solid": True,
                    "min_type": "num",
                    "min_value": 0,
                }
                sheet.conditional_format(top, column, top + len(values) - 1, column, bar)
        caption = typesetting.width(table.caption, _POINTS) * 96
        self._add_column(int(max(24, min(caption - sum(self.pixels[first:]), 480))))

    def _add_column(self, pixels: int) -> None:
        self.sheet.set_column_pixels(len(self.pixels), len(self.pixels), pixels)
        self.pixels.append(pixels)

    def _paragraph(self, row: int, text: str, **style: Any) -> int:
        reach = np.cumsum([*self.pixels, *[_PLAIN_COLUMN_PIXELS] * 20])
        last = max(int(reach.searchsorted(_TEXT_PIXELS)) - 1, 1)
        look = self.look(text_wrap=True, valign="top", **style)
        self.sheet.merge_range(row, 0, row, last, "", look)
        self.sheet.write_string(row, 0, text, look)
        # Excel does not fit the height of merged cells.
        lines = typesetting.wrapped(text, _POINTS, reach[last] / 96).count("\n") + 1
        self.sheet.set_row(row, 16 * lines + 2)
        return row + 1
