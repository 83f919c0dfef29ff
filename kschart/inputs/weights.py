"""Weights and frequencies."""

from collections.abc import Mapping

import numpy as np

from kschart.errors import InputError
from kschart.inputs.columns import Column, numbers_of
from kschart.inputs.numerals import read_numbers
from kschart.inputs.spelling import quoted, shown
from kschart.stats.arrays import Array, Floats


def row_weights(given: Mapping[str, Floats]) -> dict[str, Floats]:
    """From `frequency` and `sample_weight`, to what `Rows` holds."""
    loans, weight = given.get("frequency"), given.get("sample_weight")
    if loans is not None and weight is not None:
        return {"loans": loans, "weight": loans * weight, "square": loans * weight**2}
    return {"loans" if role == "frequency" else "weight": each for role, each in given.items()}


def numbers_in(column: Column) -> Array:
    """A column that must hold numbers, be it as text. NaN means missing."""
    if column.levels is None:
        return numbers_of(column)
    codes, levels = column.coded()
    numbers, texts = read_numbers(column, levels)
    if texts:
        found = quoted(sorted((levels[at] for at in texts), key=shown))
        raise InputError(f"{column} holds text that is no number: {found}. Correct it.")
    return np.asarray(np.append(numbers, np.nan)[codes])


def read_amounts(column: Column) -> Floats:
    """Money: finite and not negative. Unlike a weight of 0, an amount of 0 keeps its row."""
    amounts: Floats = numbers_in(column).astype(np.float64, copy=False)
    low, high = amounts.min(initial=0), amounts.max(initial=0)
    if np.isnan(low):
        raise InputError(f"{column} has missing values. Fill them, with 0 where there is no money.")
    if low < 0 or high == np.inf:
        raise InputError(
            f"{column} has the negative or infinite value {low if low < 0 else high:g}. Correct it."
        )
    return amounts


def read_weights(column: Column) -> tuple[Floats, bool]:
    """Weights or frequencies, finite and not negative; and whether any is zero."""
    amounts: Floats = numbers_in(column).astype(np.float64, copy=False)
    low, high = amounts.min(), amounts.max()
    if np.isnan(low):
        raise InputError(f"{column} has missing values. Fill them, with 0 to leave those rows out.")
    if low < 0 or high == np.inf:
        raise InputError(
            f"{column} has the negative or infinite value {low if low < 0 else high:g}. "
            "Correct it, or set it to 0 to leave the row out."
        )
    if high == 0:
        raise InputError(f"{column} is 0 in every row, which leaves no rows. Check the column.")
    if not 1e-60 < high < 1e60:
        raise InputError(
            f"{column} peaks at {high:g}, outside the limits 1e-60 to 1e60. Rescale it."
        )
    if column.argument == "frequency" and (amounts != np.rint(amounts)).any():
        raise InputError(
            f"{column} counts loans, but holds {amounts[amounts != np.rint(amounts)][0]:g}. "
            "Pass weights that are not counts as sample_weight=."
        )
    return amounts, bool(low == 0)
