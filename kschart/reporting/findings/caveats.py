"""What the checks rest on, and what they could not cover."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import compress
from typing import get_args

from kschart.charts import notes
from kschart.metrics.checks.verdicts import Check, Topic
from kschart.metrics.review import Review
from kschart.points import Points
from kschart.reporting.findings import names
from kschart.reporting.findings.names import Line
from kschart.wording import Words


def of_data(review: Review, checks: Sequence[Check], say: Words) -> Iterator[Line]:
    if review.full and (label := review.full.labels[0]):
        yield Line("data", None, "", "unknown", say("found.first_label", label=label))
    yield from _directions(review, say)
    yield from _unjudged(review, checks, say)
    if review.immature.any():
        young = immature_periods(review, say)
        key = "found.immature_pd" if review.predictors else "found.immature"
        yield Line("data", None, young, "unknown", say(key, periods=young))
    if texts := left_out(review, say):
        yield Line("data", None, "", "unknown", say.sentences(*texts))
    if review.accounts is None:
        yield Line("data", None, "", "unknown", say("found.independent"))
    else:
        yield Line("data", None, "", "ok", say("found.accounts", **review.accounts))
    if review.correlation and review.calibration:
        text = say("found.correlation", correlation=say.rate(review.correlation))
        yield Line("calibration", None, "", "ok", text)


def scales(review: Review, say: Words) -> Iterator[str]:
    """How each score that is no probability became one."""
    for name in review.predictors:
        meaning, score = review.study.table.scores[name].scale.meaning, say.score(name)
        if isinstance(meaning, Points):
            numbers = {key: f"{each:g}" for key, each in asdict(meaning).items()}
            yield say("method.scale.points", score=score, **numbers)
        elif meaning not in (None, "probability"):
            kind = "grades" if isinstance(meaning, tuple) else meaning
            yield say(f"method.scale.{kind}", score=score)


def of_sections(
    review: Review, empty: Sequence[str], unasked: Sequence[str], say: Words
) -> Iterator[Line]:
    if not review.has_outcomes:
        yield Line("discrimination", None, "", "unknown", say("found.no_outcomes"))
    # A pack's sections come and go with its alerts and its outcomes.
    for key in () if review.monitoring else empty:
        text = say("found.no_section", name=say(f"section.{key}"), needs=say(f"needs.{key}"))
        yield Line(
            next((t for t in get_args(Topic) if t == key), "data"), None, "", "unknown", text
        )
    for name in review.study.scores:
        said = not review.has_outcomes or ("calibration" in empty and not review.monitoring)
        if not said and name not in review.predictors:
            yield Line("calibration", name, "", "unknown", say("found.no_pd"))
    if unasked:
        titles = say.enumerated(say(f"section.{key}") for key in unasked)
        yield Line("data", None, "", "unknown", say("found.unasked", names=titles))


def immature_periods(review: Review, say: Words) -> str:
    return names.periods(review, list(compress(review.periods, review.immature)), say)


def left_out(review: Review, say: Words) -> list[str]:
    totals = review.summary.groupby("score", sort=False)[["n_unlabelled", "n_missing_score"]].sum()
    if not review.has_outcomes:  # the pack's table of volumes has the loans without a score
        return []
    texts = {
        str(name): say(
            "found.left_out",
            counts=say.listed(
                say(key, count=count)
                for key, count in zip(("note.unlabelled", "note.unscored"), row, strict=True)
                if count
            ),
        )
        for name, row in totals.iterrows()
        if row.any()
    }
    if len(set(texts.values())) == 1 and len(texts) == len(totals):
        return list(texts.values())[:1]
    return [say.labelled(name, text) for name, text in texts.items()]


def _directions(review: Review, say: Words) -> Iterator[Line]:
    for name, profile in review.study.baseline.profiles.items():
        grounds = profile.direction_from
        if grounds in ("baseline", "all rows", "assumed"):
            text = say(
                f"found.direction.{grounds}",
                direction=say(f"note.higher_is_{profile.higher_is}"),
                baseline=names.baseline(review, say),
            )
            yield Line("data", name, "", "unknown" if grounds == "assumed" else "ok", text)


def _unjudged(review: Review, checks: Sequence[Check], say: Words) -> Iterator[Line]:
    tested, several = {(check.rule.name, check.score) for check in checks}, review.study.samples[1:]
    for each in review.roc.everyone if review.has_outcomes else ():
        where = say.named(None, each.sample) or say("sample.all")
        if each.sample in review.tiny_samples:
            reason = say("found.tiny")
        elif each.key not in review.roc:
            reason = notes.lacking(each, say)
        elif min(each.n_bad, each.n - each.n_bad) < 2:
            reason = say("found.single")
        else:
            continue
        text = say.sentences(say.labelled(where, reason))
        yield Line("discrimination", each.score, where, "unknown", text)
    if review.tiny_periods:
        where = names.periods(review, review.tiny_periods, say)
        yield Line(
            "data", None, where, "unknown", say.sentences(say.labelled(where, say("found.tiny")))
        )
    for name in review.trends:
        if review.has_outcomes and ("auc_period", name) not in tested:
            yield Line("discrimination", name, "", "unknown", say("found.no_later_auc"))
        if ("psi_period", name) not in tested:
            yield Line("stability", name, "", "unknown", say("found.no_later_psi"))
    if several and not review.psi and not review.study.groups["by"].ordered:
        yield Line("stability", None, "", "unknown", say("found.segments"))
    if review.has_outcomes and review.challengers is None and len(review.study.scores) > 1:
        yield Line("discrimination", None, "", "unknown", say("found.no_pairs"))
