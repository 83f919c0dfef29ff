"""All that is known about each row, but for its variables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.columns import Column
from kschart.inputs.groups import Groups, read_samples
from kschart.inputs.labels import read_outcomes
from kschart.inputs.loan_ids import read_accounts
from kschart.inputs.options import MOST_LISTED, check_count
from kschart.inputs.periods import read_months, read_periods
from kschart.inputs.request import Request
from kschart.inputs.weights import read_amounts
from kschart.stats.arrays import Array, Floats
from kschart.stats.merged import UNMERGED, Merged
from kschart.stats.rows import BAD, INDETERMINATE, UNKNOWN, Rows

# The arguments that group rows, each with its reader. Both sources go by these lists.
GROUPS: dict[str, Callable[[Column, Request, Floats | None], Groups]] = {
    "by": lambda column, _, loans: read_samples(column, loans),
    "period": lambda column, request, _: (read_months if request.stored else read_periods)(
        column, request.freq
    ),
    "grade": lambda column, _, loans: read_samples(column, loans),
}
WEIGHTS = ("sample_weight", "frequency")
AMOUNTS = ("amount", "bad_amount")
ROLES = ("y_true", "loan_id", *WEIGHTS, *AMOUNTS, *GROUPS)


@dataclass(frozen=True)
class Context:
    """Each mapping is by role. The weights are those of `Rows`: loans, weight and square.

    An amount is that of all the loans in the row, times their weight.
    """

    outcomes: Mapping[str, Array]
    weights: Mapping[str, Floats]
    groups: Mapping[str, Groups]
    amounts: Mapping[str, Floats] = field(default_factory=dict)
    accounts: Array | None = None  # a code for each row's `loan_id`

    @cached_property
    def indeterminate(self) -> Array | None:
        """Which rows are neither good nor bad, if any are."""
        outcome = self.outcomes.get("y_true")
        return outcome == INDETERMINATE if outcome is not None and outcome.max() > UNKNOWN else None

    @property
    def ever_bad(self) -> Array:
        """Which rows are bad under any outcome."""
        return np.asarray(np.logical_or.reduce([each == BAD for each in self.outcomes.values()]))

    def rows(self, values: Array, span: tuple[float, float] | None = None) -> Rows:
        outcome = self.outcomes.get("y_true")
        if outcome is not None and self.indeterminate is not None:
            outcome = np.minimum(outcome, UNKNOWN)
        return Rows(values, outcome, **self.weights, span=span)

    def under(self, role: str) -> "Context":
        """The same rows, with this outcome for their only one."""
        return replace(self, outcomes={"y_true": self.outcomes[role]})

    def weighed_by(self, amount: str) -> "Context":
        """The same rows, each weighing its money."""
        loans = {name: each for name, each in self.weights.items() if name == "loans"}
        return replace(
            self, weights={**loans, "weight": self.amounts[amount]}, amounts={}, accounts=None
        )


@dataclass(frozen=True)
class Found:
    """A column as a source hands it over: rows of loans, or a big table's counts."""

    column: Column
    context: Context
    merged: Merged = UNMERGED


def given_roles(
    request: Request,
    lists_names: Callable[[Any], bool] = lambda held: isinstance(held, list | tuple),
) -> dict[str, object]:
    """Of a list of outcomes or of groups, the later ones are `y_true_2`, `by_2` and so on."""
    roles: dict[str, object] = {}
    for role in ROLES:
        if (held := getattr(request, role)) is None:
            continue
        if role not in ("y_true", "by") or not (isinstance(held, Mapping) or lists_names(held)):
            roles[role] = held
            continue
        columns = list(held.values() if isinstance(held, Mapping) else dict.fromkeys(held))
        check_count(role, len(columns), MOST_LISTED)
        if len(columns) > 1 and not request.several:
            raise InputError(
                f"{role} has {len(columns)} columns. Pass one column; summary, trend, ks_table, "
                "plot_ks, plot_roc and report take several."
            )
        roles |= {f"{role}_{at}" if at > 1 else role: each for at, each in enumerate(columns, 1)}
    return roles


def argument_of(role: str) -> str:
    return role.rstrip("0123456789").removesuffix("_")


def read_context(
    request: Request, given: Mapping[str, Column], weights: Mapping[str, Floats]
) -> Context:
    loans, outcomes, groups = weights.get("loans"), {}, {}
    for role, column in given.items():
        if (argument := argument_of(role)) == "y_true":
            outcomes[role] = read_outcomes(column, request.pos_label, loans, request.neg_label)
        elif argument in GROUPS:
            groups[role] = GROUPS[argument](column, request, loans)
    context, weight = Context(outcomes, weights, groups), weights.get("weight", loans)
    amounts = {role: read_money(role, given[role], context) for role in AMOUNTS if role in given}
    return replace(
        context,
        amounts={r: each if weight is None else each * weight for r, each in amounts.items()},
        accounts=read_accounts(given["loan_id"]) if "loan_id" in given else None,
    )


def read_money(role: str, column: Column, context: Context) -> Floats:
    """Only bad loans need a `bad_amount`."""
    if role == "amount":
        return read_amounts(column)
    bad = context.ever_bad
    owed = np.zeros(len(bad))
    owed[bad] = read_amounts(column.take(bad)) if bad.any() else 0
    return owed
