"""Reading a column as it was read when its baseline was saved."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np

from kschart.errors import InputError
from kschart.inputs.codes import suspected_codes, without_codes
from kschart.inputs.context import Found
from kschart.inputs.declarations import Declaration
from kschart.inputs.groups import Groups
from kschart.inputs.scale import Scale
from kschart.inputs.spelling import nearest, quoted, token
from kschart.inputs.variable import Variable
from kschart.inputs.variables import read_variable
from kschart.stats.arrays import Floats
from kschart.stats.rows import Rows

Kind: TypeAlias = Literal["numbers", "grades", "dates", "categories", "empty"]
UNNAMED = "score"


@dataclass(frozen=True, eq=False)
class Stored:
    """What a baseline says about reading one column."""

    name: str
    kind: Kind
    scale: Scale
    special: tuple[str, ...] | None  # as the user named them; `None` leaves codes to be suspected
    categories: tuple[str, ...]  # those with a bin, codes among them
    codes: tuple[str, ...]
    span: tuple[float, float] | None  # holds all its finite numbers

    def holds(self, number: float) -> bool:
        return self.span is not None and self.span[0] <= number <= self.span[1]


@dataclass(frozen=True)
class StoredColumns:
    scores: Mapping[str, Stored]
    features: Mapping[str, Stored]

    def of(self, name: str, *, score: bool) -> Stored:
        """An array has no name, so it may stand for a baseline's only score, and the reverse."""
        for own in (self.scores, self.features)[:: 1 if score else -1]:
            if name in own:
                return own[name]
        if score and len(self.scores) == 1 and UNNAMED in (name, *self.scores):
            return next(iter(self.scores.values()))
        known = {**self.scores, **self.features}
        raise InputError(
            f"The baseline has no column {name!r}; it holds {quoted(known, 12)}."
            f"{nearest(name, list(known))} Give the column the name that it had, or leave it out."
        )


def kind_of(variable: Variable) -> Kind:
    if variable.scale.grades is not None:
        return "grades"
    if not np.isnan(variable.values).all():
        return "dates" if variable.scale.dated else "numbers"
    return "categories" if len(variable.category_names) > len(variable.codes) else "empty"


def read_as_stored(found: Found, declared: Declaration, stored: Stored) -> Variable:
    """The stored categories come first, whether or not these rows have them."""
    scale, named = stored.scale, _named_codes(found, declared, stored)
    _check_grades(found, declared, stored)
    codes = (*stored.codes, *(named or ()))
    own = Declaration(
        codes,
        declared.higher_is or scale.higher_is,
        declared.meaning or scale.meaning,
        scale.grades or declared.grades,
        dates=declared.dates or scale.dated,
        single=scale.single,
    )
    (variable,) = read_variable(found, declared=own)
    _check_kind(variable, stored)
    _check_scale(variable, stored)
    if named is None and (fresh := _fresh_codes(variable, stored)):
        codes = (*codes, *fresh)
        (variable,) = without_codes([variable], codes, suspected=True)
    kept = replace(
        variable.scale,
        grades=variable.scale.grades if scale.grades else None,
        levels=scale.levels,
        nominal=scale.nominal,
        dated=scale.dated,
    )
    variable = _after_stored_categories(replace(variable, scale=kept), stored)
    tokens = set(map(token, codes))
    places = tuple(at for at, name in enumerate(variable.category_names) if token(name) in tokens)
    return replace(variable, codes=places, suspected=named is None and bool(places))


def _named_codes(found: Found, declared: Declaration, stored: Stored) -> tuple[object, ...] | None:
    if declared.codes is None:
        return stored.special
    given, saved = set(map(token, declared.codes)), {*stored.codes, *(stored.special or ())}
    counted = {*map(token, (*stored.categories, *(stored.scale.grades or ())))}
    added = given.difference(map(token, saved))
    measured = any(
        each in counted or (isinstance(each, float) and stored.holds(each)) for each in added
    )
    if measured or not given.issuperset(map(token, stored.codes)):
        raise InputError(
            f"special={list(declared.codes)} conflicts with the baseline, in which the codes of "
            f"{found.column} are [{', '.join(sorted(saved))}]. Leave special out."
        )
    return declared.codes


