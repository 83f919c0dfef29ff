"""Figures by amount, to stand beside those by count."""

from dataclasses import dataclass
from typing import Any

from kschart.stats.arrays import ratio
from kschart.stats.sample import Sample


@dataclass(frozen=True)
class Money:
    """The same loans twice: weighing their `amount`, and what they owe if they are bad."""

    lent: Sample
    owed: Sample

    def columns(self) -> dict[str, Any]:
        """Of the loans with both a label and a score."""
        return amount_columns(self.lent.ranking.all.weight, self.owed.ranking.bad.weight)


def amount_columns(labelled: Any, bad: Any) -> dict[str, Any]:
    return {"amount": labelled, "bad_amount": bad, "amount_bad_rate": ratio(bad, labelled)[()]}
