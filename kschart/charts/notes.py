"""The method note under a chart: what was counted, and how."""

from collections.abc import Iterable, Mapping, Sequence

from kschart.inputs.options import BinRule
from kschart.metrics.reference import PSIRule, Reference
from kschart.metrics.views import View
from kschart.stats.arrays import Direction
from kschart.wording import Words


def view_names(views: Sequence[View], say: Words) -> list[str]:
    """What tells each view from the others; nothing for a lone one."""
    several_scores = len({view.score_name for view in views}) > 1
    return [
        say.named(view.score_name if several_scores else None, view.sample_name) for view in views
    ]


def lacking(view: View, say: Words) -> str:
    """Why a sample cannot be judged."""
    return say("gap.one_class" if len(view.ranking.all) else "gap.no_outcomes")


def method_note(
    views: Sequence[View], say: Words, *method: str, unscored_shown: bool = False
) -> str:
    """`unscored_shown` says that loans without a score have a bin, so are not left out."""
    counts = [_counts(view, say, unscored_shown) for view in views]
    by_sample = dict(
        zip((say.named(None, view.sample_name) for view in views), counts, strict=True)
    )
    if len(set(zip((view.sample_name for view in views), counts, strict=True))) > len(by_sample):
        by_sample = dict(zip(view_names(views, say), counts, strict=True))
    return say.sentences(
        *(say.labelled(name, text) for name, text in by_sample.items()),
        *directions({view.score_name: view.higher_is for view in views}, say),
        *_few_values(views, say),
        *method,
        baseline_sample(views, say),
        weighted(views, say),
        grouped(max(view.error_bound for view in views), say),
    )


def directions(by_score: Mapping[str, Direction], say: Words) -> Iterable[str]:
    if len(set(by_score.values())) == 1:
        return [say(f"note.higher_is_{next(iter(by_score.values()))}")]
    return [say.labelled(name, say(f"note.higher_is_{way}")) for name, way in by_score.items()]


def binning(rule: BinRule, counts: Iterable[int], say: Words, *, shared: bool = False) -> str:
    """`counts` are the numbers of bins that came out, which ties can make fewer than asked."""
    found = sorted(set(counts))
    count = str(found[0]) if len(found) == 1 else f"{found[0]}–{found[-1]}"
    text = say("bins.one") if found == [1] else say(f"bins.{rule.strategy}", count=count)
    return (
        say("bins.on_baseline", bins=text)
        if shared and rule.strategy in ("quantile", "uniform")
        else text
    )


def has_samples(views: Sequence[View]) -> bool:
    return views[0].sample_name is not None


def grouped(bound: float, say: Words) -> str:
    return say("note.grouped", bound=f"{bound:.1e}") if bound else ""


def weighted(views: Sequence[View], say: Words) -> str:
    tallies = (tally for view in views for tally in (view.ranking.all, view.sample.unlabelled))
    return say("note.weighted") if any(tally.weighted for tally in tallies) else ""


def scored_rows(view: View, name: str, say: Words) -> str:
    """For charts that need no labels."""
    text, unscored = (
        say("note.row_count", rows=view.sample.scored.loans),
        int(view.sample.all_unscored.loans),
    )
    left_out = say("note.unscored", count=unscored)
    return say.labelled(
        name, say("note.left_out", rows=text, left_out=left_out) if unscored else text
    )


def psi_bins(rule: PSIRule, references: Sequence[Reference], say: Words) -> str:
    cut = [len(each.edges) + 1 for each in references if each.values is None]
    return binning(rule.bins, cut, say, shared=True) if cut else say("bins.values")


def empty_bins(rule: PSIRule, say: Words, *, starred: bool = True) -> str:
    text = (
        say("note.half_row") if rule.floor is None else say("note.floor", floor=f"{rule.floor:g}")
    )
    return f"* {text}" if starred else text


def baseline_sample(views: Sequence[View], say: Words) -> str:
    names = [view.baseline_name for view in views if view.baseline_name is not None]
    return say("note.baseline_sample", name=say.named(None, names[0])) if names else ""


def _counts(view: View, say: Words, unscored_shown: bool) -> str:
    sample = view.sample
    text = say("note.rows", rows=view.ranking.all.loans, bads=view.ranking.bad.loans)
    if unscored_shown and sample.n_missing_score:
        text = say("note.missing_bin", rows=text, count=sample.n_missing_score)
    left_out = [
        say(key, count=count)
        for key, count in (
            ("note.unlabelled", sample.n_unlabelled),
            ("note.unscored", 0 if unscored_shown else sample.n_missing_score),
        )
        if count
    ]
    return say("note.left_out", rows=text, left_out=say.listed(left_out)) if left_out else text


def _few_values(views: Sequence[View], say: Words) -> Iterable[str]:
    several = len({view.score_name for view in views}) > 1
    for name, baseline in {view.score_name: view.baseline for view in views}.items():
        values = baseline.ranking.all.distinct(2)
        if values is not None and len(values):
            yield say.labelled(name if several else "", say(f"note.values_{len(values)}"))
