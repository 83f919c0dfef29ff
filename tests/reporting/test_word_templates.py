"""Templates as Word, WPS, LibreOffice and Google Docs leave them."""

import re
import zipfile
from io import BytesIO

import docx
import pandas as pd
import pytest
from docx.oxml.ns import qn
from docx.shared import Inches, Mm, Pt

import kschart as kc
from kschart.reporting.word_styles import add_field
from kschart.tables.schema import COLUMNS

pytestmark = pytest.mark.xdist_group("word")


@pytest.fixture(scope="module")
def report(loans):
    return kc.report("Class", "int_rate", data=loans, sections=["data", "method"], lang="zh")


def template(*edits, start=None):
    """A blank document, with (part, pattern, replacement) applied to its XML."""
    blank, edited = BytesIO(), BytesIO()
    (start or docx.Document()).save(blank)
    with zipfile.ZipFile(blank) as given, zipfile.ZipFile(edited, "w") as made:
        for name in given.namelist():
            content = given.read(name)
            for _, pattern, replacement in (each for each in edits if name.endswith(each[0])):
                content, count = re.subn(
                    pattern.encode(), replacement.encode(), content, flags=re.S
                )
                assert count, pattern
            made.writestr(name, content)
    return edited


def saved(report, template=None):
    return docx.Document(report.save(BytesIO(), format="docx", template=template))


def inherited(paragraph, path):
    """The value that Word would use."""
    owners, style = [paragraph._p], paragraph.style
    while style is not None:
        owners.append(style.element)
        style = style.base_style
    return next((found[0] for each in owners if (found := each.xpath(f"w:pPr/{path}"))), None)


def captions(word):
    paragraphs = (each._p for each in word.paragraphs if each.style.name.lower() == "caption")
    return [
        ("".join(each.xpath(".//w:t/text()")).split("  ")[0], *each.xpath(".//@w:instr"))
        for each in paragraphs
    ]


ODD = {
    "capitalised names": [
        ("styles.xml", 'val="heading ', 'val="Heading '),
        ("styles.xml", '"caption"', '"Caption"'),
    ],
    "no default style": [("styles.xml", 'w:default="1"', "")],
    "no styles": [("styles.xml", "<w:style .*</w:style>", "")],
    "our ids under other names": [("styles.xml", 'val="heading ', 'val="标题 ')],
    "fractional margins": [("document.xml", 'w:left="1800"', 'w:left="1800.0000000000002"')],
    "no page setup": [("document.xml", "<w:sectPr.*</w:sectPr>", "")],
    "no margins": [("document.xml", "<w:pgMar[^>]*>", "")],
    "no numbering": [
        ("styles.xml", "<w:numPr>.*?</w:numPr>", ""),
        ("document.xml.rels", "<Relationship [^>]*/numbering[^>]*>", ""),
    ],
    "dotx": [("[Content_Types].xml", "document.main", "template.main")],
}


@pytest.mark.parametrize("edits", ODD.values(), ids=ODD)
def test_an_odd_template_gives_headings_bullets_and_distinct_style_ids(report, edits):
    word = saved(report, template(*edits))
    ids = word.styles.element.xpath("w:style/@w:styleId")
    assert len(ids) == len(set(ids))
    headings = [
        each.text for each in word.paragraphs if inherited(each, "w:outlineLvl/@w:val") == "0"
    ]
    assert headings == ["数据概况", "方法说明"]
    listed, numbering = (
        inherited(word.paragraphs[-1], "w:numPr/w:numId/@w:val"),
        word.part.numbering_part.element,
    )
    (abstract,) = numbering.xpath(f"w:num[@w:numId={listed}]/w:abstractNumId/@w:val")
    assert numbering.xpath(f"w:abstractNum[@w:abstractNumId={abstract}]//w:numFmt/@w:val") == [
        "bullet"
    ]
    page = word.sections[-1]
    width = sum(column.width for column in word.tables[0].columns)
    assert width == pytest.approx(page.page_width - page.left_margin - page.right_margin, rel=0.005)


