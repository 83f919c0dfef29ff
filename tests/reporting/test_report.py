import pickle
import re
import zipfile
from html import unescape

import docx
import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pytest
from docx.shared import Mm, Pt
from PIL import Image

import kschart as kc
from kschart.figure.chart import Chart
from kschart.reporting import word

FORMULA, MARKUP, PATH = "=1+1", "<b>x</b>", "../a/b\x07"
pytestmark = pytest.mark.xdist_group("report")


@pytest.fixture(scope="module")
def data(book):
    return book.assign(**{FORMULA: book["age"], MARKUP: book["utilisation"], PATH: book["channel"]})


@pytest.fixture(scope="module")
def report(data):
    return kc.report(
        "bad",
        "champion",
        by="sample",
        period="month",
        features=[FORMULA, MARKUP, PATH],
        data=data,
        title=MARKUP,
        progress=False,
    )


@pytest.fixture(scope="module")
def summary(data):
    return kc.summary("bad", "champion", by="sample", data=data)


@pytest.fixture(scope="module")
def trend(data):
    """Outcomes are of all rows; PSI is that of the others against train."""
    is_train = data["sample"] == "train"
    moved = kc.trend(
        "champion", "month", baseline_scores=data["champion"][is_train], data=data[~is_train]
    )
    table = kc.trend("champion", "month", "bad", data=data)
    return table.assign(
        **moved[["psi", "psi_critical", "flagged", "empty_bins"]], in_baseline=table.index < 6
    )


def test_it_holds_the_public_tables_and_leaves_no_figure_open(report, summary, trend):
    pd.testing.assert_frame_equal(report.tables["summary"], summary)
    pd.testing.assert_frame_equal(report.tables["trend"].drop(columns="mean_pd"), trend)
    assert len(report.sections) == 9
    assert not plt.get_fignums()


def test_word(report, summary, trend, tmp_path):
    path = report.save(tmp_path / "r.docx")
    document = docx.Document(path)
    tables = [
        pd.DataFrame([[cell.text for cell in row.cells] for row in table.rows]).T.set_index(0).T
        for table in document.tables
    ]
    assert list(tables[0]["KS"]) == [f"{each:.4f}" for each in summary["ks"]]
    assert list(tables[-4]["PSI"]) == [f"{each:.4f}" for each in trend["psi"]]
    assert {FORMULA, MARKUP} < set(tables[-1]["Feature"])
    styles = [each.style.name for each in document.paragraphs]
    assert styles.count("Heading 1") == 9
    assert styles.count("Caption") == len(tables) + len(document.inline_shapes)
    page = document.sections[0]
    width = page.page_width - page.left_margin - page.right_margin
    for table in document.tables:
        assert sum(column.width for column in table.columns) <= width * 1.002
        assert table.rows[0]._tr.xpath(".//w:tblHeader")
    for shape in document.inline_shapes:
        assert shape.width <= width
        (note,) = shape._inline.xpath("ancestor::w:p/following-sibling::*[2]")
        assert "rows" in note.text
        assert re.search(r"\d", shape._inline.docPr.get("descr"))
    assert document.styles["Normal"].element.xpath(".//w:rFonts/@w:eastAsia") == ["Microsoft YaHei"]
    with zipfile.ZipFile(path) as archive, archive.open("word/media/image1.png") as file:
        assert round(Image.open(file).info["dpi"][0]) == 300


def test_a_template_keeps_its_text_and_styles_and_gains_those_it_lacks(report, tmp_path):
    template = docx.Document()
    template.add_paragraph("Cover page")
    template.sections[0].left_margin, template.styles["Heading 1"].font.size = Mm(50), Pt(31)
    for name in ("Caption", "Heading 2", "List Bullet"):
        template.styles[name].delete()
    template.save(tmp_path / "bank.docx")
    document = docx.Document(report.save(tmp_path / "r.docx", template=tmp_path / "bank.docx"))
    page = document.sections[0]
    assert (document.paragraphs[0].text, document.styles["Heading 1"].font.size) == (
        "Cover page",
        Pt(31),
    )
    assert "Caption" in {each.style.name for each in document.paragraphs}
    assert (
        max(each.width for each in document.inline_shapes)
        <= page.page_width - page.left_margin - page.right_margin
    )
    with pytest.raises(kc.InputError, match="template="):
        report.save(tmp_path / "r.docx", template=tmp_path / "none.docx")


