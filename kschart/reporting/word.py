"""The report as a Word document."""

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from typing import Any

import docx
from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Inches, Pt, RGBColor

from kschart.figure import typesetting
from kschart.files import FileLike
from kschart.reporting.content import (
    Area,
    Block,
    Document,
    Figure,
    Finding,
    Findings,
    Paragraph,
    Picture,
    Points,
    Section,
    Table,
)
from kschart.reporting.office import open_template, xml_safe
from kschart.reporting.word_styles import (
    add_field,
    element,
    prepare_new,
    shading,
    styles_of,
    tag_language,
)
from kschart.reporting.word_tables import add_table
from kschart.reporting.word_template import (
    FIGURE_LABELS,
    TABLE_LABELS,
    has_contents,
    numbered,
    text_area,
)
from kschart.tables.palette import ROW_FILLS, STATUS_COLOURS

_TALLEST = 0.8  # of the page's text area, leaving room for a heading and a caption
_ENTRIES_A_PAGE = 42  # contents of under half as many share their page with the summary
# Word insists on the order of its settings; these follow `updateFields`.
_LATER_SETTINGS = (
    "w:hdrShapeDefaults w:footnotePr w:endnotePr w:compat w:docVars w:rsids m:mathPr "
    "w:attachedSchema w:themeFontLang w:clrSchemeMapping w:shapeDefaults w:decimalSymbol "
    "w:listSeparator"
)


def word_bytes(
    document: Document, template: FileLike | None, draw: Callable[[Area], None]
) -> bytes:
    if template is None:
        word = docx.Document()
        prepare_new(word, document.say("report.language"))
    else:
        word = open_template(template, docx.Document, ".docx or .dotx")
    writer = _Writer(word, document)
    draw(writer.area)
    writer.write()
    buffer = BytesIO()
    word.save(buffer)
    return buffer.getvalue()


