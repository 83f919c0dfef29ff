"""The table by grade, and the tests of a whole portfolio."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import integrate, stats

import kschart as kc

SCALE = {"A": 0.01, "B": 0.03, "C": 0.08, "D": 0.2}


def counted(pds, loans, defaults, **given):
    """A grade for each PD, from its counts."""
    return kc.calibration(
        np.repeat([1, 0], len(pds)),
        np.tile(pds, 2),
        grade=np.tile(np.arange(len(pds)), 2),
        frequency=np.append(defaults, np.subtract(loans, defaults)),
        higher_is="bad",
        **given,
    )


@pytest.fixture(scope="module")
def rated():
    """Grade B has twice its PD out of time."""
    random = np.random.default_rng(3)
    grade = pd.Series(random.choice(list(SCALE), 24_000, p=[0.4, 0.3, 0.2, 0.1]))
    month = random.integers(1, 13, len(grade))
    chance = grade.map(SCALE) * (1 + ((grade == "B") & (month > 6)))
    return pd.DataFrame(
        {
            "grade": grade,
            "pd": grade.map(SCALE),
            "bad": (random.random(len(grade)) < chance).astype(float),
            "month": month,
            "sample": np.where(month > 6, "oot", "train"),
            "ead": random.integers(0, 50_000, len(grade)),
        }
    )


def test_the_published_values():
    assert counted([0.10342906], [406], [55]).p_value == pytest.approx(0.0199586, abs=5e-8)
    spread = counted([0.01, 0.02, 0.03], [100, 100, 80], [1, 2, 3])
    assert spread.herfindahl == pytest.approx(0.0092411, abs=5e-8)


@pytest.mark.parametrize(
    ("correlation", "first"), [(0, 19), (0.05, 35), (0.1, 49), (0.15, 63), (0.2, 77)]
)
def test_the_critical_counts_of_the_one_factor_model(correlation, first):
    found = counted([0.01] * 2, [1_000] * 2, [first - 1, first], correlation=correlation)
    chances = found.backtest.set_index("n_bad")["binomial_p"]
    assert chances[first] <= 0.01 < chances[first - 1]


@pytest.mark.parametrize("loans", [50, 1_000_000])
def test_a_portfolio_shares_one_factor(loans):
    pds, defaults = np.array([0.2, 0.01]), np.array([0.3, 0.04]) * loans

    def given(factor):
        mean = stats.norm.cdf((stats.norm.ppf(pds) - 0.3 * factor) / np.sqrt(0.91)).mean()
        return stats.binom.sf(defaults.sum() - 1, 2 * loans, mean) * stats.norm.pdf(factor)

    found = counted(pds, [loans] * 2, defaults, correlation=0.09).backtest["binomial_p"]
    assert found[2] == pytest.approx(integrate.quad(given, -8, 8, limit=200)[0], rel=1e-5)


@pytest.mark.parametrize("way", ["grade", "scale", "lazy"])
def test_the_table_by_grade(rated, way):
    given = (
        {"y_score": "grade", "scale": SCALE}
        if way == "scale"
        else {"y_score": "pd", "grade": "grade"}
    )
    data = pl.LazyFrame(rated.to_dict("list")) if way == "lazy" else rated
    found = kc.calibration("bad", amount="ead", data=data, **given)
    table, both = found.backtest, pd.concat([rated, rated.assign(grade="(all)")])
    assert table["grade"].tolist() == [*"DCBA", "(all)"]
    own = both.groupby("grade").agg({"pd": "mean", "month": "size", "bad": "sum", "ead": "sum"})
    pds, n, d, exposure = own.loc[table["grade"]].to_numpy().T
    expected = {
        "mean_pd": pds,
        "n": n,
        "n_bad": d,
        "exposure": exposure,
        "jeffreys_p": stats.beta.cdf(pds, d + 0.5, n - d + 0.5),
        "binomial_p": stats.binom.sf(d - 1, n, pds),
    }
    for name, values in expected.items():
        assert table[name].to_numpy() == pytest.approx(values, rel=1e-7), name
    squares = ((exposure[:4] / exposure[4]) ** 2).sum()
    assert found.herfindahl_exposure == pytest.approx(1 + np.log(squares) / np.log(4))
    assert found.graded


def test_an_empty_grade_counts_for_concentration_and_a_missing_one_does_not():
    grades, y = ["A", "A", "B", "B"], [0, 0, 0, 1]
    assert kc.calibration(y, grades, scale=SCALE).herfindahl == pytest.approx(0.5)
    assert kc.calibration([*y, 0], [0.1] * 5, grade=[*grades, None]).herfindahl == pytest.approx(0)


def test_the_auc_is_tested_against_the_baselines():
    counts = [40, 20, 3, 8, 1, 0, 5, 1, 8, 25, 37, 20, 3, 8, 4, 2, 12, 1, 8, 18]
    y, grade = np.tile(np.repeat([0, 1], 5), 2), np.tile(np.arange(1, 6) / 10, 4)
    found = kc.calibration(y, grade, by=np.repeat(["train", "oot"], 10), frequency=counts)
    goods, bads = (np.repeat(range(5), counts[at : at + 5]) for at in (0, 5))
    initial = stats.mannwhitneyu(bads, goods).statistic / (len(bads) * len(goods))
    test = found["oot"].auc_test
    assert test.baseline_auc == pytest.approx(initial)
    assert test.auc_se**2 == pytest.approx(0.00146991470882)
    assert test.p_value == pytest.approx(stats.norm.sf((initial - test.auc) / test.auc_se))
    assert found["train"].auc_test is None

    saved = kc.make_baseline(y[:10], grade[:10], frequency=counts[:10])
    for function in (kc.calibration, kc.roc):
        later = function(y[10:], grade[10:], frequency=counts[10:], baseline=saved)
        assert later.auc_test == pytest.approx(test)


@pytest.mark.parametrize("defaults", [[0, 0, 0], [0, 0, 1], [0, 2, 3]])
def test_few_defaults_get_wide_intervals(defaults):
    table = counted([0.001, 0.005, 0.02], [300, 200, 100], defaults, correlation=0.1).backtest
    assert table.notna().all().all()
    assert (table["bad_rate_high"] > 1.8 * table["bad_rate"]).all()
    assert (table["binomial_p"][table["n_bad"] == 0] == 1).all()


def test_a_correlation_must_be_one():
    for wrong in (5, 1, -0.1, "5%", None):
        with pytest.raises(kc.InputError, match=r"correlation=.*such as 0\.05"):
            counted([0.1], [10], [1], correlation=wrong)
    with pytest.raises(kc.InputError, match="limit with correlation= is 500"):
        kc.calibration([0, 1] * 500, np.arange(1_000) / 1_000, bins=501, correlation=0.1)


def report_of(data, **given):
    given |= {"by": "sample", "period": "month", "amount": "ead", "sections": "calibration"}
    return kc.report("bad", "pd", grade="grade", data=data, **given)


def test_the_report_has_the_tables_and_their_sources(rated, tmp_path):
    report = report_of(rated)
    own = kc.calibration("bad", "pd", grade="grade", by="sample", amount="ead", data=rated)["oot"]
    table = report.tables["backtest"].query("sample == 'oot'").reset_index()
    pd.testing.assert_frame_equal(table[list(own.backtest)], own.backtest)
    tests = report.tables["portfolio_tests"].iloc[1]
    assert tests[["joint_p", "herfindahl", "auc_p"]].tolist() == [
        own.joint_p_value,
        own.herfindahl,
        own.auc_test.p_value,
    ]
    report.save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.count(">PD<") == 1  # the mark of grade B, out of time
    assert all(each in page for each in ("Working Paper 14", "ECB", "does not show that a model"))


def test_immature_periods_stay_out_of_every_column(rated):
    young = (rated["month"] == 12) & (rated["bad"] == 0) & (rated.index % 2 == 0)
    table = report_of(rated.assign(bad=rated["bad"].mask(young))).tables["backtest"]
    expected = report_of(rated[rated["month"] < 12]).tables["backtest"]
    pd.testing.assert_frame_equal(table, expected)


def test_findings_and_chart_allow_for_the_correlation(rated):
    def alerts(**given):
        return report_of(rated, **given).checks.query(
            "check == 'calibration' and status == 'alert'"
        )

    assert "grade B" in " ".join(alerts()["where"])
    assert alerts(correlation=0.15).empty
    for correlation in (0, 0.15):
        chart = kc.plot_calibration("bad", "pd", grade="grade", correlation=correlation, data=rated)
        drawn = [y for line in chart.figure.axes[1].lines[:-1] for y in line.get_ydata()]
        tested = chart.result.backtest["binomial_p" if correlation else "jeffreys_p"][:-1]
        assert sorted(drawn) == sorted(tested)
