"""Codes, such as -1 for "no hit": finding them, and setting them aside."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from kschart.inputs.dates import read_days
from kschart.inputs.groups import Groups
from kschart.inputs.numerals import read_numbers
from kschart.inputs.spelling import token
from kschart.inputs.variable import Variable
from kschart.stats.arrays import Array, Floats
from kschart.stats.rows import Rows

MOST_CODES = 6  # at one end of a column
GLIMPSE = 500  # rows
CLEAR_GAP = 5  # whole numbers nearer than this are steps of one scale, like the statuses -2 to 8
LONG_SCALE = 50  # steps; on a shorter one, any value may hold a crowd
CROWD, CROWD_TIMES = 10, 5  # loans, and times those of any value nearby
POINTS = (100, 1_500)  # the range of scorecards
_NINES = re.compile("-?99+")


def suspected_codes(sides: Sequence[Rows], low: float, high: float) -> list[float]:
    """The customary values, at either end, that stand apart from all the others."""
    ends = [low, high]
    if not math.isfinite(low + high):
        finite = np.concatenate([side.score[np.isfinite(side.score)] for side in sides])
        ends = [float(finite.min()), float(finite.max())] if len(finite) else [0.5, 0.5]
    found: list[float] = []
    # From the top, values are negated, so that one walk serves both ends.
    if _customary(ends[1], -1):
        values, loans = _outermost(sides, -1)
        count = _apart(values, loans, -1, -max(ends[0], 0))
        found, ends[1] = (-values[:count]).tolist(), -values[count]
    if _customary(ends[0], 1) and (ends[0] < 0 or POINTS[0] < ends[1] <= POINTS[1]):
        values, loans = _outermost(sides, 1)
        kept = values <= ends[1]
        found += values[: _apart(values[kept], loans[kept], 1, ends[1])].tolist()
    return sorted(found)


def _customary(value: float, sign: int) -> bool:
    whole = float(value).is_integer() and abs(value) < 1e15
    return whole and (value <= 0 if sign > 0 else value > 0 and _nines(value))


def _nines(value: float) -> bool:
    return bool(_NINES.fullmatch(f"{value:.0f}"))


def _outermost(sides: Sequence[Rows], sign: int) -> tuple[Floats, Array]:
    """The first few distinct values from one end, and their loans."""
    spread_out = [side.score[:: len(side) // GLIMPSE + 1] for side in sides]
    glimpse = np.unique(sign * np.concatenate(spread_out).astype(np.float64))
    glimpse = glimpse[np.isfinite(glimpse)]
    limit = glimpse[MOST_CODES + 1] if len(glimpse) > MOST_CODES + 1 else np.inf
    near = [side[side.score <= limit if sign > 0 else side.score >= -limit] for side in sides]
    codes, values = pd.factorize(sign * np.concatenate([each.score for each in near]).astype(float))
    loans = np.bincount(codes, np.concatenate([each.each().loans for each in near]))
    order = values.argsort()
    order = order[np.isfinite(values[order])][: MOST_CODES + 2]
    return values[order], loans[order]


def _apart(values: Floats, loans: Array, sign: int, far: float) -> int:
    """How many of the ascending values are codes."""
    for count in range(min(len(values) - 1, MOST_CODES), 0, -1):
        codes, rest = sign * values[:count], values[count:]
        # Bureaus count their codes down from the nines: 9999, 9998, 9997.
        run = (codes >= 9_990) & (codes > codes[0] - 10) & (codes % 1 == 0)
        if not all(_customary(code, sign) for code in codes[~run]):
            continue
        gap, spread = rest[0] - values[count - 1], far - rest[0]
        step = rest[1] - rest[0] if len(rest) > 1 else 0.0
        whole = not (rest % 1).any()
        clear = gap >= CLEAR_GAP and gap > 2 * step
        if sign < 0:
            apart = clear and gap >= spread / 5
        elif codes[-1] == 0:
            apart = clear and rest[0] >= POINTS[0] and gap >= spread / 4 and far <= POINTS[1]
        elif rest[0] < 0:  # in a signed column, a whole number far out may be an outlier
            typed = all(_nines(code) or n > 1 for code, n in zip(codes, loans, strict=False))
            apart = clear and typed and gap >= spread / 2 and len(rest) > 1
        elif whole:  # the only negative values, which may be the tail of a scale of points
            usual = any(code == -1 or _nines(code) for code in codes)
            typed = usual or loans[:count].max() > 2 or gap >= spread / 4
            crowded = loans[:count].min() >= max(CROWD, CROWD_TIMES * loans[count:].max())
            long = spread >= LONG_SCALE * step > 0
            apart = (clear and typed) or (usual and rest[0] >= POINTS[0]) or (crowded and long)
        else:
            apart = clear or (len(rest) > 1 and (far <= 1 or loans[:count].sum() > 2))
        if apart:
            return count
    return 0


def without_codes(
    sides: list[Variable], codes: Sequence[Any], *, suspected: bool
) -> list[Variable]:
    """Move the codes that occur from the numbers to the categories."""
    scale, names = sides[0].scale, sides[0].category_names
    tokens = {token(code) for code in codes}
    numbers: Array
    if scale.dated:
        days = (read_days("special", [code]) for code in codes)
        numbers = np.unique([each[0] for each in days if each is not None])
    elif scale.grades is None:
        numbers = np.unique(scale.held(read_numbers("special", codes)[0]))
    else:
        numbers = np.flatnonzero([token(grade) in tokens for grade in scale.grades]) * 1.0
    numbers = numbers[[any((side.values == each).any() for side in sides) for each in numbers]]
    keys = [*names, *map(scale.exact_text, numbers), None]
    own = tuple(at for at, key in enumerate(keys[:-1]) if at >= len(names) or token(key) in tokens)
    moved = []
    for side in sides:
        values, categories, last = side.values, side.categories, len(keys) - 1
        if len(numbers):
            values, places = (
                values.astype(np.float64),
                np.full(len(values), last, np.min_scalar_type(last)),
            )
            if categories is not None:
                places = np.where(categories.codes < len(names), categories.codes, places)
            for at, number in enumerate(numbers, len(names)):
                places[side.values == number] = at
            values[places < last] = np.nan
            side = replace(side, values=values, categories=Groups(places, keys), span=None)
        moved.append(replace(side, codes=own, suspected=suspected))
    return moved
