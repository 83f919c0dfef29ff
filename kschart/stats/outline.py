"""Quantiles of several tallies together, without merging them."""

from collections.abc import Sequence

import numpy as np

from kschart.stats.arrays import Floats
from kschart.stats.cuts import finite_values, quantile_targets
from kschart.stats.rows import NOTHING
from kschart.stats.tally import EMPTY, Tally

PROBES_A_ROUND = 48  # for each quantile


def outline_of(tallies: Sequence[Tally], bins: int) -> Tally:
    """A small tally that makes the same bins as the merged one would.

    Each entry lumps together the scores since the entry before. Lumps are split until those
    that hold a quantile or the median are single scores, so the cost grows with log(rows).
    """
    filled = [tally for tally in tallies if len(tally)]
    if len(filled) < 2:
        return filled[0] if filled else EMPTY
    ends = [each.values[[0, -1]] for each in filled] + [finite_values(each)[:1] for each in filled]
    probes = np.unique(np.concatenate(ends + [finite_values(each)[-1:] for each in filled]))
    count = max(PROBES_A_ROUND // len(filled), 2)
    steps = (np.arange(count) + 0.5) / count
    while True:
        outline = _lumped(filled, probes)
        targets = np.append(quantile_targets(outline, bins), outline.weight / 2)
        few = len(probes) <= bins  # then every score may need a bin of its own
        lumps = (
            np.arange(len(probes)) if few else np.unique(outline.entry_at(targets, from_top=False))
        )
        lumps, found = lumps[lumps > 0], []
        for tally in filled:
            start = tally.values.searchsorted(probes[lumps - 1], "right")
            inside = tally.values.searchsorted(probes[lumps], "left") - start
            picks = start[inside > 0, None] + (inside[inside > 0, None] * steps).astype(np.intp)
            found.append(tally.values[picks.ravel()])
        if not any(len(each) for each in found):
            return outline
        probes = np.unique(np.concatenate([probes, *found]))


def _lumped(tallies: Sequence[Tally], probes: Floats) -> Tally:
    running = NOTHING
    for tally in tallies:
        running = running + tally.before(np.append(0, tally.values.searchsorted(probes, "right")))
    if any(tally.weighted for tally in tallies):
        return Tally(probes, running.loans, running.weight, running.square)
    return Tally(probes, running.loans)
