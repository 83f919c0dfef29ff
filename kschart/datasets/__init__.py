"""Data to try the charts on: real loans, and a synthetic book."""

from pathlib import Path

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.stats.arrays import Floats

__all__ = ["load_lending_club", "make_portfolio"]


def load_lending_club() -> pd.DataFrame:
    """9,857 real Lending Club loans of 2016, of which 517 went bad.

    `Class` is "good" or "bad"; `int_rate` and `sub_grade` are the lender's own view of the
    risk. The columns come from `lending_club` in the R package modeldata (MIT licence).
    """
    return pd.read_csv(Path(__file__).with_name("lending_club_2016.csv.gz"))


def make_portfolio(n: int = 60_000, *, months: int = 18, seed: int = 0) -> pd.DataFrame:
    """A synthetic loan book of `n` loans, the same for the same seed.

    The first two thirds of the `months` are split into "train" and "test"; the rest are "oot".
    In those, utilisation rises and the partner channel grows, so the scores drift. Most
    outcomes of the last month but one are not yet known, and none of the last month's.

    Returns
    -------
    DataFrame
        `month sample bad`; the probabilities `champion` and `challenger` (which also sees the
        channel); the champion as `points` and `grade`; `amount`; and the features `age income
        utilisation inquiries channel region`.
    """
    if not (1 <= n <= 200_000_000 and 3 <= months <= 1_200):
        raise InputError(f"n={n} must be 1 to 200 million, and months={months} must be 3 to 1,200.")
    # RandomState's stream is frozen across numpy versions; a Generator's is not.
    random = np.random.RandomState(seed)
    growth = np.linspace(0.75, 1.25, months)
    month = np.sort(random.choice(months, n, p=growth / growth.sum()))
    developed = 2 * months // 3
    drift = np.maximum(month - developed + 1, 0) / (months - developed)
    wealth, strain, youth, unseen = random.standard_normal((4, n))
    strain += 0.95 * drift
    inquiries = random.poisson(np.exp(0.2 + 0.25 * strain))
    draw = random.random_sample(n)
    channel = (draw > 0.4 - 0.22 * drift).astype(int) + (draw > 0.85 - 0.38 * drift)
    seen = -3.2 - 0.45 * wealth + 0.6 * strain + 0.3 * youth + 0.18 * inquiries
    hidden = 0.5 * unseen + 0.45 * (channel == 2) - 0.2
    champion, challenger = _logistic(seen), _logistic(seen + 0.9 * hidden)
    truth = _logistic(seen + hidden - 0.3 * drift * strain)
    bad = (random.random_sample(n) < truth).astype(float)
    known = np.select([month == months - 1, month == months - 2], [0, 0.35], 1)
    bad[random.random_sample(n) >= known] = np.nan
    income = np.round(np.exp(11 + 0.5 * wealth), -2)
    income[random.random_sample(n) < 0.04] = np.nan
    sample = np.where(month < developed, random.random_sample(n) < 0.3, 2)
    return pd.DataFrame(
        {
            "month": pd.date_range("2023-01-01", periods=months, freq="MS")[month],
            "sample": pd.Categorical.from_codes(sample, pd.Index(["train", "test", "oot"])),
            "bad": bad,
            "champion": champion.round(6),
            "challenger": challenger.round(6),
            "points": np.rint(600 - 50 / np.log(2) * (seen + np.log(19))).astype(int),
            "grade": pd.cut(champion, [0, 0.02, 0.04, 0.08, 0.16, 1], labels=list("ABCDE")),
            "amount": np.round(np.exp(9.2 + 0.3 * wealth + 0.4 * random.standard_normal(n)), -2),
            "age": np.clip(np.rint(40 - 9 * youth), 18, 75).astype(int),
            "income": income,
            "utilisation": _logistic(strain - 0.3).round(3),
            "inquiries": inquiries,
            "channel": pd.Categorical.from_codes(
                channel, pd.Index(["branch", "online", "partner"])
            ),
            "region": pd.Categorical.from_codes(
                random.randint(4, size=n), pd.Index(["east", "north", "south", "west"])
            ),
        }
    )


def _logistic(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
