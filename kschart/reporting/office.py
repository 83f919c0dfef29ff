"""What the Word and PowerPoint writers share."""

import re
from collections.abc import Callable
from datetime import datetime, timezone
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from kschart.errors import InputError
from kschart.files import FileLike

LATIN_FONT, EAST_ASIAN_FONT = "Arial", "Microsoft YaHei"
# A .dotx or a .potx differs from a document in this name alone.
_DOCUMENT_TYPES = {
    b"wordprocessingml.template.main": b"wordprocessingml.document.main",
    b"presentationml.template.main": b"presentationml.presentation.main",
}


def open_template(template: FileLike, opener: Callable[[BytesIO], Any], kinds: str) -> Any:
    is_path, copy = isinstance(template, str | PathLike), BytesIO()
    try:
        source = Path(template).expanduser() if isinstance(template, str | PathLike) else template
        with ZipFile(source) as given, ZipFile(copy, "w") as made:
            for name in given.namelist():
                content = given.read(name)
                for old, new in _DOCUMENT_TYPES.items() if name == "[Content_Types].xml" else ():
                    content = content.replace(old, new)
                made.writestr(name, content)
        return opener(copy)
    # lxml's errors are SyntaxErrors, and an Office file of another kind can lack any attribute.
    except (OSError, BadZipFile, KeyError, ValueError, SyntaxError, AttributeError):
        named = f"template={str(template)!r}" if is_path else "template="
        raise InputError(
            f"{named} is not a {kinds} file that can be opened. Check the path, and save an "
            "older, encrypted or macro-enabled file in that format first."
        ) from None


def clear_properties(properties: Any) -> None:
    """Those of the library's blank document name its author and its year."""
    properties.author = properties.comments = properties.last_modified_by = ""
    properties.created = properties.modified = datetime.now(timezone.utc).replace(tzinfo=None)


def xml_safe(text: str) -> str:
    """XML cannot hold control characters."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text)
