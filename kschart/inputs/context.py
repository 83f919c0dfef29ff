"""All that is known about each row, but for its variables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from kschart.inputs.columns import Column
from kschart.inputs.groups import Groups, read_samples
from kschart.inputs.labels import read_outcomes
from kschart.inputs.periods import read_periods
from kschart.inputs.request import Request
from kschart.stats.arrays import Array, Floats
from kschart.stats.rows import Rows

# The arguments that group rows, each with its reader. Both sources go by these lists.
GROUPS: dict[str, Callable[[Column, Request, Floats | None], Groups]] = {
    "by": lambda column, _, loans: read_samples(column, loans),
    "period": lambda column, request, _: read_periods(column, request.freq),
    "grade": lambda column, _, loans: read_samples(column, loans),
}
WEIGHTS = ("sample_weight", "frequency")
ROLES = ("y_true", *WEIGHTS, *GROUPS)


@dataclass(frozen=True)
class Context:
    """Each mapping is by role. The weights are those of `Rows`: loans, weight and square."""

    outcomes: Mapping[str, Array]
    weights: Mapping[str, Floats]
    groups: Mapping[str, Groups]

    def rows(self, values: Array, span: tuple[float, float] | None = None) -> Rows:
        return Rows(values, self.outcomes.get("y_true"), **self.weights, span=span)


@dataclass(frozen=True)
class Found:
    """A column as a source hands it over: rows of loans, or a big table's counts."""

    column: Column
    context: Context
    # Of a big table: the values, ascending, that each stand for several near ones.
    merged: Floats = field(default_factory=lambda: np.empty(0))


def given_roles(request: Request) -> dict[str, object]:
    return {role: held for role in ROLES if (held := getattr(request, role)) is not None}


def read_context(
    request: Request, given: Mapping[str, Column], weights: Mapping[str, Floats]
) -> Context:
    loans, outcomes = weights.get("loans"), {}
    if "y_true" in given:
        outcomes["y_true"] = read_outcomes(given["y_true"], request.pos_label, loans)
    groups = {name: GROUPS[name](given[name], request, loans) for name in GROUPS if name in given}
    return Context(outcomes, weights, groups)
