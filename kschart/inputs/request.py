"""The data arguments of a call. Nothing after `inputs` reads them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kschart.errors import InputError
from kschart.inputs.options import BinRule, bin_rule
from kschart.stats.arrays import Floats
from kschart.stats.cuts import uniform_edges


@dataclass(frozen=True)
class Request:
    """As the user gave them."""

    y_true: Any = None
    y_score: Any = None
    features: Any = None
    data: Any = None
    sample_weight: Any = None
    frequency: Any = None
    amount: Any = None
    bad_amount: Any = None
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
    stored: Any = None  # the `StoredColumns` of a saved baseline
    grade: Any = None
    loan_id: Any = None
    # Values that no cell of a big table may span: numbers, or lists or dicts by column of them.
    breaks: Any = None
    bins: Any = None  # only so that the names in a dict are checked
    score_argument: str = "y_score"  # what errors call `y_score`
    several: bool = False  # `y_true` and `by` may be lists of columns
    marks_ids: bool = False  # a feature with too many categories is marked, and not refused
    features_paired: bool = False  # the features too must be side by side
    paired: bool = False  # keep the scores side by side, row for row, where that can be done
    # For reading two scores of a big table again: a loan that lacks either has neither; and
    # by name, the only edges at which their pairs are told apart.
    shared: bool = False
    paired_at: Mapping[str, Floats] | None = None

    def __post_init__(self) -> None:
        if self.freq is not None and self.period is None:
            raise InputError("freq groups dates, so it needs period=. Pass both or neither.")
        if self.baseline is not None and self.baseline_scores is not None:
            raise InputError("baseline and baseline_scores both give the reference. Pass one.")
        check_amounts(self.amount, self.bad_amount)
        if self.amount is not None and self.y_true is None:
            raise InputError("amount gives bad rates by amount, so it needs y_true=. Pass both.")
        if (
            isinstance(self.amount, str)
            and isinstance(self.sample_weight, str)
            and self.amount == self.sample_weight
        ):
            raise InputError(
                f"amount and sample_weight are both {self.amount!r}, which would count the money "
                "twice. Pass it as amount= alone."
            )
        if self.y_score is None and self.features is None:
            raise InputError(f"{self.score_argument} is None. Pass the values, or a column name.")


def check_amounts(amount: object, bad_amount: object) -> None:
    if bad_amount is not None and amount is None:
        raise InputError("bad_amount is divided by the amount lent. Pass amount= too.")


def request_of(arguments: Mapping[str, Any], **more: Any) -> Request:
    """From a public function's `locals()`, by name."""
    known = Request.__dataclass_fields__
    given = {name: held for name, held in arguments.items() if name in known}
    given["breaks"] = breaks_among(arguments)
    return Request(**given | more)


def breaks_among(arguments: Mapping[str, Any]) -> list[Any]:
    """Every value on a variable's own scale that a call names, or implies for a probability."""
    rule = bin_rule(arguments, allow_rank=True)
    own = {name: _breaks_of(each) for name, each in rule.by_column.items()}
    return [_breaks_of(rule), own, *map(arguments.get, ("cutoff", "cutoffs", "special"))]


def _breaks_of(rule: BinRule) -> Any:
    if rule.strategy == "uniform":
        return uniform_edges(0, 1, rule.count)
    return rule.groups or rule.edges
