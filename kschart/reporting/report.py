"""One call from a scored frame to the model document."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeVar

import pandas as pd
from tqdm.auto import tqdm

import kschart.typing as kt
from kschart.errors import InputError
from kschart.figure.chart import FORMATS
from kschart.figure.look import read_look
from kschart.files import write_whole
from kschart.inputs.options import bin_rule, choice
from kschart.metrics.review import Review
from kschart.metrics.study import read_study
from kschart.parameters import documented
from kschart.reporting.content import Document
from kschart.reporting.html import html_text
from kschart.reporting.sections import SECTIONS, Author
from kschart.tables.cells import Cells
from kschart.tables.csv import csv_bytes

Step = TypeVar("Step")

MOST_PAIRS = 100
MOST_BINS = 100


class Report:
    """A model's evaluation chapter. It holds tables and pictures, and no rows of loans."""

    def __init__(self, document: Document, progress: bool) -> None:
        self._document, self._progress = document, progress

    @property
    def sections(self) -> list[str]:
        """The sections that it has."""
        return [section.key for section in self._document.sections]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Its tables by name, such as "summary", "ks_table" and "trend"."""
        return {table.name: table.frame.copy() for table in self._document.tables}

    @property
    def findings(self) -> list[str]:
        """The sentences of the first page."""
        summaries = (each for each in self._document.sections if each.key == "summary")
        return [text for each in summaries for points in each.points for text in points.items]

    def save(
        self, path: str | PathLike[str], *, template: str | PathLike[str] | None = None
    ) -> Path:
        """Write a .docx, .xlsx or .html file, by its extension. A failure leaves an old file whole.

        `template` is a .docx whose styles, page setup, headers and text are kept; the report
        follows its text.
        """
        target = Path(path)
        kind = choice("the file extension", target.suffix.lstrip("."), ("docx", "xlsx", "html"))
        if template is not None and kind != "docx":
            raise InputError(
                f"template= is for Word files, but path is {target.name!r}. Leave it out."
            )
        self._render("svg" if kind == "html" else "png")
        if kind == "docx":
            from kschart.reporting.word import word_bytes

            content = word_bytes(self._document, template)
        elif kind == "xlsx":
            from kschart.reporting.excel import excel_bytes

            content = excel_bytes(self._document)
        else:
            content = html_text(self._document, whole_page=True).encode()
        write_whole(target, content)
        return target

    def save_figures(self, folder: str | PathLike[str], *, format: str = "png") -> list[Path]:
        """Write every figure as "png", "svg" or "pdf", and every table as a CSV file."""
        kind, document = choice("format", format, FORMATS), self._document
        self._render(kind)
        files = {
            f"figure-{each.number:02}-{each.name}.{kind}": each.rendered(kind)
            for each in document.figures
        }
        files |= {
            f"table-{each.number:02}-{each.name}.csv": csv_bytes(each.frame, document.cells)
            for each in document.tables
        }
        for name, content in files.items():
            write_whole(Path(folder, name), content)
        return [Path(folder, name) for name in files]

    def _render(self, kind: str) -> None:
        for figure in _tracked(
            self._document.figures, self._document.cells.say("report.saving"), self._progress
        ):
            figure.rendered(kind)

    def __repr__(self) -> str:
        document = self._document
        counts = f"figures: {len(document.figures)}, tables: {len(document.tables)}"
        return "\n".join([f"{document.title} ({counts})", *(f"- {text}" for text in self.findings)])

    def _repr_html_(self) -> str:
        self._render("svg")
        return html_text(self._document, whole_page=False)


@documented
def report(
    y_true: kt.ColumnLike,
    y_score: kt.ColumnsLike,
    *,
    period: kt.ColumnLike | None = None,
    features: kt.ColumnsLike | None = None,
    sections: Sequence[str] | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    floor: float | None = None,
    freq: kt.Freq | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    pos_label: kt.Label | None = None,
    higher_is: kt.HigherIs | None = None,
    estimator: kt.EstimatorLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    percent: bool = False,
    progress: bool = True,
) -> Report:
    """The evaluation chapter of a model document, to show in a notebook or save.

    Sections without their inputs are left out. Of several scores, the first is the champion.

    Returns
    -------
    Report

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> kc.report("Class", "int_rate", data=loans, sections=["summary"]).findings[0]
    'KS is above the customary 0.20 by more than chance: All (0.3759).'
    """
    look, rule = read_look(locals()), bin_rule(locals())
    wanted = _wanted(sections)
    if rule.count > MOST_BINS:
        raise InputError(
            f"bins makes {rule.count:,} bins; the limit in a report is {MOST_BINS}. Pass fewer."
        )
    if features is not None and by is None and period is None:
        raise InputError(
            "features are compared across samples or periods. Pass by= or period= too."
        )
    study = read_study(locals(), paired=True)
    if len(study.scores) * len(study.samples) > MOST_PAIRS:
        raise InputError(
            f"by and y_score make more than {MOST_PAIRS} pairs, the limit in a report. Pass fewer."
        )
    author = Author(Review(study), look)
    written = [
        author.section(key) for key in _tracked(wanted, look.say("report.building"), progress)
    ]
    if not any(each.blocks for each in written):
        raise InputError(
            f"sections={wanted} has nothing to show: calibration needs probabilities, and "
            "stability needs by= or period=."
        )
    heading = look.say("report.title") if look.title is None else look.title
    return Report(
        Document(heading, [each for each in written if each.blocks], Cells(look.say, percent)),
        progress,
    )


def _wanted(sections: Sequence[str] | None) -> list[str]:
    listed = SECTIONS if sections is None else [sections] if isinstance(sections, str) else sections
    chosen = {choice("sections", name, SECTIONS) for name in listed}
    if not chosen:
        raise InputError("sections is empty. Name at least one, or leave it out.")
    return [name for name in SECTIONS if name in chosen]


def _tracked(steps: Sequence[Step], what: str, progress: bool) -> Iterable[Step]:
    return tqdm(steps, desc=what, delay=2, leave=False, disable=not progress)
