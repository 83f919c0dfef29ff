"""Writing files."""

import errno
import os
from collections.abc import Sequence
from io import TextIOBase
from itertools import chain, count
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeVar
from uuid import uuid4

from kschart.errors import InputError
from kschart.inputs.options import choice

FileLike: TypeAlias = str | os.PathLike[str] | IO[bytes]
Format = TypeVar("Format", bound=str)


def format_of(
    target: FileLike | IO[str],
    given: str | None,
    allowed: Sequence[Format],
    default: Format | None = None,
) -> Format:
    """The one given, else that of the extension, else for an open file the default."""
    is_path = isinstance(target, str | os.PathLike)
    if not is_path and not hasattr(target, "write"):
        raise InputError(f"save needs a path or an open file; found {target!r:.60}.")
    suffix = Path(str(getattr(target, "name", target))).suffix.lstrip(".").lower()
    if given is not None:
        chosen = choice("format", given, allowed)
        if suffix in allowed and suffix != chosen:
            raise InputError(
                f"format={given!r} contradicts the extension .{suffix}. Leave one out."
            )
    elif is_path or suffix in allowed:
        chosen = choice("the file extension", suffix, allowed)
    elif default is None:
        raise InputError(f"A file object needs format=, such as format={allowed[0]!r}.")
    else:
        chosen = default
    if isinstance(target, TextIOBase) and chosen not in ("svg", "html", "json"):
        raise InputError(f"A {chosen.upper()} is binary. Open the file with 'wb', or use BytesIO.")
    return chosen


def write_whole(target: FileLike | IO[str], content: bytes) -> None:
    """A path is replaced in one step, so that a failure leaves an existing file as it was."""
    if not isinstance(target, str | os.PathLike):
        file: IO[Any] = target
        file.write(content.decode() if isinstance(target, TextIOBase) else content)
        return
    path = Path(target).expanduser().resolve()
    # Replacing asks only the folder's permission, and root passes `access` whatever the mode.
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def unused_path(path: Path) -> Path:
    """`ks.png` if there is no such file, else `ks-2.png`, `ks-3.png` and so on."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not each.expanduser().is_file())
