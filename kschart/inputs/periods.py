"""Periods in time order, with the empty ones kept, and the choice of the baseline among them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.columns import Column
from kschart.inputs.dates import (
    GRAINS,
    TIME_OF_DAY,
    Span,
    check_no_placeholder,
    check_not_serial,
    read_spans,
)
from kschart.inputs.groups import Groups, grouped, label_order, own_order, with_missing
from kschart.inputs.options import MOST_PERIODS, choice
from kschart.inputs.spelling import NONE_TEXT, quoted, shown, token
from kschart.stats.arrays import Array

_NAMES = dict(zip(GRAINS, ("days", "weeks", "months", "quarters", "years"), strict=True))
_MOST_SPELLINGS = 20 * MOST_PERIODS


def read_periods(column: Column, freq: object) -> Groups:
    wanted = None if freq is None else choice("freq", freq, GRAINS)
    codes, levels = _without_times(column).coded()
    if len(levels) > _MOST_SPELLINGS:
        raise _too_many(column, len(levels), levels)
    present = [at for at, level in enumerate(levels) if token(level) not in (None, NONE_TEXT)]
    if not present:
        raise InputError(f"{column} is missing in every row. Pass the column of dates or periods.")
    values = [levels[at] for at in present]
    read = read_spans(column, values)
    if not all(read) and not column.ordered:
        check_not_serial(column, values)
    if not all(read) and any(isinstance(each, float) and not each.is_integer() for each in values):
        raise InputError(
            f"{column} holds fractions such as {quoted(sorted(values, key=shown), 3)}, not "
            "periods. Are the arguments swapped? The order is y_score, period, y_true."
        )
    spans = [span for span in read if span]
    if len(spans) == len(values):
        check_no_placeholder(column, values, spans)
        chosen = _frequency(column, spans, wanted)
        ordinals = _ordinals(spans, chosen)
        first, count = int(ordinals.min()), int(np.ptp(ordinals)) + 1
        if count > MOST_PERIODS:
            ends = [values[ordinals.argmin()], values[ordinals.argmax()]]
            raise _too_many(column, count, ends)
        places = np.full(len(levels), count)
        places[present] = ordinals - first
        keys = list(pd.period_range(pd.Period(min(s.day for s in spans), chosen), periods=count))
        grain = max((span.grain for span in spans), key=GRAINS.index)
        return replace(with_missing(codes, places, keys), freq=chosen, grain=grain)
    if any(span.grain != "Y" for span in spans) and not column.ordered:
        strangers = [value for value, span in zip(values, read, strict=True) if span is None]
        raise InputError(
            f"{column} mixes dates with values that are no dates: {quoted(strangers)}. "
            "Correct them, or set them to missing."
        )
    if wanted is not None:
        raise InputError(
            f"freq={freq!r} needs dates, but {column} holds {quoted(values, 3)}. "
            "Leave freq out, or convert the column with pd.to_datetime."
        )
    if len(values) > MOST_PERIODS:
        raise _too_many(column, len(values), values)
    order = own_order(column, levels) or label_order(list(dict.fromkeys(map(token, values))))
    return grouped(codes, levels, order)


def read_months(column: Column, freq: object) -> Groups:
    """Days group by month, however few months that leaves."""
    periods = read_periods(column, freq)
    by_less = freq is None and periods.grain == "D" and periods.freq != "M"
    return read_periods(column, "M") if by_less else periods


def period_text(key: object) -> str:
    if isinstance(key, pd.Period) and key.freqstr.startswith("W"):
        year, week, _ = key.start_time.isocalendar()
        return f"{year}-W{week:02d}"
    return shown(key)


def periods_named(periods: Groups, wanted: object) -> set[int]:
    """The positions that a name covers: a quarter names its three months."""
    if periods.freq is None:
        return {periods.position("baseline", wanted)}
    span = read_spans("baseline", [wanted])[0]
    if span is None or (
        span.grain != "D" and GRAINS.index(span.grain) < GRAINS.index(periods.freq)
    ):
        return set()
    grain = max(span.grain, periods.freq, key=GRAINS.index)
    own = [each for each in read_spans("period", periods.keys) if each]
    return set(np.flatnonzero(_ordinals(own, grain) == _ordinals([span], grain)).tolist())


def _without_times(column: Column) -> Column:
    """Timestamps held as text or objects differ in every row; their days do not."""
    if column.levels is None or len(column.levels) <= MOST_PERIODS:
        return column
    texts = pd.Series(column.levels).astype(str).str.replace(TIME_OF_DAY, "", regex=True)
    codes, days = pd.factorize(texts)
    return replace(column, values=np.append(codes, -1)[column.values], levels=days.tolist())


def _ordinals(spans: Sequence[Span], freq: str) -> Array:
    length = {"D": 1, "W": 7, "M": 1, "Q": 3, "Y": 12}[freq]
    if freq in "DW":  # day 1 of the calendar is a Monday
        return np.array([(span.day.toordinal() - 1) // length for span in spans])
    return np.array([(span.day.year * 12 + span.day.month - 1) // length for span in spans])


def _frequency(column: Column, spans: list[Span], wanted: str | None) -> str:
    grains = {span.grain for span in spans}
    coarsest = max(grains, key=GRAINS.index)
    if wanted is not None and GRAINS.index(wanted) < GRAINS.index(coarsest):
        raise InputError(
            f"freq={wanted!r} is finer than {column}, which holds {_NAMES[coarsest]}. "
            f"Pass dates, or freq={coarsest!r}."
        )
    if wanted is None and len(grains) > 1 and coarsest != "M":
        raise InputError(
            f"{column} mixes {' and '.join(_NAMES[grain] for grain in sorted(grains))}. "
            f"Correct it, or pass freq={coarsest!r}."
        )
    if wanted is not None or coarsest != "D":
        return wanted or coarsest
    return max("MWD", key=lambda freq: min(len(np.unique(_ordinals(spans, freq))), 3))


def _too_many(column: Column, count: int, examples: Sequence[Any]) -> InputError:
    return InputError(
        f"{column} makes {count:,} periods ({quoted(examples, 3)}); the limit is {MOST_PERIODS:,}. "
        "Pass dates with a longer freq=, and set placeholder dates to missing."
    )
