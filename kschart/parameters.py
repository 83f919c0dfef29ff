"""What each keyword means. It means the same everywhere, so it is described once."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

PARAMETERS = {
    "y_true": "array or column name\nThe outcome of each loan. A missing label is not yet known. "
    "Where several outcomes can be shown: a list of names, or a dict.",
    "y_score": "array or column name\nThe score of each loan. Where several scores can be shown: "
    "a list of names, a dict or a frame. With `estimator`, the features.",
    "score_a": "array or column name\nThe first score.",
    "score_b": "array or column name\nThe second score.",
    "expected": "array or column name\nThe baseline's numbers or categories, or a `Baseline`.",
    "actual": "array or column name\nThe values to compare with the baseline.",
    "features": "list of column names, dict or frame\nNumeric or categorical features.",
    "loan_id": "array or column name\nWhich rows are the same account. Intervals and tests "
    "allow for its repeats.",
    "period": "array or column name\nThe date or period of each loan.",
    "cohort": "array or column name\nThe date or period in which the loan opened.",
    "mob": "array or column name\nThe row's month on book.",
    "state": "array or column name\nThe loan's state, or its days past due, in the row's period.",
    "before": "array or column name\nThe state, grade or days past due at the start.",
    "after": "array or column name\nThe same at the end. A loan with none has left.",
    "states": "list, optional\nEvery state, from best to worst. Not needed for numbers, an "
    "ordered categorical, or days past due that `bins` cuts.",
    "horizon": "int\nHow many periods lie between a start and its end.",
    "measure": "{'ever', 'current'}\nWhether a loan counts from the month in which it first goes "
    "bad, or only in the months in which it is bad.",
    "past_due": "float, optional\n`y_true` is days past due, and more than this many is bad.",
    "data": "table, optional\nWhat column names refer to: a pandas, Polars or PyArrow table, a "
    "dict of columns, a DuckDB relation, a Polars LazyFrame or a PySpark frame.",
    "sample_weight": "array or column name, optional\nThe weight of each loan in every figure.",
    "frequency": "array or column name, optional\nHow many loans each row stands for.",
    "amount": "array or column name, optional\nMoney: adds figures by amount to those by count.",
    "bad_amount": "array or column name, optional\nThe overdue balance, which replaces `amount` in "
    "the numerator.",
    "pos_label": "optional\nThe label that means bad, or a list of them. Not needed for 0/1, "
    "-1/1, booleans, good/bad or 好/坏.",
    "neg_label": "optional\nThe label that means good, or a list of them. Other labels are then "
    "indeterminate: counted, and out of KS and AUC.",
    "higher_is": "{'bad', 'good'}, optional\nWhat a higher score means, or a dict of that by score "
    "name. By default a score within 0..1 is a probability of bad, and any other takes the "
    "direction that the labels clearly show.",
    "scale": "optional\nWhat a score means: 'probability', 'percent', 'log-odds', `Points(...)` or "
    "a dict from grade to probability of bad; or a dict of those by score name. It settles the "
    "direction, and gives calibration its probabilities.",
    "special": "list, optional\nCodes that are no measurements, such as -1 for no hit, or a dict "
    "of them by column. Each has its own bin and is out of every ranking. `[]` says there are "
    "none.",
    "estimator": "fitted classifier, optional\nScores the features passed as `y_score`. A dict of "
    "classifiers gives several scores.",
    "bins": "int, list or dict\nHow many bins, where to cut, or a list of lists that groups "
    "categories; or a dict of those by column. The outer two bins are open-ended. Where it may be "
    "left out: ten, or one for each of up to 30 grades.",
    "right": "bool\nWhether a value on an edge belongs to the bin below. `False` makes bins "
    "left-closed, as in toad, scorecardpy and optbinning.",
    "strategy": "{'quantile', 'uniform', 'rank'}\nHow a count of bins is placed. 'rank' serves KS "
    "alone, and overstates it on tied scores.",
    "floor": "float, optional\nThe share of an empty bin in PSI. By default, half a row.",
    "by": "array or column name, optional\nThe sample or segment of each loan. Where segments "
    "of samples can be shown: a list of names, the sample first.",
    "baseline": "optional\nThe reference: a `Baseline`, the name of a sample, or a count or list "
    "of periods. By default the first sample, or the first periods. Segments have none.",
    "baseline_scores": "array, optional\nReference scores from elsewhere; for several scores, "
    "a dict or frame with their names.",
    "freq": "{'D', 'W', 'M', 'Q', 'Y'}, optional\nHow dates are grouped. By default by month, or "
    "by week or day where that would leave under three periods and no `Baseline`.",
    "intervals": "bool\nWhether to compute the 95% intervals.",
    "grade": "array or column name, optional\nRating grades, to use in place of bins.",
    "correlation": "float\nThe asset correlation of the one-factor model, for defaults that move "
    "together. The binomial test allows for it, as do a report's findings.",
    "cutoff": "float or grade, optional\nReject this score and all riskier ones. For a baseline "
    "or a report: the first score's, or a dict by score.",
    "approval_rate": "float, optional\nApprove as many as possible, up to this share.",
    "approval_rates": "list of float, optional\nFor each, approve as many as possible, up to that "
    "share.",
    "cutoffs": "list, optional\nScores or grades, each rejected with all riskier ones; or a dict "
    "of such lists by score. For a swap set, a pair: the old score's and the new one's, of which "
    "either may be `None` to match the other's approval rate.",
    "old": "array or column name\nThe score in use.",
    "new": "array or column name\nThe score that would replace it.",
    "margins": 'bool\nWhether each score gains a last bin, "(all)", with the totals.',
    "bad_rate": "float, optional\nApprove as many as possible, up to this approved bad rate.",
    "sample": "optional\nDraw only this sample of `by`, with the baseline's direction and edges.",
    "x": "{'population', 'score'}\nWhat runs along the horizontal axis.",
    "top": "int, optional\nDraw only this many features, from the top. The table keeps them all.",
    "sections": "list of str, optional\nWhich of 'summary', 'data', 'discrimination', 'ranking', "
    "'calibration', 'cutoffs', 'stability', 'features' and 'method' to include. The pack has "
    "'alerts' too, and neither 'cutoffs' nor 'features'.",
    "progress": "bool\nWhether work that takes over two seconds shows a progress bar.",
    "table": "DataFrame\nA table that kschart made.",
    "ax": "Axes, optional\nWhere to draw. A chart with several panels divides it, or takes a list "
    "with one axes for each.",
    "title": "str, optional\nShown as typed. An empty one hides the title.",
    "lang": "{'en', 'zh'}, optional\nThe language. The default comes from `set_config`.",
    "theme": "{'classic', 'paper'}, optional\nThe look. The default comes from `set_config`.",
    "font": "str or path, optional\nAn installed font family, or a font file.",
    "figsize": 'tuple, optional\nThe exact size: `(w, h)` in inches or `(w, h, "cm")`. Text scales '
    "with it, down to 6 pt. By default the chart chooses.",
    "font_scale": "float, optional\nA factor on all text.",
    "percent": "bool\nShow KS and PSI times 100.",
    "note": "bool\nWhether to print the method note.",
}


def documented(function: Function) -> Function:
    """Add the numpydoc Parameters section that the signature calls for."""
    entries = []
    for name in inspect.signature(function).parameters:
        kind, meaning = PARAMETERS[name].split("\n")
        entries.append(f"{name} : {kind}\n{textwrap.indent(textwrap.fill(meaning, 84), '    ')}")
    summary, heading, rest = inspect.cleandoc(function.__doc__ or "").partition("Returns\n---")
    listed = "\n".join(entries)
    function.__doc__ = f"{summary.rstrip()}\n\nParameters\n----------\n{listed}\n\n{heading}{rest}"
    return function
