import numpy as np
import pandas as pd
import polars as pl
import pytest

import kschart as kc

NAMES = ["income", "channel", "grade", "opened"]


@pytest.fixture(scope="module")
def small(book):
    rows = book.iloc[::10]
    return rows.assign(opened=pd.Timestamp("2000-01-01") + pd.to_timedelta(rows["age"] * 30, "D"))


def assert_as_the_function(editor, data, **options):
    name = editor.feature.value
    table = kc.feature_bins("bad", name, by="sample", data=data, bins=editor.bins, **options)
    pd.testing.assert_frame_equal(editor.result.table, table)


@pytest.mark.parametrize("right", [True, False])
def test_edges_are_typed_moved_added_and_removed(small, right):
    editor = kc.explore_bins("bad", NAMES, by="sample", data=small, right=right)
    editor.feature.value = "income"
    counts, picture = list(editor.result.table["n"]), editor.image.value
    editor.edges.value += " "  # the edges as shown give the same bins
    assert list(editor.result.table["n"]) == counts
    editor.edges.value = "80000，40000"
    assert (editor.bins, editor.edges.value) == ({"income": [40_000, 80_000]}, "40000, 80000")
    assert editor.image.value != picture
    editor.position.value = editor.position.max
    assert 70_000 < editor.bins["income"][0] < 80_000
    editor.add.click()
    assert len(editor.bins["income"]) == 3
    assert_as_the_function(editor, small, right=right)
    editor.edge.value = 2
    editor.remove.click()
    assert max(editor.bins["income"]) < 80_000
    pd.testing.assert_frame_equal(
        eval(editor.code, {"kc": kc, "kschart": kc}).table, editor.result.table
    )
    editor.reset.click()
    assert (editor.bins, list(editor.result.table["n"])) == ({}, counts)


def test_groups_and_dates_are_kept_for_every_feature(small):
    editor = kc.explore_bins("bad", NAMES, by="sample", data=small, bins={"income": [50_000]})
    for name, chosen in (("channel", ("branch", "partner")), ("grade", ("D", "E"))):
        editor.feature.value, editor.categories.value = name, chosen
        editor.merge.click()
        assert_as_the_function(editor, small)
    assert editor.result.labels == ["A", "B", "C", "D–E"]
    editor.feature.value, editor.edges.value = "opened", "2003/1/5"
    assert editor.bins == {
        "income": [50_000],
        "channel": [["branch", "partner"], ["online"]],
        "grade": [["A"], ["B"], ["C"], ["D", "E"]],
        "opened": ["2003-01-05"],
    }
    for wrong in ("5", "soon"):
        editor.edges.value = wrong
        assert (editor.edges.value, "alert" in editor.message.value) == ("2003-01-05", True)
    editor.feature.value, editor.categories.value = "channel", ("partner",)
    editor.split.click()
    assert editor.result.labels == ["branch", "online", "partner"]


def test_a_big_table_is_counted_exactly_at_a_typed_edge():
    random = np.random.default_rng(0)
    x, bad = random.lognormal(size=150_000), random.integers(0, 2, 150_000)
    editor = kc.explore_bins("bad", ["x"], data=pl.LazyFrame({"x": x, "bad": bad}))
    editor.edges.value = "0.7, 1.1, 1.7"
    assert list(editor.result.table["n"]) == list(np.histogram(x, [0, 0.7, 1.1, 1.7, np.inf])[0])
