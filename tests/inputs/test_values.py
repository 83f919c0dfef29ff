import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import kschart as kc

Y = [0, 0, 1, 1]
GRADES, ORDER = ["AAA", "A", "BB", "B"], ["AAA", "AA", "A", "BB", "B"]


@pytest.mark.parametrize(
    "score",
    [
        np.array([250, 200, 7, 0], np.uint8),
        np.array([4, 3, 2, 1], np.uint64),
        [-4.0, -2.0, 0.5, np.inf],
        [10, 20, 30, 90],
        ["1,200.5", "1,300", "2,000", "10,000"],
        ["1.200,5", "1.300", "2.000", "10.000"],
        ["−2", "-1", "０", "inf"],
        [False, False, True, True],
    ],
)
def test_scores_on_any_scale(score):
    assert kc.ks(Y, score).ks == 1


@pytest.mark.parametrize(
    "grades",
    [
        pd.Categorical(GRADES, ORDER, ordered=True),
        pl.Series(GRADES, dtype=pl.Enum(ORDER)),
        pa.DictionaryArray.from_arrays([0, 2, 3, 4], ORDER, ordered=True),
    ],
)
def test_ordered_grades_keep_their_order_and_names(grades):
    assert list(kc.ks_table(Y, grades)["bin"]) == ["B", "BB", "A", "AAA"]


@pytest.mark.parametrize(
    ("score", "message"),
    [
        (GRADES, "ordered=True"),
        (["1,200", "1,300", "2,000", "3,000"], "decimals or thousands"),
        (pd.date_range("2023", periods=4), "holds dates"),
        (pd.DataFrame({0: [0.9, 0.8, 0.7, 0.1], 1: [0.1, 0.2, 0.3, 0.9]}), "predict_proba"),
        ("pd", "pass the table as data="),
        ({1, 2, 3, 4}, "found set"),
        ([None] * 4, "missing in every"),
    ],
)
def test_scores_that_cannot_be_read(score, message):
    with pytest.raises(kc.InputError, match=message):
        kc.summary(Y, score)


@pytest.mark.parametrize(
    "hold", [np.array, pl.Series, lambda x: pd.Series(x, dtype="string[pyarrow]")]
)
def test_a_spelling_that_turns_up_late_in_a_long_column(hold):
    labels = ["good", "bad"] * 3_000 + ["BAD", ""]
    result = kc.ks(hold(labels), np.arange(len(labels)))
    assert (result.n, result.n_bad, result.n_unlabelled) == (6_001, 3_001, 1)


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        (["OOT", "test", "Train", "valid"], ["Train", "valid", "test", "OOT"]),
        (["时间外", "测试集", "训练集", "验证集"], ["训练集", "验证集", "测试集", "时间外"]),
        (pd.Series(["oot", "test", "train", "train"]).astype("category"), ["train", "test", "oot"]),
        (
            pd.Categorical(["z", "a", "train", "a"], ["z", "unused", "train", "a"]),
            ["z", "train", "a"],
        ),
        (["seg 10", "seg 9", None, "seg 9"], ["seg 9", "seg 10", "(missing)"]),
        (["Out-of-time", "2022 book", "Out-of-time", "test"], ["2022 book", "test", "Out-of-time"]),
        (["df_oot", "df_test", "df_train", "df_val"], ["df_train", "df_val", "df_test", "df_oot"]),
        (["A卡测试集", "A卡训练集"] * 2, ["A卡训练集", "A卡测试集"]),
        (["non-train", "train"] * 2, ["train", "non-train"]),
        (["new build", "existing"] * 2, ["existing", "new build"]),
        (["007", "7", "07", "7.0"], ["7.0", "007", "07"]),
        (["train", "TRAIN ", "train", "test"], ["train", "test"]),
        (
            ["Mar-2023", "Jan-2023", "Feb-2023", "Dec-2022"],
            ["Dec-2022", "Jan-2023", "Feb-2023", "Mar-2023"],
        ),
    ],
)
def test_the_order_of_samples(by, expected):
    twice = pd.concat([pd.Series(by)] * 2, ignore_index=True)
    assert list(kc.summary([0] * 4 + [1] * 4, range(8), by=twice)["sample"]) == expected


def test_series_from_different_samples_are_not_paired():
    with pytest.raises(kc.InputError, match="different indexes"):
        kc.ks(pd.Series(Y, [1, 2, 3, 4]), pd.Series(Y, [3, 4, 5, 6]))


def test_a_polars_column_name_is_no_pattern():
    data = pl.DataFrame({"score": [0.1, 0.2], "^m$": ["2023-01", "2023-02"]})
    assert kc.trend("score", "^m$", data=data)["n"].tolist() == [1, 1]
