"""The report as an Excel workbook: a sheet for each section."""

from functools import cache
from io import BytesIO
from typing import Any

import numpy as np
import xlsxwriter

from kschart.figure import typesetting
from kschart.reporting.content import Document, Section, Table
from kschart.tables.cells import row_marks
from kschart.tables.palette import BAR_COLOURS, HEADER, MUTED, ROW_FILLS, RULE
from kschart.tables.schema import NUMERIC

_NUMBER_FORMATS = {
    "count": "#,##0",
    "rate": "0.00%",
    "index": "0.0000",
    "decimal": "0.0000",
    "ratio": "0.00",
    "score": "0.0000",
}
_HEADER_ROW = 2
_ROW_PIXELS, _TEXT_PIXELS, _PLAIN_COLUMN_PIXELS = 20, 980, 64
_POINTS = 10


def excel_bytes(document: Document) -> bytes:
    buffer = BytesIO()
    # Columns are measured in the default font. Where Calibri is absent, pictures would stretch.
    arial = {"font_name": "Arial", "font_size": _POINTS}
    options = {"in_memory": True, "default_format_properties": arial}
    with xlsxwriter.Workbook(buffer, options) as book:
        book.set_properties({"title": document.title})

        @cache
        def look(**properties: Any) -> Any:
            font = "Microsoft YaHei" if document.cells.say.lang == "zh" else "Arial"
            return book.add_format(
                {"font_name": font, "font_size": _POINTS, "valign": "vcenter"} | properties
            )

        for section in document.sections:
            _Sheet(book.add_worksheet(section.title), document, look).write(section)
    return buffer.getvalue()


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
        for table in section.tables:
            self._table(table)
        if sum(self.pixels) > 1.5 * _TEXT_PIXELS:
            sheet.set_landscape()
        if section.tables:
            sheet.freeze_panes(_HEADER_ROW + 1, 0)
        row = max((len(table.frame) + _HEADER_ROW + 2 for table in section.tables), default=2)
        row = self._paragraph(row, section.lead, font_color=MUTED) + 1
        for points in section.points:
            row = self._paragraph(row, points.heading, bold=True)
            for item in points.items:
                row = self._paragraph(row, f"• {item}")
            row += 1
        breaks = []
        for figure in section.figures:
            breaks.append(row)
            sheet.write_string(row, 0, self.document.caption(figure), look(bold=True))
            options = {
                "image_data": BytesIO(figure.rendered("png")),
                "description": figure.description,
                "y_offset": 4,
                "object_position": 3,
            }
            sheet.insert_image(row + 1, 0, f"{figure.name}.png", options)
            row += int(figure.inches[1] * 96 / _ROW_PIXELS) + 4
        sheet.set_h_pagebreaks(
            breaks[1:] if sum(len(table.frame) for table in section.tables) < 10 else breaks
        )

    def _table(self, table: Table) -> None:
        sheet, cells, first = self.sheet, self.document.cells, len(self.pixels)
        marks, top = row_marks(table.frame), _HEADER_ROW + 1
        sheet.write_string(
            _HEADER_ROW - 1, first, self.document.caption(table), self.look(bold=True)
        )
        sheet.set_row(_HEADER_ROW, 32)
        for column, (name, values) in enumerate(table.frame.items(), first):
            kind, header = NUMERIC.get(str(name)), cells.header(name)
            align = "right" if kind else "left"
            sheet.write_string(
                _HEADER_ROW,
                column,
                header,
                self.look(bold=True, bg_color=HEADER, text_wrap=True, align=align),
            )
            scaled, write = kind == "index" and cells.percent, cells.writer(name)
            for row, (value, mark) in enumerate(zip(values, marks, strict=True), top):
                style: dict[str, Any] = {
                    "bottom": 1,
                    "bottom_color": RULE,
                    "align": align,
                    "indent": int(not kind and column > first),
                }
                style |= {"bold": True, "bg_color": ROW_FILLS[mark]} if mark else {}
                if kind and np.isfinite(value):
                    fractional = scaled or (kind == "count" and "." in write(value))
                    number_format = "0.00" if fractional else _NUMBER_FORMATS[kind]
                    sheet.write_number(
                        row,
                        column,
                        value * (100 if scaled else 1),
                        self.look(num_format=number_format, **style),
                    )
                elif kind and np.isnan(value):
                    sheet.write_blank(row, column, None, self.look(**style))
                else:  # never `write`, which would take "=1+1" for a formula
                    sheet.write_string(row, column, write(value), self.look(**style))
            halved = typesetting.width(header, _POINTS, bold=True) * 0.62
            longest_word = max(header.split(), key=len) if header.isascii() else ""
            inches = max(
                halved,
                *(
                    typesetting.width(t, _POINTS, bold=True)
                    for t in {longest_word, *map(write, values)}
                ),
            )
            self._add_column(int(min(max(inches * 96 + 20, 64), 480)))
            if name in BAR_COLOURS and len(values):
                bar = {
                    "type": "data_bar",
                    "bar_color": BAR_COLOURS[str(name)],
                    "bar_solid": True,
                    "min_type": "num",
                    "min_value": 0,
                }
                sheet.conditional_format(top, column, top + len(values) - 1, column, bar)
        self._add_column(24)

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
