"""Which rows are the same loan. Case, padding and a float's ".0" make no difference."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.coding import looked_up
from kschart.inputs.columns import Column
from kschart.inputs.spelling import MISSING_TEXT, NONE_TEXT, shown
from kschart.stats.arrays import Array

_NO_ID = sorted({*MISSING_TEXT, NONE_TEXT})


@dataclass(frozen=True)
class LoanIds:
    """Codes are below `size`, which itself means missing. Some may have no rows."""

    codes: Array
    size: int
    names: Sequence[Any] | Array


def read_loan_ids(column: Column) -> LoanIds:
    values = column.values
    if column.levels is not None:
        if _are_plain(column.levels) and values.min() >= 0:
            return LoanIds(values, len(column.levels), column.levels)
        texts = [_plain(each if isinstance(each, str) else shown(each)) for each in column.levels]
        plain = pd.Series(texts, dtype=object)
        places, found = pd.factorize(plain.mask(plain.isin(_NO_ID)))
        table = np.append(np.where(places < 0, len(found), places), len(found))
        names = np.empty(len(found) + 1, object)
        names[table[:-1]] = np.fromiter(column.levels, object)
        return LoanIds(looked_up(table, values), len(found), names)
    if values.dtype.kind == "M":
        raise InputError(f"{column} holds dates, not IDs. Check the order of the arguments.")
    if values.dtype.kind in "iu":
        low, high = int(values.min()), int(values.max())
        if high - low < 2 * len(values) and high < 2**63:  # near enough to be their own codes
            low = 0 if 0 <= low <= high - low else low
            codes = values.astype(np.intp, copy=False)
            return LoanIds(codes - low if low else codes, high - low + 1, range(low, high + 1))
    codes, names = pd.factorize(values)
    if values.dtype.kind == "f":
        check_whole_ids(column, names, single=values.dtype == np.float32)
        codes[codes < 0] = len(names)
    return LoanIds(codes, len(names), names)


def read_accounts(column: Column) -> Array:
    """A code for each row, where every row must have an account."""
    ids = read_loan_ids(column)
    if count := np.count_nonzero(ids.codes == ids.size):
        raise InputError(
            f"{column} is missing in {count:,} rows, which may or may not repeat other accounts. "
            "Fill it in, with a new ID for each row that stands alone."
        )
    return ids.codes


def check_whole_ids(where: object, ids: Array, *, single: bool) -> None:
    if (np.abs(ids) >= 2 ** (24 if single else 53)).any():
        raise InputError(
            f"{where} holds IDs too long for a float, so different loans may look the same. "
            "Read the column as text, or as integers with no missing values."
        )


def plain_ids(text: nw.Expr) -> nw.Expr:
    """The same reading of text, in an engine."""
    plain = text.str.replace_all("^[\\s\u00a0\u3000]+|(?:[.]0+)?[\\s\u00a0\u3000]*$", "")
    return nw.when(~plain.str.to_lowercase().is_in(_NO_ID)).then(plain.str.to_lowercase())


def _are_plain(levels: Sequence[Any]) -> bool:
    """Whether no two can mean the same, and none means missing; told without a loop in Python."""
    if pd.api.types.infer_dtype(levels, skipna=False) != "string":
        return False
    text = "\0".join(["", *levels, ""])
    lower = text.lower()
    one_case = text.isascii() and text in (lower, text.upper())
    odd = (".", " ", *"\t\n\v\f\r\x1c\x1d\x1e\x1f", *(f"\0{each}\0" for each in _NO_ID))
    return one_case and not any(each in lower for each in odd)


def _plain(text: str) -> str:
    text = text.strip().lower()
    whole, point, decimals = text.rpartition(".")
    return whole if point and decimals and not decimals.strip("0") else text
