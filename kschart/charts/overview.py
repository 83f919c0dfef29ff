"""KS, ROC, bad rates and the distribution on one page."""

from collections.abc import Sequence
from typing import Any

from kschart.charts import notes
from kschart.charts.bad_rate import draw_bad_rates
from kschart.charts.distribution import class_axes, draw_classes
from kschart.charts.facets import facet_chart, leave_empty, show_caption
from kschart.charts.ks import KSCurves
from kschart.charts.roc import frame_roc, trace_roc
from kschart.config import FontLike
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.look import Look, read_look
from kschart.inputs.options import BinRule, BinsLike, bin_rule
from kschart.inputs.request import Request
from kschart.metrics.bad_rate import bad_rate_of
from kschart.metrics.ks import ks_of
from kschart.metrics.ks_table import ks_table_of
from kschart.metrics.roc import roc_of
from kschart.metrics.views import View, read_views
from kschart.parameters import documented

_PARTS = ("title.ks", "title.roc", "title.bad_rate", "title.distribution")


@documented
def plot_overview(
    y_true: Any,
    y_score: Any,
    *,
    bins: BinsLike = 10,
    strategy: str = "quantile",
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
    """KS, ROC, bad rates and the distribution on one page; a row for each sample and score.

    `bins` and `strategy` apply to the bad rates. KS is exact.

    Returns
    -------
    Chart
        With a `KSResult`; the table is that of `ks_table`.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> len(kc.plot_overview("Class", "int_rate", data=loans).axes)
    4
    """
    look, rule = read_look(ax, title, lang, theme, font, percent, note), bin_rule(bins, strategy)
    return overview_chart(
        read_views(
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
        ),
        look,
        rule,
    )


def overview_chart(views: Sequence[View], look: Look, rule: BinRule) -> Chart:
    say, axes = look.say, class_axes(views, bin_rule(30, "uniform"))
    results = {view: ks_of(view) for view in views if view.judgeable}
    names = [
        say.labelled(name, say(part)) for name in notes.view_names(views, say) for part in _PARTS
    ]
    columns, counts = 2 if len(views) == 1 else 4, []
    with drawing(
        look, "title.overview", names, columns=columns, size=(3.7, 2.6) if columns == 2 else None
    ) as canvas:
        for at, view in enumerate(views):
            panels = canvas.panels[4 * at : 4 * at + 4]
            if not view.judgeable:
                for panel in panels:
                    leave_empty([panel], notes.lacking(view, say))
                continue
            KSCurves(panels[0], results[view])
            style = look.theme.line(0) | {"linewidth": look.theme.width * 0.8}
            show_caption(panels[1], trace_roc(panels[1], roc_of(view), style, alone=True))
            frame_roc(panels[1])
            rates = bad_rate_of(view, rule)
            counts.append(len(rates.table) - bool(rates.n_missing_score))
            draw_bad_rates(panels[2], rates)
            draw_classes(panels[3], view, axes[view.score_name])
        bins = say.labelled(
            say("axis.bad_rate"), notes.binning(rule, counts, say, shared=notes.has_samples(views))
        )
        canvas.note = notes.method_note(
            views, say, say("note.exact_ks"), bins, say("note.jeffreys"), look.scaled
        )
    return facet_chart(canvas, results, lambda result: ks_table_of(result._view, rule))
