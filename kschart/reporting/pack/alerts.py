"""The bins behind each alert about a score's or a feature's distribution."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import pandas as pd

from kschart.charts.psi import psi_chart
from kschart.inputs.spelling import SAVED
from kschart.metrics.checks.verdicts import Check
from kschart.metrics.monitor import Monitor
from kschart.metrics.shifts import PSIResult
from kschart.reporting.content import A4, Block, Paragraph
from kschart.reporting.exhibits import Exhibits
from kschart.reporting.findings import names
from kschart.reporting.pack.status import position_of
from kschart.tables.cells import with_totals

MOST_IN_FULL, PERIODS_DRAWN, MOST_BINS_ON_PAGE = 8, 3, 24
_RULES = ("psi_period", "unscored_period", "feature_period", "feature_missing")


def alert_blocks(monitor: Monitor, checks: Sequence[Check], make: Exhibits) -> Iterator[Block]:
    review, say, alerted = monitor.review, make.say, _alerted(monitor, checks)
    tables = {
        (name, at): shift.table.assign(feature=name, period=[review.periods[at]] * len(shift.table))
        for name, own in alerted.items()
        for at, shift in own.items()
    }
    if not tables:
        return
    tables = {key: t[["feature", "period", *t.columns[:-2]]] for key, t in tables.items()}
    largest = [t.loc[[t["psi"].idxmax()]].assign(psi_total=t["psi"].sum()) for t in tables.values()]
    moves = pd.concat(largest, ignore_index=True).rename(columns={"bin": "largest_bin"})
    moves = moves.assign(psi=moves["psi_total"])
    yield make.table(
        "alerts", moves[["feature", "period", "psi", "largest_bin", "expected", "actual"]]
    )
    for name, own in list(alerted.items())[:MOST_IN_FULL]:
        yield _figure(monitor, name, dict(list(own.items())[-PERIODS_DRAWN:]), make)
        latest = tables[name, max(own)]
        if len(latest) <= MOST_BINS_ON_PAGE:
            frame = with_totals(latest).assign(feature=name)
            frame["period"] = [review.periods[max(own)]] * len(frame)
            table = make.table("alert_bins", frame, "bin n_expected expected n_actual actual psi")
            yield replace(table, owner=say.dotted([name, say.period(review.periods[max(own)])]))
    if len(alerted) > MOST_IN_FULL:
        yield Paragraph(say("pack.more_alerts", shown=MOST_IN_FULL, count=len(alerted)))
    whole = pd.concat(tables.values(), ignore_index=True)
    yield replace(make.table("alert_bins", whole), on_page=[])


def _alerted(monitor: Monitor, checks: Sequence[Check]) -> dict[str, dict[int, PSIResult]]:
    """By name and period: scores first, then the features that have moved most."""
    periods = defaultdict[tuple[str, bool], set[int]](set)
    for check in (each for each in checks if each.rule.name in _RULES):
        for test in check.judged("alert"):
            if (at := position_of(test, monitor.review)) is not None:
                periods[test.score or test.where["feature"], test.score is not None].add(at)
    found = {}
    for (name, score), own in periods.items():
        shifts = monitor.shifts(name, score=score)
        found[name, score] = {at: shift for at in sorted(own) if (shift := shifts[at])}
    order = sorted(found, key=lambda k: (not k[1], -max(each.psi for each in found[k].values())))
    return {name: found[name, score] for name, score in order}


def _figure(monitor: Monitor, name: str, own: dict[int, PSIResult], make: Exhibits) -> Block:
    review, say = monitor.review, make.say
    shifts = {say.period(review.periods[at]): each for at, each in own.items()}
    baseline = SAVED if review.study.saved else names.baseline(review, say)
    chart = partial(psi_chart, {name: shifts}, list(shifts), baseline)
    period, latest = list(shifts.items())[-1]
    headline = say("headline.alert", name=name, period=period, psi=make.look.index(latest.psi))
    figure = make.figure("alert", chart, headline, (A4.width, 2.9))
    return replace(figure, caption=say.labelled(name, figure.caption))
