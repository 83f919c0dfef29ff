"""Plain findings. Each says only what an interval or a test carries."""

from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from kschart.charts import notes
from kschart.figure.look import Look
from kschart.metrics.results import Result
from kschart.metrics.review import Review
from kschart.stats.arrays import Z_95
from kschart.stats.stability import BANDS, flag_level
from kschart.wording import Words

CUSTOMARY_KS = 0.2
MOST_NAMED = 8


def findings(review: Review, look: Look) -> list[str]:
    say, found = look.say, []
    for name in review.study.scores:
        rows = review.summary[review.summary["score"] == name]
        everyone = [each for each in review.roc.everyone if each.score == name]
        sentences = [
            *_level(rows, look),
            *_falls(rows, everyone, look),
            *_failing_periods(review, name, say),
            *_reversals(review, everyone, say),
            *_calibration(review, everyone, say),
            *_stability(review, rows, name, look),
        ]
        found += [
            say.labelled(name if len(review.study.scores) > 1 else "", text) for text in sentences
        ]
    return [*found, *_challengers(review, say), *_features(review, say), *_gaps(review, say)]


def _sample(name: Any, say: Words) -> str:
    return say.named(None, name) or say("sample.all")


def _some(names: Sequence[str], say: Words) -> str:
    listed = say.enumerated(names[:MOST_NAMED])
    return (
        say("found.more", names=listed, count=len(names) - MOST_NAMED)
        if len(names) > MOST_NAMED
        else listed
    )


def _figures(rows: pd.DataFrame, texts: Sequence[str], say: Words) -> str:
    pairs = zip(rows["sample"], texts, strict=True)
    return _some(
        [say("found.figure", name=_sample(name, say), figure=text) for name, text in pairs], say
    )


def _level(rows: pd.DataFrame, look: Look) -> Iterator[str]:
    say, rows = look.say, rows[rows["ks"].notna()]
    backwards = rows["auc_high"] < 0.5
    if backwards.any():
        yield say(
            "found.backwards",
            samples=_figures(
                rows[backwards], [f"AUC {each:.4f}" for each in rows["auc"][backwards]], say
            ),
        )
    above, below = (
        (rows["ks_low"] > CUSTOMARY_KS) & (rows["auc"] > 0.5),
        rows["ks_high"] < CUSTOMARY_KS,
    )
    for key, chosen in (("above", above), ("below", below), ("unsure", ~above & ~below)):
        own = rows[chosen & ~backwards]
        if len(own):
            samples = _figures(own, [look.index(each) for each in own["ks"]], say)
            yield say(f"found.ks_{key}", level=look.index(CUSTOMARY_KS, 2), samples=samples)


def _falls(rows: pd.DataFrame, everyone: Sequence[Result], look: Look) -> Iterator[str]:
    say, known = look.say, rows["ks_low"].notna().to_numpy()
    is_baseline = np.array([result.sample == result.baseline_sample for result in everyone])
    if not (is_baseline & known).any() or known.sum() < 2:
        return
    first, others = rows[is_baseline].iloc[0], rows[known & ~is_baseline]
    baseline, fell = _sample(first["sample"], say), False
    for name, write in (("ks", look.index), ("auc", "{:.4f}".format)):
        # An interval's middle is free of the bias that would favour the smaller sample.
        (middle, margin), (middles, margins) = (
            (
                (each[f"{name}_high"] + each[f"{name}_low"]) / 2,
                (each[f"{name}_high"] - each[f"{name}_low"]) / 2,
            )
            for each in (first, others)
        )
        fallen = others[
            (middle - middles > np.hypot(margin, margins)) & (others[name] < first[name])
        ]
        if len(fallen):
            fell, samples = True, _figures(fallen, [write(each) for each in fallen[name]], say)
            yield say(
                "found.fall",
                measure=name.upper(),
                baseline=baseline,
                figure=write(first[name]),
                samples=samples,
            )
    if not fell:
        tested = _some([_sample(name, say) for name in others["sample"]], say)
        yield say("found.no_fall", baseline=baseline, samples=tested)


def _failing_periods(review: Review, name: str, say: Words) -> Iterator[str]:
    """PSI cannot see a score that stops ranking, so each period's AUC is tested too."""
    if name not in review.trends:
        return
    table = review.trends[name].table
    first = review.on_baseline[name]
    error, first_error = (
        (each["auc_high"] - each["auc_low"]) / (2 * Z_95) for each in (table, first)
    )
    tested = (error > 0) & ~table["in_baseline"]
    if not tested.any() or np.isnan(first_error):
        return
    level = NormalDist().inv_cdf(1 - 0.025 / tested.sum())
    fallen = tested & (first["auc"] - table["auc"] > level * np.hypot(error, first_error))
    backwards = table["auc"] + level * error < 0.5
    figures = {"baseline": f"{first['auc']:.4f}", "lowest": f"{table['auc'][fallen].min():.4f}"}
    if backwards.any():
        yield say("found.backwards_periods", periods=_periods(table, backwards, say))
    if fallen.any():
        yield say("found.fallen_periods", periods=_periods(table, fallen, say), **figures)
    else:
        yield say("found.no_fallen_periods", count=tested.sum(), **figures)


