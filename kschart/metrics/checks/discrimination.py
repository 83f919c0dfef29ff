"""Whether a score separates bads from goods, and as well as it did on the baseline."""

from collections.abc import Iterator, Sequence
from math import erfc, hypot, sqrt
from typing import Any, NamedTuple

import numpy as np

from kschart.metrics.baseline import Figures
from kschart.metrics.checks.verdicts import LEVEL, Test, in_sample
from kschart.metrics.review import LEAST_SHOWN, Review
from kschart.metrics.study import Names
from kschart.stats.arrays import Z_95, Direction
from kschart.stats.auc_interval import auc_interval
from kschart.stats.sample import Sample
from kschart.stats.separation import auc

CUSTOMARY_KS = 0.2
MATERIAL_FALL = 0.1  # of the baseline's Gini or KS
VISIBLE_FALL = 0.5  # data that could hide the loss of this much is thin


class Estimate(NamedTuple):
    """A figure with its standard error each way, for a small sample's interval is lopsided."""

    value: float
    down: float
    up: float
    bias: float = 0.0


def backwards_samples(review: Review) -> Iterator[Test]:
    for each in review.roc.values():
        if each.sample not in review.tiny_samples and each.ci[1] > each.ci[0]:
            yield _backwards(each.score, in_sample(each.sample), _estimate(each.auc, *each.ci))


def backwards_periods(review: Review) -> Iterator[Test]:
    for name, trend in review.trends.items():
        table = trend.table[(trend.table["n"] >= LEAST_SHOWN) & trend.table["auc_low"].notna()]
        figures = table[["auc", "auc_low", "auc_high"]].to_numpy()
        for period, row in zip(table["period"], figures, strict=True):
            yield _backwards(name, {"period": period}, _estimate(*row), len(table))


def weak_samples(review: Review) -> Iterator[Test]:
    for key, each in review.ks.items():
        (low, high), gap = each.ci, CUSTOMARY_KS - each.ks
        # A large KS is no merit in a score that ranks backwards.
        judged = gap > 0 or review.roc[key].auc > 0.5
        if judged and high > low and each.sample not in review.tiny_samples:
            error = (high - low) / (2 * Z_95)
            chance = _beyond(Z_95 + (CUSTOMARY_KS - high) / error)
            where, thin = in_sample(each.sample), low <= CUSTOMARY_KS
            yield Test(each.score, where, each.ks, CUSTOMARY_KS, chance, gap, gap > 0, thin)


def auc_of_samples(review: Review) -> Iterator[Test]:
    """Segments are other populations, so none falls from another."""
    study = review.study
    by = study.groups.get("by")
    if study.saved is not None or (by and (by.ordered or study.reference.kind == "sample")):
        yield from _auc_falls(review, "by", [*map(in_sample, study.samples)])


def auc_of_periods(review: Review) -> Iterator[Test]:
    """PSI cannot see a score that stops ranking."""
    if review.trends:
        yield from _auc_falls(review, "period", [{"period": each} for each in review.periods])


def auc_within_baseline(review: Review) -> Iterator[Test]:
    """Each period of the baseline against the mean of its others, weighted by their bads."""
    study, reference = review.study, review.study.reference
    for name in review.trends:
        grouping, higher_is = study.scores[name], study.baseline.profiles[name].higher_is
        if reference.kind == "sample":
            cells = dict(enumerate(grouping.within_samples("period")[reference.positions[0]]))
        else:
            cells = {at: grouping.by("period")[at] for at in reference.positions}
        found = {at: area for at, cell in cells.items() if (area := _auc_of(cell, higher_is))}
        for at, own in found.items() if len(found) > 1 else ():
            others = [other for other in found if other != at]
            bads = np.array([cells[other].ranking.bad.total.effective for other in others])
            parts = np.array([found[other] for other in others]).T * bads / bads.sum()
            rest = Estimate(parts[0].sum(), hypot(*parts[1]), hypot(*parts[2]))
            yield _fall(name, {"period": review.periods[at]}, rest, own, 0.5, len(found))


def backwards_parts(review: Review) -> Iterator[Test]:
    for part, where in review.other_parts():
        if own := _auc_of(part.rows, part.profile.higher_is):
            yield _backwards(part.profile.name, where, own)


