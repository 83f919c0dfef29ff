"""The picture that stands in for an explorer where it cannot run, as in a reopened notebook.

JupyterLab shows a widget without a kernel as an error, never as its fallback picture. So the
picture is an output of its own. It hides a dead widget above it, and a live widget hides it.
"""

from base64 import b64encode
from html import escape
from typing import Any

from IPython.display import DisplayHandle

_OUTPUT = ".jp-OutputArea-child"
_HIDES_DEAD = (
    f"{_OUTPUT}:has(+ {_OUTPUT} .kschart-still):not(:has(.kschart-explorer)) {{ display: none; }}"
)


class Still:
    def __init__(self, name: str) -> None:
        self._class = f"kschart-still-{name}"
        self._handle: Any = None

    @property
    def hiding_style(self) -> str:
        return f".{self._class}, {_OUTPUT}:has(.{self._class}) {{ display: none; }}"

    def show(self, png: bytes | None, width: int, caption: str) -> None:
        self._handle = self._handle or DisplayHandle()  # type: ignore[no-untyped-call]
        self._handle.display(**self._output(png, width, caption))

    def update(self, png: bytes | None, width: int, caption: str) -> None:
        if self._handle:
            self._handle.update(**self._output(png, width, caption))

    def _output(self, png: bytes | None, width: int, caption: str) -> dict[str, Any]:
        data, picture = {"text/plain": caption}, ""
        if png:
            data["image/png"] = encoded = b64encode(png).decode()
            picture = f'<img alt="" width="{width}" src="data:image/png;base64,{encoded}"><br>'
        data["text/html"] = (
            f'<div class="kschart-still {self._class}"><style>{_HIDES_DEAD}</style>'
            f"{picture}<code>{escape(caption)}</code></div>"
        )
        return {"obj": data, "metadata": {"image/png": {"width": width}}, "raw": True}
