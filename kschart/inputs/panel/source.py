"""What both sources of a panel give, and the faults that both report."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from kschart.errors import InputError
from kschart.inputs.columns import Column
from kschart.inputs.panel.keys import Key
from kschart.inputs.spelling import quoted
from kschart.stats.arrays import Array, Floats

# Arrays of one shape: the loans as "n", and their "amount" where there is one.
Sums: TypeAlias = dict[str, Array]

MOST_CELLS = 20_000_000


class CohortSums(NamedTuple):
    """By segment and origin, and all but `loans` by month on book too."""

    loans: Sums
    known: Array  # rows with an outcome
    n_unlabelled: int
    bad: Sums
    first_bad: Sums


class PanelSource(Protocol):
    columns: dict[str, Column]  # to be read as keys: all rows, or the distinct values
    rows: dict[str, Floats]  # where they are the distinct values, how many rows have each

    def use(self, keys: Mapping[str, Key], needed: Sequence[str]) -> None:
        """Take the keys as read. Empty rows go; any other needs its loan and the `needed`."""

    def cohort_sums(self) -> CohortSums: ...

    def steps(self, horizon: int) -> Sums:
        """By period, segment, state and end, as in `Histories.steps`. Rows need a state."""

    def crossed(self, roles: Sequence[str]) -> Sums:
        """By these keys, each with a last place for missing values."""


def places(keys: Mapping[str, Key], role: str) -> int:
    """How many codes a key has, with that for missing. One that was not given has one."""
    return keys[role].size + 1 if role in keys else 1


def checked_shape(*shape: int) -> tuple[int, ...]:
    if math.prod(shape) > MOST_CELLS:
        raise InputError(
            f"data makes {math.prod(shape):,} cells; the limit is {MOST_CELLS:,}. "
            "Pass months in place of days, or fewer segments or states."
        )
    return shape


def summed(cells: Array, shape: tuple[int, ...], n: Array | None, amount: Array | None) -> Sums:
    size = math.prod(shape)
    sums: Sums = {"n": np.bincount(cells, n, size).astype(np.int64).reshape(shape)}
    if amount is not None:
        sums["amount"] = np.bincount(cells, amount, size).astype(np.float64).reshape(shape)
    return sums


def lacking(where: object, count: int) -> InputError:
    return InputError(
        f"{where} is missing in {count:,} of the rows that hold something else. "
        "Fill it in, or drop those rows."
    )


def repeated(loan: Any, time: Key, code: int) -> InputError:
    return InputError(
        f"Loan {quoted([loan])} has several rows for {time.where} {time.label(code)}. Keep one "
        "row for each loan and month: drop repeats, and check for a join that multiplied rows. "
        "IDs are compared without their case and padding."
        + " For days or weeks, pass freq=."
        * time.where.startswith("period")
    )


def changing(loan: Any, role: str, where: object, values: Sequence[Any]) -> InputError:
    problem, fix = {
        "cohort": ("is in two cohorts", "Give all its rows its opening date."),
        "by": ("is in two segments", "Give all its rows the segment in which it opened."),
        "amount": ("has two amounts", "Pass what was lent, and the balance as bad_amount=."),
    }[role]
    return InputError(f"Loan {quoted([loan])} {problem}: {where} has {quoted(values)}. {fix}")
