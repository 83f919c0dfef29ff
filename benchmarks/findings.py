"""How often the report alerts on a planted fault, and on a book with none."""

from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np
import pandas as pd
from accounts import drifting, worst_luck
from harness import markdown
from scipy.special import expit, logit
from scipy.stats import norm

from kschart.metrics.checks import checks_of
from kschart.metrics.review import Review
from kschart.metrics.study import read_study

RUNS, FEWEST_RUNS = 200, 20
FIRST_SEED = 10_000  # the rules were set on seeds below this
MONTHS, FIRST_OOT = 12, 6
SLOPE = 0.9  # of the log-odds on a standard normal risk: an AUC of about 0.73
GRADE_EDGES = norm.ppf(np.arange(1, 10) / 10)
GRADE_RISKS = norm.ppf(np.arange(0.5, 10) / 10)


@dataclass(frozen=True)
class Book:
    """A year of loans. By default its PD is the true one, and nothing moves."""

    loans: int = 2_000  # a month
    median_pd: float = 0.04
    sigma: float = 0.0  # of lognormal weights
    goods_a_row: int = 1
    rejected: float = 0.0
    immature: bool = False
    graded: bool = False
    samples: bool = True
    fault: str = ""


@dataclass(frozen=True)
class Snapshots(Book):
    """A behaviour score: the same accounts every month, each row with a twelve-month outcome."""

    loan_id: bool = True


SOUND = {
    "100 loans a month": Book(100),
    "100 a month, months alone": Book(100, samples=False),
    "1,000 a month, ten grades": Book(1_000, graded=True),
    "2,000 a month": Book(),
    "10,000 a month": Book(10_000),
    "100,000 a month": Book(100_000),
    "few bads: 2 a month": Book(500, 0.003),
    "lognormal weights, σ = 1.5": Book(1_000, sigma=1.5),
    "one good in ten kept": Book(5_000, 0.01, goods_a_row=10),
    "the riskiest 30% rejected": Book(1_000, rejected=0.3),
    "two immature months": Book(1_000, immature=True),
}
SNAPSHOTS = {
    "sound, 300 accounts": (Snapshots(300), 100),
    "sound, 2,000 accounts": (Snapshots(), 100),
    "the same, without `loan_id`": (Snapshots(loan_id=False), 50),
    "sound, 2,000 accounts, ten grades": (Snapshots(graded=True), 50),
    "sound, 2,000 accounts, months alone": (Snapshots(samples=False), 50),
    "sound, 10,000 accounts": (Snapshots(10_000), 20),
}
# What is planted, the book, and how the name of the rule that must alert starts.
FAULTS = {
    "shifted": ("the score moves 0.5 σ from month 10", Book(), "psi_period"),
    "random": ("month 9 stops ranking", Book(), "auc_period"),
    "overfitted": ("AUC is 0.80 on train and 0.73 elsewhere", Book(), "auc_sample"),
    "grade": ("one grade of ten has twice its PD", Book(graded=True), "pd_bin"),
    "quarter": ("the last quarter has 1.5 times its PD", Book(), "pd_period"),
    "inverted": ("the riskiest grade has half the rate of the next", Book(graded=True), "reversal"),
    "drifting": ("a feature drifts to 0.5 σ by month 12", Book(), "feature_period"),
    "missing": ("missing scores go from 1% to 4% in month 11", Book(), "unscored_period"),
}


