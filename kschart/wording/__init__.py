"""All wording, by topic, in English and Chinese side by side, and the ways figures are written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from kschart.config import get_config
from kschart.inputs.periods import period_text
from kschart.inputs.spelling import GROUP_JOIN, LEFT, MISSING, OTHER, SAVED, UNSEEN, WHOLE, shown
from kschart.stats.arrays import Array
from kschart.wording import (
    backtests,
    charts,
    common,
    explorers,
    features,
    findings,
    notes,
    pack,
    panels,
    report,
    results,
    strategy,
)

LANGUAGES = ("en", "zh")
_TOPICS = (
    backtests,
    charts,
    common,
    explorers,
    features,
    findings,
    notes,
    pack,
    panels,
    report,
    results,
    strategy,
)
CATALOGUES: dict[str, dict[str, str]] = {
    lang: {key: texts[at] for topic in _TOPICS for key, texts in topic.WORDS.items()}
    for at, lang in enumerate(LANGUAGES)
}
NO_VALUE = "–"
_OWN_NAMES = {
    MISSING: "bin.missing",
    UNSEEN: "bin.unseen",
    OTHER: "bin.other",
    WHOLE: "sample.all",
    LEFT: "bin.left",
    SAVED: "sample.saved",
}
_ROUNDING = 1e-12  # what is left of a difference of equal sums


def fixed(value: float, places: int) -> str:
    """So many decimals, except that a figure too small for them never reads as zero."""
    if np.isnan(value):
        return NO_VALUE
    if abs(value) < _ROUNDING:
        return "0"
    text, least = f"{value:.{places}f}", f"{10.0**-places:.{places}f}"
    return text if float(text) else f"<{least}" if value > 0 else f">-{least}"


@dataclass(frozen=True)
class Words:
    lang: str

    def __call__(self, key: str, /, **values: Any) -> str:
        return CATALOGUES[self.lang][key].format(**values)

    def listed(self, parts: Iterable[str]) -> str:
        return self("join.list").join(parts)

    def enumerated(self, names: Iterable[str]) -> str:
        return self("join.items").join(names)

    def dotted(self, parts: Iterable[str]) -> str:
        return " · ".join(parts)

    def sentences(self, *parts: str) -> str:
        return "".join(self("join.sentence", text=part) for part in parts if part).rstrip()

    def labelled(self, name: str, text: str) -> str:
        return self("join.label", name=name, text=text) if name else text

    def bin(self, label: str) -> str:
        """Translate the names that kschart made, and leave the user's as typed."""
        parts = label.split(GROUP_JOIN)
        return GROUP_JOIN.join(self(_OWN_NAMES[e]) if e in _OWN_NAMES else e for e in parts)

    def named(self, score: str | None, sample: Any) -> str:
        names = [] if score is None else [score]
        return self.dotted(names if sample is None else [*names, self.bin(shown(sample))])

    def score(self, name: str) -> str:
        return self("name.score") if name == "score" else name

    def period(self, key: Any) -> str:
        return self("period.none") if pd.isna(key) else self.bin(period_text(key))

    def periods(self, labels: Sequence[str], chosen: Array) -> str:
        """The chosen periods, with unbroken stretches given by their ends."""
        places = np.flatnonzero(chosen)
        stretches = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
        return self.enumerated(
            self("join.range", first=labels[each[0]], last=labels[each[-1]])
            if len(each) > 1
            else labels[each[0]]
            for each in stretches
        )

    def index(self, value: float, percent: bool, places: int = 4) -> str:
        """A KS or a PSI: 0.3759, or 37.59 with `percent`."""
        scaled, decimals = (value * 100, places - 2) if percent else (value, places)
        # The short labels inside charts have no room for a sign.
        return (
            fixed(scaled, decimals) if places >= 4 or np.isnan(value) else f"{scaled:.{decimals}f}"
        )

    def rate(self, value: float, places: int = 2) -> str:
        if np.isnan(value):
            return NO_VALUE
        return f"{0:.{places}%}" if abs(value) < _ROUNDING else f"{fixed(value * 100, places)}%"

    def points(self, value: float) -> str:
        """A difference of rates, in percentage points, with its sign."""
        return "+" * (value >= _ROUNDING) + fixed(value * 100, 2).replace("-", "−")

    def p_value(self, value: float) -> str:
        return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def printed(key: str, /, **values: Any) -> str:
    """Part of a result's `repr`, in the configured language."""
    return Words(get_config()["lang"])(f"result.{key}", **values)
