"""One reading for the many ways in which a value is typed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from difflib import get_close_matches
from itertools import islice, takewhile
from numbers import Integral, Real
from typing import TypeAlias

import numpy as np

Token: TypeAlias = float | str | None

# The names of bins and samples that kschart makes.
MISSING, UNSEEN, OTHER, WHOLE = "(missing)", "(unseen)", "(other)", "(all)"
SAVED = "(development)"  # the sample behind a saved baseline
GROUP_JOIN = " | "  # between the categories that share a bin
LEFT = "(left)"  # where loans go that have no later state
# Empty text, and what missing values turn into when a column is cast to text.
MISSING_TEXT = frozenset({"", "nan", "null", "<na>", "nat", MISSING})
# "None" is that too, except among categories, where it is an answer: collateral None.
NONE_TEXT = "none"
# Names that only look like numbers: "007" is not 7, nor "1.10" 1.1, nor "1e3" 1000, and long IDs
# differ past a float's digits.
_CODE = re.compile(r"0\d+|-?\d{16,}|\d+\.\d*[1-9]0+|\d+e\d+")
PLAIN_NUMBER = re.compile(r"[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf|infinity)")
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "\u200b": "", "\ufeff": ""})
_NUMERALS = str.maketrans("〇一二三四五六七八九", "0123456789")


def fold(text: str) -> str:
    """Drop differences of letter case, padding and character width."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    return " ".join(text.casefold().split())


def token(value: object) -> Token:
    """Values that mean the same get the same token: 1, 1.0, True and " 1 " are all 1.0."""
    if isinstance(value, timedelta | np.timedelta64):
        value = np.timedelta64(value) / np.timedelta64(1, "D")
    if isinstance(value, Real | Decimal | np.bool_) and not (
        isinstance(value, Integral) and abs(int(value)) >= 10**15
    ):
        number = float(value)
        return None if np.isnan(number) else number
    text = "" if value is None else fold(shown(value))
    if text in MISSING_TEXT:
        return None
    if text in ("true", "false"):
        return float(text == "true")
    return float(text) if PLAIN_NUMBER.fullmatch(text) and not _CODE.fullmatch(text) else text


def shown(value: object) -> str:
    """A value as its owner would write it."""
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    if (
        isinstance(value, float | np.floating | Decimal)
        and float(value).is_integer()
        and abs(float(value)) < 1e15
    ):
        return str(int(value))
    return str(value).strip()


def with_digits(text: str) -> str:
    """Chinese numerals as digits: 二〇二三 is 2023, and 二十一 is 21."""

    def digits(found: re.Match[str]) -> str:
        tens, ten, units = found[0].translate(_NUMERALS).partition("十")
        return f"{tens or 1}{units or 0}" if ten else tens

    return re.sub("[二三四五六七八九]?十[一二三四五六七八九]?|[〇一二三四五六七八九]", digits, text)


def natural_order(value: Token) -> tuple[tuple[float, str], ...]:
    """A sort key under which "wave 2" comes before "wave 10"."""
    if not isinstance(value, str):
        return ((np.inf if value is None else value, ""),)
    year = re.search(r"(?<!\d)(?:19|20)\d\d$|(?<=fy) ?\d\d$", value)
    leads = year and re.match(r"[hqspm] ?\d\d?\D", value)  # "H2 2022" comes before "H1 2023"
    text = f"{year[0].strip()} {value}" if year and leads else value
    parts = re.findall(r"(\d+)|(\D+)", with_digits(text))
    return (*((float(digits or "inf"), words) for digits, words in parts), (-np.inf, value))


def quoted(values: Iterable[object], most: int = 6) -> str:
    first = list(islice(values, most + 1))
    texts = {value for value in first if isinstance(value, str)}
    alike = len({text[:40] for text in texts}) < len(texts)
    letters = zip(*(text for text in texts if len(text) > 40), strict=False)
    start = max(len(list(takewhile(lambda each: len(set(each)) == 1, letters))) - 20, 0) * alike

    def cut(text: str) -> str:
        """Long texts that start alike are shown from where they differ."""
        kept = text if len(text) <= 40 else "…" * bool(start) + text[start:]
        return repr(kept[:200] if alike else kept[:40])

    listed = [cut(value) if isinstance(value, str) else shown(value) for value in first[:most]]
    return ", ".join(listed) + (", ..." if len(first) > most else "")


def nearest(wanted: object, known: Iterable[object]) -> str:
    """A sentence that suggests the closest known name, if one is close."""
    by_spelling = {fold(str(name)): name for name in known}
    close = get_close_matches(fold(str(wanted)), by_spelling, n=1, cutoff=0.5)
    return f" Did you mean {by_spelling[close[0]]!r}?" if close else ""
