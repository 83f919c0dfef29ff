"""The source for big tables: values grouped no more coarsely than keeps KS and AUC in bounds."""

from contextlib import suppress

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.columns import to_column
from kschart.inputs.context import Found
from kschart.inputs.declarations import Declaration
from kschart.inputs.lazy.counting import Counted, count_text, number_column
from kschart.inputs.lazy.grid import survey
from kschart.inputs.lazy.refining import MOST_REFINED, count_finely, groupings
from kschart.inputs.lazy.table import BigTable, is_numeric
from kschart.inputs.options import EXACT_SCORES
from kschart.inputs.request import Request
from kschart.inputs.variables import read_variable
from kschart.stats.grouping_error import grouping_error
from kschart.stats.splitting import split

EXACT_FEATURE_VALUES = 5_000
TOLERANCE = 1e-4
HEAVIEST_CELL, HEAVIEST_FEATURE_CELL = 1e-3, 1e-2  # of a sample or period


def find_by_counting(request: Request) -> tuple[list[Found], list[Found]]:
    """The scores and the features, in a few scans, however many there are."""
    table = BigTable(request)
    features = [at for at, (argument, _) in enumerate(table.variables) if argument == "features"]
    scores = list(range(len(table.variables) - len(features)))

    def resolutions(columns: list[int], limit: int) -> dict[int, float | None]:
        return survey(table.frame, [at for at in columns if is_numeric(table.dtypes[at])], limit)

    of_scores, paired = resolutions(scores, EXACT_SCORES), []
    if request.paired and len(scores) > 1 and not any(of_scores.values()):
        with suppress(InputError):  # too many pairs: each score is then counted alone
            paired = _side_by_side(table, scores)
    counted = count_text(table)
    counted |= count_finely(table, {} if paired else of_scores, HEAVIEST_CELL, _cells_at_fault)
    counted |= count_finely(
        table, resolutions(features, EXACT_FEATURE_VALUES), HEAVIEST_FEATURE_CELL
    )
    return paired or [counted[at].found for at in scores], [counted[at].found for at in features]


def _cells_at_fault(counted: Counted) -> list["pd.Series[float]"]:
    """By cell, how many times too coarse it is, where a sample or period misses the tolerance."""
    (score,), faults = read_variable(counted.found, declared=Declaration(codes=())), []
    for codes, count in groupings(score.context) if score.context.outcomes else ():
        for sample in split(score.rows, codes, count):
            bound, scores, shares = grouping_error(sample.ranking, score.merged)
            if bound > TOLERANCE:
                cells = counted.merged.to_numpy()[score.merged.searchsorted(scores)]
                faults.append(pd.Series(shares / TOLERANCE, cells).nlargest(MOST_REFINED))
    return faults


def _side_by_side(table: BigTable, scores: list[int]) -> list[Found]:
    counts = table.count(table.frame, [f"v{at}" for at in scores])
    context = table.context(counts)
    columns = (
        number_column(table, at, np.asarray(counts[f"v{at}"].to_numpy(), np.float64))
        if is_numeric(table.dtypes[at])
        else table.column(at, to_column("", counts[f"v{at}"]))
        for at in scores
    )
    return [Found(column, context) for column in columns]
