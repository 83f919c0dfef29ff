"""How each column of a table is headed and written, wherever it is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from kschart.inputs.periods import period_text
from kschart.tables.schema import COLUMNS, NUMERIC
from kschart.wording import NO_VALUE, Words

Columns: TypeAlias = pd.DataFrame | Mapping[Any, Any]

TOTAL = "(total)"


@dataclass(frozen=True)
class Cells:
    say: Words
    percent: bool = False

    def header(self, column: object) -> str:
        known = COLUMNS.get(str(column))
        if known is None:
            return str(column)
        return str(getattr(known, self.say.lang)) + " × 100" * (
            self.percent and known.kind == "index"
        )

    def writer(self, column: object) -> Callable[[Any], str]:
        kind = NUMERIC.get(str(column))
        number: Callable[[float], str] = {
            "count": lambda value: (
                f"{value:,.0f}" if value % 1 == 0 or value >= 100 else f"{value:,.2f}"
            ),
            "rate": self.say.rate,
            "index": lambda value: self.say.index(value, self.percent),
            "decimal": "{:.4f}".format,
            "ratio": "{:.2f}".format,
        }.get(str(kind), "{:.6g}".format)

        def write(value: Any) -> str:
            if kind and isinstance(value, Real):
                return NO_VALUE if value != value else number(float(value))
            return self.text(column, value)

        return write

    def text(self, column: object, value: Any) -> str:
        if isinstance(value, bool | np.bool_):
            return self.say("cell.yes") if value else ""
        if isinstance(value, str):
            return self.say("cell.total") if value == TOTAL else self.say.bin(value)
        if pd.isna(value):
            return self.say("period.none") if column == "period" else ""
        return period_text(value)

    def rows(self, table: Columns, names: Sequence[str]) -> list[tuple[str, ...]]:
        columns = (map(self.writer(name), np.asarray(table[name]).tolist()) for name in names)
        return list(zip(*columns, strict=True))


def _keys(table: Columns) -> list[str]:
    return [name for name, each in COLUMNS.items() if each.total == "key" and name in table]


def with_totals(table: pd.DataFrame) -> pd.DataFrame:
    """A table of bins with a total row under each score and sample; any other table as it is."""
    if "bin" not in table or not len(table):
        return table.reset_index(drop=True)
    keys, rows = _keys(table), []
    for _, part in table.groupby(keys, sort=False, dropna=False) if keys else [((), table)]:
        totals = {name: _total(part, name) for name in part}
        rows += [*part.to_dict("records"), {**totals, "bin": TOTAL}]
    return pd.DataFrame(rows, columns=table.columns)


def _total(part: pd.DataFrame, name: Any) -> Any:
    match COLUMNS[name].total if name in COLUMNS else None:
        case "key":
            return part[name].iloc[0]
        case "sum":
            return part[name].sum(min_count=1)
        case "max":
            return part[name].max()
        case (top, bottom) if top in part and bottom in part and part[bottom].sum():
            return part[top].sum() / part[bottom].sum()
    return False if part[name].dtype == bool else np.nan


def row_marks(table: Columns) -> list[str]:
    """For each row: "total", "peak" where KS is reached, "flag", or nothing."""
    marks = np.full(len(table[next(iter(table))]), "", dtype=object)
    for name in COLUMNS.keys() & set(table):
        if COLUMNS[name].kind == "alert":
            marks[np.asarray(table[name], bool)] = "flag"
    if "ks" in table and "cum_bad" in table:
        names = [table[name] for name in _keys(table)]
        peaks: dict[Any, tuple[float, int]] = {}
        for at, (ks, *group) in enumerate(zip(table["ks"], *names, strict=True)):
            if ks > peaks.get(tuple(group), (-1, 0))[0]:
                peaks[tuple(group)] = ks, at
        marks[[at for _, at in peaks.values()]] = "peak"
    if "bin" in table:
        marks[np.asarray(table["bin"], object) == TOTAL] = "total"
    return list(marks)
