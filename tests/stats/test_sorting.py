import math

import numpy as np
import pytest

from kschart.inputs.options import BinRule
from kschart.inputs.scale import Scale
from kschart.metrics.binning import stability_bins
from kschart.stats.cuts import DRAWN_STEP, drawn_cuts, every_cut
from kschart.stats.heavy import heavy_runs
from kschart.stats.merged import UNMERGED
from kschart.stats.outline import outline_of
from kschart.stats.parallel import BLOCK
from kschart.stats.rows import Rows
from kschart.stats.sample import pooled, sample_of
from kschart.stats.sorting import sort_with_order
from kschart.stats.splitting import split
from kschart.stats.sums import anchor_of, running_total_in
from tests.support import random_loans


@pytest.mark.parametrize("rows", [5, 5_000, 600_000])
def test_packed_sort_orders_scores_that_differ_in_their_last_bits(rows):
    random = np.random.default_rng(rows)
    scores = random.choice([-2.5, -1e-300, 0.3, 7.0], rows) * (
        1 + random.integers(0, 99, rows) * 3e-16
    )
    scores[:4] = np.inf, -np.inf, 0.0, -0.0
    ordered, order, tied = sort_with_order(scores)
    assert (ordered == np.sort(scores)).all()
    assert (scores[order] == ordered).all()
    assert len(set(order)) == rows
    assert tied


def test_zeros_of_both_signs_are_tied_across_the_end_of_a_block():
    scores = np.concatenate([-np.arange(float(BLOCK)), np.arange(100.0)])
    assert sort_with_order(scores)[2]
    assert not sort_with_order(scores[1:])[2]


def test_running_totals_are_close_to_true_sums_and_the_same_in_any_order():
    random = np.random.default_rng(0)
    weights = random.lognormal(0, 2, 600_000)
    first, second = (
        running_total_in(random.permutation(len(weights)), weights, anchor_of(weights))
        for _ in range(2)
    )
    assert first[-1] == second[-1] == pytest.approx(math.fsum(weights), rel=1e-12)
    assert (np.diff(first) >= 0).all()


@pytest.mark.parametrize("groups", [3, 300])
def test_split_equals_picking_each_group(groups):
    y, scores, random = random_loans(0, 150_000)
    codes = random.integers(1, groups, len(y))
    samples = split(Rows(scores, y.astype(np.uint8)), codes, groups)
    assert samples[0].loans == 0
    for code in (1, groups - 1):
        assert (
            samples[code].ranking.bad.values == np.sort(scores[(codes == code) & (y == 1)])
        ).all()
        assert (samples[code].ranking.all.values == np.sort(scores[codes == code])).all()


@pytest.mark.parametrize("seed", range(8))
def test_thinned_curves_stay_within_a_step_of_the_whole(seed):
    y, scores, random = random_loans(seed * 4, 60_000)
    scores[random.random(len(y)) < 0.2] = 0.25
    ranking = sample_of(Rows(scores, y.astype(np.uint8))).ranking
    thin, whole = (
        ranking.read(cuts, "bad") for cuts in (drawn_cuts(ranking), every_cut(ranking.all))
    )
    assert len(thin) < 3_000
    for name in ("cum_bad", "cum_good"):
        drawn = np.interp(whole.population, thin.population, getattr(thin, name))
        assert np.abs(drawn - getattr(whole, name)).max() <= DRAWN_STEP


@pytest.mark.parametrize("seed", range(40))
def test_an_outline_makes_the_bins_of_the_merged_scores(seed):
    _, scores, random = random_loans(seed, 4_000)
    scores = np.where(random.random(4_000) < [0, 0.7][seed % 5 == 0], scores.min(), scores)
    weight = random.random(4_000) if seed % 3 == 0 else None
    parts = split(Rows(scores, weight=weight), random.integers(0, 5, 4_000), 5)
    rule = BinRule(int(random.integers(2, 30)), "uniform" if seed % 7 == 0 else "quantile")
    outline = outline_of([each.scored for each in parts], rule.count)
    if len(heavy_runs(outline, rule.count)):  # the explorer then merges the scores
        assert len(heavy_runs(pooled(parts).scored, rule.count))
        return
    quick, merged = (
        stability_bins(each, [pooled(parts).scored], rule, Scale(), UNMERGED)
        for each in (outline, pooled(parts).scored)
    )
    assert quick.edges.tolist() == merged.edges.tolist()
    assert quick.labels == merged.labels
