"""A DuckDB, Polars or Spark table, with its labels, samples and periods read from one scan."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from kschart.errors import InputError
from kschart.inputs.columns import Column, to_column
from kschart.inputs.context import ROLES, WEIGHTS, Context, given_roles, read_context
from kschart.inputs.dates import TIME_OF_DAY
from kschart.inputs.groups import Groups
from kschart.inputs.options import MOST_FEATURES, MOST_SCORES, check_count
from kschart.inputs.request import Request
from kschart.inputs.source import check_name
from kschart.inputs.weights import read_weights
from kschart.stats.arrays import Array

MOST_COMBINATIONS = 500_000  # of label, sample, period and grade
MOST_COUNTS = 20_000_000  # rows that may come back from the engine


class BigTable:
    """In `frame`, companions are named by their role and the values are v0, v1, ..."""

    def __init__(self, request: Request) -> None:
        if request.estimator is not None:
            raise InputError(
                "estimator needs the rows of loans, and a lazy table gives only counts. "
                "Add the predictions to the table as a column, and pass its name."
            )
        source, names = _numbered(nw.from_native(request.data))
        columns = source.collect_schema()
        schema, safe = (dict(zip(names, each, strict=True)) for each in (columns.dtypes(), columns))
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
        for argument, name in [*roles.items(), *wanted]:
            if not isinstance(name, str):
                raise InputError(
                    f"With a lazy table, {argument} must be a column name, not values."
                )
            check_name(argument, name, names)
        self.request, self._roles = request, roles
        self.dtypes = [schema[name] for _, name in wanted]
        picked = roles | {f"v{at}": name for at, (_, name) in enumerate(wanted)}
        plain = {
            alias: _plain(alias, name, nw.col(safe[name]), schema[name])
            for alias, name in picked.items()
        }
        self._declared = {role: schema[name] for role, name in roles.items()}
        self.weights = [role for role in WEIGHTS if role in roles]
        self.keys = [role for role in roles if role not in WEIGHTS]
        self.frame = self._weighty(source.select(**plain))
        found = self._profile(list(picked))
        # Empty rows are dropped, as in memory. Only if there may be some is every column read.
        if len(names) >= 3 and found["blank"].any():
            whole = source.filter(~_all_missing(columns.names()))
            self.frame = self._weighty(whole.select(**plain))
            found = self._profile(list(picked))
        self._read_keys(found)

    def column(self, at: int, counted: Column) -> Column:
        """Give a column of counted values what the table's schema knew about it."""
        argument, name = self.variables[at]
        named = replace(counted, argument=argument, name=name)
        return _with_declared_order(named, self.dtypes[at])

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
        counts = (
            frame.group_by(*self.keys, *cells).agg(*sums, *more).head(MOST_COUNTS + 1).collect()
        )
        if len(counts) > MOST_COUNTS:
            raise InputError(
                f"data would send back more than {MOST_COUNTS:,} counts, which is the limit. "
                "Pass a longer freq=, fewer samples or fewer columns, and leave IDs out."
            )
        return counts

    def context(self, counts: Any) -> Context:
        known = self._known
        return Context(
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

    def _weighty(self, frame: Any) -> Any:
        for role in self.weights:
            frame = frame.filter(nw.col(role).is_null() | (nw.col(role) != 0))
        return frame

    def _profile(self, used: list[str]) -> Any:
        """Each combination of the keys, with what is needed to check the weights."""
        frame, checks = self.frame.with_columns(blank=_all_missing(used)), []
        for role in self.weights:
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
            .agg(loans.alias("loans"), *checks)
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
            role: _with_declared_order(
                to_column(role, found[role], self._roles[role]), self._declared[role]
            )
            for role in self.keys
        }
        self._known = read_context(
            self.request, columns, {"loans": np.asarray(found["loans"].to_numpy(), np.float64)}
        )
        if len(found) > MOST_COMBINATIONS:
            raise InputError(
                f"by and period pass the limit of {MOST_COMBINATIONS:,} groups. Use fewer."
            )
        self._spellings = {role: found[role].to_list() for role in self.keys}
        if "period" in self._known.groups:
            self._merge_days(self._known.groups["period"])

    def _merge_days(self, periods: Groups) -> None:
        """Count by period, not by day, or many times as many counts would come back."""
        places = dict(zip(self._spellings["period"], periods.codes.tolist(), strict=True))
        if len(places) > 1.5 * len(periods.keys):
            members: dict[int, list[Any]] = {}
            for value, place in sorted(places.items(), key=lambda pair: pair[1]):
                if value is not None:
                    members.setdefault(place, []).append(value)
            place = nw.when(~nw.col("period").is_null()).then(_place_of(list(members.items())))
            self.frame = self.frame.with_columns(period=place)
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


