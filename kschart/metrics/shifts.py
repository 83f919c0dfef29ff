"""How far samples and periods have moved from the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kschart.metrics.baseline import Profile
from kschart.metrics.bins import Bins
from kschart.stats.rows import NOTHING, Mass
from kschart.stats.sample import Sample
from kschart.stats.stability import Shift, chance_of_shift, critical_psi, flag_level, shift
from kschart.wording import printed


@dataclass(frozen=True, eq=False, repr=False)
class PSIResult:
    """How far one distribution has moved from another.

    Attributes
    ----------
    psi : float
    critical : float
        The PSI that chance alone passes one time in twenty; periods share that level. The
        baseline sample's own rows are not tested against it, and have none.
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
    def p_value(self) -> float:
        """The chance of such a shift between two draws from one population."""
        return chance_of_shift(self.expected, self.actual, self.shift)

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
        """`bin lower upper expected actual psi n_expected n_actual empty`, lowest values first."""
        return pd.DataFrame(self.columns())

    def columns(self) -> dict[str, Any]:
        """The table as plain arrays."""
        rest = [np.nan] * (len(self.bins.labels) - self.bins.n_numeric)
        columns = {
            "bin": np.array(self.bins.labels, dtype=object),
            "lower": np.append(self.bins.limits[0], rest),
            "upper": np.append(self.bins.limits[1], rest),
            "expected": self.shift.expected,
            "actual": self.shift.actual,
            "psi": self.shift.terms,
            "n_expected": self.expected.loans.astype(np.int64),
            "n_actual": self.actual.loans.astype(np.int64),
            "empty": self.shift.empty,
        }
        return {name: values[self.shift.occupied] for name, values in columns.items()}

    def __repr__(self) -> str:
        return printed(
            "psi",
            psi=self.psi,
            critical=self.critical,
            flagged=printed("flagged") if self.flagged else "",
            expected=self.expected.loans.sum(),
            actual=self.actual.loans.sum(),
            bins=self.shift.occupied.sum(),
            empty=printed("empty", count=self.empty_bins) if self.empty_bins else "",
        )


def measure(bins: Bins, expected: Mass, actual: Mass, tests: int = 1) -> PSIResult:
    """`tests` share the 5% level."""
    moved = shift(expected, actual, bins.rule.floor)
    critical = float(critical_psi(expected, actual, int(moved.occupied.sum()), max(tests, 1)))
    return PSIResult(float(moved.terms.sum()), critical, bins, expected, actual, moved)


def shifts_of(profile: Profile, cells: Sequence[Sample]) -> list[PSIResult | None]:
    """Samples against the baseline. `None` is one with no rows."""
    bins, counts = profile.bins, _counted(profile.bins, cells)
    return [measure(bins, profile.counts, each) if each else None for each in counts]


def _counted(bins: Bins, cells: Sequence[Sample]) -> list[Mass | None]:
    everyone = bins.totals(cells)
    return [everyone[at] if each.loans else None for at, each in enumerate(cells)]


@dataclass(frozen=True)
class PeriodCounts:
    """Each period's loans by bin: those of the baseline, and the others."""

    own: list[Mass | None]
    others: list[Mass | None]

    @property
    def in_baseline(self) -> list[bool]:
        return [each is not None for each in self.own]

    def shifts(self, bins: Bins, expected: Mass, *, own_tested: bool) -> list[PSIResult | None]:
        """A period is measured without the baseline's rows, unless it has no others."""
        tests, found = sum(each is not None for each in self.others), []
        for own, others in zip(self.own, self.others, strict=True):
            counts = others or own
            result = measure(bins, expected, counts, tests) if counts else None
            untested = result and others is None and not own_tested
            found.append(replace(result, critical=np.nan) if result and untested else result)
        return found

    def within_baseline(self, bins: Bins) -> dict[int, PSIResult]:
        """By position, each period of the baseline against the rest of the baseline."""
        own = {at: each for at, each in enumerate(self.own) if each is not None}
        total = sum(own.values(), NOTHING)
        if len(own) < 2:
            return {}
        return {at: measure(bins, total.less(each), each, len(own)) for at, each in own.items()}


def period_counts(bins: Bins, periods: Sequence[Sample], outside: Sequence[Sample]) -> PeriodCounts:
    """`outside` are the same periods without the baseline's rows."""
    others = _counted(bins, outside)
    own = [
        bins.count(period).less(rest or NOTHING) if period.loans > each.loans else None
        for period, each, rest in zip(periods, outside, others, strict=True)
    ]
    return PeriodCounts(own, others)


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
