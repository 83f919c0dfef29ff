"""The chart of features ranked by information value."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.artist import Artist

import kschart.typing as kt
from kschart.charts import feature_notes
from kschart.errors import InputError
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, number_axis
from kschart.figure.point_labels import RIGHT, label_points
from kschart.figure.themes import MARKERS
from kschart.inputs.options import check_top
from kschart.metrics.feature import FeatureResult, summary_table
from kschart.metrics.screening import read_feature_study, screened, strongest_first
from kschart.parameters import documented
from kschart.stats.arrays import Floats

MOST_ROWS, MOST_BARS, MOST_SAMPLES = 200, 3, 12


@documented
def plot_iv(
    y_true: kt.ColumnLike,
    features: kt.ColumnsLike,
    *,
    by: kt.ColumnLike | None = None,
    top: int = 30,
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
    progress: bool = True,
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
    """Features ranked by IV, with samples compared and the level that chance reaches.

    Returns
    -------
    Chart
        With the table of `feature_summary`.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> kc.plot_iv("Class", ["term", "int_rate"], data=loans).table["feature"].tolist()
    ['int_rate', 'term']
    """
    look = read_look(locals())
    check_top(top)
    study = read_feature_study(locals())
    if min(top, len(study.table.features)) > MOST_ROWS or len(study.samples) > MOST_SAMPLES:
        raise InputError(
            f"One chart draws {MOST_ROWS} features in {MOST_SAMPLES} samples. Pass a lower top= or "
            "fewer samples, or use feature_summary() for the figures."
        )
    return iv_chart(strongest_first(screened(study, progress=progress)), look, top)


def iv_chart(
    ranked: Sequence[FeatureResult], look: Look, top: int, shown: Sequence[int] | None = None
) -> Chart[pd.DataFrame]:
    """`shown` are the positions of the samples to draw."""
    say, drawn, table = look.say, ranked[:top], summary_table(ranked)
    shown = range(len(drawn[0].cells)) if shown is None else shown
    samples = [feature_notes.sample_names(drawn[0].cells, say)[at] for at in shown]
    iv, critical = (
        table[name].to_numpy().reshape(len(ranked), -1)[:top, shown].T
        for name in ("iv", "iv_critical")
    )
    pitch = 0.1 + 0.13 * len(samples) if len(samples) <= MOST_BARS else 0.3
    with drawing(look, "title.iv", size=(5.2, max(len(drawn) * pitch, 1.4))) as canvas:
        (panel,) = canvas.panels
        panel.name_rows(
            [
                say("name.marked", name=each.name, note=say(f"note.is_{each.note}"))
                if each.note
                else say.score(each.name)
                for each in drawn
            ]
        )
        _draw_values(panel, iv, critical, samples)
        if len(drawn) < len(ranked):
            canvas.caveats.append(say("note.top_features", shown=len(drawn), count=len(ranked)))
        canvas.note = feature_notes.method_note(
            drawn, say, *canvas.caveats, say("note.iv_critical"), shown=shown
        )
    return canvas.chart({"iv": table}, lambda: table)


def _draw_values(panel: Panel, iv: Floats, critical: Floats, samples: list[str]) -> None:
    """Bars for a few samples, and dots for more. The arrays have a row for each sample."""
    ax, theme, say = panel.ax, panel.look.theme, panel.look.say
    as_bars, height = len(samples) <= MOST_BARS, 0.76 / len(samples)
    y = (
        np.arange(iv.shape[1])
        + (np.arange(len(samples))[:, None] - (len(samples) - 1) / 2) * height
    )
    drawn: Artist
    for at, name in enumerate(samples):
        color = theme.line(at)["color"]
        if np.isnan(iv[at]).all():
            name = say.labelled(name, say("line.gap"))
        if as_bars:
            drawn = ax.barh(y[at], np.nan_to_num(iv[at]), height * 0.92, color=(color, 0.55))[0]
        else:
            (drawn,) = ax.plot(
                iv[at], y[at], MARKERS[at], color=color, markersize=4.5, clip_on=False
            )
        if name:
            panel.legend[name] = drawn
    ends = np.column_stack([y.ravel() - height / 2, y.ravel() + height / 2, y.ravel() * np.nan])
    (panel.legend[say("line.chance")],) = ax.plot(
        np.repeat(critical.ravel(), 3), ends.ravel(), color=theme.text, linewidth=1.2
    )
    reach = np.fmax(iv, critical).ravel()
    ax.set_xlim(0, np.nanmax([*reach, 0.01]) * 1.14)
    number_axis(ax.xaxis)
    panel.name_axis(ax.xaxis, "IV")
    if as_bars:
        label_points(panel, reach, y.ravel(), [f"{each:.3f}" for each in iv.flat], sides=[RIGHT])
