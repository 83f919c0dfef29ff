"""Read a request: the one way from users' data to clean rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.columns import Column
from kschart.inputs.estimators import predicted_columns
from kschart.inputs.groups import read_samples
from kschart.inputs.labels import read_outcomes
from kschart.inputs.options import MOST_SCORES
from kschart.inputs.periods import read_periods
from kschart.inputs.request import Context, Request, Score
from kschart.inputs.scores import read_amounts, read_score
from kschart.inputs.source import Source, check_aligned
from kschart.stats.arrays import Floats

AMOUNTS = ("sample_weight", "frequency")
COMPANIONS = ("y_true", *AMOUNTS, "by", "period", "grade")


def is_lazy(data: Any) -> bool:
    if data is None or isinstance(data, pd.DataFrame):
        return False
    return isinstance(nw.from_native(data, pass_through=True), nw.LazyFrame)


def read_scores(request: Request) -> list[Score]:
    if is_lazy(request.data):
        from kschart.inputs.lazy.scores import count_scores

        return count_scores(request)
    source = Source(request.data)
    if request.estimator is None:
        columns = source.columns(request.score_argument, request.y_score)
    else:
        columns = predicted_columns(request.estimator, request.y_score, source, request.pos_label)
    check_count(request.score_argument, len(columns), MOST_SCORES)
    context, columns = read_context(request, source, columns)
    scores = [score_of(column, context) for column in columns]
    _refuse_both_classes(scores)
    return scores


def score_of(column: Column, context: Context) -> Score:
    values, scale = read_score(column)
    return Score(column.name or "score", str(column), values, scale, context)


def check_count(argument: str, count: int, most: int) -> None:
    if not count:
        raise InputError(f"{argument} has no columns. Pass at least one.")
    if count > most:
        raise InputError(f"{argument} has {count:,} columns; the limit is {most:,}. Pass fewer.")


def read_context(
    request: Request, source: Source, columns: Sequence[Column]
) -> tuple[Context, list[Column]]:
    """Read what goes with `columns`, and return both without empty and weightless rows."""
    given = {
        role: source.column(role, getattr(request, role))
        for role in COMPANIONS
        if getattr(request, role) is not None
    }
    everything = [*given.values(), *columns]
    check_aligned(everything)
    empty = source.empty_rows(everything)
    if empty is not None:
        kept = np.delete(np.arange(len(columns[0])), empty)
        everything = [column.take(kept) for column in everything]
        check_aligned(everything)
        given = dict(zip(given, everything, strict=False))
    read = {role: read_amounts(given[role]) for role in AMOUNTS if role in given}
    amounts = {role: each for role, (each, _) in read.items()}
    if any(has_zeros for _, has_zeros in read.values()):
        weighty = np.logical_and.reduce([each > 0 for each in amounts.values()])
        everything = [column.take(weighty) for column in everything]
        check_aligned(everything)
        given = dict(zip(given, everything, strict=False))
        amounts = {role: each[weighty] for role, each in amounts.items()}
    loans, weight, square = amounts.get("frequency"), amounts.get("sample_weight"), None
    if loans is not None and weight is not None:
        weight, square = loans * weight, loans * weight**2
    context = read_keys(request, given, loans, weight, square)
    return context, everything[len(given) :]


def read_keys(
    request: Request,
    given: Mapping[str, Column],
    loans: Floats | None,
    weight: Floats | None = None,
    square: Floats | None = None,
) -> Context:
    """Labels, samples, periods and grades: of rows in memory, and of a big table's counts."""
    return Context(
        read_outcomes(given["y_true"], request.pos_label, loans) if "y_true" in given else None,
        loans,
        weight,
        square,
        by=read_samples(given["by"], loans) if "by" in given else None,
        period=read_periods(given["period"], request.freq) if "period" in given else None,
        grade=read_samples(given["grade"], loans) if "grade" in given else None,
    )


def _refuse_both_classes(scores: list[Score]) -> None:
    if len(scores) == 2 and all(score.values.dtype.kind == "f" for score in scores):
        first, second = (score.values[:10_000] for score in scores)
        if (first >= 0).all() and (second >= 0).all() and np.allclose(first + second, 1):
            raise InputError(
                "y_score has two columns that add up to 1, like the output of predict_proba. "
                "Pass the bad class's column alone."
            )
