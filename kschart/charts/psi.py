"""The chart of one PSI: the shares of each bin, and what each adds."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.psi_samples import Compared, Reference, draw_samples
from kschart.errors import InputError
from kschart.figure.canvas import Canvas, drawing
from kschart.figure.chart import Chart
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel, number_axis, percent_axis
from kschart.inputs.spelling import WHOLE
from kschart.metrics.psi import psi_between, psi_by_sample
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.shifts import PSIResult
from kschart.metrics.study import read_study
from kschart.parameters import documented

MOST_CATEGORIES_DRAWN = 25


@documented
def plot_psi(
    expected: kt.ColumnsLike | Baseline,
    actual: kt.ColumnLike | None = None,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    floor: float | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.OneOrPair[kt.TableLike] | None = None,
    sample_weight: kt.OneOrPair[kt.ColumnLike] | None = None,
    frequency: kt.OneOrPair[kt.ColumnLike] | None = None,
    loan_id: kt.OneOrPair[kt.ColumnLike] | None = None,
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
) -> Chart[PSIResult]:
    """Expected and actual shares, and each bin's contribution to PSI.

    Pass two samples as for `psi`; or one or several columns with `by`, to set each sample
    against the baseline.

    Returns
    -------
    Chart
        With a `PSIResult` and its table.

    Examples
    --------
    >>> book = kc.datasets.make_portfolio()
    >>> kc.plot_psi("champion", by="sample", data=book).results["oot"].flagged
    True
    """
    look = read_look(locals())
    grouped = by is not None or isinstance(baseline, Baseline)
    if (actual is None) != grouped or (not grouped and baseline is not None):
        raise InputError(
            "plot_psi needs either actual, or by= (with baseline=, if you like). Pass one."
        )
    if not grouped:
        return psi_chart({"": {None: psi_between(locals())}}, [None], None, look)
    study = read_study(locals(), y_score=expected, score_argument="expected")
    return psi_chart(psi_by_sample(study), study.sample_names, study.reference.sample, look)


def psi_chart(
    results: Mapping[str, Mapping[Any, PSIResult]],
    samples: Sequence[Any],
    baseline: Any,
    look: Look,
) -> Chart[PSIResult]:
    """`results` are by score, then by sample; a lone comparison has the sample `None`.

    `samples` are all of them in their order, which gives each its colour on every chart.
    """
    flat = {(score, name): result for score, own in results.items() for name, result in own.items()}
    say, several = look.say, len(results) > 1
    with drawing(
        look,
        "title.psi",
        list(results) if several else [""],
        stack=(0.75, 0.35),
        columns=min(len(results), 2),
    ) as canvas:
        remarks = [
            _draw(shares, terms, own, samples, baseline, canvas)
            for (shares, terms), own in zip(canvas.cells, results.values(), strict=True)
        ]
        bins = [each.bins for each in flat.values()]
        starred = notes.empty_bins(bins[0].rule, say) * any(
            each.empty_bins for each in flat.values()
        )
        canvas.caveats.append(starred)
        canvas.note = say.sentences(
            *dict.fromkeys(text for each in remarks for text in each),
            notes.psi_bins(bins, say),
            starred,
        )

    def table() -> pd.DataFrame:
        names = ["score"] * several + ["sample"] * (baseline is not None)
        tables = [
            each.table.assign(score=score, sample=name) for (score, name), each in flat.items()
        ]
        return pd.concat(tables, ignore_index=True)[[*names, *tables[0].columns[:-2]]]

    return canvas.chart(
        {
            key if several else "actual" if baseline is None else key[1]: each
            for key, each in flat.items()
        },
        table,
    )


def _draw(
    shares: Panel,
    terms: Panel,
    results: Mapping[Any, PSIResult],
    samples: Sequence[Any],
    baseline: Any,
    canvas: Canvas,
) -> list[str]:
    """Returns what the note must say."""
    look, say = shares.look, shares.look.say
    moves = [each.shift for each in results.values()]
    first = next(iter(results.values()))
    shown = np.flatnonzero(np.any([move.occupied for move in moves], axis=0))
    remarks = [
        say.labelled(
            say.named(None, baseline) or say("line.expected"),
            say("note.row_count", rows=int(first.expected.loans.sum())),
        )
    ]
    if first.bins.known and len(shown) > MOST_CATEGORIES_DRAWN:
        remarks.append(say("note.largest_bins", shown=MOST_CATEGORIES_DRAWN, count=len(shown)))
        canvas.caveats.append(remarks[-1])
        largest = np.max([move.terms[shown] for move in moves], axis=0)
        shown = shown[np.argsort(-largest, kind="stable")[:MOST_CATEGORIES_DRAWN]]
    marked = np.any([move.empty for move in moves], axis=0)
    compared = [
        Compared(
            say("line.actual") if name in (None, WHOLE) else say.named(None, name),
            samples.index(name),
            result,
        )
        for name, result in results.items()
    ]
    if baseline is None:
        reference = Reference(say("line.expected"), None)
    else:
        label = say("line.baseline_sample", name=say.named(None, baseline))
        reference = Reference(label, samples.index(baseline) if baseline in samples else None)
    draw_samples(shares, terms, reference, compared, shown, lone_score=len(canvas.cells) == 1)
    remarks += [
        say.labelled(each.name, say("note.row_count", rows=int(each.result.actual.loans.sum())))
        for each in compared
    ]
    labels = [say.bin(first.bins.labels[at]) + "*" * bool(marked[at]) for at in shown]
    for panel in (shares, terms):
        panel.name_positions(labels)
    shares.ax.set_ylim(
        0, max(max(move.expected[shown].max(), move.actual[shown].max()) for move in moves) * 1.05
    )
    percent_axis(shares.ax.yaxis)
    shares.axis_titles(y="axis.share")
    terms.ax.set_ylim(0, max(max(move.terms.max() for move in moves), 0.002) * 1.08)
    number_axis(terms.ax.yaxis, ticks=3, times=100 if look.percent else 1)
    terms.axis_titles(y="axis.contribution")
    if len(moves) == 1:
        terms.value_row(
            [look.index(each, 3) for each in moves[0].terms[shown]], [look.theme.text] * len(shown)
        )
    return [*remarks, say("note.weighted") if first.weighted else "", look.scaled]
