"""The same data, held in another way, gives the same figures from every public function."""

import inspect
from decimal import Decimal
from functools import cache

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import kschart as kc
from tests.entry_points import EVERY_NAME, MONTHS, NAMES, ROWS, call, figures, takes

Y = [0, 0, 1, 0, 1, 1, 0, 0, 0, 1, None, 1] * 2
S = [x / 16 for x in (1, 2, 9, 3, 12, 3, 5, 10, 1, 14, 6)] + [None]
S += [x and x + 1 / 32 for x in S]
FLOATS = [np.array(each, float) for each in (Y, S)]


def relabelled(good, bad, missing=None):
    return [{0: good, 1: bad, None: missing}[each] for each in Y], S


def both(convert):
    return convert(Y), convert(S)


def read_only(values):
    array = np.array(values, float)
    array.flags.writeable = False
    return array


def masked(values):
    return np.ma.array([9 if each is None else each for each in values], mask=pd.isna(values))


def as_text(write, missing=""):
    return Y, [missing if each is None else write(each) for each in S]


SAME = {
    "tuples": both(tuple),
    "read-only": both(read_only),
    "masked": both(masked),
    "one column": both(lambda values: np.array(values, float)[:, None]),
    "one-column frames": both(lambda values: pd.DataFrame({"x": values})),
    "float32": both(lambda values: np.array(values, np.float32)),
    "nullable": (pd.array(Y, "UInt8"), pd.Series(S, dtype="Float64")),
    "arrow-backed": (
        pd.Series(relabelled(False, True)[0], dtype="bool[pyarrow]"),
        pd.Series(S, dtype="double[pyarrow]"),
    ),
    "categorical": both(lambda values: pd.Series(values).astype("category")),
    "duplicate index": both(lambda values: pd.Series(values, index=[7] * ROWS)),
    "split beside fresh": (pd.Series(Y, index=np.arange(ROWS)[::-1] * 3), pd.Series(S)),
    "polars": (pl.Series(relabelled("good", "bad")[0]), pl.Series(S)),
    "pyarrow": (pa.array(relabelled(False, True)[0]), pa.chunked_array([S[:5], S[5:]])),
    "text labels": relabelled("0", " 1.0", ""),
    "minus one": relabelled(-1, 1, np.nan),
    "words": relabelled(" GOOD", "Bad\u3000", pd.NA),
    "chinese": relabelled("好", "坏 "),
    "decimals": as_text(Decimal, None),
    "numbers as text": as_text(lambda each: f" {each:e}"),
    "percents as text": as_text(lambda each: f"{each * 100}%", "nan"),
    "decimal commas": as_text(lambda each: str(each).replace(".", ",")),
}


@cache
def clean(name):
    return figures(call(name, *FLOATS))


def assert_same(found, expected):
    pd.testing.assert_frame_equal(figures(found), expected, check_dtype=False, atol=1e-12)


def those_with(*keywords):
    return pytest.mark.parametrize("name", [n for n in NAMES if all(takes(n, k) for k in keywords)])


@those_with()
@pytest.mark.parametrize("case", SAME)
def test_same_result_and_untouched_data(name, case):
    before = str([*map(str, SAME[case])])
    assert_same(call(name, *SAME[case]), clean(name))
    assert str([*map(str, SAME[case])]) == before


@those_with()
@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table])
def test_column_names(name, table):
    assert_same(call(name, "y", "s", data=table({"y": Y, "s": S})), clean(name))


@those_with("pos_label")
def test_any_two_labels_with_pos_label(name):
    assert_same(call(name, *relabelled("no", "Yes"), pos_label="yes"), clean(name))
    assert_same(call(name, *relabelled(1, 0), pos_label=0), clean(name))


@those_with()
def test_zero_weights_and_empty_rows_equal_dropped_rows(name):
    table = pd.DataFrame({"y": Y, "s": S, "month": MONTHS, "w": 1.0})
    table.loc[ROWS], table.loc[ROWS + 1] = [2, 77, "2031-01", 0], np.nan
    found = call(name, "y", "s", period="month", sample_weight="w", data=table)
    assert_same(figures(found).drop(columns=["weight", "weight_bad"], errors="ignore"), clean(name))


@those_with()
def test_frequency_equals_repeated_rows(name):
    table = pd.DataFrame(
        {"y": Y, "s": S, "month": MONTHS, "n": np.arange(ROWS) % 4, "w": np.arange(ROWS) % 3 + 0.5}
    )
    rows = table.loc[table.index.repeat(table["n"])]
    for weight in (None, "w"):
        expected = figures(call(name, "y", "s", period="month", sample_weight=weight, data=rows))
        assert_same(
            call(name, "y", "s", period="month", sample_weight=weight, frequency="n", data=table),
            expected,
        )


def indexed(values, order):
    return pd.Series(values, index=order)


