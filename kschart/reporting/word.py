"""The report as a Word document."""

from io import BytesIO
from os import PathLike, fspath
from typing import Any
from zipfile import BadZipFile

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.exceptions import PackageNotFoundError
from docx.shared import Emu, Inches

from kschart.errors import InputError
from kschart.reporting.content import Document, Figure, Points, Table
from kschart.reporting.word_styles import Styles, add_field, prepare_new, styles_of, xml_safe
from kschart.reporting.word_tables import add_table

_TALLEST = 0.8  # of the page's text area, leaving room for a heading and a caption


def word_bytes(document: Document, template: str | PathLike[str] | None) -> bytes:
    word = _open(template)
    if template is None:
        prepare_new(word)
    styles = styles_of(word)
    page = word.sections[-1]
    width = page.page_width - page.left_margin - page.right_margin
    height = page.page_height - page.top_margin - page.bottom_margin
    has_text = any(paragraph.text for paragraph in word.paragraphs) or bool(word.tables)
    word.core_properties.title = xml_safe(document.title)[:255]
    word.add_paragraph(
        xml_safe(document.title), styles.title
    ).paragraph_format.page_break_before = has_text
    for at, section in enumerate(document.sections):
        heading = word.add_paragraph(section.title, styles.heading)
        heading.paragraph_format.page_break_before = (
            at == 1 and document.sections[0].key == "summary"
        )
        word.add_paragraph(section.lead).paragraph_format.keep_with_next = True
        for block in section.blocks:
            if isinstance(block, Points):
                word.add_paragraph(block.heading, styles.subheading)
                for item in block.items:
                    word.add_paragraph(xml_safe(item), styles.point)
            elif isinstance(block, Table):
                _add_caption(word, styles, document, block).paragraph_format.keep_with_next = True
                add_table(word, styles, block, document.cells, width)
            else:
                _add_picture(
                    word, block, min(width, height * _TALLEST * block.inches[0] / block.inches[1])
                )
                _add_caption(word, styles, document, block)
    buffer = BytesIO()
    word.save(buffer)
    return buffer.getvalue()


def _open(template: str | PathLike[str] | None) -> Any:
    try:
        return docx.Document(None if template is None else fspath(template))
    except (PackageNotFoundError, BadZipFile, KeyError, ValueError):
        raise InputError(
            f"template={str(template)!r} is not a Word document that can be opened. "
            "Check the path, and save a .dotx or .doc as .docx first."
        ) from None


def _add_picture(word: Any, figure: Figure, most: float) -> None:
    paragraph = word.add_paragraph()
    paragraph.alignment, paragraph.paragraph_format.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
    # A template's fixed line height would crop the picture, and its indent would push it out.
    paragraph.paragraph_format.line_spacing, paragraph.paragraph_format.first_line_indent = 1.0, 0
    width = Emu(int(min(Inches(figure.inches[0] * 0.85), most)))
    picture = paragraph.add_run().add_picture(BytesIO(figure.rendered("png")), width=width)
    picture._inline.docPr.set("descr", xml_safe(figure.description))


def _add_caption(word: Any, styles: Styles, document: Document, block: Table | Figure) -> Any:
    label = document.label(block)
    paragraph = word.add_paragraph(f"{label} ", styles.caption)
    add_field(paragraph, f"SEQ {label} \\* ARABIC", str(block.number))
    paragraph.add_run(f"  {xml_safe(block.caption)}")
    return paragraph
