"""The tests behind a report's findings, as plain data.

To add a check, write a function that yields a `Test` for each figure, list its `Rule` here, and
word it in `reporting/findings/sentences.py`. It then shares the report's allowance for false
alerts, and marks the rows of its table.
"""

from kschart.metrics.checks import calibration, discrimination, features, ranking, stability
from kschart.metrics.checks.verdicts import Check, Rule, apply_rules
from kschart.metrics.review import Review

RULES = (
    Rule("backwards_sample", "discrimination", discrimination.backwards_samples, "summary"),
    Rule("backwards_period", "discrimination", discrimination.backwards_periods, "trend"),
    Rule("weak", "discrimination", discrimination.weak_samples, "summary"),
    Rule("auc_sample", "discrimination", discrimination.auc_of_samples, "summary"),
    Rule("ks_sample", "discrimination", discrimination.ks_of_samples, "summary"),
    Rule("auc_period", "discrimination", discrimination.auc_of_periods, "trend"),
    Rule("auc_baseline", "discrimination", discrimination.auc_within_baseline, "trend"),
    Rule("backwards_part", "discrimination", discrimination.backwards_parts, "breakdown"),
    Rule("auc_part", "discrimination", discrimination.auc_of_parts, "breakdown"),
    Rule("challenger", "discrimination", discrimination.challengers, "challengers"),
    Rule("reversal", "ranking", ranking.reversals, "ks_table"),
    Rule("reversal_pooled", "ranking", ranking.pooled_reversals, "ks_table"),
    Rule("pd_sample", "calibration", calibration.of_samples, "summary"),
    Rule("pd_joint", "calibration", calibration.jointly, "summary"),
    Rule("pd_bin", "calibration", calibration.of_bins, "calibration"),
    Rule("pd_period", "calibration", calibration.of_periods, "trend"),
    Rule("psi_sample", "stability", stability.psi_of_samples, "summary"),
    Rule("psi_segment", "stability", stability.psi_of_segments, "breakdown"),
    Rule("psi_period", "stability", stability.psi_of_periods, "trend"),
    Rule("psi_baseline", "stability", stability.psi_within_baseline, "trend"),
    Rule("feature_sample", "features", stability.features_by_sample),
    Rule("feature_period", "features", stability.features_by_period),
    Rule("iv_fall", "features", features.iv_falls),
    Rule("feature_reversed", "features", features.reversed_patterns),
    Rule("feature_missing", "features", features.missing_surges),
    Rule("leak", "features", features.leaks),
    Rule("unscored_sample", "data", stability.unscored_in_samples, "summary"),
    Rule("unscored_period", "data", stability.unscored_in_periods, "trend"),
    Rule("unscored_baseline", "data", stability.unscored_within_baseline, "trend"),
)


def checks_of(review: Review) -> list[Check]:
    unknowable = ("discrimination", "ranking", "calibration") * (not review.has_outcomes)
    return apply_rules([rule for rule in RULES if rule.topic not in unknowable], review)
