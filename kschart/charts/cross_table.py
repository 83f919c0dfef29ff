"""The heat map of bad rates by the bins of two scores."""

from collections.abc import Sequence
from itertools import product

import numpy as np

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import facet_chart, faceted
from kschart.figure.chart import Chart
from kschart.figure.heat_map import by_scale, heat_map, heat_map_size
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel
from kschart.figure.themes import tint
from kschart.inputs.spelling import WHOLE
from kschart.metrics.cross_table import FEWEST_OUTCOMES, CrossResult, read_cross_tables
from kschart.metrics.results import Results
from kschart.metrics.review import LEAST_SHOWN
from kschart.parameters import documented
from kschart.stats.arrays import Direction
from kschart.wording import NO_VALUE, Words


@documented
def plot_cross_table(
    y_true: kt.ColumnLike,
    score_a: kt.ColumnLike,
    score_b: kt.ColumnLike,
    *,
    bins: kt.BinsLike | None = 5,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | Sequence[Direction] | None = None,
    scale: kt.ScaleLike | None = None,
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
) -> Chart[CrossResult]:
    """The bad rate and the loans in each pair of two scores' bins, with margins.

    A cell with under 30 outcomes is grey, and one with under five has no rate. With `amount`, each
    cell also has its rate by amount.

    Returns
    -------
    Chart
        With a `CrossResult`, whose table is that of `cross_table`.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> len(kc.plot_cross_table("bad", "points", "challenger", data=book).table)
    25
    """
    look = read_look(locals())
    return cross_table_chart(read_cross_tables(locals()), look)


def cross_table_chart(results: Results[CrossResult], look: Look) -> Chart[CrossResult]:
    say, found = look.say, list(results.values())
    first, tables = found[0], [each.with_margins for each in found]
    highest = np.nan_to_num([each["bad_rate"][~each["thin"]].max() for each in tables]).max()
    size = heat_map_size(len(first.bins_a) + 1, len(first.bins_b) + 1, lines=2)
    with faceted(results, look, "title.cross_table", size=size) as (canvas, cells):
        for result, (panel,) in cells:
            _draw_cells(panel, result, float(highest))
        canvas.share_axes()
        names = notes.names(found, say)
        canvas.note = say.sentences(
            *(
                say.labelled(name, _counted(each, say))
                for name, each in zip(names, found, strict=True)
            ),
            say("note.cross_amounts" if "amount" in tables[0] else "note.cross_cells"),
            *notes.directions([first.a, first.b], say),
            say("note.cross_bins"),
            notes.baseline_sample(found, say),
            notes.weighted(found, say),
        )
    return facet_chart(canvas, results)


def _draw_cells(panel: Panel, result: CrossResult, highest: float) -> None:
    look, table, say = panel.look, result.with_margins, panel.look.say
    rows, columns = [*result.bins_a, WHOLE], [*result.bins_b, WHOLE]
    shape, filled = (len(rows), len(columns)), (table["n"] > 0).to_numpy()
    table = table.assign(
        **table.filter(like="bad_rate").mask(table["n_labelled"] < LEAST_SHOWN, axis=0)
    )
    rates = [say.rate(each, 1) for each in table["bad_rate"]]
    wordings = [rates]
    if "amount" in table:
        in_money = (say.rate(each, 1) for each in table["amount_bad_rate"])
        wordings.insert(
            0, [a if a == NO_VALUE else f"{a} / {b}" for a, b in zip(rates, in_money, strict=True)]
        )
    texts = [
        np.where(filled, [form.format(*cell) for cell in zip(each, table["n"], strict=True)], "")
        for each, form in product(wordings, ("{}\n{:,}", "{} ({:,})"))
    ]
    ramp = [tint(look.theme.bad, 0.03), tint(look.theme.bad, 0.62)]
    values = table["bad_rate"].to_numpy().reshape(shape)
    heat_map(
        panel,
        by_scale(values, ramp, (0, highest), lambda rate: f"{rate * 100:g}%"),
        rows,
        columns,
        *(each.reshape(shape) for each in texts),
        greyed=(table["thin"].to_numpy() & filled).reshape(shape),
        greyed_label=say("line.thin", count=FEWEST_OUTCOMES),
    )
    panel.ax.axhline(len(rows) - 1, color=look.theme.border, linewidth=0.8)
    panel.ax.axvline(len(columns) - 1, color=look.theme.border, linewidth=0.8)
    panel.name_axis(panel.ax.yaxis, result.a.score)
    panel.name_axis(panel.ax.xaxis, result.b.score)


def _counted(result: CrossResult, say: Words) -> str:
    whole = result.with_margins.iloc[-1]
    return say("note.outcome_rows", rows=whole["n"], known=whole["n_labelled"], bads=whole["n_bad"])
