"""Word styles: ours in a new document, and a template's own wherever it has them."""

from dataclasses import dataclass
from typing import Any

from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.parts.numbering import NumberingPart
from docx.shared import Mm, Pt, RGBColor

from kschart.reporting.office import EAST_ASIAN_FONT, LATIN_FONT, clear_properties

TABLE_POINTS = 8.0


@dataclass(frozen=True)
class Spec:
    points: float | None  # None keeps the size of the document's text
    bold: bool = False
    before: float = 0
    after: float = 6
    level: int | None = None  # in the outline
    centred: bool = False


_SPECS = {
    "Title": Spec(22, True, 0, 12),
    "Heading 1": Spec(15, True, 14, 4, 0),
    "Heading 2": Spec(12, True, 10, 4, 1),
    "Caption": Spec(9, False, 4, 4, centred=True),
    "List Bullet": Spec(None, after=3),
    "KSChart Table": Spec(TABLE_POINTS, False, 1, 1),
    "KSChart Picture": Spec(TABLE_POINTS, False, 4, 0, centred=True),
    "KSChart Note": Spec(7.5, False, 0, 9, centred=True),
    "KSChart Finding": Spec(None, False, 2, 2),
    "KSChart Contents": Spec(10, False, 2, 2),
}


@dataclass(frozen=True)
class Styles:
    title: Any
    heading: Any
    subheading: Any
    caption: Any
    point: Any
    table: Any
    picture: Any
    note: Any
    finding: Any
    contents: Any


def prepare_new(word: Any, language: str) -> None:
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
            _apply(style, spec)
    settings = word.settings.element
    for tag in (*word.styles.element.xpath(".//w:lang"), *settings.xpath("w:themeFontLang")):
        tag.attrib.update(_language(language).attrib)
    word.core_properties.language = language
    clear_properties(word.core_properties)


def styles_of(word: Any) -> Styles:
    # Word, LibreOffice and WPS differ in the case of these names.
    own = {
        str(style.name).lower(): style
        for style in word.styles
        if style.type == WD_STYLE_TYPE.PARAGRAPH
    }
    normal = word.styles.default(WD_STYLE_TYPE.PARAGRAPH) or own.get("normal")
    normal = normal or _new_style(word, "Normal")
    normal.element.default = True
    if not normal.element.xpath(
        "(. | ../w:docDefaults)//w:rFonts[@w:eastAsia or @w:eastAsiaTheme]"
    ):
        normal.element.get_or_add_rPr().get_or_add_rFonts().set(qn("w:eastAsia"), EAST_ASIAN_FONT)
    for name, spec in _SPECS.items():
        if name.lower() not in own:
            style = own[name.lower()] = _new_style(word, name)
            style.base_style = normal
            _detach(style)
            _apply(style, spec)
    styles = Styles(*(own[name.lower()] for name in _SPECS))
    for style in (styles.title, styles.caption):
        if style.paragraph_format.alignment == WD_ALIGN_PARAGRAPH.CENTER:
            _unindent(style)
    if not styles.point.element.xpath(".//w:numId[@w:val != '0']"):
        _add_bullet(word, styles.point)
    return styles


def tag_language(paragraph: Any) -> None:
    """On the text itself, for a template may be in another language.

    Word tags each script apart. With Latin letters tagged as Chinese, lines break inside numbers.
    """
    for run in paragraph._p.xpath(".//w:r"):
        run.get_or_add_rPr().append(_language("en-GB"))


def add_field(paragraph: Any, instruction: str, shown: str) -> None:
    """A number that Word keeps up to date, with its present value filled in."""
    field = element("w:fldSimple", instr=instruction)
    field.append(paragraph.add_run(shown)._r)
    paragraph._p.append(field)


def element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def shading(colour: str) -> Any:
    return element("w:shd", val="clear", fill=colour.lstrip("#"))


def _language(language: str) -> Any:
    return element("w:lang", val=language, eastAsia="zh-CN")


def _new_style(word: Any, name: str) -> Any:
    taken = {each.lower() for each in word.styles.element.xpath("w:style/@w:styleId")}
    named = f"{name} Paragraph" if name in word.styles else name  # a character style has the name
    style = word.styles.add_style(named, WD_STYLE_TYPE.PARAGRAPH, not name.startswith("KSChart"))
    while style.style_id.lower() in taken:
        style.style_id += "K"
    return style


def _detach(style: Any) -> None:
    """From the body text's fixed line height, line grid and indents, which would crop or push."""
    layout = style.paragraph_format
    layout.line_spacing, layout.alignment = 1.0, WD_ALIGN_PARAGRAPH.LEFT
    layout.left_indent = layout.right_indent = 0
    _unindent(style)
    style.element.pPr.ind.attrib.update(element("w:ind", leftChars="0", rightChars="0").attrib)
    style.element.pPr.spacing.addprevious(element("w:snapToGrid", val="0"))


def _unindent(style: Any) -> None:
    """Word inherits these one by one, and the one in characters overrides the other."""
    style.paragraph_format.first_line_indent = 0
    style.element.pPr.ind.set(qn("w:firstLineChars"), "0")


def _add_bullet(word: Any, style: Any) -> None:
    if all(each.reltype != RELATIONSHIP_TYPE.NUMBERING for each in word.part.rels.values()):
        empty = parse_xml(f"<w:numbering {nsdecls('w')}/>")
        place = PackURI("/word/numbering.xml")
        part = NumberingPart(place, CONTENT_TYPE.WML_NUMBERING, empty, word.part.package)
        word.part.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
    numbering = word.part.numbering_part.element
    free = max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")), default=0) + 1
    bullet = parse_xml(
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{free}"><w:lvl w:ilvl="0">'
        '<w:start w:val="1"/><w:numFmt w:val="bullet"/><w:lvlText w:val="•"/></w:lvl>'
        "</w:abstractNum>"
    )
    numbering.insert_element_before(bullet, "w:num", "w:numIdMacAtCleanup")
    listed = style.element.get_or_add_pPr().get_or_add_numPr()
    listed.get_or_add_numId().val = numbering.add_num(free).numId
    _unindent(style)
    style.paragraph_format.left_indent, style.paragraph_format.first_line_indent = Pt(18), Pt(-18)


def _apply(style: Any, spec: Spec) -> None:
    style.font.bold = spec.bold
    if spec.points:
        style.font.size = Pt(spec.points)
    if spec.bold or spec.centred:
        style.font.color.rgb = RGBColor.from_string("3D3D3D")
    layout = style.paragraph_format
    layout.space_before, layout.space_after = Pt(spec.before), Pt(spec.after)
    if spec.centred:
        layout.alignment = WD_ALIGN_PARAGRAPH.CENTER
    if spec.level is not None and not style.element.xpath(".//w:outlineLvl"):
        layout.keep_with_next = True
        style.element.pPr.append(element("w:outlineLvl", val=str(spec.level)))
