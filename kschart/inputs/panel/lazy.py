"""A panel in DuckDB, Polars or Spark. The engine follows the loans, and only counts come back."""

from collections.abc import Mapping, Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from kschart.errors import InputError
from kschart.inputs.columns import Column
from kschart.inputs.context import AMOUNTS
from kschart.inputs.lazy.schema import Schema, as_grades
from kschart.inputs.lazy.table import MOST_COMBINATIONS, place_of
from kschart.inputs.loan_ids import check_whole_ids, plain_ids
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
from kschart.inputs.weights import read_amounts, read_weights
from kschart.stats.arrays import Floats

_STATES = ("state", "before", "after")


class LazyPanel:
    """In its frames, columns are named by their role."""

    def __init__(self, data: Any, roles: Mapping[str, Any]) -> None:
        self._schema = schema = Schema(data)
        self._names, self._sums = roles, [r for r in (*AMOUNTS, "frequency") if r in roles]
        plain = {}
        for role, name in roles.items():
            schema.check(role, name)
            dated = "period" if role in ("period", "cohort") else "by"
            is_sum = role in self._sums
            plain[role] = schema.as_weights(role, name) if is_sum else schema.plain(dated, name)
        if "loan_id" in roles and schema.dtypes[roles["loan_id"]].is_decimal():
            plain["loan_id"] = schema.raw(roles["loan_id"])  # a float would lose digits
        self._frame = schema.narrowed(schema.frame, list(roles.values())).select(**plain)
        self.columns: dict[str, Column] = {}
        self.rows: dict[str, Floats] = {}
        self._values: dict[str, list[Any]] = {}
        for role in (role for role in roles if role not in (*self._sums, "loan_id")):
            self._profile(role)

    def use(self, keys: Mapping[str, Key], needed: Sequence[str]) -> None:
        self._keys = keys
        coded = {role: self._coded(role, key) for role, key in keys.items()}
        gaps = {role: nw.col(role) == key.size for role, key in keys.items()}
        if "loan_id" in self._names:
            coded["loan_id"], gaps["loan_id"] = self._loan_ids(), nw.col("loan_id").is_null()
        self._frame = self._frame.with_columns(**coded)
        gappy = [role for role in gaps if role not in keys or keys[role].size in keys[role].codes]
        if len(gappy) == len(gaps):
            self._frame = self._frame.filter(~nw.all_horizontal(*gaps.values(), ignore_nulls=True))
        for role in (role for role in needed if role in gappy):
            if count := self._frame.filter(gaps[role]).select(nw.len()).collect().item():
                raise lacking(self._where(role), count)

    def cohort_sums(self) -> CohortSums:
        keys, frame = self._keys, self._frame
        shape = checked_shape(places(keys, "by"), keys["cohort"].size, keys["mob"].size)
        fixed = [role for role in ("cohort", "by", "amount") if role in self._names]
        bads = frame.filter(nw.col("y_true") == IS_BAD)
        self._check_sums(frame, "amount")
        self._check_sums(bads, "bad_amount")
        rows = frame.with_columns(**{f"last_{r}": _moved(r, 1, "mob") for r in ("mob", *fixed)})
        faults = {role: nw.col(role) != nw.col(f"last_{role}") for role in fixed}
        faults = {"cohort": faults["cohort"], "mob": nw.col("mob") == nw.col("last_mob")} | faults
        cell = ["by", "cohort", "mob"]
        rows = rows.with_columns(first=nw.col("last_mob").is_null())
        counts = self._count(rows, [*cell, "y_true", "first"], "amount", faults)
        owed = "bad_amount" if "bad_amount" in self._names else "amount"
        bads = bads.with_columns(first=_moved("mob", 1, "mob").is_null())
        bad_counts = self._count(bads, [*cell, "first"], owed)
        known = nw.col("y_true") != NO_OUTCOME
        return CohortSums(
            _dense(counts.filter(nw.col("first")), cell[:2], shape[:2]),
            _dense(counts.filter(known), cell, shape)["n"],
            int(counts.filter(~known)["n"].to_numpy().sum()),
            _dense(bad_counts, cell, shape),
            _dense(bad_counts.filter(nw.col("first")), cell, shape),
        )

    def steps(self, horizon: int) -> Sums:
        states, periods = self._keys["state"].size, self._keys["period"].size
        shape = checked_shape(periods, places(self._keys, "by"), states, states + 2)
        rows = self._frame.filter(nw.col("state") < states)
        self._check_sums(rows, "amount")
        # One number holds a row's period and state, and one of the next rows is the row wanted.
        rows = rows.with_columns(slot=nw.col("period").cast(nw.Int32) * states + nw.col("state"))
        ahead = {f"next_{at}": _moved("slot", -at, "period") for at in range(1, horizon + 1)}
        wanted = (nw.col("period").cast(nw.Int32) + horizon) * states
        beyond = (nw.when(nw.col(name) >= wanted).then(nw.col(name) - wanted) for name in ahead)
        rows = rows.with_columns(**ahead).with_columns(end=nw.coalesce(*beyond))
        end = nw.when(nw.col("end") >= states).then(states + 1).otherwise(nw.col("end"))
        rows = rows.with_columns(end=end.fill_null(states))
        faults = {"period": nw.col("next_1") < nw.col("slot") - nw.col("state") + states}
        cell = ["period", "by", "state", "end"]
        return _dense(self._count(rows, cell, "amount", faults), cell, shape)

    def crossed(self, roles: Sequence[str]) -> Sums:
        shape = checked_shape(*(places(self._keys, role) for role in roles))
        rows, started = self._frame, nw.col("before") < self._keys["before"].size
        self._check_sums(rows.filter(started), "amount")
        self._check_sums(rows, "frequency")
        if len(self._sums) > 1:
            rows = rows.with_columns(amount=nw.col("amount") * nw.col("frequency"))
        return _dense(self._count(rows, roles, "amount"), roles, shape)

    def _where(self, role: str) -> str:
        return f"{role} ({self._names[role]!r})"

    def _profile(self, role: str) -> None:
        found = self._frame.group_by(role).agg(nw.len()).head(MOST_COMBINATIONS + 1).collect()
        if not len(found):
            raise InputError("data has no rows. Check the filter that made it.")
        if len(found) > MOST_COMBINATIONS:
            raise InputError(
                f"{self._where(role)} passes the limit of {MOST_COMBINATIONS:,} distinct values, "
                "like an ID. Check the order of the arguments."
            )
        column = self._schema.restored(role, self._names[role], found[role])
        self.columns[role] = as_grades(column) if role in _STATES else column
        self.rows[role] = np.asarray(found["len"].to_numpy(), np.float64)
        self._values[role] = found[role].to_list()

    def _coded(self, role: str, key: Key) -> nw.Expr:
        pairs = zip(self._values[role], key.codes.tolist(), strict=True)
        members: dict[int, list[Any]] = {}
        for value, code in sorted(pair for pair in pairs if pair[0] is not None):
            members.setdefault(code, []).append(value)
        place = place_of(role, list(members.items()) or [(key.size, [])])
        return nw.when(nw.col(role).is_null()).then(key.size).otherwise(place).cast(nw.Int32)

    def _loan_ids(self) -> nw.Expr:
        ids, name = nw.col("loan_id"), self._names["loan_id"]
        dtype = self._schema.dtypes[name]
        if dtype.is_float():
            largest = self._frame.select(ids.abs().max()).collect()["loan_id"].to_numpy()
            check_whole_ids(self._where("loan_id"), largest, single=dtype == nw.Float32)
        return ids if dtype.is_numeric() else plain_ids(ids.cast(nw.String))

    def _check_sums(self, frame: Any, role: str) -> None:
        if role not in self._names:
            return
        value = nw.col(role)
        marked = frame.select(value, gap=value.is_null().cast(nw.Int32), part=value % 1)
        ends = marked.select(
            nw.col("gap", "part").max(), low=value.min(), high=value.max()
        ).collect()
        gap, part, low, high = ends.row(0)
        if gap is not None:
            found = [np.nan] if gap else [low, high, *[part] * (role == "frequency")]
            reader = read_weights if role == "frequency" else read_amounts
            reader(Column(role, np.array(found, np.float64), name=self._names[role]))

    def _count(
        self,
        rows: Any,
        cell: Sequence[str],
        amount: str,
        faults: Mapping[str, nw.Expr] | None = None,
    ) -> Any:
        """Counts by cell. Faults are looked for in the same pass, and fetched only if found."""
        sums = {"n": nw.col("frequency").sum() if "frequency" in self._names else nw.len()}
        sums |= {"amount": nw.col(amount).sum()} if amount in self._names else {}
        flags = {
            f"odd_{r}": test.fill_null(False).cast(nw.Int8) for r, test in (faults or {}).items()
        }
        rows = rows.with_columns(**flags) if flags else rows
        given = [role for role in cell if role != "by" or role in self._names]
        counts = rows.group_by(*given).agg(*(nw.col(f).max() for f in flags), **sums).collect()
        for role, test in (faults or {}).items():
            if counts[f"odd_{role}"].to_numpy().any():
                raise self._fault(role, rows.filter(test).head(1).collect().rows(named=True)[0])
        return counts

    def _fault(self, role: str, row: Mapping[str, Any]) -> InputError:
        if role in ("mob", "period"):
            return repeated(row["loan_id"], self._keys[role], row[role])
        pair = sorted([row[role], row[f"last_{role}"]])
        found = [self._keys[role].label(code) for code in pair] if role in self._keys else pair
        return changing(row["loan_id"], role, self._where(role), found)


def _moved(name: str, rows: int, time: str) -> nw.Expr:
    return nw.col(name).shift(rows).over("loan_id", order_by=time)


def _dense(counts: Any, cell: Sequence[str], shape: tuple[int, ...]) -> Sums:
    def numbers(name: str, kind: type) -> Any:
        return np.asarray(counts[name].fill_null(0).to_numpy(), kind)

    codes = [numbers(name, np.intp) if name in counts.columns else 0 for name in cell]
    amount = numbers("amount", np.float64) if "amount" in counts.columns else None
    cells = np.asarray(np.ravel_multi_index(codes, shape))
    return summed(cells, shape, numbers("n", np.float64), amount)
