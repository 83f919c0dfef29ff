"""The source for data that is held in memory."""

import numpy as np

from kschart.inputs.columns import Column
from kschart.inputs.context import WEIGHTS, Found, argument_of, given_roles, read_context
from kschart.inputs.estimators import predicted_columns
from kschart.inputs.options import MOST_FEATURES, MOST_SCORES, check_count
from kschart.inputs.request import Request
from kschart.inputs.source import Source, check_aligned
from kschart.inputs.weights import read_weights, row_weights
from kschart.stats.arrays import Array


def find_in_memory(request: Request) -> tuple[list[Found], list[Found]]:
    """The scores and the features, without empty and weightless rows."""
    source, scores, features = Source(request.data), [], []
    if request.estimator is not None:
        scores = predicted_columns(request.estimator, request.y_score, source, request.pos_label)
    elif request.y_score is not None:
        scores = source.columns(request.score_argument, request.y_score)
    if request.y_score is not None:
        check_count(request.score_argument, len(scores), MOST_SCORES)
    if request.features is not None:
        features = source.columns("features", request.features)
        check_count("features", len(features), MOST_FEATURES)
    roles = given_roles(request, source.lists_names)
    columns = [
        *(source.column(argument_of(role), held) for role, held in roles.items()),
        *scores,
        *features,
    ]
    check_aligned(columns)
    if (empty := source.empty_rows(columns)) is not None:
        columns = _taken(columns, np.delete(np.arange(len(columns[0])), empty))
    read = {r: read_weights(each) for r, each in zip(roles, columns, strict=False) if r in WEIGHTS}
    weights = {role: each for role, (each, _) in read.items()}
    if any(has_zeros for _, has_zeros in read.values()):
        weighty = np.logical_and.reduce([each > 0 for each in weights.values()])
        columns = _taken(columns, weighty)
        weights = {role: each[weighty] for role, each in weights.items()}
    context = read_context(request, dict(zip(roles, columns, strict=False)), row_weights(weights))
    found = [Found(column, context) for column in columns[len(roles) :]]
    return found[: len(scores)], found[len(scores) :]


def _taken(columns: list[Column], rows: Array) -> list[Column]:
    kept = [column.take(rows) for column in columns]
    check_aligned(kept)
    return kept
