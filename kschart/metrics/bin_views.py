"""One call's features, from which an editor asks for other bins again and again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from kschart.errors import InputError
from kschart.inputs.dates import read_days
from kschart.inputs.options import MOST_FEATURE_BINS, bin_rule
from kschart.inputs.spelling import MISSING, token
from kschart.metrics.baseline import Profile, check_edges
from kschart.metrics.bins import Bins
from kschart.metrics.feature import FeatureResult
from kschart.metrics.feature_binning import outcome_bins
from kschart.metrics.screening import feature_of, read_feature_study, screened, strongest_first

Groups: TypeAlias = list[list[str]]

STEPS = 100  # places for an edge, by the baseline's quantiles


class BinViews:
    """`choose` a feature, and the rest is about that one.

    Attributes
    ----------
    ranked : list of FeatureResult
        With the call's own bins, highest IV first.
    steps : list of float
        Where an edge may stand. Dates are days from 1970.
    categories : list of str
        What may be grouped; empty where the feature is cut at edges.
    """

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        self._arguments, self._study = arguments, read_feature_study(arguments)
        if self._study.reference.kind == "saved":
            raise InputError(
                "baseline is a saved one, whose bins are fixed. Pass its rows as a sample of by=."
            )
        self.ranked = strongest_first(screened(self._study, progress=True))
        self._first = {each.name: each for each in self.ranked}

    def choose(self, name: str) -> None:
        self._grouping, self._profile = self._study.feature(name, ["by"])
        profile, first = self._profile, self._first[name]
        self.categories = _categories(profile)
        plain = replace(profile.rule, strategy="quantile", edges=None, groups=None, asked=STEPS)
        self.steps = (
            [] if self.categories else edges_in(outcome_bins(replace(profile, rule=plain))[0])
        )
        self._cells = first.cells

    def result(self, bins: Sequence[Any] | None) -> FeatureResult:
        """With these edges or groups, as `bins=` takes them; `None` for the call's own."""
        name = self._profile.name
        if bins is None:
            return self._first[name]
        arguments = {**self._arguments, "bins": {name: bins}}
        rule = bin_rule(arguments).of(name)
        if rule.count > MOST_FEATURE_BINS:
            raise InputError(f"A feature has at most {MOST_FEATURE_BINS} bins. Remove some edges.")
        check_edges(self._grouping.variable, rule, numbers=bool(self._profile.seen))
        if rule.edges is None or not self._profile.merged.spans(rule.edges):
            return feature_of(self._grouping, replace(self._profile, rule=rule), self._cells)
        held = arguments["features"]  # a big table is counted again, exactly at these edges
        own = {name: held[name] if isinstance(held, Mapping) else name}
        special = arguments["special"]
        special = special.get(name) if isinstance(special, Mapping) else special
        return screened(read_feature_study(arguments | {"features": own, "special": special}))[0]

    def written(self, edges: Sequence[float]) -> list[Any]:
        """Edges as `bins=` takes them."""
        scale = self._profile.scale
        texts = [scale.exact_text(each) for each in sorted(set(edges))]
        return (
            texts
            if scale.dated
            else [int(t) if t.lstrip("-").isdigit() else float(t) for t in texts]
        )

    def read(self, texts: Sequence[str]) -> list[float]:
        """Typed edges, in any order."""
        dated = self._profile.scale.dated
        days = (read_days("An edge", [text]) for text in texts)
        edges = [np.nan if d is None else d[0] for d in days] if dated else list(map(token, texts))
        for text, edge in zip(texts, edges, strict=True):
            if not (isinstance(edge, float) and np.isfinite(edge)):
                raise InputError(f"{text!r} is no {'date' if dated else 'number'}. Correct it.")
        return list(map(float, np.array(edges, np.float64)))

    def groups_in(self, bins: Bins) -> Groups:
        if bins.rule.groups is not None:
            return list(map(list, bins.rule.groups))
        grades = bins.scale.grades
        if grades is None:
            return [[name] for name in self.categories if name in bins.labels[:-2]]
        places = bins.edges.searchsorted(np.arange(len(grades)))
        groups = [[grades[at] for at in np.flatnonzero(places == own)] for own in np.unique(places)]
        return groups + [[name] for name in self.categories[len(grades) : -1]]


def edges_in(bins: Bins) -> list[float]:
    """The edges that give these bins back."""
    if bins.values is None:
        edges = bins.printed
    else:
        edges = bins.values[:-1] if bins.rule.right else bins.values[1:]
    return [float(each) for each in edges if np.isfinite(each)]


def _categories(profile: Profile) -> list[str]:
    """The commonest, in their own order, and then missing values."""
    scale, rows = profile.scale, profile.rows
    if profile.seen and not (scale.grades or scale.nominal or profile.rule.groups):
        return []
    values = np.unique(rows.scored.values)
    words = [at for at in range(len(profile.categories)) if at not in profile.codes]
    names = list(scale.grades or map(scale.exact_text, values))
    loans = [np.inf] * len(names) if scale.grades else list(rows.at_values(values).loans)
    names += [profile.categories[at] for at in words]
    loans += [] if rows.categories is None else list(rows.categories.loans.sum(0)[words])
    kept = np.sort(np.argsort(np.negative(loans), kind="stable")[: MOST_FEATURE_BINS - 1])
    return [*(names[at] for at in kept), MISSING]
