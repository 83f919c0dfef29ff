"""Defaults for the language, the theme, the font and the size of charts."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Real
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.options import choice
from kschart.typing import FigSize, FigSizeLike, FontLike, Lang, ThemeName

CM_PER_INCH = 2.54
LONGEST_SIDE = 200.0  # inches; the most that a PDF page may have
FONT_SCALES = (0.25, 4.0)

_defaults: dict[str, Any] = {
    "lang": "en",
    "theme": "classic",
    "font": None,
    "figsize": None,
    "font_scale": 1.0,
}
_overrides: ContextVar[dict[str, Any] | None] = ContextVar("kschart_config", default=None)


def get_config() -> dict[str, Any]:
    """The defaults in force for `lang`, `theme`, `font`, `figsize` and `font_scale`."""
    return dict(_overrides.get() or _defaults)


def set_config(
    *,
    lang: Lang | None = None,
    theme: ThemeName | None = None,
    font: FontLike | None = None,
    figsize: FigSizeLike | None = None,
    font_scale: float | None = None,
) -> None:
    """Set defaults for later charts, tables and reports.

    `font=""` restores the bundled font, and `figsize="auto"` lets each chart choose its size again.
    """
    (_overrides.get() or _defaults).update(settings(lang, theme, font, figsize, font_scale))


@contextmanager
def config_context(
    *,
    lang: Lang | None = None,
    theme: ThemeName | None = None,
    font: FontLike | None = None,
    figsize: FigSizeLike | None = None,
    font_scale: float | None = None,
) -> Iterator[None]:
    """Set defaults inside a `with` block, for this thread alone.

    Examples
    --------
    >>> with kc.config_context(lang="zh"):
    ...     kc.get_config()["lang"]
    'zh'
    """
    token = _overrides.set(settings(lang, theme, font, figsize, font_scale))
    try:
        yield
    finally:
        _overrides.reset(token)


def settings(
    lang: Lang | None = None,
    theme: ThemeName | None = None,
    font: FontLike | None = None,
    figsize: FigSizeLike | None = None,
    font_scale: float | None = None,
) -> dict[str, Any]:
    """The defaults, with the arguments of one call checked and laid over them."""
    chosen = get_config()
    if str(lang).lower() == "cn":  # by spelling, 'en' would be suggested
        raise InputError(f"lang={lang!r} is not one of 'en', 'zh'. Did you mean 'zh'?")
    if lang is not None:
        chosen["lang"] = choice("lang", lang, ("en", "zh"))
    if theme is not None:
        chosen["theme"] = choice("theme", theme, ("classic", "paper"))
    if font is not None:
        chosen["font"] = font or None
    if figsize is not None:
        chosen["figsize"] = _read_figsize(figsize)
    if font_scale is not None:
        if not _is_within(font_scale, *FONT_SCALES):
            raise InputError(
                f"font_scale={font_scale!r} must be a factor from {FONT_SCALES[0]:g} to "
                f"{FONT_SCALES[1]:g}, such as 1.2."
            )
        chosen["font_scale"] = float(font_scale)
    return chosen


def in_inches(figsize: FigSize) -> tuple[float, float]:
    per_inch = CM_PER_INCH if figsize[2:] == ("cm",) else 1.0
    return figsize[0] / per_inch, figsize[1] / per_inch


def _read_figsize(given: Any) -> FigSize | None:
    if isinstance(given, str) and given.lower() == "auto":
        return None
    parts = list(given) if isinstance(given, tuple | list | np.ndarray) else []
    if len(parts) not in (2, 3) or not all(_is_within(side, 0.01, np.inf) for side in parts[:2]):
        raise InputError(
            f"figsize={given!r:.60} must be a width and a height above 0: (6, 4) in inches, "
            'or (14.6, 9, "cm").'
        )
    width, height = float(parts[0]), float(parts[1])
    in_cm = len(parts) == 3 and choice("the unit of figsize", parts[2], ("cm", "in")) == "cm"
    figsize: FigSize = (width, height, "cm") if in_cm else (width, height)
    if max(in_inches(figsize)) > LONGEST_SIDE:
        raise InputError(
            f"figsize={given!r} has a side over {LONGEST_SIDE:g} inches. It is in inches, or with "
            '"cm" in centimetres; pixels are set by save(dpi=).'
        )
    return figsize


def _is_within(value: Any, low: float, high: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and low <= float(value) <= high
