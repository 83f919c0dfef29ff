"""Whether a higher score is riskier or safer."""

from typing import Literal, TypeAlias

from kschart.errors import InputError
from kschart.metrics.grouping import Grouping
from kschart.stats.arrays import Z_95, Direction
from kschart.stats.ranking import Ranking
from kschart.stats.separation import auc, mann_whitney_z

Grounds: TypeAlias = Literal["given", "probability", "baseline", "all rows", "assumed"]

CLEAR = 3  # Mann-Whitney z
LOWEST_POINTS = 100


def settle_direction(
    grouping: Grouping, baseline: Ranking, lowest: float, *, probability: bool
) -> tuple[Direction, Grounds]:
    """Noise must not choose the direction, for it would then always look like a signal."""
    score = grouping.variable
    if score.scale.higher_is is not None:
        return score.scale.higher_is, "given"
    if probability:
        if baseline.has_both_classes and auc(baseline, "bad") < 0.5 and _shown(baseline, CLEAR):
            raise InputError(
                f"{score.where} looks like a probability of bad, but ranks backwards "
                f"(AUC {auc(baseline, 'bad'):.3f}). It may be the probability of good (the wrong "
                "column of predict_proba), or the labels may be reversed (see pos_label=). If "
                "higher is safer, pass higher_is='good'; to judge it as it stands, higher_is='bad'."
            )
        return "bad", "probability"
    if found := _shown(baseline, CLEAR):
        return found, "all rows" if baseline.all.loans == _ranked(grouping) else "baseline"
    if score.context.outcomes and (found := _shown(grouping.whole.ranking, Z_95)):
        return found, "all rows"
    return "good" if lowest >= LOWEST_POINTS and score.scale.grades is None else "bad", "assumed"


def _ranked(grouping: Grouping) -> int:
    return sum(cell.ranking.all.loans for cell in grouping.everyone)


def _shown(ranking: Ranking, level: float) -> Direction | None:
    if not ranking.has_both_classes:
        return None
    area = auc(ranking, "bad")
    # Ties only add to z, and counting them takes a pass over all the scores.
    if any(abs(mann_whitney_z(ranking, area, ties=ties)) >= level for ties in (False, True)):
        return "bad" if area > 0.5 else "good"
    return None
