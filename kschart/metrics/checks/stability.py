"""Whether scores, features or the share without a score have moved from the baseline."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from kschart.metrics.checks.verdicts import Test
from kschart.metrics.review import LEAST_SHOWN, Review
from kschart.metrics.shifts import PSIResult, shifts_of
from kschart.stats.rates import bad_rates
from kschart.stats.rows import side_by_side
from kschart.stats.stability import BANDS

MATERIAL_POINTS, MATERIAL_RISE = 0.01, 1.25  # a surge of missing scores passes both


class Compared(NamedTuple):
    score: str
    where: dict[str, Any]
    shift: PSIResult
    among: int


def psi_of_samples(review: Review) -> Iterator[Test]:
    return _shifts(_samples(review))


def psi_of_periods(review: Review) -> Iterator[Test]:
    return _shifts(_periods(review))


def psi_within_baseline(review: Review) -> Iterator[Test]:
    return _shifts(_baseline_periods(review))


def psi_of_segments(review: Review) -> Iterator[Test]:
    return _shifts(_segments(review))


def unscored_in_samples(review: Review) -> Iterator[Test]:
    return _surges(_samples(review))


def unscored_in_periods(review: Review) -> Iterator[Test]:
    return _surges(_periods(review))


def unscored_within_baseline(review: Review) -> Iterator[Test]:
    return _surges(_baseline_periods(review))


def features_by_sample(review: Review) -> Iterator[Test]:
    return _features(review, "by", "sample")


def features_by_period(review: Review) -> Iterator[Test]:
    return _features(review, "period", "period")


def _samples(review: Review) -> Iterator[Compared]:
    for name, shifts in review.psi.items():
        yield from (Compared(name, {"sample": key}, each, 1) for key, each in shifts.items())


def _segments(review: Review) -> Iterator[Compared]:
    study, baseline = review.full, review.study.reference.sample
    for part, where in review.other_parts():
        if study and baseline not in (None, part.sample) and part.label == study.labels[0]:
            own = study.own_profile(part.profile.name, part.segment)
            if own and (moved := shifts_of(own, [part.rows])[0]):
                yield Compared(own.name, {k: v for k, v in where.items() if k != "label"}, moved, 1)


def _periods(review: Review) -> Iterator[Compared]:
    reference = review.study.reference
    own = reference.positions if reference.kind == "periods" else ()
    for name, trend in review.trends.items():
        tested = {
            at: each
            for at, each in enumerate(trend.shifts)
            if each and at not in own and not np.isnan(each.critical)
        }
        yield from _of_periods(review, name, tested)


def _baseline_periods(review: Review) -> Iterator[Compared]:
    for name, trend in review.trends.items():
        yield from _of_periods(review, name, trend.within_baseline)


def _of_periods(review: Review, name: str, shifts: dict[int, PSIResult]) -> Iterator[Compared]:
    for at, each in shifts.items():
        yield Compared(name, {"period": review.periods[at]}, each, len(shifts))


def _shown(compared: Iterable[Compared]) -> Iterator[Compared]:
    for each in compared:
        if min(each.shift.actual.loans.sum(), each.shift.expected.loans.sum()) >= LEAST_SHOWN:
            yield each


def _shifts(compared: Iterable[Compared]) -> Iterator[Test]:
    for score, where, each, among in _shown(compared):
        yield _shift(score, where, each.psi, each.critical, each.p_value, among)


def _shift(
    score: str | None, where: dict[str, Any], psi: float, critical: float, chance: float, among: int
) -> Test:
    material = psi > BANDS[0]
    thin = material or critical > BANDS[1]
    return Test(score, where, psi, BANDS[0], chance, psi, material, thin, among)


def _features(review: Review, role: str, place: str) -> Iterator[Test]:
    table = review.feature_shifts.get(role)
    if table is None:
        return
    tested = table["psi_critical"].notna() & (table["n"] >= LEAST_SHOWN)
    if review.study.reference.role == role:
        tested &= ~table["in_baseline"]
    table = table[tested]
    among = table[place].nunique(dropna=False) if role == "period" else 1
    columns = (table[name] for name in ("feature", place, "psi", "psi_critical", "p_value"))
    for feature, key, psi, critical, chance in zip(*columns, strict=True):
        yield _shift(None, {"feature": feature, place: key}, psi, critical, chance, among)


def is_surge(before: float, now: float) -> bool:
    return now - before >= MATERIAL_POINTS and now >= MATERIAL_RISE * before


def _surges(compared: Iterable[Compared]) -> Iterator[Test]:
    """A rise of a few points hardly moves PSI, but those loans are judged by nothing."""
    for score, where, each, among in _shown(compared):
        lacking = np.arange(len(each.actual.loans)) >= each.bins.n_numeric
        lacking[-2] = False  # unseen values are scores
        sides = each.expected, each.actual
        if any(side.loans[lacking].any() for side in sides):
            shares = bad_rates(
                side_by_side(side[lacking].sum() for side in sides),
                side_by_side(side[~lacking].sum() for side in sides),
            )
            (before, now), (_, (chance,)) = shares.rate, shares.cautious().rises()
            material = is_surge(before, now)
            yield Test(score, where, now, before, chance, now - before, material, among=among)
