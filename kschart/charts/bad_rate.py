"""The chart of bad rates by bin."""

import kschart.typing as kt
from kschart.charts import notes
from kschart.charts.facets import facet_chart, faceted
from kschart.charts.rate_bars import draw_rate_bars
from kschart.figure.chart import Chart
from kschart.figure.look import AxesLike, Look, read_look
from kschart.figure.panel import Panel
from kschart.metrics.bad_rate import BadRateResult, bad_rate_of
from kschart.metrics.results import Results, measured
from kschart.metrics.study import read_study
from kschart.parameters import documented


@documented
def plot_bad_rate(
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
) -> Chart[BadRateResult]:
    """Counts and bad rates by bin, with intervals, and the rank reversals that exceed chance.

    Returns
    -------
    Chart
        With a `BadRateResult` and its table.

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> int(kc.plot_bad_rate("Class", "int_rate", data=loans).table["reversal"].sum())
    0
    """
    look = read_look(locals())
    return bad_rate_chart(measured(read_study(locals()).judged_parts(), bad_rate_of), look)


def bad_rate_chart(results: Results[BadRateResult], look: Look) -> Chart[BadRateResult]:
    with faceted(results, look, "title.bad_rate") as (canvas, cells):
        for result, (panel,) in cells:
            draw_bad_rates(panel, result)
        canvas.share_axes()
        bins = notes.bins_of([*results.values()], (e.n_bins for e in results.values()), look.say)
        canvas.note = notes.method_note(
            results.everyone, look.say, bins, look.say("note.jeffreys"), unscored_shown=True
        )
    return facet_chart(canvas, results)


def draw_bad_rates(panel: Panel, result: BadRateResult) -> None:
    say, theme = panel.look.say, panel.look.theme
    keys = ("head.scored" if result.n_missing_score else "head.overall", "head.bad_rate")
    wordings = (say(key, rate=say.rate(result.bad_rate)) for key in keys)
    panel.headline(*wordings, minor=panel.width < 4, color=theme.text)
    draw_rate_bars(
        panel,
        result.table,
        result.n_bins,
        result.bad_rate,
        weighted=result.weighted,
        marked=("reversal", "line.reversal"),
    )
    panel.axis_titles("axis.bins")
