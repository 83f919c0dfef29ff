"""Defaults for the language, the theme and the font."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from kschart.errors import InputError
from kschart.inputs.options import choice
from kschart.typing import FontLike, Lang, ThemeName

_defaults: dict[str, Any] = {"lang": "en", "theme": "classic", "font": None}
_overrides: ContextVar[dict[str, Any] | None] = ContextVar("kschart_config", default=None)


def get_config() -> dict[str, Any]:
    """The defaults in force for `lang`, `theme` and `font`."""
    return dict(_overrides.get() or _defaults)


def set_config(
    *, lang: Lang | None = None, theme: ThemeName | None = None, font: FontLike | None = None
) -> None:
    """Set defaults for later charts, tables and reports. `font=""` restores the bundled font."""
    (_overrides.get() or _defaults).update(settings(lang, theme, font))


@contextmanager
def config_context(
    *, lang: Lang | None = None, theme: ThemeName | None = None, font: FontLike | None = None
) -> Iterator[None]:
    """Set defaults inside a `with` block, for this thread alone.

    Examples
    --------
    >>> with kc.config_context(lang="zh"):
    ...     kc.get_config()["lang"]
    'zh'
    """
    token = _overrides.set(settings(lang, theme, font))
    try:
        yield
    finally:
        _overrides.reset(token)


def settings(lang: str | None, theme: str | None, font: FontLike | None) -> dict[str, Any]:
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
    return chosen
