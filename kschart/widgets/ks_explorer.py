"""The KS explorer."""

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
from kschart.inputs.options import BinRule, bin_rule
from kschart.inputs.request import Request, request_of
from kschart.inputs.spelling import shown
from kschart.metrics.cutoff import CutoffResult, cutoff_at, threshold_approving
from kschart.metrics.ks import KSResult, ks_of
from kschart.metrics.ks_table import ks_columns
from kschart.metrics.results import Result, Results, measured
from kschart.metrics.study import Part, Study, read_study
from kschart.parameters import documented
from kschart.tables.html import html_table
from kschart.widgets.calls import call_text
from kschart.widgets.explorer import Explorer, check_slider_bins, labelled, row
from kschart.widgets.frames import Frames

SLIDER_BINS = 100
_TWO_LINES = "line-height: 1.4; min-height: 2.8em"  # so that the table below does not jump
_TABLE = ["bin", "n", "n_bad", "bad_rate", "cum_bad", "cum_good", "ks", "lift"]


class KSExplorer(Explorer):
    """An ipywidgets box.

    Attributes
    ----------
    bins, exact, strategy, cutoff, sample, model : widgets
        The controls. `cutoff` is an approval rate.
    image : ipywidgets.Image
    result : KSResult
    cutoff_result : CutoffResult
    code : str
        The `plot_ks` call that draws the current view.
    """

    def __init__(self, request: Request, study: Study, look: Look) -> None:
        parts, rule = study.judged_parts(), study.rule
        super().__init__(look, "ks.png")
        say, self._request = look.say, request
        self._parts = {(part.profile.name, part.sample): part for part in parts}
        exact = measured(parts, ks_of)  # now, so that no move waits for it
        measured(parts, lambda part: cutoff_at(part, np.nan))
        first = next(part for part in parts if part.key in exact)
        strategies = ["quantile", "uniform", *["rank"] * (not first.ranking.all.weighted)]
        samples = dict.fromkeys(part.sample for part in parts)
        self.bins = labelled(
            widgets.IntSlider,
            say("explore.bins"),
            380,
            value=rule.count,
            min=min(2, rule.count),
            max=max(SLIDER_BINS, rule.count),
        )
        self.exact = labelled(widgets.Checkbox, say("explore.exact"), value=False, indent=False)
        self.result: KSResult = ks_of(first, binned=True)
        self.strategy = labelled(
            widgets.Dropdown,
            say("explore.strategy"),
            options=[(say(f"strategy.{name}"), name) for name in strategies],
            value=rule.strategy,
        )
        self.model = labelled(
            widgets.Dropdown,
            self._cells.header("score"),
            options=list(dict.fromkeys(part.profile.name for part in parts)),
            value=first.profile.name,
        )
        self.sample = labelled(
            widgets.Dropdown,
            self._cells.header("sample"),
            options=[(say.named(None, name), name) for name in samples],
            index=list(samples).index(first.sample),
        )
        self.cutoff = labelled(
            widgets.FloatSlider,
            say("axis.approval_rate"),
            380,
            value=0.8,
            min=0,
            max=1,
            step=0.005,
            readout_format=".1%",
        )
        self.cutoff_result: CutoffResult
        self._loss, self._outcome = widgets.HTML(), widgets.HTML(layout={"max_width": "100%"})
        self._table = widgets.HTML(
            layout={"height": "300px", "overflow": "auto", "max_width": "100%"}
        )
        self._change_view()
        self._on_change(self._change_view, self.model, self.sample)
        self._on_change(self._change_bins, self.bins, self.exact, self.strategy)
        self._on_change(self._change_cutoff, self.cutoff)
        side = widgets.VBox(
            [self._loss, self._table, self.cutoff, self._outcome],
            layout={"margin": "0 0 0 10px", "width": "540px", "max_width": "100%"},
        )
        self._arrange(
            row(self.model, self.sample),
            row(self.bins, self.exact, self.strategy),
            row(self.image, side),
        )

    @property
    def _part(self) -> Part:
        part = self._parts[self.model.value, self.sample.value]
        if self._is_stale():
            lacking = notes.lacking(Result(part), self._say)
            raise InputError(self._say.labelled(self._say.named(None, part.sample), lacking))
        return part.binned_by(self._rule or BinRule())

    @property
    def _rule(self) -> BinRule | None:
        return None if self.exact.value else BinRule(self.bins.value, self.strategy.value)

    def _is_stale(self) -> bool:
        return not self._parts[self.model.value, self.sample.value].ranking.has_both_classes

    def _chart(self, look: Look) -> Chart[KSResult]:
        chosen = None if self._threshold() is None else {self._part.key: self.cutoff_result}
        return ks_chart(Results([self.result]), look, cutoffs=chosen)

    def _threshold(self) -> float | None:
        return None if self.cutoff_result.approval_rate == 1 else self.cutoff_result.threshold

    def _change_view(self) -> None:
        part = self._part
        exact = ks_of(part)
        with drawing(self._hidden_look, "title.ks", notes.names([exact], self._say)) as canvas:
            self._curves = KSCurves(canvas.panels[0], exact, chosen=cutoff_at(part, np.nan))
            canvas.note = notes.method_note([exact], self._say, self._look.scaled)
        self._use(Frames(canvas.figure))
        self._moving = self._curves.artists
        self._change_cutoff()
        self._change_bins()

    def _change_bins(self) -> None:
        part, rule, say, look = self._part, self._rule, self._say, self._look
        self.bins.disabled = self.strategy.disabled = rule is None
        self.result = result = ks_of(part, binned=rule is not None)
        self._curves.show(result)
        if rule is None:
            text = say("explore.no_loss", ks=look.index(result.ks))
        else:
            lost = result.exact_ks - result.ks
            figures = {
                "ks": look.index(result.ks),
                "exact": look.index(result.exact_ks),
                "loss": look.index(abs(lost)),
            }
            text = say(
                "explore.loss" if lost > -1e-12 else "explore.excess",
                bins=notes.binning(rule, [result.bins or 0], say),
                **figures,
            )
        self._loss.value = f'<div class="kschart-loss" style="{_TWO_LINES}">{escape(text)}</div>'
        if rule is not None and rule.strategy == "rank":  # it makes no bins
            self._table.value = html_table(result.curve.iloc[1:], self._cells)
        else:
            columns = ks_columns(part)
            self._table.value = html_table({name: columns[name] for name in _TABLE}, self._cells)
        self._write_code()

    def _change_cutoff(self) -> None:
        part, say = self._part, self._say
        self.cutoff_result = at = cutoff_at(
            part, threshold_approving(part.rows.scored, part.profile.higher_is, self.cutoff.value)
        )
        self._curves.mark(at)
        rates = {
            "rule": [rejecting(at, say)],
            "approval_rate": [at.approval_rate],
            "approved_bad_rate": [at.approved_bad_rate],
            "bads_caught": [at.tpr],
            "goods_lost": [at.fpr],
        }
        matrix = {
            name: [getattr(at, name)]
            for name in ("tp", "fp", "fn", "tn", "tpr", "fpr", "precision")
        }
        self._outcome.value = html_table(rates, self._cells) + html_table(matrix, self._cells)
        self._write_code()

    def _write_code(self) -> None:
        part, rule, threshold = self._part, self._rule, self._threshold()
        cutoff: Any = threshold
        if threshold is not None and part.profile.scale.grades is not None:
            cutoff = part.profile.scale.grades[int(threshold)]
        name = part.sample
        options = {
            "sample": name if name is None or isinstance(name, int) else shown(name),
            "bins": rule and rule.count,
            "strategy": rule.strategy if rule and rule.strategy != "quantile" else None,
            "cutoff": cutoff,
        }
        self._show_code(
            call_text(
                "plot_ks",
                ["y_true", "y_score"],
                self._request,
                part.profile.name,
                self._look,
                **options,
            )
        )


@documented
def explore_ks(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: int = 10,
    strategy: kt.KSStrategy = "quantile",
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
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
    check_slider_bins(bin_rule(locals(), allow_rank=True))
    look = read_look(locals())
    return KSExplorer(request_of(locals()), read_study(locals(), allow_rank=True), look)
