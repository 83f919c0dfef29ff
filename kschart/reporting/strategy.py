"""The part of a report that shows cut-offs, and each challenger against the champion."""

from collections.abc import Iterator
from functools import partial

from kschart.charts.cross_table import cross_table_chart
from kschart.charts.cutoff import cutoff_chart
from kschart.charts.swap_set import swap_set_chart
from kschart.metrics.review import Review
from kschart.metrics.snapshot import snapshots
from kschart.metrics.swap_set import USUAL_APPROVAL_RATE
from kschart.reporting.content import Block
from kschart.reporting.exhibits import Exhibits

_CUTOFFS = (
    "rejected approval_rate labelled_share approved_bad_rate marginal_bad_rate bads_caught "
    "goods_lost amount_approval_rate amount_bad_rate"
)
_SWAPS = (
    "old_approval_rate new_approval_rate swap_in_n swap_in_bad_rate swap_out_n swap_out_bad_rate "
    "bad_rate_change bad_rate_change_low bad_rate_change_high"
)


def strategy(review: Review, make: Exhibits) -> Iterator[Block]:
    yield from make.overlaid("cutoff", cutoff_chart, review.cutoff)
    yield from make.tables("cutoffs", review.cutoffs, _CUTOFFS, by=["score"])
    champion = next(iter(review.study.scores))
    for name, at_rates in review.swaps.items():
        yield from make.side_by_side("swap_set", swap_set_chart, at_rates[USUAL_APPROVAL_RATE], 3.0)
        table = review.swap_table(name)
        columns = _SWAPS + " swap_in_n_labelled change_unknown" * bool(
            table["change_unknown"].any()
        )
        yield from make.tables("swap_set", table, columns, ["score"], champion=champion)
        yield from _cross_table(review, make, name, champion)


def _cross_table(review: Review, make: Exhibits, name: str, champion: str) -> Iterator[Block]:
    """On the last sample that can be judged."""
    results, say = review.cross(name), make.say
    judged = {each.sample for each in review.roc.values()} - set(review.tiny_samples)
    for last in [each for each in results.values() if each.sample in judged][-1:]:
        subject = say("headline.cross_table", champion=champion)
        headline = say.dotted(filter(None, [subject, say.named(None, last.sample)]))
        chart = partial(cross_table_chart, snapshots(results, [last]))
        yield make.figure("cross_table", chart, headline, (5.8, 4.2), name)