def _fresh_codes(variable: Variable, stored: Stored) -> list[float]:
    """Codes that the baseline never saw. What lies among its numbers is a number."""
    if stored.span is None or stored.kind != "numbers":
        return []
    low = float(np.fmin.reduce(variable.values, initial=stored.span[0], dtype=float))
    high = float(np.fmax.reduce(variable.values, initial=stored.span[1], dtype=float))
    if (low, high) == stored.span:
        return []
    sides = [variable.rows, Rows(np.array(stored.span))]
    return [each for each in suspected_codes(sides, low, high) if not stored.holds(each)]


def _after_stored_categories(variable: Variable, stored: Stored) -> Variable:
    if not stored.categories:
        return variable
    names = {token(name): name for name in stored.categories}
    names |= {token(name): name for name in variable.category_names if token(name) not in names}
    places = {each: at for at, each in enumerate(names)}
    table = [*(places[token(name)] for name in variable.category_names), len(names)]
    now = variable.categories
    old = np.zeros(len(variable.values), np.uint8) if now is None else now.codes
    codes = np.array(table, np.min_scalar_type(len(names) + 1))[old]
    return replace(variable, categories=Groups(codes, [*names.values(), None]))


def _check_grades(found: Found, declared: Declaration, stored: Stored) -> None:
    order = declared.grades or (found.column.levels if found.column.ordered else None)
    if order is None or stored.scale.grades is None:
        return
    now, then = list(map(token, order)), list(map(token, stored.scale.grades))
    if [each for each in now if each in then] != [each for each in then if each in now]:
        raise InputError(
            f"{found.column} orders its grades otherwise than the baseline, which has "
            f"{quoted(stored.scale.grades, 12)}. Give it that order, or make a new baseline."
        )


def _check_kind(variable: Variable, stored: Stored) -> None:
    kind, known = kind_of(variable), {*map(token, stored.categories)}
    strangers = [
        name
        for at, name in enumerate(variable.category_names)
        if token(name) not in known and at not in variable.codes
    ]
    if kind == "grades" and stored.kind == "grades":
        changed = bool(strangers) and bool(np.isnan(variable.values).all())
        kind = "categories"
    elif kind == "categories":
        changed = stored.kind != kind and len(strangers) == len(variable.category_names)
    else:
        changed = kind not in (stored.kind, "empty")
    if changed and stored.kind != "empty":
        such = f", such as {quoted(strangers, 3)}," if kind == "categories" else ""
        raise InputError(
            f"{variable.where} holds {kind}{such} where the baseline has {stored.kind}. "
            "Pass it as it was then, or make a new baseline."
        )


def _check_scale(variable: Variable, stored: Stored) -> None:
    for argument, now, then in (
        ("higher_is", variable.scale.higher_is, stored.scale.higher_is),
        ("scale", variable.scale.meaning, stored.scale.meaning),
    ):
        if then is not None and now != then:
            raise InputError(
                f"{argument} says {now!r} of {variable.where}, but the baseline has {then!r}. "
                f"Leave {argument} out, or make a new baseline."
            )


def check_same_range(score: Variable, stored: Stored, edges: Floats) -> None:
    """Points in place of probabilities, or the reverse, are no drift but another column."""
    if stored.span is None or stored.kind != "numbers":
        return
    low, high = (float(end.reduce(score.values)) for end in (np.fmin, np.fmax))
    was_probability = stored.span[0] >= 0 and stored.span[1] <= 1
    if was_probability:
        changed = low < 0 or high > 1
    else:
        was_outside = len(edges) > 0 and not 0 <= np.median(edges) <= 1
        changed = was_outside and 0 <= low < high <= 1 and bool((score.values % 1 > 0).any())
    if changed:
        raise InputError(
            f"{score.where} runs from {low:g} to {high:g}, but on the baseline from about "
            f"{stored.span[0]:g} to {stored.span[1]:g}: its scale has changed. Pass it on the "
            "baseline's scale, name codes with special=, or make a new baseline."
        )
