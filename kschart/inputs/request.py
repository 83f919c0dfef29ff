"""The data arguments of a call, and the clean forms that they are read into."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.groups import Groups
from kschart.inputs.scores import Scale
from kschart.stats.arrays import Array, Floats
from kschart.stats.rows import Rows


@dataclass(frozen=True)
class Request:
    """As the user gave them. Every public function fills one in."""

    y_true: Any
    y_score: Any
    data: Any = None
    sample_weight: Any = None
    frequency: Any = None
    pos_label: Any = None
    higher_is: Any = None
    estimator: Any = None
    by: Any = None
    baseline: Any = None
    period: Any = None
    freq: str | None = None
    baseline_scores: Any = None
    grade: Any = None
    score_argument: str = "y_score"  # what errors call `y_score`
    paired: bool = False  # the scores must stay side by side, row for row

    def __post_init__(self) -> None:
        if self.freq is not None and self.period is None:
            raise InputError("freq groups dates, so it needs period=. Pass both or neither.")


@dataclass(frozen=True)
class Context:
    """All that is known about each row, but for its score."""

    outcome: Array | None = None
    loans: Floats | None = None
    weight: Floats | None = None
    square: Floats | None = None
    by: Groups | None = None
    period: Groups | None = None
    grade: Groups | None = None

    def rows(self, score: Array) -> Rows:
        return Rows(score, self.outcome, self.loans, self.weight, self.square)


@dataclass(frozen=True)
class Score:
    name: str
    where: str  # how errors refer to it
    values: Array
    scale: Scale
    context: Context
    # Of a big table: the scores, ascending, that each stand for several near ones.
    merged: Floats = field(default_factory=lambda: np.empty(0))

    @property
    def rows(self) -> Rows:
        return self.context.rows(self.values)
