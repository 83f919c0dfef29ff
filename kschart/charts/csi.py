"""The heat map of feature stability."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap, to_rgb
from matplotlib.patches import Patch

import kschart.typing as kt
from kschart.charts import notes
from kschart.errors import InputError
from kschart.figure import typesetting
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel
from kschart.inputs.options import BinRule
from kschart.metrics.csi import csi_of, read_csi_study, worst_first
from kschart.parameters import documented
from kschart.stats.arrays import Array
from kschart.stats.stability import BANDS, flag_level

MOST_ROWS = 500
MOST_FIGURES = 700  # more are slow to draw, and the colours already say enough
_ROW_HEIGHT, _FIGURE_WIDTH = 0.24, 0.38  # inches


@documented
def plot_csi(
    features: kt.ColumnsLike,
    period: kt.ColumnLike | None = None,
    *,
    by: kt.ColumnLike | None = None,
    top: int | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    floor: float | None = None,
    baseline: kt.BaselineLike | None = None,
    freq: kt.Freq | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    ax: AxesLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    percent: bool = False,
    note: bool = True,
) -> Chart[pd.DataFrame]:
    """A heat map of each feature's PSI by period or by sample, worst first.

    The figure grows with the number of features.

    Returns
    -------
    Chart
        Its result and its table are both the frame that `csi` returns.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> chart = kc.plot_csi(["age", "utilisation"], "month", data=book)
    >>> chart.ax.get_yticklabels()[0].get_text()
    'utilisation'
    """
    look = read_look(locals())
    if top is not None and not (isinstance(top, int | np.integer) and top >= 1):
        raise InputError(f"top={top!r} must be a count of features, such as 30.")
    study = read_csi_study(locals())
    return csi_chart(csi_of(study), look, study.rule, top)


def csi_chart(
    table: pd.DataFrame, look: Look, rule: BinRule, top: int | None = None
) -> Chart[pd.DataFrame]:
    say, ranked = look.say, worst_first(table)
    names = ranked[:top]
    if len(names) > MOST_ROWS:
        raise InputError(
            f"features has {len(names)} columns; one chart draws {MOST_ROWS}. Pass top=50."
        )
    own = dict(list(table.groupby("feature", sort=False)))
    first = own[names[0]]
    columns = (
        [say.period(each) for each in first["period"]]
        if "period" in first
        else [say.named(None, each) for each in first["sample"]]
    )
    psi, critical = (
        np.array([own[name][column] for name in names]) for column in ("psi", "psi_critical")
    )
    size = (
        float(np.clip(len(columns) * (_FIGURE_WIDTH + 0.04), 4.6, 10.1)),
        max(len(names) * _ROW_HEIGHT, 0.9),
    )
    with drawing(look, "title.csi", size=size) as canvas:
        (panel,) = canvas.panels
        _draw_cells(panel, psi, critical)
        panel.name_positions(columns, may_skip="period" in first, offset=0.5)
        panel.ax.set_yticks(
            np.arange(len(names)) + 0.5,
            [typesetting.shortened(name, 8.5, 2.6) for name in names],
            size=8.5,
            rotation=0,
            parse_math=False,
        )
        panel.ax.set(xlim=(0, len(columns)), ylim=(len(names), 0))
        canvas.note = say.sentences(
            say("note.row_count", rows=int(first["n"].sum())),
            say("note.worst_features", shown=len(names), count=len(ranked))
            if len(names) < len(ranked)
            else "",
            say("note.baseline", baseline=say.periods(columns, first["in_baseline"].to_numpy())),
            say("note.csi_bins", bins=notes.binning(rule, [rule.count], say)),
            say("note.flag_rule"),
            notes.empty_bins(rule, say, starred=False) if table["empty_bins"].any() else "",
            say("note.weighted") if table.attrs["weighted"] else "",
            look.scaled,
        )
    return canvas.chart({"csi": table}, lambda: table)


def _draw_cells(panel: Panel, psi: Array, critical: Array) -> None:
    import seaborn

    look, theme = panel.look, panel.look.theme
    low, high = (look.index(band, 2) for band in BANDS)
    half = look.index(BANDS[0] / 2, 2)
    pale = tuple(1 - (1 - np.array(to_rgb(theme.flags[0]))) * 0.25)
    classes: dict[str, Any] = {
        f"PSI ≤ {half}": "#F7F7F7",
        f"{half}–{low}": pale,
        look.say("line.flag_1", low=low): theme.flags[0],
        look.say("line.flag_2", low=high): theme.flags[1],
        look.say("line.within_chance", low=low): "#B8C4CC",
    }
    level = flag_level(psi, critical)
    kind = np.select([level > 0, psi > BANDS[0], psi > BANDS[0] / 2], [level + 1, 4, 1], 0)
    seaborn.heatmap(
        kind,
        mask=np.isnan(psi),
        cmap=ListedColormap(list(classes.values())),
        vmin=-0.5,
        vmax=4.5,
        cbar=False,
        xticklabels=False,
        yticklabels=False,
        ax=panel.ax,
        linewidths=0.6 if psi.shape[1] <= 60 else 0,
        linecolor=theme.panel,
    )
    panel.ax.grid(False)
    panel.ax.spines[:].set_visible(True)
    for at, (label, color) in enumerate(classes.items()):
        if at < 4 or (kind == at).any():
            panel.legend[label] = Patch(facecolor=color, edgecolor=theme.guide, linewidth=0.5)
    room = panel.width / psi.shape[1]
    if room >= _FIGURE_WIDTH * 0.8:
        written = ~np.isnan(psi) if psi.size <= MOST_FIGURES else kind > 1
        for row, column in np.argwhere(written)[:MOST_FIGURES]:
            panel.ax.text(
                column + 0.5,
                row + 0.5,
                look.index(psi[row, column], 3 if room >= _FIGURE_WIDTH else 2),
                ha="center",
                va="center_baseline",
                size=8 if room > 0.5 else 7.5,
                color=theme.panel if kind[row, column] == 3 else theme.text,
            )
