"""How far samples and periods have moved from the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kschart.metrics.baseline import Profile
from kschart.metrics.bins import Bins
from kschart.stats.rows import Mass
from kschart.stats.sample import Sample
from kschart.stats.stability import Shift, critical_psi, flag_level, shift


@dataclass(frozen=True, eq=False, repr=False)
class PSIResult:
    """How far one distribution has moved from another.

    Attributes
    ----------
    psi : float
    critical : float
        The PSI that chance alone passes one time in twenty.
    bins : Bins
        Their `labels` and `edges`; the same for all that are set against one baseline.
    expected, actual : Mass
        The `loans` and `weight` in each of those bins, empty ones included.
    shift : Shift
        The shares, and the `terms` of PSI, likewise.
    """

    psi: float
    critical: float
    bins: Bins
    expected: Mass
    actual: Mass
    shift: Shift

    @property
    def flagged(self) -> bool:
        """Whether PSI is above both 0.10 and `critical`."""
        return bool(flag_level(np.array(self.psi), np.array(self.critical)))

    @property
    def empty_bins(self) -> int:
        """How many bins have rows on one side only."""
        return int(self.shift.empty.sum())

    @property
    def weighted(self) -> bool:
        """Whether the shares are weighted."""
        return any((side.loans != side.weight).any() for side in (self.expected, self.actual))

    @cached_property
    def table(self) -> pd.DataFrame:
        """`bin expected actual psi n_expected n_actual empty`, lowest values first."""
        return pd.DataFrame(self.columns())

    def columns(self) -> dict[str, Any]:
        """The table as plain arrays."""
        columns = {
            "bin": np.array(self.bins.labels, dtype=object),
            "expected": self.shift.expected,
            "actual": self.shift.actual,
            "psi": self.shift.terms,
            "n_expected": self.expected.loans.astype(np.int64),
            "n_actual": self.actual.loans.astype(np.int64),
            "empty": self.shift.empty,
        }
        return {name: values[self.shift.occupied] for name, values in columns.items()}

    def __repr__(self) -> str:
        return (
            f"PSI {self.psi:.4f} (chance passes {self.critical:.4f} one time in twenty)"
            f"{', flagged' if self.flagged else ''}\n"
            f"{self.expected.loans.sum():,.0f} expected and "
            f"{self.actual.loans.sum():,.0f} actual rows in {self.shift.occupied.sum()} bins"
            f"{f', {self.empty_bins} empty on one side' if self.empty_bins else ''}"
        )


def measure(bins: Bins, expected: Mass, actual: Mass) -> PSIResult:
    moved = shift(expected, actual, bins.rule.floor)
    critical = critical_psi(expected, actual, int(moved.occupied.sum()))
    return PSIResult(float(moved.terms.sum()), critical, bins, expected, actual, moved)


def shifts_of(profile: Profile, cells: Sequence[Sample]) -> list[PSIResult | None]:
    """`None` is a cell with no rows."""
    bins = profile.bins
    return [
        measure(bins, profile.counts, bins.count(each)) if each.loans else None for each in cells
    ]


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