@pytest.mark.filterwarnings("ignore:.* extension is not supported")  # by openpyxl
def test_excel(report, summary, trend, tmp_path):
    path = report.save(tmp_path / "r.xlsx")
    for sheet, expected in (("Summary", summary), ("Stability", trend)):
        found = pd.read_excel(path, sheet, header=2, nrows=len(expected))
        found["PSI"] = found.filter(regex=r"^PSI(\.\d)?$").iloc[:, -1]  # after those by bin
        np.testing.assert_allclose(
            found[["KS", "AUC low", "PSI"]], expected[["ks", "auc_low", "psi"]], rtol=1e-12
        )
    workbook = openpyxl.load_workbook(path)
    assert len(workbook.sheetnames) == 9
    assert workbook["Ranking"].freeze_panes == "A4"
    assert len(workbook["Ranking"].conditional_formatting) == 2
    cells = [cell for sheet in workbook for row in sheet.iter_rows() for cell in row]
    assert FORMULA in [cell.value for cell in cells]
    assert not [cell for cell in cells if cell.data_type == "f"]
    for sheet in workbook:
        used = {cell.row - 1 for row in sheet.iter_rows() for cell in row if cell.value is not None}
        for image in sheet._images:
            assert not used & set(range(image.anchor._from.row, image.anchor.to.row + 1))


def test_html(report, summary, tmp_path):
    page = report.save(tmp_path / "r.html").read_text("utf-8")
    assert MARKUP not in page
    assert MARKUP in unescape(page)
    assert all(f">{each:.4f}<" in page for each in summary["auc"])
    links = re.findall('(?:src|href)="([^"]*)', page)
    assert all(
        link.startswith(("data:image/svg+xml", "data:,")) or f'id="{link[1:]}"' in page
        for link in links
    )
    assert not re.search(r"<script|url\(|@import", page)
    assert "<html" not in report._repr_html_()


def test_a_folder_with_chinese_intact(data, tmp_path):
    report = kc.report(
        "bad",
        {PATH: "points"},
        by="sample",
        features=[FORMULA],
        data=data,
        lang="zh",
        sections=["stability"],
    )
    paths = report.save_figures(tmp_path, format="pdf")
    assert [path.name for path in paths] == [
        "figure-01-psi.pdf",
        "figure-02-csi.pdf",
        "table-01-psi.csv",
        "table-02-psi.csv",
        "table-03-features.csv",
    ]
    assert sorted(tmp_path.iterdir()) == paths
    assert paths[-1].read_bytes().decode().startswith("\ufeff变量,最大 PSI")
    assert pd.read_csv(paths[-1])["变量"][0] == f"'{FORMULA}"


def test_a_failed_save_leaves_the_old_file_and_figures_are_rendered_once(
    report, tmp_path, monkeypatch
):
    path = report.save(tmp_path / "r.docx")
    before = path.read_bytes()
    monkeypatch.delattr(Chart, "to_bytes")
    report.save(tmp_path / "r.xlsx")
    monkeypatch.delattr(word, "add_table")
    with pytest.raises(NameError):
        report.save(path)
    assert path.read_bytes() == before
    assert len(list(tmp_path.iterdir())) == 2


def test_it_holds_no_rows_and_only_sections_with_inputs():
    random = np.random.default_rng(0)
    y = random.random(1_000_000) < 0.1
    report = kc.report(y, 600 - 30 * (random.normal(size=len(y)) + y), progress=False)
    assert report.sections == ["summary", "data", "discrimination", "ranking", "cutoffs", "method"]
    assert len(pickle.dumps(report)) < 8 * len(y) / 2


def test_it_holds_no_rows_of_samples_periods_or_features_and_still_draws():
    book = kc.datasets.make_portfolio(400_000, months=6)
    given = {"by": "sample", "period": "month", "features": ["income"], "progress": False}
    pickled = pickle.dumps(kc.report("bad", "champion", data=book, **given))
    assert len(pickled) < 8 * len(book)
    assert pickle.loads(pickled)._repr_html_().count("<img") == 15
