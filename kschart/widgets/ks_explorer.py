"""The KS explorer."""

from collections.abc import Mapping
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.cutoff import rejecting
from kschart.charts.ks import KSCurves, ks_chart
from kschart.errors import InputError
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.look import Look, read_look
from kschart.inputs.numerals import read_typed_share
from kschart.inputs.options import BinRule
from kschart.inputs.spelling import shown
from kschart.metrics.cutoff import CutoffResult
from kschart.metrics.ks import KSResult
from kschart.metrics.results import Results
from kschart.metrics.views import KSViews
from kschart.parameters import documented
from kschart.tables.html import html_table
from kschart.widgets.calls import Call
from kschart.widgets.controls import bins_slider, labelled, row
from kschart.widgets.explorer import Explorer

SLIDER_BINS = 100
PICTURE = (4.6, 4.1)
_RATE_PLACES = 3  # of the slider, whose box shows the same as 77.6%
_TABLE = ["bin", "n", "n_bad", "bad_rate", "cum_bad", "cum_good", "ks", "lift"]


class KSExplorer(Explorer):
    """An ipywidgets box.

    Attributes
    ----------
    bins, exact, strategy, cutoff, sample, model : widgets
        The controls. `cutoff` is the slider, an approval rate.
    approval_rate, threshold : ipywidgets.Text
        The boxes in which the cut-off is typed: as a rate, or as a score or grade.
    image : ipywidgets.Image
    result : KSResult or None
    cutoff_result : CutoffResult or None
        Both are `None` while the sample lacks bads or goods.
    code : str
        The `plot_ks` call that draws the current view.
    """

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        look, views = read_look(arguments), KSViews(arguments)
        super().__init__(
            Call("plot_ks", ["y_true", "y_score"], arguments), look, "title.ks", "ks.png"
        )
        say, cutoff, self._views = look.say, arguments["cutoff"], views
        # By model. One that has none yet starts at the slider's approval rate.
        self._thresholds = {} if cutoff is None else views.thresholds_named(cutoff)
        first = next(
            each
            for each in views.everyone.values()
            if isinstance(each, KSResult) and (cutoff is None or each.score in self._thresholds)
        )
        scores, samples = (list(dict.fromkeys(each)) for each in zip(*views.everyone, strict=True))
        strategies = ["quantile", "uniform", *["rank"] * (not first.weighted)]
        self.model = labelled(
            widgets.Dropdown, say("explore.model"), options=scores, value=first.score
        )
        self.sample = labelled(
            widgets.Dropdown,
            self._cells.header("sample"),
            options=[(say.named(None, name), name) for name in samples],
            index=samples.index(first.sample),
        )
        self.bins = bins_slider(views.rule, SLIDER_BINS, say)
        self.exact = labelled(widgets.Checkbox, say("explore.exact"), value=False, indent=False)
        self.strategy = labelled(
            widgets.Dropdown,
            say("explore.strategy"),
            options=[(say(f"strategy.{name}"), name) for name in strategies],
            value=views.rule.strategy,
        )
        self.cutoff = labelled(
            widgets.FloatSlider,
            say("axis.approval_rate"),
            400,
            value=0.8,
            max=1,
            step=10**-_RATE_PLACES,
            readout=False,
        )
        self.approval_rate = labelled(widgets.Text, "", 76)
        self.threshold = labelled(widgets.Text, "", 280)
        self.result: KSResult | None
        self.cutoff_result: CutoffResult | None
        self._loss = widgets.HTML(layout={"min_height": "2.8em"})  # so that the table stays put
        self._table = widgets.HTML(layout={"height": "366px", "overflow": "auto"})
        self._matrix = widgets.HTML(layout={"margin": "2px 24px 2px 2px"})
        self._rates = widgets.HTML()
        self._on_change(self._redraw, self.model, self.sample)
        self._on_change(self._show_bins, self.bins, self.exact, self.strategy)
        self._on_change(self._approve, self.cutoff)
        self._on_entry(self._read_rate, self._approve, self.approval_rate)
        self._on_entry(self._read_threshold, self._show_cutoff, self.threshold)
        binning = [self.exact] if views.saved else [self.bins, self.exact, self.strategy]
        self._arrange(
            [
                row(self.model, self.sample, *binning),
                row(self.cutoff, self.approval_rate, self.threshold),
            ],
            [self._loss.add_class("kschart-loss"), self._table.add_class("kschart-bins")],
            [row(self._matrix.add_class("kschart-matrix"), self._rates)],
        )

    @property
    def _rule(self) -> BinRule | None:
        if self.exact.value:
            return None
        return (
            self._exact.rule if self._views.saved else BinRule(self.bins.value, self.strategy.value)
        )

    @property
    def _threshold(self) -> float:
        """NaN rejects nobody."""
        return self._thresholds[self._exact.score]

    def _column(self) -> tuple[str, bool]:
        return self.model.value, len(self.model.options) > 1

    def _chart(self, look: Look) -> Chart[KSResult]:
        assert self.result
        assert self.cutoff_result
        chosen = None if np.isnan(self._threshold) else {self.result.key: self.cutoff_result}
        return ks_chart(Results([self.result]), look, cutoffs=chosen)

    def _options(self) -> dict[str, Any]:
        name, rule, cutoff = self.sample.value, self._rule, self.threshold.value or None
        if cutoff and self._exact.scale.grades is None:
            cutoff = int(cutoff) if cutoff.lstrip("-").isdigit() else float(cutoff)
        return {
            "sample": name if name is None or isinstance(name, int) else shown(name),
            "bins": rule and rule.count,
            "strategy": rule.strategy if rule and rule.strategy in ("uniform", "rank") else None,
            "cutoff": cutoff,
        }

    def _forget(self) -> None:
        self.result = self.cutoff_result = None
        self._loss.value = self._table.value = self._rates.value = self._matrix.value = ""
        self._reveal_cutoff(False)

    def _reveal_cutoff(self, visible: bool) -> None:
        for control in (self.cutoff, self.approval_rate, self.threshold):
            control.layout.visibility = None if visible else "hidden"

    def _redraw(self) -> None:
        say, view = self._say, self._views.everyone[self.model.value, self.sample.value]
        if not isinstance(view, KSResult):
            raise InputError(say.labelled(say.named(None, view.sample), notes.lacking(view, say)))
        self._exact, chosen = view, self._views.cutoff(view, np.nan)
        with drawing(self._screen_look(*PICTURE), "title.ks", notes.names([view], say)) as canvas:
            self._curves = KSCurves(canvas.panels[0], view, chosen=chosen)
            canvas.note = notes.method_note([view], say, self._look.scaled)
        self._use(canvas.figure)
        self._moving = self._curves.artists
        self._reveal_cutoff(True)
        self._show_bins()
        held = view.score in self._thresholds
        if not held:
            self._thresholds[view.score] = self._views.threshold_approving(view, self.cutoff.value)
        self._show_cutoff(move_slider=held)

    def _show_bins(self) -> None:
        rule, say, look = self._rule, self._say, self._look
        self.bins.disabled = self.strategy.disabled = rule is None
        self.result = result = self._views.binned(self._exact, rule) if rule else self._exact
        self._curves.show(result)
        lost = result.exact_ks - result.ks
        text = say("explore.no_loss", ks=look.index(result.ks))
        if rule:
            text = say(
                "explore.loss" if lost > -1e-12 else "explore.excess",
                bins=notes.binning(rule, [result.bins or 0], say),
                ks=look.index(result.ks),
                exact=look.index(result.exact_ks),
                loss=look.index(abs(lost)),
            )
        self._loss.value = escape(text)
        if rule and rule.strategy == "rank":  # it makes no bins
            self._table.value = html_table(result.curve.iloc[1:], self._cells)
        else:
            columns = self._views.table(result, rule or BinRule())
            self._table.value = html_table({name: columns[name] for name in _TABLE}, self._cells)

    def _read_rate(self, text: str) -> None:
        rate = read_typed_share(text)
        if rate is None:
            raise InputError(self._say("explore.no_rate", text=text))
        self.cutoff.value = round(rate, _RATE_PLACES)

    def _read_threshold(self, text: str) -> None:
        view, grades = self._exact, self._exact.scale.grades
        try:
            threshold = self._views.threshold_named(view, text) if text.strip() else np.nan
        except InputError:
            key = "explore.no_grade" if grades else "explore.no_score"
            named = self._say.enumerated(grades or ())
            raise InputError(self._say(key, text=text, grades=named)) from None
        self._thresholds = {view.score: threshold}

    def _approve(self) -> None:
        view = self._exact
        self._thresholds = {view.score: self._views.threshold_approving(view, self.cutoff.value)}
        self._show_cutoff(move_slider=False)

    def _show_cutoff(self, *, move_slider: bool = True) -> None:
        say, threshold = self._say, self._threshold
        self.cutoff_result = at = self._views.cutoff(self._exact, threshold)
        self._curves.mark(at)
        with self._quietly():
            if move_slider:
                self.cutoff.value = round(at.approval_rate, _RATE_PLACES)
            self.approval_rate.value = f"{self.cutoff.value:.1%}"
            self.threshold.description = say(f"explore.reject_{at.higher_is}")
            self.threshold.value = "" if np.isnan(threshold) else at.threshold_text
        rates = {
            "rule": [rejecting(at, say)],
            "approval_rate": [at.approval_rate],
            "approved_bad_rate": [at.approved_bad_rate],
            "bads_caught": [at.tpr],
            "goods_lost": [at.fpr],
            "precision": [at.precision],
        }
        (tp,), (fn,), (fp,), (tn,) = self._cells.rows({"n": [at.tp, at.fn, at.fp, at.tn]}, ["n"])
        matrix = {
            say("explore.weights" if at.weighted else "explore.loans"): [
                say("explore.rejected"),
                say("explore.approved"),
            ],
            say("explore.bad"): [f"{tp} (TP)", f"{fn} (FN)"],
            say("explore.good"): [f"{fp} (FP)", f"{tn} (TN)"],
        }
        self._rates.value = html_table(rates, self._cells)
        self._matrix.value = html_table(matrix, self._cells)


@documented
def explore_ks(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: int | None = None,
    strategy: kt.KSStrategy = "quantile",
    cutoff: float | str | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    percent: bool = False,
    note: bool = True,
) -> KSExplorer:
    """Explore the KS chart with sliders for the number of bins and for the cut-off.

    The cut-off is a score or grade, and is held as the sample changes. Without `cutoff`, it starts
    where 80% are approved.

    Returns
    -------
    KSExplorer

    Examples
    --------
    >>> explorer = kc.explore_ks("Class", "int_rate", data=kc.datasets.load_lending_club())
    >>> explorer.exact.value = True
    >>> round(explorer.result.ks, 4)
    0.3759
    """
    return KSExplorer(dict(locals()))
