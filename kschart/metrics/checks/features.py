"""Whether features keep their strength, their pattern and their coverage, or are too strong."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kschart.metrics.checks.stability import is_surge
from kschart.metrics.checks.verdicts import Test
from kschart.metrics.feature import FeatureResult, information, judged, rates_of
from kschart.metrics.review import LEAST_SHOWN, Review
from kschart.stats.arrays import Array, Floats, ratio
from kschart.stats.patterns import gap_z, iv_error, separation, trend_z
from kschart.stats.rows import Mass
from kschart.stats.stability import critical_psi, shift

LEAST_IV = 0.02  # under it a feature has no strength to lose
MATERIAL_FALL, MATERIAL_AUC = 0.3, 0.48
LEAKING_IV = 1.0
FEW_OF_A_CLASS = 30


def iv_falls(review: Review) -> Iterator[Test]:
    for feature, places, among in _compared(review, strong=True):
        base, counts = feature.baseline, feature.counts[list(places)]
        before, now = (
            float(information(base.goods, base.bads)),
            information(counts.goods, counts.bads),
        )
        root, error = _root_iv(base.goods, base.bads, base.effect)
        # What chance adds is left in here: taken off, few bads would often leave no IV at all.
        roots, errors = np.sqrt(now), _root_iv(counts.goods, counts.bads, counts.effect)[1]
        chances = _chance((root - roots) / np.hypot(error, errors))
        material, thin = roots**2 < (1 - MATERIAL_FALL) * root**2, _few(counts.goods, counts.bads)
        for at, where in enumerate(places.values()):
            figures = now[at], before, chances[at], 1 - now[at] / before
            yield Test(None, where, *figures, material[at], material[at] or thin[at], among)


def reversed_patterns(review: Review) -> Iterator[Test]:
    """Each bin is scored by its WOE on the baseline, and that score should not rank backwards."""
    for feature, places, among in _compared(review, strong=True):
        base, counts = feature.baseline, feature.counts[list(places)]
        woe = shift(base.goods, base.bads).log_ratio
        areas = separation(counts.bads.weight, counts.goods.weight, woe)[1]
        chances = _chance(-trend_z(*rates_of(counts, weighted=feature.cells.weighted), woe))
        for where, area, chance in zip(places.values(), areas, chances, strict=True):
            yield Test(None, where, area, 0.5, chance, 0.5 - area, area < MATERIAL_AUC, among=among)


def missing_surges(review: Review) -> Iterator[Test]:
    """Codes count as missing."""
    for feature, places, among in _compared(review, strong=False):
        base, own = feature.baseline.everyone, feature.counts.everyone[list(places)]
        before, now = (
            ratio(each.weight[..., feature.n_valued :].sum(-1), each.weight.sum(-1))
            for each in (base, own)
        )
        if before or now.any():
            pairs = ((before, now), (feature.sizes[0], feature.sizes[1:][list(places)]))
            z = gap_z(*(np.column_stack(np.broadcast_arrays(*pair)) for pair in pairs))[:, 0, 1]
            for where, share, chance in zip(places.values(), now, _chance(z), strict=True):
                figures = share, float(before), chance, share - before
                yield Test(None, where, *figures, is_surge(float(before), share), among=among)


def leaks(review: Review) -> Iterator[Test]:
    for feature in review.features:
        own = feature.cells.reference.sample is not None and judged(feature.baseline)
        counts = feature.baseline[None] if own else feature.counts
        goods, bads = counts.goods.sum(0), counts.bads.sum(0)
        if not np.isnan(feature.iv) and not _few(goods, bads):
            root, error = _root_iv(goods, bads, counts.effect.max())
            chance, iv = float(_chance((root - np.sqrt(LEAKING_IV)) / error)), feature.iv
            yield Test(None, {"feature": feature.name}, iv, LEAKING_IV, chance, iv, iv > LEAKING_IV)


def _compared(
    review: Review, *, strong: bool
) -> Iterator[tuple[FeatureResult, dict[int, dict[str, Any]], int]]:
    """Each feature, the samples or periods to set against the baseline, and how many share a level.

    `strong` keeps those with a clear IV on the baseline, and the places that have both classes.
    """
    sampled = review.study.reference.sample is not None
    sampled &= "by" in review.study.groups or not review.monitoring
    splits = {
        "sample": review.features if sampled else [],
        "period": review.feature_trends,
    }
    for column, features in splits.items():
        keys = review.periods if column == "period" and features else review.study.sample_names
        for feature in features:
            counts, base = feature.counts, feature.baseline
            tested = ~feature.cells.in_baseline & (counts.everyone.loans.sum(-1) >= LEAST_SHOWN)
            if strong:
                chance = critical_psi(base.goods, base.bads, len(feature.labels))
                tested &= judged(counts) & (
                    information(base.goods, base.bads) > max(float(chance), LEAST_IV)
                )
            places = np.flatnonzero(tested).tolist()
            if places and base.everyone.loans.sum() >= LEAST_SHOWN:
                named = {at: {"feature": feature.name, column: keys[at]} for at in places}
                yield feature, named, len(features) * len(places)


def _root_iv(goods: Mass, bads: Mass, effect: Floats) -> tuple[Floats, Floats]:
    """The root of IV, less what chance adds, is near normal, with an error that hardly varies."""
    iv, inverse = information(goods, bads), 1 / goods.sum(-1).effective + 1 / bads.sum(-1).effective
    added = effect * inverse * (np.count_nonzero(goods.loans + bads.loans, axis=-1) - 1)
    error = np.fmax(ratio(iv_error(goods, bads), 2 * np.sqrt(iv)), np.sqrt(inverse))
    return np.sqrt(np.maximum(iv - added, 0)), error * np.sqrt(effect)


def _few(goods: Mass, bads: Mass) -> Array:
    return np.asarray(np.minimum(goods.loans.sum(-1), bads.loans.sum(-1)) < FEW_OF_A_CLASS)


def _chance(z: Floats) -> Floats:
    from scipy.special import ndtr

    return np.asarray(ndtr(-z))
