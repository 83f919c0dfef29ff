"""The method note under a chart: what was counted, and how."""

from collections.abc import Iterable, Sequence

from kschart.inputs.options import BinRule
from kschart.inputs.spelling import WHOLE
from kschart.metrics.bins import Bins
from kschart.metrics.results import Result
from kschart.metrics.trend import TrendResult
from kschart.wording import Words


def names(everyone: Sequence[Result], say: Words, *, without: str = "") -> list[str]:
    """What tells each result from the others; nothing for a lone one."""
    varied = [
        r for r in ("score", "label", "segment") if len({getattr(e, r) for e in everyone}) > 1
    ]
    told = [role for role in ("score", "label", "sample", "segment") if role in (*varied, "sample")]
    own = ((getattr(result, role) for role in told if role != without) for result in everyone)
    return [say.dotted(say.named(None, name) for name in each if name is not None) for each in own]


def lacking(result: Result, say: Words) -> str:
    """Why a sample cannot be judged."""
    return say("gap.one_class" if result.n else "gap.no_outcomes")


def method_note(
    everyone: Sequence[Result], say: Words, *method: str, unscored_shown: bool = False
) -> str:
    """`unscored_shown` says that loans without a score have a bin, so are not left out."""
    totals = [each for each in everyone if each.segment in (None, WHOLE)] or everyone
    counts, shared = (
        [_counts(each, say, unscored_shown) for each in totals],
        names(totals, say, without="score"),
    )
    by_sample = dict(zip(shared, counts, strict=True))
    if len(set(zip(shared, counts, strict=True))) > len(by_sample):
        by_sample = dict(zip(names(totals, say), counts, strict=True))
    return say.sentences(
        *(say.labelled(name, text) for name, text in by_sample.items()),
        *directions(everyone, say),
        *_few_values(everyone, say),
        *method,
        baseline_sample(everyone, say),
        weighted(everyone, say),
        say("note.accounts") if any(result.n_accounts for result in everyone) else "",
        grouped(max(result.error_bound for result in everyone), say),
    )


def directions(results: Iterable[Result | TrendResult], say: Words) -> Iterable[str]:
    texts = {
        each.score: say(f"note.higher_is_{each.higher_is}")
        + say("note.assumed") * (each.direction_from == "assumed")
        for each in results
    }
    return _by_score(texts, say)


def _by_score(texts: dict[str, str], say: Words) -> list[str]:
    if len(set(texts.values())) == 1:
        return list(texts.values())[:1]
    return [say.labelled(name, text) for name, text in texts.items()]


def bins_of(results: Sequence[Result], counts: Iterable[int], say: Words) -> str:
    """`counts` has one entry for each result. Scores that are binned differently are named."""
    by_score: dict[str, list[int]] = {}
    for result, count in zip(results, counts, strict=False):
        by_score.setdefault(result.score, []).append(count)
    texts = {
        each.score: say("bins.grades")
        if by_grade(each)
        else binning(each.rule, by_score[each.score], say, shared=has_baseline(results))
        for each in results
        if each.score in by_score
    }
    return say("join.clauses").join(_by_score(texts, say))


def by_grade(result: Result) -> bool:
    return result.rule.keeps_apart(result.scale.levels)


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


def has_baseline(everyone: Sequence[Result]) -> bool:
    return everyone[0].baseline_sample is not None


def grouped(bound: float, say: Words) -> str:
    return say("note.grouped", bound=f"{bound:.1e}") if bound else ""


def weighted(everyone: Sequence[Result], say: Words) -> str:
    return say("note.weighted") if any(result.weighted for result in everyone) else ""


def scored_rows(result: Result, name: str, say: Words) -> str:
    """For charts that need no labels."""
    text = say("note.row_count", rows=result.n_scored)
    unscored = result.n + result.n_unlabelled + result.n_missing_score - result.n_scored
    left_out = say("note.unscored", count=unscored)
    return say.labelled(
        name, say("note.left_out", rows=text, left_out=left_out) if unscored else text
    )


def psi_bins(bins: Sequence[Bins], say: Words) -> str:
    cut = [each.n_cut for each in bins if each.values is None]
    return binning(bins[0].rule, cut, say, shared=True) if cut else say("bins.values")


def empty_bins(rule: BinRule, say: Words, *, starred: bool = True) -> str:
    text = (
        say("note.half_row") if rule.floor is None else say("note.floor", floor=f"{rule.floor:g}")
    )
    return f"* {text}" if starred else text


def baseline_sample(everyone: Sequence[Result], say: Words) -> str:
    names = [result.baseline_sample for result in everyone if result.baseline_sample is not None]
    return say("note.baseline_sample", name=say.named(None, names[0])) if names else ""


def _counts(result: Result, say: Words, unscored_shown: bool) -> str:
    text = say("note.rows", rows=result.n, bads=result.n_bad)
    if unscored_shown and result.n_missing_score:
        text = say("note.missing_bin", rows=text, count=result.n_missing_score)
    left_out = [
        say(key, count=count)
        for key, count in (
            ("note.unlabelled", result.n_unlabelled - result.n_indeterminate),
            ("note.indeterminate", result.n_indeterminate),
            ("note.unscored", 0 if unscored_shown else result.n_missing_score),
        )
        if count
    ]
    return say("note.left_out", rows=text, left_out=say.listed(left_out)) if left_out else text


def _few_values(everyone: Sequence[Result], say: Words) -> Iterable[str]:
    several = len({result.score for result in everyone}) > 1
    for name, count in {result.score: result.few_values for result in everyone}.items():
        if count:
            yield say.labelled(name if several else "", say(f"note.values_{count}"))
