"""How each column of a table is headed and written, wherever it is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.periods import period_text
from kschart.inputs.spelling import WHOLE
from kschart.stats.arrays import ratio
from kschart.stats.swapping import GROUPS
from kschart.tables.palette import STATUS_COLOURS
from kschart.tables.schema import COLUMNS, NUMERIC, PERIOD_HEADERS, Column
from kschart.wording import CATALOGUES, NO_VALUE, Words, fixed

Columns: TypeAlias = pd.DataFrame | Mapping[Any, Any]

TOTAL = "(total)"


@dataclass(frozen=True)
class Cells:
    say: Words
    percent: bool = False
    weighted: bool = False
    grid: Sequence[str] = ()  # columns of rates whose names come from the data

    def header(self, column: Any, table: Columns | None = None) -> str:
        if column == "period" and self.say.lang == "zh" and table is not None:
            first = next((each for each in table[column] if not isinstance(each, str)), None)
            if isinstance(first, pd.Period) and first.freqstr[0] in PERIOD_HEADERS:
                return PERIOD_HEADERS[first.freqstr[0]]
        known = COLUMNS.get(str(column)) if table is None else _known(column, table)
        if known is None:
            return str(column)
        text = str(getattr(known, self.say.lang)) + " × 100" * (
            self.percent and known.kind == "index"
        )
        return (
            self.say("cell.weighted", header=text)
            if self.weighted and known.kind == "rate"
            else text
        )

    def writer(self, column: Any, table: Columns) -> Callable[[Any], str]:
        if column in self.grid:
            return lambda value: "" if value != value else self.say.rate(value)
        known = _known(column, table)
        writers: dict[str, Callable[[float], str]] = {
            "count": lambda value: (
                f"{value:,.0f}" if value % 1 == 0 or value >= 100 else fixed(value, 2)
            ),
            "rate": self.say.rate,
            "index": lambda value: self.say.index(value, self.percent),
            "decimal": lambda value: fixed(value, 4),
            "chance": lambda value: fixed(max(value, 1e-9), 4),
            "ratio": lambda value: fixed(value, 2),
            "score": "{:.6g}".format,
            "exact": lambda value: str(float(value)).removesuffix(".0"),
        }
        if known is None or known.kind == "mean":  # its decimals follow its size
            writers["mean"] = _plain_writer(_numbers(table[column]))
        number = writers.get(known.kind if known else "mean")

        def write(value: Any) -> str:
            if number and _is_number(value):
                return NO_VALUE if value != value else number(value)
            return self.text(column, value)

        return write

    def scale(self, column: object) -> int:
        """What a spreadsheet's number is multiplied by, to agree with its header."""
        return 100 if self.percent and NUMERIC.get(str(column)) == "index" else 1

    def text(self, column: object, value: Any) -> str:
        if _is_status(column) and (value in STATUS_COLOURS or pd.isna(value) is True):
            return self.say(f"status.{value}") if isinstance(value, str) else NO_VALUE
        if isinstance(value, bool | np.bool_):
            return self.say("cell.yes") if value else ""
        if column == "group" and isinstance(value, str) and value in GROUPS:
            return self.say(f"swap.{value}")
        if isinstance(value, str):
            if (key := f"{column}.is_{value}") in CATALOGUES[self.say.lang]:
                return self.say(key)
            return self.say("cell.total") if value == TOTAL else self.say.bin(value)
        if pd.isna(value) is True:
            return self.say("period.none") if column == "period" else ""
        if isinstance(value, pd.Timestamp) and value == value.normalize():
            return f"{value:%Y-%m-%d}"
        return period_text(value)

    def rows(self, table: Columns, names: Sequence[str]) -> list[tuple[str, ...]]:
        columns = (map(self.writer(name, table), _values(table[name])) for name in names)
        return list(zip(*columns, strict=True))


def figure_columns(table: Columns) -> set[Any]:
    """Those that hold quantities, and so are set to the right."""
    return {
        name
        for name in table
        if _numbers(table[name]) and (name in NUMERIC or not _known(name, table))
    }


def cell_marks(table: Columns, names: Sequence[str]) -> list[tuple[str, ...]]:
    """For each cell its status, if it holds one."""
    columns = (
        [
            each if _is_status(name) and each in STATUS_COLOURS else ""
            for each in _values(table[name])
        ]
        for name in names
    )
    return list(zip(*columns, strict=True))


def _is_status(name: object) -> bool:
    return str(name) in COLUMNS and COLUMNS[str(name)].kind == "status"


def number_format(text: str) -> str:
    """The spreadsheet format under which a number reads as this text."""
    if text.startswith(("<", ">")):
        return f'"{text}";"{text}"'
    if "e" in text:
        return "General"
    decimals = len(text.rstrip("%").partition(".")[2])
    return (
        ("#,##0" if "," in text else "0") + f".{'0' * decimals}".rstrip(".") + "%" * ("%" in text)
    )


