"""Whom a new score approves and rejects in place of the old."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.given_bins import is_list
from kschart.inputs.options import BinRule
from kschart.inputs.pairs import pair_arguments
from kschart.metrics.bins import Bins
from kschart.metrics.cutoff import CutoffResult, cutoff_at, threshold_for
from kschart.metrics.pairs import Joint, joint_counts, shared_parts
from kschart.metrics.results import Result, Results
from kschart.metrics.study import Part, Study, read_study
from kschart.parameters import documented
from kschart.stats.arrays import Array, Direction, Floats, Interval, ratio
from kschart.stats.cuts import threshold_approving
from kschart.stats.sample import Sample, pooled
from kschart.stats.swapping import GROUPS, rate_change
from kschart.wording import printed

USUAL_APPROVAL_RATE = 0.8
# Of the labelled share among the loans that both approve. Under it, a swapped group's few
# outcomes would be lost among the others, as if its loans were no riskier.
LEAST_KNOWN = 0.5

# For the old score and the new: keywords of `threshold_for`, or `None` to match the other's rate.
Targets = tuple[Mapping[str, Any] | None, Mapping[str, Any] | None]


@dataclass(frozen=True, eq=False, repr=False)
class SwapSetResult(Result):
    """Two cut-offs, on the loans that have both scores.

    Attributes
    ----------
    old, new : CutoffResult
        Each cut-off, with the approval rate that it reaches and its approved bad rate.
    change, change_ci
        The new approved bad rate minus the old, and its 95% interval. They are NaN where the
        swapped loans mostly have no outcome.
    """

    old: CutoffResult
    new: CutoffResult
    change: float
    change_ci: Interval
    _groups: Joint

    @cached_property
    def table(self) -> pd.DataFrame:
        """`group n share n_labelled n_bad bad_rate bad_rate_low bad_rate_high`."""
        whole = self._groups.everyone.weight.sum()
        table = pd.DataFrame({"group": GROUPS, **self._groups.columns(whole)})
        for name, end in zip(("high", "low"), self._groups.rates.interval()[::-1], strict=True):
            known = np.where(table["n_labelled"], end, np.nan)
            table.insert(list(table).index("bad_rate") + 1, f"bad_rate_{name}", known)
        return table

    @property
    def n_left_out(self) -> int:
        """Loans that lack either score, with a label or not."""
        return self._part.rows.loans - self.n_scored

    def __repr__(self) -> str:
        rules = (
            printed(
                "swap_rule",
                name=each.score,
                side=each._risky_side,
                score=each.threshold_text,
                approval=each.approval_rate,
            )
            for each in (self.old, self.new)
        )
        _, swap_in, swap_out, _ = self.table["n"]
        change = printed(
            "swap_unknown" if np.isnan(self.change) else "swap_change",
            old=self.old.approved_bad_rate,
            new=self.new.approved_bad_rate,
            points=np.multiply([self.change, *self.change_ci], 100),
        )
        counts = printed("swapped", n=self.n_scored, swap_in=swap_in, swap_out=swap_out)
        left_out = printed("unpaired", count=self.n_left_out) if self.n_left_out else ""
        return "\n".join([change, *rules, counts + left_out])


@documented
def swap_set(
    y_true: kt.ColumnLike,
    old: kt.ColumnLike,
    new: kt.ColumnLike,
    *,
    approval_rate: float | None = None,
    cutoffs: Sequence[float | str | None] | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | Sequence[Direction] | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
) -> SwapSetResult | Results[SwapSetResult]:
    """The loans that a new score swaps in and out, and the change in the approved bad rate.

    Each score approves up to `approval_rate`, by default 80%, of the baseline's loans that have
    both. Equal scores are never split, so the rates reached can differ. Each score has its own
    direction, and `higher_is` also takes a pair.

    Returns
    -------
    SwapSetResult
        With `by`, `Results` of them.

    Examples
    --------
    >>> swaps = kc.swap_set([0, 1, 0, 1], [1, 2, 3, 4], [1, 3, 2, 4], approval_rate=0.5)
    >>> swaps.table["n_bad"].tolist(), swaps.change
    ([0, 0, 1, 1], -0.5)
    """
    return read_swap_sets(locals()).unpacked()


def read_swap_sets(arguments: Mapping[str, Any]) -> Results[SwapSetResult]:
    """From a public function's `locals()`."""
    targets = _targets(arguments["approval_rate"], arguments["cutoffs"])
    paired = pair_arguments(arguments, "old", "new")
    old, new = paired["y_score"]
    cutoffs = {
        name: (own or {}).get("cutoff") for name, own in zip((old, new), targets, strict=True)
    }
    return swap_sets(read_study(paired | {"cutoffs": cutoffs}), old, new, [targets])[0]


