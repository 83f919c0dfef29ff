"""The features of a big table, in three scans or so, however many there are."""

from kschart.inputs.features import Feature, feature_of
from kschart.inputs.lazy.counting import count_numbers, count_text, numeric_columns
from kschart.inputs.lazy.grid import survey
from kschart.inputs.lazy.table import BigTable
from kschart.inputs.options import MOST_FEATURES
from kschart.inputs.request import Request

EXACT_FEATURE_VALUES = 5_000
EXACT_SCORES = 50_000


def count_features(request: Request, *, text_codes: bool) -> list[Feature]:
    table = BigTable(request, MOST_FEATURES)
    limit = EXACT_FEATURE_VALUES if request.score_argument == "features" else EXACT_SCORES
    found = count_text(table) | count_numbers(
        table, survey(table.frame, numeric_columns(table), limit)
    )
    return [
        feature_of(found[at].column, found[at].context, text_codes=text_codes)
        for at in sorted(found)
    ]
