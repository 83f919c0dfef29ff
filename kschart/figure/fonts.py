"""The bundled CJK font, and how it reaches text without touching global settings."""

from functools import cache
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font
from matplotlib.text import Text

from kschart.errors import InputError
from kschart.figure.settings import TURN
from kschart.inputs.spelling import fold, nearest
from kschart.typing import FontLike

BUNDLED = "KSChart Sans"
LATIN = "DejaVu Sans"


@cache
def register_bundled() -> None:
    package = Path(__file__).parent.parent
    # A wheel has the fonts inside the package; a checkout has them beside it.
    folder = package / "fonts" if (package / "fonts").is_dir() else package.parent / "fonts"
    for style in ("Regular", "Bold"):
        fontManager.addfont(folder / f"KSChartSans-{style}.ttf")


def families(font: FontLike | None) -> list[str]:
    """The user's font first; each later family supplies the glyphs that the earlier lack."""
    with TURN:
        register_bundled()
        return list(dict.fromkeys([*([] if font is None else [_family(font)]), LATIN, BUNDLED]))


def has_bold(family: str) -> bool:
    return any(entry.name == family and entry.weight == 700 for entry in fontManager.ttflist)


def has_cff_outlines(family: str) -> bool:
    """Such a font makes a malformed PDF when embedded as TrueType."""
    entries = (entry for entry in fontManager.ttflist if entry.name == family)
    return get_font(next(entries).fname).get_sfnt_table("maxp")["version"][0] == 0  # type: ignore[index]


def cover_cjk(artist: Artist) -> None:
    """Let every text in `artist` fall back on the bundled font, also text added by the user."""
    register_bundled()
    for text in artist.findobj(Text):
        if BUNDLED not in text.get_fontfamily():
            text.set_fontfamily([*text.get_fontfamily(), BUNDLED])


class CJKFigure(Figure):
    """Generic families are resolved when a figure is drawn, so that is when to step in."""

    def draw(self, renderer: Any) -> None:
        with TURN:
            cover_cjk(self)
            super().draw(renderer)

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with TURN:
            super().savefig(*args, **kwargs)

    def tight_layout(self, **options: Any) -> None:
        cover_cjk(self)
        super().tight_layout(**options)

    def get_tightbbox(self, *args: Any, **kwargs: Any) -> Any:
        cover_cjk(self)
        return super().get_tightbbox(*args, **kwargs)


def use_cjk(font: FontLike | None = None) -> None:
    """Make your own matplotlib and seaborn plots show CJK text and minus signs.

    This is the one call that changes matplotlib's global settings. kschart's charts do not need
    it. Call it after `sns.set_theme()` or `plt.style.use()`, which choose the font again.

    Parameters
    ----------
    font : str or path, optional
        An installed family, or a font file, to put first.
    """
    chosen = families(font)
    first = [] if font is None else chosen[:1]
    with TURN:
        mpl.rcParams["font.family"] = list(
            dict.fromkeys([*first, *mpl.rcParams["font.family"], *chosen])
        )


def _family(font: FontLike) -> str:
    path = Path(font)
    if path.is_file():
        try:
            name = get_font(path).family_name
        except RuntimeError:
            raise InputError(
                f"font={str(font)!r} is not a font. Pass a .ttf, .ttc or .otf file."
            ) from None
        if all(entry.fname != str(path) for entry in fontManager.ttflist):
            fontManager.addfont(path)
        return name
    installed = {fold(entry.name): entry.name for entry in fontManager.ttflist}
    if fold(str(font)) not in installed:
        raise InputError(
            f"font={str(font)!r} is neither a family that matplotlib knows nor a file."
            f"{nearest(font, installed.values())} Pass the path of the font file, or leave "
            "font out: the bundled font covers Chinese, Japanese and Korean."
        )
    return installed[fold(str(font))]
