"""A baseline distribution, binned once, against which others are measured."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kschart.inputs.options import BinRule, BinsLike, bin_rule, share
from kschart.inputs.scores import Scale
from kschart.inputs.spelling import Token
from kschart.metrics.binning import MISSING_BIN, UNSEEN_BIN, bin_labels, cut_edges, exact_text
from kschart.stats.arrays import Floats
from kschart.stats.rows import NOTHING, Mass
from kschart.stats.sample import Sample
from kschart.stats.stability import Shift, critical_psi, flag_level, shift
from kschart.stats.tally import Tally


@dataclass(frozen=True)
class PSIRule:
    bins: BinRule
    floor: float | None = None


def psi_rule(
    bins: BinsLike = 10, strategy: str = "quantile", floor: float | None = None
) -> PSIRule:
    checked = None if floor is None else share("floor", floor, open_ended=True)
    return PSIRule(bin_rule(bins, strategy), checked)


@dataclass(frozen=True)
class Spread:
    """Numbers and missing values, in `sample`; and categories, with their names."""

    sample: Sample
    categories: Mapping[Token, tuple[str, Mass]] = field(default_factory=dict)

    @property
    def loans(self) -> int:
        return self.sample.loans + int(sum(mass.loans for _, mass in self.categories.values()))


@dataclass(frozen=True, eq=False, repr=False)
class PSIResult:
    """How far one distribution has moved from another.

    Attributes
    ----------
    psi : float
    critical : float
        The PSI that chance alone passes one time in twenty.
    """

    psi: float
    critical: float
    _reference: "Reference"
    _actual: Mass
    _shift: Shift

    @property
    def flagged(self) -> bool:
        """Whether PSI is above both 0.10 and `critical`."""
        return bool(flag_level(np.array(self.psi), np.array(self.critical)))

    @property
    def empty_bins(self) -> int:
        """How many bins have rows on one side only."""
        return int(self._shift.empty.sum())

    @cached_property
    def table(self) -> pd.DataFrame:
        """`bin expected actual psi n_expected n_actual empty`, lowest values first."""
        return pd.DataFrame(self._columns())

    def _columns(self) -> dict[str, Any]:
        columns = {
            "bin": np.array(self._reference.labels, dtype=object),
            "expected": self._shift.expected,
            "actual": self._shift.actual,
            "psi": self._shift.terms,
            "n_expected": self._reference.expected.loans.astype(np.int64),
            "n_actual": self._actual.loans.astype(np.int64),
            "empty": self._shift.empty,
        }
        return {name: values[self._shift.occupied] for name, values in columns.items()}

    def __repr__(self) -> str:
        return (
            f"PSI {self.psi:.4f} (chance passes {self.critical:.4f} one time in twenty)"
            f"{', flagged' if self.flagged else ''}\n"
            f"{self._reference.expected.loans.sum():,.0f} expected and "
            f"{self._actual.loans.sum():,.0f} actual rows in {self._shift.occupied.sum()} bins"
            f"{f', {self.empty_bins} empty on one side' if self.empty_bins else ''}"
        )


def psi_columns(results: Sequence[PSIResult | None]) -> dict[str, Any]:
    """For a table with a row for each result; `None` is a period with no rows."""
    psi, critical = np.array(
        [(each.psi, each.critical) if each else (np.nan, np.nan) for each in results]
    ).T
    return {
        "psi": psi,
        "psi_critical": critical,
        "flagged": flag_level(psi, critical) > 0,
        "empty_bins": [each.empty_bins if each else 0 for each in results],
    }


class Reference:
    """The bins are: numbers, categories, unseen values, missing values."""

    def __init__(self, baseline: Spread, rule: PSIRule, scale: Scale, name: Any = None) -> None:
        scores = baseline.sample.scored
        self.rule, self.scale, self.name = rule, scale, name
        self.dominant: float | None = None  # a value that holds most of the baseline
        self.categories = {key: name for key, (name, _) in baseline.categories.items()}
        most = rule.bins.count if scale.grades is None else len(scale.grades)
        self.values = scores.distinct(most) if rule.bins.edges is None else None
        self.edges = np.empty(0) if self.values is not None else self._edges(scores)
        self.expected = self.binned(baseline)

    @property
    def weighted(self) -> bool:
        return bool((self.expected.loans != self.expected.weight).any())

    def measure(self, actual: Spread) -> PSIResult:
        return self.measure_binned(self.binned(actual))

    def measure_binned(self, actual: Mass) -> PSIResult:
        moved = shift(self.expected, actual, self.rule.floor)
        critical = critical_psi(self.expected, actual, int(moved.occupied.sum()))
        return PSIResult(float(moved.terms.sum()), critical, self, actual, moved)

    def binned(self, spread: Spread) -> Mass:
        sample, unseen = spread.sample, NOTHING
        if self.values is None:
            bins = sample.binned(self.edges)
        else:
            bins = sample.at_values(self.values)
            rest = sample.binned(self.edges).sum() - bins.sum()
            unseen = rest if rest.loans else NOTHING
        known = [spread.categories.get(key, ("", NOTHING))[1] for key in self.categories]
        unseen = sum(
            (m for key, (_, m) in spread.categories.items() if key not in self.categories), unseen
        )
        others = [
            (mass.loans, mass.weight, mass.square) for mass in (*known, unseen, sample.all_unscored)
        ]
        return bins.then(Mass(*np.array(others).T))

    @cached_property
    def labels(self) -> list[str]:
        if self.dominant is not None:
            at = int(self.edges.searchsorted(self.dominant)) - 1
            numbers = bin_labels(np.delete(self.edges, at), self.scale)
            numbers[at : at + 1] = [f"{numbers[at][:-1]})", exact_text(self.dominant, self.scale)]
        elif self.values is None:
            numbers = bin_labels(self.edges, self.scale, exact=self.rule.bins.edges is not None)
        else:
            numbers = [exact_text(value, self.scale) for value in self.values]
        return [*numbers, *self.categories.values(), UNSEEN_BIN, MISSING_BIN]

    def _edges(self, scores: Tally) -> Floats:
        probability = len(scores) > 0 and scores.values[0] >= 0 and scores.values[-1] <= 1
        # PSI needs no labels, so its rows are always counted from the low end.
        edges = cut_edges(
            scores, self.rule.bins, self.scale, probability=probability, higher_is="good"
        )
        if self.rule.bins.edges is not None:
            return edges
        # Most of the baseline on one value could move anywhere inside its bin unseen.
        middle = scores.values[scores.entry_at(np.array([scores.weight / 2]), from_top=False)]
        if scores.at_values(middle).weight[0] <= scores.weight / 2 or np.isinf(middle[0]):
            return edges
        self.dominant = float(middle[0])
        return np.union1d(edges, [np.nextafter(self.dominant, -np.inf), self.dominant])
