"""The KS chart."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist

from kschart.charts import notes
from kschart.charts.cutoff import rejecting
from kschart.charts.facets import facet_chart, facet_columns, judged_cells
from kschart.charts.score_axis import score_axis
from kschart.config import FontLike
from kschart.errors import InputError
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.look import Look, read_look
from kschart.figure.panel import Panel
from kschart.figure.themes import MARKER_DASH
from kschart.inputs.options import BinRule, BinsLike, choice
from kschart.inputs.request import Request
from kschart.metrics.binning import score_text
from kschart.metrics.cutoff import CutoffResult, chosen_threshold, cutoff_at
from kschart.metrics.ks import KSResult, ks_of, ks_rule
from kschart.metrics.views import View, only_sample, read_views
from kschart.parameters import documented
from kschart.wording import Words


@documented
def plot_ks(
    y_true: Any,
    y_score: Any,
    *,
    bins: BinsLike | None = None,
    strategy: str = "quantile",
    x: str = "population",
    cutoff: Any = None,
    sample: Any = None,
    by: Any = None,
    baseline: Any = None,
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
    pos_label: Any = None,
    higher_is: Any = None,
    estimator: Any = None,
    ax: Any = None,
    title: str | None = None,
    lang: str | None = None,
    theme: str | None = None,
    font: FontLike | None = None,
    percent: bool = False,
    note: bool = True,
) -> Chart:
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
    look = read_look(ax, title, lang, theme, font, percent, note)
    rule, along_score = ks_rule(bins, strategy), choice("x", x, ("population", "score")) == "score"
    if along_score and rule is not None and rule.strategy == "rank":
        raise InputError("strategy='rank' cuts inside equal scores, so it needs x='population'.")
    views = read_views(
        Request(
            y_true,
            y_score,
            data,
            sample_weight,
            frequency,
            pos_label,
            higher_is,
            estimator,
            by,
            baseline,
        )
    )
    if sample is not None:
        views = only_sample(views, sample)
    chosen = None if cutoff is None else chosen_threshold(views[0], cutoff)
    return ks_chart(views, look, rule, along_score=along_score, threshold=chosen)


def ks_chart(
    views: Sequence[View],
    look: Look,
    rule: BinRule | None = None,
    *,
    along_score: bool = False,
    threshold: float | None = None,
) -> Chart:
    say, results = look.say, {view: ks_of(view, rule) for view in views if view.judgeable}
    with drawing(
        look, "title.ks", notes.view_names(views, say), columns=facet_columns(views, look)
    ) as canvas:
        rules = []
        for view, (panel,) in judged_cells(canvas, views):
            peers = [each for each in results if each.score_name == view.score_name]
            chosen = None if threshold is None else cutoff_at(view, threshold)
            KSCurves(panel, results[view], peers if along_score else None, chosen)
            rules += [say.labelled(say("line.chosen"), rejecting(chosen, say))] if chosen else []
        canvas.share_axes(x_titles=not along_score)
        method = _method(views, list(results.values()), rule, say)
        canvas.note = notes.method_note(views, say, method, *dict.fromkeys(rules), look.scaled)
    return facet_chart(canvas, results, lambda result: result.curve)


def _method(
    views: Sequence[View], results: Sequence[KSResult], rule: BinRule | None, say: Words
) -> str:
    if rule is None:
        return say("note.exact_ks")
    counts = (each.bins or 0 for each in results)
    return say(
        "note.binned_ks", bins=notes.binning(rule, counts, say, shared=notes.has_samples(views))
    )


class KSCurves:
    """The artists of one panel. The explorer gives them new results as its sliders move."""

    def __init__(
        self,
        panel: Panel,
        result: KSResult,
        along: Sequence[View] | None = None,
        chosen: CutoffResult | None = None,
    ) -> None:
        """`along` are the views whose scores span the axis; without them it is the population."""
        ax, theme, say = panel.ax, panel.look.theme, panel.look.say
        self.look, self.along_score = panel.look, along is not None
        styles = {
            "line.cum_bad": (theme.bad, "-"),
            "line.cum_good": (theme.good, theme.good_dash),
            "line.ks": (theme.ks, theme.ks_dash),
        }
        width = theme.width * (1 if panel.width > 4 else 0.8)
        # Fine steps only make a line look ragged.
        coarse = along and np.diff(result._drawn().population).max() > 0.02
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
        self.texts = [panel.headline(main), panel.headline(detail, minor=True)]
        self.limits = ax.get_xlim()
        if result.strategy == "rank" and result._gaps(result._drawn()).min() < -0.03:
            ax.set_ylim(bottom=result._gaps(result._drawn()).min() - 0.04)
        self.show(result)

    @property
    def artists(self) -> list[Artist]:
        return [*self.levels, self.upright, self.marker, *self.curves, *self.texts]

    def mark(self, chosen: CutoffResult) -> None:
        at = chosen.threshold if self.along_score else 1 - chosen.approval_rate
        self.marker.set_data([at, at], [-1.1, 1.02])

    def show(self, result: KSResult) -> None:
        reading = result._drawn(along_score=self.along_score)
        along, peak = reading.population, np.array(result.population)
        if self.along_score:
            along, peak = (
                np.clip(v, min(self.limits), max(self.limits))
                for v in (reading.threshold, result.threshold)
            )
        heights = (reading.cum_bad, reading.cum_good, result._gaps(reading))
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
        score = score_text(result.threshold, result._view.scale)
        details = [say(f"head.cutoff_{result.higher_is}", score=score)]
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
        if result.cum_bad < result.cum_good:
            details.append(say("head.backwards"))
        return say(
            "head.ks", ks=look.index(result.ks), population=f"{result.population:.4f}"
        ), say.dotted(details)
