"""The source for data that is held in memory."""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from kschart.inputs.columns import Column
from kschart.inputs.context import WEIGHTS, Found, argument_of, given_roles, read_context
from kschart.inputs.estimators import predicted_columns
from kschart.inputs.options import MOST_FEATURES, MOST_SCORES, check_count
from kschart.inputs.request import Request
from kschart.inputs.source import Deferred, Source, check_aligned
from kschart.inputs.weights import read_weights, row_weights
from kschart.stats.arrays import Array


def find_in_memory(request: Request) -> tuple[list[Found], Deferred[Found]]:
    """The scores and the features, without empty and weightless rows."""
    source, scores = Source(request.data), []
    features: Deferred[Column] = {}
    if request.estimator is not None:
        scores = predicted_columns(request.estimator, request.y_score, source, request.pos_label)
    elif request.y_score is not None:
        scores = source.columns(request.score_argument, request.y_score)
    if request.y_score is not None:
        check_count(request.score_argument, len(scores), MOST_SCORES)
    if request.features is not None:
        features = source.deferred("features", request.features)
        check_count("features", len(features), MOST_FEATURES)
    roles = given_roles(request, source.lists_names)
    first = [read() for read in list(features.values())[:1]]
    given = [*(source.column(argument_of(role), held) for role, held in roles.items()), *scores]
    given, picks = [*given, *first], []
    check_aligned(columns := given)

    def aligned(read: Callable[[], Column]) -> Column:
        check_aligned([*given, column := read()])
        return column

    later = [partial(aligned, read) for read in list(features.values())[1:]]
    if (empty := source.empty_rows(columns, later)) is not None:
        picks.append(np.delete(np.arange(len(columns[0])), empty))
        columns = _taken(columns, picks[-1])
    read = {r: read_weights(each) for r, each in zip(roles, columns, strict=False) if r in WEIGHTS}
    weights = {role: each for role, (each, _) in read.items()}
    if any(has_zeros for _, has_zeros in read.values()):
        picks.append(np.logical_and.reduce([each > 0 for each in weights.values()]))
        columns = _taken(columns, picks[-1])
        weights = {role: each[picks[-1]] for role, each in weights.items()}
    context = read_context(request, dict(zip(roles, columns, strict=False)), row_weights(weights))

    def feature(read: Callable[[], Column]) -> Found:
        return Found(reduce(Column.take, picks, read()), context)

    readers: list[Callable[[], Column]] = [lambda: first[0], *later]
    return (
        [Found(column, context) for column in columns[len(roles) :][: len(scores)]],
        {name: partial(feature, each) for name, each in zip(features, readers, strict=False)},
    )


def _taken(columns: list[Column], rows: Array) -> list[Column]:
    kept = [column.take(rows) for column in columns]
    check_aligned(kept)
    return kept
