"""The sections of a report: which tables and figures each holds."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any

import pandas as pd

from kschart import __version__
from kschart.charts import notes
from kschart.charts.bad_rate import bad_rate_chart
from kschart.charts.calibration import calibration_chart
from kschart.charts.csi import csi_chart
from kschart.charts.cutoff import cutoff_chart
from kschart.charts.distribution import classes_chart
from kschart.charts.gains import gains_chart
from kschart.charts.ks import ks_chart
from kschart.charts.lift import lift_chart
from kschart.charts.psi import psi_chart
from kschart.charts.psi_trend import trend_chart
from kschart.charts.roc import roc_chart
from kschart.charts.timeline import Timeline
from kschart.figure.chart import Chart
from kschart.figure.look import Look
from kschart.metrics.results import Kind, Results
from kschart.metrics.review import Review
from kschart.metrics.trend import trend_table
from kschart.reporting.content import Figure, Points, Section, Table
from kschart.reporting.findings import findings, left_out
from kschart.tables.cells import with_totals

SECTIONS = (
    "summary",
    "data",
    "discrimination",
    "ranking",
    "calibration",
    "cutoffs",
    "stability",
    "method",
)
PANELS_A_FIGURE = 4
CURVES_A_FIGURE = 8
FEATURES_DRAWN = 30

Blocks = Iterator[Table | Figure | Points]


class Author:
    """Each section is the method of its name. One that yields nothing is left out."""

    def __init__(self, review: Review, look: Look) -> None:
        self.review, self.say = review, look.say
        self.look = replace(look, title=None, in_pyplot=False, most_columns=2)
        self._table_numbers, self._figure_numbers = count(1), count(1)

    def section(self, key: str) -> Section:
        return Section(
            key, self.say(f"section.{key}"), self.say(f"lead.{key}"), list(getattr(self, key)())
        )

    def summary(self) -> Blocks:
        table = self.review.summary
        columns = "n n_bad bad_rate ks ks_low ks_high auc auc_low auc_high gini"
        yield self._table(
            "summary", table, f"{columns} psi" if table["psi"].notna().any() else columns
        )
        yield Points(self.say("report.findings"), findings(self.review, self.look))

    def data(self) -> Blocks:
        yield self._table("counts", self.review.counts)
        yield from self._figures("distribution", classes_chart, self.review.distribution)

    def discrimination(self) -> Blocks:
        review = self.review
        yield from self._figures("ks", ks_chart, review.ks)
        yield from self._figures("roc", roc_chart, review.roc, CURVES_A_FIGURE)
        yield from self._figures("gains", gains_chart, review.gains, CURVES_A_FIGURE)
        if review.challengers is not None and len(review.challengers):
            yield self._table(
                "challengers", review.challengers, champion=next(iter(review.study.scores))
            )

    def ranking(self) -> Blocks:
        yield from self._figures("bad_rate", bad_rate_chart, self.review.bad_rates)
        yield self._table(
            "ks_table",
            with_totals(self.review.ks_table),
            "bin n n_bad bad_rate cum_bad cum_good ks lift cum_lift",
        )
        yield from self._figures("lift", lift_chart, self.review.gains, CURVES_A_FIGURE)

    def calibration(self) -> Blocks:
        if results := self.review.calibration:
            yield from self._figures("calibration", calibration_chart, results)
            yield self._table("calibration", results.table)

    def cutoffs(self) -> Blocks:
        yield from self._figures("cutoff", cutoff_chart, self.review.cutoff, CURVES_A_FIGURE)
        yield self._table("cutoffs", self.review.cutoffs)

    def stability(self) -> Blocks:
        review, study = self.review, self.review.study
        for name, by_sample in review.psi.items():
            shifts = list(by_sample.items())
            for start in range(0, len(shifts), PANELS_A_FIGURE):
                part = {name: dict(shifts[start : start + PANELS_A_FIGURE])}
                chart = psi_chart(part, study.samples, study.reference.sample, self.look)
                yield self._figure("psi", chart, name)
        for name, trend in review.trends.items():
            yield self._figure("psi_trend", trend_chart({name: trend}, self.look), name)
        if review.trends:
            yield self._table(
                "trend",
                trend_table(review.trends),
                "period n psi psi_critical flagged bad_rate ks auc immature",
            )
        if review.csi is not None and review.feature_peaks is not None:
            yield self._figure(
                "csi", csi_chart(review.csi, self.look, study.feature_rule, FEATURES_DRAWN), ""
            )
            yield self._table("features", review.feature_peaks)

    def method(self) -> Blocks:
        review, say, everyone = self.review, self.say, self.review.roc.everyone
        counts = (each.n_bins for each in review.bad_rates.values())
        bounds = [result.error_bound for result in everyone]
        bounds += [trend.error_bound for trend in review.trends.values()]
        applied = [
            *notes.directions({result.score: result.higher_is for result in everyone}, say),
            notes.bins_of(everyone, counts, say),
            notes.baseline_sample(everyone, say),
            *(
                say("note.baseline", baseline=Timeline([trend], self.look).baseline_text(trend))
                for trend in list(review.trends.values())[:1]
            ),
            *left_out(review, say),
            say("method.weights") if notes.weighted(everyone, say) else "",
            notes.grouped(max(bounds), say),
            say("method.version", version=__version__),
        ]
        yield Points(say("report.applied"), [say.sentences(text) for text in applied if text])
        keys = ["ks", "auc", "bins", "missing", "reversal", "fall"]
        keys += ["calibration"] * bool(review.calibration) + ["challenger"] * (
            len(review.study.scores) > 1
        )
        keys += ["psi"] * bool(review.trends or review.psi)
        empty = notes.empty_bins(review.study.rule, say, starred=False)
        yield Points(
            say("report.definitions"),
            [say(f"method.{key}", empty=empty) for key in (*keys, "scope")],
        )

    def _table(self, name: str, frame: pd.DataFrame, on_page: str = "", **words: str) -> Table:
        leading = [
            column
            for column in ("score", "sample")
            if column in frame and frame[column].nunique() > 1
        ]
        columns = [*leading, *on_page.split()] if on_page else list(frame.columns)
        return Table(
            name, self.say(f"table.{name}", **words), frame, columns, next(self._table_numbers)
        )

    def _figure(self, name: str, chart: Chart[Any], score: str) -> Figure:
        caption = self.say.labelled(
            score if len(self.review.study.scores) > 1 else "", self.say(f"figure.{name}")
        )
        description = self.say.sentences(caption, *chart.in_words())
        return Figure(name, caption, description, chart.picture_only(), next(self._figure_numbers))

    def _figures(
        self,
        name: str,
        draw: Callable[[Results[Kind], Look], Chart[Kind]],
        results: Results[Kind],
        most: int = PANELS_A_FIGURE,
    ) -> Blocks:
        """A figure for each score, or several where its samples would not fit on a page."""
        for score in dict.fromkeys(each.score for each in results.values()):
            own = [each for each in results.values() if each.score == score]
            for start in range(0, len(own), most):
                yield self._figure(name, draw(Results(own[start : start + most]), self.look), score)
