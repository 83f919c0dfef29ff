"""KS, ROC, bad rates and the distribution on one page."""

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.bad_rate import draw_bad_rates
from kschart.charts.distribution import draw_classes
from kschart.charts.facets import leave_empty, show_caption
from kschart.charts.ks import KSCurves
from kschart.charts.roc import frame_roc, trace_roc
from kschart.figure.canvas import drawing
from kschart.figure.chart import Chart
from kschart.figure.look import AxesLike, Look, read_look
from kschart.metrics.ks import KSResult
from kschart.metrics.review import Review
from kschart.metrics.study import read_study
from kschart.parameters import documented

_PARTS = ("title.ks", "title.roc", "title.bad_rate", "title.distribution")


@documented
def plot_overview(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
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
    look, study = read_look(locals()), read_study(locals())
    study.judged_parts()  # refuses a table with one class
    return overview_chart(look, Review(study))


def overview_chart(look: Look, review: Review) -> Chart[KSResult]:
    say, everyone = look.say, review.ks.everyone
    names = [
        say.labelled(name, say(part)) for name in notes.names(everyone, say) for part in _PARTS
    ]
    columns = 2 if len(everyone) == 1 else 4
    with drawing(
        look, "title.overview", names, columns=columns, size=(3.7, 2.6) if columns == 2 else None
    ) as canvas:
        for at, result in enumerate(everyone):
            panels, key = canvas.panels[4 * at : 4 * at + 4], result.key
            if key not in review.ks:
                for panel in panels:
                    leave_empty([panel], notes.lacking(result, say))
                continue
            KSCurves(panels[0], review.ks[key])
            style = look.theme.line(0) | {"linewidth": look.theme.width * 0.8}
            show_caption(panels[1], trace_roc(panels[1], review.roc[key], style, alone=True))
            frame_roc(panels[1])
            draw_bad_rates(panels[2], review.bad_rates[key])
            draw_classes(panels[3], review.distribution[key])
        counts = (each.n_bins for each in review.bad_rates.values())
        bins = say.labelled(
            say("axis.bad_rate"), notes.bins_of([*review.bad_rates.values()], counts, say)
        )
        canvas.note = notes.method_note(
            everyone, say, say("note.exact_ks"), bins, say("note.jeffreys"), look.scaled
        )
    return canvas.chart(review.ks, review.ks_table.copy)
