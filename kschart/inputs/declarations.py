"""What the user says of a variable: its direction, its scale and its codes."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from kschart.errors import InputError
from kschart.inputs.options import choice, share
from kschart.inputs.request import Request
from kschart.inputs.scale import Meaning
from kschart.inputs.source import check_name, column_names
from kschart.inputs.spelling import token
from kschart.points import Points
from kschart.stats.arrays import Direction


@dataclass(frozen=True)
class Declaration:
    codes: tuple[Any, ...] | None = None  # `None` leaves them to be suspected
    higher_is: Direction | None = None
    meaning: Meaning | None = None
    grades: tuple[Any, ...] | None = None  # of a master scale, safest first
    dates: bool = False  # it may hold them
    marks_ids: bool = False
    single: bool = False  # hold the values as float32, whatever they come as


def declared_feature(request: Request, name: str) -> Declaration:
    codes = own_entry(request.special, name)
    if codes is not None:
        several = isinstance(codes, Iterable) and not isinstance(codes, str)
        codes = tuple(codes) if several else (codes,)
    return Declaration(codes, dates=True, marks_ids=request.marks_ids)


def declared_score(request: Request, name: str) -> Declaration:
    scale = request.scale if _is_master_scale(request.scale) else own_entry(request.scale, name)
    meaning, grades = _meaning(scale)
    implied: Direction | None = None if meaning is None else "bad"
    if isinstance(meaning, Points) and meaning.pdo > 0:
        implied = "good"
    given, directions = own_entry(request.higher_is, name), ("bad", "good")
    higher_is: Any = implied if given is None else choice("higher_is", given, directions)
    if implied not in (None, higher_is):
        raise InputError(
            f"scale says that a higher {name!r} is {implied}, and higher_is that it is "
            f"{higher_is}. Leave higher_is out."
        )
    codes = declared_feature(request, name).codes
    if request.estimator is not None:  # a classifier's scores rise with risk, and hold no codes
        return Declaration(codes or (), higher_is or "bad", meaning, grades)
    return Declaration(codes, higher_is, meaning, grades)


def check_declared(request: Request, scores: Collection[str], features: Collection[str]) -> None:
    """A dict's misspelled name would otherwise be passed over."""
    known = {"higher_is": [*scores], "scale": [*scores], "special": [*{*scores, *features}]}
    for argument, names in known.items():
        given = getattr(request, argument)
        if is_by_column(argument, given):
            for name in given:
                check_name(argument, str(name), sorted(names))
    check_binned(request, {*scores, *features})


def check_binned(request: Request, variables: set[str]) -> None:
    """A dict of bins may hold more columns than the call, but none that could be misspelled."""
    named = set(map(str, request.bins)) if isinstance(request.bins, Mapping) else variables
    if named - variables and variables - named:
        known = variables.union(map(str, column_names(request.data)))
        for name in sorted(named - known):
            check_name("bins", name, sorted(known))


def is_by_column(argument: str, given: Any) -> bool:
    """Whether an argument is a dict with an entry for each score or feature."""
    if argument not in ("higher_is", "scale", "special") or not isinstance(given, Mapping):
        return False
    return not (argument == "scale" and _is_master_scale(given))


def own_entry(given: Any, name: str) -> Any:
    if not isinstance(given, Mapping):
        return given
    return next((each for key, each in given.items() if str(key) == name), None)


def _is_master_scale(scale: Any) -> bool:
    return isinstance(scale, Mapping) and all(isinstance(each, Real) for each in scale.values())


def _meaning(scale: Any) -> tuple[Meaning | None, tuple[Any, ...] | None]:
    if scale is None or isinstance(scale, Points):
        return scale, None
    if not isinstance(scale, Mapping):
        named: Any = choice("scale", scale, ("probability", "percent", "log-odds"))
        return named, None
    if not scale or len({token(grade) for grade in scale}) < len(scale):
        raise InputError("scale must give each grade once, with its probability of bad.")
    pds = {grade: share(f"scale[{grade!r}]", each) for grade, each in scale.items()}
    grades = tuple(sorted(pds, key=lambda grade: pds[grade]))
    return tuple(pds[grade] for grade in grades), grades
