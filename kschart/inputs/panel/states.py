"""The states between which loans move, in their order from best to worst."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.columns import Column, joined
from kschart.inputs.numerals import read_numbers
from kschart.inputs.options import BinRule
from kschart.inputs.panel.keys import Key, distinct
from kschart.inputs.spelling import LEFT, NONE_TEXT, quoted, shown, token
from kschart.inputs.variables import declared_grades
from kschart.inputs.weights import numbers_in
from kschart.stats.arrays import Array, Floats

MOST_STATES = 50


def read_states(columns: Sequence[Column], states: Any, rule: BinRule | None) -> list[Key]:
    """The columns are read as one, so that they have the same states."""
    coded = [distinct(column) for column in columns]
    both = joined([each.column for each in coded])
    order = declared_grades(columns) if states is None else _listed(states)
    if rule is not None:
        places, labels = _cut(numbers_in(both), rule)
    else:
        places, labels = _placed(both, _numbers(both) if order is None else order)
    if len(labels) > MOST_STATES:
        raise InputError(
            f"{both} makes {len(labels):,} states; the limit is {MOST_STATES}. "
            "Cut days past due with bins=[0, 30, 60, 90], for instance."
        )
    parts = np.split(places, np.cumsum([len(each.column) for each in coded])[:-1])
    return [each.key(own, labels) for each, own in zip(coded, parts, strict=True)]


def _listed(states: Any) -> list[Any]:
    several = isinstance(states, Iterable) and not isinstance(states, str | set | frozenset)
    listed = list(states) if several else []
    if not listed or len({*map(token, listed)} - {None, LEFT}) < len(listed):
        raise InputError(f"states={states!r:.80} must list each state once, from best to worst.")
    return listed


def _numbers(column: Column) -> list[Any]:
    """Numbers have an order of their own."""
    levels = column.levels or ()
    numbers, texts = read_numbers(column, levels)
    if texts:
        raise InputError(
            f"{column} holds text with no order: "
            f"{quoted(sorted((levels[at] for at in texts), key=shown))}. List the states from "
            "best to worst as states=[...], or pass an ordered categorical."
        )
    found = np.unique(numbers[~np.isnan(numbers)]).tolist()
    return [int(each) if each.is_integer() else each for each in found]


def _placed(column: Column, order: Sequence[Any]) -> tuple[Array, list[Any]]:
    named = {token(state): state for state in reversed(order) if token(state) is not None}
    places = {each: at for at, each in enumerate(reversed(named))}
    labels = [shown(each) if isinstance(each, str) else each for each in reversed(named.values())]
    known = {None: len(labels), NONE_TEXT: len(labels)} | places
    levels = column.levels or ()
    if strangers := [level for level in levels if token(level) not in known]:
        raise InputError(
            f"{column} holds {quoted(sorted(strangers, key=shown))}, which states lacks. "
            "List every state, or set these to missing."
        )
    table = np.array([*(known[token(level)] for level in levels), len(labels)])
    return table[column.values], labels


def _cut(numbers: Floats, rule: BinRule) -> tuple[Array, list[str]]:
    """Whole days are named by the first and the last that a bin holds."""
    if rule.edges is None or not np.isfinite(rule.edges).any():
        raise InputError("bins must list edges of days past due here, such as [0, 30, 60, 90].")
    edges, known = rule.edges[np.isfinite(rule.edges)], numbers[~np.isnan(numbers)]
    whole = (edges == np.rint(edges)).all() and (known == np.rint(known)).all()
    left = not (rule.right or whole)
    edges = edges - 1 if whole and not rule.right else edges
    places = edges.searchsorted(numbers, "right" if left else "left")
    places[np.isnan(numbers)] = len(edges) + 1
    pairs = list(zip(edges, edges[1:], strict=False))
    if whole:
        inner = [f"{shown(low + 1)}–" * int(low + 1 < high) + shown(high) for low, high in pairs]
    else:
        inner = [("[{}, {})" if left else "({}, {}]").format(*map(shown, pair)) for pair in pairs]
    below, above = "<≥" if left else "≤>"
    is_zero = edges[0] == 0 and not left and not (known < 0).any()
    return places, ["0" if is_zero else below + shown(edges[0]), *inner, above + shown(edges[-1])]
