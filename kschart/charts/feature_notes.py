"""What the charts of features say of their method."""

from collections.abc import Sequence

from kschart.charts import notes
from kschart.metrics.feature import Cells, FeatureResult
from kschart.wording import Words


def sample_names(cells: Cells, say: Words) -> list[str]:
    return [say.named(None, each) for each in cells.names.get("sample", [None] * len(cells))]


def method_note(
    features: Sequence[FeatureResult], say: Words, *more: str, shown: Sequence[int] | None = None
) -> str:
    cells, counts = features[0].cells, features[0].counts
    counts = counts if shown is None else counts[list(shown)]
    rows, bads, unlabelled = (
        int(each.loans.sum()) for each in (counts.labelled, counts.bads, counts.unlabelled)
    )
    counted = say("note.rows", rows=rows, bads=bads)
    if not cells.labelled or "period" in cells.names:
        counted = say("note.row_count", rows=rows + unlabelled)
    elif unlabelled:
        left_out = say("note.unlabelled", count=unlabelled)
        counted = say("note.left_out", rows=counted, left_out=left_out)
    baseline = cells.reference.sample
    return say.sentences(
        counted,
        "" if baseline is None else say("note.baseline_sample", name=say.named(None, baseline)),
        *binning(features, say),
        *more,
        say("note.weighted") * cells.weighted,
    )


def binning(features: Sequence[FeatureResult], say: Words) -> list[str]:
    """A sentence for each way in which bins were made."""
    cut: dict[str, list[FeatureResult]] = {}
    for each in features:
        if each.bins.rule.given or each.bins.values is None:
            cut.setdefault(each.bins.rule.strategy, []).append(each)
    shared = features[0].cells.reference.kind != "none"
    texts = [
        say("bins.own")
        if own[0].bins.rule.given
        else notes.binning(own[0].bins.rule, (e.n_ordered for e in own), say, shared=shared)
        for own in cut.values()
    ]
    pooled = any(each.bins.pooled and not each.bins.rule.given for each in features)
    return [*(texts or [say("bins.values")]), say("bins.pooled") * pooled]
