"""The PSI trend explorer."""

from collections.abc import Callable, Mapping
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
from kschart.metrics.shifts import PSIResult
from kschart.metrics.trend import TrendResult
from kschart.metrics.views import TrendViews
from kschart.parameters import documented
from kschart.tables.html import html_table
from kschart.widgets.calls import Call
from kschart.widgets.controls import bins_slider, labelled, row
from kschart.widgets.explorer import Explorer

SLIDER_BINS = 50
PICTURE, PICTURE_WITH_OUTCOMES = (5.7, 4.0), (5.7, 4.9)


class TrendExplorer(Explorer):
    """An ipywidgets box.

    Attributes
    ----------
    bins, freq, baseline, period, model : widgets
        The controls. `baseline` is a range of the positions of periods, and `period` is one.
    image : ipywidgets.Image
    result : TrendResult or None
    period_result : PSIResult or None
        The chosen period against the baseline. Both are `None` while an error is shown.
    code : str
        The `plot_psi_trend` call that draws the current view.
    """

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        look, views = read_look(arguments), TrendViews(arguments)
        call = Call("plot_psi_trend", ["y_score", "period", "y_true"], arguments)
        super().__init__(call, look, "title.psi_trend", "psi_trend.png")
        say, self._views = look.say, views
        periods, first = views.periods(views.freq), views.baseline(views.freq)
        if first and [at for at in periods if first[0] <= at <= first[-1]] != first:
            raise InputError(
                "baseline starts a range slider here, so its periods must be adjacent."
            )
        # The user's choice outlasts a change of frequency, and comes back with its own.
        self._wanted = None if arguments["baseline"] is None else [periods[at] for at in first]
        self.model = labelled(widgets.Dropdown, say("explore.model"), options=views.scores)
        self.freq = labelled(
            widgets.Dropdown,
            say("explore.freq"),
            options=[(say(f"freq.{name}"), name) for name in views.freqs],
            value=views.freq,
        )
        self.bins = bins_slider(views.rule, SLIDER_BINS, say)
        self.baseline = labelled(
            widgets.SelectionRangeSlider, say("line.baseline"), 400, options=[0], readout=False
        )
        self.period = labelled(
            widgets.SelectionSlider, self._cells.header("period"), 370, options=[0]
        )
        self.result: TrendResult | None
        self.period_result: PSIResult | None
        self._range, self._note = widgets.Label(), widgets.HTML()
        self._detail = widgets.HTML(layout={"overflow": "auto"})
        self._drawn: list[Any] = []
        self._on_change(self._redraw, self.freq)
        self._on_change(self._show_model, self.model)
        self._on_change(self._show_trend, self.bins)
        self._on_change(self._choose_baseline, self.baseline)
        self._on_change(self._show_period, self.period)
        self._arrange(
            [row(self.model, self.freq)]
            if views.saved
            else [row(self.model, self.freq, self.bins), row(self.baseline, self._range)],
            [self.period, self._detail],
            [self._note],
        )

    @property
    def _chosen(self) -> list[int]:
        first, last = self.baseline.value
        return [at for at in self._periods if first <= at <= last]

    def _column(self) -> tuple[str, bool]:
        return self.model.value, len(self.model.options) > 1

    def _chart(self, look: Look) -> Chart[TrendResult]:
        assert self.result
        return trend_chart({self.model.value: self.result}, look)

    def _options(self) -> dict[str, Any]:
        assert self.result
        if self._views.saved:
            return {"freq": self.freq.value, "bins": None}
        # A direction that the labels showed is held: another baseline could show another.
        inferred = self.result.direction_from not in ("given", "probability")
        return {
            "bins": self.bins.value,
            "strategy": "uniform" if self._views.rule.strategy == "uniform" else None,
            "freq": self.freq.value,
            "baseline": [self._timeline.labels[at] for at in self._chosen],
            **({"higher_is": self.result.higher_is} if inferred else {}),
        }

    def _forget(self) -> None:
        self.result = self.period_result = None
        self._range.value = self._note.value = self._detail.value = ""

    def _redraw(self) -> None:
        freq = self.freq.value
        self._periods = self._views.periods(freq)
        chosen = self._views.baseline(freq, self._wanted if freq else None)
        named = [(self._say.period(key), at) for at, key in self._periods.items()]
        with self._quietly():
            self.baseline.options = [pair for pair in named if self._periods[pair[1]] is not None]
            ends = chosen or [self.baseline.options[0][1]]  # a saved baseline hides the slider
            self.baseline.value = (ends[0], ends[-1])
            self.period.options = named
            self.period.value = self.baseline.options[-1][1]
        self._show_model()

    def _choose_baseline(self) -> None:
        self._wanted = [self._periods[at] for at in self._chosen]
        self._show_trend()

    def _show_model(self) -> None:
        self._top = 0.0
        self._show_trend()

    def _show_trend(self) -> None:
        self.result = result = self._views.trend(
            self.model.value, self.freq.value, self._chosen, self.bins.value
        )
        needed = psi_top([result])
        if not self._top / 2.5 < needed <= self._top:  # an axis that seldom moves is easier to read
            self._draw_frame(result, needed * 1.2)
        for artist in self._drawn:
            artist.remove()
        self._drawn = _added_by(
            self._panels, lambda: draw_psi(self._panels, [result], self._timeline)
        )
        self._moving = [*self._drawn, self._pointer]
        self._range.value = self._timeline.baseline_text(result)
        note = trend_note([result], self._timeline, self._look) if self._look.note else ""
        self._note.value = f"<small>{escape(note)}</small>"
        self._show_period()

    def _draw_frame(self, result: TrendResult, top: float) -> None:
        size = PICTURE if result.higher_is is None else PICTURE_WITH_OUTCOMES
        series, look, self._top = [result], self._screen_look(*size), top
        self._timeline = Timeline(series, look)
        with trend_frame(series, self._timeline, look, top) as canvas:
            self._pointer = canvas.panels[0].ax.axvline(0, color=look.theme.text, linewidth=1)
            self._drawn = _added_by(
                canvas.panels,
                lambda: draw_psi(canvas.panels, series, self._timeline, every_key=True),
            )
        self._panels = canvas.panels
        self._use(canvas.figure)
        self._detail.layout.max_height = f"{size[1] * 100 - 36:.0f}px"

    def _show_period(self) -> None:
        at, say, look = self.period.value, self._say, self._look
        assert self.result
        self.period_result = shift = self.result.shifts[at]
        assert shift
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
    bins: int | None = None,
    strategy: kt.Strategy = "quantile",
    floor: float | None = None,
    baseline: kt.BaselineLike | None = None,
    freq: kt.Freq | None = None,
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
    return TrendExplorer(dict(locals()))
