"""One call's table, with its baseline settled: what every result is computed from."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from kschart.config import get_config
from kschart.errors import InputError
from kschart.inputs.groups import Groups, position_among
from kschart.inputs.options import BinRule, bin_rule
from kschart.inputs.reading import Table, read_table
from kschart.inputs.reference import Reference
from kschart.inputs.request import request_of
from kschart.inputs.spelling import WHOLE, quoted
from kschart.metrics.baseline import Profile, Settled, default_reference, directed, profile_of
from kschart.metrics.grouping import Grouping
from kschart.metrics.money import Money
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.saved.profile import Records, same_bins, saved_profile, saved_score
from kschart.progress import tracked
from kschart.stats.arrays import Floats
from kschart.stats.parallel import stream_in_threads
from kschart.stats.ranking import Ranking
from kschart.stats.sample import Sample
from kschart.stats.splitting import Layout
from kschart.wording import Words

Found = TypeVar("Found")


@dataclass(frozen=True, eq=False)
class Part:
    """One score on one sample."""

    profile: Profile
    reference: Reference
    sample: Any  # its name; `None` without `by`
    key: Any  # its name among the call's results
    rows: Sample
    label: str | None = None  # where there are several outcomes
    segment: str | None = None  # where `by` has several columns
    money: Money | None = None  # where there is an `amount`

    @property
    def ranking(self) -> Ranking:
        return self.rows.ranking

    def binned_by(self, rule: BinRule) -> "Part":
        return replace(self, profile=replace(self.profile, rule=rule.of(self.profile.name)))


class Names(NamedTuple):
    """Of one series of rows. `None` stands where the call has no choice."""

    score: str
    label: str | None = None
    sample: Any = None
    segment: str | None = None


class Study:
    """`over_time` makes the default baseline one of periods, even where there are samples."""

    def __init__(
        self, table: Table, rule: BinRule, *, over_time: bool = False, saved: Records | None = None
    ) -> None:
        self.table, self.rule, self.over_time, self.saved = table, rule, over_time, saved
        self.groups: Mapping[str, Groups] = table.context.groups
        self.labelled = bool(table.context.outcomes)
        self.scores = {name: Grouping(score) for name, score in table.scores.items()}
        self.labels: Sequence[str | None] = table.labels or [None]
        self.segment_roles = [role for role in self.groups if role.startswith("by_")]
        self._layouts: dict[object, Layout] = {}
        self._relabelled: dict[tuple[str, str], Grouping] = {}
        for score in table.scores.values() if self.labelled else ():
            score.check_rankable()

    @cached_property
    def reference(self) -> Reference:
        first = next(iter(self.scores.values()), None) or self._first_feature
        over_time = self.over_time and not self.segment_roles
        return self.table.reference or default_reference(first, over_time=over_time)

    @cached_property
    def baseline(self) -> Settled:
        """That of the scores."""
        profiles = {}
        for name, grouping in self.scores.items():
            grouping.by("period" if self.over_time else "by")  # the split that is needed anyway
            if self.saved is not None:
                profiles[name] = saved_score(self.saved.of(name, score=True), grouping, self.rule)
                continue
            outside = self.table.outside.get(name)
            profile = profile_of(grouping, self.reference, self.rule, outside)
            if not (
                profile.categories
                or any(len(t) for cell in grouping.everyone for t in cell.tallies)
            ):
                raise InputError(
                    f"{grouping.variable.where} is missing in every row. Check the column."
                )
            profiles[name] = directed(profile, grouping)
        return Settled(self.reference, profiles)

    @property
    def feature_rule(self) -> BinRule:
        """Edges that were given beside scores are on the scores' scale."""
        own = self.scores and self.rule.given
        return BinRule(floor=self.rule.floor, right=self.rule.right) if own else self.rule

    @property
    def rule_in_use(self) -> BinRule:
        """For a note on the features' bins: a saved baseline has settled its own."""
        if self.saved is None:
            return self.feature_rule
        rules = {name: self.saved.of(name, score=False).rule for name in self.table.features}
        usual = next((each for each in rules.values() if not each.given), BinRule())
        own = {name: each for name, each in rules.items() if not same_bins(each, usual)}
        return replace(usual, floor=self.rule.floor, by_column=own)

    def feature(self, name: str, roles: Sequence[str] = ()) -> tuple[Grouping, Profile]:
        """Read now, and not kept. `roles` are those that it will be split by."""
        first = name == next(iter(self.table.features))
        grouping = (
            self._first_feature if first else Grouping(self.table.features[name], self._layouts)
        )
        grouping.by(*roles)
        if self.saved is not None:
            record = self.saved.of(name, score=False)
            return grouping, saved_profile(record, grouping, self.feature_rule)
        return grouping, profile_of(grouping, self.reference, self.feature_rule)

    def each_feature(
        self, work: Callable[[Grouping, Profile], Found], roles: Sequence[str], progress: bool
    ) -> list[Found]:
        """A few at a time, so that memory does not grow with their number."""
        names, rows = list(self.table.features), len(self._first_feature.variable.values)
        found = stream_in_threads(lambda name: work(*self.feature(name, roles)), names, rows)
        what = Words(get_config()["lang"])("progress.features")
        return list(tracked(found, what, progress, len(names)))

    @property
    def samples(self) -> list[Any]:
        return self.groups["by"].labels if "by" in self.groups else [None]

    @property
    def sample_names(self) -> list[Any]:
        """As a table has them."""
        return self.samples if "by" in self.groups else [WHOLE]

    @cached_property
    def segments(self) -> dict[int, str]:
        """The combinations of the later columns of `by` that occur, by their place among all."""
        groups = [self.groups[role] for role in self.segment_roles]
        if not groups:
            return {}
        sizes, names = [len(each.keys) for each in groups], [each.names for each in groups]
        places = pd.unique(np.ravel_multi_index([each.codes for each in groups], sizes))
        return {
            place: " · ".join(
                own[at] for own, at in zip(names, np.unravel_index(place, sizes), strict=True)
            )
            for place in sorted(places.tolist())
        }

    @cached_property
    def main(self) -> "Study":
        """The first outcome alone, on whole samples, with the same baseline."""
        if len(self.labels) == 1 and not self.segments:
            return self
        main = Study(
            replace(self.table, labels=()), self.rule, over_time=self.over_time, saved=self.saved
        )
        main.scores, main.segment_roles = self.scores, []
        main.reference, main.baseline = self.reference, self.baseline
        return main

    def key(self, names: Names) -> Any:
        """The names that tell it from the others; for a lone one, its score's."""
        told = [each for each in names[len(self.scores) == 1 :] if each is not None]
        return tuple(told) if len(told) > 1 else next(iter(told), names.score)

    def series(self, score: str, role: str = "") -> Iterator[tuple[Names, list[Sample]]]:
        """Outcome by outcome, each sample and then its segments, split again by `role` if given."""
        return self._series(score, role, Grouping.by)

    def money(self, score: str, role: str = "") -> dict[Names, list[Money]]:
        """The cells of `series`, in money; none without an amount."""
        if not self.table.scores[score].context.amounts:
            return defaultdict(list)
        return dict(self._series(score, role, Grouping.money_by))

    def _series(
        self, score: str, role: str, split: Callable[..., list[Found]]
    ) -> Iterator[tuple[Names, list[Found]]]:
        size = len(self.groups[role].keys) if role else 1
        for label, outcome in zip(self.labels, self.table.context.outcomes or [""], strict=False):
            grouping = self._under(score, outcome)
            totals = split(grouping, "by", role)
            cells = split(grouping, "by", *self.segment_roles, role) if self.segments else totals
            for at, sample in enumerate(self.samples):
                names = Names(score, label, sample, WHOLE if self.segments else None)
                yield names, totals[at * size : (at + 1) * size]
                for place, segment in self.segments.items():
                    start = at * len(cells) // len(self.samples) + place * size
                    yield names._replace(segment=segment), cells[start : start + size]

    def own_profile(self, score: str, segment: str | None) -> Profile | None:
        """For stability: a segment is set against itself in the baseline sample, if it is there."""
        profile = self.baseline.profiles[score]
        if segment in (None, WHOLE) or self.reference.sample is None:
            return profile
        if self.saved is not None:
            return None
        wanted = Names(score, self.labels[0], self.reference.sample, segment)
        (rows,) = next(cells for names, cells in self.series(score) if names == wanted)
        # Its own edges: on shared ones it could sit, and move, inside a single bin.
        return replace(profile, rows=rows) if rows.loans else None

    @cached_property
    def parts(self) -> list[Part]:
        money = {score: self.money(score) for score in self.scores}
        return [
            Part(
                profile,
                self.reference,
                names.sample,
                self.key(names),
                rows,
                names.label,
                names.segment,
                *money[score][names],
            )
            for score, profile in self.baseline.profiles.items()
            for names, (rows,) in self.series(score)
        ]

    def judged_parts(self, sample: Any = None) -> list[Part]:
        """A sample may lack a class, and shows as a gap. A score with no full one is an error."""
        self.check_labelled()
        for grouping in self.scores.values():
            if not any(rows.ranking.has_both_classes for rows in grouping.by("by")):
                raise _nothing_to_judge(grouping)
        if sample is None:
            return self.parts
        if "by" not in self.groups:
            raise InputError(f"sample={sample!r} names a sample, so it needs by=. Pass both.")
        name = self.samples[position_among("sample", sample, self.samples)]
        chosen = [part for part in self.parts if part.sample == name]
        if not any(part.ranking.has_both_classes for part in chosen):
            raise InputError(f"sample={sample!r} lacks bads or goods in y_true. Choose another.")
        return chosen

    def only_part(self) -> Part:
        if len(self.scores) > 1:
            raise InputError(
                f"y_score has {len(self.scores)} columns, but this judges one score. "
                "Pass one, or use summary() for several."
            )
        return self.judged_parts()[0]

    def check_compared(self) -> None:
        """For work whose whole job is the PSI against a baseline."""
        if self.reference.kind == "none":
            raise InputError(
                f"by holds {quoted(self.samples)}, which have no order, so none is the baseline. "
                f"Name it, as in baseline={self.samples[0]!r}."
            )

    def check_labelled(self) -> None:
        if not self.labelled:
            raise InputError("y_true is None. Pass the labels, or their column name with data=.")

    def _under(self, score: str, outcome: str) -> Grouping:
        if outcome in ("", "y_true"):
            return self.scores[score]
        if (score, outcome) not in self._relabelled:
            variable = self.table.scores[score]
            own = replace(variable, context=variable.context.under(outcome))
            self._relabelled[score, outcome] = Grouping(own)
        return self._relabelled[score, outcome]

    @cached_property
    def _first_feature(self) -> Grouping:
        return Grouping(next(iter(self.table.features.values())), self._layouts)


