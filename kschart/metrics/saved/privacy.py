"""A baseline file travels further than the data did, so it must give no borrower away."""

import numpy as np

from kschart.errors import InputError
from kschart.inputs.options import MOST_GRADES
from kschart.metrics.baseline import Profile
from kschart.metrics.saved.profile import Record
from kschart.stats.cuts import every_cut

FEWEST_LOANS = 5  # in the average bin, and in all but a few categories
MANY, LONG = 5_000, 1e7  # so many whole numbers, or such long ones, repeat unless they are IDs


def refuse_numbered_ids(profile: Profile) -> None:
    """Quantile edges are values of the column. The user's own edges are not."""
    scored = profile.rows.scored
    if profile.rule.given or profile.scale.dated or scored.loans <= MOST_GRADES:
        return
    values = scored.values[every_cut(scored)[:-1]]
    values = profile.merged.highest(values[np.isfinite(values)])
    if not len(values) or (values % 1).any() or values[0] < 0:
        return
    if len(profile.merged):  # a big table's cells hide whether values repeat
        alone = np.isin(values, profile.merged.high, invert=True)
        repeats = (scored.at_values(values[alone]).loans > 1).any() or values[-1] < scored.loans
    else:
        repeats = len(values) < scored.loans
    serial = values[-1] - values[0] < 2 * scored.loans
    if not repeats and (serial or scored.loans >= MANY or values[0] >= LONG):
        raise InputError(
            f"{profile.name!r} holds whole numbers that never repeat, like an ID, and its edges "
            f"would disclose some. Leave it out, or give edges: bins={{{profile.name!r}: [...]}}."
        )


def refuse_disclosure(record: Record) -> None:
    name, bins, loans = record.stored.name, record.bins, record.counts.everyone.loans
    rare = loans[:-2][bins.n_bins - 2 - len(bins.known) :]
    rare = rare[rare < FEWEST_LOANS]
    grades = len(bins.scale.grades or ())
    if (
        len(rare) > MOST_GRADES
        or rare.sum() > loans[:-1].sum() / 2
        or grades > max(MOST_GRADES, loans.sum() / FEWEST_LOANS / 2)
    ):
        raise InputError(
            f"{name!r} has {grades or len(rare):,} values that few loans share, like names or IDs, "
            "and the file would list them. Leave it out, or name the values to keep, as in "
            f"bins={{{name!r}: [['a'], ['b', 'c']]}}."
        )
    most = max(bins.n_numeric, record.score.bands.n_numeric if record.score else 0, 1)
    if loans.sum() < FEWEST_LOANS * most:
        raise InputError(
            f"The baseline has {loans.sum():,.0f} loans for the {most:,} bins of {name!r}, so the "
            f"file would show single loans. Pass fewer bins, or {FEWEST_LOANS} loans for each."
        )
