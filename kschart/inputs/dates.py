"""Read the many spellings of a day, week, month, quarter or year."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.spelling import fold, quoted, shown, token, with_digits
from kschart.stats.arrays import Array, Floats

EPOCH = date(1970, 1, 1)
GRAINS = ("D", "W", "M", "Q", "Y")
# The part after the date in a timestamp. SQL engines use this pattern too.
TIME_OF_DAY = r"[ Tt:]+(?:上午|下午)? ?[0-9]{1,2}[:时時][0-9]{2}.*$"

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, 9)
}
_YEAR = r"(?P<year>(?:19|20|21)\d\d|9999)"
_ANY_YEAR = r"'?(?P<year>\d{4}|\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAME = rf"(?P<month>{'|'.join(MONTHS)})\.?"
_SPELLINGS = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR} ?[-/._年년] ?(?P<month>\d\d?) ?[-/._月월] ?{_DAY} ?[日号일]?",
        rf"{_YEAR} ?[-/._ 年년m] ?(?P<month>\d\d?) ?(?:月份?|월)?",
        rf"{_YEAR}(?P<month>\d\d)(?:(?P<day>\d\d)(?:t?\d{{6}}z?)?)?",
        rf"{_YEAR}(?:年度?)?",
        r"(?P<year>\d\d)年(?P<month>\d\d?)月(?:(?P<day>\d\d?)日)?",
        rf"(?P<month>\d\d?)[-/.]?{_YEAR}",
        rf"{_ANY_YEAR}[-/_ 年]?(?:q|第?(?=\d季))(?P<quarter>\d)(?:季度?)?",
        rf"q(?P<quarter>\d)[-/_ ]?{_ANY_YEAR}",
        rf"(?P<quarter>\d)q[-/_ ]?{_ANY_YEAR}",
        rf"{_YEAR}[-/_ 年]?(?:w|第?(?=\d+周))(?P<week>\d\d?)周?",
        rf"w(?P<week>\d\d?)[-/_ ]{_YEAR}",
        rf"(?P<weekly>){_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)/\d{{4}}-\d\d-\d\d",
        rf"{_NAME}[-/, ]*{_ANY_YEAR}",
        rf"{_ANY_YEAR}[-/ ]?{_NAME}",
        rf"{_YEAR}[-/ ]{_NAME}[-/ ]{_DAY}",
        rf"(?:[a-z]+, )?{_DAY}[-/. ]*{_NAME}[-/, ]*{_ANY_YEAR}",
        rf"(?:[a-z]+, )?{_NAME}[-/ ]?{_DAY}[-/, ]+{_ANY_YEAR}",
    )
]
_THREE_NUMBERS = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)")
_RUN_TOGETHER = re.compile(r"(\d\d?)(\d\d)((?:19|20)\d\d)")
# 12/22 or 1-Jan: a month with a day or with a year? Sorted as labels, they would be out of order.
_HALF_A_DATE = re.compile(rf"(?:0\d|1[0-2])[-/]\d\d|\d[-/ ]{_NAME}")
_YEAR_OR_MONTH = re.compile(r"\d\d(?:0[1-9]|1[0-2])")
_DAY_NUMBER = r"(?:0[1-9]|[12]\d|3[01])"
_YEAR_OR_DAY = re.compile(rf"{_DAY_NUMBER}[-/ ]?[a-z]+|[a-z]+[-/ ]?{_DAY_NUMBER}")
# Dates of about 1985 to 2060 as counts from an origin, and the arguments that convert them.
_SERIALS = {
    "Excel's day numbers": (30_000, 60_000, "unit='D', origin='1899-12-30'"),
    "Unix seconds": (5e8, 3e9, "unit='s'"),
    "Unix milliseconds": (5e11, 3e12, "unit='ms'"),
}
# What systems write for "no date": the zeros of Excel, Unix, SAS and SQL, and far ends.
_PLACEHOLDERS = {
    (1, 1),
    (1753, 1),
    (1899, 12),
    (1900, 1),
    (1904, 1),
    (1960, 1),
    (1969, 12),
    (1970, 1),
    (2099, 1),
    (2099, 12),
    (2999, 12),
    (9999, 1),
    (9999, 12),
}


class Span(NamedTuple):
    """A period, as a day inside it and its length."""

    day: date
    grain: str


def read_spans(where: object, levels: Sequence[Any]) -> list[Span | None]:
    """Each level as a period of the calendar, or `None` where it is no date."""
    spans: list[Span | None] = []
    undecided: dict[int, tuple[str, ...]] = {}
    # As floats, 2023.01 to 2023.10 are months, though October has lost its zero.
    padded = any(isinstance(each, float) and round(each, 1) != each for each in levels)
    texts = [_date_text(level, padded) for level in levels]
    for at, (level, text) in enumerate(zip(levels, texts, strict=True)):
        spans.append(_spelled(text) if text else _typed(level))
        numbers = _THREE_NUMBERS.fullmatch(text) or _RUN_TOGETHER.fullmatch(text)
        if numbers and spans[-1] is None:
            undecided[at] = numbers.groups()
    if levels and (all(map(_HALF_A_DATE.fullmatch, texts)) or _unlikely_years(texts, spans)):
        raise InputError(
            f"{where} has dates such as {quoted(sorted(levels, key=shown), 3)}, where day, "
            "month and year cannot be told apart. Convert them first, with "
            "pd.to_datetime(values, format=...)."
        )
    if undecided:
        days = _one_order(where, [levels[at] for at in undecided], list(undecided.values()))
        for at, day in zip(undecided, days, strict=True):
            spans[at] = Span(day, "D")
    return spans


def read_days(where: object, levels: Sequence[Any]) -> Floats | None:
    """Each level's day, counted from 1970, or NaN; `None` unless most of them are dates."""
    if not mostly_dates(levels):
        return None
    spans = read_spans(where, levels)
    return np.array([(span.day - EPOCH).days if span else np.nan for span in spans], np.float64)


