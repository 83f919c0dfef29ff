"""Whether the bad rate falls from each bin to the next."""

from collections.abc import Iterator

from kschart.metrics.bands import band_rates, bands_of
from kschart.metrics.checks.verdicts import Test, in_sample
from kschart.metrics.review import Review

MATERIAL_RISE = 1.1  # times the rate of the riskier bin
FEWEST_BADS = 30


def reversals(review: Review) -> Iterator[Test]:
    for part in review.parts:
        if part.key not in review.roc or part.sample in review.tiny_samples:
            continue
        bands = bands_of(part)
        rates = band_rates(part, bands)
        filled, chances = rates.rises()
        for before, at, chance in zip(filled, filled[1:], chances, strict=False):
            rate, riskier = float(rates.rate[at]), float(rates.rate[before])
            yield Test(
                part.profile.name,
                in_sample(part.sample) | {"bin": bands.labels[at]},
                rate,
                riskier,
                chance,
                rate - riskier,
                rate > MATERIAL_RISE * riskier,
                part.ranking.independent[0].loans < FEWEST_BADS,
                len(chances),
                {"other": bands.labels[before]},
            )
