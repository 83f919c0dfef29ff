"""How loans move between states: from two columns, or from a panel."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.panel.reading import Moves, read_pairs, read_steps
from kschart.inputs.panel.source import Sums
from kschart.inputs.spelling import LEFT, WHOLE, quoted
from kschart.parameters import documented
from kschart.stats.arrays import Array, ratio
from kschart.stats.migration import bandwidths, monotony_z
from kschart.wording import printed

MOVES = ("improved", "stayed", "worsened", "left")


@dataclass(frozen=True, eq=False, repr=False)
class MigrationResult:
    """Moves between states, which run from best to worst.

    Attributes
    ----------
    states : list
    counts, rates : DataFrame
        From (rows) by to (columns), with a last column "(left)" where loans leave.
    amounts, amount_rates : DataFrame or None
        The same by the amount at the start.
    upper_bandwidth, lower_bandwidth : float
        How far the loans that worsen, or improve, move: 1 is as far as they could.
    z : DataFrame
        By how many standard errors each rate lies below its neighbour nearer the diagonal.
    moves : DataFrame
        `from_state n improved stayed worsened left`, as shares, with a last row for all states.
        With amounts, also `amount` and `amount_improved` to `amount_left`.
    by_period : DataFrame or None
        Of a panel: the same for each starting `period`. `worsened` is the forward roll.
    horizon : int or None
        Of a panel: the periods from start to end.
    left_out : dict
        Starts that are not counted: with `no_state` (of two columns), or with an end that falls in
        a `gap` of the loan's rows or `beyond` the data's periods (of a panel).
    segment
        Its name; `None` without `by`.
    """

    states: list[Any]
    counts: pd.DataFrame
    rates: pd.DataFrame
    amounts: pd.DataFrame | None
    amount_rates: pd.DataFrame | None
    upper_bandwidth: float
    lower_bandwidth: float
    z: pd.DataFrame
    moves: pd.DataFrame
    by_period: pd.DataFrame | None
    horizon: int | None
    left_out: dict[str, int]
    segment: Any

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each cell: `from_state to_state n roll_rate z`, and any figures by amount."""
        start, end = np.indices(self.counts.shape).reshape(2, -1)
        grids = {
            "n": self.counts,
            "roll_rate": self.rates,
            "z": self.z.reindex(columns=self.counts.columns),
            "amount": self.amounts,
            "amount_roll_rate": self.amount_rates,
        }
        return pd.DataFrame(
            ({} if self.segment is None else {"segment": [self.segment] * len(start)})
            | {"from_state": self.counts.index[start], "to_state": self.counts.columns[end]}
            | {name: grid.to_numpy().ravel() for name, grid in grids.items() if grid is not None}
        )

    def __repr__(self) -> str:
        whole = {name: self.moves[name].iloc[-1] for name in ("n", *MOVES)}
        rates = self.rates.to_string(float_format="{:.2%}".format, index_names=False, na_rep="")
        return f"{printed('moves', **whole)}\n{rates}"


class Migrations(dict[Any, MigrationResult]):
    """A dict of `MigrationResult`s by segment."""

    @cached_property
    def table(self) -> pd.DataFrame:
        """Their tables one under another."""
        return pd.concat([each.table for each in self.values()], ignore_index=True)

    def unpacked(self) -> "MigrationResult | Migrations":
        """The result itself, where the call named no segments."""
        return self.get(None, self)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"There are several results. For .{name}, pick one: {quoted(self)}.")

    def __repr__(self) -> str:
        return "\n".join(printed("named", name=key, text=repr(each)) for key, each in self.items())


@documented
def migration(
    before: kt.ColumnLike,
    after: kt.ColumnLike,
    *,
    states: kt.StatesLike | None = None,
    bins: kt.EdgesLike | None = None,
    right: bool = True,
    by: kt.ColumnLike | None = None,
    data: kt.TableLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
) -> MigrationResult | Migrations:
    """The migration matrix of grades or states, from one row for each loan.

    Returns
    -------
    MigrationResult
        With `by`, `Migrations` of them.

    Examples
    --------
    >>> result = kc.migration(list("AAAB"), ["A", "B", None, "B"], states=["A", "B"])
    >>> result.counts.loc["A"].to_dict()
    {'A': 1, 'B': 1, '(left)': 1}
    """
    return migration_of(locals()).unpacked()


