"""Rows that repeat accounts, and how much less they tell than as many separate loans.

Accounts are independent and their rows are not, so errors are summed by account before they are
squared. A design effect is such a variance over the one that separate loans would have.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from kschart.stats.arrays import Array, Floats, Ints, ratio
from kschart.stats.rows import BAD, UNKNOWN, Mass, Rows
from kschart.stats.sums import summable

Sparse: TypeAlias = Any  # a scipy.sparse matrix; scipy is imported only when it is needed

_PLACES = 9  # of a design effect; beyond them, the order of the rows would show


@dataclass(frozen=True, eq=False)
class Repeats:
    """The unsorted rows of a sample, each with its account."""

    rows: Rows
    accounts: Array
    categories: Array | None = None  # each row's, where the variable has any

    def __getitem__(self, index: Any) -> "Repeats":
        categories = None if self.categories is None else self.categories[index]
        return Repeats(self.rows[index], self.accounts[index], categories)

    @cached_property
    def labelled(self) -> "Repeats":
        outcome = self.rows.outcome
        return self[slice(0) if outcome is None else outcome != UNKNOWN]

    @property
    def n_accounts(self) -> int:
        return int(self._owners.max(initial=-1)) + 1

    @cached_property
    def recur(self) -> bool:
        """Whether any account has more than one loan."""
        return bool(self._each.loans.sum() > self.n_accounts)

    @cached_property
    def classes(self) -> tuple[Mass, Mass]:
        """The bads and the goods, with each account's rows of a class counted as one loan."""
        bads, goods = (
            Mass(np.count_nonzero(each), _total(each), _total(each**2))
            for each in self._class_weights
        )
        return bads, goods

    def variance(self, values: Floats) -> float:
        """That of the mean of `values` among bads plus their mean among goods (Obuchowski 1997)."""
        errors, lifted = np.zeros(self.n_accounts), values - values.min()
        for members, weights, whole in zip(
            self._members, self._class_weights, self.classes, strict=True
        ):
            if not whole.effective >= 1.5:
                return np.nan
            sums = self._by_account(self._each.weight * lifted * members)
            centred = sums - weights * (_total(sums) / whole.weight)
            errors += centred / np.sqrt(whole.weight**2 - whole.square)
        return _total(errors**2)

    def gap_effect(self, inside: Array) -> float:
        """The design effect of the share of bads that is `inside`, less that of goods."""
        errors, apart, unseen = np.zeros(self.n_accounts), 0.0, 0.0
        for members, whole, sign in zip(self._members, self.classes, (1, -1), strict=True):
            own = self._each[members]
            residuals = (inside - own.weight[inside[members]].sum() / whole.weight) / whole.weight
            errors += sign * np.bincount(self._owners, self._each.weight * residuals * members)
            # One more account of each class, so that perfect separation keeps an effect.
            apart += (own.square * residuals[members] ** 2).sum()
            apart += own.square.sum() / own.loans.sum() / whole.weight**2
            unseen += whole.square / own.loans.sum() / whole.weight**2
        return float(_effect(_total(errors**2) + unseen, apart))

    def rate_effects(self, bins: Ints, count: int) -> tuple[Floats, float]:
        """The design effect of each bin's bad rate, and how far the bins err together.

        The second is the mean, over the bins, of each one's squared correlations with all.
        """
        each, is_bad = self.rows.totals(bins, (count,)), self._members[0]
        rates = ratio(np.bincount(bins, self._each.weight * is_bad, count), each.weight)
        residuals = is_bad - rates[bins]
        errors = self._table(bins, count, self._each.weight * residuals)
        together = _column_squares(errors)
        apart = np.bincount(bins, self._each.square * residuals**2, count)
        # A few bads say little about how they repeat. Half a loan more is added, as in Jeffreys'
        # interval, whose account would have gone bad in all of its rows in the bin.
        held = _column_squares(self._table(bins, count, self._each.weight))
        unseen, alone = (ratio(squares / 2, each.loans) for squares in (held, each.square))
        scale, filled = np.nan_to_num(ratio(1, together + unseen)), np.count_nonzero(each.loans)
        shared = _product_squares(errors.multiply(np.sqrt(scale))) - ((together * scale) ** 2).sum()
        overlap = float(_effect(filled + shared, filled))
        return _effect(together + unseen, apart + alone), overlap

    def sum_effect(self, errors: Floats) -> float:
        """The design effect of the weighted sum of the rows' errors."""
        together = np.asarray(np.bincount(self._owners, self._each.weight * errors), np.float64)
        return float(_effect(_total(together**2), _total(self._each.square * errors**2)))

    def share_effect(self, bins: Ints) -> float:
        """How many times further chance moves the χ² of the bins' shares, at its 95% point."""
        bins = np.unique(bins, return_inverse=True)[1]
        if not (count := int(bins.max()) + 1) > 1:
            return 1.0
        each = self.rows.totals(bins, (count,))
        shares, own = each.weight / each.weight.sum(), np.arange(count)
        together = _chance_distance(self._table(bins, count, self._each.weight), shares)
        apart = _chance_distance(_sparse(np.sqrt(each.square), own, own, (count, count)), shares)
        return float(_effect(together, apart))

    def _table(self, bins: Ints, count: int, amounts: Floats) -> Sparse:
        """Totals, with a row for each account and a column for each bin."""
        return _sparse(amounts, self._owners, bins, (self.n_accounts, count))

    def _by_account(self, amounts: Floats) -> Floats:
        return np.asarray(np.bincount(self._owners, summable(amounts)), np.float64)

    @cached_property
    def _owners(self) -> Ints:
        """The accounts, numbered without gaps."""
        return np.unique(self.accounts, return_inverse=True)[1]

    @cached_property
    def _each(self) -> Mass:
        return self.rows.each()

    @cached_property
    def _members(self) -> tuple[Array, Array]:
        return np.asarray(self.rows.outcome == BAD), np.asarray(self.rows.outcome != BAD)

    @cached_property
    def _class_weights(self) -> list[Floats]:
        return [self._by_account(self._each.weight * members) for members in self._members]


