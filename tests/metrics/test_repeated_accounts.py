"""`loan_id`: intervals and tests where an account has several rows."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

import kschart as kc
from kschart.metrics.views import TrendViews

ACCOUNTS = 1_500


@pytest.fixture(scope="module")
def panel():
    """Accounts of one to eight rows, whose scores and outcomes are alike."""
    random = np.random.default_rng(5)
    ids = np.repeat(np.arange(ACCOUNTS), random.integers(1, 9, ACCOUNTS))
    risk, luck, other = (
        0.9 * random.standard_normal(ACCOUNTS)[ids] + 0.436 * random.standard_normal(len(ids))
        for _ in range(3)
    )
    score = (1 / (1 + np.exp(1.5 - risk))).round(2)
    return pd.DataFrame(
        {
            "id": ids,
            "bad": stats.norm.cdf(luck) < score,
            "pd": score,
            "rival": 1 / (1 + np.exp(1.5 - risk - other)),
            "grade": np.array(list("ABCD"))[np.digitize(score, [0.1, 0.2, 0.4])],
            "month": random.integers(1, 7, len(ids)),
            "sample": np.where(ids % 2, "train", "test"),
            "weight": random.lognormal(0, 0.5, len(ids)),
        }
    )


def errors_by_account(panel, score):
    """Each account's part in the AUC's error, from every pair of a bad and a good."""
    bads, goods = panel[panel["bad"]], panel[~panel["bad"]]
    wins = np.sign(bads[score].to_numpy()[:, None] - goods[score].to_numpy()) / 2
    parts = []
    for rows, placements in ((bads, wins.mean(1)), (goods, wins.mean(0))):
        sums = pd.Series(placements - wins.mean()).groupby(rows["id"].to_numpy()).sum()
        parts.append(sums / np.sqrt(len(rows) ** 2 - (rows["id"].value_counts() ** 2).sum()))
    return parts[0].add(parts[1], fill_value=0)


def test_the_auc_sums_placements_by_account(panel):
    own, rival = (errors_by_account(panel, name) for name in ("pd", "rival"))
    found = kc.roc("bad", "pd", loan_id="id", data=panel)
    assert found.auc_se == pytest.approx(np.sqrt((own**2).sum()))
    assert found.auc_se > 1.3 * kc.roc("bad", "pd", data=panel).auc_se
    assert found.n_accounts == ACCOUNTS
    gain = kc.compare("bad", "pd", "rival", loan_id="id", data=panel)
    assert gain.auc_diff / gain.z == pytest.approx(np.sqrt(((own - rival) ** 2).sum()))


def test_a_bad_rate_has_its_cluster_robust_error(panel):
    """Codes and missing scores have their own, too."""
    rest = panel["id"] % 10
    rows = panel.assign(points=(700 - 200 * panel["pd"]).mask(rest == 0, -1).mask(rest == 1))
    given = {"bins": [640, 670], "special": [-1], "loan_id": "id", "data": rows}
    table = kc.bad_rate("bad", "points", **given).table
    bins = np.select([rest == 0, rest == 1], [3, 4], np.digitize(rows["points"], [640, 670], True))
    for at, part in rows.groupby(bins):
        errors = (part["bad"] - part["bad"].mean()).groupby(part["id"]).sum()
        width = table["bad_rate_high"][at] - table["bad_rate_low"][at]
        assert width == pytest.approx(3.92 * np.sqrt((errors**2).sum()) / len(part), rel=0.04)


def uncertainties(data, **given):
    given |= {"data": data}
    samples = kc.summary("bad", "pd", by="sample", **given)
    gain = kc.compare("bad", "pd", "rival", **given)
    fits = [kc.calibration("bad", "pd", grade=each, **given) for each in (None, "grade")]
    months = kc.trend("pd", "month", "bad", **given)
    rates = kc.bad_rate("bad", "pd", bins=[0.1, 0.3], **given).table
    bins = kc.feature_bins("bad", ["pd", "grade"], by="sample", **given)
    pair = data[data["sample"] == "train"], data[data["sample"] == "test"]
    return {
        "auc": samples["auc_high"] - samples["auc_low"],
        "ks": samples["ks_high"] - samples["ks_low"],
        "psi": samples["psi_critical"] ** 0.5,
        "pair": [kc.psi("pd", "pd", **given | {"data": pair}).critical ** 0.5],
        "csi": kc.csi("grade", by="sample", **given)["psi_critical"] ** 0.5,
        "iv": kc.feature_summary("bad", ["pd", "grade"], **given)["iv_critical"] ** 0.5,
        "bins": bins["bad_rate_high"] - bins["bad_rate_low"],
        "gain": np.diff([gain.auc_ci, gain.ks_ci]).ravel(),
        "rates": rates["bad_rate_high"] - rates["bad_rate_low"],
        "grades": fits[1].table["observed_high"] - fits[1].table["observed_low"],
        "p": [stats.norm.ppf(each.p_value) ** -1 for each in fits],
        "joint": [fits[1].hosmer_lemeshow ** -0.5],
        "months": months["bad_rate_high"] - months["bad_rate_low"],
        "months' psi": months["psi_critical"] ** 0.5,
    }


def assert_alike(found, expected, rel):
    for name, values in expected.items():
        assert list(found[name]) == pytest.approx(list(values), rel=rel, abs=0), name


@pytest.mark.parametrize("weight", [None, "weight"])
def test_accounts_that_do_not_repeat_change_nothing(panel, weight):
    found = uncertainties(panel.assign(id=panel.index), loan_id="id", sample_weight=weight)
    assert_alike(found, uncertainties(panel, sample_weight=weight), 1e-12)


def test_copies_of_a_row_add_nothing(panel):
    once = panel.assign(id=panel.index)
    found = uncertainties(pd.concat([once] * 6, ignore_index=True), loan_id="id")
    assert_alike(found, uncertainties(once), 0.03)
    assert_alike(uncertainties(once.assign(n=6), loan_id="id", frequency="n"), found, 1e-7)


def test_neither_the_order_of_rows_nor_the_spelling_of_ids_matters(panel):
    mixed = panel.sample(frac=1, random_state=0)
    mixed["id"] = np.where(mixed.index % 2, "a", " A") + mixed["id"].astype(str)
    given = {"loan_id": "id", "sample_weight": "weight"}
    assert_alike(uncertainties(mixed, **given), uncertainties(panel, **given), 0)


def test_one_account_is_no_evidence():
    ids = np.repeat(np.arange(100), 12)
    score = np.where(ids < 50, 0.2, 0.1)
    assert kc.bad_rate(ids == 99, score, higher_is="bad").table["reversal"].any()
    table = kc.bad_rate(ids == 99, score, loan_id=ids).table
    assert not table["reversal"].any()
    assert table["bad_rate_high"][0] == pytest.approx(stats.beta.ppf(0.975, 0.5, 50.5))
    assert np.isnan([kc.roc(ids == 99, score, loan_id=ids).ci]).all()


def test_bins_that_share_accounts_share_the_joint_test():
    """Every account has the same outcome in each of four grades: one degree of freedom."""
    ids, grade = np.tile(np.arange(4_000), 4), np.repeat(list("ABCD"), 4_000)
    found = kc.calibration(ids < 440, np.full(len(ids), 0.1), grade=grade, loan_id=ids)
    assert found.joint_p_value == pytest.approx(stats.chi2.sf(40**2 / 360, 1), rel=0.02)


def test_a_baseline_of_periods_keeps_its_repeats_when_saved_or_rechosen(panel):
    given = {"loan_id": "id", "data": panel}
    expected = kc.trend("pd", "month", **given)["psi_critical"][3:].tolist()
    assert min(expected) > 1.05 * kc.trend("pd", "month", data=panel)["psi_critical"][3:].min()
    early, late = panel[panel["month"] <= 3], panel[panel["month"] > 3]
    saved = kc.make_baseline("bad", "pd", loan_id="id", data=early)
    found = kc.trend("pd", "month", baseline=saved, loan_id="id", data=late)
    assert found["psi_critical"].tolist() == pytest.approx(expected)
    views = TrendViews({"y_score": "pd", "period": "month", **given})
    rechosen = views.trend("pd", None, [0, 1, 2], 10).table
    assert rechosen["psi_critical"][3:].tolist() == pytest.approx(expected)


def test_what_cannot_be_read_names_the_fix(panel):
    with pytest.raises(kc.InputError, match=r"loan_id.*missing in 3 rows.*Fill"):
        kc.roc("bad", "pd", loan_id=panel["id"].mask(panel.index < 3), data=panel)
    lazy = pl.LazyFrame({name: panel[name].to_numpy() for name in ("bad", "pd", "id")})
    with pytest.raises(kc.InputError, match=r"loan_id needs the rows.*collect"):
        kc.roc("bad", "pd", loan_id="id", data=lazy)


def test_page_one_says_what_is_independent(panel):
    def said(**given):
        return " ".join(kc.report("bad", "pd", sections="summary", data=panel, **given).findings)

    assert "Loans are taken as independent" in said()
    assert "Loans are taken as independent" not in said(loan_id="id")
    assert f"{len(panel):,} rows are of 1,500 accounts" in said(loan_id="id")
