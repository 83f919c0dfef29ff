import inspect

import numpy as np
import pandas as pd
import pytest

import kschart as kc
from tests.entry_points import NAMES, takes
from tests.metrics.test_bins import selected
from tests.support import psi_of_counts, random_loans


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("bins", [7, "uniform", "edges"])
def test_left_closed_labels_select_the_rows_that_are_counted(seed, bins):
    y, score, random = random_loans(seed, 2_000)
    score = np.where(random.random(len(y)) < 0.3 * (seed % 5 == 0), score[0], score)
    score = score.astype(np.float32 if seed % 3 == 0 else np.float64)
    options = {"uniform": {"strategy": "uniform"}, "edges": {"bins": np.unique(score[:5])}}
    options = options.get(bins, {"bins": bins}) | {"special": [], "right": False}
    by = random.choice(["train", "oot"], len(y))
    table = kc.ks_table(y, score, by=by, higher_is="bad", **options)
    assert table["bin"].str.endswith(")").all()
    for row in table.itertuples():
        assert row.n == selected(row.bin, score[by == row.sample]).sum()
    sides = score[by == "train"], score[by == "oot"]
    for row in kc.psi(*sides, **options).table.query("bin != '(unseen)'").itertuples():
        assert [row.n_expected, row.n_actual] == [selected(row.bin, each).sum() for each in sides]


@pytest.mark.parametrize("right", [True, False])
def test_a_dict_gives_each_column_its_own_edges(loans, right):
    bins = {"int_rate": [9.16, 13.67], "inq_last_12m": [1, 3, np.nan], "emp_length": []}
    table = kc.ks_table("Class", ["int_rate", "inq_last_12m"], data=loans, bins=bins, right=right)
    for name, own in table.groupby("score"):
        cut = pd.cut(loans[name], [-np.inf, *bins[name][:2], np.inf], right=right)
        assert list(own["n"])[::-1] == list(cut.value_counts(sort=False))
    shown = kc.distribution("Class", "int_rate", data=loans, bins=bins, right=right).table
    assert list(shown["n_bad"]) == list(table["n_bad"][:3])[::-1]


def test_groups_hold_categories_numbers_and_missing_values():
    expected, actual = ["a", "B", "c", None, 1, 2, "d", "a"], ["A", "e", "c", "c", None, 1, 3, "b"]
    found = kc.psi(expected, actual, bins=[["a", "b", "1"], ["c", "nan"]]).table
    assert list(found["bin"]) == ["a | b | 1", "c | (missing)", "(other)"]
    assert (list(found["n_expected"]), list(found["n_actual"])) == ([4, 2, 2], [3, 3, 2])
    by = ["train"] * 8 + ["test"] * 8
    table = kc.csi({"x": expected + actual}, by=by, bins={"x": [["a", "b", 1], ["c", None]]})
    assert table["psi"][1] == pytest.approx(psi_of_counts([4, 2, 2], [3, 3, 2]))


def test_groups_of_neighbouring_grades_cut_a_score(loans):
    grade = pd.Categorical(loans["sub_grade"].str[0], ordered=True)
    table = kc.ks_table(loans["Class"], grade, bins=[[*"DEFG"], ["a"], ["B", "C"]])
    assert list(table["bin"]) == ["D–G", "B–C", "A"]
    assert list(table["n"]) == [grade.isin([*each]).sum() for each in ("DEFG", "BC", "A")]
    with pytest.raises(kc.InputError, match="neighbouring grades"):
        kc.ks_table(loans["Class"], grade, bins=[[*"ADEFG"], ["B", "C"]])


@pytest.mark.parametrize(
    ("bins", "message"),
    [
        ({"int_rat": [10]}, "Did you mean 'int_rate'"),
        ({"int_rate": [3, 1, 2]}, r"bins\['int_rate'\] has edges out of order"),
        ({"int_rate": [np.nan, 1]}, "list of numeric edges"),
        ({"int_rate": ["2023-01-01"]}, "holds numbers"),
        ({"emp_length": [1, 2]}, "holds categories"),
        ({"emp_length": [["CA"], ["ca"]]}, "List it once"),
    ],
)
def test_bins_that_cannot_be_meant_are_refused(loans, bins, message):
    with pytest.raises(kc.InputError, match=message):
        kc.csi(["int_rate", "emp_length"], by="term", baseline="term_36", data=loans, bins=bins)


def test_whatever_takes_edges_takes_right():
    for name in NAMES:
        if takes(name, "bins") and name not in ("explore_ks", "explore_psi_trend"):
            right = inspect.signature(getattr(kc, name)).parameters["right"]
            assert right.kind is right.KEYWORD_ONLY
