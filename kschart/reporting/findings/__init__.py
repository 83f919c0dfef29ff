"""The first page: the checks in words, and what they rest on."""

from collections.abc import Sequence
from dataclasses import replace

from kschart.figure.look import Look
from kschart.metrics.checks.verdicts import Check
from kschart.metrics.review import Review
from kschart.reporting.findings import caveats
from kschart.reporting.findings.names import Line, tidied
from kschart.reporting.findings.sentences import Reader

_ORDER = ("alert", "unknown", "ok")


def findings(
    review: Review,
    checks: Sequence[Check],
    look: Look,
    empty: Sequence[str],
    unasked: Sequence[str],
) -> list[Line]:
    """Alerts first. `empty` and `unasked` are the sections that the report lacks."""
    say, reader = look.say, Reader(review, look)
    lines = [line for check in checks for line in reader.lines(check)]
    lines += caveats.of_data(review, checks, say)
    lines += caveats.of_sections(review, empty, unasked, say)
    several = len(review.study.scores) > 1
    return [
        replace(line, text=tidied(say.labelled(line.score or "" if several else "", line.text)))
        for line in sorted(lines, key=_rank)
    ]


def _rank(line: Line) -> tuple[int, bool]:
    """What the figures rest on, such as an inferred direction, leads the list of what passed."""
    return _ORDER.index(line.status), line.status == "ok" and line.check != "data"
