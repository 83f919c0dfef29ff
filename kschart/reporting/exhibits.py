"""Makes a report's tables and figures, in pieces that suit a page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from kschart.figure.chart import Chart
from kschart.figure.look import Look
from kschart.metrics.checks.verdicts import Check
from kschart.metrics.results import Kind, Result, Results
from kschart.metrics.review import Review
from kschart.metrics.snapshot import snapshots
from kschart.reporting import headlines
from kschart.reporting.content import A4, Figure, Table
from kschart.reporting.drawing import Drawing
from kschart.reporting.findings.marks import marked
from kschart.tables.cells import Cells, parts_by

Item = TypeVar("Item")
Draw = Callable[[Results[Kind], Look], Chart[Kind]]

PANELS_A_ROW = 3
CURVES_A_PANEL, CURVES_A_SMALL_PANEL = 8, 4
_KEYS = ("score", "label", "sample", "segment")
_LONE_WIDTH = 5.2  # inches


class Exhibits:
    def __init__(self, review: Review, checks: Sequence[Check], look: Look) -> None:
        self.checks = checks
        weighted = "weight" in review.study.table.context.weights
        self.review, self.say = review, look.say
        self.cells = Cells(look.say, look.percent, weighted)
        self.look = replace(look, title=None, in_pyplot=False, most_columns=PANELS_A_ROW)
        self._several_scores = len(review.study.scores) > 1

    def table(self, name: str, frame: pd.DataFrame, on_page: str = "", **words: str) -> Table:
        """`on_page` names the columns that a page shows, after those that tell the rows apart.

        Without it, a page shows them all.
        """
        figures, frame = frame, marked(name, self.review.withheld(frame), self.checks, self.say)
        keys = [key for key in _KEYS if key in frame and frame[key].nunique() > 1]
        filled = frame.dropna(axis=1, how="all") if len(frame) else frame
        listed = [column for column in f"{on_page} failed".split() if column in filled]
        columns = [*keys, *listed] if on_page else list(frame.columns)
        caption = self.say(f"table.{name}", **words)
        return Table(name, caption, frame, columns, self.cells, figures=figures)

    def tables(
        self,
        name: str,
        frame: pd.DataFrame,
        on_page: str = "",
        by: Sequence[str] = _KEYS,
        **words: str,
    ) -> Iterator[Table]:
        """One for each score and sample."""
        keys = [key for key in by if key in frame]
        others = " ".join(str(column) for column in frame if column not in _KEYS)
        for part in parts_by(frame, keys):
            first = {key: part[key].iloc[0] for key in keys}
            if first.get("sample") not in self.review.tiny_samples:
                table = self.table(name, part, on_page or others, **words)
                score = first.get("score") if self._several_scores else None
                yield replace(table, owner=self.say.named(score, first.get("sample")))

    def figure(
        self,
        name: str,
        chart: Callable[..., Chart[Any]],
        headline: str,
        inches: tuple[float, float],
        score: str = "",
    ) -> Figure:
        owner = score if self._several_scores else ""
        caption = self.say.labelled(owner, self.say(f"figure.{name}"))
        drawing = Drawing(chart, self.look, (caption, headline), inches)
        return Figure(name, caption, self.say.dotted(filter(None, [owner, headline])), drawing)

    def side_by_side(
        self, name: str, draw: Draw[Kind], results: Results[Kind], height: float
    ) -> Iterator[Figure]:
        """For each score, its samples in a row."""
        shown = self._shown(results)
        for score in dict.fromkeys(each.score for each in shown):
            for row in evenly([each for each in shown if each.score == score], PANELS_A_ROW):
                inches = (A4.width, height) if len(row) > 1 else (_LONE_WIDTH, height + 0.7)
                yield self._of_results(name, draw, results, row, inches, score)

    def overlaid(
        self, name: str, draw: Draw[Kind], results: Results[Kind], *, square: bool = False
    ) -> Iterator[Figure]:
        """One score's samples on one panel; or all scores on a panel for each sample."""
        shown = self._shown(results)
        scores = list(dict.fromkeys(each.score for each in shown))
        samples = [
            each for each in self.review.study.samples if any(r.sample == each for r in shown)
        ]
        champion, *challengers = scores or [""]
        for row in evenly(samples, PANELS_A_ROW if challengers else CURVES_A_PANEL):
            has_panels = bool(challengers) and len(row) > 1
            most = CURVES_A_SMALL_PANEL if has_panels else CURVES_A_PANEL
            for rivals in evenly(challengers, most - 1) or [[]]:
                chosen = [
                    each
                    for each in results.everyone
                    if each.sample in row and each.score in (champion, *rivals)
                ]
                lone = (4.0, 3.7) if square else (_LONE_WIDTH, 3.1)
                inches = (A4.width, 2.9) if has_panels else lone
                if any(each.key in results for each in chosen):
                    yield self._of_results(name, draw, results, chosen, inches)

    def _shown(self, results: Results[Kind]) -> list[Result]:
        return [each for each in results.values() if each.sample not in self.review.tiny_samples]

    def _of_results(
        self,
        name: str,
        draw: Draw[Kind],
        results: Results[Kind],
        chosen: list[Result],
        inches: tuple[float, float],
        score: str = "",
    ) -> Figure:
        kept = snapshots(results, chosen)
        headline = headlines.of_results(name, list(kept.values()), self.look)
        return self.figure(name, partial(draw, kept), headline, inches, score)


def evenly(items: Sequence[Item], most: int) -> list[list[Item]]:
    """In as few runs of at most `most` as can be, and of nearly one length."""
    runs = np.array_split(np.arange(len(items)), -(-len(items) // most)) if items else []
    return [[items[at] for at in run] for run in runs]
