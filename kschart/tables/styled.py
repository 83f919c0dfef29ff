"""The Styler that `style` returns."""

from contextlib import ExitStack
from html import escape
from typing import Any

import pandas as pd
from pandas.io.formats.style import Styler

from kschart.tables.cells import Cells, figure_columns, number_format, row_marks
from kschart.tables.grids import shades
from kschart.tables.html import table_style
from kschart.tables.palette import BAR_COLOURS, INK, ROW_FILLS


class StyledTable(Styler):
    """Its data is translated and scaled, so that `to_excel` writes what the notebook shows."""

    source: pd.DataFrame  # under kschart's own column names
    cells: Cells

    @classmethod
    def of(cls, table: pd.DataFrame, cells: Cells) -> "StyledTable":
        marks, figures = row_marks(table), figure_columns(table)
        headers = {name: cells.header(name, table) for name in table}
        if len(set(headers.values())) < len(headers):  # a column of the user's has taken one
            headers = {name: str(name) for name in table}
        shown = {
            headers[name]: values * cells.scale(name)
            if name in figures
            else [cells.text(name, each) for each in values]
            for name, values in table.items()
        }
        styler = cls(pd.DataFrame(shown))
        styler.source, styler.cells = table, cells
        styler.hide(axis="index").format_index(escape="html", axis=1)
        fills = [
            f"background-color: {ROW_FILLS[mark]}; color: {INK}; font-weight: bold;" if mark else ""
            for mark in marks
        ]
        for name, header in headers.items():
            styler._format_column(name, header, numeric=name in figures)
            if name in BAR_COLOURS and table[name].dtype.kind == "f" and table[name].max() > 0:
                rows: Any = [at for at, mark in enumerate(marks) if mark != "total"]
                styler.bar(subset=(rows, [header]), color=BAR_COLOURS[str(name)], vmin=0, props="")
        # After the bars, whose `background` would clear the row's colour.
        styler.apply(lambda _: fills, axis=0)
        if cells.grid:
            color = BAR_COLOURS["bad_rate" if "cohort" in table else "psi"]
            styler.apply(shades, axis=None, subset=list(cells.grid), color=color)
        # The ignore classes keep Jupyter from setting a name such as "$5-$10" as mathematics.
        styler.set_table_attributes('class="kschart-table tex2jax_ignore mathjax_ignore"')
        styler.set_table_styles([{"selector": "td", "props": "white-space: nowrap"}])
        return styler

    def _format_column(self, name: Any, header: str, *, numeric: bool) -> None:
        if not numeric:
            self.format(escape="html", subset=[header])
            self.set_properties(subset=[header], **{"text-align": "left"})
            self.apply_index(
                lambda names: ["text-align: left" * (each == header) for each in names], axis=1
            )
            return
        write, scale = self.cells.writer(name, self.source), self.cells.scale(name)

        def text(value: Any) -> str:
            return write(value / scale if scale > 1 else value)

        def for_excel(value: Any) -> str:
            if not pd.api.types.is_number(value) or pd.isna(value):
                return ""
            # pandas reads § as the semicolon that CSS cannot hold.
            return f"number-format: {number_format(text(value)).replace(';', '§')}"

        self.format(lambda value: escape(text(value)), subset=[header])
        self.apply(lambda column: [for_excel(each) for each in column], subset=[header])

    def _repr_html_(self) -> str:
        return f'<style>{table_style()}</style><div class="kschart-scroll">{self.to_html()}</div>'

    def to_excel(  # type: ignore[override]
        self, excel_writer: Any, sheet_name: str = "Sheet1", **options: Any
    ) -> None:
        """As in pandas, but without the row numbers, and text such as "=1+1" stays text."""
        with ExitStack() as stack:
            writer = excel_writer
            if not isinstance(writer, pd.ExcelWriter):
                opening = {"engine", "engine_kwargs", "storage_options"} & options.keys()
                given = {name: options.pop(name) for name in opening}
                writer = stack.enter_context(pd.ExcelWriter(excel_writer, **given))
            book: Any = writer.book
            if writer.engine == "xlsxwriter":
                sheet = book.get_worksheet_by_name(sheet_name) or book.add_worksheet(sheet_name)
                sheet.add_write_handler(str, type(sheet).write_string)
                stack.callback(sheet.write_handlers.pop, str)
            super().to_excel(writer, sheet_name=sheet_name, **{"index": False, **options})
            if writer.engine == "openpyxl":
                shown = self.data  # type: ignore[attr-defined]
                texts = {each for each in (*shown, *shown.to_numpy().flat) if isinstance(each, str)}
                for row in writer.sheets[sheet_name].iter_rows():
                    for cell in (each for each in row if each.value in texts):
                        cell.data_type = "s"
