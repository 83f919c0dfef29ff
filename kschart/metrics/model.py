"""One score, with its samples, its baseline and its direction settled once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.groups import NO_SAMPLE, Groups
from kschart.inputs.options import choice
from kschart.inputs.periods import baseline_periods
from kschart.inputs.reading import read_scores
from kschart.inputs.request import Request, Score
from kschart.inputs.source import as_frame, check_name
from kschart.inputs.spelling import token
from kschart.stats.arrays import Direction
from kschart.stats.sample import Sample, pooled, sample_of
from kschart.stats.separation import auc, mann_whitney_z
from kschart.stats.splitting import split

CLEARLY_BACKWARDS = -3  # Mann-Whitney z


@dataclass(frozen=True)
class Model:
    """Rows are sorted when first needed, and once for each way of grouping them."""

    score: Score
    request: Request
    over_time: bool = False  # the baseline is made of periods, even where there are samples

    @property
    def name(self) -> str:
        return self.score.name

    @cached_property
    def whole(self) -> Sample:
        return sample_of(self.score.rows)

    @cached_property
    def samples(self) -> dict[Any, Sample]:
        """By name; without `by`, the one sample is under `None`."""
        by = self.score.context.by
        if by is None:
            return {None: self.whole}
        names = [NO_SAMPLE if key is None else key for key in by.keys]
        return dict(zip(names, split(self.score.rows, by.codes, len(names)), strict=True))

    @property
    def period(self) -> Groups:
        assert self.score.context.period is not None
        return self.score.context.period

    @cached_property
    def periods(self) -> list[Sample]:
        return split(self.score.rows, self.period.codes, len(self.period.keys))

    def within_samples(self, groups: Groups) -> dict[Any, list[Sample]]:
        """Each sample, split again."""
        by, size = self.score.context.by, len(groups.keys)
        if by is None:
            return {None: split(self.score.rows, groups.codes, size)}
        cells = split(
            self.score.rows, by.codes.astype(np.intp) * size + groups.codes, len(by.keys) * size
        )
        return {name: cells[at * size : (at + 1) * size] for at, name in enumerate(self.samples)}

    @cached_property
    def names_a_sample(self) -> bool:
        """Whether `baseline=` is the name of a sample rather than a choice of periods."""
        by, wanted = self.score.context.by, self.request.baseline
        if wanted is None:
            return False
        if self.score.context.period is not None:
            return (
                by is not None and isinstance(wanted, str) and token(wanted) in map(token, by.keys)
            )
        if by is None:
            raise InputError(f"baseline={wanted!r} names a sample, so it needs by=. Pass both.")
        return True

    @cached_property
    def baseline_name(self) -> Any:
        by = self.score.context.by
        at = by.position("baseline", self.request.baseline) if self.names_a_sample and by else 0
        return list(self.samples)[at]

    @cached_property
    def baseline_positions(self) -> list[int]:
        keys = self.period.keys
        occupied = [
            at for at, each in enumerate(self.periods) if each.loans and keys[at] is not None
        ]
        wanted = None if self.names_a_sample else self.request.baseline
        return baseline_periods(self.period, occupied, wanted)

    @cached_property
    def first_periods(self) -> Sample:
        return pooled([self.periods[at] for at in self.baseline_positions])

    @property
    def baseline(self) -> Sample:
        """Where the direction is settled and the bins are cut."""
        if self.over_time and not self.names_a_sample:
            return self.first_periods
        return self.samples[self.baseline_name]

    @cached_property
    def outside_baseline(self) -> Sample | None:
        """The reference that `baseline_scores=` gives."""
        held = self.request.baseline_scores
        if held is None:
            return None
        if self.request.baseline is not None:
            raise InputError("baseline and baseline_scores both give the reference. Pass one.")
        frame = held if isinstance(held, Mapping) else as_frame(held)
        if frame is not None:
            names = list(getattr(frame, "columns", frame))
            if len(names) != 1:
                check_name("baseline_scores", self.name, names)
            held = frame[self.name if len(names) > 1 else names[0]]
        data = self.request.data if isinstance(held, str) else None
        (given,) = read_scores(Request(None, held, data, score_argument="baseline_scores"))
        if np.isnan(given.values).all():
            raise InputError("baseline_scores is missing in every row. Check the column.")
        if given.scale.grades != self.score.scale.grades:
            raise InputError(
                f"baseline_scores and {self.score.where} are on different scales. "
                "Give both the same ordered categories."
            )
        return sample_of(replace(given.rows, score=self.score.scale.held(given.values * 1.0)))

    @property
    def _parts(self) -> list[Sample]:
        return self.periods if self.over_time else list(self.samples.values())

    def check_scored(self) -> None:
        if not any(len(part.ranking.all) or len(part.unlabelled) for part in self._parts):
            raise InputError(f"{self.score.where} is missing in every row. Check the column.")

    @cached_property
    def score_range(self) -> tuple[float, float]:
        self.check_scored()
        tallies = [
            t.values for part in self._parts for t in (part.ranking.all, part.unlabelled) if len(t)
        ]
        return min(values[0] for values in tallies), max(values[-1] for values in tallies)

    @property
    def is_probability(self) -> bool:
        low, high = self.score_range
        return self.score.scale.grades is None and low >= 0 and high <= 1

    @cached_property
    def higher_is(self) -> Direction:
        given = self.given_direction()
        if given is not None:
            return given
        ranking = self.baseline.ranking
        if not ranking.has_both_classes:
            ranking = self.whole.ranking
        if not ranking.has_both_classes:
            return "bad"
        area = auc(ranking, "bad")
        if not self.is_probability:
            return "bad" if area >= 0.5 else "good"
        if area < 0.5 and mann_whitney_z(ranking, area) < CLEARLY_BACKWARDS:
            raise InputError(
                f"{self.score.where} looks like a probability of bad, but ranks backwards "
                f"(AUC {area:.3f}). It may be the probability of good (the wrong column of "
                "predict_proba), or the labels may be reversed (see pos_label=). If higher is "
                "safer, pass higher_is='good'; to judge it as it stands, higher_is='bad'."
            )
        return "bad"

    def given_direction(self) -> Direction | None:
        given = self.request.higher_is
        if isinstance(given, Mapping):
            given = given.get(self.name)
        if given is not None:
            return "bad" if choice("higher_is", given, ("bad", "good")) == "bad" else "good"
        return None if self.request.estimator is None else "bad"


def read_models(request: Request, *, over_time: bool = False) -> list[Model]:
    models = [Model(score, request, over_time) for score in read_scores(request)]
    names = [model.name for model in models]
    if isinstance(request.higher_is, Mapping):
        for name in request.higher_is:
            check_name("higher_is", name, names)
    for model in models:
        model.given_direction()
    return models
