"""What a report is made of. It is built once; each format only lays it out."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from kschart.figure.chart import Chart
from kschart.tables.cells import Cells


@dataclass(frozen=True)
class Table:
    name: str  # for files; never the user's text
    caption: str
    frame: pd.DataFrame  # whole, for spreadsheets
    on_page: list[str]  # the columns that a page has room for
    number: int


@dataclass(frozen=True)
class Figure:
    name: str
    caption: str
    description: str  # for readers who cannot see it
    chart: Chart[Any]  # without its results, which hold the scores
    number: int
    _rendered: dict[str, bytes] = field(default_factory=dict)

    @property
    def inches(self) -> tuple[float, float]:
        return self.chart.figure.get_figwidth(), self.chart.figure.get_figheight()

    def rendered(self, format: str) -> bytes:
        if format not in self._rendered:
            self._rendered[format] = self.chart.to_bytes(format)
        return self._rendered[format]


@dataclass(frozen=True)
class Points:
    heading: str
    items: list[str]


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    lead: str
    blocks: list[Table | Figure | Points]

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.blocks if isinstance(block, Figure)]

    @property
    def points(self) -> list[Points]:
        return [block for block in self.blocks if isinstance(block, Points)]


@dataclass(frozen=True)
class Document:
    title: str
    sections: list[Section]
    cells: Cells

    @property
    def tables(self) -> list[Table]:
        return [table for section in self.sections for table in section.tables]

    @property
    def figures(self) -> list[Figure]:
        return [figure for section in self.sections for figure in section.figures]

    def label(self, block: Table | Figure) -> str:
        """The word before the number in a caption."""
        return self.cells.say("report.table" if isinstance(block, Table) else "report.figure")

    def caption(self, block: Table | Figure) -> str:
        return f"{self.label(block)} {block.number}  {block.caption}"
