"""The sections of a report: which tables and figures each holds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kschart import __version__
from kschart.charts import notes
from kschart.charts.bad_rate import bad_rate_chart
from kschart.charts.calibration import calibration_chart
from kschart.charts.csi import csi_chart
from kschart.charts.distribution import classes_chart
from kschart.charts.gains import gains_chart
from kschart.charts.ks import ks_chart
from kschart.charts.lift import lift_chart
from kschart.charts.psi import psi_chart
from kschart.charts.psi_trend import trend_chart
from kschart.charts.roc import roc_chart
from kschart.charts.timeline import Timeline
from kschart.figure.look import Look
from kschart.metrics.checks import checks_of
from kschart.metrics.results import Results
from kschart.metrics.review import Review
from kschart.reporting import headlines
from kschart.reporting.breakdown import breakdown
from kschart.reporting.content import (
    A4,
    Block,
    Finding,
    Findings,
    Paragraph,
    Points,
    Section,
    Table,
)
from kschart.reporting.exhibits import CURVES_A_SMALL_PANEL, Exhibits, evenly
from kschart.reporting.feature_section import feature_blocks
from kschart.reporting.findings.caveats import immature_periods, left_out, scales
from kschart.reporting.findings.names import Line
from kschart.reporting.strategy import strategy
from kschart.tables.cells import with_totals

SECTIONS = (
    "summary",
    "data",
    "discrimination",
    "ranking",
    "calibration",
    "cutoffs",
    "stability",
    "features",
    "method",
)
FEATURES_DRAWN = 30

Blocks = Iterator[Block]


class Author:
    """Each section is the method of its name. One that yields nothing has a "needs." wording."""

    def __init__(self, review: Review, look: Look) -> None:
        self.review, self.say = review, look.say
        self.checks = checks_of(review)
        self.look, self.make = look, Exhibits(review, self.checks, look)
        self.lines: list[Line] = []  # the findings, once it is known which sections there are

    def section(self, key: str) -> Section:
        made = list(getattr(self, key)())
        annex = [each for each in made if isinstance(each, Table) and not each.on_page]
        blocks = [each for each in made if each not in annex]
        return Section(key, self.say(f"section.{key}"), self.say(f"lead.{key}"), blocks, annex)

    def summary(self) -> Blocks:
        table = self.review.summary
        columns = "n n_bad bad_rate amount_bad_rate ks ks_low ks_high auc auc_low auc_high gini"
        yield self.make.table(
            "summary", table, f"{columns} psi" if table["psi"].notna().any() else columns
        )
        found = [Finding(line.status, line.text) for line in self.lines]
        yield Findings(self.say("report.findings"), found)

    def data(self) -> Blocks:
        review, make = self.review, self.make
        yield make.table("counts", review.counts)
        yield from make.side_by_side("distribution", classes_chart, review.distribution, 2.2)

    def discrimination(self) -> Blocks:
        review, make = self.review, self.make
        yield from make.side_by_side("ks", ks_chart, review.ks, 2.55)
        yield from make.overlaid("roc", roc_chart, review.roc, square=True)
        yield from make.overlaid("gains", gains_chart, review.gains, square=True)
        if review.challengers is not None and len(review.challengers):
            champion = next(iter(review.study.scores))
            yield make.table("challengers", review.challengers, champion=champion)
        if review.breakdown is not None:
            yield from breakdown(review.breakdown, make)

    def ranking(self) -> Blocks:
        review, make = self.review, self.make
        yield from make.side_by_side("bad_rate", bad_rate_chart, review.bad_rates, 3.0)
        columns = "bin n share n_bad bad_rate amount_bad_rate"
        columns += " population cum_bad cum_good ks lift cum_lift"
        yield from make.tables("ks_table", with_totals(review.ks_table), columns)
        yield from make.overlaid("lift", lift_chart, review.gains)

    def calibration(self) -> Blocks:
        if results := self.review.calibration:
            if self.review.immature.any():
                young = immature_periods(self.review, self.say)
                yield Paragraph(self.say("found.immature_pd", periods=young))
            yield from self.make.side_by_side("calibration", calibration_chart, results, 3.2)
            columns = "bin n n_bad predicted observed observed_low observed_high p_value"
            others = [each for each in results.values() if each not in self.review.backtested]
            if others:
                table = Results(others).table
                if "score" not in table and len(self.review.study.scores) > 1:
                    table = table.assign(score=others[0].score)  # for the caption to name it
                yield from self.make.tables("calibration", table, columns)
            if self.review.backtested:
                yield from self._backtests()

    def _backtests(self) -> Blocks:
        review, say = self.review, self.say
        columns = "grade mean_pd n n_bad exposure bad_rate bad_rate_low bad_rate_high"
        yield from self.make.tables(
            "backtest", review.backtest_table, f"{columns} jeffreys_p binomial_p"
        )
        tests = review.portfolio_tests
        yield self.make.table(
            "portfolio_tests",
            tests,
            " ".join(tests.columns.difference(["score", "sample"], sort=False)),
        )
        assumed = "backtest.correlated" if review.correlation else "backtest.independent"
        defaults = say(assumed, correlation=say.rate(review.correlation))
        keys = ["jeffreys", "binomial", "joint"]
        keys += ["herfindahl"] * bool(tests["herfindahl"].notna().any())
        keys += ["auc"] * bool(tests["auc"].notna().any())
        keys += ["accounts"] * bool(review.accounts)
        yield Points(
            say("report.backtests"),
            [say(f"backtest.{key}", defaults=defaults) for key in (*keys, "scope")],
        )

    def cutoffs(self) -> Blocks:
        yield from strategy(self.review, self.make)

    def stability(self) -> Blocks:
        yield from self._by_sample()
        yield from self._by_period()
        yield from self._of_features()

    def _by_sample(self) -> Blocks:
        review, study, make = self.review, self.review.study, self.make
        baseline = study.reference.sample
        for score, shifts in review.psi.items():
            shown = [name for name in shifts if name not in review.tiny_samples]
            for names in evenly(shown, CURVES_A_SMALL_PANEL):
                part = {name: shifts[name] for name in names}
                chart = partial(psi_chart, {score: part}, study.sample_names, baseline)
                headline = headlines.of_shifts(part, baseline, self.look)
                yield make.figure("psi", chart, headline, (A4.width, 2.8), score)
        if review.psi_table is not None:
            columns = "bin n_expected expected n_actual actual psi"
            yield from make.tables("psi", with_totals(review.psi_table), columns)

    def _by_period(self) -> Blocks:
        review, make = self.review, self.make
        trends = [
            replace(each, table=review.withheld(each.table)) for each in review.trends.values()
        ]
        drawn = [each for each in trends if each.table["psi"].notna().any()]
        for part in evenly(drawn, CURVES_A_SMALL_PANEL):
            name, height = "psi_trend", 4.2
            if not review.has_outcomes:
                name, height, part = "psi_alone", 3.0, [replace(t, higher_is=None) for t in part]
            chart = partial(trend_chart, {each.score: each for each in part})
            headline = headlines.of_trends(part, self.look)
            yield make.figure(name, chart, headline, (A4.width, height))
        if trends:
            columns = "period n n_bad bad_rate amount_bad_rate mean_pd"
            columns += " ks auc psi psi_critical flagged immature"
            yield from self._trend_tables(columns)

    def _trend_tables(self, columns: str) -> Iterator[Table]:
        return self.make.tables("trend", self.review.trend_table, columns)

    def _of_features(self) -> Blocks:
        review, shifts = self.review, self.review.feature_shifts
        for role, whole in shifts.items():
            table, peaks = review.withheld(whole), review.peaks_of(whole)
            beside_periods = "_by_sample" * (role == "by" and "period" in shifts)
            if table["psi"].notna().any():
                chart = partial(csi_chart, table, rule=review.study.rule_in_use, top=FEATURES_DRAWN)
                headline = headlines.of_features(table, self.look)
                inches = A4.width, min(0.9 + 0.2 * len(peaks), 4.2)
                yield self.make.figure(f"csi{beside_periods}", chart, headline, inches)
            yield self.make.table(f"features{beside_periods}", peaks)

    def features(self) -> Blocks:
        return feature_blocks(self.review, self.make)

    def method(self) -> Blocks:
        review, say, everyone = self.review, self.say, self.review.roc.everyone
        counts = [each.n_bins for each in review.bad_rates.values()]
        counts = counts or [
            each.bands.n_numeric for each in review.study.baseline.profiles.values()
        ]
        bounds = [result.error_bound for result in everyone]
        bounds += [trend.error_bound for trend in review.trends.values()]
        applied = [
            *notes.directions(everyone, say),
            notes.bins_of([*review.bad_rates.values()], counts, say),
            notes.baseline_sample(everyone, say),
            *(
                say("note.baseline", baseline=Timeline([trend], self.look).baseline_text(trend))
                for trend in list(review.trends.values())[:1]
                if not notes.has_baseline(everyone)
            ),
            *scales(review, say),
            *left_out(review, say),
            say("method.weights") if notes.weighted(everyone, say) else "",
            notes.grouped(max(bounds), say),
            say("method.version", version=__version__),
        ]
        yield Points(say("report.applied"), [say.sentences(text) for text in applied if text])
        keys = ["ks", "auc", "bins", "missing", "reversal", "fall", "material"]
        keys += ["calibration"] * bool(review.calibration) + ["challenger"] * (
            len(review.study.scores) > 1
        )
        keys += ["swap_set"] * (len(review.study.scores) > 1)
        keys += ["psi"] * bool(review.trends or review.psi)
        keys += ["iv"] * bool(review.features)
        if not review.has_outcomes:
            keys = ["bins", "psi", "fall", "material"]
        empty = notes.empty_bins(review.study.rule, say, starred=False)
        yield Points(
            say("report.definitions"),
            [say(f"method.{key}", empty=empty) for key in (*keys, "scope")],
        )
