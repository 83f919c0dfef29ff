"""A horizontal axis on the score's own scale."""

from collections.abc import Sequence

from kschart.figure.panel import Panel, number_axis
from kschart.metrics.results import Result


def score_axis(panel: Panel, results: Sequence[Result]) -> None:
    """Riskiest on the left, as on the population axis."""
    grades = results[0].scale.grades
    if grades is None:
        ranges = [result.score_range for result in results]
        low, high = min(each[0] for each in ranges), max(each[1] for each in ranges)
        pad = (high - low or max(abs(high), 1.0)) * 0.04
        panel.ax.set_xlim(low - pad, high + pad)
        number_axis(panel.ax.xaxis, ticks=6 if panel.width > 4 and high < 1e5 else 3)
    else:
        panel.name_positions(grades)
    if results[0].higher_is == "bad":
        panel.ax.invert_xaxis()
    panel.name_axis(
        panel.ax.xaxis,
        panel.look.say("axis.score_riskiest_first", score=panel.look.say.score(results[0].score)),
    )
