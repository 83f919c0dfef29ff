"""A finding, and how it names places and the baseline."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from kschart.metrics.checks.verdicts import Topic
from kschart.metrics.review import Review
from kschart.reporting.content import Status
from kschart.wording import Words

MOST_NAMED = 6
_LOOSE_SPACE = re.compile("(?<=[一-鿿]) (?=[一-鿿])|(?<=[，。：；、（）]) | (?=[，。：；、（）])")


@dataclass(frozen=True)
class Line:
    """A row of `Report.checks`."""

    check: Topic
    score: str | None
    where: str
    status: Status
    text: str


def tidied(text: str) -> str:
    """Chinese sets a Latin name between spaces, and a Chinese one between none."""
    return _LOOSE_SPACE.sub("", text)


def some(names: Sequence[str], say: Words) -> str:
    listed, more = say.enumerated(names[:MOST_NAMED]), len(names) - MOST_NAMED
    return say("found.more", names=listed, count=more) if more > 0 else listed


def place(where: Mapping[str, Any], say: Words) -> str:
    writers: dict[str, Callable[[Any], str]] = {
        "period": say.period,
        "segment": say.bin,
        "bin": lambda label: say("found.bin", name=label),
        "grade": lambda label: say("found.grade", name=say.bin(label)),
        "sample": lambda name: say.named(None, name),
    }
    parts = (writers.get(key, str)(value) for key, value in where.items())
    return say.dotted(parts) or say("found.everyone")


def periods(review: Review, chosen: Sequence[Any], say: Words) -> str:
    """As ranges, of which the loans with no period are no part."""
    labels = [say.period(each) for each in review.periods if not pd.isna(each)]
    inside = np.isin(labels, [say.period(each) for each in chosen])
    ranges = [say.periods(labels, inside)] if inside.any() else []
    return say.enumerated(ranges + [say.period(None)] * any(map(pd.isna, chosen)))


def baseline(review: Review, say: Words) -> str:
    reference = review.study.reference
    if reference.kind == "periods":
        return periods(review, reference.names, say)
    return say("found.saved") if reference.kind == "saved" else say.named(None, reference.sample)
