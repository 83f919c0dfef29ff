"""The data arguments of a call. Nothing after `inputs` reads them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kschart.errors import InputError


@dataclass(frozen=True)
class Request:
    """As the user gave them."""

    y_true: Any = None
    y_score: Any = None
    features: Any = None
    data: Any = None
    sample_weight: Any = None
    frequency: Any = None
    pos_label: Any = None
    neg_label: Any = None
    higher_is: Any = None
    scale: Any = None
    special: Any = None
    estimator: Any = None
    by: Any = None
    baseline: Any = None
    period: Any = None
    freq: Any = None
    baseline_scores: Any = None
    grade: Any = None
    score_argument: str = "y_score"  # what errors call `y_score`
    several: bool = False  # `y_true` and `by` may be lists of columns
    paired: bool = False  # keep the scores side by side, row for row, where that can be done

    def __post_init__(self) -> None:
        if self.freq is not None and self.period is None:
            raise InputError("freq groups dates, so it needs period=. Pass both or neither.")
        if self.baseline is not None and self.baseline_scores is not None:
            raise InputError("baseline and baseline_scores both give the reference. Pass one.")
        if self.y_score is None and self.features is None:
            raise InputError(f"{self.score_argument} is None. Pass the values, or a column name.")


def request_of(arguments: Mapping[str, Any], **more: Any) -> Request:
    """From a public function's `locals()`, by name."""
    known = Request.__dataclass_fields__
    return Request(**{name: held for name, held in arguments.items() if name in known} | more)
