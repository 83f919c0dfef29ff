"""Two scores on the same loans: the error of the difference between them."""

from dataclasses import dataclass

import numpy as np

from kschart.stats.arrays import Array, Direction, Floats, inner, run_bounds
from kschart.stats.ranking import Ranking
from kschart.stats.rows import BAD, Rows
from kschart.stats.sample import outcomes_of
from kschart.stats.sorting import sort_with_order


@dataclass(frozen=True)
class Influence:
    """What each row contributes to a score's AUC and KS, up to a constant for its class."""

    auc: Floats
    ks: Array


def placements(rows: Rows, ranking: Ranking) -> Floats:
    """DeLong's, for each of the ranking's `rows`, where a higher score is riskier."""
    ordered, order, _ = sort_with_order(rows.score.astype(np.float64, copy=False))
    # A good's placement steps only where there are bads: halfway among them, and wholly after.
    steps, ends, of_bads = [np.zeros(1)], [np.zeros(1, np.intp)], []
    for placed in ranking.placements:
        bads, below, upto = ranking.weights_beside(placed)
        steps.append(np.column_stack([(bads[:-1] + bads[1:]) / 2, bads[1:]]).ravel())
        ends.append(np.column_stack([placed.start, placed.stop]).ravel())
        of_bads.append((below + upto) / (2 * ranking.good_weight))
    bounds = np.concatenate([*ends, [len(ranking.all)]])
    bounds = bounds if ranking.all.plain else run_bounds(ordered)[bounds]
    in_order = np.repeat(np.concatenate(steps) / -ranking.bad.weight, np.diff(bounds))
    places = (outcomes_of(rows).take(order) == BAD).nonzero()[0]
    counts = np.diff(run_bounds(ordered[places]))
    in_order[places] = np.repeat(np.concatenate(of_bads), counts)
    ordered[order] = in_order
    return ordered


def influence(rows: Rows, ranking: Ranking, higher_is: Direction, peak: int) -> Influence:
    """`rows` are those of the ranking; `peak` is the cut at which KS is reached."""
    placement = placements(rows, ranking)
    at_peak = ranking.read(np.array([peak]), "good")
    signs = (2 * (outcomes_of(rows) == BAD).view(np.int8) - 1) * np.int8(np.sign(at_peak.gap[0]))
    below_peak = (rows.score <= at_peak.threshold[0]).view(np.int8) * signs
    return Influence(placement if higher_is == "bad" else -placement, below_peak)


def paired_variance(rows: Rows, differences: Array) -> float:
    """The variance of the mean difference among bads, plus that among goods."""
    variance = 0.0
    for members in (rows.outcome == BAD, rows.outcome != BAD):
        values = differences[members]
        if rows.loans is None and rows.weight is None:
            # A sum's last bit depends on its order. For bytes, the stable sort is the quick one.
            values.sort(kind="stable" if values.itemsize == 1 else None)
            variance += values.var(ddof=1) / len(values) if len(values) > 1 else np.nan
            continue
        each = rows[members].each()
        order = np.lexsort((each.square, each.weight, values))
        values, each = values[order], each[order]
        total = each.sum()
        spread = inner(each.square, (values - inner(each.weight, values) / total.weight) ** 2)
        variance += spread / (total.weight**2 - total.square) if total.effective >= 1.5 else np.nan
    return float(variance)
