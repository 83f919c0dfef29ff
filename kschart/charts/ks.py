"""The KS chart."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.cutoff import rejecting
from kschart.charts.facets import facet_chart, faceted
from kschart.charts.score_axis import score_axis
from kschart.errors import InputError
from kschart.figure.chart import Chart
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel
from kschart.figure.themes import MARKER_DASH
from kschart.inputs.options import choice
from kschart.metrics.cutoff import CutoffResult, cutoff_results
from kschart.metrics.ks import KSResult, ks_of, read_ks_study
from kschart.metrics.results import Result, Results, measured
from kschart.parameters import documented


@documented
def plot_ks(
    y_true: kt.ColumnsLike,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.KSStrategy = "quantile",
    right: bool = True,
    x: Literal["population", "score"] = "population",
    cutoff: float | str | None = None,
    sample: Hashable | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
    ax: AxesLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    figsize: kt.FigSizeLike | None = None,
    font_scale: float | None = None,
    percent: bool = False,
    note: bool = True,
) -> Chart[KSResult]:
    """The cumulative shares of bads and goods, and their gap; a panel for each sample and score.

    Returns
    -------
    Chart
        With a `KSResult`, whose curve is the table.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> chart = kc.plot_ks("Class", "int_rate", data=loans, lang="zh")
    >>> round(chart.result.population, 4)
    0.3285
    """
    look, along_score = read_look(locals()), choice("x", x, ("population", "score")) == "score"
    study = read_ks_study(locals(), several=True)
    if along_score and study.rule.strategy == "rank":
        raise InputError("strategy='rank' cuts inside equal scores, so it needs x='population'.")
    parts = study.judged_parts(sample)
    results = measured(parts, lambda part: ks_of(part, binned=bins is not None))
    chosen = None if cutoff is None else cutoff_results(parts, cutoff)
    return ks_chart(results, look, along_score=along_score, cutoffs=chosen)


def ks_chart(
    results: Results[KSResult],
    look: Look,
    *,
    along_score: bool = False,
    cutoffs: Mapping[Any, CutoffResult] | None = None,
) -> Chart[KSResult]:
    say, rules = look.say, []
    with faceted(results, look, "title.ks") as (canvas, cells):
        for result, (panel,) in cells:
            peers = [each for each in results.values() if each.score == result.score]
            chosen = cutoffs[result.key] if cutoffs else None
            KSCurves(panel, result, peers if along_score else None, chosen)
            rules += [say.labelled(say("line.chosen"), rejecting(chosen, say))] if chosen else []
        canvas.share_axes(x_titles=not along_score)
        counts, method = [each.bins for each in results.values() if each.bins], say("note.exact_ks")
        if counts:
            method = say("note.binned_ks", bins=notes.bins_of([*results.values()], counts, say))
        canvas.note = notes.method_note(
            results.everyone, say, method, *dict.fromkeys(rules), look.scaled
        )
    return facet_chart(canvas, results)


class KSCurves:
    """The artists of one panel. The explorer gives them new results as its sliders move."""

    def __init__(
        self,
        panel: Panel,
        result: KSResult,
        along: Sequence[Result] | None = None,
        chosen: CutoffResult | None = None,
    ) -> None:
        """`along` are the results whose scores span the axis; without them it is the population."""
        ax, theme, say = panel.ax, panel.look.theme, panel.look.say
        self.look, self.along_score = panel.look, along is not None
        styles = {
            "line.cum_bad": (theme.bad, "-"),
            "line.cum_good": (theme.good, theme.good_dash),
            "line.ks": (theme.ks, theme.ks_dash),
        }
        width = theme.width * (1 if panel.width > 4 else 0.8)
        # Fine steps only make a line look ragged.
        coarse = along and np.diff(result.drawn().population).max() > 0.02
        steps = "steps-post" if coarse and result.bins is None else "default"
        self.curves = [
            ax.plot(
                [],
                [],
                color=color,
                linestyle=dash,
                linewidth=width,
                drawstyle=steps,
                label=say(key),
                zorder=3,
            )[0]
            for key, (color, dash) in styles.items()
        ]
        panel.legend.update({str(curve.get_label()): curve for curve in self.curves})
        self.levels = [
            ax.axhline(0, color=color, linestyle=MARKER_DASH, linewidth=1)
            for color, _ in styles.values()
        ]
        (self.upright,) = ax.plot([], [], color=theme.guide, linestyle=MARKER_DASH, linewidth=1.2)
        (self.marker,) = ax.plot([], [], color=theme.text, linewidth=1)
        if chosen is not None:
            panel.legend[say("line.chosen")] = self.marker
            self.mark(chosen)
        panel.unit_axes("y" if along else "xy")
        panel.axis_titles("axis.population", "axis.cumulative")
        if along:
            score_axis(panel, along)
        main, detail = self._lines(result)
        warning = theme.text if result.cum_bad < result.cum_good else None  # never gives way
        self.texts = [
            panel.headline(main, f"KS = {self.look.index(result.ks)}"),
            panel.headline(detail, minor=True, color=warning),
        ]
        self.limits = ax.get_xlim()
        if result.strategy == "rank" and result.gaps(result.drawn()).min() < -0.03:
            ax.set_ylim(bottom=result.gaps(result.drawn()).min() - 0.04)
        self.show(result)

    @property
    def artists(self) -> list[Artist]:
        return [*self.levels, self.upright, self.marker, *self.curves, *self.texts]

    def mark(self, chosen: CutoffResult) -> None:
        at = chosen.threshold if self.along_score else chosen.population
        self.marker.set_data([at, at], [-1.1, 1.02])

    def show(self, result: KSResult) -> None:
        reading = result.drawn(along_score=self.along_score)
        along, peak = reading.population, np.array(result.population)
        if self.along_score:
            along, peak = (
                np.clip(v, min(self.limits), max(self.limits))
                for v in (reading.threshold, result.threshold)
            )
        heights = (reading.cum_bad, reading.cum_good, result.gaps(reading))
        levels = (result.cum_bad, result.cum_good, result.ks)
        for curve, height, line, level in zip(
            self.curves, heights, self.levels, levels, strict=True
        ):
            curve.set_data(along, height)
            line.set_ydata([level, level])
        self.upright.set_data(np.full(2, peak), [-1.1, 1.02])
        for text, words in zip(self.texts, self._lines(result), strict=True):
            text.set_text(words)

    def _lines(self, result: KSResult) -> tuple[str, str]:
        look, say = self.look, self.look.say
        details = []
        if result.bins is not None:
            details.append(say("head.exact_ks", ks=look.index(result.exact_ks)))
        elif not np.isnan(result.ci[0]):
            details.append(
                say(
                    "head.interval",
                    low=look.index(result.ci[0], 3),
                    high=look.index(result.ci[1], 3),
                )
            )
        # With bins, the place comes first, or it would read as that of the exact KS.
        details.insert(
            len(details) * (result.bins is None), say("head.ks_score", score=result.threshold_text)
        )
        if result.cum_bad < result.cum_good:
            details.append(say("head.backwards"))
        return say("head.ks", ks=look.index(result.ks), population=f"{result.population:.4f}"), say(
            "head.joint"
        ).join(details)
