"""What both explorers share: a picture that keeps up, errors shown in place, and saving."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from os import PathLike
from threading import RLock, Timer
from typing import Any

import ipywidgets as widgets
from matplotlib.artist import Artist

from kschart.errors import InputError
from kschart.figure.chart import Chart
from kschart.figure.look import Look
from kschart.inputs.options import BinRule
from kschart.tables.cells import Cells
from kschart.tables.html import table_style
from kschart.widgets.frames import QUICK_DPI, SHARP_DPI, Frames

REST_SECONDS = 0.25
MOST_BINS = 1_000


class Explorer(widgets.VBox):  # type: ignore[misc]
    """A move is handled at once, in its message.

    The browser sends a control's next value only when the last is done, and then only the
    newest, so a fast drag skips frames and never queues them.
    """

    def __init__(self, look: Look, file_name: str) -> None:
        super().__init__()
        self._look, self._hidden_look = look, replace(look, in_pyplot=False)
        self._say, self._cells = look.say, Cells(look.say, look.percent)
        self._lock, self._timer, self._moves = RLock(), Timer(0, lambda: None), 0
        self._frames: Frames
        self._moving: Sequence[Artist] = ()
        self._quiet = False
        self.image = widgets.Image(
            format="png", layout={"max_width": "100%", "align_self": "flex-start"}
        )
        self.message, self._code = widgets.HTML(), widgets.HTML()
        self.path = widgets.Text(file_name, layout={"width": "260px"})
        self.save_button = widgets.Button(description=self._say("explore.save"), icon="download")
        self.save_button.on_click(self._on_save)
        self.code = ""

    def to_chart(self) -> Chart[Any]:
        """The current view as a `Chart`."""
        return self._chart(self._look)

    def save(self, path: str | PathLike[str], **options: Any) -> None:
        """Save the current view, as `Chart.save` does."""
        self._chart(self._hidden_look).save(path, **options)

    def close(self) -> None:
        if hasattr(self, "_timer"):  # also called when a half-made widget is collected
            self._timer.cancel()
        super().close()

    def _chart(self, look: Look) -> Chart[Any]:
        raise NotImplementedError

    def _arrange(self, *rows: Any) -> None:
        saving = widgets.HBox([self.path, self.save_button])
        style = widgets.HTML(f"<style>{table_style()}</style>", layout={"display": "none"})
        self.children = [style, *rows, saving, self._code, self.message]
        # Without these, Jupyter would set a name such as "$5-$10" as mathematics.
        self.add_class("tex2jax_ignore").add_class("mathjax_ignore")
        self.image.value = self._frames.png(self._moving, SHARP_DPI)

    def _on_change(self, update: Callable[[], None], *controls: Any) -> None:
        def moved(_: Any) -> None:
            if not self._quiet:
                with self._errors_shown(), self._lock:
                    self._moves += 1
                    self._timer.cancel()
                    update()
                    self.image.value = self._frames.png(self._moving, QUICK_DPI)
                    self._timer = Timer(REST_SECONDS, self._sharpen, [self._moves])
                    self._timer.daemon = True
                    self._timer.start()

        for control in controls:
            control.observe(moved, "value")

    def _sharpen(self, move: int) -> None:
        with self._lock:
            if move == self._moves:
                self.image.value = self._frames.png(self._moving, SHARP_DPI)

    def _use(self, frames: Frames) -> None:
        self._frames = frames
        # A fixed size on the page, so that a sharper picture replaces a quick one without a jump.
        self.image.layout.width = f"{round(frames.figure.get_figwidth() * QUICK_DPI)}px"

    def _show_code(self, code: str) -> None:
        self.code = code
        self._code.value = f'<code style="user-select: all; line-height: 1.4">{escape(code)}</code>'

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Set controls without that counting as a move."""
        self._quiet = True
        try:
            yield
        finally:
            self._quiet = False

    @contextmanager
    def _errors_shown(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Jupyter would hide it in a log that nobody has open
            self.message.value = f'<b role="alert" style="color: #B00020">{escape(str(error))}</b>'
            self.image.layout.visibility = "hidden" if self._is_stale() else "visible"
        else:
            self.message.value, self.image.layout.visibility = "", "visible"

    def _is_stale(self) -> bool:
        return False

    def _on_save(self, _: Any) -> None:
        saved = ""
        with self._errors_shown():
            self.save(self.path.value)
            saved = escape(self._say("explore.saved", path=self.path.value))
        self.message.value = saved or self.message.value

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """With a still picture, for viewers in which widgets cannot run."""
        with self._lock:
            still = self._frames.png(self._moving, SHARP_DPI)
        bundle = super()._repr_mimebundle_(**options) | {"image/png": still}
        return bundle, {
            "image/png": {"width": round(self._frames.figure.get_figwidth() * QUICK_DPI)}
        }

    def __repr__(self) -> str:
        return self.code


def labelled(kind: Any, description: str, width: int = 0, **options: Any) -> Any:
    """A control whose label is never cut short."""
    layout = {
        "width": f"{width}px" if width else "auto",
        "max_width": "100%",
        "margin": "2px 14px 2px 2px",
    }
    return kind(
        description=description, style={"description_width": "initial"}, layout=layout, **options
    )


def row(*children: Any) -> Any:
    """Side by side where there is room. A drop-down with one choice is left out."""
    shown = [
        each for each in children if not isinstance(each, widgets.Dropdown) or len(each.options) > 1
    ]
    return widgets.HBox(shown, layout={"flex_flow": "row wrap", "align_items": "flex-start"})


def check_slider_bins(rule: BinRule) -> None:
    if rule.edges is not None or rule.count > MOST_BINS:
        raise InputError(
            f"bins starts a slider here, so it must be a count of at most {MOST_BINS:,}."
        )
