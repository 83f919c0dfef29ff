"""The columns by which a panel is counted. Each reader takes all rows, or the distinct values."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.coding import counted_from_least, looked_up
from kschart.inputs.columns import Column
from kschart.inputs.dates import Span, read_spans
from kschart.inputs.groups import Groups, read_samples
from kschart.inputs.labels import read_outcomes
from kschart.inputs.options import MOST_PERIODS
from kschart.inputs.periods import read_months
from kschart.inputs.spelling import MISSING, quoted, token
from kschart.inputs.weights import numbers_in
from kschart.stats.arrays import Array, Floats
from kschart.stats.cohorts import DAYS
from kschart.stats.parallel import in_blocks
from kschart.stats.rows import BAD, UNKNOWN

MOST_MONTHS = 1_200
_MOB_PREFIX = re.compile(r"^\s*m(ob)?[ _]?(?=\d)", re.IGNORECASE)
IS_BAD, NO_OUTCOME = 1, 2


@dataclass(frozen=True)
class Key:
    """Row `i` has `labels[codes[i]]`. The code `len(labels)` means missing."""

    where: str
    codes: Array
    labels: list[Any]

    @property
    def size(self) -> int:
        return len(self.labels)

    def label(self, code: int) -> Any:
        return [*self.labels, MISSING][code]


@dataclass(frozen=True)
class Origins:
    """The distinct dates of opening, which are kept apart to tell how far a cohort has come."""

    key: Key
    cohorts: Groups  # of each origin
    spans: Array | None  # the first and last day of each, where they are on the calendar


def key_of(column: Column, groups: Groups) -> Key:
    return Key(str(column), groups.codes, [key for key in groups.keys if key is not None])


@dataclass(frozen=True)
class Distinct:
    """A column's values, to be read once each. In `column`, a last row stands for none."""

    column: Column
    codes: Array  # of the rows
    used: Array  # the code of each value, ascending

    def key(self, places: Array, labels: list[Any]) -> Key:
        """From the place among `labels` of each of `column`'s rows."""
        table = np.full(self.used.max(initial=-1) + 2, len(labels), np.min_scalar_type(len(labels)))
        table[self.used] = places[:-1]
        unchanged = np.array_equal(self.used, places[:-1]) and self.codes.min() >= 0
        codes = self.codes if unchanged else looked_up(table, self.codes)
        return Key(str(self.column), codes, labels)


def distinct(column: Column) -> Distinct:
    plain = column.levels is None and not column.boolean
    if counted := plain and counted_from_least(column.values):
        codes, values = counted
        seen = np.zeros(len(values), bool)

        def mark(at: slice) -> None:
            if not seen.all():
                own = np.zeros_like(seen)  # threads that write to one small array stall each other
                own[codes[at].astype(np.intp)] = True
                seen[own] = True

        in_blocks(mark, len(codes))
        used = np.flatnonzero(seen)
        levels = values[used].tolist()
    else:
        codes, levels = column.coded()
        used = np.arange(len(levels))
    rows = np.append(np.arange(len(levels)), -1)
    return Distinct(replace(column, values=rows, levels=levels), codes, used)


def read_segments(column: Column, rows: Floats | None) -> Key:
    return key_of(column, read_samples(column, rows))


def read_bads(
    column: Column, rows: Floats | None, past_due: object, pos_label: object, neg_label: object
) -> Key:
    """The codes are 0, `IS_BAD` and `NO_OUTCOME`."""
    if past_due is None:
        if pos_label is None and column.levels is None and (numbers_in(column) > 1).any():
            raise InputError(
                f"{column} holds numbers above 1. If they are days past due, pass past_due=30, "
                "for instance; if they are statuses, name the bad ones with pos_label=."
            )
        table = np.zeros(256, np.uint8)
        table[[BAD, UNKNOWN]] = IS_BAD, NO_OUTCOME
        codes = looked_up(table, read_outcomes(column, pos_label, rows, neg_label))
        return Key(str(column), codes, [False, True])
    limit = token(past_due)
    if not (isinstance(limit, float) and 0 <= limit < np.inf) or isinstance(past_due, bool):
        raise InputError(f"past_due={past_due!r} must be a number of days, such as 30.")
    if pos_label is not None or neg_label is not None:
        raise InputError("past_due and pos_label both say what is bad. Pass one.")
    days = numbers_in(column)
    codes = np.empty(len(days), np.uint8)
    in_blocks(lambda at: np.greater(days[at], limit, out=codes[at].view(bool)), len(days))
    if limit > 1 and not codes.any() and np.fmax.reduce(days) == 1:
        raise InputError(
            f"{column} peaks at 1, like labels and unlike days past due. Leave past_due out."
        )
    if days.dtype.kind == "f":
        codes[np.isnan(days)] = NO_OUTCOME
    return Key(str(column), codes, [False, True])


