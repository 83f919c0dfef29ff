"""A feature's distribution in each group of rows."""

from collections.abc import Sequence

import numpy as np

from kschart.inputs.features import Feature
from kschart.inputs.groups import Groups
from kschart.inputs.spelling import Token, shown, token
from kschart.metrics.reference import Spread
from kschart.stats.arrays import summable
from kschart.stats.rows import NOTHING, Mass
from kschart.stats.sample import pooled, sample_of
from kschart.stats.splitting import split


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


def pooled_spread(spreads: Sequence[Spread]) -> Spread:
    categories: dict[Token, tuple[str, Mass]] = {}
    for spread in spreads:
        for key, (name, mass) in spread.categories.items():
            categories[key] = name, categories.get(key, (name, NOTHING))[1] + mass
    return Spread(pooled([spread.sample for spread in spreads]), categories)