def measure():
    found = [
        [text, f"{share_alerted(replace(book, fault=fault), RUNS, rule):.1%}"]
        for fault, (text, book, rule) in FAULTS.items()
    ]
    quiet = []
    for name, book in SOUND.items():
        runs = min(RUNS, max(FEWEST_RUNS, 500_000 // book.loans))
        quiet.append([name, runs, f"{share_alerted(book, runs):.1%}"])
    return "\n\n".join(
        [
            markdown([f"fault, at 2,000 loans a month, {RUNS} runs", "gets its alert"], found),
            markdown(["sound book", "runs", "gets any alert"], quiet),
            measure_snapshots(),
        ]
    )


def measure_snapshots():
    """10,000 accounts have about as many that go bad as a year of 2,000 new loans a month."""
    rows = [
        [name, runs, f"{share_alerted(book, runs):.1%}"] for name, (book, runs) in SNAPSHOTS.items()
    ]
    for fault, (text, book, rule) in FAULTS.items():
        share = share_alerted(Snapshots(10_000, graded=book.graded, fault=fault), 10, rule)
        rows.append([f"10,000 accounts: {text}", 10, f"{share:.1%}"])
    return markdown(["twelve monthly snapshots, with `loan_id`", "runs", "gets an alert"], rows)


def share_alerted(book, runs, rule="", first_seed=FIRST_SEED):
    found = (alerts(arguments(book, seed)) for seed in range(first_seed, first_seed + runs))
    return np.mean([any(name.startswith(rule) for name in each) for each in found])


def alerts(given):
    """The rules that `report(**given)` alerts on, without its tables and figures."""
    checks = checks_of(Review(read_study(given)))
    return {check.rule.name for check in checks if check.judged("alert")}


def arguments(book, seed):
    random, fault = np.random.default_rng([seed, crc32(repr(book).encode())]), book.fault
    month = np.repeat(np.arange(MONTHS), book.loans)
    risk, income, draw = *random.standard_normal((2, len(month))), random.random((4, len(month)))
    channel_draw = None
    if isinstance(book, Snapshots):  # an account keeps its sample and its channel
        risk, income = drifting(random, book.loans), drifting(random, book.loans)
        draw[0], draw[1] = np.tile(draw[0, : book.loans], MONTHS), worst_luck(random, book.loans)
        channel_draw = np.tile(random.random(book.loans), MONTHS)
    sample = np.where(month >= FIRST_OOT, 2, draw[0] < 0.3)
    risk += 0.5 * (month >= 9) * (fault == "shifted")
    income += 0.5 * np.clip((month - 5) / 6, 0, 1) * (fault == "drifting")
    grade = GRADE_EDGES.searchsorted(risk)
    risk = GRADE_RISKS[grade] if book.graded else risk
    score = expit(logit(book.median_pd) + SLOPE * risk)
    bad = draw[1] < _true_pd(book, score, risk, grade, month, sample)

    label = np.where(risk > norm.ppf(1 - book.rejected), np.nan, bad)
    if book.immature:
        label[~bad & (draw[2] < np.select([month == 11, month == 10], [0.6, 0.4]))] = np.nan
    score[draw[3] < np.where((month == 10) & (fault == "missing"), 0.04, 0.01)] = np.nan
    weight = random.lognormal(0, book.sigma, len(month)) * np.where(bad, 1, book.goods_a_row)
    kept = bad | (draw[2] < 1 / book.goods_a_row)
    channel_draw = random.random(len(month)) if channel_draw is None else channel_draw
    channel = np.array([0.6, 0.9, 0.99]).searchsorted(channel_draw)
    ids = np.tile(np.arange(book.loans), MONTHS)
    return {
        "y_true": label[kept],
        "y_score": score[kept],
        "period": month[kept] + 1,
        "by": pd.Categorical.from_codes(sample[kept], ["train", "test", "oot"], ordered=True)
        if book.samples
        else None,
        "features": {"income": income[kept], "channel": channel[kept]},
        "sample_weight": weight[kept] if book.sigma or book.goods_a_row > 1 else None,
        "loan_id": ids[kept] if isinstance(book, Snapshots) and book.loan_id else None,
    }


def _true_pd(book, score, risk, grade, month, sample):
    match book.fault:
        case "random":
            return np.where(month == 8, score.mean(), score)
        case "overfitted":
            return np.where(sample == 0, expit(logit(book.median_pd) - 0.3 + 1.27 * risk), score)
        case "grade":
            return score * (1 + (grade == 5))
        case "quarter":
            return score * np.where(month >= 9, 1.5, 1)
        case "inverted":
            return np.where(grade == 9, score[grade == 8].mean() / 2, score)
    return score
