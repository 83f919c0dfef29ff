"""Which rows are bad, which good, and which have no outcome yet."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.coding import looked_up
from kschart.inputs.columns import Column
from kschart.inputs.spelling import NONE_TEXT, Token, quoted, shown, token
from kschart.stats.arrays import Array, Floats
from kschart.stats.parallel import in_blocks
from kschart.stats.rows import BAD, GOOD, UNKNOWN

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


def read_outcomes(column: Column, pos_label: object, loans: Floats | None = None) -> Array:
    if column.levels is None and (pos_label is None or token(pos_label) == 1):
        plain = _zeros_and_ones(column.values)
        if plain is not None:
            return plain
    _refuse_scores(column, column.take(slice(2_000)).coded()[1] if column.levels is None else [])
    codes, levels = column.coded()
    _refuse_scores(column, levels)
    if pos_label is None or len({token(level) for level in levels} - {None}) > 2:
        levels = [None if token(level) == NONE_TEXT else level for level in levels]
    tokens = [token(level) for level in levels]
    if len(set(tokens) - {None}) > 2:
        raise _third_value(column, levels, tokens, np.bincount(codes + 1, loans)[1:])
    bad = bad_token(str(column), levels, pos_label)
    outcomes = [UNKNOWN if each is None else BAD if each == bad else GOOD for each in tokens]
    return looked_up(np.array([*outcomes, UNKNOWN], np.uint8), codes)


def bad_token(where: str, levels: Sequence[Any], pos_label: object) -> Token:
    """The token, among at most two, that means bad."""
    spelled = {token(level): level for level in levels}
    spelled.pop(None, None)
    found = quoted(sorted(spelled.values(), key=shown))
    if pos_label is not None:
        if token(pos_label) is None or (len(spelled) == 2 and token(pos_label) not in spelled):
            raise InputError(
                f"pos_label={pos_label!r} is not in {where}, which holds {found}. "
                "Pass the one that means bad."
            )
        return token(pos_label)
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
        "To leave indeterminate loans out, set their label to missing, for instance with "
        "y.where(y.isin([0, 1])); they still count for PSI."
    )
