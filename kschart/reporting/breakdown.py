"""The part of a report that sets outcomes, and segments, side by side."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from kschart.charts import notes
from kschart.charts.roc import roc_chart
from kschart.inputs.spelling import WHOLE
from kschart.metrics.review import LEAST_SHOWN, Review
from kschart.metrics.snapshot import snapshots
from kschart.reporting.content import A4, Block
from kschart.reporting.exhibits import CURVES_A_SMALL_PANEL, PANELS_A_ROW, Exhibits, evenly
from kschart.wording import fixed

_COLUMNS = "n n_bad n_indeterminate bad_rate amount_bad_rate ks auc auc_low auc_high psi"


def breakdown(review: Review, make: Exhibits) -> Iterator[Block]:
    study, say = review.study, make.say
    yield make.table("breakdown", review.summary, _COLUMNS)
    # Outcomes are compared on whole samples, and segments under the first outcome.
    whole, first = WHOLE if study.segments else None, study.labels[0]
    ways = {
        "roc_outcomes": [(label, whole) for label in study.labels if label is not None],
        "roc_segments": [(first, segment) for segment in study.segments.values()],
    }
    thin = {(each.label, each.segment) for each in review.roc.values() if each.n < LEAST_SHOWN}
    for score, (name, curves), samples in product(
        study.scores, ways.items(), evenly(study.samples, PANELS_A_ROW)
    ):
        for shown in evenly([each for each in curves if each not in thin], CURVES_A_SMALL_PANEL):
            chosen = [
                each
                for each in review.roc.everyone
                if each.score == score
                and each.sample in samples
                and (each.label, each.segment) in shown
            ]
            if judged := [review.roc[each.key] for each in chosen if each.key in review.roc]:
                weakest = min(judged, key=lambda each: each.auc)
                place = notes.names(judged, say)[judged.index(weakest)]
                headline = say("headline.weakest", place=place, auc=fixed(weakest.auc, 3))
                inches = (A4.width, 2.9) if len(samples) > 1 else (4.0, 3.7)
                chart = partial(roc_chart, snapshots(review.roc, chosen))
                yield make.figure(name, chart, headline, inches, score)
