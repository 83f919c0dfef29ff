"""The sections of a report: which tables and figures each holds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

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
from kschart.inputs.options import bin_rule
from kschart.metrics.reference import Reference, Spread
from kschart.metrics.trend import trend_table
from kschart.metrics.views import View, stacked
from kschart.reporting.content import Figure, Points, Section, Table
from kschart.reporting.evidence import Evidence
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

    def __init__(self, evidence: Evidence, look: Look) -> None:
        self.evidence, self.say = evidence, look.say
        self.look = replace(look, title=None, in_pyplot=False, most_columns=2)
        self._table_numbers, self._figure_numbers = count(1), count(1)

    def section(self, key: str) -> Section:
        return Section(
            key, self.say(f"section.{key}"), self.say(f"lead.{key}"), list(getattr(self, key)())
        )

    def summary(self) -> Blocks:
        table = self.evidence.summary
        columns = "n n_bad bad_rate ks ks_low ks_high auc auc_low auc_high gini"
        yield self._table(
            "summary", table, f"{columns} psi" if table["psi"].notna().any() else columns
        )
        yield Points(self.say("report.findings"), findings(self.evidence, self.look))

    def data(self) -> Blocks:
        yield self._table("counts", self.evidence.counts)
        yield from self._figures(
            "distribution", lambda views: classes_chart(views, self.look, bin_rule(30, "uniform"))
        )

    def discrimination(self) -> Blocks:
        evidence = self.evidence
        yield from self._figures("ks", lambda views: ks_chart(views, self.look))
        yield from self._figures("roc", lambda views: roc_chart(views, self.look), CURVES_A_FIGURE)
        yield from self._figures(
            "gains", lambda views: gains_chart(views, self.look), CURVES_A_FIGURE
        )
        if evidence.challengers is not None and len(evidence.challengers):
            yield self._table("challengers", evidence.challengers, champion=evidence.models[0].name)

    def ranking(self) -> Blocks:
        yield from self._figures(
            "bad_rate", lambda views: bad_rate_chart(views, self.look, self.evidence.bins)
        )
        yield self._table(
            "ks_table",
            with_totals(self.evidence.ks_table),
            "bin n n_bad bad_rate cum_bad cum_good ks lift cum_lift",
        )
        yield from self._figures(
            "lift", lambda views: lift_chart(views, self.look), CURVES_A_FIGURE
        )

    def calibration(self) -> Blocks:
        results = self.evidence.calibration
        if results:
            yield from self._figures(
                "calibration",
                lambda views: calibration_chart(views, self.look, self.evidence.bins),
                among=list(results),
            )
            yield self._table(
                "calibration", stacked(list(results), lambda view: results[view].table)
            )

    def cutoffs(self) -> Blocks:
        yield from self._figures(
            "cutoff", lambda views: cutoff_chart(views, self.look), CURVES_A_FIGURE
        )
        yield self._table("cutoffs", self.evidence.cutoffs)

    def stability(self) -> Blocks:
        evidence = self.evidence
        for model in evidence.models:
            others = {
                name: each for name, each in model.samples.items() if each is not model.baseline
            }
            if others:
                reference = Reference(
                    Spread(model.baseline), evidence.psi, model.score.scale, model.baseline_name
                )
                shifts = [(name, reference.measure(Spread(each))) for name, each in others.items()]
                for start in range(0, len(shifts), PANELS_A_FIGURE):
                    part = {model.name: dict(shifts[start : start + PANELS_A_FIGURE])}
                    yield self._figure(
                        "psi",
                        psi_chart(part, list(model.samples), self.look, evidence.psi),
                        model.name,
                    )
        for name, trend in evidence.trends.items():
            yield self._figure(
                "psi_trend", trend_chart({name: trend}, self.look, evidence.psi), name
            )
        if evidence.trends:
            yield self._table(
                "trend",
                trend_table(evidence.trends),
                "period n psi psi_critical flagged bad_rate ks auc immature",
            )
        if evidence.csi is not None and evidence.feature_peaks is not None:
            yield self._figure(
                "csi", csi_chart(evidence.csi, self.look, evidence.feature_psi, FEATURES_DRAWN), ""
            )
            yield self._table("features", evidence.feature_peaks)

    def method(self) -> Blocks:
        evidence, say, views = self.evidence, self.say, self.evidence.views
        counts = (
            len(each.table) - bool(each.n_missing_score) for each in evidence.bad_rates.values()
        )
        bounds = [view.error_bound for view in views]
        bounds += [trend.error_bound for trend in evidence.trends.values()]
        applied = [
            *notes.directions({view.score_name: view.higher_is for view in views}, say),
            notes.binning(evidence.bins, counts, say, shared=notes.has_samples(views)),
            notes.baseline_sample(views, say),
            *(
                say("note.baseline", baseline=Timeline([trend], self.look).baseline_text(trend))
                for trend in list(evidence.trends.values())[:1]
            ),
            *left_out(evidence, say),
            say("method.weights") if notes.weighted(views, say) else "",
            notes.grouped(max(bounds), say),
            say("method.version", version=__version__),
        ]
        yield Points(say("report.applied"), [say.sentences(text) for text in applied if text])
        keys = ["ks", "auc", "bins", "missing", "reversal", "fall"]
        keys += ["calibration"] * bool(evidence.calibration) + ["challenger"] * (
            len(evidence.models) > 1
        )
        keys += ["psi"] * bool(evidence.trends or notes.has_samples(views))
        empty = notes.empty_bins(evidence.psi, say, starred=False)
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

    def _figure(self, name: str, chart: Chart, score: str) -> Figure:
        caption = self.say.labelled(
            score if len(self.evidence.models) > 1 else "", self.say(f"figure.{name}")
        )
        description = self.say.sentences(caption, *chart._in_words())
        return Figure(name, caption, description, chart._picture_only(), next(self._figure_numbers))

    def _figures(
        self,
        name: str,
        draw: Callable[[Sequence[View]], Chart],
        most: int = PANELS_A_FIGURE,
        among: Sequence[View] = (),
    ) -> Blocks:
        """A figure for each score, or several where its samples would not fit on a page."""
        views = among or self.evidence.judged
        for score in dict.fromkeys(view.score_name for view in views):
            own = [view for view in views if view.score_name == score]
            for start in range(0, len(own), most):
                yield self._figure(name, draw(own[start : start + most]), score)
