"""What a report is made of. It is built once; each format only lays it out."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

import pandas as pd

from kschart.tables.cells import Cells
from kschart.wording import Words

Status: TypeAlias = Literal["alert", "ok", "unknown"]


class Area(NamedTuple):
    """The inches that a figure may take. On a page it takes only the height that it needs."""

    width: float
    height: float
    use: Literal["page", "slide", "file"] = "page"


A4 = Area(6.69, 9.96)  # within the margins
OWN_FILE = Area(math.inf, math.inf, "file")


@dataclass(frozen=True)
class Picture:
    content: bytes
    format: str
    inches: tuple[float, float]
    description: str  # for readers who cannot see it
    note: str = ""  # the method note, for the text beside it

    def within(self, width: float, height: float) -> tuple[float, float]:
        """The largest size of its shape that fits."""
        scale = min(width / self.inches[0], height / self.inches[1])
        return self.inches[0] * scale, self.inches[1] * scale


@dataclass(frozen=True, eq=False)
class Figure:
    name: str  # for files; never the user's text
    caption: str
    headline: str  # its result, for the title of a slide
    draw: Callable[[Area, str], Picture]  # given the file format; it must hold no rows of loans
    _drawn: dict[tuple[Area, str], Picture] = field(default_factory=dict)

    def picture(self, format: str = "png", area: Area = A4) -> Picture:
        if (area, format) not in self._drawn:
            self._drawn[area, format] = self.draw(area, format)
        return self._drawn[area, format]


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # tables of one name are the parts of one frame in `Report.tables`
    caption: str
    frame: pd.DataFrame  # whole, for spreadsheets
    on_page: list[str]  # the columns that a page has room for
    cells: Cells
    owner: str = ""  # the score and the sample that this part is of
    figures: pd.DataFrame | None = None  # for code, where `frame` withholds or marks some


def by_name(tables: list[Table]) -> dict[str, list[Table]]:
    names = dict.fromkeys(table.name for table in tables)
    return {name: [each for each in tables if each.name == name] for name in names}


def joined(parts: list[Table]) -> pd.DataFrame:
    return pd.concat([each.frame for each in parts], ignore_index=True)


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Points:
    heading: str
    items: list[str]


class Finding(NamedTuple):
    status: Status
    text: str


@dataclass(frozen=True)
class Findings:
    """Shown in the order given, each under the sign and the word of its status."""

    heading: str
    items: list[Finding]


Block: TypeAlias = Table | Figure | Paragraph | Points | Findings


@dataclass(frozen=True)
class Section:
    key: str  # for ids and bookmarks; never the user's text
    title: str
    lead: str
    blocks: list[Block]
    annex: list[Table] = field(default_factory=list)  # too long for a page

    @property
    def whole_tables(self) -> list[Table]:
        """For spreadsheets and code: the annex, in place of the page's extracts from it."""
        return [*(t for t in self.tables if t.name not in by_name(self.annex)), *self.annex]

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.blocks if isinstance(block, Figure)]


@dataclass(frozen=True)
class Document:
    title: str
    sections: list[Section]
    say: Words
    earlier: tuple[int, int] = (0, 0)  # the tables and the figures that a template has numbered

    @property
    def tables(self) -> list[Table]:
        return [table for section in self.sections for table in section.tables]

    @property
    def figures(self) -> list[Figure]:
        return [figure for section in self.sections for figure in section.figures]

    def number(self, block: Table | Figure) -> int:
        if isinstance(block, Table):
            return self.earlier[0] + self.tables.index(block) + 1
        return self.earlier[1] + self.figures.index(block) + 1

    def label(self, block: Table | Figure) -> str:
        """The word before the number in a caption."""
        return self.say("report.table" if isinstance(block, Table) else "report.figure")

    def subject(self, block: Table | Figure) -> str:
        """The words after it."""
        return self.say.labelled(block.owner if isinstance(block, Table) else "", block.caption)

    def caption(self, block: Table | Figure) -> str:
        return f"{self.label(block)} {self.number(block)}  {self.subject(block)}"

    def status(self, finding: Finding) -> str:
        return self.say(f"status.{finding.status}")
