"""Writing files."""

import errno
import os
from collections.abc import Sequence
from io import TextIOBase
from pathlib import Path
from typing import IO, TypeAlias, TypeVar
from uuid import uuid4

from kschart.errors import InputError
from kschart.inputs.options import choice

FileLike: TypeAlias = str | os.PathLike[str] | IO[bytes]
Format = TypeVar("Format", bound=str)


def format_of(target: FileLike, format: str | None, allowed: Sequence[Format]) -> Format:
    """`format`, or else the extension of the path or of the open file's name."""
    if isinstance(target, TextIOBase):
        raise InputError("The file is open for text. Open it with 'wb', or use io.BytesIO().")
    if format is not None:
        return choice("format", format, allowed)
    name = target if isinstance(target, str | os.PathLike) else getattr(target, "name", None)
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"A file object needs format=, such as format={allowed[0]!r}.")
    return choice("the file extension", Path(name).suffix.lstrip("."), allowed)


def write_whole(target: FileLike, content: bytes) -> None:
    """A path is replaced in one step, so that a failure leaves an existing file as it was."""
    if not isinstance(target, str | os.PathLike):
        target.write(content)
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
