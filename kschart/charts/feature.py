"""The chart of a feature's bins: counts, bad rates and WOE."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.charts import feature_notes
from kschart.charts.facets import leave_empty
from kschart.charts.rate_bars import draw_rate_bars
from kschart.errors import InputError
from kschart.figure.canvas import MOST_PANELS, Canvas, drawing
from kschart.figure.chart import Chart
from kschart.figure.guides import bars, class_fill
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, number_axis
from kschart.figure.point_labels import ABOVE, BELOW, label_points
from kschart.metrics.feature import FeatureResult, bins_table
from kschart.metrics.screening import read_feature_study, screened
from kschart.parameters import documented
from kschart.wording import fixed

_PANEL_SIZES = {1: (5.6, 4.3), 2: (3.5, 3.1), 3: (3.2, 3.0)}


@documented
def plot_feature(
    y_true: kt.ColumnLike,
    features: kt.ColumnsLike,
    *,
    by: kt.ColumnLike | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    baseline: kt.BaselineLike | None = None,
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
    """A feature's counts, bad rates and WOE by bin, in the values' own order.

    Samples stand side by side, and several features make a grid.

    Returns
    -------
    Chart
        With a `FeatureResult` for each feature, and the table of `feature_bins`.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> kc.plot_feature("Class", "term", data=loans).result
    2 bins, IV 0.0331
    """
    look, study = read_look(locals()), read_feature_study(locals())
    if (panels := len(study.table.features) * len(study.samples)) > MOST_PANELS:
        raise InputError(
            f"features and by make {panels} panels; the limit for one chart is {MOST_PANELS}. "
            "Draw fewer at a time, or use plot_iv() to see them all."
        )
    return feature_chart(screened(study), look)


def feature_chart(
    features: Sequence[FeatureResult], look: Look, shown: Sequence[int] | None = None
) -> Chart[FeatureResult]:
    """`shown` are the positions of the samples to draw."""
    say, cells = look.say, features[0].cells
    shown = range(len(cells)) if shown is None else shown
    samples = feature_notes.sample_names(cells, say)
    pairs = [(feature, at) for feature in features for at in shown]
    names = [
        say.dotted(filter(None, [say.score(feature.name), samples[at]])) for feature, at in pairs
    ]
    columns = len(shown) if 1 < len(shown) <= look.most_columns else None
    size = _PANEL_SIZES[columns or min(2 if len(pairs) == 4 else len(pairs), 3)]
    with drawing(
        look, "title.feature", names, stack=(0.74, 0.26), columns=columns, size=size, spare_panels=1
    ) as canvas:
        for (feature, at), cell in zip(pairs, canvas.cells, strict=True):
            _draw_cell(cell, feature, at, shown)
        if len(features) == 1:
            canvas.share_axes()
        else:
            _title_outer_axes(canvas)
        canvas.note = feature_notes.method_note(
            features, say, say("note.jeffreys"), say("note.woe"), shown=shown
        )
    return canvas.chart({each.name: each for each in features}, lambda: bins_table(features))


def _title_outer_axes(canvas: Canvas) -> None:
    for at, cell in enumerate(canvas.cells):
        inner = [panel.ax for panel in cell] * bool(at % canvas.columns)
        last = (at + 1) % canvas.columns == 0 or cell is canvas.cells[-1]
        for ax in [*inner, *cell[0].twins * (not last)]:
            ax.set_ylabel("")


def _draw_cell(cell: list[Panel], feature: FeatureResult, at: int, shown: Sequence[int]) -> None:
    top, bottom = cell
    say, theme, size = top.look.say, top.look.theme, len(feature.labels)
    table, figures = feature.table.iloc[at * size : (at + 1) * size], feature.summary.iloc[at]
    if table["bad_rate"].isna().all():
        leave_empty(cell, say("gap.no_outcomes"))
        return
    iv = say("head.iv", iv=fixed(figures["iv"], 4))
    weak = figures["iv"] <= figures["iv_critical"]
    aside = say(f"note.is_{feature.note}") if feature.note else say("head.by_chance") * bool(weak)
    full = say("head.joint").join(filter(None, [iv, aside]))
    top.headline(full, iv, minor=top.width < 4, color=theme.text)
    draw_rate_bars(
        top,
        table.assign(n=table.get("n_labelled", table["n"])),
        feature.n_ordered,
        feature.bad_rates[at],
        weighted=feature.cells.weighted,
        marked=("crossing", "line.crossing"),
    )
    highest = feature.table["bad_rate_high"].to_numpy().reshape(-1, size)[list(shown)]
    top.twins[0].set_ylim(0, min(np.nanmax(highest) * 1.05, 1.03))  # the same along a row
    _draw_woe(bottom, table, feature)


def _draw_woe(panel: Panel, table: pd.DataFrame, feature: FeatureResult) -> None:
    look, ax, woe = panel.look, panel.ax, table["woe"].to_numpy()
    x = np.arange(len(woe))
    panel.name_positions(feature.labels)
    for bad, own in ((True, woe > 0), (False, woe < 0)):
        bars(ax, x[own], woe[own], 0.72, **class_fill(look, bad=bad, alpha=0.55))
    ax.axhline(0, color=look.theme.muted, linewidth=0.7)
    low, high = (
        each(feature.table["woe"].fillna(0).to_numpy(), initial=end)
        for each, end in ((np.min, -0.1), (np.max, 0.1))
    )
    ax.set_ylim(low - (high - low) * 0.08, high + (high - low) * 0.08)
    number_axis(ax.yaxis, ticks=3)
    panel.name_axis(ax.yaxis, "WOE")
    if panel.width / len(x) > 0.34:  # each figure stands across the axis from its bar
        for side, own in ((BELOW, woe > 0), (ABOVE, woe <= 0)):
            texts = [f"{each:.2f}".replace("-", "−") for each in woe[own]]
            label_points(panel, x[own], x[own] * 0, texts, sides=[side])
        ax.set_ylim(
            min(ax.get_ylim()[0], (low - high) / 2), max(ax.get_ylim()[1], (high - low) / 2)
        )
