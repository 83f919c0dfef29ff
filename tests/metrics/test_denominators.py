import numpy as np
import pytest
from scipy.stats import beta

import kschart as kc


@pytest.mark.parametrize("weight", [None, "amount"])
def test_approval_rates_are_of_all_scored_loans(book, weight):
    data = book.assign(bad=book["bad"].where(book["challenger"] < 0.04), one=1.0)
    result = kc.cutoff("bad", "points", approval_rate=0.7, sample_weight=weight, data=data)
    mass = data[weight or "one"]
    for row in result.curve.iloc[40:-40:25].itertuples():
        approved = data["points"] > row.threshold
        known = approved & data["bad"].notna()
        assert [row.approval_rate, row.labelled_share, row.approved_bad_rate] == pytest.approx(
            [
                mass[approved].sum() / mass.sum(),
                mass[known].sum() / mass[approved].sum(),
                np.average(data["bad"][known], weights=mass[known]),
            ]
        )
    assert result.approval_rate == pytest.approx(
        mass[data["points"] > result.threshold].sum() / mass.sum()
    )
    assert 0.69 < result.approval_rate <= 0.7


@pytest.mark.parametrize(
    ("labelled", "young"),
    [
        ([100, 100, 100, 100], 0),
        ([45, 38, 41, 50, 44, 36], 0),
        ([100, 100, 100, 68], 1),
        ([100, 100, 100, 95], 1),
        ([100, 30, 100, 100], 0),
        ([45, 38, 41, 20, 0], 2),
        ([100, 80, 50, 20, 0, 0], 5),
    ],
)
def test_only_the_last_periods_are_immature(labelled, young):
    counts = np.ravel([(share, 19 * share, 20 * (100 - share)) for share in labelled])
    size = len(labelled)
    table = kc.trend(
        np.full(3 * size, 0.05),
        np.repeat(range(1, size + 1), 3),
        [1, 0, None] * size,
        frequency=counts,
    )
    assert list(table["immature"]) == [False] * (size - young) + [True] * young


def test_every_table_counts_loans_and_rates_the_scored(book):
    data = book.assign(
        champion=book["champion"].mask((book["bad"] == 1) & (book["age"] > 45)), day=1
    )
    judged = data.dropna(subset=["bad", "champion"])
    weight = judged["amount"]
    expected = [len(judged), judged["bad"].sum(), weight.sum(), (weight * judged["bad"]).sum()]
    options = {"sample_weight": "amount", "data": data}
    bins = kc.ks_table("bad", "champion", **options)
    for table in (
        kc.summary("bad", "champion", **options),
        kc.trend("champion", "day", "bad", **options).eval("n = n_labelled"),
        bins[:-1],
        kc.bad_rate("bad", "champion", **options).table[:-1],
        kc.calibration("bad", "champion", **options).table.eval("bad_rate = observed"),
    ):
        assert list(table[["n", "n_bad", "weight", "weight_bad"]].sum()) == pytest.approx(expected)
        np.testing.assert_allclose(table["bad_rate"], table["weight_bad"] / table["weight"])
        assert "Bad rate (weighted)" in kc.style(table).data
    np.testing.assert_allclose(bins["share"].cumsum(), bins["population"])
    shares = bins[["cum_bad", "cum_good"]][:-1].diff().fillna(bins)
    np.testing.assert_allclose(bins["woe"][:-1], np.log(shares["cum_bad"] / shares["cum_good"]))


def test_the_missing_row_is_set_against_the_scored_loans():
    table = kc.ks_table([0, 1, 0, 1], [0.1, 0.9, None, None], frequency=[90, 10, 30, 10], bins=1)
    assert list(table.iloc[-1][["lift", "woe"]]) == pytest.approx([2.5, np.log(3)])


def test_calibration_needs_no_bads():
    result = kc.plot_calibration([0] * 200, [0.02] * 200).result
    assert result.p_value == pytest.approx(beta.cdf(0.02, 0.5, 200.5))
    assert result.table["observed_high"][0] == pytest.approx(beta.ppf(0.975, 0.5, 200.5))


def test_neither_chance_nor_indeterminate_loans_make_a_period_immature():
    options = {"pos_label": "bad", "neg_label": "good"}
    labels, periods = ["bad", "good", "grey", None] * 2, np.repeat([1, 2], 4)
    for counts in ([100, 400, 0, 500, 1, 2, 0, 7], [100, 900, 0, 0, 100, 600, 300, 0]):
        table = kc.trend([0.1] * 8, periods, labels, frequency=counts, **options)
        assert not table["immature"].any()
