"""Bad rates of cohorts, by month on book."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

import kschart.typing as kt
from kschart.errors import InputError
from kschart.inputs.panel.reading import read_cohorts
from kschart.inputs.periods import period_text
from kschart.inputs.spelling import shown
from kschart.parameters import documented
from kschart.stats.arrays import Array, ratio
from kschart.stats.cohorts import maturity, reached


@documented
def vintage(
    y_true: kt.ColumnLike,
    loan_id: kt.ColumnLike,
    cohort: kt.ColumnLike,
    mob: kt.ColumnLike,
    *,
    measure: kt.Measure = "ever",
    past_due: float | None = None,
    freq: kt.Freq | None = None,
    by: kt.ColumnLike | None = None,
    data: kt.TableLike | None = None,
    amount: kt.ColumnLike | None = None,
    bad_amount: kt.ColumnLike | None = None,
    pos_label: kt.Labels | None = None,
    neg_label: kt.Labels | None = None,
) -> pd.DataFrame:
    """Each cohort's bad rate by month on book, from one row for each loan and month.

    Rates are of the whole cohort: a loan that closes stays in it. A cell that part of the cohort
    has not reached is absent.

    Returns
    -------
    DataFrame
        `cohort mob n n_bad bad_rate`, led by `segment` with `by`, and followed by `amount
        bad_amount amount_bad_rate` with `amount`. `attrs["maturity"]` is the month on book by
        which 80% of the bads have appeared; with `by`, a dict of them by name.

    Examples
    --------
    >>> kc.vintage([0, 45, 0, 0, 0], list("aaabb"), ["2024-01"] * 5, [1, 2, 3, 1, 2], past_due=30)
        cohort  mob  n  n_bad  bad_rate
    0  2024-01    1  2      0       0.0
    1  2024-01    2  2      1       0.5
    2  2024-01    3  2      1       0.5
    """
    return vintage_of(locals())


def vintage_of(arguments: Mapping[str, Any]) -> pd.DataFrame:
    read = read_cohorts(arguments)
    sums, cohorts, mobs = read.sums, read.origins.cohorts, np.array(read.mobs)

    def by_cohort(by_origin: Array) -> Array:
        members = (cohorts.codes == at for at in range(len(cohorts.keys)))
        return np.stack([by_origin[:, own].sum(1) for own in members], 1)

    # Loans that each have a row have reached that month, whatever the calendar leaves in doubt.
    covered = reached(sums.known.sum(0) > 0, mobs, read.origins.spans)
    short = np.where(covered, 0, sums.loans["n"][..., None] - sums.known)
    loans = {name: by_cohort(each) for name, each in sums.loans.items()}
    kept = (by_cohort(short) == 0) & (loans["n"] > 0)[..., None]
    if not kept.any():
        raise InputError(
            f"No cohort of {read.origins.key.where} has wholly reached a month on book. "
            "Pass the dates of opening, with a shorter freq=."
        )
    new = {name: by_cohort(each) for name, each in sums.first_bad.items()}
    bads = {
        name: new[name].cumsum(2) if read.measure == "ever" else by_cohort(each)
        for name, each in sums.bad.items()
    }
    segment, cohort, mob = kept.nonzero()
    n, n_bad = loans["n"][segment, cohort], bads["n"][kept]
    columns = {"cohort": pd.Index(cohorts.keys)[cohort], "mob": mobs[mob], "n": n, "n_bad": n_bad}
    table = pd.DataFrame({**columns, "bad_rate": n_bad / n})
    if "amount" in loans:
        table["amount"], table["bad_amount"] = (
            loans["amount"][segment, cohort],
            bads["amount"][kept],
        )
        table["amount_bad_rate"] = ratio(table["bad_amount"], table["amount"])
    places = {at: maturity(new["n"][at], loans["n"][at], kept[at]) for at in np.unique(segment)}
    mature = {at: None if place is None else read.mobs[place] for at, place in places.items()}
    if read.segments is not None:
        table.insert(0, "segment", [read.segments[at] for at in segment])
    has_cells = kept.any(2)
    late = has_cells & (mobs[kept.argmax(2)] > max(mobs[0], 1))
    table.attrs = {  # plain values, for pandas writes them to Parquet as JSON
        "measure": read.measure,
        "past_due": read.past_due,
        "by_balance": read.by_balance,
        "maturity": mature[0]
        if read.segments is None
        else {shown(read.segments[at]): each for at, each in mature.items()},
        "cohorts": [period_text(cohorts.keys[at]) for at in np.flatnonzero(has_cells.any(0))],
        "n_loans": int(loans["n"].sum()),
        "n_too_young": int(loans["n"][~has_cells].sum()),
        "n_unlabelled": sums.n_unlabelled,
        "late_cohorts": [period_text(cohorts.keys[at]) for at in np.flatnonzero(late.any(0))],
    }
    return table
