"""What all explorers share: a picture that keeps up, errors shown in place, and saving."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from pathlib import Path
from threading import RLock, Timer
from typing import Any

import ipywidgets as widgets
from IPython.display import publish_display_data
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from kschart.errors import InputError
from kschart.figure.chart import Chart
from kschart.figure.look import Look
from kschart.files import FileLike, unused_path
from kschart.tables.cells import Cells
from kschart.tables.html import table_style
from kschart.widgets.calls import Call
from kschart.widgets.controls import row
from kschart.widgets.frames import QUICK_DPI, SHARP_DPI, Frames
from kschart.widgets.still import Still
from kschart.widgets.variables import shell

REST_SECONDS = 0.25
_STYLE = """
.kschart-explorer .widget-html-content { line-height: 1.4; min-width: 0; }
.kschart-explorer .widget-html div.kschart-scroll { max-height: none; overflow: visible; }
.kschart-explorer .widget-html table.kschart-table :is(th, td) { padding: 3px 4px; font-size: 12px; }
.kschart-explorer .kschart-matrix table.kschart-table :is(th, td):not(:first-child) { text-align: right; }
.kschart-explorer .kschart-bins table.kschart-table th:is(:nth-child(5), :nth-child(6)) { word-break: normal; text-wrap: balance; }
.kschart-explorer code { user-select: all; font-size: 12px; }
.kschart-explorer [role=alert] { display: inline-block; padding: 3px 8px; color: #8A0018; background: #FDE7E9; }
"""  # noqa: E501


class Explorer(widgets.VBox):  # type: ignore[misc]
    """A picture, with controls above it and figures beside it.

    A subclass makes its controls, ties each to an update with `_on_change`, and ends with
    `_arrange`. It supplies `_redraw`, `_chart`, `_column` and `_options`.

    A move is handled at once, in its message. The browser sends a control's next value only when
    the last is done, and then only the newest, so a fast drag skips frames and never queues them.
    """

    def __init__(self, call: Call, look: Look, title: str, file_name: str) -> None:
        """`title` is the chart's key in the wording."""
        super().__init__()
        self._call, self._look, self._title = call, look, title
        self._say, self._cells = look.say, Cells(look.say, look.percent)
        self._lock, self._timer, self._moves = RLock(), Timer(0, lambda: None), 0
        self._frames: Frames
        self._moving: Sequence[Artist] = ()
        self._quiet, self._failure = False, ""
        self._still, self._events = Still(self.model_id), None
        self.image = widgets.Image(
            format="png", layout={"max_width": "100%", "margin": "2px 10px 2px 2px"}
        )
        self.message, self._code = widgets.HTML(), widgets.HTML()
        self.path = widgets.Text(file_name, layout={"width": "220px"})
        self.save_button = widgets.Button(description=self._say("explore.save"), icon="download")
        self.save_button.on_click(self._on_save)

    @property
    def code(self) -> str:
        """The call that draws the current view; empty while there is none."""
        self._call.look_again()
        return self._call_text()

    def to_chart(self) -> Chart[Any]:
        """The current view as a `Chart`."""
        return self._whole_chart(self._named_look())

    def save(self, path: FileLike, **options: Any) -> None:
        """Save the current view, as `Chart.save` does."""
        self._whole_chart(replace(self._named_look(), in_pyplot=False)).save(path, **options)

    def close(self) -> None:
        if hasattr(self, "_still"):  # also called when a half-made widget is collected
            self._timer.cancel()
            self._call.close()
            if self._events:
                self._events.unregister("post_run_cell", self._after_cell)
                self._events = None
        super().close()

    def _redraw(self) -> None:
        """Draw everything from the controls: `_use` a figure, set `_moving`, fill the tables."""
        raise NotImplementedError

    def _chart(self, look: Look) -> Chart[Any]:
        """The current view, as its `plot_*` draws it."""
        raise NotImplementedError

    def _column(self) -> tuple[str, bool]:
        """The name of the score or feature in view, and whether there are others."""
        raise NotImplementedError

    def _options(self) -> dict[str, Any]:
        """The keywords of the printed call that the controls set."""
        raise NotImplementedError

    def _forget(self) -> None:
        """Drop the results, which a view that could not be drawn has outdated."""

    def _arrange(
        self, controls: Sequence[Any], beside: Sequence[Any], below: Sequence[Any] = ()
    ) -> None:
        self._redraw()
        side = widgets.VBox(beside, layout={"flex": "1 1 380px", "min_width": "0"})
        self._view = widgets.VBox([row(self.image, side), *below])
        style = f"<style>{table_style()}{_STYLE}{self._still.hiding_style}</style>"
        self.children = [
            widgets.HTML(style, layout={"display": "none"}),
            *controls,
            self._view,
            row(self.path, self.save_button, self.message),
            self._code,
        ]
        self.layout.max_width = "1100px"
        # Without the last two, Jupyter would set a name such as "$5-$10" as mathematics.
        self.add_class("kschart-explorer").add_class("tex2jax_ignore").add_class("mathjax_ignore")
        self._show_code()
        self.image.value = self._frames.png(self._moving, SHARP_DPI)

    def _on_change(self, update: Callable[[], None], *controls: Any) -> None:
        def moved(change: Any) -> None:
            # The browser sends a slider's value back with a rounding error, which is no move.
            echo = isinstance(change.new, float) and math.isclose(change.new, change.old)
            if not (self._quiet or echo):
                self._move(update)

        for control in controls:
            control.observe(moved, "value")

    def _on_entry(self, read: Callable[[str], None], update: Callable[[], None], box: Any) -> None:
        """Text that `read` refuses is taken back, and the view stays."""

        def entered(change: Any) -> None:
            if self._quiet:
                return
            try:
                with self._quietly():
                    read(change.new)
            except InputError as error:
                self._alert(error)
                with self._quietly():
                    box.value = change.old
            else:
                self._move(update)

        box.continuous_update = False
        box.observe(entered, "value")

    def _move(self, update: Callable[[], None]) -> None:
        with self._lock:
            self._moves += 1
            self._timer.cancel()
            try:
                (self._redraw if self._failure else update)()
                self.image.value = self._frames.png(self._moving, QUICK_DPI)
            except Exception as error:  # Jupyter would hide it in a log that nobody has open
                self._failure = str(error) or repr(error)
                self._forget()
                self._alert(self._failure)
            else:
                self._failure = self.message.value = ""
            self._view.layout.display = "none" if self._failure else None
            self.save_button.disabled = bool(self._failure)
            self._show_code()
            # No daemon: one that is still drawing when Python ends aborts the process.
            self._timer = Timer(REST_SECONDS, self._rest, [self._moves])
            self._timer.start()

    def _rest(self, move: int) -> None:
        with self._lock:
            if move == self._moves:
                png, width, caption = self._still_view()
                self.image.value = png or self.image.value
                self._still.update(png, width, caption)

    def _still_view(self) -> tuple[bytes | None, int, str]:
        png = None if self._failure else self._frames.png(self._moving, SHARP_DPI)
        return png, self._frames.width, self._failure or self._call_text()

    def _use(self, figure: Figure) -> None:
        self._frames = Frames(figure)
        # A fixed size on the page, so that a sharper picture replaces a quick one without a jump.
        self.image.layout.width = f"{self._frames.width}px"

    def _named_look(self) -> Look:
        """With the model in the title, so that a picture says what it is of."""
        (name, several), title = self._column(), self._look.title
        if title is None and name != "score":
            title = self._say.labelled(self._say(self._title), name)
        elif title is not None and several:
            title = self._say.labelled(title, name)
        return replace(self._look, title=title)

    def _screen_look(self, width: float, height: float) -> Look:
        """For the picture on the page, in inches of 100 pixels."""
        return replace(self._named_look(), in_pyplot=False, figsize=(width, height))

    def _whole_chart(self, look: Look) -> Chart[Any]:
        if self._failure:
            raise InputError(self._failure)
        return self._chart(look)

    def _call_text(self) -> str:
        if self._failure:
            return ""
        return self._call.text(self._column()[0], self._named_look(), **self._options())

    def _show_code(self) -> None:
        text = self._call_text()
        self._code.value = text and f"<code>{escape(text)}</code>"

    def _after_cell(self, _: Any) -> None:
        """The cell may have given a variable in the printed call to other data."""
        with self._lock:
            shown = self._code.value
            self._call.look_again()
            self._show_code()
            if self._code.value != shown:
                self._rest(self._moves)

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Set controls without that counting as a move."""
        was, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = was

    def _alert(self, error: object) -> None:
        self.message.value = f'<b role="alert">{escape(str(error))}</b>'

    def _on_save(self, _: Any) -> None:
        try:
            path = unused_path(Path(self.path.value))
            self.save(path)
        except Exception as error:
            self._alert(error)
        else:
            self.message.value = escape(self._say("explore.saved", path=path))

    def _ipython_display_(self) -> None:
        publish: Any = publish_display_data
        with self._lock:
            publish(self._repr_mimebundle_() | {"text/plain": ""})
            self._still.show(*self._still_view())
        if not self._events:
            self._events = shell().events
            shell().events.register("post_run_cell", self._after_cell)

    def __repr__(self) -> str:
        return self._failure or self.code
