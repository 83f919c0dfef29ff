"""One feature's counts by bin, in each sample or period, and what follows from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kschart.inputs.reference import Reference
from kschart.metrics.bins import Bins, Counts
from kschart.stats.arrays import Array, Floats, ratio
from kschart.stats.patterns import crossings
from kschart.stats.rates import Rates, bad_rates
from kschart.stats.rows import Mass
from kschart.stats.stability import shift


@dataclass(frozen=True, eq=False)
class Cells:
    """The samples or periods that all the features of a call are counted in."""

    names: pd.DataFrame  # a row for each: `sample`, `period`, both or neither
    in_baseline: Array
    reference: Reference
    labelled: bool
    weighted: bool

    def __len__(self) -> int:
        return len(self.in_baseline)

    def table(self, parts: Sequence[tuple[str, Mapping[str, Array]]]) -> pd.DataFrame:
        """Features one under another. Each has as many rows for every cell."""
        sizes = [len(columns["n"]) for _, columns in parts]
        cells = np.concatenate([np.arange(size) * len(self) // size for size in sizes])
        table = self.names.take(cells).reset_index(drop=True)
        table["feature"] = np.repeat(np.array([name for name, _ in parts], object), sizes)
        columns = {name: np.concatenate([own[name] for _, own in parts]) for name in parts[0][1]}
        table = pd.concat([table, pd.DataFrame(columns)], axis=1)
        if len(self.names.columns) > 1:  # most samples are absent from most periods
            table = table[np.bincount(cells, table["n"])[cells] > 0].reset_index(drop=True)
        table.attrs = {"weighted": self.weighted, "baseline_sample": self.reference.sample}
        return table


@dataclass(frozen=True, eq=False, repr=False)
class FeatureResult:
    """One feature, binned on the baseline and counted in each sample or period.

    Attributes
    ----------
    name : str
    n_ordered, n_valued : int
        How many of the first bins hold numbers, dates or grades; and how many hold anything but
        codes and missing values.
    iv : float
        On the baseline sample; without one, on all rows.
    note : str
        "id", "constant" or "empty" for a column that says nothing; else "".
    bins : Bins
    cells : Cells
        The `names` of the samples or periods, and which are `in_baseline`.
    counts, baseline : Counts
        The `labelled`, `bads` and `unlabelled` by cell and bin; and by bin on the baseline.
    sizes : array
        How many independent, equal loans give shares as precise: the baseline, then each cell.
    """

    name: str
    n_ordered: int
    n_valued: int
    iv: float
    note: str
    bins: Bins
    cells: Cells
    counts: Counts
    baseline: Counts
    sizes: Floats
    _figures: Mapping[str, Array]
    _shown: Array

    @cached_property
    def labels(self) -> list[str]:
        """The bins, in the values' own order, with codes and missing values last."""
        return [self.bins.labels[at] for at in self._shown]

    @cached_property
    def summary(self) -> pd.DataFrame:
        """Its rows of `feature_summary`."""
        return summary_table([self])

    @cached_property
    def table(self) -> pd.DataFrame:
        """Its rows of `feature_bins`."""
        return bins_table([self])

    @property
    def bad_rates(self) -> Floats:
        """Of each sample or period as a whole."""
        return ratio(self.counts.bads.weight.sum(-1), self.counts.labelled.weight.sum(-1))

    def __repr__(self) -> str:
        iv = "" if np.isnan(self.iv) else f", IV {self.iv:.4f}"
        return f"{len(self.labels)} bins{iv}"

    def _by_bin(self) -> dict[str, Array]:
        counts, everyone, size = self.counts, self.counts.everyone, len(self.labels)
        lower, upper = (np.append(e, [np.nan] * (size - len(e))) for e in self.bins.limits)
        columns: dict[str, Any] = {
            "bin": np.array(self.labels, object),
            "lower": lower,
            "upper": upper,
            "n": everyone.loans.astype(np.int64),
        }
        share = ratio(everyone.weight, everyone.weight.sum(-1, keepdims=True))
        weights = {"weight": counts.labelled.weight, "weight_bad": counts.bads.weight}
        if not self.cells.labelled:
            columns |= {"weight": everyone.weight} if self.cells.weighted else {}
            columns["share"] = share
        else:
            columns["n_labelled"] = counts.labelled.loans.astype(np.int64)
            columns["n_bad"] = counts.bads.loans.astype(np.int64)
            columns |= (weights if self.cells.weighted else {}) | {"share": share}
            columns |= self._outcomes()
        return {name: np.broadcast_to(each, share.shape).ravel() for name, each in columns.items()}

    def _outcomes(self) -> dict[str, Array]:
        counts = self.counts
        rate, size = rates_of(counts, weighted=self.cells.weighted)
        low, high = replace(
            bad_rates(counts.bads, counts.goods), effects=counts.effects.ravel()
        ).interval()
        evidence = shift(counts.goods, counts.bads)
        known = np.where(judged(counts)[:, None], 1, np.nan)
        columns = {
            "bad_rate": rate,
            "bad_rate_low": low.reshape(rate.shape),
            "bad_rate_high": high.reshape(rate.shape),
            "woe": np.where(evidence.occupied, evidence.log_ratio, np.nan) * known,
            "iv": evidence.terms * known,
            "lift": ratio(rate, self.bad_rates[:, None]),
        }
        if self.cells.reference.kind == "none":
            return columns
        tested = size * ~self.cells.in_baseline[:, None]
        base = rates_of(self.baseline, weighted=self.cells.weighted)
        return columns | {"crossing": crossings(rate, tested, *base)}


def summary_table(features: Iterable[FeatureResult]) -> pd.DataFrame:
    features = list(features)
    return features[0].cells.table([(each.name, each._figures) for each in features])


def bins_table(features: Iterable[FeatureResult]) -> pd.DataFrame:
    features = list(features)
    table = features[0].cells.table([(each.name, each._by_bin()) for each in features])
    complete = "n_labelled" in table and table["n_labelled"].equals(table["n"])
    return table.drop(columns="n_labelled") if complete else table


def rates_of(counts: Counts, *, weighted: bool) -> tuple[Floats, Floats]:
    """Bad rates, and the numbers of equally weighted loans that are as precise."""
    rates = Rates(counts.bads, counts.goods, counts.effects)
    size = rates.size if weighted else counts.labelled.loans / counts.effects
    return ratio(counts.bads.weight, counts.labelled.weight), size


def judged(counts: Counts) -> Array:
    """Which cells have both bads and goods."""
    bads = counts.bads.loans.sum(-1)
    return np.asarray((bads > 0) & (bads < counts.labelled.loans.sum(-1)))


def information(goods: Mass, bads: Mass) -> Floats:
    """The IV of each cell; NaN for one that lacks a class."""
    both = (goods.loans.sum(-1) > 0) & (bads.loans.sum(-1) > 0)
    return np.where(both, shift(goods, bads).terms.sum(-1), np.nan)