def is_numeric(dtype: Any) -> bool:
    return bool(dtype.is_numeric() or dtype == nw.Boolean)


def _named(held: Any) -> dict[str, Any]:
    if isinstance(held, Mapping):
        return {str(name): column for name, column in held.items()}
    several = (
        isinstance(held, list | tuple) and held and all(isinstance(each, str) for each in held)
    )
    return (
        {name: name for name in held} if several else {held if isinstance(held, str) else "": held}
    )


def _all_missing(columns: list[str]) -> nw.Expr:
    return nw.all_horizontal(*(nw.col(each).is_null() for each in columns), ignore_nulls=True)


def _numbered(source: Any) -> tuple[Any, list[str]]:
    """The table with the columns kschart_0, kschart_1, ..., and the names that they had.

    By position: names may repeat, "a.b" is a field to Spark and DuckDB, and "*" a pattern.
    """
    native, engine = source.to_native(), source.implementation
    is_sql = engine.is_spark_like() or engine.is_duckdb()
    names = list(native.columns) if is_sql else source.collect_schema().names()
    safe = [f"kschart_{at}" for at in range(len(names))]
    if engine.is_spark_like():
        return nw.from_native(native.toDF(*safe)), names
    if engine.is_duckdb():
        numbered = ", ".join(f"#{at + 1} AS {name}" for at, name in enumerate(safe))
        return nw.from_native(native.project(numbered)), names
    return source.rename(dict(zip(names, safe, strict=True))), names


def _plain(alias: str, name: str, column: nw.Expr, dtype: Any) -> nw.Expr:
    """A column in a type that every engine treats alike, with NaN as null."""
    is_value = alias not in ROLES
    if dtype == nw.Datetime or dtype == nw.Date:
        if is_value or alias in WEIGHTS:
            raise InputError(
                f"The column {name!r} holds dates, not numbers. Check the order of the arguments."
            )
        return column.dt.date() if dtype == nw.Datetime else column
    if dtype.is_nested():
        raise InputError(
            f"The column {name!r} must hold one plain value a row. Pick one out first."
        )
    if not is_numeric(dtype):
        if alias in WEIGHTS:
            raise InputError(f"{alias} ({name!r}) holds text. Cast it to a number in the table.")
        text = column.cast(nw.String)
        return text.str.replace_all(TIME_OF_DAY, "") if alias == "period" else text
    if dtype == nw.Boolean:
        column = column.cast(nw.Int32)
    if dtype.is_float():
        return column.cast(nw.Float64).fill_nan(None)
    return column.cast(nw.Float64) if is_value or alias in WEIGHTS or dtype.is_decimal() else column


def _with_declared_order(column: Column, dtype: Any) -> Column:
    if dtype != nw.Enum or column.levels is None:
        return column
    levels = list(dtype.categories)
    places = np.array(
        [*(levels.index(each) if each in levels else -1 for each in column.levels), -1]
    )
    return replace(
        column, values=places[column.values], levels=levels, ordered=True, categorical=True
    )


def _place_of(members: list[tuple[int, list[Any]]]) -> nw.Expr:
    """The period of each value, by halving: a comparison where values are in time order."""
    if len(members) == 1:
        return nw.lit(members[0][0])
    earlier, later = members[: len(members) // 2], members[len(members) // 2 :]
    first, rest = ([value for _, values in half for value in values] for half in (earlier, later))
    test = (
        nw.col("period") <= max(first) if max(first) < min(rest) else nw.col("period").is_in(first)
    )
    return nw.when(test).then(_place_of(earlier)).otherwise(_place_of(later))
