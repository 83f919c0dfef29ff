"""A panel that is held in memory."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kschart.inputs.columns import Column
from kschart.inputs.context import AMOUNTS
from kschart.inputs.loan_ids import read_loan_ids
from kschart.inputs.panel.keys import IS_BAD, NO_OUTCOME, Key
from kschart.inputs.panel.source import (
    CohortSums,
    Sums,
    changing,
    checked_shape,
    lacking,
    places,
    repeated,
    summed,
)
from kschart.inputs.source import Source, check_aligned
from kschart.inputs.weights import read_amounts, read_weights
from kschart.stats.arrays import Array, Floats
from kschart.stats.histories import Histories, histories
from kschart.stats.parallel import BLOCK, in_blocks, map_in_threads


class MemoryPanel:
    def __init__(self, data: Any, roles: Mapping[str, Any]) -> None:
        source = Source(data)
        self.columns = {role: source.column(role, held) for role, held in roles.items()}
        self.rows: dict[str, Floats] = {}
        check_aligned(list(self.columns.values()))
        self._sums = {r: self.columns.pop(r) for r in (*AMOUNTS, "frequency") if r in roles}
        self._ids: Column | None = self.columns.pop("loan_id", None)

    def use(self, keys: Mapping[str, Key], needed: Sequence[str]) -> None:
        self._keys = dict(keys)
        if self._ids is not None:
            self._loans = read_loan_ids(self._ids)
            self._keys["loan_id"] = Key(str(self._ids), self._loans.codes, [])
        gaps = {role: key.size for role, key in keys.items()}
        gaps |= {} if self._ids is None else {"loan_id": self._loans.size}
        gappy = [role for role, code in gaps.items() if self._codes(role).max() == code]
        if len(gappy) == len(gaps):
            self._keep(np.logical_or.reduce([self._codes(r) != code for r, code in gaps.items()]))
        for role in (role for role in needed if role in gappy):
            if count := int(np.count_nonzero(self._codes(role) == gaps[role])):
                raise lacking(self._keys[role].where, count)

    def cohort_sums(self) -> CohortSums:
        keys, loan, mob = self._keys, self._codes("loan_id"), self._codes("mob")
        shape = checked_shape(places(keys, "by"), keys["cohort"].size, keys["mob"].size)
        checks: list[Callable[[], Any]] = [
            lambda: self._of_each_loan("cohort", self._codes("cohort"), shape[1]),
            lambda: self._sorted("mob", shape[2]),
        ]
        origin, _ = map_in_threads(lambda check: check(), checks, len(loan))
        present, owner = origin < shape[1], origin.astype(np.intp)
        if "by" in keys:
            owner += self._of_each_loan("by", self._codes("by")).astype(np.intp) * shape[1]
        lent = self._amounts()
        lent = None if lent is None else self._of_each_loan("amount", lent)

        def cells(rows: Array | slice) -> Array:
            own = self._codes("cohort")[rows].astype(np.int32)
            if "by" in keys:
                own += self._codes("by")[rows].astype(np.int32) * shape[1]
            return np.asarray(own * shape[2] + mob[rows])

        bads, unknown = (np.flatnonzero(self._codes("y_true") == c) for c in (IS_BAD, NO_OUTCOME))
        owed = None if lent is None else lent[loan[bads]]
        if "bad_amount" in self._sums:
            owed = read_amounts(self._sums["bad_amount"].take(bads))
        sizes = self._loans.size, shape[2], 1
        firsts = histories(loan[bads], mob[bads], sizes, with_rows=True).firsts()
        return CohortSums(
            summed(owner[present], shape[:2], None, None if lent is None else lent[present]),
            _counted(cells, len(loan), shape) - summed(cells(unknown), shape, None, None)["n"],
            len(unknown),
            summed(cells(bads), shape, None, owed),
            summed(cells(bads[firsts]), shape, None, None if owed is None else owed[firsts]),
        )

    def steps(self, horizon: int) -> Sums:
        states, periods = self._keys["state"].size, self._keys["period"].size
        shape = checked_shape(periods, places(self._keys, "by"), states, states + 2)
        if self._codes("state").max() == states:
            self._keep(self._codes("state") < states)
        mark, marks, amounts = self._codes("state"), shape[1] * states, self._amounts()
        if "by" in self._keys:
            mark = self._codes("by").astype(np.int32) * states + mark
        rows = self._sorted("period", periods + horizon, mark, marks, with_rows=amounts is not None)
        cells = rows.steps(horizon, marks, states)
        return summed(cells, shape, None, None if amounts is None else amounts[rows.rows])

    def crossed(self, roles: Sequence[str]) -> Sums:
        shape = checked_shape(*(places(self._keys, role) for role in roles))
        codes: Any = [self._codes(role) if role in self._keys else 0 for role in roles]
        loans = read_weights(self._sums["frequency"])[0] if "frequency" in self._sums else None
        return summed(np.asarray(np.ravel_multi_index(codes, shape)), shape, loans, self._owed())

    def _owed(self) -> Floats | None:
        """The amounts of the rows that start in a state; a new loan needs none."""
        if "amount" not in self._sums:
            return None
        started = self._codes("before") < self._keys["before"].size
        amounts = np.zeros(len(started))
        amounts[started] = read_amounts(self._sums["amount"].take(started))
        return amounts * (read_weights(self._sums["frequency"])[0] if len(self._sums) > 1 else 1)

    def _codes(self, role: str) -> Array:
        return self._keys[role].codes

    def _amounts(self) -> Floats | None:
        return read_amounts(self._sums["amount"]) if "amount" in self._sums else None

    def _keep(self, rows: Array) -> None:
        self._keys = {role: replace(key, codes=key.codes[rows]) for role, key in self._keys.items()}
        self._sums = {role: column.take(rows) for role, column in self._sums.items()}

    def _sorted(
        self,
        time: str,
        times: int,
        mark: Array | None = None,
        marks: int = 1,
        *,
        with_rows: bool = False,
    ) -> Histories:
        sizes = self._loans.size, times, marks
        rows = histories(
            self._codes("loan_id"), self._codes(time), sizes, mark, with_rows=with_rows
        )
        if repeat := rows.first_repeat():
            raise repeated(self._loans.names[repeat[0]], self._keys[time], repeat[1])
        return rows

    def _of_each_loan(self, role: str, values: Array, unused: int = 0) -> Array:
        loan = self._codes("loan_id")
        own = np.full(self._loans.size, unused, np.result_type(values, np.min_scalar_type(unused)))
        own[loan] = values
        if any(in_blocks(lambda at: (own.take(loan[at]) != values[at]).any(), len(loan))):
            row, key = np.argmax(own[loan] != values), self._keys.get(role)
            pair = sorted([values[row], own[loan[row]]])
            found = pair if key is None else [key.label(code) for code in pair]
            where = self._sums[role] if key is None else key.where
            raise changing(self._loans.names[loan[row]], role, where, found)
        return own


def _counted(cells: Callable[[slice], Array], rows: int, shape: tuple[int, ...]) -> Array:
    """In blocks that stay in the cache, unless the cells are so many that this would cost more."""
    size = max(BLOCK, 16 * math.prod(shape))
    return np.asarray(
        sum(in_blocks(lambda at: summed(cells(at), shape, None, None)["n"], rows, size))
    )
