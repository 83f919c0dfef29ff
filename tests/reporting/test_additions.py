import re
from io import BytesIO, StringIO

import docx
import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pptx
import pytest

import kschart as kc

TITLE = "=Notes: a/b [<i>] and far more than a sheet's name can hold"


def small(loans):
    return kc.report("Class", "int_rate", data=loans, sections=["summary", "data"])


@pytest.fixture
def report(loans):
    figure, ax = plt.subplots()
    ax.plot([1, 2])
    own = pd.DataFrame({"=year": [2018, 2019], "x": [0.1 + 0.2, np.nan], "ks": ["=1+1", "<b>"]})
    styler = kc.style(kc.ks_table("Class", "int_rate", data=loans), lang="zh", percent=True)
    made = small(loans).add(
        TITLE,
        "One\x07.\n\n=Two <b>.",
        ("Lift", kc.plot_lift("Class", "int_rate", data=loans)),
        ("Mine", figure),
        ("Years", own),
        styler.hide(["WOE"], axis=1).set_caption("Bins"),
        before="data",
    )
    own.loc[0, "=year"] = 0
    return made.add(TITLE.upper(), loans["int_rate"].describe())


def test_additions_are_numbered_with_the_rest_in_every_format(report, tmp_path):
    assert report.sections == ["summary", "added-1", "data", "added-2"]
    word = docx.Document(report.save(BytesIO(), format="docx"))
    captions = [
        "".join(p._p.xpath(".//w:t/text()")) for p in word.paragraphs if p.style.name == "Caption"
    ]
    assert captions[1:5] == ["Figure 1  Lift", "Figure 2  Mine", "Table 2  Years", "Table 3  Bins"]
    assert [each[:8].strip() for each in captions[5:]] == ["Table 4", "Figure 3", "Table 5"]
    assert {"One .", "=Two <b>."} < {each.text for each in word.paragraphs}
    years, *bins, _, described = (
        [[c.text for c in row.cells] for row in t.rows] for t in word.tables[1:]
    )
    assert years == [["=year", "x", "KS"], ["2018", "0.3000", "=1+1"], ["2019", "–", "<b>"]]
    assert "WOE" not in [text for part in bins for text in part[0]]
    assert {"合计", "36.59"} < {text for part in bins for text in part[-1]}
    assert described[:2] == [["", "int_rate"], ["count", "9857.0000"]]

    page = report.save(tmp_path / "r.html").read_text("utf-8")
    assert re.findall("<figcaption>(.*?)  ", page) == [each.split("  ")[0] for each in captions]
    assert "<i>" not in page
    assert page.count("data:image/png") == 2

    slides = pptx.Presentation(report.save(BytesIO(), format="pptx")).slides
    assert {TITLE, "Lift", "Mine", "Table 2  Years"} < {each.shapes.title.text for each in slides}

    files = report.save_figures(tmp_path / "all", format="svg")
    assert [each.name for each in files[:3]] == [
        "figure-01-added-1-2.png",
        "figure-02-added-1-3.png",
        "figure-03-distribution.svg",
    ]
    assert files[4].read_text("utf-8-sig").splitlines()[0] == "'=year,x,KS"


@pytest.mark.filterwarnings("ignore:.* extension is not supported")  # by openpyxl
def test_any_title_makes_a_sheet(report):
    book = openpyxl.load_workbook(report.save(BytesIO(), format="xlsx"))
    assert book.sheetnames[1::2] == ["=Notes a b <i> and far mor", "=NOTES A B <I> AND FAR MOR (2)"]
    assert [cell.value for cell in book.worksheets[1][4][:3]] == [2018, pytest.approx(0.3), "=1+1"]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"n", "s"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda report: report.add("Notes"), "title and then"),
        (lambda report: report.add("Notes", "Text", 3), "found int"),
        (lambda report: report.add("Notes", "Text", before="dta"), "'data'"),
        (lambda report: report.add("Rows", pd.DataFrame({"a": range(50_000)})), "20,000 cells"),
        (lambda report: report.save(BytesIO()), "needs format="),
        (lambda report: report.save(StringIO(), format="docx"), "'wb'"),
        (lambda report: report.save(BytesIO(), format="html", template="a.docx"), "template="),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(call, message, loans):
    report = small(loans)
    with pytest.raises(kc.InputError, match=message):
        call(report)
    assert report.sections == ["summary", "data"]


def test_an_open_file_tells_its_format(loans, tmp_path):
    with open(tmp_path / "r.HTML", "wb") as file:
        kc.report("Class", "int_rate", data=loans, sections=["summary"]).save(file)
    assert (tmp_path / "r.HTML").read_text("utf-8").startswith("<!DOCTYPE html>")
