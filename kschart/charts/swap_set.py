"""The swap-set chart."""

from collections.abc import Sequence

import numpy as np

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.cutoff import rejecting
from kschart.charts.facets import facet_chart, faceted
from kschart.figure.chart import Chart
from kschart.figure.guides import bars, class_fill
from kschart.figure.heat_map import GREYED
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, percent_axis
from kschart.metrics.results import Results
from kschart.metrics.swap_set import SwapSetResult, read_swap_sets
from kschart.parameters import documented
from kschart.stats.arrays import Direction
from kschart.wording import Words

_BAR = 0.56


@documented
def plot_swap_set(
    y_true: kt.ColumnLike,
    old: kt.ColumnLike,
    new: kt.ColumnLike,
    *,
    approval_rate: float | None = None,
    cutoffs: Sequence[float | str | None] | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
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
) -> Chart[SwapSetResult]:
    """The bad rate of the loans that both scores approve, that are swapped, and that both reject.

    Returns
    -------
    Chart
        With a `SwapSetResult` and its table.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> kc.plot_swap_set("bad", "points", "challenger", data=book).result.change < 0
    True
    """
    look = read_look(locals())
    return swap_set_chart(read_swap_sets(locals()), look)


def swap_set_chart(results: Results[SwapSetResult], look: Look) -> Chart[SwapSetResult]:
    say, found = look.say, list(results.values())
    highest = np.nan_to_num([each.table["bad_rate_high"].max() for each in found]).max()
    in_money = [each.table["amount_bad_rate"].max() for each in found if "amount" in each.table]
    top = min(np.nanmax([highest, *in_money]) * 1.08, 1.04) or 1.0
    with faceted(results, look, "title.swap_set") as (canvas, cells):
        for result, (panel,) in cells:
            _draw_groups(panel, result, top)
        canvas.share_axes()
        first = found[0]
        rules = (
            say(f"note.swap_{side}", name=each.score, rule=rejecting(each, say))
            for side, each in (("old", first.old), ("new", first.new))
        )
        names = notes.names(found, say)
        unknown = [
            say.labelled(n, text)
            for n, r in zip(names, found, strict=True)
            if (text := _unknown(r, say))
        ]
        canvas.caveats += unknown[: len(found) == 1]
        canvas.note = say.sentences(
            *rules,
            *(
                say.labelled(name, _counted(each, say))
                for name, each in zip(names, found, strict=True)
            ),
            *unknown,
            *notes.directions([first.old, first.new], say),
            say("note.swap_method"),
            say("note.swap_held") if notes.has_baseline(found) else "",
            notes.baseline_sample(found, say),
            notes.weighted(found, say),
        )
    return facet_chart(canvas, results)


def change_text(result: SwapSetResult, say: Words, key: str = "brief.swap") -> str:
    if np.isnan(result.change):
        return say(f"{key}_unknown")
    change, low, high = map(say.points, (result.change, *result.change_ci))
    old, new = (say.rate(each.approved_bad_rate) for each in (result.old, result.new))
    return say(key, old=old, new=new, change=change, low=low, high=high)


def _draw_groups(panel: Panel, result: SwapSetResult, top: float) -> None:
    look, ax, table = panel.look, panel.ax, result.table
    theme, say, x = look.theme, look.say, np.arange(len(table))
    rate = table["bad_rate"].to_numpy()
    unknown = np.isnan(rate) & (table["n"] > 0).to_numpy()
    panel.name_positions([say(f"swap.{group}") for group in table["group"]])
    bars(ax, x[[0, 3]], rate[[0, 3]], _BAR, **class_fill(look, bad=True, alpha=0.2))
    swapped = bars(ax, x[1:3], rate[1:3], _BAR, **class_fill(look, bad=True, alpha=0.55))
    ax.vlines(x, table["bad_rate_low"], table["bad_rate_high"], color=theme.text, linewidth=1.2)
    if "amount" in table:
        panel.legend[say("line.by_count")] = swapped
        (panel.legend[say("line.by_amount")],) = ax.plot(
            x + _BAR / 4, table["amount_bad_rate"], "s", color=theme.text, markersize=5
        )
    if unknown.any():  # as tall as the panel, for their bad rate could be anything
        panel.legend[say("line.no_outcomes")] = bars(ax, x[unknown], top, _BAR, facecolor=GREYED)
    ax.set_ylim(0, top)
    percent_axis(ax.yaxis)
    panel.axis_titles(y="axis.bad_rate")
    keys = ("head.swap", "brief.swap", "briefest.swap")
    panel.headline(*(change_text(result, say, key) for key in keys))
    if not np.isnan(result.change):
        panel.headline(change_text(result, say, "head.swap_interval"), minor=True)
    old, new = (say.rate(each.approval_rate, 1) for each in (result.old, result.new))
    panel.headline(say("head.swap_approval", old=old, new=new), minor=True, color=theme.muted)
    texts = [
        say("swap.unknown") if u else say.rate(r, 1) for u, r in zip(unknown, rate, strict=True)
    ]
    panel.value_row(texts, [theme.text if each else theme.bad for each in unknown])
    loans = [say("swap.loans", n=n) if panel.width > 4 else f"{n:,}" for n in table["n"]]
    panel.value_row(loans, [theme.muted] * len(x))


def _counted(result: SwapSetResult, say: Words) -> str:
    text = say("note.outcome_rows", rows=result.n_scored, known=result.n, bads=result.n_bad)
    left_out = say("note.one_score", count=result.n_left_out)
    return say("note.left_out", rows=text, left_out=left_out) if result.n_left_out else text


def _unknown(result: SwapSetResult, say: Words) -> str:
    swap_in = result.table.iloc[1]
    count = swap_in["n"] - swap_in["n_labelled"]
    return say("note.swap_unknown", count=count, n=swap_in["n"]) if count else ""
