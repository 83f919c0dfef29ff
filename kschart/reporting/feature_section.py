"""A report's section on features: the strongest on the page, and all of them for spreadsheets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from kschart.charts.bin_trend import MOST_BINS, bin_trend_chart
from kschart.charts.correlation import correlation_chart, strongest_text
from kschart.charts.feature import feature_chart
from kschart.charts.feature_notes import sample_names
from kschart.charts.iv import MOST_BARS, iv_chart
from kschart.metrics.correlation import pairs_of
from kschart.metrics.feature import FeatureResult, bins_table, summary_table
from kschart.metrics.review import LEAST_SHOWN, Review
from kschart.reporting.content import A4, Block, Paragraph
from kschart.reporting.exhibits import Exhibits, evenly
from kschart.stats.arrays import Array
from kschart.wording import fixed

ROWS_ON_PAGE, FEATURES_RANKED, FEATURES_IN_FULL = 36, 15, 4
MOST_SHEET_ROWS = 200_000
_COLUMNS = "feature missing_rate special_rate n_bins iv iv_critical ks auc monotonic psi note"


def feature_blocks(review: Review, make: Exhibits) -> Iterator[Block]:
    ranked, say = review.features, make.say
    if not ranked:
        return
    cells, samples = ranked[0].cells, review.study.samples
    shown = [at for at, name in enumerate(samples) if name not in review.tiny_samples]
    listed = ranked[: max(ROWS_ON_PAGE // len(cells), FEATURES_IN_FULL)]
    table = summary_table(listed)
    unused = [name for name in ("special_rate", "note") if not table[name].any()]
    columns = " ".join(name for name in _COLUMNS.split() if name not in unused)
    yield make.table("feature_summary", table, columns)
    if len(listed) < len(ranked):
        yield Paragraph(say("features.others", shown=len(listed), count=len(ranked)))
    strongest = say("headline.iv", name=ranked[0].name, iv=fixed(ranked[0].iv, 4))
    for row in evenly(shown, MOST_BARS):
        chart = partial(iv_chart, ranked, top=FEATURES_RANKED, shown=row)
        height = 1.2 + min(len(ranked), FEATURES_RANKED) * (0.1 + 0.14 * len(row))
        yield make.figure("iv", chart, strongest, (A4.width, max(height, 2.2)))
    if (matrix := review.correlations) is not None and (pair := strongest_text(matrix, say)):
        side = min(2.6 + 0.25 * len(matrix), 5.6)
        yield make.figure("correlation", partial(correlation_chart, matrix), pair, (side + 1, side))
    trends = {each.name: each for each in review.feature_trends}
    for feature in [each for each in ranked if not each.note][:FEATURES_IN_FULL]:
        yield from _in_full(feature, trends.get(feature.name), shown, make)
    yield from _for_sheets(review, make)


def _in_full(
    feature: FeatureResult, trend: FeatureResult | None, shown: list[int], make: Exhibits
) -> Iterator[Block]:
    say, names, ivs = make.say, sample_names(feature.cells, make.say), feature.summary["iv"]
    for row in evenly(shown, 3 if len(feature.labels) <= 12 else 1):
        figures = say.listed(say.labelled(names[at], f"IV {fixed(ivs[at], 4)}") for at in row)
        chart = partial(feature_chart, [feature], shown=row)
        figure = make.figure("feature", chart, say.dotted([feature.name, figures]), (A4.width, 3.6))
        yield replace(figure, caption=say.labelled(feature.name, figure.caption))
    if trend is not None and len(trend.labels) <= MOST_BINS:
        crossed = trend.table.loc[trend.table["crossing"], "period"].nunique(dropna=False)
        found = say(
            "headline.crossings" if crossed else "headline.no_crossing",
            count=crossed,
            total=len(trend.cells),
        )
        drawn = partial(bin_trend_chart, trend, fewest=LEAST_SHOWN)
        figure = make.figure("bin_trend", drawn, say.labelled(trend.name, found), (A4.width, 4.4))
        yield replace(figure, caption=say.labelled(feature.name, figure.caption))


def _for_sheets(review: Review, make: Exhibits) -> Iterator[Block]:
    frames: dict[str, pd.DataFrame] = {"feature_summary": summary_table(review.features)}
    for name, features in (
        ("feature_bins", review.features),
        ("feature_trend", review.feature_trends),
    ):
        rows = pd.Series([each.counts.bads.loans.size for each in features], dtype=int).cumsum()
        if fitting := int((rows <= MOST_SHEET_ROWS).sum()):
            frames[name] = bins_table(features[:fitting])
        if fitting < len(features):
            table = make.say(f"table.{name}")
            yield Paragraph(make.say("features.cut", table=table, shown=fitting))
    if review.correlations is not None:
        frames["correlation"] = pairs_of(review.correlations)
    for name, frame in frames.items():
        if len(shown := frame[~_of_tiny_groups(frame)]):
            yield replace(make.table(name, shown.reset_index(drop=True)), on_page=[], figures=frame)


def _of_tiny_groups(table: pd.DataFrame) -> Array:
    """The bins of a few loans would give their values away."""
    if "bin" not in table:
        return np.zeros(len(table), bool)
    keys = [key for key in ("sample", "period", "feature") if key in table]
    loans = table.groupby(keys, sort=False, dropna=False, observed=True)["n"].transform("sum")
    return loans.to_numpy() < LEAST_SHOWN
