"""A variable's bins: what each holds, and what it is called."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kschart.inputs.options import BinRule
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import MISSING, UNSEEN
from kschart.stats.arrays import Floats
from kschart.stats.rows import NOTHING, Mass, side_by_side
from kschart.stats.sample import Sample


@dataclass(frozen=True, eq=False)
class Bins:
    """Numbers in ascending order, then categories, then unseen values, then missing ones."""

    scale: Scale
    rule: BinRule
    edges: Floats  # inner; a value on one belongs to the bin below
    values: Floats | None = None  # where each bin is one value; other numbers are unseen
    categories: tuple[str, ...] = ()  # all of the variable's
    known: tuple[int, ...] = ()  # the categories that have a bin; the others are unseen
    dominant: float | None = None

    @property
    def n_numeric(self) -> int:
        return len(self.edges) + 1 if self.values is None else len(self.values)

    @cached_property
    def labels(self) -> list[str]:
        return [
            *self._numeric_labels(),
            *(self.categories[at] for at in self.known),
            UNSEEN,
            MISSING,
        ]

    def count(self, sample: Sample) -> Mass:
        """Every loan of the sample, with an outcome or not."""
        numbers, unseen = sample.binned(self.edges), NOTHING
        if self.values is not None:
            everyone, numbers = numbers.sum(), sample.at_values(self.values)
            unseen = rest if (rest := everyone - numbers.sum()).loans else NOTHING
        if sample.categories is not None:
            categories, known = sample.categories.sum(0), np.zeros(len(self.categories), bool)
            known[list(self.known)] = True
            numbers, unseen = numbers.then(categories[known]), unseen + categories[~known].sum()
        return numbers.then(side_by_side([unseen, sum(sample.missing, NOTHING)]))

    def _numeric_labels(self) -> list[str]:
        scale, edges = self.scale, self.edges
        if self.values is not None:
            return [scale.exact_text(value) for value in self.values]
        if scale.grades is not None:
            limits = [0, *(np.floor(edges) + 1).clip(0, len(scale.grades)).astype(int), None]
            held = [
                scale.grades[start:stop] for start, stop in zip(limits, limits[1:], strict=False)
            ]
            return [
                f"{each[0]}–{each[-1]}" if len(each) > 1 else "".join(each) or "–" for each in held
            ]
        if self.dominant is not None:
            at = int(edges.searchsorted(self.dominant)) - 1
            edges = np.delete(edges, at)
        exact = self.rule.edges is not None
        texts = [scale.exact_text(edge) for edge in edges] if exact else _rounded(edges)
        lows, highs = ["-inf", *texts], [*(f"{text}]" for text in texts), "inf)"]
        labels = [f"({low}, {high}" for low, high in zip(lows, highs, strict=True)]
        if self.dominant is not None:
            labels[at : at + 1] = [f"{labels[at][:-1]})", scale.exact_text(self.dominant)]
        return labels


def _rounded(edges: Floats) -> list[str]:
    """The fewest digits that keep each edge well apart from its neighbours."""
    finite = edges[np.isfinite(edges)]
    steps = np.diff(finite)
    room = np.minimum(np.append(steps, np.inf), np.append(np.inf, steps))[: len(finite)]
    allowed = np.minimum(room / 10, np.abs(finite) / 20)
    fixed = [f".{places}f" for places in range(7)] if np.abs(finite).max(initial=0) < 1e12 else []
    for style in [*fixed, *(f".{digits}g" for digits in range(2, 18))]:
        if (np.abs([float(format(edge, style)) for edge in finite] - finite) <= allowed).all():
            break
    return [format(edge + 0.0, style) for edge in edges]
