"""Scores and weights as arrays of numbers."""

from dataclasses import dataclass

import numpy as np

from kschart.errors import InputError
from kschart.inputs.columns import Column
from kschart.inputs.numerals import read_numbers
from kschart.inputs.spelling import quoted, shown, token
from kschart.stats.arrays import Array, Floats


@dataclass(frozen=True)
class Scale:
    """What the numbers of a score stand for."""

    grades: tuple[str, ...] | None = None  # the name of each score 0, 1, 2, ...
    single: bool = False  # the scores were float32

    def held(self, numbers: Floats) -> Floats:
        """Edges or cut-offs in the score's own precision, so that 0.1 sits on the edge 0.1."""
        with np.errstate(over="ignore"):
            return numbers.astype(np.float32).astype(np.float64) if self.single else numbers


def read_score(column: Column) -> tuple[Array, Scale]:
    if column.levels is not None and column.ordered and read_numbers(column, column.levels)[1]:
        ranks = [np.nan if token(level) is None else at for at, level in enumerate(column.levels)]
        grades = tuple(shown(level) for level in column.levels)
        return np.array([*ranks, np.nan])[column.values], Scale(grades)
    advice = (
        "Correct it or set it to missing. If these are grades, give their order with "
        "pd.Categorical(values, categories=[...], ordered=True), or in Polars with pl.Enum."
    )
    return numbers_of(column, advice), Scale(single=column.values.dtype == np.float32)


def numbers_of(column: Column, advice: str) -> Array:
    values = column.values
    if column.levels is not None:
        codes, levels = column.coded()
        numbers, strangers = read_numbers(column, levels)
        if strangers:
            found = quoted(sorted((levels[at] for at in strangers), key=shown))
            raise InputError(f"{column} holds text that is no number: {found}. {advice}")
        return np.append(numbers, np.nan)[codes]
    if values.dtype.kind == "M":
        raise InputError(f"{column} holds dates, not numbers. Check the order of the arguments.")
    if values.dtype.kind == "f":
        return values.astype(np.float64, copy=False)
    return values.view(np.uint8) if values.dtype.kind == "b" else values


def read_amounts(column: Column) -> tuple[Floats, bool]:
    """Weights or frequencies, finite and not negative; and whether any is zero."""
    amounts: Floats = numbers_of(column, "Correct it.").astype(np.float64, copy=False)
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
