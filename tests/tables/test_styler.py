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
    assert not set(styler.data) & set(table)
    assert styler.to_html().count("<tr>") > len(table)
