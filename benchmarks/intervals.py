"""How often the 95% intervals of KS, and of a difference in KS, hold the true value."""

import numpy as np
from harness import markdown
from scipy.stats import norm

import kschart as kc

RUNS = 1_000
GOODS_A_BAD = 12
GRADE_EDGES = np.linspace(-1.5, 2.5, 9)


def measure():
    rows = []
    for bads in (30, 100, 300, 1_000):
        for true_ks in (0.2, 0.4, 0.6):
            covered = np.mean([_one_run(bads, true_ks, seed) for seed in range(RUNS)], axis=0)
            rows.append([f"{bads:,}", true_ks, *(f"{share:.1%}" for share in covered)])
    return markdown(["bads", "true KS", "untied", "ten grades", "weighted", "difference"], rows)


def _one_run(bads, true_ks, seed):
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
