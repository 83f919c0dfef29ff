"""Which rows `baseline=` names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

import numpy as np

from kschart.errors import InputError
from kschart.inputs.context import Context
from kschart.inputs.dates import read_spans
from kschart.inputs.groups import Groups
from kschart.inputs.periods import period_text, periods_named
from kschart.inputs.spelling import shown, token


@dataclass(frozen=True)
class Reference:
    """The rows that others are set against: a sample, periods, given scores, a file, or none.

    With none, edges and direction come from all rows.
    """

    kind: Literal["sample", "periods", "scores", "saved", "none"]
    positions: tuple[int, ...] = ()  # among the samples or periods
    names: tuple[Any, ...] = ()

    @property
    def role(self) -> str | None:
        return {"sample": "by", "periods": "period"}.get(self.kind)

    @property
    def sample(self) -> Any:
        """The name of the baseline sample, if it is one."""
        return self.names[0] if self.kind in ("sample", "saved") else None


def sample_reference(samples: Groups, position: int) -> Reference:
    return Reference("sample", (position,), (samples.labels[position],))


def period_reference(periods: Groups, positions: Sequence[int]) -> Reference:
    return Reference("periods", tuple(positions), tuple(periods.keys[at] for at in positions))


def read_reference(wanted: Any, context: Context) -> Reference | None:
    samples, periods = context.groups.get("by"), context.groups.get("period")
    if wanted is None:
        return None
    several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
    named = samples is not None and not several and token(wanted) in map(token, samples.labels)
    if periods is not None and not named:
        return period_reference(periods, _chosen_periods(periods, wanted, several))
    if samples is None:
        raise InputError(f"baseline={wanted!r} names a sample, so it needs by=. Pass both.")
    if periods is not None and not isinstance(wanted, str | bool):
        raise InputError(
            f"baseline={wanted!r} could be a sample of by, or choose periods. Pass "
            f"baseline={shown(wanted)!r} for the sample, or a list of the periods."
        )
    return sample_reference(samples, samples.position("baseline", wanted))


def _chosen_periods(periods: Groups, baseline: Any, several: bool) -> list[int]:
    filled = np.flatnonzero(np.bincount(periods.codes)).tolist()
    occupied = [at for at in filled if periods.keys[at] is not None]
    is_count = isinstance(baseline, Integral) and not isinstance(baseline, bool)
    if is_count and not (periods.freq and read_spans("baseline", [baseline])[0]):
        if not 1 <= baseline <= len(occupied):
            raise InputError(
                f"baseline={baseline} must be a count from 1 to the {len(occupied)} periods with "
                f"rows, or a list of periods, such as baseline=[{baseline}]."
            )
        return occupied[:baseline]
    chosen: set[int] = set()
    for wanted in baseline if several else [baseline]:
        found = periods_named(periods, wanted).intersection(occupied)
        if not found:
            first, last = (period_text(periods.keys[at]) for at in (occupied[0], occupied[-1]))
            raise InputError(
                f"baseline names {wanted!r}, which is no whole period with rows. "
                f"Choose from {first} to {last}."
            )
        chosen |= found
    if not chosen:
        raise InputError("baseline is an empty list. Name at least one period, or leave it out.")
    return sorted(chosen)