TABLE = pd.DataFrame({"y": Y, "score": S})
BACKWARDS = ([0] * 12 + [1] * 12, np.linspace(0.9, 0.1, ROWS))
LABEL_ERRORS = {
    "lengths": (([0, 1] * 10 + [1], S[:20]), "21 rows but .* has 20"),
    "ones and twos": (relabelled(1, 2), "holds 1, 2.*pos_label"),
    "yes and no": (relabelled("no", "yes"), "holds 'no', 'yes'.*pos_label"),
    "third value": (
        relabelled(0, 1, 2),
        r"0 \(12 rows\), 1 \(10 rows\), 2 \(2 rows\).*indeterminate",
    ),
    "swapped": ((S, Y), "swapped"),
    "reordered index": (
        (indexed(Y, range(ROWS)), indexed(S, range(ROWS)[::-1])),
        "different orders",
    ),
}
ERRORS = {
    "no rows": (([], []), {}, "no rows"),
    "both classes": ((Y, np.full((ROWS, 2), 0.5)), {}, "predict_proba"),
    "unknown column": (("y", "scroe"), {"data": TABLE}, "Did you mean 'score'"),
    "negative weight": (FLOATS, {"sample_weight": [-1] + [1] * 23}, "sample_weight .*negative"),
    "missing weight": (FLOATS, {"sample_weight": [None] + [1] * 23}, "sample_weight has missing"),
    "fractional frequency": (FLOATS, {"frequency": [0.5] * ROWS}, "frequency counts loans"),
    "a billion bins": (FLOATS, {"bins": 10**9}, "limit of 100,000"),
    "edges out of order": (FLOATS, {"bins": [0.1, 0.5, 0.3]}, "out of order"),
    "strategy": (FLOATS, {"strategy": "quantil"}, "Did you mean 'quantile'"),
    "direction": (FLOATS, {"higher_is": "bda"}, "higher_is='bda' is not one of"),
    "language": (FLOATS, {"lang": "cn"}, "lang='cn' is not one of 'en', 'zh'.*mean 'zh'"),
    "theme": (FLOATS, {"theme": "papr"}, "Did you mean 'paper'"),
    "font": (FLOATS, {"font": "No Such Font"}, "font='No Such Font'"),
    "pos_label": (FLOATS, {"pos_label": "bad"}, "pos_label='bad' is not in"),
}


@pytest.mark.parametrize(
    ("name", "case"),
    [
        (n, c)
        for n in NAMES
        for c, (_, options, _) in ERRORS.items()
        if all(takes(n, k) for k in options)
    ],
)
def test_errors(name, case):
    arguments, options, message = ERRORS[case]
    with pytest.raises(kc.InputError, match=message):
        call(name, *arguments, **options)


@those_with("y_true")
@pytest.mark.parametrize("case", LABEL_ERRORS)
def test_label_errors(name, case):
    arguments, message = LABEL_ERRORS[case]
    with pytest.raises(kc.InputError, match=message):
        call(name, *arguments)


@those_with("y_true")
def test_one_class_is_an_error_except_as_a_gap_in_a_trend(name):
    if name in ("trend", "plot_psi_trend", "explore_psi_trend"):
        assert figures(call(name, [0] * ROWS, S))["ks"].isna().all()
    elif "calibration" in name:
        assert not figures(call(name, [0] * ROWS, S))["observed"].any()
    elif name == "report":  # a book without defaults is back-tested, but cannot be ranked
        assert figures(call(name, [0] * ROWS, S))["ks"].isna().all()
        with pytest.raises(kc.InputError, match="only one class"):
            kc.report([0] * ROWS, S)
    else:
        with pytest.raises(kc.InputError, match="only one class"):
            call(name, [0] * ROWS, S)


@those_with("y_true", "higher_is")
def test_a_probability_that_ranks_clearly_backwards(name):
    options = {"period": MONTHS[:1] * ROWS}
    with pytest.raises(kc.InputError, match=r"ranks backwards.*predict_proba.*higher_is="):
        call(name, *BACKWARDS, **options)


@pytest.mark.parametrize("name", [name for name in NAMES if takes(name, "higher_is")])
def test_text_among_scores_is_quoted(name):
    with pytest.raises(kc.InputError, match="'n/a'"):
        call(name, Y, ["n/a", *S[1:]])


@those_with("y_true", "by")
def test_ids_as_samples_are_refused(name):
    with pytest.raises(kc.InputError, match=r"by has .* like an ID"):
        call(name, *FLOATS, by=np.arange(ROWS))


@pytest.mark.parametrize("name", EVERY_NAME)
def test_options_are_keyword_only_and_described(name):
    function = getattr(kc, name)
    parameters = inspect.signature(function).parameters.values()
    positional = {each.name for each in parameters if each.kind != each.KEYWORD_ONLY}
    assert positional <= {
        "y_true",
        "y_score",
        "score_a",
        "score_b",
        "old",
        "new",
        "expected",
        "actual",
        "features",
        "period",
        *("loan_id", "cohort", "mob", "state", "before", "after"),
    }
    assert all(f"\n{each.name} : " in function.__doc__ for each in parameters)
