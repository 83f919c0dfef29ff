"""A score's loans by bin or by grade, and the table in which a validator tests their PDs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.options import MOST_SAMPLES
from kschart.inputs.spelling import MISSING, WHOLE
from kschart.metrics.bands import count_columns
from kschart.metrics.money import Money
from kschart.metrics.study import Part, Study
from kschart.stats.arrays import Array, Floats, ratio
from kschart.stats.backtests import Economies, binomial_p, economies, herfindahl
from kschart.stats.rates import Rates
from kschart.stats.sample import NO_ROWS, Sample, pooled


@dataclass(frozen=True)
class Grades:
    """Riskiest first."""

    named: dict[str, Any]  # the columns that say which each is
    rates: Rates
    pd_sums: Sequence[float]
    exposures: Floats | None
    on_scale: int = 0  # how many the rating scale has, filled or not; 0 where these are bins

    @cached_property
    def weights(self) -> Floats:
        return np.asarray(self.rates.bads.weight + self.rates.goods.weight)

    @cached_property
    def predicted(self) -> Floats:
        return ratio(self.pd_sums, self.weights).clip(0, 1)

    def counts(self, *, weighted: bool) -> dict[str, Any]:
        bads = self.rates.bads
        return count_columns(bads + self.rates.goods, bads, weighted=weighted)

    def concentration(self, sizes: Floats) -> float:
        """Loans without a grade are in none."""
        graded = np.array(self.named["bin"], object) != MISSING
        return herfindahl(sizes[graded], self.on_scale or int(graded.sum()))

    def portfolio(self, rates: Rates) -> "Grades":
        """All of them as one, whose `rates` these are."""
        exposure = None if self.exposures is None else self.exposures.sum(keepdims=True)
        return Grades({"bin": [WHOLE]}, rates, [sum(self.pd_sums)], exposure)


@dataclass(frozen=True)
class Backtest:
    grades: Grades
    portfolio: Grades
    correlation: float

    def __post_init__(self) -> None:
        if self.correlation and (count := len(self.grades.pd_sums)) > MOST_SAMPLES:
            raise InputError(
                f"bins makes {count:,} bins; the limit with correlation= is {MOST_SAMPLES}. "
                "Pass fewer."
            )

    def table(self, *, weighted: bool) -> pd.DataFrame:
        parts = []
        for rows, possible in self._tested():
            low, high = rows.rates.interval()
            columns = {
                "grade": rows.named["bin"],
                "mean_pd": rows.predicted,
                **rows.counts(weighted=weighted),
                **({} if rows.exposures is None else {"exposure": rows.exposures}),
                "bad_rate": rows.rates.rate,
                "bad_rate_low": low,
                "bad_rate_high": high,
                "jeffreys_p": rows.rates.p_value(rows.predicted),
                "binomial_p": binomial_p(rows.rates, possible),
            }
            parts.append(pd.DataFrame(columns))
        return pd.concat(parts, ignore_index=True)

    def correlated_p_values(self) -> Floats:
        return np.concatenate([each.expected(rows.rates.p_value) for rows, each in self._tested()])

    def _tested(self) -> list[tuple[Grades, Economies]]:
        possible = economies(self.grades.predicted, self.correlation)
        return [(self.grades, possible), (self.portfolio, possible.pooled(self.grades.weights))]


def split_part(study: Study, part: Part, role: str, periods: Array | None) -> list[Part]:
    """The part split by `role`, if there is one, and in the chosen `periods` alone, if any are."""
    grouping, roles = (
        study.scores[part.profile.name],
        ("by", role, "period" * (periods is not None)),
    )
    cells, money = grouping.by(*roles), grouping.money_by(*roles)
    size = len(study.groups[role].keys) if role else 1
    places = np.arange(len(cells)).reshape(len(study.samples), size, -1)
    chosen = places[study.samples.index(part.sample)][
        :, slice(None) if periods is None else periods
    ]

    def together(among: Sequence[Sample], own: Array) -> Sample:
        return pooled([among[at] for at in own] or [NO_ROWS])

    lent, owed = [each.lent for each in money], [each.owed for each in money]
    return [
        replace(
            part,
            rows=together(cells, own),
            money=Money(together(lent, own), together(owed, own)) if money else None,
        )
        for own in chosen
    ]
