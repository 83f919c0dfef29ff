"""Make the bundled fonts from Noto Sans CJK.

    apt-get download fonts-noto-cjk && dpkg -x fonts-noto-cjk_*.deb noto
    python fonts/make_fonts.py noto/usr/share/fonts/opentype/noto

The outlines are converted to TrueType because matplotlib writes a malformed PDF
when it embeds CFF outlines as a Type 42 font.
"""

import argparse
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

FAMILY = "KSChart Sans"
SIMPLIFIED_CHINESE_FACE = 2
BLOCKS = [
    (0x0020, 0x017F),  # Latin
    (0x2000, 0x22FF),  # punctuation, currency, numerals, arrows, operators
    (0x2460, 0x24FF),  # circled numbers
    (0x25A0, 0x26FF),  # shapes
    (0x3000, 0x318F),  # CJK punctuation, kana, bopomofo, jamo
    (0x3200, 0x33FF),  # enclosed and squared forms, as in company names
    (0x4E00, 0x9FFF),  # every unified ideograph: names and places need the rare ones
    (0xFE30, 0xFE6F),  # small and vertical forms
    (0xFF00, 0xFFEF),  # full-width forms
]


def code_points() -> list[int]:
    # KS X 1001 holds exactly the syllables that EUC-KR writes in two bytes.
    hangul = [c for c in range(0xAC00, 0xD7A4) if len(chr(c).encode("euc_kr")) == 2]
    return [c for first, last in BLOCKS for c in range(first, last + 1)] + hangul


def convert(source: Path, style: str, target: Path) -> None:
    noto = TTFont(source, fontNumber=SIMPLIFIED_CHINESE_FACE)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], notdef_outline=True))
    subsetter.populate(unicodes=code_points())
    subsetter.subset(noto)

    outlines, glyphs = noto.getGlyphSet(), {}
    for name in noto.getGlyphOrder():
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, max_err=1.0, reverse_direction=True))
        glyphs[name] = pen.glyph()

    builder = FontBuilder(noto["head"].unitsPerEm, isTTF=True)
    builder.setupGlyphOrder(noto.getGlyphOrder())
    builder.setupCharacterMap(noto.getBestCmap())
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {name: (outlines[name].width, getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable(
        {
            "copyright": noto["name"].getDebugName(0),
            "familyName": FAMILY,
            "styleName": style,
            "fullName": f"{FAMILY} {style}",
            "psName": target.stem,
            "licenseDescription": noto["name"].getDebugName(13),
        }
    )
    bold = style == "Bold"
    builder.setupOS2(
        sTypoAscender=880,
        sTypoDescender=-120,
        usWinAscent=1160,
        usWinDescent=288,
        usWeightClass=700 if bold else 400,
        fsSelection=0x20 if bold else 0x40,
        fsType=0,
    )
    builder.setupPost(keepGlyphNames=False)
    builder.updateHead(
        macStyle=int(bold), created=noto["head"].created, modified=noto["head"].modified
    )
    builder.font.recalcTimestamp = False
    builder.save(target)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make the bundled fonts from Noto Sans CJK.")
    parser.add_argument("folder", type=Path, help="where NotoSansCJK-Regular.ttc is")
    folder = parser.parse_args().folder
    for weight in ("Regular", "Bold"):
        made = Path(__file__).with_name(f"KSChartSans-{weight}.ttf")
        convert(folder / f"NotoSansCJK-{weight}.ttc", weight, made)
