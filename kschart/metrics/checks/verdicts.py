"""What a check is made of, and the one allowance for false alerts that all of a report's share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from kschart.metrics.review import Review

BUDGET = 0.05  # the chance that a sound model gets any alert
LEVEL = 0.05  # of a test that stands alone

Topic: TypeAlias = Literal[
    "discrimination", "ranking", "calibration", "stability", "features", "data"
]
# A "doubt" would be an alert if the report held no other tests. "thin" data cannot tell.
Verdict: TypeAlias = Literal["alert", "doubt", "thin", "ok"]


@dataclass(frozen=True)
class Test:
    """One figure against what it should be."""

    score: str | None
    where: Mapping[str, Any]  # its "feature", "sample", "period" and "bin", as tables have them
    value: float
    reference: float
    p_value: float
    size: float  # of the miss, in its rule's terms; negative where the figure is on the safe side
    material: bool  # large enough to matter, if it is real
    thin: bool = False
    among: int = 1  # the periods or bins that share `LEVEL` with it
    details: Mapping[str, Any] = field(default_factory=dict)  # for its sentence
    verdict: Verdict = "ok"


@dataclass(frozen=True)
class Rule:
    name: str
    topic: Topic
    tests: Callable[[Review], Iterable[Test]]
    table: str = ""  # the report's table that has a row for each test


@dataclass(frozen=True)
class Check:
    """A rule's tests of one score, with their verdicts."""

    rule: Rule
    score: str | None
    tests: list[Test]

    def judged(self, verdict: Verdict) -> list[Test]:
        return [test for test in self.tests if test.verdict == verdict]


def apply_rules(rules: Sequence[Rule], review: Review) -> list[Check]:
    """The rules that apply share `BUDGET` equally, and each rule's tests share its part.

    That is Bonferroni's bound, which holds however the tests depend on each other.
    """
    applied = {rule: tests for rule in rules if (tests := list(rule.tests(review)))}
    checks = []
    for rule, tests in applied.items():
        level = BUDGET / len(applied) / len(tests)
        for score in dict.fromkeys(test.score for test in tests):
            own = [replace(t, verdict=_verdict(t, level)) for t in tests if t.score == score]
            checks.append(Check(rule, score, own))
    return checks


def _verdict(test: Test, level: float) -> Verdict:
    if test.material and test.p_value <= level:
        return "alert"
    if test.material and test.p_value <= LEVEL / test.among:
        return "doubt"
    return "thin" if test.thin else "ok"


def in_sample(sample: Any) -> dict[str, Any]:
    return {} if sample is None else {"sample": sample}
