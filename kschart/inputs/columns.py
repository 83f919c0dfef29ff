"""Any one-dimensional container becomes a `Column` of numbers, or of codes and levels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.coding import (
    coded_fixed_text,
    coded_narwhals_text,
    coded_numbers,
    coded_objects,
)
from kschart.inputs.parsing import EXACT_INTEGERS, as_days, as_fractions
from kschart.inputs.spelling import token
from kschart.stats.arrays import Array


@dataclass(frozen=True)
class Column:
    """`values` are numbers or datetimes; or, with `levels`, codes into them (-1 is missing).

    Text is read once per level, never once per row.
    """

    argument: str
    values: Array
    levels: Sequence[Any] | None = None
    ordered: bool = False  # the levels are grades
    categorical: bool = False  # the levels are a categorical's own, in its order
    boolean: bool = False  # 0 and 1 stand for False and True
    picked: bool = False  # rows were left out, so some levels may have none
    name: str | None = None
    index: "pd.Index[Any] | None" = None

    def __len__(self) -> int:
        return len(self.values)

    def __str__(self) -> str:
        return self.argument if self.name is None else f"{self.argument} ({self.name!r})"

    def take(self, rows: Array | slice) -> "Column":
        return replace(self, values=self.values[rows], picked=True, index=None)

    def coded(self) -> tuple[Array, Sequence[Any]]:
        """Codes, and the levels that occur."""
        if self.levels is None:
            codes, levels = coded_numbers(self.values)
            return codes, [bool(level) for level in levels] if self.boolean else levels
        if not (self.categorical or self.picked):
            return self.values, self.levels
        present = np.zeros(len(self.levels) + 1, dtype=bool)
        present[self.values] = True
        if present[:-1].all():
            return self.values, self.levels
        codes = np.append(present[:-1].cumsum() - 1, -1)[self.values]
        return codes, [level for level, used in zip(self.levels, present, strict=False) if used]

    def missing(self) -> Array:
        if self.levels is None:
            return np.asarray(pd.isna(self.values))
        return np.array([*(token(level) is None for level in self.levels), True])[self.values]


def joined(columns: Sequence[Column]) -> Column:
    """One after another, as codes and levels."""
    if len(columns) == 1:
        return columns[0]
    codes: list[Array] = []
    levels: list[Any] = []
    for own_codes, own_levels in (column.coded() for column in columns):
        codes.append(np.where(own_codes < 0, -1, own_codes.astype(np.intp) + len(levels)))
        levels += own_levels
    merged, distinct = coded_objects(np.fromiter(levels, object))
    return Column(
        " or ".join(map(str, columns)),
        np.append(merged, -1)[np.concatenate(codes)],
        distinct,
        ordered=any(column.ordered for column in columns),
        categorical=any(column.categorical for column in columns),
    )


def refuse_pandas_on_spark(argument: str, held: object) -> None:
    if type(held).__module__.startswith("pyspark.pandas"):
        raise InputError(
            f"{argument} is a pandas-on-Spark {type(held).__name__}. Pass its frame as "
            "data=frame.to_spark(), and the columns by name."
        )


def to_column(argument: str, held: Any, name: str | None = None) -> Column:
    if isinstance(held, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        series = held if isinstance(held, pd.Series) else pd.Series(held, copy=False)
        own_name = None if series.name is None else str(series.name)
        index = held.index if isinstance(held, pd.Series) else None
        return replace(_from_pandas(argument, series), name=name or own_name, index=index)
    if not isinstance(held, np.ndarray | list | tuple | range):
        refuse_pandas_on_spark(argument, held)
        if hasattr(held, "__arrow_c_array__") and type(held).__module__.startswith("pyarrow"):
            import pyarrow as pa

            held = pa.chunked_array([held])
        wrapped = nw.from_native(held, series_only=True, pass_through=True)
        if isinstance(wrapped, nw.Series):
            column = _from_narwhals(argument, wrapped.alias("value"))  # "^a$" is a Polars pattern
            return replace(column, name=name or wrapped.name or None)
    column = _from_array(argument, held)
    return column if name is None else replace(column, name=name)


def _from_array(argument: str, held: Any) -> Column:
    try:
        is_text = isinstance(held, list | tuple) and held and isinstance(held[0], str)
        values = np.asarray(held, object if is_text else None)
    except ValueError:
        raise InputError(
            f"{argument} has rows of different lengths. Pass one value a row."
        ) from None
    if values.ndim == 0:
        raise InputError(
            f"{argument} must be a list, array or Series with one value a row, or a column name "
            f"with data=; found {type(held).__name__} {held!r:.40}."
        )
    if values.ndim > 2 or (values.ndim == 2 and values.shape[1] != 1):
        hint = " If it comes from predict_proba, pass the bad class's column, [:, 1]."
        raise InputError(
            f"{argument} has shape {values.shape}, but needs one value a row."
            f"{hint if values.shape[1:] == (2,) else ' Pass one column.'}"
        )
    values = values.reshape(-1)
    if isinstance(held, np.ma.MaskedArray) and np.ma.is_masked(held):
        mask = np.ma.getmaskarray(held).reshape(-1)
        values = values.astype(values.dtype if values.dtype.kind in "fmM" else object)
        values[mask] = None
    if values.dtype.kind == "m":
        return Column(argument, values / np.timedelta64(1, "D"))
    if values.dtype.kind in "biufM":
        return Column(argument, values.astype(values.dtype.newbyteorder("="), copy=False))
    if values.dtype.kind in "US":
        return Column(argument, *coded_fixed_text(values))
    return _factorized(argument, values.astype(object, copy=False))


def _from_pandas(argument: str, series: "pd.Series[Any]") -> Column:
    dtype: Any = series.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy()
        return Column(
            argument, codes, dtype.categories.tolist(), bool(dtype.ordered), categorical=True
        )
    if isinstance(dtype, np.dtype):
        return _from_array(argument, series.to_numpy())
    if hasattr(dtype, "pyarrow_dtype"):
        return to_column(argument, cast(Any, series.array).__arrow_array__())
    if dtype.kind == "M":  # the day on the wall clock, which is the one that the business means
        return Column(argument, pd.DatetimeIndex(series).tz_localize(None).to_numpy())
    if dtype.kind == "m":
        return _from_array(argument, series.astype("timedelta64[ns]").to_numpy())
    if dtype.kind in "biuf":
        plain = np.dtype(getattr(dtype, "numpy_dtype", None) or dtype.subtype)
        if not series.hasnans:
            return Column(argument, series.to_numpy(plain))
        values = series.to_numpy(plain if plain.kind == "f" else float, na_value=np.nan)
        if plain.kind in "iu" and np.fmax.reduce(abs(values)) >= EXACT_INTEGERS:
            return _factorized(argument, series)
        return Column(argument, values, boolean=plain.kind == "b")
    return _factorized(argument, series)


def _from_narwhals(argument: str, series: "nw.Series[Any]") -> Column:
    dtype = series.dtype
    if dtype == nw.Datetime or dtype == nw.Date:
        naive = series.dt.replace_time_zone(None) if getattr(dtype, "time_zone", None) else series
        return Column(argument, naive.to_numpy())
    if dtype == nw.Duration:
        return _from_array(argument, series.to_numpy())
    if dtype.is_numeric() and not dtype.is_decimal():
        wide = dtype in (nw.Int128, nw.UInt128)
        values = (series.cast(nw.Float64) if wide else series).to_numpy()
        rounded = dtype.is_integer() and values.dtype.kind == "f" and len(values)
        if not (rounded and np.fmax.reduce(abs(values)) >= EXACT_INTEGERS):
            return Column(argument, values)
    if dtype == nw.Boolean:
        return Column(argument, series.cast(nw.UInt8).to_numpy(), boolean=True)
    if dtype == nw.String and (parsed := _parsed(argument, series)) is not None:
        return parsed
    if dtype == nw.String or dtype == nw.Categorical or dtype == nw.Enum:
        # Before 1.32, Polars orders a plain Categorical by first appearance.
        polars = series.implementation.is_polars()
        ordered = dtype == nw.Enum if polars else nw.is_ordered_categorical(series)
        grades = series.cat.get_categories().to_list() if ordered else None
        codes, texts = coded_narwhals_text(series, grades and [str(each) for each in grades])
        return Column(argument, codes, texts, ordered, categorical=ordered)
    return _factorized(argument, np.fromiter(series.to_list(), object))


def _parsed(argument: str, values: Any) -> Column | None:
    if argument in ("period", "cohort"):
        return Column(argument, *days) if (days := as_days(values)) else None
    numbers = as_fractions(values)
    return None if numbers is None else Column(argument, numbers)


def _factorized(argument: str, values: Any) -> Column:
    if (parsed := _parsed(argument, values)) is not None:
        return parsed
    try:
        return Column(argument, *coded_objects(values))
    except TypeError as error:
        raise InputError(f"{argument} must hold one plain value a row ({error}).") from None


def numbers_of(column: Column) -> Array:
    """A column without levels."""
    values = column.values
    if values.dtype.kind == "M":
        raise InputError(f"{column} holds dates, not numbers. Check the order of the arguments.")
    if values.dtype.kind == "f":
        return values.astype(np.float64, copy=False)
    return values.view(np.uint8) if values.dtype.kind == "b" else values
