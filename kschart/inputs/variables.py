"""The one reading of a column of values, be it a score or a feature."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.codes import suspected_codes, without_codes
from kschart.inputs.columns import Column, joined, numbers_of
from kschart.inputs.context import Found
from kschart.inputs.dates import days_of, mostly_dates, read_days
from kschart.inputs.declarations import Declaration
from kschart.inputs.groups import Groups, grouped, label_order, own_order
from kschart.inputs.numerals import read_numbers
from kschart.inputs.options import MOST_CATEGORIES, MOST_GRADES
from kschart.inputs.parsing import EXACT_INTEGERS
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import NONE_TEXT, OTHER, shown, token
from kschart.inputs.variable import Variable
from kschart.stats.arrays import Array, Floats
from kschart.stats.parallel import in_blocks

_UNDECLARED = Declaration()
_LARGEST = (float(np.finfo(np.float32).max), float(np.finfo(np.float64).max))


def read_variable(*sides: Found, declared: Declaration = _UNDECLARED) -> list[Variable]:
    """Sides, such as expected and actual, are read as one column, so that they read alike."""
    columns = [side.column for side in sides]
    if declared.marks_ids and _like_an_id(columns[0]):
        return [_as_one_category(sides[0])]
    scale = Scale(single=declared.single or any(c.values.dtype == np.float32 for c in columns))
    if declared.dates and all(column.values.dtype.kind == "M" for column in columns):
        columns, scale = [replace(c, values=days_of(c.values)) for c in columns], Scale(dated=True)
    categories: list[Groups | None] = [None] * len(sides)
    if declared.grades is None and all(column.levels is None for column in columns):
        numbers = [numbers_of(column) for column in columns]
    else:
        values, whole, scale = _from_levels(
            joined(columns), declared_grades(columns), scale, declared
        )
        ends = np.cumsum([len(column) for column in columns])[:-1]
        numbers = np.split(values, ends)
        if whole is not None:
            categories = [replace(whole, codes=codes) for codes in np.split(whole.codes, ends)]
    if declared.higher_is is not None:
        scale = replace(
            scale, higher_is=declared.higher_is, meaning=scale.meaning or declared.meaning
        )
    variables: list[Variable] = []
    ends_found: list[float] = []
    for side, values, own in zip(sides, numbers, categories, strict=True):
        if scale.single and side.column.values.dtype != np.float32:
            values = scale.held(values.astype(np.float64))
        low, high, complete = _span(values)
        if -low in _LARGEST or high in _LARGEST:  # np.nan_to_num's stand-ins for infinity
            values = np.where(np.isin(abs(values), _LARGEST), np.copysign(np.inf, values), values)
            low, high, complete = _span(values)
        name, where = side.column.name or "score", str(side.column)
        span = (low, high) if complete else None
        variables.append(Variable(name, where, values, own, scale, side.context, side.merged, span))
        ends_found += [] if math.isnan(low) else [low, high]
    _check_alike(variables)
    low, high = min(ends_found, default=0.0), max(ends_found, default=0.0)
    if max(-low, high) >= EXACT_INTEGERS and all(each.dtype.kind in "iu" for each in numbers):
        variables = _as_ranks(variables)
    codes = declared.codes
    if codes is None and variables[0].scale.grades is None and not scale.dated:
        codes = tuple(suspected_codes([each.rows for each in variables], low, high))
    if codes:
        variables = without_codes(variables, codes, suspected=declared.codes is None)
    _check_meaning(variables[0])
    special = None if declared.codes is None else tuple(map(shown, declared.codes))
    return [replace(each, special=special) for each in variables]


def _like_an_id(column: Column) -> bool:
    """Whether it has categories past the limit. A few of them tell, where all would be slow."""
    if column.levels is None or len(column.levels) <= MOST_CATEGORIES or column.ordered:
        return False
    levels = column.coded()[1]
    glimpse = levels[:: len(levels) // 200 + 1]
    texts = [glimpse[at] for at in read_numbers(column, glimpse)[1]]
    if not texts or mostly_dates(texts):
        return False
    clear = len(texts) / len(glimpse) * len(levels) > 2 * MOST_CATEGORIES
    return clear or len(read_numbers(column, levels)[1]) > MOST_CATEGORIES


def _as_one_category(found: Found) -> Variable:
    column = found.column
    categories = Groups(column.missing().view(np.uint8), [OTHER, None])
    values, name = np.full(len(column), np.nan), column.name or "score"
    return Variable(
        name,
        str(column),
        values,
        categories,
        Scale(),
        found.context,
        found.merged,
        None,
        too_many=True,
    )


def _check_meaning(score: Variable) -> None:
    top = {"probability": 1, "percent": 100}.get(str(score.scale.meaning))
    if top is not None and not score.suspected:
        low, high, _ = _span(score.values)
        if low < 0 or high > top or score.scale.grades is not None:
            raise InputError(
                f"scale={score.scale.meaning!r} needs numbers from 0 to {top}, but {score.where} "
                f"runs from {low:g} to {high:g}. Correct the "
                "scale, or name codes with special=."
            )


def _span(values: Array) -> tuple[float, float, bool]:
    """The lowest and the highest number, and whether every row is one."""
    ends = np.array(in_blocks(lambda at: (values[at].min(), values[at].max()), len(values)))
    if np.isnan(low := float(ends.min())):
        return float(np.fmin.reduce(values)), float(np.fmax.reduce(values)), False
    return low, float(ends.max()), True


def _as_ranks(sides: Sequence[Variable]) -> list[Variable]:
    """Integers too large for a float become grades, where floats would tie some of them."""
    distinct = np.unique(np.concatenate([side.values for side in sides]))
    if len(np.unique(distinct.astype(np.float64))) == len(distinct):
        return list(sides)
    scale = Scale(tuple(distinct.astype(str).tolist()))
    return [
        replace(s, values=distinct.searchsorted(s.values), scale=scale, span=None) for s in sides
    ]


def declared_grades(columns: Sequence[Column]) -> Sequence[Any] | None:
    """The declared order, from the side that has the most of it."""
    ordered = sorted((each for each in columns if each.ordered), key=lambda c: -len(c.levels or ()))
    orders = [[token(level) for level in each.levels or ()] for each in ordered]
    for column, order in zip(ordered[1:], orders[1:], strict=True):
        shared = set(order) & set(orders[0])
        if [each for each in order if each in shared] != [e for e in orders[0] if e in shared]:
            raise InputError(
                f"{ordered[0]} and {column} order their grades differently. "
                "Give both the same ordered categories."
            )
    return ordered[0].levels if ordered else None


def _from_levels(
    column: Column, grades: Sequence[Any] | None, scale: Scale, declared: Declaration
) -> tuple[Array, Groups | None, Scale]:
    codes, levels = column.coded()
    if declared.grades is not None:
        grades = declared.grades
    elif grades is not None:
        scale = replace(scale, levels=len(grades) * (len(grades) <= MOST_GRADES))
        as_numbers, worded = read_numbers(column, grades)
        if not worded and (np.diff(as_numbers[~np.isnan(as_numbers)]) > 0).all():
            grades = None  # numbers in their own order keep their values
    if grades is None:
        numbers, texts = read_numbers(column, levels)
        grades = _tied_integers(levels, numbers)
    if grades is None:
        if declared.dates and texts and np.isnan(numbers).all():
            days = read_days(column, [levels[at] for at in texts])
            if days is not None:
                numbers[texts], scale = days, Scale(dated=True)
                texts = [
                    at for at in texts if np.isnan(numbers[at]) and token(levels[at]) != NONE_TEXT
                ]
        whole = not scale.dated and np.array_equal(np.rint(numbers), numbers, equal_nan=True)
        if column.categorical and whole and not column.ordered:  # such as the numbers of branches
            scale = replace(scale, levels=len(levels), nominal=True)
        if declared.meaning == "percent" and any("%" in str(level) for level in levels):
            scale = replace(scale, meaning="probability")  # "25%" was read as 0.25
    else:
        ranks = {token(grade): at for at, grade in enumerate(grades)} | {None: np.nan}
        numbers = np.array([ranks.get(token(level), np.nan) for level in levels], np.float64)
        texts = [at for at, level in enumerate(levels) if token(level) not in ranks]
        scale = Scale(tuple(map(shown, grades)), levels=len(grades) * (len(grades) <= MOST_GRADES))
    categories = _categories(column, codes, levels, texts) if texts else None
    return np.append(numbers, np.nan)[codes], categories, scale


def _tied_integers(levels: Sequence[Any], numbers: Floats) -> list[int] | None:
    """The same for integers held as text or objects, or beside missing values."""
    if not (abs(numbers) >= EXACT_INTEGERS).any():
        return None
    texts = [
        shown(level) for level, number in zip(levels, numbers, strict=True) if number == number
    ]
    if not all(text.removeprefix("-").isdecimal() for text in texts):
        return None
    whole = sorted(set(map(int, texts)))
    return whole if len(set(map(float, whole))) < len(whole) else None


def _categories(column: Column, codes: Array, levels: Sequence[Any], texts: list[int]) -> Groups:
    if len(texts) > MOST_CATEGORIES:
        raise InputError(
            f"{column} has {len(texts):,} categories, like an ID; the limit is "
            f"{MOST_CATEGORIES:,}. Leave it out, or group its values first."
        )
    words, place = [levels[at] for at in texts], np.full(len(levels) + 1, -1)
    place[texts] = np.arange(len(texts))
    known = [each for each in dict.fromkeys(map(token, words)) if each is not None]
    found = grouped(place[codes], words, own_order(column, words) or label_order(known))
    return found if found.keys[-1] is None else replace(found, keys=[*found.keys, None])


def _check_alike(sides: Sequence[Variable]) -> None:
    if len(sides) < 2 or sides[0].categories is None:
        return
    has_numbers = [not np.isnan(side.values).all() for side in sides]
    has_words = [
        s.categories is not None and s.categories.codes.min() < len(s.category_names) for s in sides
    ]
    if sum(has_numbers) == sum(has_words) == 1 and has_numbers != has_words:
        raise InputError(
            f"{sides[has_words.index(True)].where} holds categories but "
            f"{sides[has_numbers.index(True)].where} holds numbers or grades. "
            "Pass the same variable on both sides."
        )
