"""Engines count the pairs of two scores, however many distinct values those have."""

import numpy as np
import pandas as pd
import pytest

import kschart as kc
from kschart.inputs.lazy import variables
from kschart.inputs.lazy.refining import Precision
from tests.inputs.engines import ENGINE_WARNINGS, local_engines

pytestmark = ENGINE_WARNINGS
OPTIONS = {"by": "sample", "amount": "amount", "special": {"old": [-1]}}


@pytest.fixture(scope="module")
def rows(book):
    table = book.sample(8_000, random_state=3).astype({"sample": str})
    old = table["points"] + np.random.default_rng(0).random(len(table))
    new = table["challenger"].mask((table["age"] % 3 == 0) & (table["points"] < 560))
    return table[["bad", "sample", "amount"]].assign(
        old=old.mask(table["age"] == 41, -1).mask(table["age"] == 42, np.inf),
        new=new,
        single=new.astype(np.float32),
        text=new.round(3).astype(object).fillna("null").astype(str),
    )


@pytest.mark.parametrize("new", ["new", "single", "text"])
def test_same_as_in_memory(new, lazy, rows):
    def tables(data):
        yield kc.swap_set("bad", "old", new, cutoffs=(None, 0.1), data=data, **OPTIONS).table
        yield kc.cross_table("bad", "old", new, right=False, data=data, **OPTIONS)

    for found, expected in zip(tables(lazy(rows)), tables(rows), strict=True):
        pd.testing.assert_frame_equal(found, expected)


@pytest.fixture
def merging(monkeypatch):
    """A few thousand rows are then counted as many millions would be."""
    monkeypatch.setattr(variables, "SCORES", Precision(100, 100, heaviest=1e-2))


@local_engines
def test_merged_cells_keep_the_counts_at_printed_thresholds(merging, lazy, rows):
    data = lazy(rows)
    for target in ({"approval_rate": 0.7}, {"cutoffs": (560.4321, 0.0912345)}):
        for sample, found in kc.swap_set(
            "bad", "old", "new", data=data, **OPTIONS, **target
        ).items():
            both = rows[(rows["sample"] == sample) & (rows["old"] != -1) & rows["new"].notna()]
            old = both["old"] > float(found.old.threshold_text)
            new = both["new"] < float(found.new.threshold_text)
            groups = old & new, ~old & new, old & ~new, ~old & ~new
            assert found.error_bound > 0
            assert found.table["n"].tolist() == [each.sum() for each in groups]
            assert [found.old.approval_rate, found.new.approval_rate] == pytest.approx(
                [old.mean(), new.mean()]
            )
    at = {"cutoffs": [560.4321, 600.1], **OPTIONS}
    pd.testing.assert_frame_equal(
        *(kc.cutoff_table("bad", "old", data=d, **at) for d in (data, rows))
    )


@local_engines
def test_merged_cells_keep_the_counts_in_printed_bins(merging, lazy, rows):
    found = kc.cross_table("bad", "old", "new", data=lazy(rows), **OPTIONS)
    edges = {
        name: sorted(float(each[:-1].split(",")[1]) for each in set(found[role]) if "]" in each)
        for name, role in (("old", "bin_a"), ("new", "bin_b"))
    }
    expected = kc.cross_table("bad", "old", "new", bins=edges, data=rows, **OPTIONS)
    pd.testing.assert_frame_equal(found, expected)


@local_engines
def test_the_report_pairs_merged_scores(merging, lazy, rows):
    report = kc.report("bad", ["old", "new"], sections=["cutoffs"], data=lazy(rows), **OPTIONS)
    row = report.tables["swap_set"].iloc[-1]
    cutoffs = [float(row[f"{side}_rejected"][2:]) for side in ("old", "new")]
    expected = kc.swap_set("bad", "old", "new", cutoffs=cutoffs, data=rows, **OPTIONS)
    assert row["bad_rate_change"] == pytest.approx(expected[row["sample"]].change)


@local_engines
def test_a_saved_baseline_gives_its_cutoffs_bins_codes_and_grades(lazy, book):
    table = book[["bad", "sample", "grade"]].assign(
        points=book["points"].mask(book["age"] == 41, -1)
    )
    table = table.assign(grade=table["grade"].mask(book["age"] == 50)).iloc[::8]
    train, later = table[table["sample"] == "train"], table[table["sample"] == "oot"]
    saved = kc.make_baseline("bad", ["points", "grade"], special={"points": [-1]}, data=train)
    data = lazy(later.astype({"grade": object, "sample": str}))
    found = kc.swap_set("bad", "grade", "points", cutoffs=("D", None), baseline=saved, data=data)
    expected = kc.swap_set("bad", "grade", "points", cutoffs=("D", None), special=[-1], data=later)
    pd.testing.assert_frame_equal(found.table, expected.table)
    cells = kc.cross_table("bad", "grade", "points", baseline=saved, data=data)
    expected = kc.cross_table(
        "bad", "grade", "points", bins=None, by="sample", special=[-1], data=table
    )
    assert cells["n"].tolist() == expected["n"][expected["sample"] == "oot"].tolist()
    assert (
        "swap_set"
        in kc.report(
            "bad", ["grade", "points"], sections="cutoffs", baseline=saved, data=data
        ).tables
    )
