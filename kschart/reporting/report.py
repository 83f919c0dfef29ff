"""One call from a scored frame to the model document."""

from collections.abc import Sequence

import kschart.typing as kt
from kschart.errors import InputError
from kschart.figure.look import read_look
from kschart.inputs.options import asset_correlation, bin_rule, choice
from kschart.metrics.cutoff import cutoffs_of
from kschart.metrics.monitor import Monitor
from kschart.metrics.review import Review
from kschart.metrics.saved.baseline import Baseline
from kschart.metrics.study import read_study
from kschart.parameters import documented
from kschart.progress import tracked
from kschart.reporting.content import Document
from kschart.reporting.findings import findings
from kschart.reporting.output import Report
from kschart.reporting.pack.sections import PACK_SECTIONS, PackAuthor
from kschart.reporting.sections import SECTIONS, Author
from kschart.wording import Words

MOST_PAIRS = 100
MOST_BINS = 100


@documented
def report(
    y_true: kt.ColumnsLike | None,
    y_score: kt.ColumnsLike,
    *,
    period: kt.ColumnLike | None = None,
    features: kt.ColumnsLike | None = None,
    grade: kt.ColumnLike | None = None,
    correlation: float = 0.0,
    cutoff: kt.CutoffLike | None = None,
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

    With `period`, and a saved `Baseline` or no labels, it is the monthly monitoring pack.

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
    is_pack = period is not None and (y_true is None or isinstance(baseline, Baseline))
    if not is_pack and y_true is None:
        raise InputError("y_true is None. Pass the labels, or period= to monitor without them.")
    if not is_pack and cutoff is not None:
        raise InputError(
            "cutoff is for the monthly pack, which needs period= and a Baseline. "
            "Pass those, or use cutoff()."
        )
    known = PACK_SECTIONS if is_pack else SECTIONS
    offered = [key for key in known if key != "features" or features is not None]
    wanted = _wanted(offered if sections is None else sections, known)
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
    if not is_pack and {"discrimination", "ranking", "cutoffs"} & set(wanted):
        study.judged_parts()  # they need both bads and goods
    review = Review(study, full, correlation, monitoring=is_pack)
    monitor = Monitor(review, cutoffs_of(study, cutoff)) if is_pack else None
    author = Author(review, look) if monitor is None else PackAuthor(monitor, look)
    later = [key for key in wanted if key != "summary"]
    written = [author.section(key) for key in tracked(later, look.say("report.building"), progress)]
    empty = [each.key for each in written if not each.blocks]
    if empty and sections is not None and not is_pack:  # a script names the same ones every month
        raise InputError(
            f"sections names {empty[0]!r}, which has nothing to show: it needs "
            f"{Words('en')(f'needs.{empty[0]}')}. Pass those, or leave the section out."
        )
    unasked = [key for key in offered if key not in wanted]
    author.lines = findings(review, author.checks, look, empty, unasked)
    if "summary" in wanted:
        written.insert(0, author.section("summary"))
    heading = (
        look.say("pack.title" if is_pack else "report.title") if look.title is None else look.title
    )
    document = Document(heading, [each for each in written if each.blocks], look.say)
    return Report(document, author.make.cells, progress, author.lines)


def _wanted(sections: Sequence[str], known: Sequence[str]) -> list[str]:
    listed = [sections] if isinstance(sections, str) else sections
    chosen = {choice("sections", name, known) for name in listed}
    if not chosen:
        raise InputError("sections is empty. Name at least one, or leave it out.")
    return [name for name in known if name in chosen]
