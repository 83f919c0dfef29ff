"""A horizontal axis on the score's own scale."""

from collections.abc import Sequence

from kschart.figure.panel import Panel, number_axis
from kschart.metrics.views import View
from kschart.stats.cuts import finite_range


def score_axis(panel: Panel, views: Sequence[View]) -> None:
    """Riskiest on the left, as on the population axis."""
    grades = views[0].scale.grades
    if grades is None:
        ranges = [finite_range(view.ranking.all) for view in views]
        low, high = min(each[0] for each in ranges), max(each[1] for each in ranges)
        pad = (high - low or max(abs(high), 1.0)) * 0.04
        panel.ax.set_xlim(low - pad, high + pad)
        number_axis(panel.ax.xaxis, ticks=6 if panel.width > 4 and high < 1e5 else 3)
    else:
        panel.name_positions(grades)
    if views[0].higher_is == "bad":
        panel.ax.invert_xaxis()
    panel.name_axis(
        panel.ax.xaxis,
        panel.look.say(
            "axis.score_riskiest_first", score=panel.look.say.score(views[0].score_name)
        ),
    )
