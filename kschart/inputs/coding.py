"""Turn a column into codes and levels, quickly. The code -1 means missing."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from kschart.stats.arrays import Array
from kschart.stats.parallel import WORTH_THREADS, in_blocks, map_in_threads

Coded: TypeAlias = tuple[Array, Sequence[Any]]

GLIMPSE = 2_000  # rows
FEW_LEVELS = 3


def looked_up(table: Array, codes: Array) -> Array:
    """`table[codes]`, in blocks, so that narrow codes are never widened all at once."""
    found = np.empty(len(codes), table.dtype)
    in_blocks(lambda block: table.take(codes[block], out=found[block], mode="wrap"), len(codes))
    return found


def coded_numbers(values: Array) -> Coded:
    """Datetimes are coded by their day."""
    if values.dtype.kind != "M":
        return coded_objects(values)
    codes, days = pd.factorize(values.astype("datetime64[D]").view(np.int64))
    return codes, days.view("datetime64[D]").tolist()


def counted_from_least(values: Array) -> tuple[Array, Array] | None:
    """Whole numbers or days that lie close together, as steps from the least, with their values.

    This is several times as fast as hashing. `None` for other values, or where some are missing.
    """
    if values.dtype.kind not in "iM":
        return None
    numbers, day = values, 1
    if values.dtype.kind == "M":
        numbers = values.view(np.int64)
        day = int(np.timedelta64(1, "D").astype(values.dtype.str.replace("M8", "m8")).astype(int))
    ends = np.array(in_blocks(lambda at: (numbers[at].min(), numbers[at].max()), len(values)))
    if not day or ends.min() == np.iinfo(np.int64).min:
        return None
    low, high = int(ends.min()) // day, int(ends.max()) // day
    if high - low >= 2**15:
        return None
    steps = np.empty(len(values), np.int16)

    def count(at: slice) -> None:
        whole = numbers[at] // day if day > 1 else numbers[at]
        np.subtract(whole, low, out=steps[at], dtype=np.int64, casting="unsafe")

    in_blocks(count, len(values))
    return steps, (low + np.arange(high - low + 1)).astype(
        "datetime64[D]" if numbers is not values else int
    )


def arrow_text(values: Any) -> "nw.Series[Any] | None":
    """A pandas series of text that Arrow holds, without a copy."""
    if not getattr(values.dtype, "storage", "").startswith("pyarrow"):
        return None
    text: nw.Series[Any] = nw.from_native(values.array.__arrow_array__(), series_only=True)
    return text


def coded_objects(values: Any) -> Coded:
    text = arrow_text(values) if len(values) >= WORTH_THREADS else None
    if text is not None and (found := _by_comparing(text)):
        return found
    codes, levels = pd.factorize(values)
    return codes, levels.tolist()


def coded_fixed_text(values: Array) -> Coded:
    """numpy's own text, by a 64-bit hash: making a string of each row is far slower."""
    if len(values) < GLIMPSE:
        return coded_objects(values.astype(object))
    letters: Array = np.ascontiguousarray(values).view(
        np.uint32 if values.dtype.kind == "U" else np.uint8
    )
    letters = letters.reshape(len(values), -1)
    factors = (
        np.random.RandomState(0).randint(2**63, size=letters.shape[1], dtype=np.uint64) * 2 + 1
    )
    codes, hashes = pd.factorize(
        np.concatenate(in_blocks(lambda block: letters[block] @ factors, len(values)))
    )
    examples = np.empty(len(hashes), np.intp)
    examples[codes] = np.arange(len(codes))
    return codes, values[examples].tolist()


def coded_narwhals_text(series: "nw.Series[Any]", levels: Sequence[Any] | None) -> Coded:
    text = series.cast(nw.String)
    if levels is None:
        if found := _by_comparing(text):
            return found
        levels = text.drop_nulls().unique().to_list()
    if not levels:
        return np.full(len(text), -1), []
    codes = text.replace_strict(levels, list(range(len(levels))), return_dtype=nw.Int32)
    return codes.fill_null(-1).to_numpy(), levels


def _by_comparing(text: "nw.Series[Any]") -> Coded | None:
    """For labels, two comparisons beat hashing every row; `None` if other values turn up."""
    levels = text.head(GLIMPSE).drop_nulls().unique().to_list()
    if not 0 < len(levels) <= FEW_LEVELS:
        return None
    equal = map_in_threads(
        lambda level: (text == level).fill_null(False).to_numpy().view(np.int8), levels, len(text)
    )
    codes = sum(rows * np.int8(at) for at, rows in enumerate(equal, 1))
    return (np.asarray(codes - 1), levels) if np.count_nonzero(codes) == text.count() else None
