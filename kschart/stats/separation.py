"""KS, AUC and their relatives, read from where the bads fall."""

import numpy as np

from kschart.stats.arrays import Direction, Floats, inner, ratio
from kschart.stats.cuts import WEIGHT_NOISE, every_cut
from kschart.stats.parallel import map_in_threads
from kschart.stats.ranking import Placement, Ranking


def ks_cut(ranking: Ranking, higher_is: Direction) -> int:
    """The cut with the largest gap; among equals, the first in risk order."""
    if ("ks", higher_is) not in ranking.found:
        ranking.found["ks", higher_is] = _widest_cut(ranking, higher_is)
    return int(ranking.found["ks", higher_is])


def ks_at(ranking: Ranking, cut: int, higher_is: Direction) -> float:
    return abs(float(ranking.read(np.array([cut]), higher_is).gap[0]))


def _widest_cut(ranking: Ranking, higher_is: Direction) -> int:
    all_bad, all_good = ranking.bad.weight, ranking.good_weight
    slack = all_bad * all_good * WEIGHT_NOISE * ranking.all.weighted

    def peaks(placed: Placement) -> list[tuple[float, int]]:
        bads, below, upto = ranking.weights_beside(placed)
        bads *= all_good
        found = []
        for gaps, cuts in (
            (bads[1:] - upto * all_bad, placed.stop),
            (below * all_bad - bads[:-1], placed.start),
        ):
            widest = gaps.max()
            level = cuts[gaps >= widest - slack]
            found.append((widest, int(level[-1] if higher_is == "bad" else level[0])))
        return found

    blocks = map_in_threads(peaks, ranking.placements, len(ranking.bad))
    widest = max(gap for block in blocks for gap, _ in block)
    if widest <= slack:  # no gap anywhere: the riskiest score is the first of the equals
        riskiest = ranking.all.values[-1 if higher_is == "bad" else 0]
        return ranking.cut_at(riskiest, higher_is)
    level = [cut for block in blocks for gap, cut in block if gap >= widest - slack]
    return max(level) if higher_is == "bad" else min(level)


def widest_gap(ranking: Ranking) -> float:
    """The KS alone, where its place does not matter."""
    all_bad, all_good, widest = ranking.bad.weight, ranking.good_weight, 0.0
    for placed in ranking.placements:
        bads, below, upto = ranking.weights_beside(placed)
        bads *= all_good
        widest = max(widest, (bads[1:] - upto * all_bad).max(), (below * all_bad - bads[:-1]).max())
    return float(widest / (all_bad * all_good))


def first_widest(gaps: Floats, *, weighted: bool) -> int:
    """The index of the first largest gap after the origin."""
    return 1 + int((gaps[1:] >= gaps[1:].max() - WEIGHT_NOISE * weighted).argmax())


def auc(ranking: Ranking, higher_is: Direction) -> float:
    """The chance that a bad is riskier than a good, ties counting a half."""

    def twice_pairs(placed: Placement) -> float:
        bads, below, upto = ranking.weights_beside(placed)
        below += upto
        return inner(bads[1:] - bads[:-1], below)

    if "pairs" not in ranking.found:
        ranking.found["pairs"] = sum(
            map_in_threads(twice_pairs, ranking.placements, len(ranking.bad))
        )
    higher = float(ranking.found["pairs"])
    pairs = 2 * ranking.bad.weight * ranking.good_weight
    return min(max((higher if higher_is == "bad" else pairs - higher) / pairs, 0.0), 1.0)


def mann_whitney_z(ranking: Ranking, area: float, *, ties: bool = True) -> float:
    """How many standard errors the AUC lies from a half."""
    bads, goods = (float(each.effective) for each in ranking.independent)
    cuts = every_cut(ranking.all) if ties else np.zeros(1, np.intp)
    shares = np.diff(ranking.all.weight_before(cuts)) / ranking.all.weight
    size = bads + goods
    variance = size**2 * (1 - (shares**3).sum()) / (12 * bads * goods * (size - 1))
    return float((area - 0.5) / np.sqrt(variance)) if variance > 0 else 0.0


def average_precision(ranking: Ranking, higher_is: Direction) -> float:
    total = 0.0
    for placed in ranking.placements:
        bads, below, upto = ranking.weights_beside(placed)
        if higher_is == "bad":
            caught, lost = ranking.bad.weight - bads[:-1], ranking.good_weight - below
        else:
            caught, lost = bads[1:], upto
        total += inner(np.diff(bads), np.nan_to_num(ratio(caught, caught + lost)))
    return total / ranking.bad.weight


def brier_score(ranking: Ranking) -> float:
    """The mean squared error of scores that are probabilities of bad."""
    squared = ranking.all.score_sum(power=2) - 2 * ranking.bad.score_sum() + ranking.bad.weight
    return max(squared / ranking.all.weight, 0.0)
