"""The sections of the pack that differ from an evaluation report's."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pandas as pd

from kschart.charts.bin_trend import MOST_BINS, bin_trend_chart
from kschart.figure.look import Look
from kschart.metrics.monitor import Monitor
from kschart.metrics.review import LEAST_SHOWN
from kschart.reporting.breakdown import breakdown
from kschart.reporting.content import A4, Finding, Findings, Points, Section, Table
from kschart.reporting.findings import names
from kschart.reporting.findings.marks import marked
from kschart.reporting.pack.alerts import alert_blocks
from kschart.reporting.pack.status import status_table
from kschart.reporting.sections import Author, Blocks

PACK_SECTIONS = (
    "summary",
    "data",
    "stability",
    "alerts",
    "discrimination",
    "ranking",
    "calibration",
    "method",
)
_OWN_LEADS = ("summary", "data", "discrimination", "ranking")
_FEATURES_ON_PAGE = 30


class PackAuthor(Author):
    def __init__(self, monitor: Monitor, look: Look) -> None:
        super().__init__(monitor.review, look)
        self.monitor = monitor

    def section(self, key: str) -> Section:
        section = super().section(key)
        return replace(section, lead=self.say(f"pack.{key}")) if key in _OWN_LEADS else section

    def summary(self) -> Blocks:
        yield self.make.table("status", status_table(self.review, self.checks))
        found = [Finding(line.status, line.text) for line in self.lines]
        yield Findings(self.say("report.findings"), found)

    def data(self) -> Blocks:
        monitor, make, say = self.monitor, self.make, self.say
        volumes = self._marked(monitor.volumes, "data")
        columns = "period n mean_score mean_pd missing_rate special_rate hit_rate approval_rate"
        for table in make.tables("volumes", volumes, columns):
            name = table.frame["score"].iloc[0]
            if name in monitor.cutoffs:
                profile = monitor.profiles[name]
                side = "≥" if profile.higher_is == "bad" else "≤"
                rule = f"{side}\N{NO-BREAK SPACE}{profile.scale.exact_text(monitor.cutoffs[name])}"
                table = replace(table, caption=table.caption + say("pack.cutoff", rule=rule))
            yield table
        if (coverage := monitor.coverage) is not None:
            yield make.table("coverage", coverage.head(_FEATURES_ON_PAGE))
            if len(coverage) > _FEATURES_ON_PAGE:
                yield replace(make.table("coverage", coverage), on_page=[])
        for name in monitor.profiles:
            bands = monitor.bands_from_baseline(name)
            if len(bands.labels) <= MOST_BINS:
                chart = partial(bin_trend_chart, bands, fewest=LEAST_SHOWN)
                key, height = ("band_rates", 4.6) if bands.cells.labelled else ("bands", 3.2)
                yield make.figure(key, chart, self._largest_move(name), (A4.width, height), name)

    def alerts(self) -> Blocks:
        return alert_blocks(self.monitor, self.checks, self.make)

    def discrimination(self) -> Blocks:
        if not self.review.has_outcomes:
            return
        table = self._marked(self.monitor.performance, "discrimination")
        columns = "period n_labelled n_bad bad_rate ks ks_change auc auc_low auc_high auc_change"
        immature = " immature" * bool(self.review.immature.any())
        yield from self.make.tables("performance", table, columns + immature)
        if self.review.breakdown is not None:
            yield from breakdown(self.review.breakdown, self.make)

    def ranking(self) -> Blocks:
        review, monitor, say = self.review, self.monitor, self.say
        observed = monitor.observed if review.has_outcomes else []
        columns = "bin n_labelled n_bad baseline_bad_rate bad_rate"
        for name in monitor.profiles if observed else ():
            for chosen in [observed, observed[-1:]][: len(observed)]:
                frame = monitor.band_rates(name, chosen)
                if chosen is observed:
                    frame = marked("ks_table", frame, self.checks, say)
                (table,) = self.make.tables("bands", frame, f"{columns} bad_rate_low bad_rate_high")
                periods = names.periods(review, [review.periods[at] for at in chosen], say)
                yield replace(table, owner=say.dotted(filter(None, [table.owner, periods])))
        each_period = [
            monitor.band_rates(name, [at]).assign(period=review.periods[at])
            for name in monitor.profiles
            for at in observed
        ]
        if each_period:
            whole = pd.concat(each_period, ignore_index=True)
            whole.insert(1, "period", whole.pop("period"))
            yield replace(self.make.table("bands", whole), on_page=[])

    def method(self) -> Blocks:
        *others, definitions = super().method()
        assert isinstance(definitions, Points)
        yield from others
        yield replace(definitions, items=[self.say("method.pack"), *definitions.items])

    def _trend_tables(self, columns: str) -> Iterator[Table]:
        """Their other figures are in other sections."""
        for table in super()._trend_tables("period n psi psi_critical flagged"):
            yield replace(table, caption=self.say("table.psi_periods"))

    def _marked(self, table: pd.DataFrame, topic: str) -> pd.DataFrame:
        """With the alerts of one topic, on the rows of their periods."""
        checks = [each for each in self.checks if each.rule.topic == topic]
        return marked("trend", table, checks, self.say)

    def _largest_move(self, score: str) -> str:
        say, bands = self.say, self.monitor.bands[score]
        shown = (bands.counts.everyone.loans.sum(-1) >= LEAST_SHOWN).nonzero()[0]
        if not len(shown):
            return say("figure.bands")
        table = self.monitor.band_rates(score, shown[-1:])
        row = table.iloc[(table["actual"] - table["expected"]).abs().argmax()]
        return say(
            "headline.bands",
            period=say.period(self.review.periods[shown[-1]]),
            bin=say.bin(row["bin"]),
            before=say.rate(row["expected"], 1),
            now=say.rate(row["actual"], 1),
        )
