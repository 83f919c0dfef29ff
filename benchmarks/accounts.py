"""How often intervals hold, and tests raise a false alarm, where accounts repeat."""

import numpy as np
from harness import markdown
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import expit, logit
from scipy.stats import norm

import kschart as kc

RUNS = 400
MONTHS = 12  # of snapshots, and in the outcome's window
PERSISTENCE = 0.97  # the correlation of an account's risk from one month to the next
MEDIAN_PD, SLOPE = 0.04, 0.9
EDGES = norm.ppf(np.arange(1, 10) / 10)
BOOKS = ((200, 0.0), (1_000, 0.0), (5_000, 0.0), (1_000, 0.6))  # accounts, σ of their weights
FIGURES = "AUC, KS, AUC difference, KS difference, a bin's bad rate, PD, joint test, PSI"


def drifting(random, accounts):
    """A standard normal that changes slowly, month by month, for each account."""
    values = random.standard_normal((MONTHS, accounts))
    for month in range(1, MONTHS):
        values[month] = (
            PERSISTENCE * values[month - 1] + (1 - PERSISTENCE**2) ** 0.5 * values[month]
        )
    return values.ravel()


def worst_luck(random, accounts):
    """The lowest of the next twelve months' draws, made uniform: under its PD, a row is bad."""
    draws = random.random((2 * MONTHS - 1, accounts))
    return 1 - (1 - sliding_window_view(draws, MONTHS, axis=0).min(axis=-1).ravel()) ** MONTHS


def measure():
    truth, rows = _truth(), []
    for accounts, sigma in BOOKS:
        for known in (True, False) if accounts == 1_000 and not sigma else (True,):
            runs = [_run(accounts, sigma, known, truth, seed) for seed in range(RUNS)]
            name = f"{accounts:,}" + ", weighted" * bool(sigma) + ", no `loan_id`" * (not known)
            rows.append([name, *(f"{share:.1%}" for share in np.mean(runs, axis=0))])
    return markdown(["accounts", *FIGURES.split(", ")], rows)


def _truth():
    """From a fine grid. The rival is the risk with noise, and correlates 0.8 with it."""
    risk = np.linspace(-7, 7, 1_401)
    mass, chance = norm.pdf(risk), _pd(risk)
    blur = norm.pdf(risk[:, None], 0.8 * risk, 0.6)
    found = []
    for spread in (np.eye(len(risk)), blur):
        bads, goods = (spread @ (mass * each) for each in (chance, 1 - chance))
        bads, goods = bads / bads.sum(), goods / goods.sum()
        found.append([bads @ (goods.cumsum() - goods / 2), (goods - bads).cumsum().max()])
    bins = EDGES.searchsorted(risk)
    rates = np.bincount(bins, mass * chance) / np.bincount(bins, mass)
    return *found[0], *np.subtract(*found), rates[::-1]


def _pd(risk):
    return expit(logit(MEDIAN_PD) + SLOPE * risk)


def _run(accounts, sigma, known, truth, seed):
    random = np.random.default_rng([seed, accounts])
    risk, noise, others = (drifting(random, accounts) for _ in range(3))
    score, ids = _pd(risk), np.tile(np.arange(accounts), MONTHS)
    bad, weight = worst_luck(random, accounts) < score, random.lognormal(0, sigma, accounts)[ids]
    given = {"loan_id": ids if known else None, "sample_weight": weight if sigma else None}
    roc = kc.roc(bad, score, higher_is="bad", **given)
    gain = kc.compare(bad, score, 0.8 * risk + 0.6 * noise, higher_is="bad", **given)
    fit = kc.calibration(bad, score, bins=_pd(EDGES), higher_is="bad", **given)
    shift = kc.psi(risk, others, bins=EDGES, **given)
    intervals = roc.ci, roc.peak.ci, gain.auc_ci, gain.ks_ci
    intervals += (fit.table[["observed_low", "observed_high"]].to_numpy().T,)
    return [
        *(
            np.mean((low <= x) & (x <= high))
            for (low, high), x in zip(intervals, truth, strict=True)
        ),
        abs(fit.p_value - 0.5) < 0.475,
        fit.joint_p_value > 0.05,
        shift.psi <= shift.critical,
    ]
