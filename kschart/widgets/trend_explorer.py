"""The PSI trend explorer."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

import kschart.typing as kt
from kschart.charts.psi_trend import trend_chart, trend_frame, trend_note
from kschart.charts.timeline import Timeline
from kschart.charts.trend_shift_panel import draw_psi, psi_top
from kschart.errors import InputError
from kschart.figure.chart import Chart
from kschart.figure.look import Look, read_look
from kschart.figure.panel import Panel
from kschart.inputs.dates import GRAINS
from kschart.inputs.options import BinRule, bin_rule
from kschart.inputs.reading import read_table
from kschart.inputs.request import Request, request_of
from kschart.metrics.shifts import PSIResult
from kschart.metrics.study import Study, read_study
from kschart.metrics.trend import TrendResult, rebased, trends_of
from kschart.parameters import documented
from kschart.tables.html import html_table
from kschart.widgets.calls import call_text
from kschart.widgets.explorer import Explorer, check_slider_bins, labelled, row
from kschart.widgets.frames import Frames

SLIDER_BINS = 50


class TrendExplorer(Explorer):
    """An ipywidgets box.

    Attributes
    ----------
    bins, freq, baseline, period, model : widgets
        The controls. `baseline` is a range of the positions of periods, and `period` is one.
    image : ipywidgets.Image
    result : TrendResult
    period_result : PSIResult
        The chosen period against the baseline.
    code : str
        The `plot_psi_trend` call that draws the current view.
    """

    def __init__(self, request: Request, study: Study, look: Look) -> None:
        profiles = study.baseline.profiles
        super().__init__(look, "psi_trend.png")
        say, periods = look.say, study.groups["period"]
        self._request, self._first_rule = request, study.rule
        self._studies = {periods.freq: study}
        self._directions = {name: each.higher_is for name, each in profiles.items()}
        self._trends: dict[str | None, dict[Any, TrendResult]] = {}
        grains = GRAINS[GRAINS.index(periods.grain) :] if periods.grain else ()
        count = study.rule.count
        self.bins = labelled(
            widgets.IntSlider,
            say("explore.bins"),
            340,
            value=count,
            min=min(2, count),
            max=max(SLIDER_BINS, count),
        )
        self.freq = labelled(
            widgets.Dropdown,
            say("explore.freq"),
            options=[(say(f"freq.{name}"), name) for name in grains],
            value=periods.freq,
        )
        self.model = labelled(widgets.Dropdown, self._cells.header("score"), options=list(profiles))
        self.baseline = labelled(
            widgets.SelectionRangeSlider, say("line.baseline"), 480, options=[0], readout=False
        )
        self.period = labelled(
            widgets.SelectionSlider, self._cells.header("period"), 420, options=[0]
        )
        self.result: TrendResult
        self.period_result: PSIResult
        self._range, self._note = widgets.Label(), widgets.HTML()
        self._detail = widgets.HTML(
            layout={"max_height": "520px", "overflow": "auto", "max_width": "100%"}
        )
        self._drawn: list[Any] = []
        self._change_periods()
        self._on_change(self._change_periods, self.freq)
        self._on_change(self._change_model, self.model)
        self._on_change(self._change_reference, self.bins, self.baseline)
        self._on_change(self._change_period, self.period)
        side = widgets.VBox(
            [self.period, self._detail],
            layout={"margin": "0 0 0 10px", "width": "450px", "max_width": "100%"},
        )
        self._arrange(
            row(self.model, self.freq, self.bins),
            row(self.baseline, self._range),
            row(self.image, side),
            self._note,
        )

    @property
    def _study(self) -> Study:
        freq = self.freq.value
        if freq not in self._studies:  # each frequency is sorted when it is first chosen
            request = replace(self._request, freq=freq, baseline=None, higher_is=self._directions)
            self._studies[freq] = Study(read_table(request), self._first_rule, over_time=True)
        return self._studies[freq]

    @property
    def _rule(self) -> BinRule:
        return replace(self._first_rule, asked=self.bins.value)

    def _is_stale(self) -> bool:
        return self.freq.value not in self._studies

    def _chart(self, look: Look) -> Chart[TrendResult]:
        return trend_chart({self.model.value: self.result}, look)

    def _change_periods(self) -> None:
        study = self._study
        if self.freq.value not in self._trends:
            self._trends[self.freq.value] = trends_of(study)
        keys, positions = study.groups["period"].keys, list(study.reference.positions)
        self._loans = self._trends[self.freq.value][self.model.value].table["n"].tolist()
        occupied = [(self._say.period(keys[at]), at) for at, n in enumerate(self._loans) if n]
        first, last = positions[0], positions[-1]
        if [at for _, at in occupied if first <= at <= last] != positions:
            raise InputError(
                "baseline starts a range slider here, so its periods must be adjacent."
            )
        with self._quietly():
            self.baseline.options = [pair for pair in occupied if keys[pair[1]] is not None]
            self.baseline.value = (first, last)
            self.period.options = occupied
            self.period.value = self.baseline.options[-1][1]
        self._change_model()

    def _change_model(self) -> None:
        self._top = 0.0
        self._change_reference()

    def _change_reference(self) -> None:
        first, last = self.baseline.value
        chosen = [at for at in range(first, last + 1) if self._loans[at]]
        trend = self._trends[self.freq.value][self.model.value]
        self.result = rebased(self._study, trend, chosen, self._rule)
        series, needed = [self.result], psi_top([self.result])
        if (
            not self._top / 2.5 < needed <= self._top
        ):  # an axis that seldom moves is easier to follow
            self._draw_frame(needed * 1.2)
        for artist in self._drawn:
            artist.remove()
        self._drawn = _added_by(
            self._panels, lambda: draw_psi(self._panels, series, self._timeline)
        )
        self._moving = [*self._drawn, self._pointer]
        labels = self._timeline.labels
        self._range.value = self._timeline.baseline_text(self.result)
        note = trend_note(series, self._timeline, self._look) if self._look.note else ""
        self._note.value = f'<div style="line-height: 1.4; font-size: 12px">{escape(note)}</div>'
        options = {
            "bins": self.bins.value,
            "strategy": "uniform" if self._rule.strategy == "uniform" else None,
            "floor": self._rule.floor,
            "freq": self.freq.value,
            "baseline": [labels[at] for at in chosen],
            "higher_is": None
            if self._study.baseline.profiles[self.model.value].is_probability
            and self.result.higher_is == "bad"
            else self.result.higher_is,
        }
        self._show_code(
            call_text(
                "plot_psi_trend",
                ["y_score", "period", "y_true"],
                self._request,
                self.model.value,
                self._look,
                **options,
            )
        )
        self._change_period()

    def _draw_frame(self, top: float) -> None:
        series, self._top = [self.result], top
        self._timeline = Timeline(series, self._hidden_look)
        with trend_frame(series, self._timeline, self._hidden_look, top) as canvas:
            self._pointer = canvas.panels[0].ax.axvline(0, color=self._look.theme.text, linewidth=1)
            self._drawn = _added_by(
                canvas.panels,
                lambda: draw_psi(canvas.panels, series, self._timeline, every_key=True),
            )
        self._panels = canvas.panels
        self._use(Frames(canvas.figure))

    def _change_period(self) -> None:
        at, say, look = self.period.value, self._say, self._look
        shift = self.result.shifts[at]
        assert shift is not None
        self.period_result = shift
        self._pointer.set_xdata([at, at])
        verdict = [
            f"PSI = {look.index(shift.psi)}",
            say("head.critical", critical=look.index(shift.critical)),
            *[say("head.flagged")] * shift.flagged,
        ]
        heading = say.labelled(self._timeline.labels[at], say.dotted(verdict))
        columns = shift.columns()
        moved = columns["actual"] - columns["expected"]
        lengths = np.rint(6 * columns["psi"] / max(columns["psi"].max(), 0.01)).astype(int)
        table = {name: columns[name] for name in ("bin", "expected", "actual", "psi")}
        table["move"] = [
            ("▲" if up > 0 else "▼") * length for up, length in zip(moved, lengths, strict=True)
        ]
        self._detail.value = (
            f'<b class="kschart-period">{escape(heading)}</b>{html_table(table, self._cells)}'
        )


def _added_by(panels: list[Panel], draw: Callable[[], None]) -> list[Any]:
    """The artists that `draw` puts on the panels."""

    def present() -> list[Any]:
        return [artist for panel in panels for artist in (*panel.ax.lines, *panel.ax.collections)]

    before = set(present())
    draw()
    return [artist for artist in present() if artist not in before]


@documented
def explore_psi_trend(
    y_score: kt.ColumnsLike,
    period: kt.ColumnLike,
    y_true: kt.ColumnLike | None = None,
    *,
    bins: int = 10,
    strategy: kt.Strategy = "quantile",
    floor: float | None = None,
    baseline: kt.BaselineLike | None = None,
    freq: kt.Freq | None = None,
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
) -> TrendExplorer:
    """Explore the PSI trend: choose bins, frequency and baseline, and see which bins moved.

    Returns
    -------
    TrendExplorer

    Examples
    --------
    >>> explorer = kc.explore_psi_trend("champion", "month", data=kc.datasets.make_portfolio())
    >>> explorer.freq.value = "Q"
    >>> len(explorer.result.table)
    6
    """
    check_slider_bins(bin_rule(locals()))
    look = read_look(locals())
    return TrendExplorer(request_of(locals()), read_study(locals(), over_time=True), look)
