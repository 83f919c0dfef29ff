"""A DuckDB, Polars or Spark table, with its labels, samples and periods read from one scan."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from kschart.errors import InputError
from kschart.inputs.columns import Column
from kschart.inputs.context import AMOUNTS, WEIGHTS, Context, argument_of, given_roles, read_context
from kschart.inputs.groups import Groups
from kschart.inputs.lazy.schema import Schema, as_grades
from kschart.inputs.options import MOST_FEATURES, MOST_SCORES, check_count
from kschart.inputs.request import Request
from kschart.inputs.weights import read_amounts, read_weights
from kschart.stats.arrays import Array

MOST_COMBINATIONS = 500_000  # of label, sample, period and grade
MOST_COUNTS = 100_000_000  # rows that may come back from the engine


class BigTable:
    """Value columns go by their position in `variables`."""

    def __init__(self, request: Request) -> None:
        if request.estimator is not None:
            raise InputError(
                "estimator needs the rows of loans, and a lazy table gives only counts. "
                "Add the predictions to the table as a column, and pass its name."
            )
        if request.loan_id is not None:
            raise InputError(
                "loan_id needs the rows of each account, and a lazy table gives only counts. "
                "Fetch the columns that the call uses, with .collect(), .df() or .toPandas(); "
                "if they are too many, keep a sample of whole accounts."
            )
        source = Schema(request.data)
        roles: dict[str, Any] = given_roles(request)
        self.variables: list[tuple[str, str]] = []  # the argument and the name of each value
        wanted = []
        for argument, held, most in (
            (request.score_argument, request.y_score, MOST_SCORES),
            ("features", request.features, MOST_FEATURES),
        ):
            if held is not None:
                named = _named(held)
                check_count(argument, len(named), most)
                self.variables += [(argument, name) for name in named]
                wanted += [(argument, column) for column in named.values()]
        for argument, name in [*zip(map(argument_of, roles), roles.values(), strict=True), *wanted]:
            source.check(argument, name)
        self.request, self._roles, self._source = request, roles, source
        self._columns = [name for _, name in wanted]
        self.dtypes = [source.dtypes[name] for name in self._columns]
        self.weights = [role for role in WEIGHTS if role in roles]
        self.amounts = [role for role in AMOUNTS if role in roles]
        self.keys = [role for role in roles if role not in (*WEIGHTS, *AMOUNTS)]
        self.companions = list(roles)
        self._values = [source.plain(argument, name) for argument, name in wanted]
        self._companions = {
            role: source.plain(argument_of(role), name) for role, name in roles.items()
        }
        self._kept = source.frame
        self._always_read: list[str] = []
        self._period: nw.Expr | None = None
        for role in (*self.weights, *self.amounts):
            self._companions[role] = source.as_weights(role, roles[role])
        self._read_companions()
        periods = self._known.groups.get("period")
        if periods is not None and periods.freq is None and source.holds_text(roles["period"]):
            # They are labels and no dates, so a time in one is part of its name.
            self._companions["period"] = source.plain("by", roles["period"])
            self._read_companions()
        elif periods is not None:
            self._merge_days(periods)

    def frame(self, columns: Sequence[int]) -> Any:
        """The companions, named by their role, and these values, named v0, v1, ..."""
        read = [self._columns[at] for at in columns] + self._always_read
        return self._rows(read, **{f"v{at}": self._values[at] for at in columns})

    def value(self, at: int) -> nw.Expr:
        return self._values[at]

    def blank_where(self, condition: nw.Expr) -> None:
        """Make every value missing in the rows that meet a condition on `value`s."""
        self._values = [nw.when(~condition).then(each) for each in self._values]
        self._always_read = self._columns

    def column(self, at: int, counted: Any) -> Column:
        """Counted values, with what the table's schema knew about them."""
        argument, name = self.variables[at]
        column = self._source.restored(argument, self._columns[at], counted)
        return replace(column if argument == "features" else as_grades(column), name=name)

    def count(self, frame: Any, cells: Sequence[str], *more: nw.Expr) -> Any:
        """Sum the loans of each combination of the keys and of `cells`."""
        sums = [
            nw.col("frequency").sum().alias("loans")
            if "frequency" in self.weights
            else nw.len().alias("loans")
        ]
        if "sample_weight" in self.weights:
            weight = nw.col("sample_weight") * (
                nw.col("frequency") if "frequency" in self.weights else 1
            )
            frame = frame.with_columns(weight=weight, square=weight * nw.col("sample_weight"))
            sums += [nw.col("weight").sum(), nw.col("square").sum()]
        for role in self.amounts:
            money = math.prod(map(nw.col, self.weights), start=nw.col(role).fill_null(0.0))
            frame = frame.with_columns(**{role: money})
            sums += [nw.col(role).sum()]
        counts = (
            frame.group_by(*self.keys, *cells).agg(*sums, *more).head(MOST_COUNTS + 1).collect()
        )
        check_counts(len(counts))
        return counts

    def context(self, counts: Any) -> Context:
        known = self._known
        context = Context(
            {role: self._looked_up(counts, role, own) for role, own in known.outcomes.items()},
            {
                name: np.asarray(counts[name].to_numpy(), np.float64)
                for name in ("loans", "weight", "square")
                if name in counts.columns
            },
            {
                role: replace(own, codes=self._looked_up(counts, role, own.codes))
                for role, own in known.groups.items()
            },
        )
        amounts = {role: np.asarray(counts[role].to_numpy(), np.float64) for role in self.amounts}
        if "bad_amount" in amounts:
            amounts["bad_amount"] = np.where(context.ever_bad, amounts["bad_amount"], 0)
        return replace(context, amounts=amounts)

    def _rows(self, read: list[str], **columns: nw.Expr) -> Any:
        frame = self._source.narrowed(self._kept, [*self._roles.values(), *read])
        frame = frame.select(**self._companions, **columns)
        for role in self.weights:
            frame = frame.filter(nw.col(role).is_null() | (nw.col(role) != 0))
        return frame if self._period is None else frame.with_columns(period=self._period)

    def _read_companions(self) -> None:
        found, source = self._profile(), self._source
        # Empty rows are dropped, as in memory. Only if there may be some are other columns read.
        if found["blank"].any():
            used = [*self._roles.values(), *self._columns]
            if (empty := source.empty_rows(used)) is not None:
                self._kept = source.frame.filter(~empty)
                found = self._profile()
        self._read_keys(found)

    def _profile(self) -> Any:
        """Each combination of the keys, with what is needed to check the weights."""
        telling = list(self._roles.values()) or self._columns[:1]
        frame, checks = self._rows(telling, blank=self._source.all_missing(telling)), []
        for role in (*self.weights, *self.amounts):
            amount = nw.col(role)
            frame = frame.with_columns(**{f"{role}_gap": amount.is_null().cast(nw.Int32)})
            checks += [
                amount.min().alias(f"{role}_low"),
                amount.max().alias(f"{role}_high"),
                nw.col(f"{role}_gap").max(),
            ]
        if "frequency" in self.weights:
            frame = frame.with_columns(fraction=nw.col("frequency") % 1)
            checks += [nw.col("fraction").max()]
        loans = nw.col("frequency").sum() if "frequency" in self.weights else nw.len()
        return (
            frame.group_by("blank", *self.keys)
            .agg(loans.alias("loans"), nw.len().alias("rows"), *checks)
            .head(MOST_COMBINATIONS + 1)
            .collect()
        )

    def _read_keys(self, found: Any) -> None:
        if not len(found):
            raise InputError(
                "data has no rows, or none with a weight above 0. Check the filter that made it."
            )
        for role in self.weights:
            gaps = np.where(found[f"{role}_gap"].to_numpy(), np.nan, 1)
            parts = [
                found[name].to_numpy()
                for name in (f"{role}_low", f"{role}_high", *["fraction"] * (role == "frequency"))
            ]
            read_weights(Column(role, np.concatenate([*parts, gaps]), name=self._roles[role]))
        columns = {
            role: self._source.restored(argument_of(role), self._roles[role], found[role])
            for role in self.keys
        }
        self._known = read_context(
            self.request, columns, {"loans": np.asarray(found["loans"].to_numpy(), np.float64)}
        )
        for role in self.amounts:
            needed = self._known.ever_bad if role == "bad_amount" else slice(None)
            gaps = np.where(found[f"{role}_gap"].to_numpy(), np.nan, 0)
            parts = [found[f"{role}_{end}"].to_numpy() for end in ("low", "high")]
            ends = np.array([*parts, gaps], np.float64)[:, needed].ravel()
            read_amounts(Column(role, ends, name=self._roles[role]))
        if len(found) > MOST_COMBINATIONS:
            raise InputError(
                f"by and period pass the limit of {MOST_COMBINATIONS:,} groups. Use fewer."
            )
        self._spellings = {role: found[role].to_list() for role in self.keys}
        self.combinations, self.n_rows = len(found), int(found["rows"].sum())

    def _merge_days(self, periods: Groups) -> None:
        """Count by period, not by day, or many times as many counts would come back."""
        places = dict(zip(self._spellings["period"], periods.codes.tolist(), strict=True))
        if len(places) > 1.5 * len(periods.keys):
            members: dict[int, list[Any]] = {}
            for value, place in sorted(places.items(), key=lambda pair: pair[1]):
                if value is not None:
                    members.setdefault(place, []).append(value)
            self._period = nw.when(~nw.col("period").is_null()).then(
                place_of("period", list(members.items()))
            )
            self._spellings["period"] = [
                None if value is None else places[value] for value in self._spellings["period"]
            ]

    def _looked_up(self, counts: Any, role: str, codes: Array) -> Array:
        table = dict(zip(self._spellings[role], codes.tolist(), strict=True))
        missing = table.pop(None, 0)
        if not table:
            return np.full(len(counts), missing, codes.dtype)
        found = counts[role].replace_strict(
            list(table), list(table.values()), return_dtype=nw.Int32
        )
        return np.asarray(found.fill_null(missing).to_numpy(), codes.dtype)


def check_counts(count: int) -> None:
    if count > MOST_COUNTS:
        raise InputError(
            f"data would send back more than {MOST_COUNTS:,} counts, which is the limit. "
            "Pass a longer freq=, fewer samples or fewer columns, and leave IDs out."
        )


def _named(held: Any) -> dict[str, Any]:
    if isinstance(held, Mapping):
        return {str(name): column for name, column in held.items()}
    several = (
        isinstance(held, list | tuple) and held and all(isinstance(each, str) for each in held)
    )
    return (
        {name: name for name in held} if several else {held if isinstance(held, str) else "": held}
    )


def place_of(name: str, members: list[tuple[int, list[Any]]]) -> nw.Expr:
    """The place of each value of a column, by halving: a comparison where they are in order."""
    if len(members) == 1:
        return nw.lit(members[0][0])
    earlier, later = members[: len(members) // 2], members[len(members) // 2 :]
    first, rest = ([value for _, values in half for value in values] for half in (earlier, later))
    test = nw.col(name) <= max(first) if max(first) < min(rest) else nw.col(name).is_in(first)
    return nw.when(test).then(place_of(name, earlier)).otherwise(place_of(name, later))
