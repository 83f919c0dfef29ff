"""What every writer must do alike."""

import re
import sys
from io import BytesIO, StringIO

import docx
import openpyxl
import pptx

import kschart as kc
from kschart import progress
from kschart.reporting.content import Document, Finding, Findings, Section
from kschart.tables.cells import Cells
from kschart.wording import Words


def with_findings(items):
    document = Document(
        "Title", [Section("summary", "Summary", "", [Findings("Findings", items)])], Words("en")
    )
    return kc.Report(document, Cells(Words("en")), False)


def test_an_alert_differs_by_word_and_weight_in_every_format():
    report = with_findings([Finding("alert", "A."), Finding("ok", "B."), Finding("unknown", "C.")])
    word, book, deck, page = (
        report.save(BytesIO(), format=each) for each in ("docx", "xlsx", "pptx", "html")
    )
    runs = [each.runs for each in docx.Document(word).paragraphs[-3:]]
    cells = [row[0] for row in openpyxl.load_workbook(book).active if row[0].value][-3:]
    rows = [row.cells for row in pptx.Presentation(deck).slides[1].shapes[-1].table.rows]
    items = re.findall('<li class="(.*?)"><b>(.*?)</b>', page.getvalue().decode())
    for shown in (
        [(status.text.strip(), text.bold) for status, text in runs],
        [(cell.value.split(":")[0], cell.font.bold) for cell in cells],
        [(row[0].text, row[1].text_frame.paragraphs[0].runs[0].font.bold) for row in rows],
        [(status, kind == "is-alert") for kind, status in items],
    ):
        assert shown == [("▲ Alert", True), ("√ OK", False), ("? Caution", False)]


def test_many_findings_run_on_to_further_slides():
    texts = [f"Finding {number}: " + "words " * 40 for number in range(20)]
    report = with_findings([Finding("ok", text) for text in texts])
    deck = pptx.Presentation(report.save(BytesIO(), format="pptx"))
    tables = [slide.shapes[-1] for slide in list(deck.slides)[1:]]
    assert [row.cells[1].text for each in tables for row in each.table.rows] == texts
    assert len(tables) > 2
    assert all(each.top + each.height < deck.slide_height for each in tables)


def test_progress_shows_on_a_console_and_needs_none(monkeypatch, loans):
    monkeypatch.setattr(progress, "DELAY", 0)
    for console in (None, StringIO()):
        monkeypatch.setattr(sys, "stderr", console)
        report = kc.report("Class", "int_rate", data=loans, sections=["data"])
        assert report.save(BytesIO(), format="html").getvalue()
    assert "Figures" in console.getvalue()
