"""One call from a scored frame to the model document."""

from collections.abc import Sequence

import kschart.typing as kt
from kschart.errors import InputError
from kschart.figure.look import read_look
from kschart.inputs.options import asset_correlation, bin_rule, choice
from kschart.metrics.review import Review
from kschart.metrics.study import read_study
from kschart.parameters import documented
from kschart.progress import tracked
from kschart.reporting.content import Document
from kschart.reporting.findings import findings
from kschart.reporting.output import Report
from kschart.reporting.sections import SECTIONS, Author
from kschart.wording import Words

MOST_PAIRS = 100
MOST_BINS = 100


@documented
def report(
    y_true: kt.ColumnsLike,
    y_score: kt.ColumnsLike,
    *,
    period: kt.ColumnLike | None = None,
    features: kt.ColumnsLike | None = None,
    grade: kt.ColumnLike | None = None,
    correlation: float = 0.0,
    sections: Sequence[str] | None = None,
    bins: kt.BinsLike | None = None,
    strategy: kt.Strategy = "quantile",
    right: bool = True,
    floor: float | None = None,
    freq: kt.Freq | None = None,
    by: kt.ColumnLike | None = None,
    baseline: kt.BaselineLike | None = None,
    data: kt.TableLike | None = None,
    sample_weight: kt.ColumnLike | None = None,
    frequency: kt.ColumnLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    loan_id: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
    higher_is: kt.HigherIs | None = None,
    scale: kt.ScaleLike | None = None,
    special: kt.SpecialLike | None = None,
    estimator: kt.EstimatorLike | None = None,
    title: str | None = None,
    lang: kt.Lang | None = None,
    theme: kt.ThemeName | None = None,
    font: kt.FontLike | None = None,
    percent: bool = False,
    progress: bool = True,
) -> Report:
    """The evaluation chapter of a model document, to show in a notebook or save.

    A section without its inputs is left out and the first page says so; if it was asked for, that
    is an error. Of several scores, the first is the champion.

    Returns
    -------
    Report

    Examples
    --------
    >>> loans = kc.datasets.load_lending_club()
    >>> checks = kc.report("Class", "int_rate", data=loans).checks
    >>> checks.query("check == 'discrimination'")[["status", "text"]].values.tolist()
    [['ok', 'KS is above the customary 0.20 by more than chance: all loans (0.3759).']]
    """
    look, rule = read_look(locals()), bin_rule(locals())
    offered = [key for key in SECTIONS if key != "features" or features is not None]
    wanted = _wanted(offered if sections is None else sections)
    correlation = asset_correlation(correlation)
    if rule.most > MOST_BINS:
        raise InputError(
            f"bins makes {rule.most:,} bins; the limit in a report is {MOST_BINS}. Pass fewer."
        )
    full = read_study(locals(), paired=True, several=True, marks_ids=True)
    study = full.main
    if len(study.scores) * len(study.samples) > MOST_PAIRS:
        raise InputError(
            f"by and y_score make more than {MOST_PAIRS} pairs, the limit in a report. Pass fewer."
        )
    if {"discrimination", "ranking", "cutoffs"} & set(wanted):
        study.judged_parts()  # they need both bads and goods
    review = Review(study, full, correlation)
    author, later = Author(review, look), [key for key in wanted if key != "summary"]
    written = [author.section(key) for key in tracked(later, look.say("report.building"), progress)]
    empty = [each.key for each in written if not each.blocks]
    if empty and sections is not None:
        raise InputError(
            f"sections names {empty[0]!r}, which has nothing to show: it needs "
            f"{Words('en')(f'needs.{empty[0]}')}. Pass those, or leave the section out."
        )
    unasked = [key for key in offered if key not in wanted]
    author.lines = findings(review, author.checks, look, empty, unasked)
    if "summary" in wanted:
        written.insert(0, author.section("summary"))
    heading = look.say("report.title") if look.title is None else look.title
    document = Document(heading, [each for each in written if each.blocks], look.say)
    return Report(document, author.make.cells, progress, author.lines)


def _wanted(sections: Sequence[str]) -> list[str]:
    listed = [sections] if isinstance(sections, str) else sections
    chosen = {choice("sections", name, SECTIONS) for name in listed}
    if not chosen:
        raise InputError("sections is empty. Name at least one, or leave it out.")
    return [name for name in SECTIONS if name in chosen]
