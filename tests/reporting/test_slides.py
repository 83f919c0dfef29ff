from io import BytesIO
from itertools import combinations

import docx
import pptx
import pytest
from pptx.enum.shapes import MSO_SHAPE_TYPE
from sklearn.metrics import roc_auc_score

import kschart as kc

pytestmark = pytest.mark.xdist_group("slides")


@pytest.fixture(scope="module")
def report(book):
    sections = ["summary", "discrimination"]
    return kc.report("bad", "champion", by="sample", data=book, sections=sections, progress=False)


def saved(report, template=None):
    return pptx.Presentation(report.save(BytesIO(), format="pptx", template=template))


def assert_tidy(deck, slides):
    for slide in slides:
        boxes = [(s.left, s.top, s.left + s.width, s.top + s.height) for s in slide.shapes]
        for left, top, right, bottom in boxes:
            assert 0 <= left < right <= deck.slide_width
            assert 0 <= top < bottom <= deck.slide_height
        for a, b in combinations(boxes, 2):
            assert min(a[2], b[2]) <= max(a[0], b[0]) + 2 or min(a[3], b[3]) <= max(a[1], b[1]) + 2
        assert len({shape.shape_id for shape in slide.shapes}) == len(boxes)
        assert {each.placeholder_format.type.name for each in slide.placeholders} <= {
            "TITLE", "CENTER_TITLE", "FOOTER", "SLIDE_NUMBER"
        }  # fmt: skip


def test_findings_then_tables_and_figures_under_their_results(report, book):
    deck = saved(report)
    _, findings, *rest = deck.slides
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9)
    assert [row.cells[1].text for row in findings.shapes[-1].table.rows][:2] == report.findings[:2]
    scored = book.dropna(subset=["bad", "champion"]).groupby("sample", observed=True)
    aucs = [f"{roc_auc_score(part['bad'], part['champion']):.4f}" for _, part in scored]
    summary = next(each for each in rest if each.shapes.title.text.startswith("Table 1"))
    assert set(aucs) < {cell.text for cell in summary.shapes[-1].table.iter_cells()}
    drawn = [(s, p) for s in rest for p in s.shapes if p.shape_type == MSO_SHAPE_TYPE.PICTURE]
    assert len(drawn) == 3
    assert all(auc in drawn[1][0].shapes.title.text for auc in aucs)
    for _, picture in drawn:  # drawn at its size, not stretched to it
        assert picture.image.size[0] / picture.image.dpi[0] == pytest.approx(
            picture.width.inches, rel=0.01
        )
    assert drawn[0][1].width > 0.85 * deck.slide_width
    assert_tidy(deck, deck.slides)


def test_a_template_keeps_its_size_and_slides(report, tmp_path):
    own = pptx.Presentation()
    own.slides.add_slide(own.slide_layouts[0]).shapes.title.text = "Risk committee"
    own.slide_layouts.remove(own.slide_layouts.get_by_name("Title Only"))
    own.save(tmp_path / "bank.pptx")
    deck = saved(report, tmp_path / "bank.pptx")
    assert (deck.slide_width, deck.slides[0].shapes.title.text) == (
        own.slide_width,
        "Risk committee",
    )
    assert_tidy(deck, list(deck.slides)[1:])


def test_a_template_of_the_wrong_kind_is_refused(report, tmp_path):
    docx.Document().save(tmp_path / "bank.docx")
    with pytest.raises(kc.InputError, match=r"not a \.pptx or \.potx"):
        saved(report, tmp_path / "bank.docx")
