"""Cut-off tables, swap sets and cross tables against plain pandas."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta

import kschart as kc

GROUPS = ["both_approve", "swap_in", "swap_out", "both_reject"]
MONEY = {"amount": "amount", "bad_amount": "owed"}


@pytest.fixture(scope="module")
def rows(book):
    table = book.sample(6_000, random_state=2).reset_index(drop=True)
    return table.assign(
        points=table["points"].mask(table["age"] == 41, -1),
        challenger=table["challenger"].mask((table["age"] % 3 == 0) & (table["points"] < 560)),
        owed=table["amount"] * table["age"] / 100,
        weight=1 + table["age"] % 4 / 2,
        one=1.0,
    )


def rate(part, top="one", bottom="one", weight="one"):
    known = (part[bottom] * part[weight])[part["bad"].notna()].sum()
    return (part[top] * part[weight])[part["bad"] == 1].sum() / known if known else np.nan


def share(part, whole, *columns):
    return part[[*columns]].prod(axis=1).sum() / whole[[*columns]].prod(axis=1).sum()


def most_approved(risk, weight, target):
    """The largest share, up to the target, that no tie is split for."""
    shares = weight.groupby(risk).sum().cumsum() / weight.sum()
    return shares[shares <= target + 1e-12].max()


@pytest.mark.parametrize("weight", ["one", "weight"])
@pytest.mark.parametrize("score", ["points", "challenger"])
def test_cutoff_table(score, weight, rows):
    rates = [0.6, 0.9, 0.75]
    options = {"by": "sample", "sample_weight": weight, "special": [-1], **MONEY}
    table = kc.cutoff_table("bad", score, approval_rates=rates, data=rows, **options)
    sign = -1 if score == "points" else 1
    for sample, own in table.groupby("sample"):
        scored = rows[(rows["sample"] == sample) & (rows[score] >= 0)]
        risk = sign * scored[score]
        for target, (_, row) in zip(rates, own.iterrows(), strict=True):
            assert row["rejected"] == f"{'≥' if sign > 0 else '≤'} {row['threshold']:.12g}"
            yes, no = (scored[(risk < sign * row["threshold"]) == each] for each in (True, False))
            stricter = [t for t in sign * own["threshold"] if t < sign * row["threshold"]]
            expected = {
                "approval_rate": share(yes, scored, weight),
                "labelled_share": share(yes.dropna(subset="bad"), yes, weight),
                "approved_bad_rate": rate(yes, weight=weight),
                "rejected_bad_rate": rate(no, weight=weight),
                "marginal_bad_rate": rate(
                    yes[sign * yes[score] >= max(stricter, default=-np.inf)], weight=weight
                ),
                "bads_caught": share(no[no["bad"] == 1], scored[scored["bad"] == 1], weight),
                "amount_approval_rate": share(yes, scored, weight, "amount"),
                "amount_bad_rate": rate(yes, "owed", "amount", weight),
            }
            assert row[list(expected)].to_dict() == pytest.approx(expected)
            if sample == "train":
                reached = most_approved(risk, scored[weight], target)
                assert row["approval_rate"] == pytest.approx(reached)


def test_given_cutoffs_keep_their_digits_and_grades_their_names(rows):
    cutoffs = {"champion": [0.123456789, 2], "grade": "D"}
    table = kc.cutoff_table("bad", ["champion", "grade"], cutoffs=cutoffs, data=rows)
    assert table["threshold"].tolist() == [0.123456789, 2, "D"]
    expected = [(rows["champion"] < 0.123456789).mean(), 1, (rows["grade"] < "D").mean()]
    assert table["approval_rate"].tolist() == pytest.approx(expected)
    assert ">0.123456789<" in kc.style(table).to_html()


def test_the_curve_by_amount(rows):
    chart = kc.plot_cutoff("bad", "champion", approval_rate=1, data=rows, **MONEY)
    assert chart.result.amount_approval_rate == 1
    for _, row in chart.table.iloc[:-1:500].iterrows():
        approved = rows[rows["champion"] < row["threshold"]]
        assert row["amount_bad_rate"] == pytest.approx(rate(approved, "owed", "amount"))
    heights = [line.get_ydata() for line in chart.ax.lines]
    assert any(each[0] == pytest.approx(rate(rows, "owed", "amount")) for each in heights)


@pytest.mark.parametrize("weight", ["one", "weight"])
@pytest.mark.parametrize(
    "target", [{"approval_rate": 0.7}, {"cutoffs": (560, 0.09)}, {"cutoffs": (None, 0.09)}]
)
def test_swap_set(target, weight, rows):
    options = {"by": "sample", "sample_weight": weight, "special": {"points": [-1]}, **MONEY}
    results = kc.swap_set("bad", "points", "challenger", data=rows, **options, **target)
    for sample, result in results.items():
        own = rows[rows["sample"] == sample]
        both = own[(own["points"] != -1) & own["challenger"].notna()]
        old = both["points"] > float(result.old.threshold_text)
        new = both["challenger"] < float(result.new.threshold_text)
        parts = [both[each] for each in (old & new, ~old & new, old & ~new, ~old & ~new)]
        expected = pd.DataFrame(
            {
                "group": GROUPS,
                "n": map(len, parts),
                "share": [share(each, both, weight) for each in parts],
                "n_labelled": [each["bad"].count() for each in parts],
                "n_bad": [each["bad"].sum() for each in parts],
                "bad_rate": [rate(each, weight=weight) for each in parts],
                "amount_bad_rate": [rate(each, "owed", "amount", weight) for each in parts],
            }
        )
        pd.testing.assert_frame_equal(result.table[expected.columns], expected, check_dtype=False)
        change = rate(both[new], weight=weight) - rate(both[old], weight=weight)
        assert result.change == pytest.approx(change)
        assert result.n_left_out == len(own) - len(both) > 0
        reached = [share(both[each], both, weight) for each in (old, new)]
        assert [result.old.approval_rate, result.new.approval_rate] == pytest.approx(reached)
        if sample == "train" and target != {"cutoffs": (560, 0.09)}:
            wanted = target.get("approval_rate", reached[1])
            risks = -both["points"], both["challenger"]
            assert reached == pytest.approx([most_approved(r, both[weight], wanted) for r in risks])
        if weight == "one":
            bads, known = expected["n_bad"], expected["n_labelled"]
            high = beta.ppf(0.975, bads + 0.5, known - bads + 0.5)
            np.testing.assert_allclose(result.table["bad_rate_high"], high)


@pytest.mark.parametrize("overrides", [0, 0.05])
def test_swap_ins_without_outcomes_are_unknown(overrides, book):
    booked = (book["points"] > 560) | (np.random.default_rng(0).random(len(book)) < overrides)
    data = book.assign(bad=book["bad"].where(booked))
    chart = kc.plot_swap_set("bad", "points", "challenger", cutoffs=(560, None), data=data)
    swap_in = chart.table.iloc[1]
    assert np.isnan([chart.result.change, *chart.result.change_ci]).all()
    assert swap_in["n"] > 500
    assert swap_in.filter(like="bad_rate").isna().all() == (not overrides)
    assert "The change in bad rate is unknown" in chart.in_words()
    assert "unknown" in repr(chart.result)


@pytest.mark.parametrize("approval_rate", [0, 0.2, 0.8, 1])
def test_infinite_scores(approval_rate):
    score = np.array([-np.inf, 1, 2, 3, np.inf])
    options = {"approval_rate": approval_rate, "higher_is": ("bad", "good")}
    result = kc.swap_set([0, 0, 1, 0, 1], score, -score, **options)
    assert result.table["n"].tolist() == [5 * approval_rate, 0, 0, round(5 - 5 * approval_rate)]


def test_the_interval_of_the_change_covers():
    random = np.random.default_rng(0)

    def change(n):
        risk, noise = random.normal(size=n), random.normal(size=(2, n))
        bad = random.random(n) < 1 / (1 + np.exp(2.5 - risk))
        scores = risk + noise * [[1], [0.6]]
        return kc.swap_set(bad, *scores, cutoffs=(1.2, 1), higher_is="bad")

    truth = change(1_000_000).change
    ends = np.array([change(1_500).change_ci for _ in range(300)])
    assert 0.92 < ((ends[:, 0] < truth) & (truth < ends[:, 1])).mean() < 0.985


def test_repeated_accounts_add_no_precision(rows):
    once = kc.swap_set("bad", "champion", "challenger", data=rows)
    copies = pd.concat([rows.reset_index()] * 4)
    found = kc.swap_set("bad", "champion", "challenger", loan_id="index", data=copies)
    assert found.change_ci == pytest.approx(once.change_ci, abs=1e-4)
    np.testing.assert_allclose(found.table["bad_rate_low"], once.table["bad_rate_low"], atol=1e-3)


def in_bin(values, label):
    if label == "(all)":
        return values.isna() | True
    if label in ("(missing)", "-1"):
        return values.isna() if label == "(missing)" else values == -1
    if values.dtype == "category":
        return values == label
    low, high = map(float, label[1:-1].split(","))
    return values.between(low, high, "right") & (values != -1)


@pytest.mark.parametrize(
    ("a", "bins"), [("points", 5), ("grade", {"challenger": [0.05, 0.1]}), ("points", 3)]
)
@pytest.mark.parametrize("swapped", [False, True])
def test_cross_table(a, bins, swapped, rows):
    a, b = ("challenger", a) if swapped else (a, "challenger")
    options = {"by": "sample", "special": [-1], "bins": bins, "data": rows}
    table = kc.cross_table("bad", a, b, margins=True, sample_weight="weight", **options, **MONEY)
    for _, row in table.iterrows():
        own = rows[rows["sample"] == row["sample"]]
        part = own[in_bin(own[a], row["bin_a"]) & in_bin(own[b], row["bin_b"])]
        known = part["bad"].count()
        assert row[["n", "n_bad", "thin"]].tolist() == [len(part), part["bad"].sum(), known < 30]
        np.testing.assert_allclose(
            row[["share", "bad_rate", "amount_bad_rate"]].astype(float),
            [
                share(part, own, "weight"),
                rate(part, weight="weight"),
                rate(part, "owed", "amount", "weight"),
            ],
        )
    cells = kc.cross_table("bad", a, b, **options)
    assert cells["n"].sum() == len(rows)
    own_bins = kc.ks_table("bad", a, **options)["bin"]
    assert cells["bin_a"].unique().tolist() == own_bins.unique().tolist()


def test_the_heat_map_greys_thin_cells_and_has_margins(book):
    chart = kc.plot_cross_table("bad", "points", "challenger", data=book)
    table = chart.result.with_margins
    colors = chart.ax.collections[0].get_array().reshape(-1, 4)
    grey = np.isclose(colors[:, :3], 0xDD / 255).all(axis=1)
    assert grey.tolist() == ((table["n_labelled"] < 30) & (table["n"] > 0)).tolist()
    assert grey.any()
    assert f"{book['bad'].mean():.1%}\n{len(book):,}" in [t.get_text() for t in chart.ax.texts]


def test_styled_groups_are_translated(book):
    html = kc.style(
        kc.swap_set("bad", "points", "challenger", data=book).table, lang="zh"
    ).to_html()
    assert ">换入<" in html
    assert "swap_in" not in html


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("cutoff_table", {"cutoffs": [600], "approval_rates": [0.5]}, "Pass one"),
        ("cutoff_table", {"cutoffs": []}, "from 1 to"),
        ("cutoff_table", {"cutoffs": [None]}, "none missing"),
        ("cutoff_table", {"cutoffs": range(10**6)}, "limit of 1,000"),
        ("cutoff_table", {"cutoffs": {"pionts": [1]}}, "Did you mean 'points'"),
        ("cutoff_table", {"cutoffs": ["high"]}, "must be a number"),
        ("cutoff_table", {"approval_rates": [80]}, "between 0 and 1"),
        ("swap_set", {"cutoffs": 600}, "must be a pair"),
        ("swap_set", {"cutoffs": (None, None)}, "must be a pair"),
        ("swap_set", {"cutoffs": (600, 0.1), "approval_rate": 0.5}, "Pass one"),
        ("cross_table", {"bins": 101}, "limit in a cross table"),
    ],
)
def test_refusals(name, options, message, book):
    scores = ["points"] if name == "cutoff_table" else ["points", "challenger"]
    with pytest.raises(kc.InputError, match=message):
        getattr(kc, name)("bad", *scores, data=book, **options)


def test_the_report_sets_each_challenger_against_the_champion(rows):
    options = {"by": "sample", "special": [-1], "data": rows, **MONEY}
    scores = ["points", "challenger", "champion"]
    tables = kc.report("bad", scores, sections=["cutoffs"], **options).tables
    pd.testing.assert_frame_equal(tables["cutoffs"], kc.cutoff_table("bad", scores, **options))
    assert tables["swap_set"]["score"].unique().tolist() == scores[1:]
    for _, row in tables["swap_set"].iloc[::7].iterrows():
        cutoffs = float(row["old_rejected"][2:]), None
        found = kc.swap_set("bad", "points", row["score"], cutoffs=cutoffs, **options)
        assert row["bad_rate_change"] == found[row["sample"]].change
        assert row["swap_in_n"] == found[row["sample"]].table["n"][1]


def test_scores_of_different_loans(rows):
    young = rows["age"] < 35
    data = rows.assign(a=rows["champion"].where(young), b=rows["champion"].mask(young))
    with pytest.raises(kc.InputError, match="No loan has both"):
        kc.swap_set("bad", "a", "b", data=data)
    assert list(kc.report("bad", ["a", "b"], sections=["cutoffs"], data=data).tables) == ["cutoffs"]


def test_the_report_says_that_a_change_is_unknown(rows, tmp_path):
    data = rows.assign(bad=rows["bad"].where(rows["grade"] < "C"))
    report = kc.report("bad", ["grade", "challenger"], sections="cutoffs", data=data)
    assert report.tables["swap_set"]["change_unknown"].iloc[0]
    assert "Change unknown</th>" in report.save(tmp_path / "report.html").read_text("utf-8")
