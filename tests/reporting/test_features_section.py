import numpy as np
import openpyxl
import pandas as pd
import pytest

import kschart as kc
from kschart.metrics.checks import RULES
from kschart.metrics.checks.verdicts import apply_rules
from kschart.metrics.review import Review
from kschart.metrics.study import read_study
from kschart.reporting import feature_section


def loans_of(seed, rows=6_000):
    random = np.random.default_rng(seed)
    x = random.normal(size=(4, rows))
    chance = 1 / (1 + np.exp(2 - 0.6 * x.sum(0)))
    month = random.integers(202301, 202307, rows)
    table = pd.DataFrame(x.T, columns=[*"abcd"]).assign(pd=chance, month=month)
    return table.assign(
        bad=random.random(rows) < chance,
        sample=np.where(month < 202304, "train", "oot"),
        d=table["d"].mask(random.random(rows) < 0.1),
    )


def report_on(table, **options):
    return kc.report("bad", "pd", data=table, sections=["summary", "features"], **options)


def alerts(report):
    return report.checks.query("check == 'features' and status == 'alert'")


@pytest.mark.parametrize("split", [{"by": "sample"}, {"period": "month"}])
def test_each_fault_is_named_with_its_feature(split):
    table, random = loans_of(0, 30_000), np.random.default_rng(1)
    assert alerts(report_on(table, features=[*"abcd"], **split)).empty
    later, noise = table["sample"] == "oot", random.normal(size=len(table))
    table = table.assign(
        a=table["a"].mask(later, noise),
        b=table["b"].mask(later, -table["b"]),
        c=table["c"].mask(later & (noise > 1.8), -999),
        d=table["bad"] * 1.5 + noise,
    )
    found = alerts(report_on(table, features=[*"abcd"], **split))
    for name, words in zip("abcd", ("IV falls", "reverse", "or coded", "leaked"), strict=True):
        (where,) = found.loc[found["text"].str.contains(words), "where"]
        assert {each for each in "abcd" if each in where.replace(",", " ").split()} == {name}


def test_sound_features_of_few_loans_seldom_raise_an_alert():
    rules = [rule for rule in RULES if rule.tests.__module__.endswith(".features")]
    arguments = {"y_true": "bad", "y_score": "pd", "features": [*"abd"], "period": "month"}
    studies = (read_study(arguments | {"data": loans_of(seed, 500)}) for seed in range(40))
    checks = (apply_rules(rules, Review(study)) for study in studies)
    assert sum(any(each.judged("alert") for each in own) for own in checks) <= 2


@pytest.mark.filterwarnings("ignore:.* extension is not supported")  # by openpyxl
def test_a_page_has_the_strongest_and_the_spreadsheet_has_all(tmp_path, monkeypatch):
    monkeypatch.setattr(feature_section, "ROWS_ON_PAGE", 2)
    monkeypatch.setattr(feature_section, "FEATURES_IN_FULL", 1)
    table = loans_of(2).assign(id=lambda t: "c" + t.index.astype(str))
    options = {"by": "sample", "data": table, "bins": {"a": [0]}, "right": False}
    names = [*"abcd", "id"]
    report = kc.report("bad", "pd", features=names, period="month", sections="features", **options)
    summary = kc.feature_summary("bad", names, **options)
    pd.testing.assert_frame_equal(report.tables["feature_summary"], summary)
    bins = kc.feature_bins("bad", summary["feature"].unique().tolist(), **options)
    pd.testing.assert_frame_equal(report.tables["feature_bins"], bins)
    assert len(report.tables["feature_trend"]) == len(bins) * 3
    assert report.tables["correlation"]["correlation"].abs().max() == pytest.approx(
        np.abs(table[[*"abcd"]].corr("spearman").to_numpy()[np.triu_indices(4, 1)]).max()
    )
    assert "strongest 1 of 5 features" in report.save(tmp_path / "a.html").read_text("utf-8")
    sheet = openpyxl.load_workbook(report.save(tmp_path / "a.xlsx"))["Features"]
    cells = {cell for row in sheet.values for cell in row}
    assert {*names, "like an ID", "[0, inf)"} <= cells


def test_a_saved_baseline_serves_as_the_baseline_sample():
    table = loans_of(4, 20_000)
    saved = kc.make_baseline(
        "bad", "pd", features=["a", "b"], data=table.query("sample == 'train'")
    )
    later = table.query("sample == 'oot'").assign(b=lambda t: -t["b"])
    found = alerts(report_on(later, features=["a", "b"], baseline=saved))
    assert found["text"].str.contains("reverse.*: b ").tolist() == [True]


def test_features_need_no_samples_and_the_section_needs_features():
    table = loans_of(3, 500)
    assert len(report_on(table, features=["a", "b"]).tables["feature_summary"]) == 2
    with pytest.raises(kc.InputError, match="needs features="):
        report_on(table)