def read_study(
    arguments: Mapping[str, Any], *, over_time: bool = False, allow_rank: bool = False, **more: Any
) -> Study:
    """From a public function's `locals()`."""
    rule, request = bin_rule(arguments, allow_rank=allow_rank), request_of(arguments, **more)
    if over_time and request.period is None:
        raise InputError("period is None. Pass the dates, or their column name with data=.")
    if isinstance(request.baseline, Baseline):
        saved = request.baseline.records
        breaks = [request.breaks, saved.breaks]
        request = replace(request, baseline=None, stored=saved.columns, breaks=breaks)
        return Study(read_table(request), rule, over_time=over_time, saved=saved)
    if isinstance(request.baseline, str | PathLike) and str(request.baseline).endswith(".json"):
        raise InputError("baseline is the name of a file. Pass baseline=kc.load_baseline(path).")
    study = Study(read_table(request), rule, over_time=over_time)
    if edges := _spanned_edges(study):
        table = read_table(replace(request, breaks=[request.breaks, edges]))
        return Study(table, rule, over_time=over_time)
    return study


def _spanned_edges(study: Study) -> dict[str, Floats]:
    """Edges chosen on other rows can fall inside a big table's cells, which are then recounted."""
    scores = study.table.scores
    merged = [name for name in study.table.outside if len(scores[name].merged)]
    edges = {name: study.baseline.profiles[name].bins.breaks for name in merged}
    return {name: own for name, own in edges.items() if scores[name].merged.spans(own)}


def _nothing_to_judge(grouping: Grouping) -> InputError:
    whole = grouping.whole
    ranked, bads = whole.ranking.all.loans, whole.ranking.bad.loans
    if not whole.labelled.loans:
        return InputError("y_true is missing in every row. Pass loans whose outcome is known.")
    if not ranked:
        return InputError(
            f"{grouping.variable.where} is missing in every labelled row. Check the column."
        )
    if whole.ranking.has_both_classes:
        return InputError("by leaves one class of y_true in each sample. Group by another column.")
    return InputError(
        f"y_true has only one class among the scored rows: {bads:,} bad and "
        f"{ranked - bads:,} good. Pass a sample with both, and check pos_label=."
    )
