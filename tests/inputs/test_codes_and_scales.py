import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import ks_2samp
from sklearn.metrics import brier_score_loss

import kschart as kc
from tests.entry_points import NAMES, call, figures, takes

RANDOM = np.random.default_rng(0)
PDS, POINTS = RANDOM.beta(1, 20, 5_000), np.rint(RANDOM.normal(600, 60, 5_000).clip(300, 850))
AMOUNTS, LOG_ODDS = np.rint(RANDOM.lognormal(10, 1, 5_000)), RANDOM.normal(-3, 1, 5_000)
COUNTS = RANDOM.poisson(2, 5_000)


def codes_found(values):
    bins = kc.psi(values, values[:1]).bins
    return [float(name) for name in bins.categories]


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (PDS, [-1]),
        (PDS, [-2, -1, 99]),
        (POINTS, [-1]),
        (POINTS, [0]),
        (POINTS, [999]),
        (POINTS, [9997, 9998, 9999]),
        (AMOUNTS, [-1]),
        (POINTS, [-999, -2, -1, 0, 9999]),
        (AMOUNTS, [-9999]),
        (np.append(AMOUNTS, 0), [-999, 99999999]),
        (LOG_ODDS, [-999]),
        (COUNTS, [-99, 999]),
        (np.append(POINTS, [np.inf, np.nan]), [-1]),
    ],
)
def test_codes_are_suspected(values, codes):
    assert codes_found(np.append(values, codes)) == codes


@pytest.mark.parametrize("scores", [np.arange(1, 1_000), np.arange(101)])
@pytest.mark.parametrize("codes", [[-1], [-2, -1]])
def test_a_crowd_just_below_a_long_scale_is_suspected(scores, codes):
    assert codes_found(np.append(np.resize(scores, 3_000), codes * 200)) == codes


@pytest.mark.parametrize(
    "values",
    [
        LOG_ODDS,
        np.rint(LOG_ODDS),
        np.append(LOG_ODDS, -9),
        np.arange(-5, 101),
        np.arange(-5, 101, 5),
        np.resize(np.arange(-2, 9), 500),
        [-2, 0, 1, 2] * 9,
        [0, 1] * 9,
        [-1, 1] * 9,
        np.append(PDS, [0] * 50),
        np.append(AMOUNTS, [0] * 50),
        np.arange(100),
        np.arange(1_000),
        np.arange(9_000, 10_000),
        np.append(np.arange(100), -9),
        np.repeat(np.arange(-5, 101), 30),
        np.repeat(np.arange(-1, 9), [900, *[20] * 9]),
        -POINTS,
        np.rint(RANDOM.standard_cauchy(5_000) * 100),
    ],
)
def test_measurements_hold_no_codes(values):
    assert codes_found(values) == []


@pytest.mark.parametrize("name", [name for name in NAMES if takes(name, "higher_is")])
def test_a_score_with_a_code_is_not_ranked_until_it_is_named(name, book):
    rows = book.iloc[::5].dropna(subset="bad")
    coded, blank = (rows["champion"].mask(rows["age"] == 30, each) for each in (-1, np.nan))
    with pytest.raises(kc.InputError, match=r"special=\[-1\].*special=\[\]"):
        call(name, rows["bad"], coded, period=rows["month"])
    found = figures(call(name, rows["bad"], coded, period=rows["month"], special=[-1]))
    expected = figures(call(name, rows["bad"], blank, period=rows["month"]))
    pd.testing.assert_frame_equal(found, expected.replace("(missing)", "-1"))


