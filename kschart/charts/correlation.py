"""The heat map of rank correlations."""

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.heat_map import by_scale, heat_map
from kschart.figure.look import AxesLike, Look, read_look
from kschart.metrics.correlation import (
    correlation_of,
    pairs_of,
    read_side_by_side,
    related_order,
)
from kschart.parameters import documented
from kschart.wording import Words

MOST_DRAWN = 60
_MOST_NAMED = 5


@documented
def plot_correlation(
    features: kt.ColumnsLike,
    *,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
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
    """Spearman's correlations, ordered so that related features sit together.

    Returns
    -------
    Chart
        With the matrix of `correlation`.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> kc.plot_correlation(["int_rate", "term", "annual_inc"], data=loans).table.shape
    (3, 3)
    """
    look, study = read_look(locals()), read_side_by_side(locals())
    if len(study.table.features) > MOST_DRAWN:
        raise InputError(
            f"features has {len(study.table.features)} columns; one chart draws {MOST_DRAWN}. "
            "Pass the strongest, or use correlation() for the figures."
        )
    return correlation_chart(correlation_of(study), look)


def correlation_chart(matrix: pd.DataFrame, look: Look) -> Chart[pd.DataFrame]:
    say, names = look.say, related_order(matrix)
    values = matrix.loc[names, names].to_numpy(float, copy=True)
    np.fill_diagonal(values, np.nan)
    side = float(np.clip(len(names) * 0.42, 3.4, max(6.0, len(names) * 0.16)))
    with drawing(look, "title.correlation", size=(side * 1.1, side * 0.9)) as canvas:
        (panel,) = canvas.panels
        if names:
            texts = [["" if np.isnan(each) else signed(each) for each in row] for row in values]
            fills = by_scale(values, look.theme.diverging, (-1, 1), lambda key: signed(key, "g"))
            shown = list(map(say.score, names))
            heat_map(panel, fills, shown, shown, texts, greyed=np.eye(len(names), dtype=bool))
        else:
            panel.message(say("gap.no_order"))
            panel.name_rows(list(map(say.score, matrix.index)))
            panel.name_positions(list(map(say.score, matrix.index)))
        if text := strongest_text(matrix, say):
            panel.headline(text, minor=True)
        if lacking := [name for name in matrix.index if name not in names]:
            listed = say.enumerated(lacking[:_MOST_NAMED]) + "…" * (len(lacking) > _MOST_NAMED)
            canvas.caveats.append(say("note.unordered", names=listed))
        canvas.note = say.sentences(
            say("note.row_count", rows=matrix.attrs["n"]),
            say("note.spearman"),
            *canvas.caveats,
            say("note.weighted") * matrix.attrs["weighted"],
        )
    return canvas.chart({"correlation": matrix}, lambda: matrix)


def strongest_text(matrix: pd.DataFrame, say: Words) -> str:
    for first, second, value in pairs_of(matrix).head(1).to_numpy():
        return say("head.strongest", first=first, second=second, value=signed(value))
    return ""


def signed(value: float, style: str = ".2f") -> str:
    return f"{round(value, 2) + 0.0:{style}}".replace("-", "−")
