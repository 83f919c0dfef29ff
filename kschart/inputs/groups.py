"""Samples and segments: which rows belong to which, and in what order they come."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.coding import looked_up
from kschart.inputs.columns import Column
from kschart.inputs.dates import MONTHS, check_no_placeholder, read_spans
from kschart.inputs.options import MOST_SAMPLES
from kschart.inputs.spelling import MISSING, Token, natural_order, nearest, quoted, shown, token
from kschart.stats.arrays import Array, Floats

_USUAL_NAMES = [
    re.compile(rf"(?:{names})(?:set|sample|data|period|期|集|样本集?|樣本|数据集?)?\d*")
    for names in (
        "reference|ref|baseline|expected|initial|prior|before|old|基准|基準|参照|參照",
        "train|training|trn|dev|development|is|ins|insample|intime|build|训练|訓練|开发|開發|建模",
        "val|valid|validation|validate|验证|驗證",
        "test|testing|tst|holdout|oos|outofsample|测试|測試",
        "(?:oot|outoftime|时间外|時間外|跨时间|跨時間|跨期|样本外)(?:test|validation|验证|测试|驗證)?",
        "current|analysis|monitoring|actual|after|new|当前|當前|线上|線上|监控|監控",
    )
]
_REFERENCE, _TRAIN, _CURRENT = 0, 1, 5
_UNUSUAL = (len(_USUAL_NAMES), False)


@dataclass(frozen=True)
class Groups:
    """Row `i` belongs to `keys[codes[i]]`. A last key of `None` holds the rows with no value."""

    codes: Array
    keys: list[Any]
    freq: str | None = None  # set where the keys are periods of the calendar
    grain: str | None = None  # the shortest period that the dates could be grouped by
    ordered: bool = False  # samples, of which the first is the baseline, rather than segments

    @property
    def labels(self) -> list[Any]:
        """The keys as results and tables hold them."""
        return [MISSING if key is None else key for key in self.keys]

    @property
    def names(self) -> list[str]:
        return [shown(label) for label in self.labels]

    def position(self, argument: str, wanted: object) -> int:
        return position_among(argument, wanted, self.labels)


def position_among(argument: str, wanted: object, keys: Sequence[Any]) -> int:
    tokens = [token(key) for key in keys]
    if token(wanted) in tokens:
        return tokens.index(token(wanted))
    raise InputError(
        f"{argument}={wanted!r} is not among {quoted(keys, 12)}.{nearest(wanted, keys)}"
    )


def read_samples(column: Column, loans: Floats | None) -> Groups:
    if column.levels is None:
        _refuse_ids(column, column.take(slice(20_000)).coded()[1])
    codes, levels = column.coded()
    _refuse_ids(column, levels, len(column) if loans is None else int(loans.sum()))
    tokens = [token(level) for level in levels]
    spelled: dict[Token, Any] = {
        each: level for each, level in zip(tokens, levels, strict=True) if each is not None
    }
    order = own_order(column, levels) or _by_date(column, spelled) or _by_name(list(spelled))
    found = grouped(codes, levels, order or label_order(list(spelled)), loans)
    return replace(found, ordered=bool(order))


def own_order(column: Column, levels: Sequence[Any]) -> list[Token] | None:
    """A categorical's order. The alphabetical one that `astype("category")` makes is not one."""
    texts = [str(level) for level in levels]
    if column.ordered or (column.categorical and texts != sorted(texts)):
        return [each for each in dict.fromkeys(map(token, levels)) if each is not None]
    return None


def label_order(tokens: Sequence[Token]) -> list[Token]:
    if all(each in MONTHS for each in tokens):
        return sorted(tokens, key=lambda each: MONTHS[str(each)])
    if any(isinstance(each, str) and re.fullmatch(r"\d+\.\d+", each) for each in tokens):
        return sorted(tokens, key=lambda each: natural_order(shown(each)))  # 1.9, then 1.10
    return sorted(tokens, key=natural_order)


def grouped(
    codes: Array, levels: Sequence[Any], order: list[Token], loans: Floats | None = None
) -> Groups:
    """Merge the spellings of each token; the commonest one names the group."""
    places = {each: at for at, each in enumerate(order)}
    place_of_level = [places.get(token(level), len(order)) for level in levels]
    merging = len(set(place_of_level)) < len(levels)
    counts = np.bincount(codes + 1, loans)[1:] if merging else np.zeros(len(levels))
    ranked = sorted(range(len(levels)), key=lambda at: (counts[at], shown(levels[at])))
    names = {place_of_level[at]: _tidy(levels[at]) for at in ranked}
    return with_missing(codes, place_of_level, [names[at] for at in range(len(order))])


def with_missing(codes: Array, place_of_level: Sequence[int] | Array, keys: list[Any]) -> Groups:
    """Map levels to their places. The place `len(keys)`, and the code -1, mean missing."""
    table = np.append(place_of_level, len(keys)).astype(np.min_scalar_type(len(keys) + 1))
    places = looked_up(table, codes)
    return Groups(places, [*keys, None] if places.max() == len(keys) else keys)


def _tidy(level: Any) -> Any:
    if isinstance(level, float) and level.is_integer():
        return int(level)
    return shown(level) if isinstance(level, str | bytes) else level


def _refuse_ids(column: Column, levels: Sequence[Any], rows: int = 0) -> None:
    if len(levels) > MOST_SAMPLES or len(levels) == rows > 20:
        raise InputError(
            f"{column} has {len(levels):,} or more distinct values ({quoted(levels, 3)}), "
            f"like an ID; the limit is {MOST_SAMPLES} samples, of more than one row. "
            "Pass a column such as train/test, or group its values first."
        )


def _by_date(column: Column, spelled: dict[Token, Any]) -> list[Token] | None:
    try:
        spans = read_spans(column, list(spelled.values()))
    except InputError:  # samples need not be dates: "01-05" may be a range of days overdue
        return None
    days = {each: span.day for each, span in zip(spelled, spans, strict=True) if span}
    if len(days) < len(spelled):
        return None
    check_no_placeholder(column, list(spelled.values()), list(filter(None, spans)))
    return sorted(days, key=lambda each: days[each])


def _by_name(tokens: list[Token]) -> list[Token] | None:
    """The order that the usual names of samples give, if they give one."""
    usual = {each: _usual_rank(str(each)) for each in tokens}
    ranks = {rank for rank, _ in usual.values()} - {_UNUSUAL[0]}
    if len(ranks) < 2:
        # Without a counterpart, "new build", "old" and "线上" are segments.
        usual = {
            each: _UNUSUAL if found[1] or found[0] in (_REFERENCE, _CURRENT) else found
            for each, found in usual.items()
        }
    order = sorted(label_order(tokens), key=lambda each: usual[each])
    others = [each for each in order if usual[each] == _UNUSUAL]
    if len(others) == len(order):
        return None
    if not others or usual[order[0]][0] <= _TRAIN:
        return order
    # A test or out-of-time sample is never the baseline while another could be.
    return [*others, *order[:-1]] if len(others) == 1 else None


def _usual_rank(name: str) -> tuple[int, bool]:
    """Which of the usual names it ends in, and whether a prefix comes first, as in X_train."""
    words = re.findall(r"[a-z0-9]+|[^\W_]", name)
    for start in range(min(len(words), 12)):
        for rank, names in enumerate(_USUAL_NAMES):
            if names.fullmatch("".join(words[start:])):
                return rank, start > 0
    return _UNUSUAL
