"""A feature's bins for outcomes: the shared ones, with rare categories pooled."""

from dataclasses import replace

import numpy as np

from kschart.metrics.baseline import Profile
from kschart.metrics.binning import ranking_bins
from kschart.metrics.bins import Bins, Counts
from kschart.metrics.saved.profile import SavedProfile
from kschart.stats.arrays import Array, Floats
from kschart.stats.tallying import pool

FEW_CATEGORIES, MOST_KEPT = 10, 20
RARE_SHARE, RARE_LOANS = 0.01, 10


def outcome_bins(profile: Profile) -> tuple[Bins, Counts]:
    """The bins, and the baseline's loans in them."""
    if isinstance(profile, SavedProfile):
        return profile.outcome_bins
    bins = _cut(profile)
    return bins, profile.outcomes if bins is profile.bins else bins.count_each([profile.rows])[0]


def _cut(profile: Profile) -> Bins:
    """Cut on the baseline, and without a look at the labels."""
    if profile.scale.nominal and not profile.rule.given and profile.rule.asked:
        profile = replace(profile, rule=replace(profile.rule, asked=None))
    bins = profile.bins
    if bins.rule.groups is not None:
        return bins
    if bins.has_slivers:  # they serve PSI alone, and no list of edges could give them back
        cut = ranking_bins(
            profile.rows.scored, profile.seen, bins.rule, bins.scale, "good", profile.merged
        )
        bins = replace(cut, categories=bins.categories, known=bins.known)
    names = [*[bins.scale.nominal and bins.values is not None] * bins.n_numeric]
    named = np.array([*names, *(at not in profile.codes for at in bins.known), False, False])
    if named.sum() <= FEW_CATEGORIES:
        return bins
    kept = ~named
    kept[named] = _common(bins.count(profile.rows).loans[named], profile.rows.loans)
    if kept.all():
        return bins
    known = tuple(np.array(bins.known, int)[kept[bins.n_numeric : -2]].tolist())
    if bins.values is not None:
        values = bins.values[kept[: bins.n_numeric]]
        bins = replace(bins, values=values, edges=values[:-1])
    return replace(bins, known=known, pooled=True)


def remark_on(profile: Profile, bins: Bins, loans: Floats, *, too_many: bool) -> str:
    """Why a feature is of no use, if it is: "id", "constant" or "empty". `loans` are by bin."""
    if loans[:-1].sum() == 0 and bins.rule.groups is None:
        return "empty"
    all_rare = bins.pooled and not bins.rule.given and loans[: bins.n_numeric].sum() == 0
    if too_many or (all_rare and set(bins.known) <= set(profile.codes)) or _numbered(profile):
        return "id"
    one_value = profile.bins.values is not None and bins.rule.groups is None and not loans[-2]
    return "constant" if one_value and np.count_nonzero(loans) == 1 else ""


def _common(loans: Floats, total: float) -> Array:
    kept = np.zeros(len(loans), bool)
    kept[(-loans).argsort(kind="stable")[:MOST_KEPT]] = True
    kept &= loans >= max(RARE_SHARE * total, RARE_LOANS)
    return np.asarray(kept | ((~kept).sum() == 1))  # one alone is pooled with nothing


def _numbered(profile: Profile) -> bool:
    """Whole numbers that never repeat, though so close together that measurements would."""
    if not profile.counted or profile.scale.dated or len(profile.merged):
        return False
    glimpse = profile.counted[0].values[:200]
    if (glimpse != np.rint(glimpse)).any() or (glimpse[1:] == glimpse[:-1]).any():
        return False
    numbers = pool(profile.counted)
    distinct = np.unique(numbers.values)
    spread = distinct[len(distinct) * 3 // 4] - distinct[len(distinct) // 4]
    return bool(len(distinct) == numbers.loans and numbers.loans**2 > 50 * spread > 0)
