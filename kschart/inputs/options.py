"""Checks on options, and the limits past which input is refused."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from kschart.errors import InputError
from kschart.inputs.spelling import fold, nearest, quoted
from kschart.stats.arrays import Floats

Choice = TypeVar("Choice", bound=str)

MOST_BINS = 100_000
MOST_SAMPLES = 500
MOST_PERIODS = 5_000
MOST_CELLS = 50_000  # samples times periods or grades
MOST_CATEGORIES = 10_000
MOST_GRADES = 30  # up to which each grade has a bin of its own
MOST_LISTED = 20  # columns of y_true, or of by
MOST_SCORES = 100
MOST_FEATURES = 5_000
EXACT_SCORES = 50_000  # distinct values of a big table's score


def choice(argument: str, value: object, allowed: Sequence[Choice]) -> Choice:
    for option in allowed:
        if isinstance(value, str) and fold(value) == fold(option):
            return option
    raise InputError(
        f"{argument}={value!r} is not one of {quoted(allowed, 12)}.{nearest(value, allowed)}"
    )


def check_count(argument: str, count: int, most: int) -> None:
    if not count:
        raise InputError(f"{argument} has no columns. Pass at least one.")
    if count > most:
        raise InputError(f"{argument} has {count:,} columns; the limit is {most:,}. Pass fewer.")


def share(argument: str, value: object, *, open_ended: bool = False) -> float:
    """A number within 0..1."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if 0 < number < 1 or (not open_ended and number in (0, 1)):
            return number
    raise InputError(f"{argument}={value!r} must be a share between 0 and 1, such as 0.05 for 5%.")


@dataclass(frozen=True)
class BinRule:
    """Either a count with its strategy, or explicit edges."""

    asked: int | None = None  # the count, where the user chose one
    strategy: str = "quantile"
    edges: Floats | None = None
    floor: float | None = None  # the share of an empty bin in PSI

    @property
    def count(self) -> int:
        return self.asked or 10


def bin_rule(arguments: Mapping[str, Any], *, allow_rank: bool = False) -> BinRule:
    """From the `bins`, `strategy` and `floor` among a public function's `locals()`."""
    bins, floor = arguments.get("bins"), arguments.get("floor")
    floor = None if floor is None else share("floor", floor, open_ended=True)
    strategy = arguments.get("strategy", "quantile")
    chosen = choice("strategy", strategy, ("quantile", "uniform", "rank"))
    if chosen == "rank" and not allow_rank:
        raise InputError(
            "strategy='rank' splits equal scores, so it makes no bins and serves KS alone. "
            "Use strategy='quantile' or 'uniform' here."
        )
    if bins is None:
        return BinRule(strategy=chosen, floor=floor)
    if isinstance(bins, Real) and not isinstance(bins, bool):
        if not (1 <= float(bins) <= MOST_BINS and float(bins).is_integer()):
            raise InputError(
                f"bins={bins} must be a whole number from 1 to the limit of {MOST_BINS:,}, "
                "or a list of edges."
            )
        return BinRule(int(float(bins)), chosen, floor=floor)
    edges = _edges(bins)
    if chosen == "rank":
        raise InputError("strategy='rank' needs a count, not edges: pass bins=100, for instance.")
    return BinRule(len(edges) + 1, "edges", edges, floor)


def _edges(bins: Any) -> Floats:
    wrong = InputError(
        f"bins must be a count or a list of up to {MOST_BINS:,} numeric edges; found {bins!r:.80}."
    )
    try:
        if isinstance(bins, str) or not 0 < len(bins) <= MOST_BINS:
            raise wrong
        edges = np.asarray(bins, dtype=np.float64)
    except (TypeError, ValueError):
        raise wrong from None
    if edges.ndim != 1 or np.isnan(edges).any():
        raise wrong
    if not ((edges[1:] > edges[:-1]).all() or (edges[1:] < edges[:-1]).all()):
        raise InputError(
            f"bins has edges out of order or repeated: {quoted(edges, 12)}. Sort them."
        )
    return np.sort(edges)
