"""Fit a table to a width. No figure wraps, and headers break only between words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap, takewhile
from typing import Literal

import numpy as np

from kschart.figure import typesetting
from kschart.reporting.content import Table
from kschart.reporting.office import xml_safe
from kschart.tables.cells import cell_marks, figure_columns, row_marks

_WIDEST_TEXT = 13.5  # ems; longer names wrap
_ROW_NAMES = {"score", "label", "sample", "segment", "period", "feature", "bin"}
# Chinese has no spaces: these words lead or end the longer headers.
_WORD_ENDS = re.compile(
    r"(?<= )(?!× 100|100$|值$)|(?<=^累计|^预测|^实际|^当前|^基准|^加权|^金额|^平均)(?=...)"
    r"|(?<=^通过样本|^拒绝样本|^金额口径)"
    r"|(?<=^有表现)"
    r"|(?<=[^ ]{3})(?=(?:占比|比例|[上下]限|捕获率|误拒率|笔数)(?:$|（))|(?=（)|(?<= )(?=× 100)"
)


@dataclass(frozen=True)
class Fitted:
    rows: list[tuple[str, ...]]  # the headers first
    marks: list[str]
    aligns: list[Literal["left", "centre", "right"]]
    widths: list[float]  # inches
    points: float
    statuses: list[tuple[str, ...]]  # of each cell that holds one


def fitted(
    table: Table, width: float, points: float, least_points: float, padding: float
) -> Iterator[Fitted]:
    """One table, or several that each name the rows, where even the least size is too wide."""
    cells, figures = table.cells, figure_columns(table.frame)
    headers = {name: xml_safe(cells.header(name, table.frame)) for name in table.on_page}
    texts = {
        name: [xml_safe(text) for (text,) in cells.rows(table.frame, [name])] for name in headers
    }
    # DejaVu Sans, in which this is measured, is as wide as the bold of most fonts. Its own bold
    # keeps a header's words whole in the widest.
    words = {
        name: max(typesetting.width(word.strip(), 72, bold=True) for word in _WORD_ENDS.split(text))
        for name, text in headers.items()
    }
    marks = row_marks(table.frame)  # a marked row is bold
    bold = {
        name: [
            bool(mark or own)
            for mark, (own,) in zip(marks, cell_marks(table.frame, [name]), strict=True)
        ]
        for name in headers
    }
    styled = {name: set(zip(texts[name], bold[name], strict=True)) for name in headers}
    whole = {name: max([words[name], *starmap(_ems, styled[name])]) + 0.1 for name in headers}
    ems = {name: min(each, _WIDEST_TEXT) for name, each in whole.items()}

    def largest(names: list[str]) -> float:
        room = width - 2 * padding * len(names)
        return min(points, int(144 * room / sum(ems[name] for name in names)) / 2)

    first, *others = table.on_page
    keys = list(takewhile(_ROW_NAMES.__contains__, others))
    others = others[len(keys) :]
    for count in range(1, len(others) + 2):
        runs = np.array_split(np.array(others, object), min(count, max(len(others), 1)))
        groups = [[first, *keys, *run] for run in runs]
        if min(map(largest, groups)) >= least_points:
            break
    size = max(min(map(largest, groups)), 1)
    for names in groups:
        needed = np.array([ems[name] for name in names])
        spare = (width - 2 * padding * len(names)) * 72 / size - needed.sum()
        # What is left goes first to text that would wrap, and then to all alike.
        wanted = np.array([max(whole[name], _ems(headers[name])) for name in names]) - needed
        given = needed + wanted.clip(0) * min(1, spare / max(wanted.clip(0).sum(), 1e-9))
        given += (spare + needed.sum() - given.sum()) / len(names)
        head = tuple(_broken(headers[name], room) for name, room in zip(names, given, strict=True))
        leading = set(takewhile(lambda name: name not in figures, names))
        yield Fitted(
            [head, *zip(*(texts[name] for name in names), strict=True)],
            ["header", *marks],
            # Text after a figure is centred, or the two would touch.
            ["right" if n in figures else "left" if n in leading else "centre" for n in names],
            (given * size / 72 + 2 * padding).tolist(),
            size,
            [("",) * len(names), *cell_marks(table.frame, names)],
        )


def _ems(text: str, bold: bool = False) -> float:
    return typesetting.width(text.strip(), 72, bold=bold)


def _broken(header: str, ems: float) -> str:
    """Office would break Chinese after any character."""
    if not re.search("[\u2e80-\u9fff]", header):
        return header
    lines = [""]
    for word in _WORD_ENDS.split(header):
        if lines[-1] and _ems(lines[-1] + word) > ems + 1e-6:
            lines.append("")
        lines[-1] += word
    return "\n".join(line.strip() for line in lines)
