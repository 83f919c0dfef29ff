"""Which rows are bad, which good, and which have no outcome yet."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any, TypeGuard

import numpy as np

from kschart.errors import InputError
from kschart.inputs.coding import looked_up
from kschart.inputs.columns import Column
from kschart.inputs.spelling import NONE_TEXT, Token, quoted, shown, token
from kschart.stats.arrays import Array, Floats
from kschart.stats.parallel import in_blocks
from kschart.stats.rows import BAD, GOOD, INDETERMINATE, UNKNOWN

_GOOD_AND_BAD: list[tuple[Token, Token]] = [
    (0.0, 1.0),
    (-1.0, 1.0),
    ("good", "bad"),
    *(
        (f"好{noun}", f"{bad}{noun}")
        for bad in "坏壞"
        for noun in ("", "客户", "客戶", "样本", "樣本")
    ),
]


def read_outcomes(
    column: Column, pos_label: object, loans: Floats | None = None, neg_label: object = None
) -> Array:
    """With `neg_label`, what neither it nor `pos_label` names is INDETERMINATE."""
    usual = pos_label is None or (not _is_list(pos_label) and token(pos_label) == 1)
    if column.levels is None and usual and neg_label is None:
        plain = _zeros_and_ones(column.values)
        if plain is not None:
            return plain
    _refuse_scores(column, column.take(slice(2_000)).coded()[1] if column.levels is None else [])
    codes, levels = column.coded()
    _refuse_scores(column, levels)
    bads, goods = _named(pos_label), _named(neg_label)
    if NONE_TEXT not in bads | goods and (not bads or len({*map(token, levels)} - {None}) > 2):
        levels = [None if token(level) == NONE_TEXT else level for level in levels]
    tokens = [token(level) for level in levels]
    present = set(tokens) - {None}
    if neg_label is not None:
        _check_both(column, levels, bads, goods)
    elif len(present - bads) > (1 if len(bads) > 1 or bads & present else 2):
        raise _third_value(column, levels, tokens, np.bincount(codes + 1, loans)[1:])
    else:
        if len(bads) <= 1 or (len(present) == 2 and not bads & present):
            bads = {bad_token(str(column), levels, pos_label)}
        goods = present - bads
    known = {None: UNKNOWN} | dict.fromkeys(goods, GOOD) | dict.fromkeys(bads, BAD)
    outcomes = [known.get(each, INDETERMINATE) for each in tokens]
    return looked_up(np.array([*outcomes, UNKNOWN], np.uint8), codes)


def _is_list(labels: object) -> TypeGuard[Iterable[object]]:
    return isinstance(labels, Iterable) and not isinstance(labels, str | bytes)


def _named(labels: object) -> set[Token]:
    return {token(each) for each in (labels if _is_list(labels) else [labels])} - {None}


def _check_both(column: Column, levels: Sequence[Any], bads: set[Token], goods: set[Token]) -> None:
    if not bads or not goods or bads & goods:
        raise InputError("neg_label needs pos_label, and each needs labels that the other lacks.")
    # One list may serve several months, so a label can be absent; but a typo must not pass.
    strangers = [level for level in levels if token(level) not in bads | goods | {None}]
    for argument, named in (("pos_label", bads), ("neg_label", goods)):
        for each in named - {token(level) for level in levels}:
            spelled = {str(token(level)): level for level in strangers}
            if close := get_close_matches(str(each), spelled, n=1, cutoff=0.92):
                raise InputError(
                    f"{argument} names {each!r}, which is not in {column}. "
                    f"Did you mean {spelled[close[0]]!r}?"
                )


def bad_token(where: str, levels: Sequence[Any], pos_label: object) -> Token:
    """The token, among at most two, that means bad."""
    spelled = {token(level): level for level in levels}
    spelled.pop(None, None)
    found = quoted(sorted(spelled.values(), key=shown))
    if pos_label is not None:
        named = _named(pos_label)
        found_among = named & set(spelled)
        if not named or (len(spelled) == 2 and len(found_among) != 1):
            raise InputError(
                f"pos_label={pos_label!r} is not in {where}, which holds {found}. "
                "Pass the one that means bad."
            )
        return (found_among or named).pop()
    for good, bad in _GOOD_AND_BAD:
        if set(spelled) <= {good, bad}:
            return bad
    raise InputError(
        f"{where} holds {found}, and which means bad cannot be told. Name it with pos_label=."
    )


def _zeros_and_ones(values: Array) -> Array | None:
    if values.dtype.kind == "b":
        return values.view(np.uint8)
    if values.dtype.kind in "iu":
        narrow = np.empty(len(values), np.uint8)

        def copied(block: slice) -> bool:
            narrow[block] = values[block]
            return bool(0 <= np.bitwise_or.reduce(values[block]) <= 1)

        return narrow if all(in_blocks(copied, len(values))) else None
    if values.dtype.kind != "f":
        return None
    bad, unknown = values == 1, np.isnan(values)
    if np.count_nonzero(bad) + np.count_nonzero(unknown) != np.count_nonzero(values != 0):
        return None
    outcomes: Array = bad.view(np.uint8) + unknown.view(np.uint8) * np.uint8(UNKNOWN)
    return outcomes


def _refuse_scores(column: Column, levels: Sequence[Any]) -> None:
    if len(levels) > 50:
        raise InputError(
            f"{column} has more than 50 distinct values ({quoted(levels, 4)}), but labels have "
            "two. Are the arguments swapped? The labels come first: y_true, y_score."
        )


def _third_value(
    column: Column, levels: Sequence[Any], tokens: list[Token], counts: Array
) -> InputError:
    totals: dict[Token, tuple[object, int]] = {}
    for level, each, count in zip(levels, tokens, counts, strict=False):
        if each is not None:
            first, earlier = totals.get(each, (level, 0))
            totals[each] = first, earlier + int(count)
    largest = sorted(totals.values(), key=lambda pair: (-pair[1], shown(pair[0])))[:6]
    listed = ", ".join(f"{quoted([level])} ({count:,} rows)" for level, count in largest)
    numbers = [each for each in totals if isinstance(each, float)]
    like_scores = any(not number.is_integer() or abs(number) > 9 for number in numbers)
    swapped = " Are the arguments swapped? The labels come first: y_true, y_score."
    return InputError(
        f"{column} has {len(totals)} values, but labels have two: {listed}.{swapped * like_scores} "
        "List the bad ones as pos_label= and the good ones as neg_label=. The rest are then "
        "indeterminate: out of KS and AUC, but counted, and in PSI."
    )