def read_months_on_book(column: Column) -> Key:
    values = distinct(column)
    numbers = numbers_in(_without_prefix(values.column))
    found = np.unique(numbers[~np.isnan(numbers)])
    odd = found[(found < 0) | (found > MOST_MONTHS) | (found != np.rint(found))]
    if len(odd):
        raise InputError(
            f"{column} holds {quoted(odd, 3)}, but months on book are whole numbers from 0 to the "
            f"limit of {MOST_MONTHS:,}. Count them from each loan's opening month."
        )
    return values.key(found.searchsorted(numbers), found.astype(int).tolist())


def _without_prefix(column: Column) -> Column:
    """MOB3 and M3 are 3."""
    if column.levels is None:
        return column
    bare = [_MOB_PREFIX.sub("", each) if isinstance(each, str) else each for each in column.levels]
    return replace(column, levels=bare)


def read_timeline(column: Column, freq: object) -> Key:
    """Periods one step apart, with the empty ones kept. Whole numbers count steps."""
    values = distinct(column)
    periods = read_months(values.column, freq)
    places, labels = periods.codes, key_of(column, periods).labels
    if periods.freq is not None:
        return values.key(places, labels)
    steps: Any = [token(label) for label in labels]
    if all(isinstance(each, float) for each in steps):
        first, count = int(min(steps)), int(max(steps) - min(steps)) + 1
        if count > MOST_PERIODS:
            raise InputError(
                f"{column} spans {count:,} steps; the limit is {MOST_PERIODS:,}. Pass dates, or "
                "number the periods one by one."
            )
        labels, steps = list(range(first, first + count)), np.subtract(steps, first)
    elif column.ordered and column.levels is not None:
        declared = {token(level): at for at, level in enumerate(column.levels)}
        labels, steps = list(column.levels), [declared[each] for each in steps]
    else:
        raise InputError(
            f"{column} holds {quoted(labels, 3)}, where a period that is absent could not be "
            "noticed. Pass dates, whole numbers, or an ordered categorical of every period."
        )
    return values.key(np.append(steps, len(labels)).astype(int)[places], labels)


def read_origins(column: Column, freq: object) -> Origins:
    values = distinct(column)
    cohorts = read_months(values.column, freq)
    named = key_of(column, cohorts)
    if cohorts.freq is None:
        key = values.key(cohorts.codes, named.labels)
        return Origins(key, replace(cohorts, codes=np.arange(named.size), keys=named.labels), None)
    dated = np.flatnonzero(cohorts.codes[:-1] < named.size)
    levels = [(values.column.levels or ())[at] for at in dated.tolist()]
    spans = [span for span in read_spans(column, levels) if span]
    example = {span: at for at, span in enumerate(spans)}
    order = {span: at for at, span in enumerate(sorted(example))}
    places = np.full(len(values.column), len(order))
    places[dated] = [order[span] for span in spans]
    examples = [example[span] for span in order]
    key = values.key(places, [str(levels[at]) for at in examples])
    own = replace(cohorts, codes=cohorts.codes[dated[examples]], keys=named.labels)
    return Origins(key, own, _days(list(order)))


def _days(spans: list[Span]) -> Array:
    """The first and last day on which a loan can have opened. A month counts as its first day."""
    stands_for = _truncated_to([span.day for span in spans if span.grain == "D"])

    def ends(day: date, grain: str) -> list[int]:
        if grain == "W":
            days = (day + timedelta(shift) for shift in (-3, 3))
            return [(each.year * 12 + each.month - 1) * DAYS + each.day - 1 for each in days]
        month, length = day.year * 12 + day.month - 1, {"Q": 3, "Y": 12}.get(grain, 1)
        first = month // length * length * DAYS + (day.day - 1) * (grain == "D")
        return [first, first + (length - 1) * DAYS]

    return np.array([ends(day, stands_for if grain == "D" else grain) for day, grain in spans])


def _truncated_to(days: list[date]) -> str:
    """Dates that are all the first, or all the last, of a longer period stand for that period."""
    for shift in (0, 1):
        starts = [day + timedelta(shift) for day in days if day < date.max]
        if all(day.day == 1 for day in starts):
            months = {day.month for day in starts}
            if len(starts) < 2 or not months <= {1, 4, 7, 10}:
                return "M"
            return "Y" if months == {1} else "Q"
    return "D"
