"""How often the 95% intervals hold the true value, and the tests raise a false alarm."""

import numpy as np
from harness import markdown
from scipy.special import expit, logit
from scipy.stats import norm

import kschart as kc
from kschart.stats.rates import bad_rates
from kschart.stats.rows import Mass

RUNS = 1_000
GOODS_A_BAD = 12
GRADE_EDGES = np.linspace(-1.5, 2.5, 9)
BINS = 10
BAD_RATE = 0.02
# The sigma of the lognormal weights, and how many goods each kept one stands for.
WEIGHTS = {
    "none": (0, 1),
    "one good in ten kept": (0, 10),
    "lognormal, σ = 0.6": (0.6, 1),
    "lognormal, σ = 1.5": (1.5, 1),
    "both, σ = 1.5": (1.5, 10),
}


def measure():
    return "\n\n".join(
        [
            f"**KS.** Normal scores, twelve goods to a bad, {RUNS:,} samples a row.",
            ks_coverage(),
            f"**AUC.** Twelve goods to a bad, {RUNS:,} samples a row. Scores are normal; in the "
            "last column the bads' spread twice as widely. The weights are lognormal, σ = 1.5.",
            auc_coverage(),
            f"**Bad rates.** Ten bins, {BAD_RATE:.0%} bad, {RUNS:,} samples a row. A false alarm "
            "is a true PD with a p-value in either 2.5% tail. False reversals are counted by "
            "table, for a score that ranks (AUC about 0.7) and for one that does not.",
            rate_coverage(),
        ]
    )


def ks_coverage():
    rows = []
    for bads in (30, 100, 300, 1_000):
        for true_ks in (0.2, 0.4, 0.6):
            covered = np.mean([_ks_run(bads, true_ks, seed) for seed in range(RUNS)], axis=0)
            rows.append([f"{bads:,}", true_ks, *(f"{share:.1%}" for share in covered)])
    return markdown(["bads", "true KS", "untied", "ten grades", "weighted", "difference"], rows)


def _ks_run(bads, true_ks, seed):
    """Goods are standard normal and bads are shifted, so every true value has a closed form."""
    random = np.random.default_rng([seed, bads, round(true_ks * 10)])
    y = np.repeat([1, 0], [bads, GOODS_A_BAD * bads])
    shift = 2 * norm.ppf((1 + true_ks) / 2)
    noise, other, weight = random.standard_normal((3, len(y)))
    score, rival = noise + shift * y, 0.8 * noise + 0.6 * other + 0.8 * shift * y
    graded_ks = (norm.cdf(GRADE_EDGES) - norm.cdf(GRADE_EDGES - shift)).max()
    rival_ks = 2 * norm.cdf(0.4 * shift) - 1
    intervals = [
        (kc.ks(y, score).ci, true_ks),
        (kc.ks(y, np.digitize(score, GRADE_EDGES)).ci, graded_ks),
        (kc.ks(y, score, sample_weight=np.exp(0.6 * weight)).ci, true_ks),
        (kc.compare(y, score, rival).ks_ci, true_ks - rival_ks),
    ]
    return [low <= truth <= high for (low, high), truth in intervals]


def auc_coverage():
    rows = []
    for bads in (5, 10, 20, 40, 200):
        for true_auc in (0.6, 0.8, 0.95):
            covered = np.mean([_auc_run(bads, true_auc, seed) for seed in range(RUNS)], axis=0)
            rows.append([bads, true_auc, *(f"{share:.1%}" for share in covered)])
    return markdown(["bads", "true AUC", "untied", "ten grades", "weighted", "spread"], rows)


def _auc_run(bads, true_auc, seed):
    random = np.random.default_rng([seed, bads, round(true_auc * 100)])
    y = np.repeat([1, 0], [bads, GOODS_A_BAD * bads])
    noise, weight = random.standard_normal((2, len(y)))
    shift = 2**0.5 * norm.ppf(true_auc)
    score, spread = noise + shift * y, noise * (1 + y) + 5**0.5 * norm.ppf(true_auc) * y
    edges = np.array([-np.inf, *GRADE_EDGES, np.inf])
    goods_in, bads_in = np.diff(norm.cdf([edges, edges - shift]))
    graded_auc = bads_in @ (goods_in.cumsum() - goods_in / 2)
    intervals = [
        (kc.roc(y, score, higher_is="bad").ci, true_auc),
        (kc.roc(y, np.digitize(score, GRADE_EDGES), higher_is="bad").ci, graded_auc),
        (kc.roc(y, score, higher_is="bad", sample_weight=np.exp(1.5 * weight)).ci, true_auc),
        (kc.roc(y, spread, higher_is="bad").ci, true_auc),
    ]
    return [low <= truth <= high for (low, high), truth in intervals]


def rate_coverage():
    rows = []
    for name, weights in WEIGHTS.items():
        for loans in (200, 1_000, 3_000):
            shares = np.mean([_rate_run(loans, *weights, seed) for seed in range(RUNS)], axis=0)
            rows.append([name, f"{loans:,}", *(f"{share:.1%}" for share in shares)])
    header = ["weights", "loans a bin", "covered", "false alarms", "reversal, ranking"]
    return markdown([*header, "reversal, useless"], rows)


def _rate_run(loans, sigma, goods_a_row, seed):
    """The bins are summed here, which is far quicker than cutting a score into them."""
    random = np.random.default_rng([seed, loans])
    draw, amount = random.random((BINS, loans)), random.lognormal(0, sigma, (BINS, loans))

    def observed(true_rates):
        bad = draw < expit(logit(true_rates) + np.log(goods_a_row))[:, None]
        weights = (amount * bad, amount * ~bad * goods_a_row)
        return bad_rates(*(Mass((w > 0).sum(1), w.sum(1), (w * w).sum(1)) for w in weights))

    flat = np.full(BINS, BAD_RATE)
    falling = expit(logit(BAD_RATE) - 0.25 - 0.75 * norm.ppf((np.arange(BINS) + 0.5) / BINS))
    useless, ranking = observed(flat), observed(falling)
    low, high = useless.interval()
    return [
        np.mean((low <= flat) & (flat <= high)),
        np.mean(abs(useless.p_value(flat) - 0.5) > 0.475),
        ranking.reversals().any(),
        useless.reversals().any(),
    ]
