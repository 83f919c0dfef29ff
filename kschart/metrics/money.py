"""Figures by amount, to stand beside those by count."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kschart.stats.arrays import Direction, Floats, ratio
from kschart.stats.sample import Sample
from kschart.stats.tally import Tally


@dataclass(frozen=True)
class Money:
    """The same loans twice: weighing their `amount`, and what they owe if they are bad."""

    lent: Sample
    owed: Sample

    def columns(self) -> dict[str, Any]:
        """Of the loans with both a label and a score."""
        return amount_columns(self.lent.ranking.all.weight, self.owed.ranking.bad.weight)

    def approved(self, thresholds: Floats, higher_is: Direction) -> dict[str, Floats]:
        """At each cut-off. NaN rejects nobody."""

        def weight(tally: Tally) -> Floats:
            side: Any = "left" if higher_is == "bad" else "right"
            below = tally.weight_before(tally.values.searchsorted(thresholds, side))
            approved = below if higher_is == "bad" else tally.weight - below
            return np.where(np.isnan(thresholds), tally.weight, approved)

        lent = self.lent
        return {
            "amount_approval_rate": ratio(weight(lent.scored), lent.scored.weight),
            "amount_bad_rate": ratio(weight(self.owed.ranking.bad), weight(lent.ranking.all)),
        }


def amount_columns(labelled: Any, bad: Any) -> dict[str, Any]:
    return {"amount": labelled, "bad_amount": bad, "amount_bad_rate": ratio(bad, labelled)[()]}
