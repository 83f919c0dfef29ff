"""Find the columns that the arguments name, and check that their rows belong together."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias, TypeVar

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.columns import Column, refuse_pandas_on_spark, to_column
from kschart.inputs.spelling import fold, nearest, quoted, token
from kschart.stats.arrays import Array

Read = TypeVar("Read")
Deferred: TypeAlias = Mapping[str, Callable[[], Read]]

_PERIOD_LENGTH = "[dwmqy][es]?|da(y|ily)|(week|month|quarter|year)(s|ly)?"


def is_name(held: object) -> bool:
    return isinstance(held, str | int | np.integer) and not isinstance(held, bool)


def check_name(argument: str, name: object, known: Sequence[object]) -> None:
    if name not in known:
        hint = _mix_up(argument, name) or nearest(name, known)
        raise InputError(
            f"{argument}={name!r} is not a column of data.{hint} "
            f"The columns are {quoted(known, 12)}."
        )
    if list(known).count(name) > 1:
        raise InputError(f"{argument}={name!r} names several columns of data. Rename or drop one.")


def _mix_up(argument: str, name: object) -> str:
    if argument == "frequency" and re.fullmatch(_PERIOD_LENGTH, fold(str(name))):
        return " frequency= counts loans; to group dates, pass freq= ('D', 'W', 'M', 'Q' or 'Y')."
    return ""


def as_frame(held: Any) -> Any:
    """`held` as something with `.columns` and `[name]`, or `None` if it is no table."""
    if isinstance(held, pd.DataFrame):
        return held
    if held is None or isinstance(held, np.ndarray | pd.Series | list | tuple | str):
        return None
    frame = nw.from_native(held, eager_only=True, pass_through=True)
    return frame if isinstance(frame, nw.DataFrame) else None


def column_names(data: Any) -> list[Any]:
    """Those of `data=`, in memory or not."""
    if data is None or isinstance(data, Mapping | pd.DataFrame):
        return Source(data).names
    return list(nw.from_native(data).collect_schema().names())


class Source:
    """The `data=` argument, which may be absent."""

    def __init__(self, data: Any) -> None:
        refuse_pandas_on_spark("data", data)
        self.frame = data if isinstance(data, Mapping) else as_frame(data)
        if self.frame is None and data is not None:
            raise InputError(
                f"data must be a table (pandas, Polars, PyArrow, DuckDB or PySpark) or a dict of "
                f"columns; found {type(data).__name__}."
            )
        self.names = [] if data is None else list(getattr(self.frame, "columns", self.frame))
        self._times = Counter(self.names)

    def column(self, argument: str, held: Any) -> Column:
        if is_name(held) and (self.frame is not None or isinstance(held, str)):
            if self.frame is None:
                raise InputError(
                    f"{argument}={held!r} is a column name, so pass the table as data=."
                    f"{_mix_up(argument, held)}"
                )
            self.check(argument, held)
            return to_column(argument, self.frame[held], str(held))
        if as_frame(held) is None and not self.lists_names(held):
            return to_column(argument, held)
        columns = self.columns(argument, held)
        if len(columns) != 1:
            found = quoted(column.name for column in columns)
            raise InputError(f"{argument} has {len(columns)} columns ({found}). Pass one column.")
        return columns[0]

    def columns(self, argument: str, held: Any) -> list[Column]:
        """One column, or several given as a list of names, a dict or a frame."""
        return [read() for read in self.deferred(argument, held).values()]

    def deferred(self, argument: str, held: Any) -> Deferred[Column]:
        """The same by name, to be read one at a time."""
        frame, source = as_frame(held), self
        if isinstance(held, Mapping):
            named = list(held.items())
        elif frame is not None:
            source = Source(frame)
            named = [(name, name) for name in source.names]
        elif self.lists_names(held):
            named = [(name, name) for name in dict.fromkeys(held)]
        else:
            column = self.column(argument, held)
            return {column.name or "score": lambda: column}
        for _, each in named:
            if frame is not None or (is_name(each) and source.frame is not None):
                source.check(argument, each)

        def read(name: str, each: Any) -> Column:
            if frame is not None:
                return to_column(argument, frame[each], name)
            return replace(self.column(argument, each), name=name)

        found = {str(name): partial(read, str(name), each) for name, each in named}
        if len(found) < len(named):
            raise InputError(f"{argument} has columns whose names read the same. Rename one.")
        return dict(found)

    def check(self, argument: str, name: Any) -> None:
        if self._times[name] != 1:
            check_name(argument, name, self.names)

    def lists_names(self, held: Any) -> bool:
        listed = isinstance(held, list | tuple | range | pd.Index) or (
            isinstance(held, np.ndarray) and held.ndim == 1 and held.dtype.kind in "OU"
        )
        if self.frame is None or not listed or not all(map(is_name, held)):
            return False
        known = all(name in self._times for name in held)
        if all(isinstance(name, str) for name in held):
            return known or len(held) != len(self.frame)
        return known and len(held) != len(self.frame)  # whole numbers are more often values

    def empty_rows(
        self, columns: Sequence[Column], more: Collection[Callable[[], Column]]
    ) -> Array | None:
        """Rows that hold nothing at all, as spreadsheets leave them.

        With two columns a row of two missing values may be a loan, so it is kept and counted.
        """
        whole_table = self.frame is not None and len(self.names) > len(columns) + len(more)
        if (len(self.names) if whole_table else len(columns) + len(more)) < 3:
            return None
        if any(c.levels is None and c.values.dtype.kind in "biu" for c in columns):
            return None
        rows = np.flatnonzero(min(columns, key=lambda c: len(c.levels or ())).missing())
        for column in columns:
            rows = rows[column.take(rows).missing()] if len(rows) else rows
        for read in more:
            rows = rows[read().take(rows).missing()] if len(rows) else rows
        if whole_table and len(rows) and not isinstance(self.frame, Mapping):
            if len(self.frame) != len(columns[0]):
                return None
            part = (
                self.frame.iloc[rows] if isinstance(self.frame, pd.DataFrame) else self.frame[rows]
            )
            cells = part.to_numpy(object) if isinstance(part, pd.DataFrame) else part.rows()
            rows = rows[[all(token(cell) is None for cell in row) for row in cells]]
        return rows if len(rows) else None


def check_aligned(columns: Sequence[Column]) -> None:
    """Rows pair by position, which is safe only where no index says otherwise."""
    first = columns[0]
    for column in columns:
        if len(column) != len(first):
            raise InputError(
                f"{first} has {len(first):,} rows but {column} has {len(column):,}. "
                "Pass one value for each loan in both."
            )
    if not len(first):
        raise InputError(f"{first} has no rows. Check the filter that made it.")
    indexed = [(column, column.index) for column in columns if column.index is not None]
    leader = next((pair for pair in indexed if not _is_default(pair[1])), None)
    if leader is None:
        return
    for column, index in indexed:
        if index is leader[1] or index.equals(leader[1]):
            continue
        own, led = index.to_flat_index(), leader[1].to_flat_index()
        same_labels = bool(own.isin(led).all() and led.isin(own).all())
        if same_labels or not _is_default(index):
            found = (
                "the same index labels in different orders" if same_labels else "different indexes"
            )
            raise InputError(
                f"{leader[0]} and {column} have {found}, so it is unclear which rows belong "
                "together. Pair them by label with .reindex(), or by position with .to_numpy()."
            )


def _is_default(index: "pd.Index[Any]") -> bool:
    return bool(index.equals(pd.RangeIndex(len(index))))
