"""A call's arguments become the counts of a vintage, or of moves between states."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from kschart.errors import InputError
from kschart.inputs.context import AMOUNTS
from kschart.inputs.options import bin_rule, choice
from kschart.inputs.panel.keys import (
    NO_OUTCOME,
    Key,
    Origins,
    read_bads,
    read_months_on_book,
    read_origins,
    read_segments,
    read_timeline,
)
from kschart.inputs.panel.lazy import LazyPanel
from kschart.inputs.panel.memory import MemoryPanel
from kschart.inputs.panel.source import CohortSums, PanelSource, Sums
from kschart.inputs.panel.states import read_states
from kschart.inputs.reading import is_lazy
from kschart.inputs.request import check_amounts
from kschart.inputs.spelling import MISSING, token

MOST_HORIZON = 120


@dataclass(frozen=True)
class Cohorts:
    sums: CohortSums
    segments: list[Any] | None
    origins: Origins
    mobs: list[int]
    measure: str
    past_due: Any
    by_balance: bool  # `bad_amount` was given


@dataclass(frozen=True)
class Moves:
    """Of two columns: by segment, state before and state after, each with a place for missing.

    Of a panel: by period, segment, state and end.
    """

    sums: Sums
    segments: list[Any] | None
    states: list[Any]
    periods: list[Any]
    horizon: int


def read_cohorts(arguments: Mapping[str, Any]) -> Cohorts:
    measure = choice("measure", arguments["measure"], ("ever", "current"))
    check_amounts(arguments["amount"], arguments["bad_amount"])
    source = _source(arguments, ("y_true", "loan_id", "cohort", "mob"))
    columns, meaning = source.columns, map(arguments.get, ("past_due", "pos_label", "neg_label"))
    bads = read_bads(columns["y_true"], source.rows.get("y_true"), *meaning)
    if bads.codes.min() == NO_OUTCOME:
        raise InputError(f"{bads.where} is missing in every row. Check the column.")
    origins = read_origins(columns["cohort"], arguments["freq"])
    mobs = read_months_on_book(columns["mob"])
    keys = {"y_true": bads, "cohort": origins.key, "mob": mobs}
    segments = _use(source, keys, ("loan_id", "cohort", "mob"))
    past_due, by_balance = token(arguments["past_due"]), arguments["bad_amount"] is not None
    sums = source.cohort_sums()
    return Cohorts(sums, segments, origins, mobs.labels, measure, past_due, by_balance)


def read_pairs(arguments: Mapping[str, Any]) -> Moves:
    source = _source(arguments, ("before", "after"))
    before, after = _states(source, ("before", "after"), arguments)
    segments = _use(source, {"before": before, "after": after}, ())
    return Moves(source.crossed(("by", "before", "after")), segments, before.labels, [], 1)


def read_steps(arguments: Mapping[str, Any]) -> Moves:
    horizon = arguments["horizon"]
    if not isinstance(horizon, Real) or horizon not in range(1, MOST_HORIZON + 1):
        raise InputError(
            f"horizon={horizon!r} must count periods, from 1 to the limit of {MOST_HORIZON}."
        )
    steps, source = int(float(horizon)), _source(arguments, ("state", "loan_id", "period"))
    (state,) = _states(source, ("state",), arguments)
    period = read_timeline(source.columns["period"], arguments["freq"])
    segments = _use(source, {"state": state, "period": period}, ("loan_id", "period"))
    return Moves(source.steps(steps), segments, state.labels, period.labels, steps)


def _source(arguments: Mapping[str, Any], required: Sequence[str]) -> PanelSource:
    roles = {role: arguments[role] for role in required}
    roles |= {
        r: arguments[r] for r in ("by", *AMOUNTS, "frequency") if arguments.get(r) is not None
    }
    data = arguments["data"]
    return LazyPanel(data, roles) if is_lazy(data) else MemoryPanel(data, roles)


def _states(source: PanelSource, roles: Sequence[str], arguments: Mapping[str, Any]) -> list[Key]:
    if arguments["states"] is not None and arguments["bins"] is not None:
        raise InputError("states and bins both give the states. Pass one.")
    rule = None if arguments["bins"] is None else bin_rule(arguments)
    columns = [source.columns[role] for role in roles]
    keys = read_states(columns, arguments["states"], rule)
    for key in keys:
        if key.codes.min() == key.size:
            raise InputError(f"{key.where} is missing in every row. Check the column.")
    return keys


def _use(source: PanelSource, keys: dict[str, Key], needed: Sequence[str]) -> list[Any] | None:
    """Returns the segments, if there are any; the last is that of rows with none."""
    if "by" in source.columns:
        keys["by"] = read_segments(source.columns["by"], source.rows.get("by"))
    source.use(keys, needed)
    return [*keys["by"].labels, MISSING] if "by" in keys else None
