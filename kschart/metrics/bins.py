"""A variable's bins: what each holds, and what it is called."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Decimal
from functools import cached_property
from typing import Any

import numpy as np

from kschart.inputs.options import BinRule
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import GROUP_JOIN, MISSING, OTHER, UNSEEN, token
from kschart.inputs.variable import Variable
from kschart.stats.arrays import Array, Floats, Ints, ratio
from kschart.stats.repeats import Repeats
from kschart.stats.rows import BAD, GOOD, UNKNOWN, Mass
from kschart.stats.sample import Sample
from kschart.stats.tally import Tally, between_each


@dataclass(frozen=True)
class Counts:
    """A row for each sample or period, and a column for each bin."""

    labelled: Mass
    bads: Mass
    unlabelled: Mass
    effects: Floats  # how many times repeated accounts multiply each bad rate's variance

    def __getitem__(self, index: Any) -> "Counts":
        return Counts(
            self.labelled[index], self.bads[index], self.unlabelled[index], self.effects[index]
        )

    @property
    def effect(self) -> Floats:
        """The mean of `effects` over the bins that have outcomes."""
        filled = self.labelled.loans > 0
        return np.fmax(ratio((self.effects * filled).sum(-1), filled.sum(-1)), 1)

    @property
    def goods(self) -> Mass:
        return self.labelled.less(self.bads)

    @property
    def everyone(self) -> Mass:
        return self.labelled + self.unlabelled


@dataclass(frozen=True, eq=False)
class Bins:
    """Numbers in ascending order, then categories, then all other values, then missing ones.

    With the user's `rule.groups`, those stand in place of the numbers, which are then `values`.
    """

    scale: Scale
    rule: BinRule
    edges: Floats  # inner; a value on one belongs to the bin below
    values: Floats | None = None  # where each bin is one value; other numbers are unseen
    categories: tuple[str, ...] = ()  # all of the variable's
    known: tuple[int, ...] = ()  # the categories that have a bin; the others are unseen
    left: Array | None = None  # edges that stand for the next float up, which is in the bin above
    leeway: Floats | None = None  # from and below where each edge selects the same rows
    pooled: bool = False  # the bin of unseen values holds rare or unlisted ones too

    @property
    def n_numeric(self) -> int:
        if self.rule.groups is not None:
            return 0
        return len(self.edges) + 1 if self.values is None else len(self.values)

    @property
    def breaks(self) -> Floats:
        """The values beside which rows change bins."""
        return self.edges if self.values is None else self.values

    @cached_property
    def limits(self) -> tuple[Floats, Floats]:
        """The lower and upper end of each numeric bin, as its label has them. Grades have none."""
        if self.scale.grades is not None or self.scale.dated or self.rule.groups is not None:
            return (np.full(self.n_numeric, np.nan),) * 2
        if self.values is not None:
            return self.values, self.values
        return np.append(-np.inf, self.printed), np.append(self.printed, np.inf)

    @property
    def exact_edges(self) -> Floats:
        """The inner edges, each as the value that its bin is closed on."""
        return np.where(self._left, np.nextafter(self.edges, np.inf), self.edges)

    @cached_property
    def printed(self) -> Floats:
        """The inner edges as the labels have them."""
        printed = self.exact_edges
        if self.leeway is not None:
            ends = np.where(self._left[:, None], np.nextafter(self.leeway, np.inf), self.leeway)
            for at, (low, high) in enumerate(() if self.scale.dated else ends.tolist()):
                printed[at] = shortest(float(printed[at]), low, high, self.scale)
        return printed

    @cached_property
    def labels(self) -> list[str]:
        return [
            *self._numeric_labels(),
            *(self.categories[at] for at in self.known),
            OTHER if self.pooled else UNSEEN,
            MISSING,
        ]

    @property
    def n_cut(self) -> int:
        """The numeric bins, less the slivers that lie beside a value with a bin of its own."""
        return min(self.n_numeric, self.rule.count)

    def count(self, sample: Sample) -> Mass:
        """Every loan of the sample, with an outcome or not."""
        return self.totals([sample])[0]

    def totals(self, cells: Sequence[Sample]) -> Mass:
        """The same for each cell. Where accounts repeat, its shares are less precise."""
        effects = [
            rows.share_effect(self.holding(rows)) if rows and rows.recur else 1.0
            for rows in (cell.by_account for cell in cells)
        ]
        return self._counted(cells).everyone.repeated(np.array(effects)[:, None])

    def place(self, variable: Variable) -> Ints:
        """The bin of each row."""
        categories = variable.categories
        return self._bin_of(variable.values, None if categories is None else categories.codes)

    def holding(self, repeats: Repeats) -> Ints:
        return self._bin_of(repeats.rows.score, repeats.categories)

    def _bin_of(self, values: Array, categories: Array | None) -> Ints:
        stretches = self.breaks.searchsorted(values)
        if self.values is not None:
            stretches += self.values.searchsorted(values, "right")
        # `_places` ends with the categories, and then the missing values.
        codes = len(self.categories) if categories is None else categories
        from_end = np.asarray(codes, np.intp) - len(self.categories) - 1
        return self._places[np.where(np.isnan(values), from_end, stretches)]

    def count_each(self, cells: Sequence[Sample]) -> Counts:
        counts = self._counted(cells)
        for at, cell in enumerate(cells):
            if cell.by_account and (rows := cell.by_account.labelled).recur:
                counts.effects[at] = rows.rate_effects(self.holding(rows), self.n_bins)[0]
        return counts

    def _counted(self, cells: Sequence[Sample]) -> Counts:
        tallies = [t for c in cells for t in (c.ranking.all, c.ranking.bad, c.unlabelled)]
        numbers = between_each(tallies, [self._bounds(tally.values) for tally in tallies])
        rest = np.zeros((3, len(cells), 3, len(self.categories) + 1))
        rest[..., -1] = np.array([[m.parts for m in c.missing] for c in cells]).transpose(2, 0, 1)
        for at, cell in enumerate(cells):
            if cell.categories is not None:
                rest[:, at, :, :-1] = cell.categories.parts
        rest[:, :, GOOD] += rest[:, :, BAD]  # as in the tallies
        found = np.concatenate([numbers.parts, rest.reshape(3, len(tallies), -1)], axis=-1)
        size, rows = self.n_bins, 3 * len(tallies)
        places = (np.arange(rows)[:, None] * size + self._places).ravel()
        merged = np.bincount(places, found.ravel(), rows * size).reshape(3, len(cells), 3, size)
        labelled, bads, unlabelled = (Mass(*merged[:, :, each]) for each in (GOOD, BAD, UNKNOWN))
        return Counts(labelled, bads, unlabelled, np.ones((len(cells), size)))

    @property
    def has_slivers(self) -> bool:
        """Whether a heavy value has edges on both sides, with bins beside it that may be empty."""
        return self.leeway is not None and bool(np.isnan(self.leeway).any())

    @property
    def n_bins(self) -> int:
        return self.n_numeric + len(self.rule.groups or ()) + len(self.known) + 2

    def _bounds(self, ordered: Floats) -> Ints:
        if self.values is None:
            return ordered.searchsorted(self.edges, "right")
        bounds = np.empty(2 * len(self.values), np.intp)
        bounds[::2] = ordered.searchsorted(self.values)
        bounds[1::2] = ordered.searchsorted(self.values, "right")
        return bounds

    @cached_property
    def _places(self) -> Ints:
        """The bin of each stretch between `_bounds`, of each category, and of missing values."""
        other, groups = self.n_bins - 2, self.rule.groups or ()
        numbers, categories = np.arange(self.n_numeric), np.full(len(self.categories), other)
        categories[list(self.known)] = np.arange(other - len(self.known), other)
        listed = {token(name): at for at, group in enumerate(groups) for name in group}
        if self.values is not None:
            own, numbers = numbers, np.full(2 * len(self.values) + 1, other)
            texts = map(self.scale.exact_text, self.values)
            numbers[1::2] = [listed.get(token(each), other) for each in texts] if groups else own
        for at, name in enumerate(self.categories if groups else ()):
            categories[at] = listed.get(token(name), categories[at])
        return np.concatenate([numbers, categories, [listed.get(None, other + 1)]])

    def _numeric_labels(self) -> list[str]:
        scale, edges = self.scale, self.edges
        if self.rule.groups is not None:
            return [GROUP_JOIN.join(group) for group in self.rule.groups]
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
        texts = [scale.exact_text(edge) for edge in self.printed]
        lows = [
            "(-inf",
            *(f"{'[' if left else '('}{t}" for t, left in zip(texts, self._left, strict=False)),
        ]
        highs = [
            *(f"{t}{')' if left else ']'}" for t, left in zip(texts, self._left, strict=False)),
            "inf)",
        ]
        return [
            low[1:] if low[1:] == high[:-1] and low[0] + high[-1] == "[]" else f"{low}, {high}"
            for low, high in zip(lows, highs, strict=True)
        ]

    @cached_property
    def _left(self) -> Array:
        return np.zeros(len(self.edges), bool) if self.left is None else self.left


def leeway_of(edges: Floats, seen: Sequence[Tally]) -> Floats:
    """For each edge, the highest value at or below it and the lowest above it, in all the rows."""
    below, above = np.full(len(edges), -np.inf), np.full(len(edges), np.inf)
    for values in (tally.values for tally in seen):
        at = values.searchsorted(edges, "right")
        np.maximum(below, values[at - 1], out=below, where=at > 0)
        np.minimum(above, values.take(at, mode="clip"), out=above, where=at < len(values))
    return np.column_stack([below, above])


def narrowed(leeway: Floats, edges: Floats, seen: Sequence[Tally]) -> Floats:
    """What is left of `leeway` once more rows are seen."""
    own = leeway_of(edges, seen)
    return np.column_stack([np.maximum(leeway, own)[:, 0], np.minimum(leeway, own)[:, 1]])


def shortest(value: float, low: float, high: float, scale: Scale, places: int = 0) -> float:
    """The number near `value` with the fewest decimals, from `low` up to but not `high`."""
    if not abs(value) < 2**53:
        return value
    exact = Decimal(scale.exact_text(value))
    for kept in range(places, -int(exact.as_tuple().exponent)):
        ends = (
            exact.quantize(Decimal(1).scaleb(-kept), way)
            for way in (ROUND_HALF_EVEN, ROUND_CEILING, ROUND_FLOOR)
        )
        for number in map(float, ends):
            held = float(np.float32(number)) if scale.single else number
            if low <= held < high:
                return held
    return value
