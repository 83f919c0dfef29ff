"""The call, as text, that draws what an explorer shows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from secrets import token_hex
from typing import Any

import numpy as np
import pandas as pd

import kschart
from kschart.config import get_config
from kschart.figure.look import Look
from kschart.figure.themes import THEMES
from kschart.inputs.declarations import is_by_column, own_entry
from kschart.inputs.options import MOST_FEATURES
from kschart.inputs.source import as_frame, is_name
from kschart.points import Points
from kschart.widgets import given
from kschart.widgets.variables import callers_scope, expression_for

_LISTS = (list, tuple, range, pd.Index, np.ndarray)
_LONGEST_LIST = 12


class Call:
    """`function` gets the explorer's own `arguments`, with the `leading` ones by position.

    `columns` is the argument of which the explorer shows one column at a time.
    """

    def __init__(
        self,
        function: str,
        leading: Sequence[str],
        arguments: Mapping[str, Any],
        columns: str = "y_score",
    ) -> None:
        self._function, self._leading, self._columns = function, leading, columns
        self._arguments = {name: held for name, held in arguments.items() if held is not None}
        self._scope, self._token = callers_scope(), token_hex(3)
        self._expressions: dict[str, str] = {}
        self.look_again()

    def look_again(self) -> None:
        """For when variables may have been rebound."""
        self._expressions.clear()
        self._package = expression_for(kschart, self._scope)

    def close(self) -> None:
        for key in [each for each in given if each.endswith(self._token)]:
            del given[key]

    def text(self, column: str, look: Look, **options: Any) -> str:
        """`options` replace the arguments of their names, and `None` leaves one out."""
        options |= _look_options(look)
        written = {
            name: text
            for name in self._arguments
            if name not in options and (text := self._written(name, column))
        }
        written |= {
            name: _literal(each, math.inf) or repr(each)
            for name, each in options.items()
            if each is not None
        }
        arguments = [written.pop(name) for name in self._leading if name in written]
        arguments += [f"{name}={text}" for name, text in written.items()]
        package = self._package or "import kschart; kschart"
        return f"{package}.{self._function}({', '.join(arguments)})"

    def _written(self, name: str, column: str) -> str | None:
        held = self._arguments[name]
        if is_by_column(name, held):
            own = own_entry(held, column)
            return None if own is None else self._named(f"{name}_{column}", own)
        if name == ("estimator" if "estimator" in self._arguments else self._columns):
            table = held if isinstance(held, Mapping) else as_frame(held)
            keys = held if isinstance(held, _LISTS) and len(held) <= MOST_FEATURES else ()
            for key in keys if table is None else getattr(table, "columns", table):
                if is_name(key) and str(key) == column and table is None:
                    return str(_literal(key))
                if str(key) == column and isinstance(held, Mapping):
                    return self._named(f"{name}_{key}", held[key])
                if str(key) == column and table is not None:
                    return f"{self._named(name, held)}[{_literal(key)}]"
        return self._named(name, held)

    def _named(self, label: str, held: Any) -> str:
        if label not in self._expressions:
            found = _literal(held) or expression_for(held, self._scope)
            package, key = self._package or "kschart", f"{label}_{self._token}"
            if isinstance(held, Points):
                found = f"{package}.Points{tuple(map(float, astuple(held)))}"
            elif found is None:
                given[key], found = held, f"{package}.widgets.given[{key!r}]"
            self._expressions[label] = found
        return self._expressions[label]


def _look_options(look: Look) -> dict[str, Any]:
    config, lang = get_config(), look.say.lang
    theme = next(name for name, each in THEMES.items() if each is look.theme)
    return {
        "title": look.title,
        "lang": None if lang == config["lang"] == "en" else lang,
        "theme": None if theme == config["theme"] == "classic" else theme,
        "font": look.families[0] if len(look.families) > 2 else None,
        "percent": look.percent or None,
        "note": None if look.note else False,
    }


def _literal(held: Any, longest: float = _LONGEST_LIST) -> str | None:
    """A name, a number or a short list of them, written out."""
    held = held.item() if isinstance(held, np.generic) else held
    if isinstance(held, float) and not math.isfinite(held):
        return f"float('{held}')"
    if type(held) in (str, int, float, bool):
        return repr(held)
    if isinstance(held, list | tuple) and len(held) <= longest:
        items = [text for text in map(_literal, held) if text]
        return f"[{', '.join(items)}]" if len(items) == len(held) else None
    return None
