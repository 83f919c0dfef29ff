"""Columns of text or objects that differ in nearly every row, which coding would only slow down.

Each reader gives `None` for anything but its plain case, which the general readers then take.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from kschart.inputs.coding import GLIMPSE, Coded, arrow_text, coded_narwhals_text, coded_objects
from kschart.inputs.spelling import token
from kschart.stats.arrays import Floats

EXACT_INTEGERS = 2**53  # beyond this, floats tie neighbours
_FRACTION = re.compile(r"-?\d*\.\d+(?:[eE][+-]?\d+)?")
_TIMESTAMP = re.compile(r"\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:.*")
_DAY_AND_GAP = re.compile(r"\d{4}[-/]\d\d[-/]\d\d[ T]?")


def as_fractions(values: Any) -> Floats | None:
    """`values` are a numpy array of objects, or a pandas or narwhals series."""
    if not _mostly(
        values, lambda each: isinstance(each, float | Decimal) or _fits(_FRACTION, each)
    ):
        return None
    try:
        if (text := arrow_text(values)) is not None:
            values = text
        if isinstance(values, nw.Series):  # in a frame, every engine's failure is a ValueError
            values = values.to_frame().select(nw.all().cast(nw.Float64)).to_numpy()[:, 0]
        numbers = np.asarray(values, float)
    except (TypeError, ValueError):
        return None
    return numbers if np.fmax.reduce(numbers) < EXACT_INTEGERS else None


def as_days(values: Any) -> Coded | None:
    """Timestamps as text, coded by their first part."""
    if not _mostly(values, lambda each: _fits(_TIMESTAMP, each)):
        return None
    if isinstance(values, nw.Series):
        codes, days = coded_narwhals_text(values.str.slice(0, 11), None)
    elif isinstance(values, np.ndarray):
        codes, days = coded_objects(
            np.array([v[:11] if isinstance(v, str) else v for v in values], object)
        )
    else:
        codes, days = coded_objects(values.str[:11])
    return (
        (codes, days)
        if all(_fits(_DAY_AND_GAP, day) or token(day) is None for day in days)
        else None
    )


def _fits(pattern: re.Pattern[str], value: object) -> bool:
    return isinstance(value, str) and bool(pattern.fullmatch(value))


def _mostly(values: Any, is_plain: Callable[[object], bool]) -> bool:
    """Whether rows picked across the column are mostly distinct and of this kind."""
    if len(values) < GLIMPSE:
        return False
    rows = np.linspace(0, len(values) - 1, 100).astype(np.intp)
    picked = getattr(values, "iloc", values)[rows]
    return len({each for each in picked if is_plain(each) and each == each}) > 70
