"""The scores of a big table, grouped no more coarsely than keeps KS and AUC within a bound."""

from dataclasses import replace

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.columns import to_column
from kschart.inputs.lazy.counting import (
    Counted,
    Refinement,
    count_numbers,
    count_text,
    number_column,
    numeric_columns,
)
from kschart.inputs.lazy.features import EXACT_SCORES
from kschart.inputs.lazy.grid import FINEST, power_of_two, survey
from kschart.inputs.lazy.table import BigTable
from kschart.inputs.options import MOST_SCORES
from kschart.inputs.reading import score_of
from kschart.inputs.request import Request, Score
from kschart.stats.grouping_error import grouping_error
from kschart.stats.splitting import split

TOLERANCE = 1e-4
MOST_RECOUNTS = 8
MOST_REFINED = 2_000  # cells in one recount, each a literal in the query


def count_scores(request: Request) -> list[Score]:
    table = BigTable(request, MOST_SCORES)
    resolutions = survey(table.frame, numeric_columns(table), EXACT_SCORES)
    if request.paired:
        return _side_by_side(table, resolutions)
    scores = {at: _score(each) for at, each in count_text(table).items()}
    refinements: list[Refinement] = []
    finest = {at: each for at, each in resolutions.items() if each is not None}
    for _ in range(MOST_RECOUNTS + 1):
        counted, resolutions = count_numbers(table, resolutions, refinements), dict(resolutions)
        for at, each in counted.items():
            scores[at] = _score(each)
            risks = _cells_at_fault(scores[at], each)
            if len(risks) and finest[at] < FINEST:
                parts = np.clip(4 * risks.iloc[0] / TOLERANCE, 8, 500_000 / len(risks))
                finest[at] = min(finest[at] * power_of_two(parts), FINEST)
                refinements.append(Refinement(at, risks.index.tolist(), finest[at]))
            else:
                del resolutions[at]
    return [scores[at] for at in sorted(scores)]


def _score(counted: Counted) -> Score:
    return replace(
        score_of(counted.column, counted.context), merged=counted.merged.index.to_numpy(np.float64)
    )


def _cells_at_fault(score: Score, counted: Counted) -> "pd.Series[float]":
    """The cells that can move KS or AUC most, where a sample or period misses the tolerance."""
    context, risks = score.context, [pd.Series(dtype=float)]
    if context.outcome is None or not len(score.merged):
        return risks[0]
    groupings = [
        (each.codes.astype(np.intp), len(each.keys))
        for each in (context.by, context.period)
        if each
    ]
    if len(groupings) == 2:
        groupings.append(
            (groupings[0][0] * groupings[1][1] + groupings[1][0], groupings[0][1] * groupings[1][1])
        )
    for codes, count in [*groupings, (np.zeros(len(score.values), np.intp), 1)]:
        for sample in split(score.rows, codes, count):
            bound, scores, shares = grouping_error(sample.ranking, score.merged)
            if bound > TOLERANCE:
                cells = counted.merged.to_numpy()[score.merged.searchsorted(scores)]
                risks.append(pd.Series(shares, cells).nlargest(MOST_REFINED))
    worst: pd.Series[float] = pd.concat(risks).groupby(level=0).max().nlargest(MOST_REFINED)
    return worst


def _side_by_side(table: BigTable, resolutions: dict[int, float | None]) -> list[Score]:
    for at, resolution in resolutions.items():
        if resolution is not None:
            raise InputError(
                f"A paired test needs each loan's two scores, and {table.names[at]} has over "
                f"{EXACT_SCORES:,} distinct values, the limit for counting pairs in a lazy table. "
                "Round both scores in the table, or fetch the label and the two scores."
            )
    counts = table.count(table.frame, [f"v{at}" for at in range(len(table.names))])
    context = table.context(counts)
    columns = (
        number_column(table, at, np.asarray(counts[f"v{at}"].to_numpy(), np.float64))
        if at in resolutions
        else table.column(at, to_column("", counts[f"v{at}"]))
        for at in range(len(table.names))
    )
    return [score_of(column, context) for column in columns]
