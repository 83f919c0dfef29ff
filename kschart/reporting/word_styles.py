"""Word styles: ours in a new document, and a template's own wherever it has them."""

import re
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Any

from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

LATIN_FONT, EAST_ASIAN_FONT = "Arial", "Microsoft YaHei"
TABLE_POINTS = 8.0


@dataclass(frozen=True)
class Spec:
    points: float
    bold: bool = False
    before: float = 0
    after: float = 6
    level: int | None = None  # in the outline


_SPECS = {
    "Title": Spec(22, True, 0, 12),
    "Heading 1": Spec(15, True, 18, 6, 0),
    "Heading 2": Spec(12, True, 12, 4, 1),
    "Caption": Spec(9, False, 6, 8),
    "List Bullet": Spec(10, after=3),
    "KSChart Table": Spec(TABLE_POINTS, False, 1.5, 1.5),
}


@dataclass(frozen=True)
class Styles:
    title: Any
    heading: Any
    subheading: Any
    caption: Any
    point: Any
    table: Any


def prepare_new(word: Any) -> None:
    """An A4 page with its number, and plain styles in place of python-docx's blue ones."""
    page = word.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm(20)
    page.top_margin = page.bottom_margin = Mm(22)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    add_field(footer, "PAGE", "1")
    for name, spec in {"Normal": Spec(10), **_SPECS}.items():
        if name in word.styles:
            style = word.styles[name]
            for unwanted in style.element.xpath(".//w:rFonts | .//w:pBdr | .//w:contextualSpacing"):
                unwanted.getparent().remove(unwanted)
            style.font.name = LATIN_FONT
            style.element.rPr.rFonts.set(qn("w:eastAsia"), EAST_ASIAN_FONT)
            _apply(style, name, spec)
    properties = word.core_properties
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.now(timezone.utc)


def styles_of(word: Any) -> Styles:
    for name, spec in _SPECS.items():
        if name not in word.styles:
            style = word.styles.add_style(
                name, WD_STYLE_TYPE.PARAGRAPH, builtin=name != "KSChart Table"
            )
            style.base_style = word.styles.default(WD_STYLE_TYPE.PARAGRAPH)
            style.paragraph_format.first_line_indent, style.paragraph_format.line_spacing = 0, 1.0
            _apply(style, name, spec)
    normal = word.styles.default(WD_STYLE_TYPE.PARAGRAPH).element
    if not normal.xpath("(. | ../w:docDefaults)//w:rFonts[@w:eastAsia or @w:eastAsiaTheme]"):
        normal.get_or_add_rPr().get_or_add_rFonts().set(qn("w:eastAsia"), EAST_ASIAN_FONT)
    return Styles(*(word.styles[name] for name in _SPECS))


def add_field(paragraph: Any, instruction: str, shown: str) -> None:
    """A number that Word keeps up to date, with its present value filled in."""
    field = element("w:fldSimple", instr=instruction)
    field.append(paragraph.add_run(shown)._r)
    paragraph._p.append(field)


def element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def xml_safe(text: str) -> str:
    """XML cannot hold control characters."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)


def _apply(style: Any, name: str, spec: Spec) -> None:
    style.font.size, style.font.bold = Pt(spec.points), spec.bold
    style.font.color.rgb = RGBColor.from_string(
        "3D3D3D" if spec.bold or name == "Caption" else "000000"
    )
    layout = style.paragraph_format
    layout.space_before, layout.space_after = Pt(spec.before), Pt(spec.after)
    if name == "Caption":
        layout.alignment = WD_ALIGN_PARAGRAPH.CENTER
    if spec.level is not None and not style.element.xpath(".//w:outlineLvl"):
        layout.keep_with_next = True
        style.element.pPr.append(element("w:outlineLvl", val=str(spec.level)))
