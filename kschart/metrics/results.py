"""What all results of a score share, and several of them together."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from kschart.inputs.options import BinRule
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import quoted
from kschart.metrics.bins import leeway_of, shortest
from kschart.metrics.direction import Grounds
from kschart.metrics.study import Part
from kschart.stats.arrays import Direction
from kschart.stats.cuts import finite_range
from kschart.stats.grouping_error import grouping_error
from kschart.wording import printed


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """One score on one sample: what every such result says about the rows behind it."""

    _part: Part

    @property
    def score(self) -> str:
        """The score's name."""
        return self._part.profile.name

    @property
    def sample(self) -> Any:
        """The sample's name; `None` without `by`."""
        return self._part.sample

    @property
    def label(self) -> str | None:
        """The outcome's name, where `y_true` has several."""
        return self._part.label

    @property
    def segment(self) -> str | None:
        """The segment's name, or "(all)" for its whole sample, where `by` has several columns."""
        return self._part.segment

    @property
    def key(self) -> Any:
        """Its name among several results."""
        return self._part.key

    @property
    def baseline_sample(self) -> Any:
        """The sample on which edges and direction were settled, if they were on one."""
        profile = self._part.profile
        return self._part.reference.sample if profile.from_reference else None

    @property
    def higher_is(self) -> Direction:
        """What a higher score means: "bad" or "good"."""
        return self._part.profile.higher_is

    @property
    def direction_from(self) -> Grounds:
        """Why: "given", "probability", shown by the "baseline" or "all rows", or "assumed"."""
        return self._part.profile.direction_from

    @property
    def scale(self) -> Scale:
        """The score's grades, if any, and what its values mean."""
        return self._part.profile.scale

    @property
    def rule(self) -> BinRule:
        """The bins that were asked for."""
        return self._part.profile.rule

    @property
    def score_range(self) -> tuple[float, float]:
        """The lowest and highest finite score of the labelled loans."""
        return finite_range(self._part.ranking.all)

    @property
    def few_values(self) -> int:
        """1 or 2 where the baseline has only so many distinct scores; else 0."""
        return self._part.profile.few_values

    @property
    def weighted(self) -> bool:
        """Whether rates and shares are weighted."""
        return self._part.profile.weighted

    @property
    def n_scored(self) -> int:
        """Loans with a score, labelled or not."""
        return sum(tally.loans for tally in self._part.rows.tallies)

    @property
    def n(self) -> int:
        """Loans with both a label and a score."""
        return self._part.ranking.all.loans

    @property
    def n_bad(self) -> int:
        """The bads among them."""
        return self._part.ranking.bad.loans

    @property
    def n_accounts(self) -> int | None:
        """The accounts among those loans; `None` without `loan_id`."""
        rows = self._part.ranking.by_account
        return None if rows is None else rows.n_accounts

    @property
    def n_unlabelled(self) -> int:
        """Loans left out because their outcome is not known."""
        return self._part.rows.n_unlabelled

    @property
    def n_indeterminate(self) -> int:
        """How many of those have a label that is neither good nor bad."""
        return self._part.rows.indeterminate

    @property
    def n_missing_score(self) -> int:
        """Labelled loans left out because they have no score, or a code in its place."""
        return self._part.rows.n_missing_score

    @cached_property
    def error_bound(self) -> float:
        """The most that grouping a big table's scores can have moved KS or AUC; else 0."""
        return grouping_error(self._part.ranking, self._part.profile.merged)

    def _cut_text(self, threshold: float) -> str:
        """A threshold as short as it can be written with the same loans on its risky side."""
        exact, scale = self.scale.exact_text(threshold), self.scale
        if len(exact) <= 8 or scale.grades is not None:
            return exact
        edge = np.nextafter([threshold], -np.inf if self.higher_is == "bad" else threshold)
        window = leeway_of(edge, self._part.profile.counted)[0]
        low, high = np.nextafter(window, np.inf) if self.higher_is == "bad" else window
        places = max(5 - math.floor(math.log10(abs(threshold))), 0)  # six digits, or more
        return scale.exact_text(shortest(threshold, low, high, scale, places))

    @property
    def _risky_side(self) -> str:
        return ">=" if self.higher_is == "bad" else "<="

    def _described(self, *headlines: str) -> str:
        rows = printed("rows", n=self.n, n_bad=self.n_bad) + printed(f"higher_is_{self.higher_is}")
        lines = [*headlines, rows + printed("assumed") * (self.direction_from == "assumed")]
        if self.n_unlabelled or self.n_missing_score:
            grey = self.n_indeterminate
            lines.append(
                printed(
                    "left_out", unlabelled=self.n_unlabelled - grey, unscored=self.n_missing_score
                )
                + printed("indeterminate", count=grey) * bool(grey)
            )
        if self.n_accounts is not None:
            lines.append(printed("accounts", count=self.n_accounts))
        if self.error_bound:
            lines.append(printed("grouped", bound=self.error_bound))
        return "\n".join(lines)


Kind = TypeVar("Kind", bound=Result)


class Results(dict[Any, Kind]):
    """A dict of results by sample or score name, or by `(score, sample)` with several of both.

    Attributes
    ----------
    everyone : list of Result
        In order, with a bare `Result` for each sample that could not be judged.
    """

    def __init__(self, found: Sequence[Kind], everyone: Sequence[Result] = ()) -> None:
        super().__init__({result.key: result for result in found})
        self.everyone: list[Result] = list(everyone or found)

    @cached_property
    def table(self) -> pd.DataFrame:
        """Their tables or curves one under another, led by the names that tell them apart."""
        return stacked(
            (each, getattr(each, "curve" if hasattr(type(each), "curve") else "table"))
            for each in self.values()
        )

    def unpacked(self) -> "Kind | Results[Kind]":
        """The result itself, where the call named one score and no samples."""
        first = self.everyone[0]
        return self[first.key] if len(self.everyone) == 1 and first.sample is None else self

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"There are several results. For .{name}, pick one: {quoted(self)}.")

    def __repr__(self) -> str:
        return "\n".join(printed("named", name=key, text=repr(each)) for key, each in self.items())


def measured(
    parts: Sequence[Part],
    measure: Callable[[Part], Kind],
    usable: Callable[[Part], bool] = lambda part: part.ranking.has_both_classes,
) -> Results[Kind]:
    found = {part: measure(part) for part in parts if usable(part)}
    return Results(list(found.values()), [found.get(part) or Result(part) for part in parts])


def stacked(tables: Iterable[tuple[Result, pd.DataFrame]]) -> pd.DataFrame:
    pairs = [(result, table.copy(deep=False)) for result, table in tables]
    several_scores = len({result.score for result, _ in pairs}) > 1
    for result, table in pairs:
        for name in ("segment", "sample", "label"):
            if getattr(result, name) is not None:
                table.insert(0, name, [getattr(result, name)] * len(table))
        if several_scores:
            table.insert(0, "score", result.score)
    return pairs[0][1] if len(pairs) == 1 else pd.concat([t for _, t in pairs], ignore_index=True)
