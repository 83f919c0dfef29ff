"""One score on one sample, ready to be judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from kschart.errors import InputError
from kschart.inputs.groups import position_among
from kschart.inputs.request import Request
from kschart.inputs.scores import Scale
from kschart.metrics.model import Model, read_models
from kschart.stats.arrays import Direction, Floats
from kschart.stats.grouping_error import grouping_error
from kschart.stats.ranking import Ranking
from kschart.stats.sample import Sample


@dataclass(frozen=True, eq=False)
class View:
    """It holds sorted copies alone, so results outlive changes to the caller's data."""

    score_name: str
    sample_name: Any
    key: Any  # its name in `Chart.results`
    sample: Sample
    baseline: Sample
    baseline_name: Any
    higher_is: Direction
    scale: Scale
    is_probability: bool
    score_range: tuple[float, float]  # over all samples
    merged: Floats

    @property
    def ranking(self) -> Ranking:
        return self.sample.ranking

    @property
    def judgeable(self) -> bool:
        return self.ranking.has_both_classes

    @cached_property
    def error_bound(self) -> float:
        return grouping_error(self.ranking, self.merged)[0]


@dataclass(frozen=True, eq=False, repr=False)
class Judged:
    """What every result says about the rows behind it."""

    _view: View

    @property
    def higher_is(self) -> Direction:
        """What a higher score means: "bad" or "good"."""
        return self._view.higher_is

    @property
    def n(self) -> int:
        """Loans with both a label and a score."""
        return self._view.ranking.all.loans

    @property
    def n_bad(self) -> int:
        """The bads among them."""
        return self._view.ranking.bad.loans

    @property
    def n_unlabelled(self) -> int:
        """Loans left out because their outcome is not known."""
        return self._view.sample.n_unlabelled

    @property
    def n_missing_score(self) -> int:
        """Labelled loans left out because they have no score."""
        return self._view.sample.n_missing_score

    @property
    def error_bound(self) -> float:
        """The most that grouping a big table's scores can have moved KS or AUC; else 0."""
        return self._view.error_bound

    def _described(self, *headlines: str) -> str:
        lines = [*headlines, f"{self.n:,} rows, {self.n_bad:,} bad; higher is {self.higher_is}"]
        if self.n_unlabelled or self.n_missing_score:
            lines.append(
                f"left out: {self.n_unlabelled:,} without a label, "
                f"{self.n_missing_score:,} without a score"
            )
        if self.error_bound:
            lines.append(f"near scores were grouped; KS and AUC are within {self.error_bound:.1e}")
        return "\n".join(lines)


def views_of(models: Sequence[Model]) -> list[View]:
    """Score by score, then sample by sample."""
    views = []
    for model in models:
        baseline, baseline_name = model.baseline, model.baseline_name
        if model.score.context.outcome is not None and not len(baseline.ranking.all):
            baseline, baseline_name = model.whole, None
        score, facts = model.score, (baseline, baseline_name, model.higher_is)
        for name, sample in model.samples.items():
            key = model.name if name is None else name if len(models) == 1 else (model.name, name)
            views.append(
                View(
                    model.name,
                    name,
                    key,
                    sample,
                    *facts,
                    score.scale,
                    model.is_probability,
                    model.score_range,
                    score.merged,
                )
            )
    return views


def read_labelled_models(request: Request) -> list[Model]:
    if request.y_true is None:
        raise InputError("y_true is None. Pass the labels, or their column name with data=.")
    return read_models(request)


def read_views(request: Request) -> list[View]:
    return judgeable_views(read_labelled_models(request))


def judgeable_views(models: Sequence[Model]) -> list[View]:
    """A sample may lack a class, and shows as a gap. A score with no full sample is an error."""
    for model in models:
        if not any(sample.ranking.has_both_classes for sample in model.samples.values()):
            raise _nothing_to_judge(model)
    return views_of(models)


def read_view(request: Request) -> View:
    views = read_views(request)
    if len(views) > 1:
        raise InputError(
            f"y_score has {len(views)} columns, but this judges one score. "
            "Pass one, or use summary() for several."
        )
    return views[0]


def only_sample(views: Sequence[View], wanted: Any) -> list[View]:
    names = list(dict.fromkeys(view.sample_name for view in views))
    if names == [None]:
        raise InputError(f"sample={wanted!r} names a sample, so it needs by=. Pass both.")
    name = names[position_among("sample", wanted, names)]
    chosen = [view for view in views if view.sample_name == name]
    if not any(view.judgeable for view in chosen):
        raise InputError(f"sample={wanted!r} lacks bads or goods in y_true. Choose another.")
    return chosen


def stacked(views: Sequence[View], table_of: Callable[[View], pd.DataFrame]) -> pd.DataFrame:
    """The views' tables one under another, led by the names that tell them apart."""
    several_scores = len({view.score_name for view in views}) > 1
    tables = []
    for view in views:
        table = table_of(view).copy(deep=False)
        if view.sample_name is not None:
            table.insert(0, "sample", [view.sample_name] * len(table))
        if several_scores:
            table.insert(0, "score", view.score_name)
        tables.append(table)
    return tables[0] if len(tables) == 1 else pd.concat(tables, ignore_index=True)


def _nothing_to_judge(model: Model) -> InputError:
    whole = model.whole
    ranked, bads = whole.ranking.all.loans, whole.ranking.bad.loans
    if not whole.labelled.loans:
        return InputError("y_true is missing in every row. Pass loans whose outcome is known.")
    if not ranked:
        return InputError(
            f"{model.score.where} is missing in every labelled row. Check the column."
        )
    if whole.ranking.has_both_classes:
        return InputError("by leaves one class of y_true in each sample. Group by another column.")
    return InputError(
        f"y_true has only one class among the scored rows: {bads:,} bad and "
        f"{ranked - bads:,} good. Pass a sample with both, and check pos_label=."
    )
