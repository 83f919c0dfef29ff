"""A lazy table's columns in types that every engine treats alike, and back again once counted."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from kschart.errors import InputError
from kschart.inputs.columns import Column, to_column
from kschart.inputs.context import AMOUNTS, ROLES, argument_of
from kschart.inputs.dates import TIME_OF_DAY
from kschart.inputs.source import check_name
from kschart.inputs.spelling import PLAIN_NUMBER, natural_order, quoted
from kschart.inputs.weights import read_amounts, read_weights

DATED = ("features", "expected", "actual")  # the values that may be dates
_MICROSECONDS_A_DAY = 86_400e6
_SPARK_ADVICE = {
    "vector": "is a Spark ML vector. Add the bad class's probability as a column, with "
    "pyspark.ml.functions.vector_to_array({name!r})[1], and pass that.",
    "interval": "holds Spark intervals. Add the number of days as a column, with datediff(), "
    "and pass that.",
}


class Schema:
    """In `frame`, columns go by position.

    Names may repeat, "a.b" is a field to Spark and DuckDB, and "*" a pattern to Polars.
    """

    def __init__(self, data: Any) -> None:
        source = nw.from_native(data)
        native, engine = source.to_native(), source.implementation
        is_sql = engine.is_spark_like() or engine.is_duckdb()
        self.names = list(native.columns) if is_sql else source.collect_schema().names()
        self._safe = safe = [f"kschart_{at}" for at in range(len(self.names))]
        self._spark_types = dict(native.dtypes) if engine.is_spark_like() else {}
        if engine.is_spark_like():
            self.frame = nw.from_native(native.toDF(*safe))
        elif engine.is_duckdb():
            numbered = ", ".join(f"#{at + 1} AS {name}" for at, name in enumerate(safe))
            self.frame = nw.from_native(native.project(numbered))
        else:
            self.frame = source.rename(dict(zip(self.names, safe, strict=True)))
        self._types = self.frame.collect_schema().dtypes()
        self._places = {name: at for at, name in enumerate(self.names)}
        self.dtypes = dict(zip(self.names, self._types, strict=True))
        self._engine = engine

    def check(self, argument: str, name: object) -> None:
        if not isinstance(name, str):
            raise InputError(f"With a lazy table, {argument} must be a column name, not values.")
        check_name(argument, name, self.names)

    def raw(self, name: str) -> nw.Expr:
        return nw.col(self._safe[self._places[name]])

    def narrowed(self, frame: Any, names: Sequence[str]) -> Any:
        """Only these columns. DuckDB checks each expression against every column that is there."""
        safe = list(dict.fromkeys(self._safe[self._places[name]] for name in names))
        if self._engine.is_duckdb():
            return nw.from_native(frame.to_native().project(", ".join(safe)))
        return frame.select(*safe)

    def holds_text(self, name: str) -> bool:
        dtype = self.dtypes[name]
        return not (is_numeric(dtype) or dtype.is_temporal() or dtype == nw.Enum)

    def plain(self, argument: str, name: str) -> nw.Expr:
        """Values as floats or text. Companions keep integers and days, with NaN as null."""
        column, dtype = self.raw(name), self.dtypes[name]
        is_value = argument_of(argument) not in ROLES
        for kind, advice in _SPARK_ADVICE.items():
            if self._spark_types.get(name, "").startswith(kind):
                raise InputError(f"The column {name!r} {advice.format(name=name)}")
        if dtype == nw.Datetime or dtype == nw.Date:
            if is_value and argument not in DATED:
                raise InputError(
                    f"The column {name!r} holds dates, not numbers. "
                    "Check the order of the arguments."
                )
            days = column.dt.date() if dtype == nw.Datetime else column
            return days.cast(nw.String) if is_value else days
        if dtype.is_nested():
            raise InputError(
                f"The column {name!r} must hold one plain value a row. Pick one out first."
            )
        if not is_numeric(dtype):
            text, timed = column.cast(nw.String), argument == "period" and self.holds_text(name)
            return text.str.replace_all(TIME_OF_DAY, "") if timed else text
        if dtype == nw.Boolean:
            column = column.cast(nw.Int32)
        if dtype == nw.Duration:
            column = column.dt.total_microseconds()
        if is_value or dtype.is_decimal():
            return column.cast(nw.Float64)
        return column.cast(nw.Float64).fill_nan(None) if dtype.is_float() else column

    def as_weights(self, role: str, name: str) -> nw.Expr:
        column, dtype = self.plain(role, name), self.dtypes[name]
        if dtype.is_temporal():
            raise InputError(f"{role} ({name!r}) holds dates or times. Pass a column of numbers.")
        if is_numeric(dtype):
            return column.cast(nw.Float64)
        text = column.str.strip_chars().str.to_lowercase()
        is_plain = text.str.contains(r"^[+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:e[+-]?[0-9]+)?$")
        odd = self.frame.filter(~is_plain & (text != "")).select(odd=column).head(1_000).collect()
        if len(odd):
            (read_amounts if role in AMOUNTS else read_weights)(to_column(role, odd["odd"], name))
            raise InputError(
                f"{role} ({name!r}) holds text such as {quoted(odd['odd'].to_list(), 1)}. "
                "Cast it to a number in the table."
            )
        return nw.when(is_plain).then(text).cast(nw.Float64)

    def restored(self, argument: str, name: str, counted: Any) -> Column:
        """What came back of `plain`, as the column would have been read in memory."""
        column, dtype = to_column(argument, counted, name), self.dtypes[name]
        if dtype == nw.Duration:
            return replace(column, values=column.values / _MICROSECONDS_A_DAY)
        if dtype == nw.Float32:
            return replace(column, values=column.values.astype(np.float32))
        if dtype != nw.Enum or column.levels is None:
            return replace(column, boolean=dtype == nw.Boolean)
        levels = list(dtype.categories)
        place_of = {level: at for at, level in enumerate(levels)}
        places = np.array([*(place_of.get(each, -1) for each in column.levels), -1])
        # DuckDB makes an ENUM of every pandas category, so its order may be the alphabet's alone.
        ordered = self._engine.is_polars() or levels != sorted(levels)
        return replace(
            column, values=places[column.values], levels=levels, ordered=ordered, categorical=True
        )

    def all_missing(self, names: Sequence[str]) -> nw.Expr:
        return self._all_missing([self._places[name] for name in names])

    def empty_rows(self, used: Sequence[str]) -> nw.Expr | None:
        """The cheapest test for the rows that hold nothing at all; `None` if there are none."""
        if len(self.names) < 3:
            return None
        unused = self.frame.filter(blank := self.all_missing(used))
        if not len(unused.select(one=self._safe[self._places[used[0]]]).head(1).collect()):
            return None
        empty = self._all_missing(range(len(self.names)))
        kinds = set(unused.select(empty=empty).unique().collect()["empty"].to_list())
        return None if True not in kinds else empty if False in kinds else blank

    def _all_missing(self, places: Sequence[int]) -> nw.Expr:
        """By halves, for a chain of a thousand columns is too deep for Python and the engines."""
        if len(places) > 1:
            half = len(places) // 2
            return self._all_missing(places[:half]) & self._all_missing(places[half:])
        column = nw.col(self._safe[places[0]])
        return (column.fill_nan(None) if self._types[places[0]].is_float() else column).is_null()


def is_numeric(dtype: Any) -> bool:
    return bool(dtype.is_numeric() or dtype in (nw.Boolean, nw.Duration))


def as_grades(score: Column) -> Column:
    """An alphabetical ENUM is ranked where its names leave no doubt: A to G, A1 to G5, R1 to R9."""
    if score.ordered or not score.categorical or not score.levels:
        return score
    levels = list(score.levels)
    if any(map(PLAIN_NUMBER.fullmatch, levels)) or levels != sorted(levels, key=natural_order):
        return score
    letters = "".join(dict.fromkeys(level[:1].upper() for level in levels))
    lettered = ascii_uppercase.startswith(letters) and all(
        re.fullmatch(r"[A-Za-z]\d*", level) for level in levels
    )
    prefix = levels[0].rstrip("0123456789")
    numbered = all(level.removeprefix(prefix).isdecimal() for level in levels)
    return replace(score, ordered=lettered or numbered)
