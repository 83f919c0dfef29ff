"""Array types and the arithmetic that every module shares."""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Direction: TypeAlias = Literal["bad", "good"]
Interval: TypeAlias = tuple[float, float]

Z_95 = 1.959963984540054
NO_INTERVAL: Interval = (np.nan, np.nan)


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """Divide, with NaN where there is nothing to divide by."""
    divisor = np.asarray(bottom, dtype=np.float64)
    quotient: Floats = np.divide(top, np.where(divisor == 0, np.nan, divisor))
    return quotient


def inner(left: Array, right: Array) -> float:
    """Sum of products. BLAS is avoided: its sums depend on the number of threads."""
    return float(np.einsum("i,i", left, right))


def running_total(amounts: Array) -> Floats:
    """Cumulative sums, starting with a zero."""
    total = np.empty(len(amounts) + 1)
    total[0] = 0
    np.add.accumulate(amounts, out=total[1:], dtype=np.float64)
    return total


def run_bounds(ordered: Array) -> Ints:
    """Where each run of equal values starts, and where the last one ends."""
    changes = np.empty(len(ordered) + 1, dtype=bool)
    changes[0] = changes[-1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:-1])
    return changes.nonzero()[0]
