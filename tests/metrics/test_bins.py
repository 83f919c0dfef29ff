import re

import numpy as np
import pandas as pd
import pytest

import kschart as kc
from tests.support import psi_of_counts, random_loans


def selected(label, values):
    """The rows that a label selects, as SQL would."""
    found = re.fullmatch(r"([(\[])(.+), (.+)([)\]])", label)
    if not found:
        return values == values.dtype.type(label)
    low, high = (
        np.float32(x) if values.dtype == np.float32 else float(x) for x in found.group(2, 3)
    )
    above = values >= low if found[1] == "[" else values > low
    return above & (values <= high if found[4] == "]" else values < high)


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("strategy", ["quantile", "uniform"])
def test_a_label_selects_exactly_the_rows_that_are_counted(seed, strategy):
    y, score, random = random_loans(seed, 3_000)
    score = score * [1, 1e-7, 1e9][seed % 3]
    score = np.where(random.random(len(y)) < 0.3 * (seed % 5 == 0), score[0], score)
    score = score.astype(np.float32 if seed % 7 == 0 else np.float64)
    by = random.choice(["train", "oot"], len(y))
    options = {"bins": int(random.integers(2, 25)), "strategy": strategy, "special": []}
    for row in kc.ks_table(y, score, by=by, higher_is="bad", **options).itertuples():
        own = score[by == row.sample]
        assert (
            row.n == selected(row.bin, own).sum() == ((own > row.lower) & (own <= row.upper)).sum()
        )
    sides = score[by == "train"][: 40 + 60 * seed], score[by == "oot"]
    for row in kc.psi(*sides, **options).table.query("bin != '(unseen)'").itertuples():
        assert [row.n_expected, row.n_actual] == [selected(row.bin, each).sum() for each in sides]


def test_labels_have_no_more_digits_than_they_need(loans):
    table = kc.ks_table("Class", "int_rate", data=loans)
    rates = loans["int_rate"].to_numpy()
    assert list(table["n"]) == [selected(label, rates).sum() for label in table["bin"]]
    assert list(kc.ks_table([0, 1], [0.12345, 0.19], bins=2)["upper"]) == [np.inf, 0.13]
    whole = kc.ks_table([0, 1] * 50, range(500, 600), bins=7, strategy="uniform", higher_is="good")
    assert list(whole["upper"][:3]) == [514, 528, 542]


@pytest.mark.parametrize("higher_is", ["bad", "good"])
def test_a_printed_cutoff_rejects_the_rows_that_are_counted(higher_is):
    random = np.random.default_rng(0)
    y, score = random.random(5_000) < 0.3, 0.5 + random.random(5_000) * 1e-5
    result = kc.cutoff(y, score, approval_rate=0.7, higher_is=higher_is)
    printed = float(result.threshold_text)
    assert (score >= printed if higher_is == "bad" else score <= printed).sum() == 1_500
    assert len(str(printed)) < 14


def test_shifts_that_one_bin_would_hide():
    found = kc.psi([-999] * 2 + [*range(1, 99)], [-999] * 10 + [*range(9, 99)])
    assert found.psi == pytest.approx(psi_of_counts([2, 10, 88], [10, 2, 88]))
    assert (
        kc.psi(
            [0] * 900 + [1] * 90 + [*range(2, 12)], [0] * 900 + [1] * 10 + [*range(2, 11)] * 10
        ).psi
        > 0.3
    )
    moved = kc.psi([0.3, 0.8] * 500, [0.3] * 500 + [0.8] * 100 + [1.4] * 400, bins=[0.5, 1])
    assert moved.psi == pytest.approx(0.4 * np.log(5) + (0.4 - 0.0005) * np.log(0.4 / 0.0005))


def test_every_edge_of_the_users_is_kept():
    table = kc.ks_table([0, 0, 1, 1], [0, 0.3, 0.8, 1], bins=[0, 0.5, 1, 7])
    assert (list(table["upper"]), list(table["n"])) == ([np.inf, 7, 1, 0.5, 0], [0, 0, 2, 1, 1])


def test_numbers_that_do_not_repeat_are_no_categories():
    result = kc.psi([50.5, 150.5, 250.5, 350.5, 450.5], np.arange(500))
    assert (result.psi < 0.001, result.flagged) == (True, False)


@pytest.mark.parametrize(
    "held", [lambda x: pd.Categorical(x, ordered=True), lambda x: [ord(each) for each in x]]
)
def test_small_grades_are_not_pooled(held):
    loans = np.array([4580, 6190, 6409, 4132, 1100, 300, 150])
    bads = np.array([46, 124, 256, 331, 220, 15, 2])
    table = kc.bad_rate(
        [1] * 7 + [0] * 7, held([*"ABCDEFG"] * 2), frequency=[*bads, *(loans - bads)]
    ).table
    assert list(table["n"]) == list(loans[::-1])
    assert list(table["reversal"]) == [False, False, True, False, False, False, False]


def test_grades_follow_bins_where_it_is_passed_or_they_are_many(loans):
    grades = pd.Categorical(loans["sub_grade"], ordered=True)
    letters = pd.Categorical(loans["sub_grade"].str[0], ordered=True)
    assert [len(kc.ks_table(loans["Class"], each)) for each in (letters, grades)] == [7, 10]
    assert len(kc.ks_table(loans["Class"], letters, bins=3)) == 3
    assert len(kc.psi(letters, letters, bins=3).table) == 3


@pytest.mark.parametrize(("value", "below"), [(0, 0), (100.5, 100), (999.5, 400)])
@pytest.mark.parametrize("weight", [None, 0.3])
def test_the_cuts_that_a_heavy_value_leaves_go_to_the_other_rows(value, below, weight):
    score = np.array([value] * 600 + [*range(1, 401)])
    options = {"bins": 5, "special": [], "sample_weight": weight and np.full(1_000, weight)}
    expected = [100] * 4
    expected.insert(below // 100, 600)
    for higher_is, step in (("good", 1), ("bad", -1)):
        table = kc.ks_table([0, 1] * 500, score, higher_is=higher_is, **options)
        assert list(table["n"])[::step] == expected
    assert list(kc.psi(score, score, **options).table["n_expected"]) == expected


@pytest.mark.parametrize(("copies", "unseen"), [(9, True), (3, False)])
def test_how_much_numbers_must_repeat_to_be_categories(copies, unseen):
    table = kc.psi([1] * copies + [2] * copies + [3, 4], [1, 2, 2.5]).table
    assert ("(unseen)" in list(table["bin"])) == unseen
