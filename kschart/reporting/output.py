"""The finished report: what can be read from it, added to it and saved."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO, Literal, overload

import pandas as pd

from kschart.errors import InputError
from kschart.figure.chart import FORMATS
from kschart.files import FileLike, format_of, write_whole
from kschart.inputs.options import choice
from kschart.progress import tracked
from kschart.reporting.additions import Item, blocks_of
from kschart.reporting.content import (
    A4,
    OWN_FILE,
    Area,
    Document,
    Section,
    by_name,
)
from kschart.reporting.findings.names import Line
from kschart.reporting.html import html_text
from kschart.tables.cells import Cells
from kschart.tables.csv import csv_bytes

DocumentFormat = Literal["docx", "pptx", "xlsx", "html"]


class Report:
    """A model's evaluation chapter. It holds tables and pictures, and no rows of loans."""

    def __init__(
        self, document: Document, cells: Cells, progress: bool, lines: Sequence[Line] = ()
    ) -> None:
        self._document, self._cells, self._progress = document, cells, progress
        self._lines = lines

    @property
    def sections(self) -> list[str]:
        """The sections that it has. Those from `add` are "added-1", "added-2" and so on."""
        return [section.key for section in self._document.sections]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Its tables by name, such as "summary", "ks_table" and "trend".

        They keep the figures of samples and periods of under five loans, which no page shows.
        """
        return {
            name: pd.concat(
                [each.frame if each.figures is None else each.figures for each in parts],
                ignore_index=True,
            )
            for name, parts in by_name(
                [t for each in self._document.sections for t in each.whole_tables]
            ).items()
        }

    @property
    def checks(self) -> pd.DataFrame:
        """Every finding, alerts first: `check score where status text`.

        `check` is "data", "discrimination", "ranking", "calibration", "stability" or "features",
        and `status` is "alert", "ok" or "unknown". All checks are made, whatever the sections.
        """
        return pd.DataFrame(self._lines)

    @property
    def findings(self) -> list[str]:
        """The sentences of the first page."""
        return [line.text for line in self._lines]

    def add(
        self, title: str, *items: "Item | tuple[str, Item]", before: str | None = None
    ) -> "Report":
        """Add a section of your own, at the end or before the section of that name or title.

        An item is text, a chart, a matplotlib figure, a DataFrame or a Styler. Charts and tables
        are copied as they are now, and numbered with the rest. Their caption is the title, unless
        you pass `("caption", item)`.
        """
        if not (isinstance(title, str) and title.strip() and items):
            raise InputError("add takes a title and then its items: add('Notes', 'Text', chart).")
        sections, title = list(self._document.sections), " ".join(title.split())
        places = {each.title: at for at, each in enumerate(sections)}
        places |= {each.key: at for at, each in enumerate(sections)}
        at = len(sections) if before is None else places[choice("before", before, list(places))]
        key = f"added-{sum(name.startswith('added-') for name in self.sections) + 1}"
        blocks = [
            block
            for number, item in enumerate(items, 1)
            for block in blocks_of(item, f"{key}-{number}", title, self._cells)
        ]
        sections.insert(at, Section(key, title, "", blocks))
        self._document = replace(self._document, sections=sections)
        return self

    @overload
    def save(
        self,
        path: str | PathLike[str],
        *,
        format: DocumentFormat | None = None,
        template: FileLike | None = None,
    ) -> Path: ...

    @overload
    def save(
        self,
        path: IO[bytes],
        *,
        format: DocumentFormat | None = None,
        template: FileLike | None = None,
    ) -> IO[bytes]: ...

    def save(
        self,
        path: FileLike,
        *,
        format: DocumentFormat | None = None,
        template: FileLike | None = None,
    ) -> Path | IO[bytes]:
        """Write a .docx, .pptx, .xlsx or .html file. A failure leaves an old file whole.

        `path` may be a binary file object; `format` is then needed, unless its name tells.
        `template` is a Word or PowerPoint file whose styles, page setup, headers and content are
        kept; the report follows its content.
        """
        kind, document = format_of(path, format, ("docx", "pptx", "xlsx", "html")), self._document
        if template is not None and kind not in ("docx", "pptx"):
            raise InputError(f"template= is for Word and PowerPoint, not {kind}. Leave it out.")
        if kind == "docx":
            from kschart.reporting.word import word_bytes

            content = word_bytes(document, template, self._draw)
        elif kind == "pptx":
            from kschart.reporting.slides import slides_bytes

            content = slides_bytes(document, template, self._draw)
        elif kind == "xlsx":
            from kschart.reporting.excel import excel_bytes

            self._draw()
            content = excel_bytes(document)
        else:
            self._draw(format="svg")
            content = html_text(document, whole_page=True).encode()
        write_whole(path, content)
        return Path(path) if isinstance(path, str | PathLike) else path

    def save_figures(
        self, folder: str | PathLike[str], *, format: Literal["png", "svg", "pdf"] = "png"
    ) -> list[Path]:
        """Write every figure as "png", "svg" or "pdf", and every table as a CSV file.

        Each figure has its own size, title and note. Charts from `add` are always PNG.
        """
        kind, document, files = choice("format", format, FORMATS), self._document, {}
        self._draw(OWN_FILE, kind)
        for number, figure in enumerate(document.figures, 1):
            picture = figure.picture(kind, OWN_FILE)
            files[f"figure-{number:02}-{figure.name}.{picture.format}"] = picture.content
        for number, table in enumerate(document.tables, 1):
            files[f"table-{number:02}-{table.name}.csv"] = csv_bytes(table.frame, table.cells)
        for table in (table for section in document.sections for table in section.annex):
            files[f"annex-{table.name}.csv"] = csv_bytes(table.frame, table.cells)
        for name, content in files.items():
            write_whole(Path(folder, name), content)
        return [Path(folder, name) for name in files]

    def _draw(self, area: Area = A4, format: str = "png") -> None:
        """The slow part of saving, done ahead under a progress bar."""
        document = self._document
        for figure in tracked(document.figures, document.say("report.saving"), self._progress):
            figure.picture(format, area)

    def __repr__(self) -> str:
        document = self._document
        counts = document.say(
            "report.counts", figures=len(document.figures), tables=len(document.tables)
        )
        return "\n".join([f"{document.title}{counts}", *(f"- {text}" for text in self.findings)])

    def _repr_html_(self) -> str:
        self._draw(format="svg")
        return html_text(self._document, whole_page=False)
