"""The scores of a big table, grouped no more coarsely than keeps KS and AUC within a bound."""

from dataclasses import replace

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.columns import to_column
from kschart.inputs.lazy.counting import (
    Counted,
    count_text,
    number_column,
    numeric_columns,
)
from kschart.inputs.lazy.grid import survey
from kschart.inputs.lazy.refining import MOST_REFINED, count_finely, groupings
from kschart.inputs.lazy.table import BigTable
from kschart.inputs.options import MOST_SCORES
from kschart.inputs.reading import score_of
from kschart.inputs.request import Request, Score
from kschart.stats.grouping_error import grouping_error
from kschart.stats.splitting import split

EXACT_SCORES = 50_000  # distinct values
TOLERANCE = 1e-4
HEAVIEST_CELL = 1e-3  # of a sample or period


def count_scores(request: Request) -> list[Score]:
    table = BigTable(request, MOST_SCORES)
    resolutions = survey(table.frame, numeric_columns(table), EXACT_SCORES)
    if request.paired:
        return _side_by_side(table, resolutions)
    found = count_text(table) | count_finely(table, resolutions, HEAVIEST_CELL, _cells_at_fault)
    return [_score(found[at]) for at in sorted(found)]


def _score(counted: Counted) -> Score:
    return replace(
        score_of(counted.column, counted.context), merged=counted.merged.index.to_numpy(np.float64)
    )


def _cells_at_fault(counted: Counted) -> list["pd.Series[float]"]:
    """By cell, how many times too coarse it is, where a sample or period misses the tolerance."""
    score, faults = _score(counted), []
    for codes, count in groupings(score.context) if score.context.outcome is not None else ():
        for sample in split(score.rows, codes, count):
            bound, scores, shares = grouping_error(sample.ranking, score.merged)
            if bound > TOLERANCE:
                cells = counted.merged.to_numpy()[score.merged.searchsorted(scores)]
                faults.append(pd.Series(shares / TOLERANCE, cells).nlargest(MOST_REFINED))
    return faults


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
