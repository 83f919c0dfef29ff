"""The stored format. Every release must open baseline_v1.json, so that file is never renewed."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.stats import ks_2samp
from sklearn.metrics import roc_auc_score

import kschart as kc

FIRST = Path(__file__).with_name("baseline_v1.json")
FEATURES = ["term", "verification_status", "annual_inc", "revol_util", "inquiries", "emp_length"]


def halves(loans):
    """The file was made from the even rows."""
    rows = loans.assign(
        points=np.where(loans.index % 50 < 2, -1, np.rint(800 - 10 * loans["int_rate"])),
        grade=pd.Categorical(loans["sub_grade"].astype(str).str[0], list("ABCDEFG"), True),
        inquiries=(loans["inq_last_12m"] / 3).astype(np.float32),
        weight=1 + loans.index % 3,
    )
    return rows[::2], rows[1::2]


def text_of(*columns, **options):
    file = io.StringIO()
    kc.make_baseline(*columns, **options).save(file)
    return file.getvalue()


def test_version_1_gives_the_figures_it_always_gave(loans):
    saved, (old, new) = kc.load_baseline(FIRST), halves(loans)
    assert (saved.scores, saved.features) == (["int_rate", "points", "grade"], FEATURES)
    row, bad = saved.summary.iloc[0], old["Class"] == "bad"
    assert row["auc"] == pytest.approx(roc_auc_score(bad, old["int_rate"]))
    assert row["ks"] == pytest.approx(ks_2samp(old["int_rate"][bad], old["int_rate"][~bad])[0])
    found = kc.csi([*saved.scores, *FEATURES], baseline=saved, data=new)["psi"]
    assert found.round(6).tolist() == [
        0.00453,
        0.004304,
        0.004504,
        0.000119,
        2e-06,
        0.000323,
        0.004014,
        0.005723,
        0.010153,
    ]
    shares = [each["grade"].value_counts(normalize=True, sort=False) for each in (old, new)]
    assert found[2] == pytest.approx((shares[1] - shares[0]) @ np.log(shares[1] / shares[0]))
    table = kc.ks_table("Class", "points", baseline=saved, data=new)
    assert table["n_bad"].tolist() == [87, 40, 41, 30, 19, 21, 7, 8, 5, 1, 11]
    pack = kc.report(None, "points", period=[1] * len(new), baseline=saved, data=new)
    scored = old["points"][old["points"] > 0]
    assert pack.tables["volumes"]["approval_rate"][0] == pytest.approx((scored > 640).mean())
    cutoff = kc.cutoff("Class", "int_rate", approval_rate=0.8, baseline=saved, data=new)
    assert cutoff.threshold == old["int_rate"].quantile(0.8, interpolation="higher")


def test_weights_and_infinities_make_strict_json():
    scores = [-np.inf] * 30 + [*range(70)] + [np.inf] * 30
    options = {"sample_weight": np.resize([0.5, 1.5], 130), "special": []}
    text = text_of(None, scores, **options)
    json.loads(text, parse_constant=pytest.fail)
    found = kc.psi(kc.load_baseline(io.StringIO(text)), scores, **options)
    assert found.psi == 0
    assert found.table.equals(kc.psi(scores, scores, **options).table)


def test_size_does_not_grow_with_the_loans():
    rng = np.random.default_rng(0)
    assert len(text_of(rng.random(200_000) < 0.1, rng.normal(size=200_000))) < 8_000


def test_layout_may_change():
    content = json.loads(FIRST.read_bytes(), parse_int=float)
    text = json.dumps(content, indent=1, sort_keys=True).replace("\n", "\r\n")
    again = kc.load_baseline(io.BytesIO(text.encode("utf-8-sig")))
    assert again.table.equals(kc.load_baseline(FIRST).table)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:900], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: text.replace('"n_bad": ', '"n_bad": 1', 1), "damaged"),
        (lambda text: text.replace('"bands"', '"band"'), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2.*Upgrade"),
        (lambda text: '{"a": 1}', "no kschart baseline"),
        (lambda text: "[]", "no kschart baseline"),
    ],
)
def test_a_spoilt_file_is_refused(spoil, message, tmp_path):
    (tmp_path / "model.json").write_text(spoil(FIRST.read_text("utf-8")), "utf-8")
    with pytest.raises(kc.InputError, match=message):
        kc.load_baseline(tmp_path / "model.json")


SERIAL = np.random.default_rng(0).permutation(400)


@pytest.mark.parametrize(
    "ids",
    [
        SERIAL + 1,
        SERIAL * 7919 + 13_800_000_000,
        SERIAL + 2**60,
        [f"A{each}" for each in SERIAL],
        [f"A{each // 3}" for each in SERIAL],
        [f"A{each}" if each < 40 else "none" for each in SERIAL],
        pd.Categorical([f"A{each}" for each in SERIAL], ordered=True),
        pd.Categorical(SERIAL // 2 * 1000),
    ],
)
def test_ids_are_not_written(ids, tmp_path):
    with pytest.raises(kc.InputError, match=r"like (an ID|names or IDs)|single loans"):
        kc.make_baseline(None, None, features={"id": ids}).save(tmp_path / "model.json")
    assert not list(tmp_path.iterdir())


def test_ids_in_a_big_table_are_not_written():
    data = pl.LazyFrame({"id": np.arange(120_000) * 7 + 10**8})
    with pytest.raises(kc.InputError, match="like an ID"):
        kc.make_baseline(None, None, features=["id"], data=data)


def test_only_the_named_values_of_a_grouped_column_are_written():
    jobs = [f"A{each}" if each < 300 else "nurse" for each in SERIAL]
    text = text_of(None, None, features={"job": jobs}, bins={"job": [["nurse"]]})
    assert "nurse" in text
    assert '"A' not in text


def test_a_few_loans_are_not_written():
    with pytest.raises(kc.InputError, match="single loans"):
        text_of([0, 1] * 10, np.linspace(0.1, 0.9, 20))
