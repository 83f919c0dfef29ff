"""Each column and attribute that the other tests do not pin, against plain numpy or scipy."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta, chi2, norm
from sklearn.metrics import roc_curve

import kschart as kc
from tests.support import gaps_in_risk_order, psi_of_counts, random_loans


@pytest.fixture(params=[(1, "bad"), (2, "good")], ids=["bad", "good"])
def case(request):
    seed, higher_is = request.param
    y, score, random = random_loans(seed, 800)
    weight, sign = random.lognormal(size=len(y)), 1 if higher_is == "bad" else -1
    return y, score, weight, sign, {"sample_weight": weight, "higher_is": higher_is}


def test_the_cutoff_curve_and_point(case):
    y, score, weight, sign, options = case
    levels, rejected, caught, lost = gaps_in_risk_order(y, sign * score, weight)
    result = kc.cutoff(y, score, cutoff=sign * levels[3], **options)
    kept = [np.average(y[sign * score < x], weights=weight[sign * score < x]) for x in levels[:-1]]
    expected = {
        "threshold": sign * levels,
        "approval_rate": 1 - rejected,
        "approved_bad_rate": [*kept, np.nan],
        "bads_caught": caught,
        "goods_lost": lost,
    }
    for name, values in expected.items():
        np.testing.assert_allclose(result.curve[name][1:], values, atol=1e-9, err_msg=name)
    out = sign * score >= levels[3]
    assert [result.tpr, result.fpr, result.population, result.approved_bad_rate] == pytest.approx(
        [caught[3], lost[3], rejected[3], kept[3]]
    )
    assert result.precision == pytest.approx(np.average(y[out], weights=weight[out]))


def test_the_gains_curve(case):
    y, score, weight, sign, options = case
    levels, population, caught, _ = gaps_in_risk_order(y, sign * score, weight)
    result, rate = kc.gains(y, score, **options), np.average(y, weights=weight)
    expected = [population, sign * levels, caught, caught / population, caught / population * rate]
    np.testing.assert_allclose(result.curve[1:].T, expected, atol=1e-9)
    assert result.bad_rate == pytest.approx(rate)
    assert result.lift_at(0.3) == pytest.approx(np.interp(0.3, population, caught) / 0.3)


def test_the_distribution(case):
    y, score, weight, _, options = case
    edges = np.quantile(score, [0.3, 0.8])
    table, at = kc.distribution(y, score, bins=edges, **options).table, edges.searchsorted(score)
    for name, own in (("good", y == 0), ("bad", y == 1)):
        assert list(table[f"n_{name}"]) == list(np.bincount(at[own]))
        np.testing.assert_allclose(
            table[f"{name}_share"], np.bincount(at[own], weight[own]) / weight[own].sum()
        )
    everyone = kc.distribution(None, score, bins=edges, **options).table
    np.testing.assert_allclose(everyone["share"], np.bincount(at, weight) / weight.sum())


def test_the_counts_of_the_ks_table(case):
    y, score, weight, sign, options = case
    table = kc.ks_table(y, score, bins=4, **options)
    for row in table.itertuples():
        out = score > row.lower if sign > 0 else score <= row.upper
        inside = (score > row.lower) & (score <= row.upper)
        assert [row.n_good, row.cum_n_good, row.cum_n_bad] == [
            sum(y[inside] == 0),
            sum(y[out] == 0),
            y[out].sum(),
        ]
        assert [row.share, row.cum_good] == pytest.approx(
            [weight[inside].sum() / weight.sum(), weight[out] @ (1 - y[out]) / (weight @ (1 - y))]
        )


@pytest.mark.parametrize("function", [kc.cutoff, lambda *a, **k: kc.plot_cutoff(*a, **k).results])
@pytest.mark.parametrize("baseline", ["train", "oot"])
def test_a_cutoff_is_set_on_the_baseline_and_held(book, function, baseline):
    own = book[book["sample"] == baseline]
    options = {"by": "sample", "baseline": baseline, "data": book}
    results = function("bad", "points", approval_rate=0.6, **options)
    expected = min(x for x in np.unique(own["points"]) if (own["points"] > x).mean() <= 0.6)
    assert [each.threshold for each in results.values()] == [expected] * 3
    known = own.dropna(subset="bad")
    fpr, tpr, risks = roc_curve(known["bad"], -known["points"])
    assert function("bad", "points", **options)["test"].threshold == -risks[np.argmax(tpr - fpr)]


def test_the_width_of_the_paired_intervals():
    random, y = np.random.default_rng(0), np.repeat([1, 0], [300, 1_500])
    found = []
    for _ in range(300):
        noise, other = random.standard_normal((2, len(y)))
        found.append(kc.compare(y, noise + y, 0.8 * noise + 0.6 * other + 0.8 * y))
    truths = {
        "ks_ci": 2 * (norm.cdf(0.5) - norm.cdf(0.4)),
        "auc_ci": np.diff(norm.cdf(np.array([0.8, 1]) / 2**0.5)),
    }
    for name, truth in truths.items():
        low, high = np.array([getattr(each, name) for each in found]).T
        assert 0.91 <= np.mean((low <= truth) & (truth <= high)) <= 0.995


@pytest.mark.parametrize(("steps", "found"), [(1, True), (9, False)])
def test_reversals_share_their_level_among_the_steps(steps, found):
    bads = np.array([100, 132, *range(90, 10, -10)])[: steps + 1]
    pooled = 0.116
    assert 1.65 < (0.032 - 0.001) / np.sqrt(pooled * (1 - pooled) * 0.002) < norm.isf(0.05 / 9)
    table = kc.bad_rate(
        np.repeat([1, 0], len(bads)),
        [*range(len(bads), 0, -1)] * 2,
        frequency=[*bads, *(1_000 - bads)],
        higher_is="bad",
    ).table
    assert list(table["reversal"]) == [False, found] + [False] * (steps - 1)


def test_weights_enter_intervals_and_critical_values_by_their_effective_size():
    random, rows = np.random.default_rng(0), 40_000
    y, score, weight = random.random(rows) < 0.2, random.random(rows), random.lognormal(size=rows)
    size, rate = weight.sum() ** 2 / (weight @ weight), np.average(y, weights=weight)
    margin = 1.96 * np.sqrt(np.sum((weight * (y - rate)) ** 2)) / weight.sum()
    options = {"sample_weight": weight, "higher_is": "bad"}
    for table, name in (
        (kc.bad_rate(y, score, bins=1, **options).table, "bad_rate"),
        (kc.trend(score, np.ones(rows), y, **options), "bad_rate"),
        (kc.calibration(y, score, bins=1, **options).table, "observed"),
    ):
        assert (table[f"{name}_high"] - table[f"{name}_low"]).item() == pytest.approx(
            2 * margin, rel=0.02
        )
    critical = kc.psi(score, score, sample_weight=(weight, None)).critical
    assert critical == pytest.approx((1 / size + 1 / rows) * chi2.ppf(0.95, 9))


def test_the_totals_of_calibration(book):
    known = book.dropna(subset="bad")
    result, bads, mean = (
        kc.calibration("bad", "champion", data=book),
        known["bad"].sum(),
        known["champion"].mean(),
    )
    assert [result.predicted, result.observed] == pytest.approx([mean, bads / len(known)])
    assert result.p_value == pytest.approx(beta.cdf(mean, bads + 0.5, len(known) - bads + 0.5))


def test_the_counts_and_means_of_a_trend(book):
    data = book.assign(points=book["points"].mask(book["age"] > 55))
    table, months = (
        kc.trend("points", "month", "bad", sample_weight="amount", data=data),
        data.groupby("month"),
    )
    scored = data.dropna(subset="points")
    sums = (
        pd.DataFrame({"top": scored["points"] * scored["amount"], "bottom": scored["amount"]})
        .groupby(scored["month"])
        .sum()
    )
    np.testing.assert_allclose(table["mean_score"], sums["top"] / sums["bottom"])
    assert list(table["n_missing_score"]) == list(months.size() - months["points"].count())
    assert list(table["n_unlabelled"]) == list(months.size() - months["bad"].count())


@pytest.mark.parametrize(
    ("moved", "loans", "flagged"), [(0.64, 10_000, False), (0.66, 10_000, True), (0.66, 50, False)]
)
def test_a_flag_needs_both_the_band_and_the_critical_value(moved, loans, flagged):
    result = kc.psi(
        [0, 1], [0, 1], frequency=([loans // 2] * 2, np.rint([(1 - moved) * loans, moved * loans]))
    )
    assert result.flagged == flagged


@pytest.mark.parametrize(("moved", "band"), [(730, "0.10"), (740, "0.25")])
def test_the_second_band(moved, band):
    chart = kc.plot_psi_trend([0, 1] * 2, [1, 1, 2, 2], frequency=[500, 500, 1_000 - moved, moved])
    assert (psi_of_counts([1, 1], [1_000 - moved, moved]) > 0.25) == (band == "0.25")
    flags = [each.get_text() for each in chart.axes[-1].get_legend().get_texts()]
    assert [each for each in flags if "Flagged" in each] == [f"Flagged, above {band}"]


def test_an_empty_bin_is_half_a_loan_whatever_the_weights():
    result = kc.psi(["a", "b"] * 50, ["a"] * 20, sample_weight=(None, np.full(20, 1e4)))
    assert result.psi == pytest.approx(0.5 * np.log(2) + 0.475 * np.log(20))


def test_the_totals_of_summary_and_compare():
    y, a, b = [0, 1, 0, 1, None, None, 1], [1, 3, 2, 2, 5, None, 4], [1, 2, 3, 4, 5, 6, None]
    assert kc.summary(y, a)["gini"].item() == pytest.approx(2 * 5.5 / 6 - 1)
    result = kc.compare(y, a, b)
    assert (result.n, result.n_bad, result.n_unlabelled, result.n_missing_score) == (4, 2, 2, 1)


def test_the_features_that_are_flagged_come_first():
    noisy, by = np.arange(2_000) % 400, np.repeat(["train", "oot"], 1_000)
    features = {
        "noise": np.where(by == "train", noisy, np.random.default_rng(0).permutation(noisy)).astype(
            str
        ),
        "moved": np.repeat(list("abab"), [500, 500, 340, 660]),
    }
    features["noise"] = np.char.add("x", features["noise"])
    chart = kc.plot_csi(features, by=by)
    oot = chart.table.query("sample == 'oot'").set_index("feature")
    assert oot["psi"].idxmax() == "noise" != oot["flagged"].idxmax()
    assert chart.ax.get_yticklabels()[0].get_text() == "moved"


def test_the_outer_bins_of_a_distribution_hold_only_the_far_tails():
    table = kc.distribution(None, np.append(np.arange(10_000) / 100, 1e9)).table
    assert table["n"].max() <= 1.02 * table["n"].median()


def test_the_cutoff_table_of_a_report(loans):
    table = kc.report("Class", "int_rate", data=loans, sections=["cutoffs"]).tables["cutoffs"]
    bad = loans["Class"] == "bad"
    for row in table.itertuples():
        out = loans["int_rate"] >= float(row.rejected.split()[1])
        assert [
            row.approval_rate,
            row.approved_bad_rate,
            row.bads_caught,
            row.goods_lost,
        ] == pytest.approx([1 - out.mean(), bad[~out].mean(), out[bad].mean(), out[~bad].mean()])


def test_a_tiny_difference_is_not_printed_as_minus_zero():
    y, better = np.arange(1_000) % 2, np.arange(1_000.0)
    worse = better[[1, 0, *range(2, 1_000)]]  # one pair in 250,000
    text = repr(kc.compare(y, worse, better, higher_is="bad"))
    assert text.startswith("AUC difference >-0.0001 (")
    assert "0.0000" not in text