def joined(parts: Sequence[Repeats]) -> Repeats:
    def stacked(columns: Sequence[Any]) -> Any:
        return None if columns[0] is None else np.concatenate(columns)

    rows = Rows(*map(stacked, zip(*(part.rows.columns for part in parts), strict=True)))
    accounts, categories = zip(*((part.accounts, part.categories) for part in parts), strict=True)
    return Repeats(rows, stacked(accounts), stacked(categories))


def _sparse(amounts: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    from scipy.sparse import csr_matrix

    return csr_matrix((amounts, (rows, columns)), shape)


def _column_squares(table: Sparse) -> Floats:
    return np.asarray(table.power(2).sum(axis=0)).ravel()


def _product_squares(table: Sparse) -> float:
    """The sum of the squared products of all pairs of columns, which equals that of the rows."""
    products = table.T @ table if table.shape[1] < table.shape[0] else table @ table.T
    return float(products.power(2).sum())


def _chance_distance(totals: Sparse, shares: Floats) -> float:
    """The 95% point of Σ error² / share, by Rao and Scott's second-order correction."""
    from scipy.special import chdtri

    scaled = totals.multiply(1 / np.sqrt(shares)).tocsr()
    sizes = scaled @ np.sqrt(shares)  # the shares sum to one, so no error lies along these
    along = (sizes**2).sum()
    mean = _column_squares(scaled).sum() - along
    spread = _product_squares(scaled) - 2 * ((scaled.T @ sizes) ** 2).sum() + along**2
    if min(mean / along, spread / along**2) < 10.0**-_PLACES:  # every account is like the whole
        return 0.0
    return float(spread / mean * chdtri(mean**2 / spread, 0.05))


def _effect(together: Any, apart: Any) -> Floats:
    """Never under 1: repeats that seem to add precision are taken for luck."""
    return np.asarray(np.fmax(np.round(ratio(together, apart), _PLACES), 1.0))


def _total(amounts: Floats) -> float:
    return float(np.sort(amounts).sum())  # a sum's last bit depends on its order