@documented
def roll_rates(
    state: kt.ColumnLike,
    loan_id: kt.ColumnLike,
    period: kt.ColumnLike,
    *,
    horizon: int = 1,
    states: kt.StatesLike | None = None,
    bins: kt.EdgesLike | None = None,
    right: bool = True,
    freq: kt.Freq | None = None,
    by: kt.ColumnLike | None = None,
    data: kt.TableLike | None = None,
    amount: kt.ColumnLike | None = None,
) -> MigrationResult | Migrations:
    """Where loans are `horizon` periods later, from one row for each loan and period.

    A loan with no row then has left, unless it has a later one. That is a gap, and is left out, as
    are starts whose horizon lies past the data.

    Returns
    -------
    MigrationResult
        With `by`, `Migrations` of them.

    Examples
    --------
    >>> result = kc.roll_rates([0, 10, 40, 0], list("aaab"), [1, 2, 3, 1], bins=[0, 30])
    >>> result.counts.loc["0"].to_dict()
    {'0': 0, '1–30': 1, '>30': 0, '(left)': 1}
    """
    return roll_rates_of(locals()).unpacked()


def migration_of(arguments: Mapping[str, Any]) -> Migrations:
    read = read_pairs(arguments)
    sums = {name: each[None, :, :-1] for name, each in read.sums.items()}
    return _results(read, sums, {"no_state": read.sums["n"][:, -1, :-1].sum(1)}, None)


def roll_rates_of(arguments: Mapping[str, Any]) -> Migrations:
    read = read_steps(arguments)
    counts, horizon = read.sums["n"], read.horizon
    in_data = np.flatnonzero(counts.any((1, 2, 3)))
    usable = np.isin(np.arange(len(counts)) + horizon, in_data)
    if not counts[usable, ..., :-1].any():
        raise InputError(
            f"No loan can be followed for horizon={horizon}: period has "
            f"{quoted(read.periods[at] for at in in_data)}. Pass a horizon that joins two of them."
        )
    left_out = {
        "gap": counts[usable, ..., -1].sum((0, 2)),
        "beyond": counts[~usable].sum((0, 2, 3)),
    }
    sums = {
        name: (each * usable[:, None, None, None])[in_data[0] : in_data[-1] + 1 - horizon, ..., :-1]
        for name, each in read.sums.items()
    }
    return _results(read, sums, left_out, read.periods[in_data[0] : in_data[-1] + 1 - horizon])


def _results(
    read: Moves, sums: Sums, left_out: Mapping[str, Array], periods: list[Any] | None
) -> Migrations:
    """`sums` are by period, segment, state and end; the last end is that of leaving."""
    states, count = read.states, len(read.states)
    ends = [*states, LEFT] if sums["n"][..., -1].any() else states

    def grid(values: Array) -> pd.DataFrame:
        columns = pd.Index(ends[: values.shape[1]], name="to_state")
        return pd.DataFrame(values[:, : len(ends)], pd.Index(states, name="from_state"), columns)

    found = Migrations()
    for at, segment in enumerate(read.segments or [None]):
        own = {name: each[:, at] for name, each in sums.items()}
        omitted = {reason: int(each[at]) for reason, each in left_out.items()}
        if not (own["n"].any() or any(omitted.values())):
            continue
        pooled = {name: each.sum(0) for name, each in own.items()}
        rates = {name: grid(ratio(each, each.sum(1)[:, None])) for name, each in pooled.items()}
        moved = {name: _by_move(each) for name, each in pooled.items()}
        with_whole = {name: np.vstack([each, each.sum(0)]) for name, each in moved.items()}
        by_period = None
        if periods is not None:
            leading = {
                "period": pd.Index(periods).repeat(count),
                "from_state": states * len(periods),
            }
            by_period = _shares(leading, {name: _by_move(each) for name, each in own.items()})
        stayers = pooled["n"][:, :count]
        found[segment] = MigrationResult(
            states,
            grid(pooled["n"]),
            rates["n"],
            grid(pooled["amount"]) if "amount" in pooled else None,
            rates.get("amount"),
            *bandwidths(stayers),
            z=grid(monotony_z(stayers, pooled["n"].sum(1))),
            moves=_shares({"from_state": [*states, WHOLE]}, with_whole),
            by_period=by_period,
            horizon=None if periods is None else read.horizon,
            left_out=omitted,
            segment=segment,
        )
    return found


def _by_move(sums: Array) -> Array:
    """From a column for each end, to one for each of the `MOVES`."""
    start, end = np.indices(sums.shape[-2:])
    move = np.where(end == sums.shape[-2], 3, np.sign(end - start) + 1)
    return np.stack([(sums * (move == at)).sum(-1) for at in range(4)], -1).reshape(-1, 4)


def _shares(leading: dict[str, Any], moved: Sums) -> pd.DataFrame:
    columns = dict(leading)
    for name, each in moved.items():
        columns[name], prefix = each.sum(1), "" if name == "n" else f"{name}_"
        columns |= {prefix + m: ratio(each[:, at], each.sum(1)) for at, m in enumerate(MOVES)}
    return pd.DataFrame(columns)
