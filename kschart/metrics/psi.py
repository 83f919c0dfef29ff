"""The population stability index between two samples."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.options import bin_rule
from kschart.inputs.reading import read_sides
from kschart.inputs.reference import Reference
from kschart.inputs.spelling import WHOLE
from kschart.metrics.baseline import profile_of
from kschart.metrics.bins import narrowed
from kschart.metrics.grouping import Grouping
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.shifts import PSIResult, measure, shifts_of
from kschart.metrics.study import Study, read_study
from kschart.parameters import documented
from kschart.stats.sample import NO_ROWS
from kschart.stats.tallying import lumped

FEW_EDGES = 25


@documented
def psi(
    expected: kt.ColumnLike | Baseline,
    actual: kt.ColumnLike,
    *,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    floor: float | None = None,
    data: kt.OneOrPair[kt.TableLike] | None = None,
    sample_weight: kt.OneOrPair[kt.ColumnLike] | None = None,
    frequency: kt.OneOrPair[kt.ColumnLike] | None = None,
    loan_id: kt.OneOrPair[kt.ColumnLike] | None = None,
    special: kt.SpecialLike | None = None,
) -> PSIResult:
    """The population stability index of `actual` against `expected`.

    The two may differ in length, so `data`, `sample_weight`, `frequency` and `loan_id` each also
    take a pair: `(for expected, for actual)`.

    Returns
    -------
    PSIResult

    Examples
    --------
    >>> round(kc.psi(["a", "a", "b", "b"], ["a", "b", "b", "b"]).psi, 4)
    0.2747
    """
    return psi_between(locals())


def psi_between(arguments: Mapping[str, Any]) -> PSIResult:
    if isinstance(saved := arguments["expected"], Baseline):
        study = read_study(
            arguments, y_score=arguments["actual"], baseline=saved, score_argument="actual"
        )
        (found, *others) = psi_by_sample(study).values()
        if others:
            raise InputError("actual has several columns. Pass one, or use csi() for several.")
        return found[WHOLE]
    rule, (expected, actual) = bin_rule(arguments), read_sides(arguments)
    profile = profile_of(Grouping(expected), Reference("none"), rule)
    if actual.merged.spans(profile.bins.breaks):
        actual = read_sides(arguments, profile.bins.breaks)[1]
    bins, rows = profile.bins, actual.rows
    plain = rows.span is not None and rows.loans is None and rows.weight is None
    plain = plain and actual.context.accounts is None
    on_values = bins.leeway is None or (bins.leeway[:, 0] == bins.edges).all()
    if plain and on_values and bins.values is None and 0 < len(bins.edges) <= FEW_EDGES:
        reach = bins.edges if bins.leeway is None else bins.leeway[:, 1]
        counted = replace(NO_ROWS, unlabelled=lumped(rows.score, bins.edges, reach))
    else:
        counted = Grouping(actual).whole
    if bins.leeway is not None:  # a label must select the same rows on both sides
        seen = [*filter(len, counted.tallies), *actual.merged.ends]
        bins = replace(bins, leeway=narrowed(bins.leeway, bins.edges, seen))
    return measure(bins, profile.counts, bins.count(counted))


def psi_by_sample(study: Study) -> dict[str, dict[Any, PSIResult]]:
    """For each score, all samples but the baseline against it."""
    if len(study.samples) < 2 and study.saved is None:
        raise InputError(
            f"by has the one sample {study.samples[0]!r}, and PSI needs two. Check the column."
        )
    study.check_compared()
    return {
        name: {
            sample: found
            for sample, found in zip(
                study.sample_names, shifts_of(profile, study.scores[name].by("by")), strict=True
            )
            if found is not None and sample != study.reference.sample
        }
        for name, profile in study.baseline.profiles.items()
    }
