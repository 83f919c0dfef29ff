"""Plain findings. Each says only what an interval or a test carries."""

from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from kschart.charts import notes
from kschart.figure.look import Look
from kschart.metrics.discrimination import discrimination
from kschart.metrics.model import Model
from kschart.metrics.views import View
from kschart.reporting.evidence import Evidence
from kschart.stats.arrays import Z_95
from kschart.stats.stability import BANDS, flag_level
from kschart.wording import Words

CUSTOMARY_KS = 0.2
MOST_NAMED = 8


def findings(evidence: Evidence, look: Look) -> list[str]:
    say, found = look.say, []
    for model in evidence.models:
        rows = evidence.summary[evidence.summary["score"] == model.name]
        views = [view for view in evidence.views if view.score_name == model.name]
        sentences = [
            *_level(rows, look),
            *_falls(rows, views, look),
            *_failing_periods(evidence, model, say),
            *_reversals(evidence, views, say),
            *_calibration(evidence, views, say),
            *_stability(evidence, rows, model.name, look),
        ]
        found += [
            say.labelled(model.name if len(evidence.models) > 1 else "", text) for text in sentences
        ]
    return [*found, *_challengers(evidence, say), *_features(evidence, say), *_gaps(evidence, say)]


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


def _falls(rows: pd.DataFrame, views: Sequence[View], look: Look) -> Iterator[str]:
    say, known = look.say, rows["ks_low"].notna().to_numpy()
    is_baseline = np.array([view.sample is view.baseline for view in views])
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


def _failing_periods(evidence: Evidence, model: Model, say: Words) -> Iterator[str]:
    """PSI cannot see a score that stops ranking, so each period's AUC is tested too."""
    if model.name not in evidence.trends:
        return
    table = evidence.trends[model.name].table
    ranking = (model.baseline if model.names_a_sample else model.first_periods).ranking
    first = discrimination(ranking, model.higher_is)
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


def _reversals(evidence: Evidence, views: Sequence[View], say: Words) -> Iterator[str]:
    tables = {view: evidence.bad_rates[view].table for view in views if view.judgeable}
    places = [
        f"{say.named(None, view.sample_name)} {label}".strip()
        for view, table in tables.items()
        for label in table.loc[table["reversal"], "bin"]
    ]
    yield say("found.reversals", bins=_some(places, say)) if places else say("found.no_reversals")


def _calibration(evidence: Evidence, views: Sequence[View], say: Words) -> Iterator[str]:
    results = {view: evidence.calibration[view] for view in views if view in evidence.calibration}
    for key, side in (("too_low", -1), ("too_high", 1)):
        samples = [
            say(
                "found.figure",
                name=_sample(view.sample_name, say),
                figure=say(
                    "found.against",
                    predicted=say.rate(each.predicted),
                    observed=say.rate(each.observed),
                ),
            )
            for view, each in results.items()
            if side * (each.p_value - 0.5) > 0.475  # 2.5% in each tail
        ]
        if samples:
            yield say(f"found.{key}", samples=_some(samples, say))


def _stability(evidence: Evidence, rows: pd.DataFrame, name: str, look: Look) -> Iterator[str]:
    say, band = look.say, look.index(BANDS[0], 2)
    moved = rows[flag_level(rows["psi"].to_numpy(), rows["psi_critical"].to_numpy()) > 0]
    if len(moved):
        yield say(
            "found.moved",
            band=band,
            samples=_figures(moved, [look.index(each) for each in moved["psi"]], say),
        )
    if name in evidence.trends:
        table = evidence.trends[name].table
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


def _challengers(evidence: Evidence, say: Words) -> Iterator[str]:
    table, champion = evidence.challengers, evidence.models[0].name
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


def _features(evidence: Evidence, say: Words) -> Iterator[str]:
    peaks, table = evidence.feature_peaks, evidence.csi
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


def _gaps(evidence: Evidence, say: Words) -> Iterator[str]:
    lacking = {
        _sample(view.sample_name, say): notes.lacking(view, say)
        for view in evidence.views
        if not view.judgeable
    }
    yield from (say.sentences(say.labelled(name, reason)) for name, reason in lacking.items())
    for trend in list(evidence.trends.values())[:1]:
        if trend.table["immature"].any():
            yield say("found.immature", periods=_periods(trend.table, trend.table["immature"], say))
    if evidence.counts[["n_unlabelled", "n_missing_score"]].to_numpy().any():
        yield say.sentences(*left_out(evidence, say))


def left_out(evidence: Evidence, say: Words) -> list[str]:
    totals = evidence.summary.groupby("score", sort=False)[
        ["n_unlabelled", "n_missing_score"]
    ].sum()
    texts = {
        str(name): say("found.left_out", unlabelled=row.iloc[0], unscored=row.iloc[1])
        for name, row in totals.iterrows()
    }
    if len(set(texts.values())) == 1:
        return list(texts.values())[:1]
    return [say.labelled(name, text) for name, text in texts.items()]
