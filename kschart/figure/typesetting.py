"""Measure and wrap text without drawing it, so that layout needs no trial render."""

import re
from functools import cache, lru_cache
from pathlib import Path

import matplotlib as mpl
from matplotlib.font_manager import get_font

LINE_HEIGHT = 1.4  # times the font size
_SLACK = 1.04  # hinting widens text at low resolutions
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f]")  # no font has glyphs for these
# A word with the spaces after it, or one CJK character with the punctuation that must follow it.
_UNBREAKABLE = re.compile(r"[（“]?(?:[\u2e80-\ud7ff]|[^\s\u2e80-\uffff]+|.)[，。；：、）”]*\s*")
_JOINT = re.compile(r"(?<= · )|(?<=[,:] )|(?<=[，；：])|(?<= )(?=at )")


def width(text: str, size: float, *, bold: bool = False) -> float:
    """In inches, of the widest line."""
    return _ems(text, bold) * size / 72 * _SLACK


def height(text: str, size: float) -> float:
    return (text.count("\n") + 1) * size * LINE_HEIGHT / 72 if text else 0.0


def wrapped(text: str, size: float, inches: float, *, bold: bool = False) -> str:
    lines = []
    for paragraph in _CONTROL.sub(" ", text).split("\n"):
        line, used = "", 0.0
        for word in _UNBREAKABLE.findall(paragraph):
            for piece in word if width(word, size, bold=bold) > inches else [word]:
                if line and used + width(piece.rstrip(), size, bold=bold) > inches:
                    lines.append(line.rstrip())
                    line, used = "", 0.0
                line, used = line + piece, used + width(piece, size, bold=bold)
        lines.append(line)
    return "\n".join(lines)


def wrapped_at_joints(text: str, size: float, inches: float) -> str:
    """Break between the clauses of a line of figures, so that each keeps its name."""
    lines: list[str] = []
    for clause in _JOINT.split(text):
        if lines and width((lines[-1] + clause).rstrip(" ·"), size) <= inches:
            lines[-1] += clause
        else:
            lines.append(clause)
    return "\n".join(wrapped(line.rstrip(" ·"), size, inches) for line in lines)


def longest_word(text: str, size: float) -> float:
    """In inches: wrapping any narrower breaks a word."""
    return max((width(word.rstrip(), size) for word in _UNBREAKABLE.findall(text)), default=0.0)


def shortened(text: str, size: float, inches: float) -> str:
    """Cut out the middle, for names tend to differ at their ends."""
    text = " ".join(_CONTROL.sub(" ", text).split())
    if width(text, size) <= inches:
        return text
    kept = min(len(text) // 2, 60)
    while kept > 1 and width(f"{text[:kept]}…{text[-kept:]}", size) > inches:
        kept -= 1
    return f"{text[:kept]}…{text[-kept:]}"


@lru_cache(maxsize=4096)
def _ems(text: str, bold: bool) -> float:
    return max(sum(_advance(char, bold) for char in line) for line in text.split("\n"))


@cache
def _advance(char: str, bold: bool) -> float:
    """In ems. DejaVu Sans is wide, so this is enough for other Latin fonts too."""
    font = get_font(Path(mpl.get_data_path(), "fonts/ttf", f"DejaVuSans{'-Bold' * bold}.ttf"))
    if not font.get_char_index(ord(char)):
        return 1.0
    font.set_size(100, 72)
    return font.load_char(ord(char)).linearHoriAdvance / 65536 / 100
