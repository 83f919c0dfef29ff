"""The call, as text, that draws what an explorer shows."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kschart.figure.look import Look
from kschart.figure.themes import THEMES
from kschart.inputs.request import Request
from kschart.inputs.source import as_frame, is_name


def call_text(
    function: str, leading: list[str], request: Request, score: str, look: Look, **options: Any
) -> str:
    """Names and options are written out; arrays and tables stand as their argument's name."""
    written = {
        name: repr(held) if _is_literal(name, held) else name
        for name in (
            "y_true",
            "y_score",
            "period",
            "data",
            "by",
            "baseline",
            "sample_weight",
            "frequency",
            "pos_label",
            "higher_is",
            "estimator",
        )
        if (held := getattr(request, name)) is not None
    }
    if isinstance(request.estimator, Mapping):
        written["estimator"] = f"estimator[{score!r}]"
    elif request.estimator is None:
        written["y_score"] = _one_score(request, score, written["y_score"])
    if isinstance(request.higher_is, Mapping):
        options["higher_is"] = request.higher_is.get(score)
        del written["higher_is"]
    options |= {
        "title": look.title,
        "lang": look.say.lang if look.say.lang != "en" else None,
        "theme": "paper" if look.theme is THEMES["paper"] else None,
        "font": look.families[0] if len(look.families) > 2 else None,
        "percent": look.percent or None,
        "note": None if look.note else False,
    }
    written |= {name: repr(_plain(value)) for name, value in options.items() if value is not None}
    arguments = [written.pop(name) for name in leading if name in written]
    arguments += [f"{name}={text}" for name, text in written.items()]
    return f"kc.{function}({', '.join(arguments)})"


def _is_literal(name: str, held: Any) -> bool:
    return is_name(held) or (
        name in ("baseline", "pos_label") and isinstance(held, bool | float | list)
    )


def _one_score(request: Request, score: str, whole: str) -> str:
    held = request.y_score
    if isinstance(held, Mapping) or as_frame(held) is not None:
        return (
            repr(held[score])
            if isinstance(held, Mapping) and is_name(held.get(score))
            else f"y_score[{score!r}]"
        )
    lists_names = request.data is not None and isinstance(held, list | tuple) and score in held
    return repr(score) if lists_names else whole


def _plain(value: Any) -> Any:
    if isinstance(value, float) and np.isinf(value):
        return str(value)
    return value.item() if isinstance(value, np.generic) else value
