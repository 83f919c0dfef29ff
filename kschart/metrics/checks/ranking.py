"""Whether the bad rate falls from each bin to the next."""

from collections.abc import Iterator
from dataclasses import replace

from kschart.metrics.bands import band_rates, bands_of
from kschart.metrics.checks.verdicts import Test, in_sample
from kschart.metrics.review import Review
from kschart.metrics.study import Part
from kschart.stats.sample import pooled

MATERIAL_RISE = 1.1  # times the rate of the riskier bin
FEWEST_BADS = 30


def reversals(review: Review) -> Iterator[Test]:
    for part in _judged(review):
        yield from _steps(part)


def pooled_reversals(review: Review) -> Iterator[Test]:
    """An inverted grade is so in every sample, though each may be too small to show it."""
    by = review.study.groups.get("by")
    for name in review.study.scores if by is not None and by.ordered else ():
        parts = [part for part in _judged(review) if part.profile.name == name]
        if len(parts) > 1:
            yield from _steps(replace(parts[0], sample=None, rows=pooled([p.rows for p in parts])))


def _judged(review: Review) -> list[Part]:
    return [p for p in review.parts if p.key in review.roc and p.sample not in review.tiny_samples]


def _steps(part: Part) -> Iterator[Test]:
    bands = bands_of(part)
    rates, thin = band_rates(part, bands), part.ranking.independent[0].loans < FEWEST_BADS
    filled, chances = rates.rises()
    for before, at, chance in zip(filled, filled[1:], chances, strict=False):
        rate, riskier = float(rates.rate[at]), float(rates.rate[before])
        figures = rate, riskier, chance, rate - riskier, rate > MATERIAL_RISE * riskier
        where = in_sample(part.sample) | {"bin": bands.labels[at]}
        details = {"other": bands.labels[before]}
        yield Test(part.profile.name, where, *figures, thin, len(chances), details)
