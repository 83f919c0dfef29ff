"""The envelope of a baseline file: strict JSON with a version and a checksum."""

import hashlib
import json
import math
from typing import Any

from kschart.errors import InputError

FORMAT, VERSION = "kschart baseline", 1


def text_of(content: dict[str, Any]) -> str:
    body = _strict({"format": FORMAT, "version": VERSION, **content})
    return _laid_out(body | {"checksum": _checksum(body)}) + "\n"


def content_of(text: str | bytes, where: str) -> dict[str, Any]:
    damaged = f"{where} is damaged: {{}}. Restore it from a copy, or make the baseline again."
    try:
        body = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(damaged.format(f"it is not complete JSON ({error})")) from None
    if not isinstance(body, dict) or body.get("format") != FORMAT:
        raise InputError(f"{where} is no kschart baseline. Pass a file from Baseline.save.")
    version = body.get("version")
    if isinstance(version, int | float) and version > VERSION:
        raise InputError(
            f"{where} has format version {version}, and this release reads up to version "
            f"{VERSION}. Upgrade kschart."
        )
    if body.pop("checksum", None) != _checksum(body):
        raise InputError(damaged.format("its content has changed since it was saved"))
    return body


def _checksum(body: dict[str, Any]) -> str:
    """Of the content alone: layout, line ends and the spelling of numbers may change."""
    plain = json.loads(json.dumps(body), parse_int=float)
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:16]


def _strict(held: Any) -> Any:
    """JSON has no NaN and no infinity."""
    if isinstance(held, dict):
        return {key: _strict(each) for key, each in held.items()}
    if isinstance(held, list | tuple):
        return [_strict(each) for each in held]
    if not isinstance(held, float):
        return held
    if not math.isfinite(held):
        return None if math.isnan(held) else str(held)
    return int(held) if held.is_integer() and abs(held) < 1e15 else float(held)


def _laid_out(held: Any, indent: str = "") -> str:
    """A line for each bin, and for each other entry of a variable."""
    flat, inner = json.dumps(held, ensure_ascii=False), indent + "  "
    if isinstance(held, dict) and ("name" in held or not indent):
        lines = [f'"{key}": {_laid_out(each, inner)}' for key, each in held.items()]
    elif isinstance(held, list) and held and isinstance(held[0], dict):
        lines = [_laid_out(each, inner) for each in held]
    else:
        return flat
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{flat[-1]}"
