"""Checks on options, and the limits past which input is refused."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from kschart.errors import InputError
from kschart.inputs.given_bins import is_list, read_edges, read_groups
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
MOST_FEATURE_BINS = 200
MOST_CORRELATED = 500  # features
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


def check_top(top: object) -> None:
    if not (isinstance(top, int | np.integer) and top >= 1):
        raise InputError(f"top={top!r} must be a count of features, such as 30.")


def share(argument: str, value: object, *, open_ended: bool = False) -> float:
    """A number within 0..1."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if 0 < number < 1 or (not open_ended and number in (0, 1)):
            return number
    raise InputError(f"{argument}={value!r} must be a share between 0 and 1, such as 0.05 for 5%.")


def asset_correlation(value: object) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) < 1:
        return float(value)
    raise InputError(
        f"correlation={value!r} must be a number from 0 to under 1, such as 0.05 for 5%."
    )


@dataclass(frozen=True)
class BinRule:
    """A count with its strategy, or the user's edges, or the user's groups of categories."""

    asked: int | None = None  # the count, where the user chose one
    strategy: str = "quantile"  # "edges" for the user's own bins
    edges: Floats | None = None
    floor: float | None = None  # the share of an empty bin in PSI
    right: bool = True  # a value on an edge belongs to the bin below
    groups: tuple[tuple[str, ...], ...] | None = None
    dated: bool = False  # the edges are days
    by_column: Mapping[str, "BinRule"] = field(default_factory=dict)  # those with their own

    @property
    def count(self) -> int:
        return self.asked or 10

    @property
    def most(self) -> int:
        """The highest count of any column."""
        return max(each.count for each in (self, *self.by_column.values()))

    @property
    def given(self) -> bool:
        return self.strategy == "edges"

    def keeps_apart(self, grades: int) -> bool:
        """Whether each of so many grades has its own bin in tables of outcomes."""
        usual = self.asked is None and self.strategy == "quantile"
        return usual and 0 < grades <= MOST_GRADES

    def of(self, name: str) -> "BinRule":
        """The rule for one column."""
        return self.by_column.get(name) or (replace(self, by_column={}) if self.by_column else self)


def bin_rule(arguments: Mapping[str, Any], *, allow_rank: bool = False) -> BinRule:
    """From the `bins`, `strategy`, `right` and `floor` among a public function's `locals()`."""
    bins, floor, right = arguments.get("bins"), arguments.get("floor"), arguments.get("right", True)
    floor = None if floor is None else share("floor", floor, open_ended=True)
    strategy = arguments.get("strategy", "quantile")
    chosen = choice("strategy", strategy, ("quantile", "uniform", "rank"))
    if chosen == "rank" and not allow_rank:
        raise InputError(
            "strategy='rank' splits equal scores, so it makes no bins and serves KS alone. "
            "Use strategy='quantile' or 'uniform' here."
        )
    if not isinstance(right, bool | np.bool_):
        raise InputError(f"right={right!r} must be True, or False for left-closed bins.")
    plain = BinRule(strategy=chosen, floor=floor, right=bool(right))
    if not isinstance(bins, Mapping):
        return _with_bins(plain, "bins", bins, of_column=False)
    own = {
        str(name): _with_bins(plain, f"bins[{name!r}]", each, of_column=True)
        for name, each in bins.items()
    }
    return replace(plain, by_column=own)


def _with_bins(rule: BinRule, where: str, bins: Any, *, of_column: bool) -> BinRule:
    """A column's list may be empty, as other tools export a feature that they did not split."""
    if bins is None:
        return rule
    if isinstance(bins, Real) and not isinstance(bins, bool):
        if not (1 <= float(bins) <= MOST_BINS and float(bins).is_integer()):
            raise InputError(
                f"{where}={bins} must be a whole number from 1 to the limit of {MOST_BINS:,}, "
                "or a list of edges."
            )
        return replace(rule, asked=int(float(bins)))
    if isinstance(bins, Mapping) or not (is_list(bins) and 1 - of_column <= len(bins) <= MOST_BINS):
        raise InputError(
            f"{where} must be a count or a list of up to {MOST_BINS:,} numeric edges; "
            f"found {bins!r:.80}."
        )
    if rule.strategy == "rank":
        raise InputError("strategy='rank' needs a count, not edges: pass bins=100, for instance.")
    listed = bins.to_pylist() if hasattr(bins, "to_pylist") else list(bins)
    if any(map(is_list, listed)):
        groups = read_groups(where, listed)
        return replace(rule, asked=len(groups), strategy="edges", groups=groups)
    edges, dated = read_edges(where, listed, nan_last=of_column)
    return replace(rule, asked=len(edges) + 1, strategy="edges", edges=edges, dated=dated)
