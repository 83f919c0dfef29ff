"""The features of a big table, in three scans or so, however many there are."""

from kschart.inputs.features import Feature, feature_of
from kschart.inputs.lazy.counting import count_text, numeric_columns
from kschart.inputs.lazy.grid import survey
from kschart.inputs.lazy.refining import count_finely
from kschart.inputs.lazy.scores import EXACT_SCORES, HEAVIEST_CELL
from kschart.inputs.lazy.table import BigTable
from kschart.inputs.options import MOST_FEATURES
from kschart.inputs.request import Request

EXACT_FEATURE_VALUES = 5_000
HEAVIEST_FEATURE_CELL = 1e-2


def count_features(request: Request, *, text_codes: bool) -> list[Feature]:
    table = BigTable(request, MOST_FEATURES)
    many = request.score_argument == "features"
    limit, heaviest = (
        (EXACT_FEATURE_VALUES, HEAVIEST_FEATURE_CELL) if many else (EXACT_SCORES, HEAVIEST_CELL)
    )
    found = count_text(table) | count_finely(
        table, survey(table.frame, numeric_columns(table), limit), heaviest
    )
    return [
        feature_of(found[at].column, found[at].context, text_codes=text_codes)
        for at in sorted(found)
    ]