def auc_of_parts(review: Review) -> Iterator[Test]:
    """Each further outcome and each segment, against itself in the baseline sample."""
    baseline, parts = review.study.reference.sample, list(review.other_parts())
    firsts = {(p.profile.name, p.label, p.segment): p for p, _ in parts if p.sample == baseline}
    for part, where in parts:
        first = firsts.get((part.profile.name, part.label, part.segment), part)
        if first is not part:
            before, own = (_auc_of(each.rows, part.profile.higher_is) for each in (first, part))
            if before and own:
                yield _fall(part.profile.name, where, before, own, 0.5)


def ks_of_samples(review: Review) -> Iterator[Test]:
    for name in review.study.scores:
        found = {
            each.sample: _ks(each.ks, *each.ci)
            for each in review.ks.values()
            if each.score == name and each.sample not in review.tiny_samples
            if each.ci[1] > each.ci[0]
        }
        baseline = review.study.reference.sample
        first = None if baseline is None else found.pop(baseline, None)
        if review.study.saved and (saved := review.study.baseline.profiles[name].figures).ks_se > 0:
            first = _ks(saved.ks, saved.ks_low, saved.ks_high)
        if first:
            for sample, own in found.items():
                if review.roc[review.study.key(Names(name, sample=sample))].auc > 0.5:
                    yield _fall(name, in_sample(sample), first, own, 0.0)


def challengers(review: Review) -> Iterator[Test]:
    """Whether a later score is worse than the first."""
    champion, table = next(iter(review.study.scores)), review.challengers
    for row in [] if table is None else review.withheld(table).dropna().to_dict("records"):
        sample, gain = row["sample"] if "by" in review.study.groups else None, row["auc_diff"]
        own = review.roc[review.study.key(Names(champion, sample=sample))].auc
        material = -gain >= MATERIAL_FALL * abs(own - 0.5)
        where, details = in_sample(sample), {"champion": champion}
        yield Test(row["score"], where, gain, 0.0, row["p_value"], -gain, material, details=details)


def _auc_falls(review: Review, role: str, places: Sequence[dict[str, Any]]) -> Iterator[Test]:
    study = review.study
    for name, profile in study.baseline.profiles.items():
        if first := _baseline_auc(profile.figures):
            cells = zip(places, study.scores[name].outside(study.reference, role), strict=True)
            found = [(at, own) for at, cell in cells if (own := _auc_of(cell, profile.higher_is))]
            among = len(found) if role == "period" else 1
            yield from (_fall(name, where, first, own, 0.5, among) for where, own in found)


def _fall(
    score: str, where: dict[str, Any], first: Estimate, own: Estimate, floor: float, among: int = 1
) -> Test:
    """`floor` is the figure of a useless score."""
    fall, error, power = first.value - own.value, hypot(first.down, own.up), first.value - floor
    chance = _beyond((fall - first.bias + own.bias) / error)
    material, thin = fall >= MATERIAL_FALL * abs(power), Z_95 * error > VISIBLE_FALL * abs(power)
    # No ground for an alert, nor for reassurance.
    thin |= material and (chance <= LEVEL or fall + Z_95 * error > VISIBLE_FALL * abs(power))
    return Test(score, where, own.value, first.value, chance, fall, material, thin, among)


def _backwards(score: str, where: dict[str, Any], own: Estimate, among: int = 1) -> Test:
    gap = 0.5 - own.value
    chance = _beyond(gap / own.up) if gap > 0 else 1.0
    return Test(score, where, own.value, 0.5, chance, gap, gap > 0, among=among)


def _baseline_auc(own: Figures) -> Estimate | None:
    known = own.n >= LEAST_SHOWN and own.auc_high > own.auc_low
    return _estimate(own.auc, own.auc_low, own.auc_high) if known else None


def _auc_of(rows: Sample, higher_is: Direction) -> Estimate | None:
    if rows.loans < LEAST_SHOWN or not rows.ranking.has_both_classes:
        return None
    area = auc(rows.ranking, higher_is)
    low, high = auc_interval(rows.ranking, area, higher_is)
    return _estimate(area, low, high) if high > low else None


def _ks(value: float, low: float, high: float) -> Estimate:
    """An interval's middle is free of the bias that would favour the smaller sample."""
    error = (high - low) / (2 * Z_95)
    return Estimate(value, error, error, value - (low + high) / 2)


def _estimate(value: float, low: float, high: float) -> Estimate:
    # At an AUC of 0 or 1, one side has no width.
    return Estimate(value, max(value - low, 1e-9) / Z_95, max(high - value, 1e-9) / Z_95)


def _beyond(z: float) -> float:
    return erfc(z / sqrt(2)) / 2