def _reversals(review: Review, everyone: Sequence[Result], say: Words) -> Iterator[str]:
    tables = {
        result: review.bad_rates[result.key].table
        for result in everyone
        if result.key in review.bad_rates
    }
    places = [
        f"{say.named(None, result.sample)} {label}".strip()
        for result, table in tables.items()
        for label in table.loc[table["reversal"], "bin"]
    ]
    yield say("found.reversals", bins=_some(places, say)) if places else say("found.no_reversals")


def _calibration(review: Review, everyone: Sequence[Result], say: Words) -> Iterator[str]:
    results = {
        result: review.calibration[result.key]
        for result in everyone
        if result.key in review.calibration
    }
    for key, side in (("too_low", -1), ("too_high", 1)):
        samples = [
            say(
                "found.figure",
                name=_sample(result.sample, say),
                figure=say(
                    "found.against",
                    predicted=say.rate(each.predicted),
                    observed=say.rate(each.observed),
                ),
            )
            for result, each in results.items()
            if side * (each.p_value - 0.5) > 0.475  # 2.5% in each tail
        ]
        if samples:
            yield say(f"found.{key}", samples=_some(samples, say))


def _stability(review: Review, rows: pd.DataFrame, name: str, look: Look) -> Iterator[str]:
    say, band = look.say, look.index(BANDS[0], 2)
    moved = rows[flag_level(rows["psi"].to_numpy(), rows["psi_critical"].to_numpy()) > 0]
    if len(moved):
        yield say(
            "found.moved",
            band=band,
            samples=_figures(moved, [look.index(each) for each in moved["psi"]], say),
        )
    if name in review.trends:
        table = review.trends[name].table
        highest = look.index(table["psi"].max())
        if table["flagged"].any():
            yield say(
                "found.periods",
                band=band,
                periods=_periods(table, table["flagged"], say),
                highest=highest,
            )
        elif (table["psi"] > BANDS[0]).any():
            yield say("found.small_periods", highest=highest)
        elif (table["psi"].notna() & ~table["in_baseline"]).any():
            yield say("found.no_periods", highest=highest)


def _periods(table: pd.DataFrame, chosen: "pd.Series[bool]", say: Words) -> str:
    return say.periods([say.period(each) for each in table["period"]], chosen.to_numpy())


def _challengers(review: Review, say: Words) -> Iterator[str]:
    table, champion = review.challengers, next(iter(review.study.scores))
    if table is None:
        yield say("found.no_pairs")
        return
    for name, rows in table.groupby("score", sort=False):
        better, worse = rows["auc_diff_low"] > 0, rows["auc_diff_high"] < 0
        for key, chosen in (("better", better), ("worse", worse), ("level", ~better & ~worse)):
            if chosen.any():
                samples = _figures(
                    rows[chosen], [f"{each:+.4f}" for each in rows["auc_diff"][chosen]], say
                )
                yield say(f"found.{key}", challenger=name, champion=champion, samples=samples)


def _features(review: Review, say: Words) -> Iterator[str]:
    peaks, table = review.feature_peaks, review.csi
    if peaks is None or table is None or table["in_baseline"].all():
        return
    flagged = peaks.loc[peaks["flagged"], "feature"].tolist()
    key = "found.features" if flagged else "found.no_features"
    yield say(key, features=_some(flagged, say), flagged=len(flagged), count=len(peaks))
    # Where the critical value is above the band, one test in twenty is flagged by chance.
    small = (table["psi_critical"] > BANDS[0]) & ~table["in_baseline"]
    by_chance = (1 - 0.95 ** small.groupby(table["feature"]).sum()).sum()
    if flagged and by_chance >= 0.5:
        yield say("found.features_by_chance", count=max(round(by_chance), 1))


def _gaps(review: Review, say: Words) -> Iterator[str]:
    lacking = {
        _sample(result.sample, say): notes.lacking(result, say)
        for result in review.roc.everyone
        if result.key not in review.roc
    }
    yield from (say.sentences(say.labelled(name, reason)) for name, reason in lacking.items())
    for trend in list(review.trends.values())[:1]:
        if trend.table["immature"].any():
            yield say("found.immature", periods=_periods(trend.table, trend.table["immature"], say))
    if review.counts[["n_unlabelled", "n_missing_score"]].to_numpy().any():
        yield say.sentences(*left_out(review, say))


def left_out(review: Review, say: Words) -> list[str]:
    totals = review.summary.groupby("score", sort=False)[["n_unlabelled", "n_missing_score"]].sum()
    texts = {
        str(name): say("found.left_out", unlabelled=row.iloc[0], unscored=row.iloc[1])
        for name, row in totals.iterrows()
    }
    if len(set(texts.values())) == 1:
        return list(texts.values())[:1]
    return [say.labelled(name, text) for name, text in texts.items()]
