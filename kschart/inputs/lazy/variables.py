"""The source for big tables: values grouped no more coarsely than keeps KS and AUC in bounds."""

from contextlib import suppress

import numpy as np

from kschart.errors import InputError
from kschart.inputs.context import Found
from kschart.inputs.estimators import ROWS_COMPARED, refuse_both_classes
from kschart.inputs.lazy.counting import count_side_by_side, count_text, in_batches
from kschart.inputs.lazy.pairs import count_pairs, keep_shared
from kschart.inputs.lazy.refining import Precision, count_finely
from kschart.inputs.lazy.schema import is_numeric
from kschart.inputs.lazy.table import BigTable, check_counts
from kschart.inputs.options import EXACT_SCORES
from kschart.inputs.parsing import EXACT_INTEGERS
from kschart.inputs.request import Request

SCORES = Precision(1_000_000, EXACT_SCORES, heaviest=1e-3, tolerance=1e-4)
FEATURES = Precision(100_000, 5_000, heaviest=1e-2)
FEWEST_EXACT_VALUES = 500
MOST_PAIRED_VALUES = 100_000_000
FEATURE_COUNTS = 50_000_000  # what the features of a call share


def find_by_counting(request: Request) -> tuple[list[Found], list[Found]]:
    """The scores and the features, in a few scans, however many there are."""
    table = BigTable(request)
    features = [at for at, (argument, _) in enumerate(table.variables) if argument == "features"]
    scores = list(range(len(table.variables) - len(features)))
    if request.paired_at is not None:
        return count_pairs(table, request.paired_at), []
    if request.shared:
        keep_shared(table)
    if request.features_paired:
        if table.n_rows * len(features) > MOST_PAIRED_VALUES:
            raise InputError(
                f"Ranks need the values of each row, and data has {table.n_rows:,} rows of "
                f"{len(features)} features; the limit is {MOST_PAIRED_VALUES:,} values. "
                "Pass a random sample of the table."
            )
        return [], count_side_by_side(table, features)
    return (
        _scores(table, scores),
        _count(table, features, _shared_among(len(features), table)) if features else [],
    )


def _scores(table: BigTable, columns: list[int]) -> list[Found]:
    if len(columns) == 2 and all(table.dtypes[at].is_float() for at in columns):
        first = table.frame(columns).head(ROWS_COMPARED).collect()
        refuse_both_classes([first[f"v{at}"].to_numpy() for at in columns])
    alone = [] if table.n_rows <= SCORES.exact_rows else _count(table, columns, SCORES)
    if table.request.paired and len(columns) > 1 and not any(len(each.merged) for each in alone):
        with suppress(InputError):  # too many pairs: each score is then counted alone
            alone = count_side_by_side(table, columns)
    found = alone or _count(table, columns, SCORES)
    for at, each in enumerate(found):
        if table.dtypes[at].is_integer() and (abs(each.column.values) >= EXACT_INTEGERS).any():
            raise InputError(
                f"{each.column} holds whole numbers too large to tell apart as floats. "
                "Subtract the smallest from them in the table."
            )
    return found


def _shared_among(features: int, table: BigTable) -> Precision:
    """Very many features are each counted less finely, or their counts would not fit in memory."""
    each = FEATURE_COUNTS // features
    values = np.clip(each // (3 * table.combinations), FEWEST_EXACT_VALUES, FEATURES.exact_values)
    return Precision(min(each, FEATURES.exact_rows), int(values), FEATURES.heaviest)


def _count(table: BigTable, columns: list[int], promise: Precision) -> list[Found]:
    found: dict[int, Found] = {}
    numeric = [at for at in columns if is_numeric(table.dtypes[at])]
    for batch in in_batches(table, sorted({*columns} - {*numeric}), FEWEST_EXACT_VALUES):
        found |= count_text(table, batch)
    for batch in in_batches(table, numeric, promise.exact_values):
        found |= count_finely(table, batch, promise)
        check_counts(sum(len(each.column) for each in found.values()))
    return [found[at] for at in columns]
