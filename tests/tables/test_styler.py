import re
from html import unescape

import openpyxl
import pandas as pd
import pytest

import kschart as kc
from kschart.demo import EXAMPLES
from kschart.tables.palette import ROW_FILLS


def test_the_ks_table_in_chinese(loans):
    table = kc.ks_table("Class", "int_rate", data=loans)
    before, styler = table.copy(), kc.style(table, lang="zh", percent=True)
    page, total = styler.to_html(), styler.data.iloc[-1]
    assert (total["分箱"], total["样本数"], total["坏样本率"]) == ("合计", 9_857, 517 / 9_857)
    assert all(text in page for text in ("提升度", "5.25%", "36.59", "linear-gradient"))
    marked = {
        row
        for (row, _), css in styler._compute().ctx.items()
        if ROW_FILLS["peak"].lower() in str(css).lower()
    }
    assert marked == {table["ks"].idxmax()}
    assert table.equals(before)


def test_names_stay_text(book):
    table = kc.summary("bad", {"<b>x</b>": "champion"}, data=book).assign(**{"<i>": 1})
    page = kc.style(table).to_html()
    assert "&lt;b&gt;x" in page
    assert "<b>" not in page
    assert "<i>" not in page


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_charts_table_has_translated_headers(name):
    table = EXAMPLES[name].draw().table.head(50)
    styler = kc.style(table, lang="zh")
    features = set(table.index) if table.index.name == "feature" else set()  # a matrix's headers
    assert set(styler.data) & set(table) <= features
    assert styler.to_html().count("<tr>") > (len(styler.data) if styler.cells.grid else len(table))


@pytest.mark.parametrize("engine", ["xlsxwriter", "openpyxl"])
def test_excel_gets_text_and_formatted_numbers(engine, tmp_path):
    table = pd.DataFrame(
        {"sample": ["=1+1", "{=2}"], "n": [1234, 5], "bad_rate": 0.0525, "ks": 0.3659, "=A1": 1}
    ).assign(p_value=[1e-7, 0.5])
    styler = kc.style(table, percent=True)
    styler.to_excel(tmp_path / "a.xlsx", engine=engine)
    with pd.ExcelWriter(tmp_path / "b.xlsx", engine=engine) as writer:
        styler.to_excel(writer, sheet_name="KS")
    for name in ("a.xlsx", "b.xlsx"):
        sheet = openpyxl.load_workbook(tmp_path / name).active
        assert {cell.data_type for row in sheet for cell in row} == {"n", "s"}
        assert [(cell.value, cell.number_format) for cell in sheet[2]] == [
            ("=1+1", "General"),
            (1234, "#,##0"),
            (0.0525, "0.00%"),
            (pytest.approx(36.59), "0.00"),
            (1, "0"),
            (1e-7, '"<0.0001";"<0.0001"'),
        ]


def test_a_tiny_figure_never_reads_as_zero():
    values = [3e-5, -3e-5, -0.0, -1e-17, 6e-5]
    table = pd.DataFrame(dict.fromkeys(["psi", "woe", "bad_rate"], values))
    page = kc.style(table.assign(p_value=[0, 1e-300, 3e-5, 0.5, 1])).to_html()
    assert [unescape(each) for each in re.findall("<td.*?>(.*)</td>", page)] == [
        *("<0.0001", "<0.0001", "<0.01%", "<0.0001"),
        *(">-0.0001", ">-0.0001", ">-0.01%", "<0.0001"),
        *("0", "0", "0.00%", "<0.0001"),
        *("0", "0", "0.00%", "0.5000"),
        *("0.0001", "0.0001", "0.01%", "1.0000"),
    ]


def test_the_users_columns_keep_their_meaning_under_our_names():
    table = pd.DataFrame({"score": [600, 650], "share": [35.2, 64.8], "income": [1234.5, 2000]})
    page = kc.style(table, lang="zh").to_html()
    assert re.findall("<t[dh] .*?>(.*)</t[dh]>", page)[:6] == [
        *("score", "share", "income"),
        *("600", "35.2000", "1,234.50"),
    ]
