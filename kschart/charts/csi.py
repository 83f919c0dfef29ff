"""The heat map of feature stability."""

from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.charts import notes
from kschart.errors import InputError
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.heat_map import MOST_TEXTS, by_class, heat_map, heat_map_size
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel
from kschart.figure.themes import tint
from kschart.inputs.options import BinRule, check_top
from kschart.metrics.csi import csi_of, read_csi_study, worst_first
from kschart.parameters import documented
from kschart.stats.arrays import Array
from kschart.stats.stability import BANDS, flag_level

MOST_ROWS = 500


@documented
def plot_csi(
    features: kt.ColumnsLike,
    period: kt.ColumnLike | None = None,
    *,
    by: kt.ColumnLike | None = None,
    top: int | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    floor: float | None = None,
    baseline: kt.BaselineLike | None = None,
    freq: kt.Freq | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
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
    if top is not None:
        check_top(top)
    study = read_csi_study(locals())
    return csi_chart(csi_of(study), look, study.rule_in_use, top)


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
    with drawing(look, "title.csi", size=heat_map_size(*psi.shape)) as canvas:
        _draw_cells(canvas.panels[0], psi, critical, names, columns, dated="period" in first)
        if len(names) < len(ranked):
            canvas.caveats.append(say("note.worst_features", shown=len(names), count=len(ranked)))
        canvas.note = say.sentences(
            say("note.row_count", rows=int(first["n"].sum())),
            *canvas.caveats,
            say("note.baseline_sample", name=sample)
            if (sample := say.named(None, table.attrs["baseline_sample"]))
            else say(
                "note.baseline", baseline=say.periods(columns, first["in_baseline"].to_numpy())
            ),
            say("note.csi_bins", bins=notes.binning(rule, [rule.count], say)),
            say("note.some_own_bins") * bool(rule.by_column),
            say("note.flag_rule"),
            notes.empty_bins(rule, say, starred=False) if table["empty_bins"].any() else "",
            say("note.weighted") if table.attrs["weighted"] else "",
            look.scaled,
        )
    return canvas.chart({"csi": table}, lambda: table)


def _draw_cells(
    panel: Panel, psi: Array, critical: Array, rows: list[str], columns: list[str], *, dated: bool
) -> None:
    look, theme = panel.look, panel.look.theme
    low, high = (look.index(band, 2) for band in BANDS)
    half = look.index(BANDS[0] / 2, 2)
    pale = tint(theme.flags[0], 0.25)
    classes: dict[str, Any] = {
        f"PSI ≤ {half}": "#F7F7F7",
        f"{half}–{low}": pale,
        look.say("line.flag_1", low=low): theme.flags[0],
        look.say("line.flag_2", low=high): theme.flags[1],
        look.say("line.within_chance", low=low): "#B8C4CC",
    }
    level = flag_level(psi, critical)
    kind = np.select([level > 0, psi > BANDS[0], psi > BANDS[0] / 2], [level + 1, 4, 1], 0)
    written = ~np.isnan(psi) if psi.size <= MOST_TEXTS else kind > 1
    wordings = (
        np.where(written, [[look.index(each, places) for each in row] for row in psi], "")
        for places in (3, 2)
    )
    fills = by_class(np.where(np.isnan(psi), -1, kind), classes, listed=4)
    heat_map(panel, fills, rows, columns, *wordings, skip_columns=dated)
