"""Data to try the charts on: real loans, and a synthetic book."""

from pathlib import Path

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.stats.arrays import Floats

__all__ = ["load_lending_club", "make_panel", "make_portfolio"]

TERM, WINDOW, WRITTEN_OFF = 24, 12, 6  # months; months; instalments missed
STATES = ["M0", "M1", "M2", "M3", "M4+"]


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


def make_panel(n: int = 60_000, *, months: int = 18, seed: int = 0) -> pd.DataFrame:
    """The synthetic history of the loans of `make_portfolio` with the same arguments.

    A loan is `bad` there if it goes more than 30 days past due by month 12 on book. The history
    ends three months after the last loan opens. Loans leave when repaid or written off.

    Returns
    -------
    DataFrame
        A row for each loan and month. `loan_id` is the portfolio's index; `opened month mob dpd`;
        `state` is M0 to M4+; `amount balance channel`.
    """
    if n > 5_000_000:
        raise InputError(f"n={n} passes the limit of 5 million loans for a panel.")
    book, random = make_portfolio(n, months=months, seed=seed), np.random.RandomState([seed, 1])
    calendar = pd.date_range(book["month"].min(), periods=months + 3, freq="MS")
    opened = calendar.searchsorted(book["month"].to_numpy())
    age = calendar.searchsorted(book["month"].max()) + 3 - opened
    chance = book["champion"].to_numpy()
    bad = np.where(book["bad"].isna(), random.random_sample(n) < chance, book["bad"] == 1)
    early = 2 + np.floor((WINDOW - 1) * random.beta(1.7, 2.9, n))
    late = np.where(
        random.random_sample(n) < chance / 8, WINDOW + random.geometric(0.25, n), np.inf
    )
    turns_bad = np.where(bad, early, late)
    loan, missed, rows = np.arange(n), np.zeros(n, int), []
    for mob in range(TERM + 1):
        days = np.where(missed > 0, 30 * missed - random.randint(30, size=len(loan)), 0)
        rows.append((loan, np.full(len(loan), mob), missed, days))
        draw, due = random.random_sample(len(loan)), turns_bad[loan] - (mob + 1)
        slips = draw < 0.01 + 0.2 * chance[loan]
        rolled = np.select([draw < 0.4 + 0.1 * missed, draw < 0.88], [missed + 1, missed], 0)
        after = np.where(missed == 0, slips, np.where(draw > 0.96, missed - 1, rolled))
        repays = (missed == 0) & (draw > 0.985) & ((due < 0) | np.isinf(due))
        stays = (age[loan] > mob) & (missed < WRITTEN_OFF) & ~repays
        missed = np.select([due > 1, due == 1, due == 0], [slips, 1, 2], after)[stays]
        loan = loan[stays]
    columns = [np.concatenate(each) for each in zip(*rows, strict=True)]
    order = columns[0].argsort(kind="stable")
    loan, mobs, missed, days = (each[order] for each in columns)
    amount = book["amount"].to_numpy()[loan]
    return pd.DataFrame(
        {
            "loan_id": loan,
            "opened": calendar[opened[loan]],
            "month": calendar[opened[loan] + mobs],
            "mob": mobs,
            "dpd": days,
            "state": pd.Categorical.from_codes(missed.clip(max=4), pd.Index(STATES), ordered=True),
            "amount": amount,
            "balance": (amount * (1 - (mobs - missed) / TERM)).round(2),
            "channel": book["channel"].array[loan],
        }
    )


def _logistic(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
