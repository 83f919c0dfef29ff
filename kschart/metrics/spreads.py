"""A feature's distribution in each group of rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kschart.inputs.features import Feature
from kschart.inputs.groups import Groups
from kschart.inputs.spelling import Token, shown, token
from kschart.metrics.reference import Reference, Spread
from kschart.stats.rows import NOTHING, Mass
from kschart.stats.sample import NO_ROWS, pooled, sample_of
from kschart.stats.splitting import split
from kschart.stats.sums import summable
from kschart.stats.tallying import lumped

FEW_EDGES = 25


def spreads_of(feature: Feature, groups: Groups | None = None) -> list[Spread]:
    """One for each group; without groups, one for all the rows."""
    rows = feature.context.rows(feature.numbers).without_outcomes()
    count = 1 if groups is None else len(groups.keys)
    codes = np.zeros(len(rows), np.uint8) if groups is None else groups.codes
    found: list[dict[Token, tuple[str, Mass]]] = [{} for _ in range(count)]
    if feature.categories is not None:
        keys = feature.categories.keys
        cells = codes.astype(np.intp) * len(keys) + feature.categories.codes
        loans = np.bincount(cells, rows.loans, count * len(keys)).astype(np.float64)
        weight, square = (
            loans if each is None else np.bincount(cells, summable(each), len(loans))
            for each in (rows.weight, rows.squares())
        )
        names = [(token(key), shown(key)) for key in keys]
        for cell in np.flatnonzero(loans):
            group, at = divmod(cell, len(keys))
            if keys[at] is not None:
                found[group][names[at][0]] = (
                    names[at][1],
                    Mass(loans[cell], weight[cell], square[cell]),
                )
        uncategorised = feature.categories.codes == (len(keys) - (keys[-1] is None))
        rows, codes = rows[uncategorised], codes[uncategorised]
    samples = split(rows, codes, count) if groups and len(rows) else [sample_of(rows)] * count
    return [Spread(*pair) for pair in zip(samples, found, strict=True)]


def spread_for(reference: Reference, feature: Feature) -> Spread:
    """The whole feature, in only as much detail as this reference asks about."""
    context, numbers = feature.context, feature.numbers
    plain = context.loans is None and context.weight is None and feature.categories is None
    if (
        plain
        and reference.values is None
        and 0 < len(reference.edges) <= FEW_EDGES
        and not np.isnan(numbers.min())
    ):
        return Spread(replace(NO_ROWS, unlabelled=lumped(numbers, reference.edges)))
    return spreads_of(feature)[0]


def pooled_spread(spreads: Sequence[Spread]) -> Spread:
    categories: dict[Token, tuple[str, Mass]] = {}
    for spread in spreads:
        for key, (name, mass) in spread.categories.items():
            categories[key] = name, categories.get(key, (name, NOTHING))[1] + mass
    return Spread(pooled([spread.sample for spread in spreads]), categories)