def test_each_code_has_a_row_and_none_moves_the_ks(loans):
    bad = loans["Class"] == "bad"
    score = loans["int_rate"].astype(object)
    score[:100], score[100:300], score[300:310] = -1, "No hit", None
    table = kc.ks_table(bad, score, special=[-1, "no hit"]).set_index("bin")
    assert dict(table["n"][-3:]) == {"No hit": 200, "-1": 100, "(missing)": 10}
    assert table["n_bad"]["-1"] == bad[:100].sum()
    result, rest = kc.ks(bad, score, special={"int_rate": ["-1", "No hit"]}), loans[310:]
    assert result.ks == pytest.approx(
        ks_2samp(*(p for _, p in rest.groupby("Class")["int_rate"])).statistic
    )
    assert result.n_missing_score == 310
    assert kc.ks([0, 0, 1, 1], [-1, 0.2, 0.5, 0.9], special=[]).n == 4
    with pytest.raises(kc.InputError, match="Did you mean 'int_rate'"):
        kc.ks(bad, loans["int_rate"], special={"intrate": [-1]})


def test_a_code_that_the_baseline_lacks_has_its_own_bin():
    table = kc.psi(POINTS, np.append(POINTS, [-1] * 7 + [-2] * 3)).table.set_index("bin")
    assert dict(table["n_actual"][-2:]) == {"-2": 3, "-1": 7}


SCALES = {
    "probability": lambda p: p,
    "percent": lambda p: p * 100,
    "log-odds": logit,
    kc.Points(600, 19, 50): lambda p: 600 + 50 * np.log2((1 - p) / p / 19),
    kc.Points(500, 10, -20): lambda p: 500 - 20 * np.log2((1 - p) / p / 10),
}


@pytest.mark.parametrize("scale", SCALES)
def test_a_scale_gives_calibration_its_probabilities(scale, book):
    known = book.dropna(subset="bad")
    pds = known["champion"]
    result = kc.calibration(known["bad"], SCALES[scale](pds), scale=scale)
    assert (result.predicted, result.direction_from) == (pytest.approx(pds.mean()), "given")
    assert result.brier == pytest.approx(brier_score_loss(known["bad"], pds))
    parts = np.split(np.sort(pds)[::-1], result.table["n"].cumsum()[:-1].tolist())
    np.testing.assert_allclose(result.table["predicted"], [part.mean() for part in parts])


@pytest.mark.parametrize("names", [["AA", "BB", "C"], [3, 2, 1]])
def test_a_master_scale_orders_its_grades(names):
    scale = {names[2]: 0.3, names[0]: 0.01, names[1]: 0.1}
    y, grades = [0, 0, 0, 1, 1], [str(names[at]).lower() for at in (0, 0, 1, 1, 2)]
    table = kc.calibration(y, grades, scale=scale).table
    assert list(table["bin"]) == [str(each) for each in names[::-1]]
    assert list(table["predicted"]) == pytest.approx([0.3, 0.1, 0.01])
    assert kc.roc(y, grades, scale=scale).auc == pytest.approx(11 / 12)
    with pytest.raises(kc.InputError, match="'NR', not among its grades"):
        kc.roc([*y, 0], [*grades, "NR"], scale=scale)


def test_scales_by_score_and_their_errors(book):
    scales = {"points": kc.Points(600, 19, 50), "champion": "probability"}
    table = kc.calibration("bad", ["points", "champion"], scale=scales, data=book)
    assert table["points"].predicted == pytest.approx(table["champion"].predicted, rel=1e-3)
    assert kc.calibration([0, 1], ["10%", "30%"], scale="percent").predicted == pytest.approx(0.2)
    assert kc.calibration([0, 1], [-1.5, 2.5], scale="log-odds").predicted == pytest.approx(
        expit([-1.5, 2.5]).mean()
    )
    for options, message in (
        ({"scale": "probability"}, "needs numbers from 0 to 1"),
        ({"scale": scales["points"], "higher_is": "bad"}, "Leave higher_is out"),
        ({"scale": {"A": 2.5}}, "between 0 and 1"),
        ({"scale": "logodds"}, "Did you mean 'log-odds'"),
    ):
        with pytest.raises(kc.InputError, match=message):
            kc.ks("bad", "points", data=book, **options)
