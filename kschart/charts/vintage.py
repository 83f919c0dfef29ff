"""The vintage chart."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

import kschart.typing as kt
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.line_labels import label_ends
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, percent_axis
from kschart.figure.themes import MARKER_DASH
from kschart.inputs.spelling import shown
from kschart.metrics.vintage import vintage_of
from kschart.parameters import documented
from kschart.stats.cohorts import MOST_BADS
from kschart.tables.cells import parts_by
from kschart.wording import Words

# From old to new. It darkens steadily, so that it reads in grey print too.
AGES = LinearSegmentedColormap.from_list("", ["#B4DC9A", "#4DB6A0", "#1B7F9B", "#2B1450"])
ALL_NAMED, SOME_NAMED = 3.3, 1.8  # cohorts for each inch of a panel


@documented
def plot_vintage(
    y_true: kt.ColumnLike,
    loan_id: kt.ColumnLike,
    cohort: kt.ColumnLike,
    mob: kt.ColumnLike,
    *,
    measure: kt.Measure = "ever",
    past_due: float | None = None,
    freq: kt.Freq | None = None,
    by: kt.ColumnLike | None = None,
    data: kt.TableLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    ax: AxesLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    figsize: kt.FigSizeLike | None = None,
    font_scale: float | None = None,
    note: bool = True,
) -> Chart[pd.DataFrame]:
    """A line for each cohort, darker the newer; by amount where `amount` is given.

    The month on book by which 80% of the bads have appeared is marked.

    Returns
    -------
    Chart
        Its result and its table are both the frame that `vintage` returns.

    Examples
    --------
    >>> panel = kc.datasets.make_panel(5_000)
    >>> chart = kc.plot_vintage("dpd", "loan_id", "opened", "mob", past_due=30, data=panel)
    >>> chart.table["cohort"].nunique()
    18
    """
    look = read_look(locals())
    return vintage_chart(vintage_of(locals()), look)


def vintage_chart(table: pd.DataFrame, look: Look) -> Chart[pd.DataFrame]:
    say, facts, segmented = look.say, table.attrs, "segment" in table
    parts = parts_by(table, ["segment"] * segmented)
    segments = [part["segment"].iloc[0] if segmented else None for part in parts]
    cohorts, rate = facts["cohorts"], "amount_bad_rate" if "amount" in table else "bad_rate"
    ages = np.linspace(1, 0, len(cohorts))[::-1]
    colors = dict(zip(cohorts, map(tuple, AGES(ages)), strict=True))
    names = [say.named(None, each) for each in segments]
    with drawing(look, "title.vintage", names, size=None if segmented else (6.4, 3.9)) as canvas:
        for panel, part, segment in zip(canvas.panels, parts, segments, strict=True):
            _frame(panel, table, rate)
            _draw_cohorts(panel, part, rate, colors)
            _mark_maturity(
                panel, facts["maturity"][shown(segment)] if segmented else facts["maturity"]
            )
        canvas.share_axes()
        if len(cohorts) > 1:
            for key, age in (("line.older", 0.0), ("line.newer", 1.0)):
                canvas.legend[say(key)] = Line2D([], [], color=AGES(age), linewidth=2)
        if facts["late_cohorts"]:
            canvas.caveats.append(say("note.late_cohorts", count=len(facts["late_cohorts"])))
        canvas.note = say.sentences(*_method(table, say), *canvas.caveats)
    return canvas.chart({"vintage": table}, lambda: table)


def _frame(panel: Panel, table: pd.DataFrame, rate: str) -> None:
    first, last = table["mob"].min(), table["mob"].max()
    pad = max(last - first, 4) * 0.02
    steps = MaxNLocator(max(int(panel.width * 1.6), 3), steps=[1, 2, 3, 6, 10], integer=True)
    ticks = np.asarray(steps.tick_values(first, max(last, first + 1)))
    panel.ax.set_xticks(ticks[(first <= ticks) & (ticks <= last)])
    top = table[rate].max() if table[rate].max() > 0 else 0.01
    panel.ax.set(xlim=(first - pad, last + pad), ylim=(-0.04 * top, top * 1.08))
    percent_axis(panel.ax.yaxis)
    panel.axis_titles("axis.mob", f"axis.{table.attrs['measure']}_{rate}")


def _draw_cohorts(panel: Panel, part: pd.DataFrame, rate: str, colors: dict[Any, Any]) -> None:
    """Among many cohorts, evenly spaced ones are named and the others are drawn thinner."""
    lines = parts_by(part[part[rate].notna()], ["cohort"])[::-1]
    crowded = len(lines) > panel.width * ALL_NAMED
    step = int(np.ceil(len(lines) / (panel.width * SOME_NAMED))) if crowded else 1
    width = panel.look.theme.width * (0.7 if panel.width > 4 else 0.55)
    ends, names = [], []
    for at, line in enumerate(lines):
        cohort, named = panel.look.say.period(line["cohort"].iloc[0]), at % step == 0
        panel.ax.plot(
            line["mob"].to_numpy(),
            line[rate].to_numpy(),
            color=colors[cohort],
            linewidth=width if named else width * 0.35,
            marker="o",
            markevery=[len(line) - 1],
            markersize=3.5 if named else 1.2,
            zorder=2 + named - at / len(lines) / 2,
        )
        if named:
            ends.append((line["mob"].iloc[-1], line[rate].iloc[-1]))
            names.append(cohort)
    label_ends(panel, ends, names)


def _mark_maturity(panel: Panel, mob: int | None) -> None:
    say, theme = panel.look.say, panel.look.theme
    if mob is None:
        panel.headline(say("head.no_bads"), minor=True, color=theme.text)
        return
    share = f"{MOST_BADS:.0%}"
    wordings = (say(key, share=share, mob=mob) for key in ("head.maturity", "head.maturity_brief"))
    panel.headline(*wordings, minor=panel.width < 4, color=theme.text)
    panel.legend[say("line.maturity", share=share)] = panel.ax.axvline(
        mob, ymax=0.88, color=theme.bad, linestyle=MARKER_DASH, linewidth=1.1, zorder=1.8
    )


def _method(table: pd.DataFrame, say: Words) -> list[str]:
    facts = table.attrs
    loans = say("note.cohorts", loans=facts["n_loans"], cohorts=len(facts["cohorts"]))
    young = say("note.too_young", count=facts["n_too_young"])
    balance = f"note.balance_{facts['measure']}" if facts["by_balance"] else "note.by_amount"
    return [
        say("note.left_out", rows=loans, left_out=young) if facts["n_too_young"] else loans,
        "" if facts["past_due"] is None else say("note.past_due", days=shown(facts["past_due"])),
        say(f"note.vintage_{facts['measure']}"),
        say(balance) if "amount" in table else "",
        say("note.unlabelled_months", count=facts["n_unlabelled"]) if facts["n_unlabelled"] else "",
    ]
