"""Read a request: the one way from users' data to a clean table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import narwhals.stable.v2 as nw
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.breaks import breaks_of
from kschart.inputs.context import WEIGHTS, Context, Found
from kschart.inputs.declarations import (
    check_binned,
    check_declared,
    declared_feature,
    declared_score,
)
from kschart.inputs.estimators import refuse_both_classes
from kschart.inputs.lazy.variables import find_by_counting
from kschart.inputs.memory import find_in_memory
from kschart.inputs.reference import Reference, read_reference
from kschart.inputs.request import Request, breaks_among
from kschart.inputs.source import Deferred, as_frame, check_name, is_name
from kschart.inputs.spelling import SAVED
from kschart.inputs.stored import read_as_stored
from kschart.inputs.variable import Variable
from kschart.inputs.variables import read_variable
from kschart.stats.arrays import Floats


@dataclass(frozen=True)
class Table:
    """Variables by name. In a big table each has its own counts, under the same groups."""

    scores: Mapping[str, Variable]
    features: Mapping[str, Variable]
    outside: Mapping[str, Variable]  # each score's `baseline_scores`
    reference: Reference | None  # where the user chose one
    labels: tuple[str, ...] = ()  # the names of the outcomes, where there are several
    request: Request | None = None  # kept where the scores were counted apart, to pair them later

    @property
    def context(self) -> Context:
        return next(iter((self.scores or self.features).values())).context

    @property
    def paired(self) -> bool:
        """Whether the scores stand side by side, row for row."""
        return all(score.context is self.context for score in self.scores.values())


class _OnDemand(Mapping[str, Variable]):
    """Features are read when asked for, and only the first is kept."""

    def __init__(self, features: Deferred[Found], request: Request) -> None:
        self._features, self._request = features, request

    @cached_property
    def first(self) -> Variable:
        return self._read(next(iter(self)))

    def __getitem__(self, name: str) -> Variable:
        return self.first if name == next(iter(self)) else self._read(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._features)

    def __len__(self) -> int:
        return len(self._features)

    def _read(self, name: str) -> Variable:
        return _read(self._request, [self._features[name]()], score=False)[0]


def read_table(request: Request) -> Table:
    found, features = find(request)
    scores: dict[str, Variable] = {}
    outside: dict[str, Variable] = {}
    for each in found:
        name = each.column.name or "score"
        sides = [each, *_baseline_scores(request, name)]
        score, *given = _read(request, sides, score=True)
        scores[score.name] = score
        if given:
            outside[score.name] = given[0]
    if all(each.context is found[0].context for each in found):
        refuse_both_classes([score.values for score in scores.values()])
    read = _OnDemand(features, request)
    check_declared(request, scores, list(read))
    context = found[0].context if found else read.first.context
    labels = tuple(map(str, dict.fromkeys(request.y_true))) if len(context.outcomes) > 1 else ()
    reference = read_reference(request.baseline, context)
    reference = Reference("scores") if outside else reference
    reference = Reference("saved", (), (SAVED,)) if request.stored else reference
    table = Table(scores, read, outside, reference, labels)
    return table if table.paired else replace(table, request=request)


def _read(request: Request, sides: list[Found], *, score: bool) -> list[Variable]:
    name = sides[0].column.name or "score"
    declared = (declared_score if score else declared_feature)(request, name)
    if request.stored is None:
        return read_variable(*sides, declared=declared)
    return [read_as_stored(sides[0], declared, request.stored.of(name, score=score))]


def read_sides(arguments: Mapping[str, Any], edges: Floats | None = None) -> list[Variable]:
    """`expected` and `actual`. They share no rows, so their companions may come in pairs.

    `edges` are those that were chosen on `expected`, for a big `actual` to be counted at.
    """

    def request(side: int, argument: str) -> Request:
        own = {name: _own(arguments[name], side) for name in ("data", "loan_id", *WEIGHTS)}
        if not any(map(is_name, (arguments[argument], *own.values()))):
            del own["data"]
        return Request(
            y_score=arguments[argument],
            score_argument=argument,
            special=arguments["special"],
            breaks=[breaks_among(arguments), edges if side else None],
            **own,
        )

    first = request(0, "expected")
    sides = _only_one(first), _only_one(request(1, "actual"))
    name = sides[0].column.name or "score"
    check_binned(replace(first, bins=arguments["bins"]), {name})
    return read_variable(*sides, declared=declared_feature(first, name))


def find(request: Request) -> tuple[list[Found], Deferred[Found]]:
    """The scores and the features, from whichever source holds them."""
    if not is_lazy(request.data):
        return find_in_memory(request)
    scores, features = find_by_counting(request)
    return scores, {each.column.name or "score": partial(replace, each) for each in features}


def is_lazy(data: Any) -> bool:
    if data is None or isinstance(data, pd.DataFrame):
        return False
    return isinstance(nw.from_native(data, pass_through=True), nw.LazyFrame)


def _own(given: Any, side: int) -> Any:
    is_pair = isinstance(given, tuple | list) and len(given) == 2
    return given[side] if is_pair and not all(isinstance(x, int | float) for x in given) else given


def _only_one(request: Request) -> Found:
    found = find(request)[0]
    if len(found) > 1:
        raise InputError(
            f"{request.score_argument} has {len(found)} columns. "
            "Pass one, or use csi() for several."
        )
    return found[0]


def _baseline_scores(request: Request, score: str) -> list[Found]:
    held = request.baseline_scores
    if held is None:
        return []
    frame = held if isinstance(held, Mapping) else as_frame(held)
    if frame is not None:
        names = {str(name): name for name in getattr(frame, "columns", frame)}
        if len(names) != 1:
            check_name("baseline_scores", score, list(names))
        held = frame[names[score] if len(names) > 1 else next(iter(names.values()))]
    data = request.data if is_name(held) else None
    found = _only_one(
        Request(
            y_score=held,
            data=data,
            breaks=breaks_of(request, score),
            score_argument="baseline_scores",
        )
    )
    if found.column.missing().all():
        raise InputError("baseline_scores is missing in every row. Check the column.")
    return [found]