def days_of(times: Array) -> Floats:
    return np.asarray(
        (times.astype("datetime64[D]") - np.datetime64(EPOCH)) / np.timedelta64(1, "D")
    )


def mostly_dates(levels: Sequence[Any]) -> bool:
    glimpse = levels if len(levels) <= 200 else levels[:: len(levels) // 100]
    return 2 * sum(map(_may_be_date, glimpse)) > len(glimpse)


def _may_be_date(level: object) -> bool:
    text = _date_text(level, False)
    return bool(_spelled(text) or _THREE_NUMBERS.fullmatch(text) if text else _typed(level))


def check_not_serial(where: object, levels: Sequence[Any]) -> None:
    """Taken for labels, each day would become a period. Their origin and zone are unknown."""
    numbers = [token(level) for level in levels]
    for kind, (low, high, arguments) in _SERIALS.items():
        if all(isinstance(each, float) and low <= each <= high for each in numbers):
            raise InputError(
                f"{where} holds {quoted(sorted(levels, key=shown), 3)}, which look like {kind}. "
                f"Convert them with pd.to_datetime(values, {arguments}). If they are labels, "
                "pass an ordered categorical."
            )


def check_no_placeholder(where: object, levels: Sequence[Any], spans: Sequence[Span]) -> None:
    """One that is years away from the real dates would become the baseline, or the last period."""
    stray = [(span.day.year, span.day.month) in _PLACEHOLDERS for span in spans]
    years = {span.day.year for span, odd in zip(spans, stray, strict=True) if not odd}
    for level, span, odd in zip(levels, spans, stray, strict=True):
        if odd and years and min(abs(span.day.year - year) for year in years) > 2:
            raise InputError(
                f"{where} holds {quoted([level])}, far from its other dates, like a placeholder "
                "for no date. Set placeholder dates to missing."
            )


def _unlikely_years(texts: list[str], spans: list[Span | None]) -> bool:
    """Whether what was read as years may be months (2012, 2101) or days (05-Jan, 12-Jan)."""
    days = {span.day for span in spans if span}
    if len(days) < 2 or not all(spans):
        return False
    first, last = min(days), max(days)
    if all(map(_YEAR_OR_MONTH.fullmatch, texts)):
        return first.year // 100 != last.year // 100
    if first.year == last.year or not all(map(_YEAR_OR_DAY.fullmatch, texts)):
        return False
    months = (last.year - first.year) * 12 + last.month - first.month + 1
    # Sparser than quarters, or running through most days of a month.
    return len(days) < 0.3 * months or (last.year >= 2028 and last.year - first.year >= 20)


def _date_text(level: object, padded: bool) -> str:
    if isinstance(level, date | pd.Period | np.datetime64):
        return ""
    if padded and isinstance(level, float) and round(level, 2) == level:
        return f"{level:.2f}"
    text = re.sub(TIME_OF_DAY, "", fold(shown(level)))
    text = re.sub(r"^(\d+)\.0$", r"\1", text)
    return with_digits(text)


def _typed(level: object) -> Span | None:
    if isinstance(level, pd.Period):
        grain = level.freqstr.lstrip("0123456789")[0].replace("A", "Y")
        fiscal = grain in "QY" and not level.freqstr.endswith("DEC")
        if fiscal or (grain in GRAINS and level.freq.n > 1):
            return None  # these, and lengths such as two quarters, keep their own names
        grain = grain if grain in GRAINS else "D"
        middle = level.start_time + pd.Timedelta(days=3 if grain == "W" else 0)
        return Span(middle.date(), grain)
    day = level.astype("datetime64[D]").item() if isinstance(level, np.datetime64) else level
    return Span(date(day.year, day.month, day.day), "D") if isinstance(day, date) else None


def _spelled(text: str) -> Span | None:
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _SPELLINGS)), None)
    if found is None:
        return None
    parts = {
        key: MONTHS.get(value) or int(value or 0)
        for key, value in found.groupdict().items()
        if value is not None
    }
    year = _full_year(parts["year"])
    try:
        if "week" in parts:  # a week belongs to the month and year of its Thursday
            return Span(date.fromisocalendar(year, parts["week"], 4), "W")
        if "quarter" in parts:
            return Span(date(year, 3 * parts["quarter"] - 2, 1), "Q")
        day = date(year, parts.get("month", 1), parts.get("day", 1))
    except ValueError:
        return None
    if "weekly" in parts:
        return Span(date.fromordinal(day.toordinal() + 3), "W")
    return Span(day, "D" if "day" in parts else "M" if "month" in parts else "Y")


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 69 else 1900)


def _one_order(where: object, levels: list[Any], triples: list[tuple[str, ...]]) -> list[date]:
    """Dates such as 13/01/2023, if only one order of day, month and year fits them all."""
    readings = set()
    for year, month, day in ((2, 1, 0), (2, 0, 1), (0, 1, 2)):
        try:
            if all(len(t[year]) > 1 for t in triples):
                readings.add(
                    tuple(
                        date(_full_year(int(t[year])), int(t[month]), int(t[day])) for t in triples
                    )
                )
        except ValueError:
            continue
    if len(readings) != 1:
        problem = "day and month cannot be told apart" if readings else "no one order fits them all"
        raise InputError(
            f"{where} has dates such as {quoted(sorted(levels, key=shown), 3)}, where {problem}. "
            "Convert them first, with their own format: pd.to_datetime(values, format='%d/%m/%Y'), "
            "for instance, or format='%y-%m-%d'."
        )
    return list(readings.pop())