def _known(name: Any, table: Columns) -> Column | None:
    """A user's column may have one of kschart's names and another meaning."""
    known = COLUMNS.get(str(name))
    if known is None or not (name == "score" or known.kind == "rate"):
        return known
    numbers = _numbers(table[name])
    in_percent = any(abs(each) > 1.001 for each in numbers)
    return None if in_percent or (name == "score" and numbers) else known


def _plain_writer(numbers: list[Any]) -> Callable[[float], str]:
    """For a column of the user's, where a whole number may be a year or an account."""
    finite = [abs(each) for each in numbers if abs(each) < np.inf]
    if all(each % 1 == 0 for each in finite):
        return lambda value: str(value) if isinstance(value, Integral) else f"{value:.15g}"
    if min(finite) >= 100:
        return "{:,.2f}".format
    return lambda value: fixed(value, 4)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _numbers(column: Any) -> list[Any]:
    return list(filter(_is_number, _values(column)))


def _values(column: Any) -> list[Any]:
    return list(np.asarray(column, object))


def _keys(table: Columns) -> list[str]:
    keys = [name for name, each in COLUMNS.items() if each.total == "key" and name in table]
    # Each feature's bins add up in each period.
    return keys + [name for name in ("period", "feature") if name in table and "feature" in table]


def flattened(table: pd.DataFrame, argument: str) -> pd.DataFrame:
    """With one row of distinct headers, and an index that says something as its first columns."""
    if any(table.index.names) or table.index.dtype.kind not in "iu":
        names = ["" if name is None else name for name in table.index.names]
        if len(names) > 1:
            names = [name or " " * at for at, name in enumerate(names)]
        repeats = set(names) <= set(table.columns)  # as after set_index(drop=False)
        table = table.reset_index(names=names, drop=repeats, allow_duplicates=True)
    headers = [
        " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name) for name in table
    ]
    if len(set(headers)) < len(headers):
        raise InputError(f"{argument} has columns of the same name. Rename or drop them.")
    return table.set_axis(headers, axis=1).reset_index(drop=True)


def parts_by(table: pd.DataFrame, keys: list[str]) -> list[pd.DataFrame]:
    """The rows of each combination of the keys, in the order in which they first occur."""
    if not keys:
        return [table]
    owner = table.groupby(keys, sort=False, dropna=False, observed=True).ngroup()
    return [part for _, part in table.groupby(owner, sort=False)]


def with_totals(table: pd.DataFrame) -> pd.DataFrame:
    """A table of bins with a total row under each score and sample; any other table as it is."""
    if "bin" not in table or not len(table):
        return table.reset_index(drop=True)
    rows = []
    for part in parts_by(table, _keys(table)):
        totals = {name: _total(part, name) for name in part}
        totals |= {name: part[name].iloc[0] for name in _keys(table)}
        rows += [*part.to_dict("records"), {**totals, "bin": TOTAL}]
    return pd.DataFrame(rows, columns=table.columns)


def _total(part: pd.DataFrame, name: Any) -> Any:
    match COLUMNS[name].total if name in COLUMNS else None:
        case "sum":
            return part[name].sum(min_count=1)
        case "max":
            return part[name].max()
        case ("n_bad", "n") if "weight" in part:
            return float(ratio(part["weight_bad"].sum(), part["weight"].sum()))
        case ("n_bad", "n") if "n_labelled" in part:
            return float(ratio(part["n_bad"].sum(), part["n_labelled"].sum()))
        case (top, bottom) if top in part and bottom in part and part[bottom].sum():
            return part[top].sum() / part[bottom].sum()
    return False if part[name].dtype == bool else np.nan


def row_marks(table: Columns) -> list[str]:
    """For each row: "total", "peak" where KS is reached, "flag", or nothing."""
    marks = np.full(len(table[next(iter(table))]), "", dtype=object)
    for name in COLUMNS.keys() & set(table):
        if COLUMNS[name].kind == "alert":
            kinds = str if name == "failed" else (bool, np.bool_)
            raised = (isinstance(v, kinds) and v for v in _values(table[name]))
            marks[list(map(bool, raised))] = "flag"
    if "cum_bad" in table and "ks" in table and np.asarray(table["ks"]).dtype.kind == "f":
        names = [table[name] for name in _keys(table)]
        peaks: dict[Any, tuple[float, int]] = {}
        for at, (ks, *group) in enumerate(zip(table["ks"], *names, strict=True)):
            if ks > peaks.get(tuple(group), (-1, 0))[0]:
                peaks[tuple(group)] = ks, at
        marks[[at for _, at in peaks.values()]] = "peak"
    if "bin" in table:
        marks[[isinstance(each, str) and each == TOTAL for each in _values(table["bin"])]] = "total"
    if "grade" in table:
        marks[[isinstance(each, str) and each == WHOLE for each in _values(table["grade"])]] = (
            "total"
        )
    return list(marks)
