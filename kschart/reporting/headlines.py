"""The result of a figure in one line, for the title of its slide."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd

from kschart.figure.look import Look
from kschart.metrics.shifts import PSIResult
from kschart.metrics.trend import TrendResult
from kschart.wording import Words

MOST_NAMED = 4


def _bad_rate_span(result: Any, look: Look) -> str:
    rates = result.table["bad_rate"].iloc[: result.n_bins].dropna()
    return look.say(
        "join.range", first=look.say.rate(rates.iloc[0], 1), last=look.say.rate(rates.iloc[-1], 1)
    )


_FIGURES: dict[str, Callable[[Any, Look], str]] = {
    "distribution": lambda each, look: look.say("headline.of", part=each.n_bad, whole=each.n),
    "ks": lambda each, look: look.index(each.ks),
    "roc": lambda each, _: f"{each.auc:.4f}",
    "gains": lambda each, _: f"{each.accuracy_ratio:.4f}",
    "lift": lambda each, _: f"{each.lift_at(0.1):.2f}",
    "bad_rate": _bad_rate_span,
    "calibration": lambda each, look: (
        f"{look.say.rate(each.predicted)} / {look.say.rate(each.observed)}"
    ),
    "swap_set": lambda each, look: (
        look.say("swap.unknown") if pd.isna(each.change) else look.say.points(each.change)
    ),
    "cutoff": lambda each, look: (
        f"{look.say.rate(each.approval_rate, 1)} / {look.say.rate(each.approved_bad_rate)}"
    ),
}


def of_results(name: str, results: Sequence[Any], look: Look) -> str:
    """One score across its samples; or several scores, on the last sample."""
    say, subject = look.say, look.say(f"headline.{name}")
    if len({each.score for each in results}) == 1:
        named = [(say.named(None, each.sample), each) for each in results]
    else:
        last = results[-1].sample
        named = [(each.score, each) for each in results if each.sample == last]
        if last is not None:
            subject = say("headline.on", subject=subject, sample=say.named(None, last))
    return _listed(subject, [(label, _FIGURES[name](each, look)) for label, each in named], say)


def of_shifts(shifts: Mapping[Any, PSIResult], baseline: Any, look: Look) -> str:
    say = look.say
    figures = [
        (say.named(None, name), look.index(each.psi) + say("headline.flagged") * each.flagged)
        for name, each in shifts.items()
    ]
    return _listed(say("headline.psi", baseline=say.named(None, baseline)), figures, say)


def of_trends(trends: Sequence[TrendResult], look: Look) -> str:
    table = pd.concat([each.table for each in trends], ignore_index=True)

    def place(row: Any) -> str:
        period = look.say.period(row["period"])
        return look.say.dotted([period, row["score"]]) if len(trends) > 1 else period

    return _peak("headline.psi_trend", table, "period", place, look)


def of_features(table: pd.DataFrame, look: Look) -> str:
    text = _peak("headline.csi", table, "feature", lambda row: str(row["feature"]), look)
    across = look.say("headline.by_period" if "period" in table else "headline.by_sample")
    return look.say.labelled(across, text)


def _peak(key: str, table: pd.DataFrame, unit: str, text: Callable[[Any], str], look: Look) -> str:
    measured = table.dropna(subset="psi")
    if measured["psi_critical"].notna().any():  # the baseline's own rows are not tested
        measured = measured.dropna(subset="psi_critical")
    flagged = measured[measured["flagged"]]
    rows = flagged if len(flagged) else measured
    worst = rows.iloc[rows["psi"].argmax()]
    return look.say(
        key,
        flagged=flagged[unit].nunique(dropna=False),
        count=measured[unit].nunique(dropna=False),
        psi=look.index(worst["psi"]),
        where=text(worst),
    )


def _listed(subject: str, figures: Sequence[tuple[str, str]], say: Words) -> str:
    texts = [f"{name} {figure}".lstrip() for name, figure in figures]
    if len(texts) > MOST_NAMED:
        texts = [*texts[: MOST_NAMED - 1], "…", texts[-1]]
    return say.labelled(subject, say.listed(texts))
