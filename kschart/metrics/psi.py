"""The population stability index between two samples."""

from dataclasses import replace
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.features import Feature, as_categories, read_features
from kschart.inputs.groups import NO_SAMPLE
from kschart.inputs.options import BinsLike
from kschart.inputs.request import Request
from kschart.inputs.scores import Scale
from kschart.inputs.source import is_name
from kschart.inputs.spelling import token
from kschart.metrics.reference import PSIResult, PSIRule, Reference, psi_rule
from kschart.metrics.spreads import spread_for, spreads_of
from kschart.parameters import documented


@documented
def psi(
    expected: Any,
    actual: Any,
    *,
    bins: BinsLike = 10,
    strategy: str = "quantile",
    floor: float | None = None,
    data: Any = None,
    sample_weight: Any = None,
    frequency: Any = None,
) -> PSIResult:
    """The population stability index of `actual` against `expected`.

    The two may differ in length, so `data`, `sample_weight` and `frequency` each also take a
    pair: `(for expected, for actual)`.

    Returns
    -------
    PSIResult

    Examples
    --------
    >>> round(kc.psi(["a", "a", "b", "b"], ["a", "b", "b", "b"]).psi, 4)
    0.2747
    """
    return psi_between(
        expected,
        actual,
        Request(None, None, data, sample_weight, frequency),
        psi_rule(bins, strategy, floor),
    )


def psi_between(expected: Any, actual: Any, shared: Request, rule: PSIRule) -> PSIResult:
    before, after = _side(shared, 0, "expected", expected), _side(shared, 1, "actual", actual)
    if (before.categories is None) != (after.categories is None):
        worded, numeric = (before, after) if after.categories is None else (after, before)
        assert worded.categories is not None
        has_codes = any(isinstance(token(key), float) for key in worded.categories.keys)
        if not (has_codes or np.isnan(numeric.numbers).all()):
            raise InputError(
                f"{worded.where} holds categories but {numeric.where} holds numbers. "
                "Pass the same variable on both sides."
            )
        before, after = (
            side if side is worded else as_categories(side) for side in (before, after)
        )
    scale = Scale(single=before.scale.single or after.scale.single)
    if before.scale.single != after.scale.single:  # or 0.1 would differ from 0.1
        before, after = (
            replace(side, numbers=scale.held(side.numbers * 1.0)) for side in (before, after)
        )
    baseline = spreads_of(before)[0]
    reference = Reference(baseline, rule, scale)
    return reference.measure(spread_for(reference, after))


def psi_by_sample(
    request: Request, rule: PSIRule
) -> tuple[list[Any], dict[str, dict[Any, PSIResult]]]:
    """The samples' names, and all but the baseline against it, for each column."""
    features = read_features(request, text_codes=False)
    results = {}
    for feature in features:
        by = feature.context.by
        assert by is not None
        names = [NO_SAMPLE if key is None else key for key in by.keys]
        if len(names) < 2:
            raise InputError(
                f"by has the one sample {names[0]!r}, and PSI needs two. Check the column."
            )
        first = 0 if request.baseline is None else by.position("baseline", request.baseline)
        spreads = spreads_of(feature, by)
        reference = Reference(spreads[first], rule, feature.scale, names[first])
        results[feature.name] = {
            names[at]: reference.measure(spread) for at, spread in enumerate(spreads) if at != first
        }
    return names, results


def _side(shared: Request, side: int, argument: str, held: Any) -> Feature:
    def own(given: Any) -> Any:
        is_pair = isinstance(given, tuple | list) and len(given) == 2
        return (
            given[side] if is_pair and not all(isinstance(x, int | float) for x in given) else given
        )

    data, weight, frequency = own(shared.data), own(shared.sample_weight), own(shared.frequency)
    named = any(is_name(each) for each in (held, weight, frequency))
    request = Request(
        None, held, data if named else None, weight, frequency, score_argument=argument
    )
    features = read_features(request, text_codes=False)
    if len(features) > 1:
        raise InputError(
            f"{argument} has {len(features)} columns. Pass one, or use csi() for several."
        )
    return features[0]
