"""The chart of each bin's share and bad rate, period by period."""

from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

import kschart.typing as kt
from kschart.charts import feature_notes
from kschart.charts.timeline import PeriodAxis
from kschart.errors import InputError
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.guides import bars
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, percent_axis
from kschart.figure.themes import DASHED, MARKERS, SOLID, Theme
from kschart.inputs.spelling import MISSING
from kschart.metrics.feature import FeatureResult
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.screening import read_feature_study, screened
from kschart.parameters import documented
from kschart.stats.arrays import Array

USUAL_BINS, MOST_BINS = 5, 32
FEWEST_LOANS = 10  # behind a bad rate that is drawn


@documented
def plot_bin_trend(
    features: kt.ColumnsLike,
    period: kt.ColumnLike,
    y_true: kt.ColumnLike | None = None,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    baseline: kt.BaselineLike | None = None,
    freq: kt.Freq | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    special: kt.SpecialLike | None = None,
    ax: AxesLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    figsize: kt.FigSizeLike | None = None,
    font_scale: float | None = None,
    percent: bool = False,
    note: bool = True,
) -> Chart[FeatureResult]:
    """For one feature or score, each bin's share by period above each bin's bad rate.

    Bins whose bad rates cross by more than chance are marked. Without labels, the shares alone.
    There are five bins, unless `bins` or a saved baseline says otherwise.

    Returns
    -------
    Chart
        With a `FeatureResult`, and the table of `feature_bins`.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> bool(kc.plot_bin_trend("points", "month", "bad", data=book).table["crossing"].any())
    False
    """
    if bins is None and not isinstance(baseline, Baseline):
        bins = USUAL_BINS
    look = read_look(locals())
    study = read_feature_study(locals(), labelled=False, over_time=True)
    if len(study.table.features) > 1:
        raise InputError(
            f"features has {len(study.table.features)} columns, but this draws the bins of one. "
            "Pass one, or use feature_bins() or plot_csi() for several."
        )
    (feature,) = screened(study)
    if len(feature.labels) > MOST_BINS:
        raise InputError(
            f"bins makes {len(feature.labels)} lines; one chart draws {MOST_BINS}. Pass fewer."
        )
    return bin_trend_chart(feature, look)


def bin_trend_chart(feature: FeatureResult, look: Look, fewest: int = 0) -> Chart[FeatureResult]:
    """Periods of under `fewest` loans are left blank."""
    say, cells = look.say, feature.cells
    axis = PeriodAxis(cells.names["period"], look, len(feature.labels))
    styles, stack = _styles(feature, look.theme), (0.42, 0.58) if cells.labelled else (1.0,)

    def grid(name: str) -> Array:
        return feature.table[name].to_numpy().reshape(len(cells), -1).T

    size = (6.2, 4.6 if cells.labelled else 3.0)
    with drawing(
        look, "title.bin_trend", [say.score(feature.name)], stack=stack, size=size
    ) as canvas:
        shares = np.where(grid("n").sum(0) >= fewest, grid("share"), np.nan)
        _draw_shares(canvas.panels[0], axis, shares, feature.labels, styles)
        if cells.labelled:
            loans = feature.counts.labelled.loans.T
            rates = np.where(loans >= FEWEST_LOANS, grid("bad_rate"), np.nan)
            _draw_rates(canvas.panels[1], axis, rates, grid("crossing"), styles)
            axis.shade(canvas.panels[1:], cells.in_baseline, "line.baseline", facecolor="#00000010")
            if ((loans > 0) & (loans < FEWEST_LOANS)).any():
                canvas.caveats.append(say("note.few_loans", count=FEWEST_LOANS))
        periods = say.periods(axis.labels, cells.in_baseline) if cells.in_baseline.any() else ""
        canvas.note = feature_notes.method_note(
            [feature],
            say,
            periods and say("note.baseline", baseline=periods) * (cells.reference.kind != "saved"),
            say("note.crossing") * cells.labelled,
            *canvas.caveats,
        )
    return canvas.chart({feature.name: feature}, lambda: feature.table)


def _styles(feature: FeatureResult, theme: Theme) -> list[dict[str, Any]]:
    """Ordered bins run from light to dark. Others take the colours of samples; missing is grey."""
    ramp, ordered = LinearSegmentedColormap.from_list("", theme.ramp), feature.n_ordered
    styles: list[dict[str, Any]] = [
        {"color": ramp(each), "linestyle": SOLID} for each in np.linspace(0, 1, ordered)
    ]
    for at, label in enumerate(feature.labels[ordered:]):
        own = theme.line(at) if not ordered else {**theme.line(1 + 6 * at), "linestyle": DASHED}
        styles.append({"color": theme.guide, "linestyle": DASHED} if label == MISSING else own)
    return [each | {"marker": MARKERS[at % len(MARKERS)]} for at, each in enumerate(styles)]


def _draw_shares(
    panel: Panel, axis: PeriodAxis, shares: Array, labels: list[str], styles: list[dict[str, Any]]
) -> None:
    axis.frame(panel)
    shares, parted = np.nan_to_num(shares), len(axis.x) <= 60
    for share, below, label, style in zip(
        shares, shares.cumsum(0) - shares, labels, styles, strict=True
    ):
        panel.legend[panel.look.say.bin(label)] = bars(
            panel.ax,
            axis.x,
            share,
            0.82 if parted else 1,
            bottom=below,
            facecolor=style["color"],
            edgecolor=panel.look.theme.panel,
            linewidth=0.4 * parted,
        )
    panel.ax.set_ylim(0, 1)
    percent_axis(panel.ax.yaxis, ticks=5)
    panel.axis_titles(y="axis.share")


def _draw_rates(
    panel: Panel,
    axis: PeriodAxis,
    rates: Array,
    crossing: Array,
    styles: list[dict[str, Any]],
) -> None:
    ax, theme, say = panel.ax, panel.look.theme, panel.look.say
    axis.frame(panel)
    for rate, style in zip(rates, styles, strict=True):
        axis.plot(ax, rate, **style)
    if crossing.any():
        (panel.legend[say("line.crossing")],) = ax.plot(
            np.broadcast_to(axis.x, rates.shape)[crossing],
            rates[crossing],
            linestyle="",
            marker="^",
            markersize=9,
            color=theme.flags[0],
            markeredgecolor=theme.text,
            zorder=5,
        )
    ax.set_ylim(0, np.nanmax([*rates.flat, 0.01]) * 1.08)
    percent_axis(ax.yaxis)
    panel.axis_titles(y="axis.bad_rate")
