"""Slow and obvious versions of the definitions, and seeded data to run them on."""

import math
import os

import numpy as np
import pytest


def random_loans(seed, rows=None):
    """Labels and scores; by seed: untied, heavily tied, whole numbers, or negative and near."""
    random = np.random.default_rng(seed)
    rows = rows or int(random.choice([12, 200, 3_000]))
    y = (random.random(rows) < random.choice([0.08, 0.5, 0.9])).astype(int)
    y[:2] = 0, 1
    raw = random.normal(size=rows) + y * random.choice([0, 0.4, 1.5])
    near = -3 + np.round(raw, 1) + random.integers(0, 4, rows) * 1e-15
    return y, [raw, np.round(raw) / 4, np.rint(600 + 30 * raw).astype(int), near][seed % 4], random


def gaps_in_risk_order(y, risk, weight):
    """Each distinct risk, highest first, with the shares of rows, bads and goods from there up."""
    levels = np.unique(risk)[::-1]
    inside = risk >= levels[:, None]
    shares = (inside @ (weight * part) / (weight * part).sum() for part in (1, y, 1 - y))
    return levels, *shares


def quantile_cut_rows(ordered, bins):
    """How many of the ordered scores lie before each cut."""
    cuts = {len(ordered)}
    for k in range(1, bins):
        row = math.ceil(len(ordered) * k / bins)
        run = np.flatnonzero(ordered == ordered[row - 1])
        before, after = run[0], run[-1] + 1
        cuts.add(after if after - row <= row - before else before)
    return sorted(cuts - {0})


def delong_parts(y, risk):
    """Each bad's and each good's share of correctly ordered pairs."""
    wins = (np.sign(risk[y == 1][:, None] - risk[y == 0].astype(float)) + 1) / 2
    return wins.mean(axis=1), wins.mean(axis=0)


def required(found, what):
    """Skip without an optional tool; in CI, where it is installed, fail."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


def psi_of_counts(expected, actual):
    expected, actual = np.divide(expected, np.sum(expected)), np.divide(actual, np.sum(actual))
    return ((actual - expected) * np.log(actual / expected)).sum()
