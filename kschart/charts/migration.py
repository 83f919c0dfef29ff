"""The heat map of moves between states, and the forward roll by period."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba, to_rgba_array
from matplotlib.lines import Line2D

import kschart.typing as kt
from kschart.config import in_inches
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.heat_map import Fills, heat_map, heat_map_size
from kschart.figure.line_labels import label_ends
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, percent_axis
from kschart.inputs.spelling import shown
from kschart.metrics.migration import (
    MOVES,
    MigrationResult,
    Migrations,
    migration_of,
    roll_rates_of,
)
from kschart.parameters import documented
from kschart.wording import Words, fixed

LEAVING = "#7A6A3A"
FEW_LOANS = 20  # a share of fewer is mostly chance, and would hide the other lines
ROOM_FOR_TWO = 9.0  # square inches, under which the forward roll gives way


@documented
def plot_migration(
    before: kt.ColumnLike,
    after: kt.ColumnLike,
    *,
    states: kt.StatesLike | None = None,
    bins: kt.EdgesLike | None = None,
    right: bool = True,
    by: kt.ColumnLike | None = None,
    data: kt.TableLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    ax: AxesLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    figsize: kt.FigSizeLike | None = None,
    font_scale: float | None = None,
    note: bool = True,
) -> Chart[MigrationResult]:
    """The migration matrix as a heat map, with the shares that improve, stay and worsen.

    Shares are by amount where `amount` is given.

    Returns
    -------
    Chart
        With a `MigrationResult` and its table.

    Examples
    --------
    >>> kc.plot_migration([1, 1, 2, 3], [1, 3, 2, 2]).result.upper_bandwidth
    1.0
    """
    look = read_look(locals())
    return migration_chart(migration_of(locals()), look)


@documented
def plot_roll_rates(
    state: kt.ColumnLike,
    loan_id: kt.ColumnLike,
    period: kt.ColumnLike,
    *,
    horizon: int = 1,
    states: kt.StatesLike | None = None,
    bins: kt.EdgesLike | None = None,
    right: bool = True,
    freq: kt.Freq | None = None,
    by: kt.ColumnLike | None = None,
    data: kt.TableLike | None = None,
    amount: kt.ColumnLike | None = None,
    ax: AxesLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    figsize: kt.FigSizeLike | None = None,
    font_scale: float | None = None,
    note: bool = True,
) -> Chart[MigrationResult]:
    """The heat map of roll rates, and the share of each state that rolls forward, by period.

    Shares are by amount where `amount` is given.

    Returns
    -------
    Chart
        With a `MigrationResult` and its table.

    Examples
    --------
    >>> panel = kc.datasets.make_panel(5_000)
    >>> kc.plot_roll_rates("dpd", "loan_id", "month", bins=[0, 30], data=panel).result.states
    ['0', '1–30', '>30']
    """
    look = read_look(locals())
    return migration_chart(roll_rates_of(locals()), look)


def migration_chart(results: Migrations, look: Look) -> Chart[MigrationResult]:
    say, first = look.say, next(iter(results.values()))
    dated, segments = first.by_period is not None, [say.named(None, each) for each in results]
    roomy = look.figsize is None or np.prod(in_inches(look.figsize)) >= ROOM_FOR_TWO
    views = [say("panel.moves"), say("panel.forward")] if dated and roomy else [""]
    names = [say.dotted(filter(None, (each, view))) for each in segments for view in views]
    rows, columns = first.counts.shape
    width, height = heat_map_size(rows, columns + 3, lines=2)
    with drawing(
        look,
        "title.roll_rates" if dated else "title.migration",
        names,
        columns=2 if len(names) > 1 else 1,
        size=(width * (0.85 if len(names) > 1 else 1), max(height + 0.5, 2.6)),
    ) as canvas:
        for at, result in enumerate(results.values()):
            _draw_matrix(canvas.panels[at * len(views)], result)
            if result.by_period is not None and roomy:
                _draw_forward_roll(canvas.panels[at * 2 + 1], result, result.by_period)
        canvas.note = say.sentences(
            *(say.labelled(*each) for each in zip(segments, _counted(results, say), strict=True)),
            say("note.horizon", horizon=first.horizon) if dated else "",
            say("note.row_shares" if first.amounts is None else "note.row_amount_shares"),
        )
    return canvas.chart(results, lambda: results.table)


def _draw_matrix(panel: Panel, result: MigrationResult) -> None:
    say, theme, count = panel.look.say, panel.look.theme, len(result.states)
    rates = result.rates if result.amount_rates is None else result.amount_rates
    prefix = "amount_" * (result.amounts is not None)
    moves = result.moves[[prefix + move for move in MOVES]].to_numpy()
    shares = np.hstack([rates, moves[:-1, :3]])
    start, end = np.indices(rates.shape)
    kinds = np.where(end == count, 3, np.sign(end - start) + 1)
    hues = [theme.good, theme.guide, theme.bad, LEAVING]
    full = to_rgba_array(hues)[np.hstack([kinds, np.tile(np.arange(3), (count, 1))])]
    # By the square root, or the small shares off the diagonal would all look white.
    depth = 0.62 * np.sqrt(np.nan_to_num(shares))[..., None]
    legend = {
        say(f"move.{move}"): tuple(1 - (1 - np.array(to_rgba(hue))) * 0.5)
        for move, hue in zip(MOVES[: 3 + (rates.shape[1] > count)], hues, strict=False)
    }
    loans = np.pad(result.counts.to_numpy(), ((0, 0), (0, 3)))
    exact = [[say.rate(each, 1) if each > 0 else "" for each in row] for row in shares]
    counted = [
        [f"{text}\n{n:,}" if text and n else text for text, n in zip(*row, strict=True)]
        for row in zip(exact, loans, strict=True)
    ]
    whole = [[f"{fixed(each * 100, 0)}%" if each > 0 else "" for each in row] for row in shares]
    states = [shown(each) for each in rates.columns]
    columns = [*states, *(say(f"move.{move}") for move in MOVES[:3])]
    fills = Fills(1 - (1 - full) * depth, legend)
    heat_map(panel, fills, states[:count], columns, counted, exact, whole)
    panel.ax.vlines(len(states), 0, count, color=theme.border, linewidth=1)
    panel.axis_titles("axis.to_state", "axis.from_state")
    overall = {move: say.rate(each, 1) for move, each in zip(MOVES, moves[-1], strict=True)}
    texts = [f"{say(f'move.{move}')} {overall[move]}" for move in MOVES[: len(legend)]]
    panel.headline(say.dotted(texts), texts[2], minor=True, color=theme.text)


def _draw_forward_roll(panel: Panel, result: MigrationResult, table: pd.DataFrame) -> None:
    """The worst state has nowhere to roll to."""
    say, theme, count = panel.look.say, panel.look.theme, len(result.states)
    column = "worsened" if result.amounts is None else "amount_worsened"
    rolls, loans = (table[name].to_numpy().reshape(-1, count).T[:-1] for name in (column, "n"))
    panel.name_positions([say.period(each) for each in table["period"][::count]], may_skip=True)
    ends, names, dots = [], [], 3 if rolls.shape[1] <= 40 else 2
    for at, (roll, few) in enumerate(zip(rolls, loans < FEW_LOANS, strict=True)):
        known, style = ~np.isnan(roll), theme.line(at)
        firm = np.where(few, np.nan, roll)
        panel.ax.plot(firm, marker="o", markersize=dots, linewidth=theme.width * 0.65, **style)
        if (known & few).any():
            ring: dict[str, Any] = {
                "marker": "o",
                "markersize": dots + 0.5,
                "markerfacecolor": "none",
                "markeredgewidth": 0.6,
                "linestyle": "",
            }
            panel.ax.plot(np.where(few, roll, np.nan), color=style["color"], **ring)
            key = Line2D([], [], color=theme.muted, **ring)
            panel.legend[say("line.few_starts", count=FEW_LOANS)] = key
        if known.any():
            last = np.flatnonzero(known & ~few if (known & ~few).any() else known)[-1]
            ends.append((float(last), roll[last]))
            names.append(shown(result.states[at]))
    top = float(np.nan_to_num(rolls).max(initial=0)) or 0.01
    panel.ax.set_ylim(-0.04 * top, top * 1.06)
    percent_axis(panel.ax.yaxis)
    panel.axis_titles("axis.start_period", "axis.forward_roll")
    label_ends(panel, ends, names)


def _counted(results: Migrations, say: Words) -> list[str]:
    texts = []
    for result in results.values():
        key = "note.loans" if result.horizon is None else "note.starts"
        text = say(key, count=result.moves["n"].iloc[-1])
        omitted = [say(f"note.{why}", count=n) for why, n in result.left_out.items() if n]
        text = say("note.left_out", rows=text, left_out=say.listed(omitted)) if omitted else text
        upper, lower = (fixed(each, 2) for each in (result.upper_bandwidth, result.lower_bandwidth))
        texts.append(say("note.bandwidths", counts=text, upper=upper, lower=lower))
    return texts
