"""The KS explorer."""

from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

from kschart.charts import notes
from kschart.charts.cutoff import rejecting
from kschart.charts.ks import KSCurves, ks_chart
from kschart.config import FontLike
from kschart.errors import InputError
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.look import Look, read_look
from kschart.inputs.options import BinRule, bin_rule
from kschart.inputs.request import Request
from kschart.inputs.spelling import shown
from kschart.metrics.cutoff import CutoffResult, cutoff_at, threshold_approving
from kschart.metrics.ks import KSResult, ks_of
from kschart.metrics.ks_table import ks_columns
from kschart.metrics.views import View, read_views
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

    def __init__(self, request: Request, rule: BinRule, look: Look) -> None:
        views = read_views(request)
        super().__init__(look, "ks.png")
        say, self._request = look.say, request
        self._views = {(view.score_name, view.sample_name): view for view in views}
        first = next(view for view in views if view.judgeable)
        for view in views:  # now, so that no move waits for it
            if view.judgeable:
                ks_of(view)
        strategies = ["quantile", "uniform", *["rank"] * (not first.ranking.all.weighted)]
        samples = dict.fromkeys(view.sample_name for view in views)
        self.bins = labelled(
            widgets.IntSlider,
            say("explore.bins"),
            380,
            value=rule.count,
            min=min(2, rule.count),
            max=max(SLIDER_BINS, rule.count),
        )
        self.exact = labelled(widgets.Checkbox, say("explore.exact"), value=False, indent=False)
        self.result: KSResult = ks_of(first, rule)
        self.strategy = labelled(
            widgets.Dropdown,
            say("explore.strategy"),
            options=[(say(f"strategy.{name}"), name) for name in strategies],
            value=rule.strategy,
        )
        self.model = labelled(
            widgets.Dropdown,
            self._cells.header("score"),
            options=list(dict.fromkeys(view.score_name for view in views)),
            value=first.score_name,
        )
        self.sample = labelled(
            widgets.Dropdown,
            self._cells.header("sample"),
            options=[(say.named(None, name), name) for name in samples],
            index=list(samples).index(first.sample_name),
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
    def _view(self) -> View:
        view = self._views[self.model.value, self.sample.value]
        if not view.judgeable:
            raise InputError(
                self._say.labelled(
                    self._say.named(None, view.sample_name), notes.lacking(view, self._say)
                )
            )
        return view

    @property
    def _rule(self) -> BinRule | None:
        return None if self.exact.value else BinRule(self.bins.value, self.strategy.value)

    def _is_stale(self) -> bool:
        return not self._views[self.model.value, self.sample.value].judgeable

    def _chart(self, look: Look) -> Chart:
        return ks_chart([self._view], look, self._rule, threshold=self._threshold())

    def _threshold(self) -> float | None:
        return None if self.cutoff_result.approval_rate == 1 else self.cutoff_result.threshold

    def _change_view(self) -> None:
        view = self._view
        with drawing(self._hidden_look, "title.ks", notes.view_names([view], self._say)) as canvas:
            self._curves = KSCurves(canvas.panels[0], ks_of(view), chosen=cutoff_at(view, np.nan))
            canvas.note = notes.method_note([view], self._say, self._look.scaled)
        self._use(Frames(canvas.figure))
        self._moving = self._curves.artists
        self._change_cutoff()
        self._change_bins()

    def _change_bins(self) -> None:
        view, rule, say, look = self._view, self._rule, self._say, self._look
        self.bins.disabled = self.strategy.disabled = rule is None
        self.result = result = ks_of(view, rule)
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
            columns = ks_columns(view, rule or BinRule(10, "quantile"))
            self._table.value = html_table({name: columns[name] for name in _TABLE}, self._cells)
        self._write_code()

    def _change_cutoff(self) -> None:
        view, say = self._view, self._say
        self.cutoff_result = at = cutoff_at(
            view, threshold_approving(view.ranking, view.higher_is, self.cutoff.value)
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
        view, rule, threshold = self._view, self._rule, self._threshold()
        cutoff: Any = threshold
        if threshold is not None and view.scale.grades is not None:
            cutoff = view.scale.grades[int(threshold)]
        name = view.sample_name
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
                view.score_name,
                self._look,
                **options,
            )
        )


@documented
def explore_ks(
    y_true: Any,
    y_score: Any,
    *,
    bins: int = 10,
    strategy: str = "quantile",
    by: Any = None,
    baseline: Any = None,
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
    pos_label: Any = None,
    higher_is: Any = None,
    estimator: Any = None,
    title: str | None = None,
    lang: str | None = None,
    theme: str | None = None,
    font: FontLike | None = None,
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
    look, rule = (
        read_look(None, title, lang, theme, font, percent, note),
        bin_rule(bins, strategy, allow_rank=True),
    )
    check_slider_bins(rule)
    request = Request(
        y_true,
        y_score,
        data,
        sample_weight,
        frequency,
        pos_label,
        higher_is,
        estimator,
        by,
        baseline,
    )
    return KSExplorer(request, rule, look)
