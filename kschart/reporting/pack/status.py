"""The pack's first table: the status of each check in each period."""

from collections import defaultdict
from collections.abc import Sequence
from typing import get_args

import pandas as pd

from kschart.inputs.spelling import WHOLE
from kschart.metrics.checks.verdicts import Check, Test, Topic, Verdict
from kschart.metrics.review import LEAST_SHOWN, Review
from kschart.reporting.content import Status
from kschart.reporting.findings.sentences import STYLES

# From the verdict that counts most. Thin data shows only where nothing else could be told.
_STATUSES: dict[Verdict, Status] = {
    "alert": "alert",
    "doubt": "unknown",
    "ok": "ok",
    "thin": "unknown",
}
_FIRST = ("data", "stability", "features")


def status_table(review: Review, checks: Sequence[Check]) -> pd.DataFrame:
    """The worst of all scores. A last row has the tests that take the periods together."""
    found = defaultdict[tuple[int | None, str], set[Verdict]](set)
    loans = next(iter(review.trends.values())).table["n"].tolist()
    for at, count in enumerate(loans):
        if count:  # the checks of data speak only when something is amiss
            found[at, "data"].add("ok" if count >= LEAST_SHOWN else "thin")
    for check in checks:
        for test in check.tests:
            if test.verdict in ("alert", "doubt") or not STYLES[check.rule.name].silent:
                found[position_of(test, review), check.rule.topic].add(test.verdict)
    rows = [*range(len(loans)), *{at for at, _ in found if at is None}]
    table = pd.DataFrame({"period": [WHOLE if at is None else review.periods[at] for at in rows]})
    table["n"] = [sum(loans) if at is None else loans[at] for at in rows]
    topics = {topic for _, topic in found}
    for topic in (each for each in dict.fromkeys((*_FIRST, *get_args(Topic))) if each in topics):
        worst = (
            next((_STATUSES[v] for v in _STATUSES if v in found[at, topic]), None) for at in rows
        )
        table[f"{topic}_status"] = pd.Series(worst, dtype=object)
    return table


def position_of(test: Test, review: Review) -> int | None:
    """Among the periods. Loans with no period come last."""
    if "period" not in test.where:
        return None
    period = test.where["period"]
    return len(review.periods) - 1 if pd.isna(period) else review.periods.index(period)