def test_cells_and_pictures_escape_the_body_indent_and_the_gutter(report):
    start = docx.Document()
    layout = start.styles["Normal"].paragraph_format
    layout.first_line_indent, layout.line_spacing = Pt(21), Pt(20)
    start.styles["Normal"].element.pPr.ind.set(qn("w:firstLineChars"), "200")
    start.sections[0].gutter = Mm(20)
    word = saved(report, template(start=start))
    picture = next(each for each in word.paragraphs if each._p.xpath(".//w:drawing"))
    for paragraph in (picture, word.tables[0].cell(1, 0).paragraphs[0]):
        assert inherited(paragraph, "w:ind/@w:firstLineChars") == "0"
        assert inherited(paragraph, "w:ind/@w:firstLine") == "0"
        assert inherited(paragraph, "w:spacing/@w:lineRule") == "auto"
    lead = next(each for each in word.paragraphs if each.text.startswith("样本规模"))
    assert inherited(lead, "w:ind/@w:firstLineChars") == "200"
    assert word.inline_shapes[0].width <= Inches(6) - Mm(20)
    assert sum(column.width for column in word.tables[0].columns) <= Inches(6) - Mm(20)


def test_numbers_go_on_from_the_templates_own(report):
    start = docx.Document()
    for number in "12":
        add_field(start.add_paragraph("表 ", "Caption"), "SEQ 表格 \\* ARABIC", number)
    start.add_paragraph("图4 Typed by hand")
    start.add_paragraph("表 1 shows the approvals.")
    assert captions(saved(report, template(start=start)))[2:4] == [
        ("表 3", "SEQ 表格 \\* ARABIC"),
        ("图 5", "SEQ 图 \\* ARABIC \\r 5"),
    ]
    assert [text for text, _ in captions(saved(report))][:2] == ["表 1", "图 1"]


def test_chinese_is_tagged_as_chinese(report):
    word = saved(report)
    assert "ja-JP" not in word.settings.element.xml + word.styles.element.xml
    assert word.core_properties.language == "zh-CN"
    for each in (word, saved(report, template())):
        runs = [run for run in each.element.xpath(".//w:r") if re.search("[一-鿿]", run.text)]
        assert {(*run.xpath("w:rPr/w:lang/@w:eastAsia"),) for run in runs} == {("zh-CN",)}


def test_the_contents_lead_to_every_heading_and_caption(report):
    word = saved(report)
    body = word.element.body
    links = body.xpath(".//w:hyperlink")
    assert len(links) == 2 + len(captions(word))
    for link in links:
        (target,) = body.xpath(f"w:p[w:bookmarkStart/@w:name='{link.anchor}']")
        assert target.xpath(".//w:t/text()")[0] in link.text
        assert link.xpath("../w:fldSimple/@w:instr") == [f"PAGEREF {link.anchor} \\h"]
    start = docx.Document()
    add_field(start.add_paragraph(), 'TOC \\o "1-3" \\h', "")
    own = saved(report, template(start=start))
    assert not own.element.xpath(".//w:hyperlink")
    assert own.settings.element.xpath("w:updateFields")


def test_each_part_of_a_wide_table_names_its_rows(loans):
    rates = [name for name, each in COLUMNS.items() if each.kind == "rate"]
    wide = pd.DataFrame({"score": ["a"], "sample": "oot", **dict.fromkeys(rates, 0.5)})
    report = kc.report("Class", "int_rate", data=loans, sections=["method"])
    parts = saved(report.add("Wide", wide)).tables
    assert len(parts) > 1
    assert all([cell.text for cell in part.rows[1].cells][:2] == ["a", "oot"] for part in parts)


def test_a_wide_table_is_divided_and_its_headers_break_between_words(loans):
    names = ["bin", *(name for name, each in COLUMNS.items() if each.kind == "rate")]
    report = kc.report("Class", "int_rate", data=loans, sections=["method"], lang="zh")
    word = saved(report.add("Wide", pd.DataFrame(0.5, [0], names).assign(bin="a")))
    heads = [[cell.text for cell in table.rows[0].cells] for table in word.tables]
    assert len(heads) > 1
    assert {head[0] for head in heads} == {"分箱"}
    headers = [text for head in heads for text in head[1:]]
    assert ["".join(text.split()) for text in headers] == [
        "".join(COLUMNS[name].zh.split()) for name in names[1:]
    ]
    assert any("\n" in text for text in headers)
    assert not re.search("[好坏]\n样|样\n本|占\n比|\n率|累\n计", " ".join(headers))
    assert min(word.element.xpath(".//w:tbl//w:sz/@w:val"), key=int, default="16") >= "13"