class _Writer:
    def __init__(self, word: Any, document: Document) -> None:
        self.word, self.area, self.styles = word, text_area(word), styles_of(word)
        self.tables, self.figures = numbered(word, TABLE_LABELS), numbered(word, FIGURE_LABELS)
        self.document = replace(document, earlier=(self.tables.last, self.figures.last))
        taken = word.element.xpath(".//w:bookmarkStart/@w:id")
        listed = (
            each
            for section in document.sections
            for each in (section, *section.blocks)
            if isinstance(each, Section | Table | Figure)
        )
        first = max(map(int, taken), default=0) + 1
        self.bookmarks = {id(each): (number, each) for number, each in enumerate(listed, first)}

    def write(self) -> None:
        word, document, body = self.word, self.document, self.word.element.body
        has_text = bool(body.xpath(".//w:t | .//w:tbl | .//w:drawing | .//w:pict"))
        # A cover that ends in a break of its own needs no other.
        ends_page = body.xpath("w:p[.//w:br[@w:type='page'] or .//w:sectPr][last()]")
        on_new_page = ends_page and not ends_page[0].xpath("following-sibling::*//w:t")
        kept = len(word.paragraphs)
        word.core_properties.title = xml_safe(document.title)[:255]
        title = self._paragraph(document.title, self.styles.title)
        title.paragraph_format.page_break_before = has_text and not on_new_page
        entries = self._contents() if len(document.sections) > 1 and not has_contents(word) else 0
        if entries or has_contents(word):
            self._ask_for_page_numbers()
        for at, section in enumerate(document.sections):
            heading = self._paragraph(section.title, self.styles.heading)
            self._bookmark(heading, section)
            if at == 0 and 2 * entries > _ENTRIES_A_PAGE:
                heading.paragraph_format.page_break_before = True
            if section.lead:
                self._paragraph(section.lead).paragraph_format.keep_with_next = True
            for block in section.blocks:
                self._block(block)
        for paragraph in word.paragraphs[kept:]:
            tag_language(paragraph)

    def _block(self, block: Block) -> None:
        match block:
            case Paragraph():
                self._paragraph(block.text)
            case Points():
                self._paragraph(block.heading, self.styles.subheading)
                for text in block.items:
                    self._paragraph(text, self.styles.point)
            case Findings():
                self._paragraph(block.heading, self.styles.subheading)
                statuses = {self.document.status(each) for each in block.items}
                widest = max(
                    (typesetting.width(each, 9, bold=True) for each in statuses), default=0
                )
                for finding in block.items:
                    self._finding(finding, Inches(widest + 0.1))
            case Table():
                self._caption(block).paragraph_format.keep_with_next = True
                add_table(self.word, self.styles, block, self.area.width)
            case Figure():
                picture = block.picture("png", self.area)
                self._picture(picture)
                self._caption(block).paragraph_format.keep_with_next = bool(picture.note)
                if picture.note:
                    self._paragraph(picture.note, self.styles.note)

    def _paragraph(self, text: str, style: Any = None) -> Any:
        return self.word.add_paragraph(xml_safe(text), style)

    def _finding(self, finding: Finding, indent: int) -> None:
        paragraph = self._paragraph("", self.styles.finding)
        status = paragraph.add_run(f"{self.document.status(finding)}\t")
        status.bold, status.font.size = True, Pt(9)
        status.font.color.rgb = RGBColor.from_string(STATUS_COLOURS[finding.status].lstrip("#"))
        paragraph.add_run(xml_safe(finding.text)).bold = finding.status == "alert"
        layout = paragraph.paragraph_format
        layout.left_indent, layout.first_line_indent = indent, -indent
        if finding.status == "alert":
            paragraph._p.pPr.ind.addprevious(shading(ROW_FILLS["flag"]))

    def _picture(self, picture: Picture) -> None:
        paragraph, area = self._paragraph("", self.styles.picture), self.area
        paragraph.paragraph_format.keep_with_next = True
        width, _ = picture.within(min(picture.inches[0], area.width), area.height * _TALLEST)
        shape = paragraph.add_run().add_picture(BytesIO(picture.content), width=Inches(width))
        # LibreOffice would add a margin, and so push a picture of full width off the page's text.
        shape._inline.attrib.update({f"dist{side}": "0" for side in "TBLR"})
        shape._inline.docPr.set("descr", xml_safe(picture.description))

    def _caption(self, block: Table | Figure) -> Any:
        label, number = self.document.label(block), self.document.number(block)
        before = self.tables if isinstance(block, Table) else self.figures
        # Word's counter knows nothing of numbers that were typed.
        resumes = before.last and not before.sequence and number == before.last + 1
        restart = f" \\r {number}" if resumes else ""
        paragraph = self._paragraph(f"{label} ", self.styles.caption)
        add_field(paragraph, f"SEQ {before.sequence or label} \\* ARABIC{restart}", str(number))
        paragraph.add_run(f"  {xml_safe(self.document.subject(block))}")
        self._bookmark(paragraph, block)
        return paragraph

    def _bookmark(self, paragraph: Any, target: Section | Table | Figure) -> None:
        number = str(self.bookmarks[id(target)][0])
        start = element("w:bookmarkStart", id=number, name=f"_KSChart{number}")
        paragraph._p.get_or_add_pPr().addnext(start)
        paragraph._p.append(element("w:bookmarkEnd", id=number))

    def _contents(self) -> int:
        """Links and page references: inside a TOC field, LibreOffice would not fill these in."""
        heading = self._paragraph(self.document.say("report.contents"), self.styles.contents)
        heading.runs[0].bold, heading.runs[0].font.size = True, Pt(15)
        for kinds in (Section | Figure | Table, Section | Figure, Section):  # as many as fit a page
            entries = [each for each in self.bookmarks.values() if isinstance(each[1], kinds)]
            if len(entries) <= _ENTRIES_A_PAGE:
                break
        for number, target in entries:
            is_section = isinstance(target, Section)
            text = target.title if isinstance(target, Section) else self.document.caption(target)
            paragraph = self._paragraph(f"{text}\t", self.styles.contents)
            paragraph.runs[0].bold, layout = is_section, paragraph.paragraph_format
            layout.tab_stops.add_tab_stop(
                Inches(self.area.width), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS
            )
            if is_section:
                layout.space_before = Pt(7)
            else:
                layout.left_indent = Pt(14)
            link = element("w:hyperlink", anchor=f"_KSChart{number}")
            link.append(paragraph.runs[0]._r)
            paragraph._p.append(link)
            add_field(paragraph, f"PAGEREF _KSChart{number} \\h", "")
        return len(entries)

    def _ask_for_page_numbers(self) -> None:
        """Only the program that opens the file knows where its pages end."""
        settings = self.word.settings.element
        for old in settings.xpath("w:updateFields"):
            settings.remove(old)
        update = element("w:updateFields", val="true")
        settings.insert_element_before(update, *_LATER_SETTINGS.split())