def _targets(approval_rate: Any, cutoffs: Any) -> Targets:
    if cutoffs is None:
        target = {"approval_rate": USUAL_APPROVAL_RATE if approval_rate is None else approval_rate}
        return target, target
    if approval_rate is not None:
        raise InputError("approval_rate and cutoffs each set the cut-offs. Pass one of them.")
    listed = list(cutoffs) if is_list(cutoffs) and not isinstance(cutoffs, Mapping) else []
    if len(listed) != 2 or all(each is None for each in listed):
        raise InputError(
            f"cutoffs={cutoffs!r:.80} must be a pair: the old score's and the new one's. Either "
            "may be None, to match the other's approval rate."
        )
    old, new = (None if each is None else {"cutoff": each} for each in listed)
    return old, new


def swap_sets(
    study: Study, old: str, new: str, targets: Sequence[Targets]
) -> list[Results[SwapSetResult]]:
    """For each of the targets, from one count of the pairs."""
    sides = shared_parts(study, old, new)
    thresholds = np.array([_thresholds(sides, each) for each in targets])
    bins = {
        parts[0].profile.name: _cut_at(parts[0], own)
        for parts, own in zip(sides, thresholds.T, strict=True)
    }
    samples = list(zip(sides[0], sides[1], joint_counts(study, bins), strict=True))

    def result(before: Part, after: Part, joint: Joint, pair: Floats, asked: Targets) -> Result:
        after = replace(after, key=after.sample if "by" in study.groups else new)
        if not len(after.rows.scored):
            return Result(after)
        given = [own is not None and "cutoff" in own for own in asked]
        cuts = cutoff_at(before, pair[0], given=given[0]), cutoff_at(after, pair[1], given=given[1])
        by_old, by_new = map(_rejected, cuts, bins.values())
        owners = np.full(joint.sums.shape[:2], -1)
        owners[: len(by_old), : len(by_new)] = by_old[:, None] + 2 * by_new
        groups = joint.merged(owners, len(GROUPS))
        return SwapSetResult(after, *cuts, *_change(groups), groups)

    found = (
        [result(*each, pair, asked) for each in samples]
        for pair, asked in zip(thresholds, targets, strict=True)
    )
    return [Results([r for r in each if isinstance(r, SwapSetResult)], each) for each in found]


def _thresholds(sides: list[list[Part]], targets: Targets) -> list[float]:
    firsts = [parts[0] for parts in sides]
    given = {at: threshold_for(firsts[at].profile, **own) for at, own in enumerate(targets) if own}
    if len(given) == 1:
        ((at, threshold),) = given.items()
        rate = cutoff_at(replace(firsts[at], rows=_set_on(sides[at])), threshold).approval_rate
        scores, higher_is = _set_on(sides[1 - at]).scored, firsts[1 - at].profile.higher_is
        given[1 - at] = threshold_approving(scores, higher_is, rate)
    return [given[0], given[1]]


def _set_on(parts: list[Part]) -> Sample:
    """The baseline's rows. A saved one has none, so rates are then matched on all the rows."""
    rows = parts[0].profile.rows
    return rows if len(rows.scored) else pooled([part.rows for part in parts])


def _edges(thresholds: Floats, higher_is: Direction) -> Floats:
    """A score on a cut-off is rejected, and one on an edge is in the bin below."""
    return np.nextafter(thresholds, -np.inf) if higher_is == "bad" else thresholds


def _cut_at(part: Part, thresholds: Floats) -> Bins:
    profile = part.profile
    true = profile.thresholds(thresholds[~np.isnan(thresholds)])
    edges = np.unique(_edges(true, profile.higher_is))
    return Bins(profile.scale, BinRule(), edges, categories=profile.categories)


def _rejected(cut: CutoffResult, bins: Bins) -> Array:
    """Which of the bins that hold scores."""
    places = np.arange(bins.n_numeric)
    if cut.approval_rate in (0, 1):  # its threshold may be infinite, and so may scores
        return np.full(len(places), cut.approval_rate == 0)
    below = places <= bins.edges.searchsorted(_edges(np.array([cut.threshold]), cut.higher_is))
    return below if cut.higher_is == "good" else ~below


def _change(groups: Joint) -> tuple[float, Interval]:
    known = ratio(groups.labelled.weight, groups.everyone.weight)
    if any(share == 0 or share < LEAST_KNOWN * known[0] for share in known[1:3]):
        return np.nan, (np.nan, np.nan)
    return rate_change(groups.labelled, groups.bads, groups.repeats)


def swap_summary(result: SwapSetResult) -> dict[str, Any]:
    """One row: both cut-offs, the swapped loans and the change."""
    table, unknown = result.table.set_index("group"), np.isnan(result.change)
    return {
        "old_approval_rate": result.old.approval_rate,
        "new_approval_rate": result.new.approval_rate,
        "old_rejected": result.old.rejected,
        "new_rejected": result.new.rejected,
        **{
            f"{group}_{name}": table.loc[group, name]
            for group in GROUPS[1:3]
            for name in ("n", "n_labelled", "bad_rate")
        },
        "old_bad_rate": result.old.approved_bad_rate,
        "new_bad_rate": np.nan if unknown else result.new.approved_bad_rate,
        "bad_rate_change": result.change,
        "bad_rate_change_low": result.change_ci[0],
        "bad_rate_change_high": result.change_ci[1],
        "change_unknown": bool(unknown),
    }
