"""Whether a higher score is riskier or safer."""

from kschart.errors import InputError
from kschart.metrics.grouping import Grouping
from kschart.stats.arrays import Direction
from kschart.stats.ranking import Ranking
from kschart.stats.separation import auc, mann_whitney_z

CLEAR = 3  # Mann-Whitney z


def settle_direction(grouping: Grouping, ranking: Ranking, *, probability: bool) -> Direction:
    """`ranking` is the baseline's."""
    score = grouping.variable
    if score.scale.higher_is is not None or not ranking.has_both_classes:
        return score.scale.higher_is or "bad"
    area = auc(ranking, "bad")
    if not probability:
        return "bad" if area >= 0.5 else "good"
    if area < 0.5 and mann_whitney_z(ranking, area) < -CLEAR:
        raise InputError(
            f"{score.where} looks like a probability of bad, but ranks backwards "
            f"(AUC {area:.3f}). It may be the probability of good (the wrong column of "
            "predict_proba), or the labels may be reversed (see pos_label=). If higher is "
            "safer, pass higher_is='good'; to judge it as it stands, higher_is='bad'."
        )
    return "bad"
