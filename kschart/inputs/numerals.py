"""Numbers held as text: 0.25, 25%, 1,234.5 and 0,25."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any
from unicodedata import normalize

import numpy as np

from kschart.errors import InputError
from kschart.inputs.spelling import NONE_TEXT, PLAIN_NUMBER, token
from kschart.stats.arrays import Floats

_GROUPED = r"[+-]?[1-9]\d{{0,2}}(?:[{0}]\d{{3}})+"
_POINT_STYLE = re.compile(rf"{PLAIN_NUMBER.pattern}|{_GROUPED.format(', ')}(?:\.\d+)?")
_COMMA_STYLE = re.compile(rf"(?:[+-]?\d+|{_GROUPED.format('. ')})(?:,\d+(?:e[+-]?\d+)?)?|[+-]?inf")


def read_numbers(where: object, levels: Sequence[Any]) -> tuple[Floats, list[int]]:
    """Each level as a number (NaN where missing), and which levels are no numbers."""
    numbers = _all_plain(levels)
    if numbers is not None:
        return numbers, []
    tokens = [token(level) for level in levels]
    numbers = np.array([each if isinstance(each, float) else np.nan for each in tokens])
    texts = {at: each for at, each in enumerate(tokens) if isinstance(each, str)}
    dressed = {at: text for at, text in texts.items() if any(_readings(text))}
    if dressed:
        # One decimal mark holds for the whole column, so plain text such as 1.234 has a say.
        dressed |= {
            at: level.strip()
            for at, level in enumerate(levels)
            if isinstance(level, str) and "." in level and isinstance(tokens[at], float)
        }
        numbers[list(dressed)] = _one_style(where, list(dressed.values()))
    words = [at for at in texts if at not in dressed]
    only_none = all(texts[at] == NONE_TEXT for at in words)
    return numbers, [] if only_none else words


def read_typed_share(text: str) -> float | None:
    """70, 70% and 0.7 are the same share; `None` is text that is none."""
    text = normalize("NFKC", text).strip()
    digits = next(filter(None, _readings(text)), "nan")
    share = float(digits) / (100 if text.endswith("%") or float(digits) > 1 else 1)
    return share if 0 <= share <= 1 else None


def _all_plain(levels: Sequence[Any]) -> Floats | None:
    try:
        # Python would read the period "2023_01" as 202301.
        if any(isinstance(level, str) and "_" in level for level in levels):
            return None
        return np.fromiter(map(float, levels), np.float64, len(levels))
    except (TypeError, ValueError):
        return None


def _readings(text: str) -> tuple[str | None, str | None]:
    """The digits that `text` stands for with a decimal point, and with a decimal comma."""
    body = text.removesuffix("%").strip()
    point = re.sub("[, ]", "", body) if _POINT_STYLE.fullmatch(body) else None
    comma = re.sub("[. ]", "", body).replace(",", ".") if _COMMA_STYLE.fullmatch(body) else None
    return point, comma


def _one_style(where: object, texts: list[str]) -> list[float]:
    readings = [_readings(text) for text in texts]
    fitting = [style for style in zip(*readings, strict=True) if None not in style]
    if not fitting or fitting[0] != fitting[-1]:
        doubtful = next(t for t, both in zip(texts, readings, strict=True) if "," in t and both[1])
        raise InputError(
            f"{where} has the text {doubtful!r}, where the comma could mark decimals or thousands. "
            "Convert it to numbers first, with decimal= or thousands= in pandas.read_csv."
        )
    return [
        float(Decimal(digits).scaleb(-2 if text.endswith("%") else 0))
        for text, digits in zip(texts, fitting[0], strict=True)
    ]
