"""What every `plot_*` returns."""

from collections.abc import Callable, Mapping
from functools import cached_property
from io import BytesIO
from os import PathLike
from typing import IO, Any, Generic, Literal, TypeAlias, TypeVar

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kschart.errors import InputError
from kschart.figure.fonts import has_cff_outlines
from kschart.figure.look import Look
from kschart.figure.settings import TURN
from kschart.files import format_of, write_whole
from kschart.inputs.options import choice
from kschart.inputs.spelling import quoted

Target: TypeAlias = str | PathLike[str] | IO[bytes] | IO[str]
Resolution: TypeAlias = float | Literal["figure"] | None

FORMATS = ("png", "svg", "pdf")
MOST_PIXELS = 400_000_000
_UNDATED: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}

Found = TypeVar("Found", covariant=True)


class Chart(Generic[Found]):
    """A drawn chart, with the numbers behind it.

    Attributes
    ----------
    figure : Figure
    ax : Axes
        The first panel; `axes` lists them all.
    results : dict
        The numbers, by sample or score name, or by `(score, sample)` where there are several
        of both. A sample that lacks bads or goods has none.
    note : str
        The method note, also where the picture has no room for it.
    """

    def __init__(
        self,
        figure: Figure,
        axes: list[Axes],
        look: Look,
        results: Mapping[Any, Found],
        table: Callable[[], pd.DataFrame],
        note: str = "",
    ) -> None:
        self.figure, self.ax, self.axes, self.results = figure, axes[0], axes, results
        self._look, self._make_table, self.note = look, table, note

    @property
    def result(self) -> Found:
        """The numbers, where the chart draws one score on one sample."""
        if len(self.results) != 1:
            raise InputError(
                f"This chart has several results. Use .results[name]: {quoted(self.results)}."
            )
        return next(iter(self.results.values()))

    @cached_property
    def table(self) -> pd.DataFrame:
        """The table behind the picture."""
        return self._make_table()

    def save(
        self,
        path: Target,
        *more: Target,
        format: str | None = None,
        dpi: Resolution = None,
        **options: Any,
    ) -> "Chart[Found]":
        """Write PNG, SVG or PDF, to paths or open files; the same bytes each time.

        The format is `format`, else the extension, else for an open file PNG. `dpi` is 300 unless
        given. Other keywords go to matplotlib's `savefig`.

        The chart is then closed, so that a loop leaks no figures. It can still be saved again,
        or shown in a notebook.
        """
        targets = (path, *more)
        formats = [format_of(each, format, FORMATS, "png") for each in targets]
        for target, file_format in zip(targets, formats, strict=True):
            write_whole(target, self.to_bytes(file_format, dpi=dpi, **options))
        self.close()
        return self

    def to_bytes(self, format: str = "png", *, dpi: Resolution = None, **options: Any) -> bytes:
        """The contents of the file that `save` would write."""
        chosen = choice("format", format, FORMATS)
        dpi = 300 if dpi is None else self.figure.dpi if dpi == "figure" else dpi
        if isinstance(dpi, str) or not (
            dpi >= 10 and self.figure.get_size_inches().prod() * dpi**2 <= MOST_PIXELS
        ):
            raise InputError(
                f"dpi={dpi} must be 10 or more, and give at most {MOST_PIXELS:,} pixels."
            )
        font_type = 3 if chosen == "pdf" and has_cff_outlines(self._look.families[0]) else 42
        options["metadata"] = {**_UNDATED[chosen], **(options.get("metadata") or {})}
        if chosen == "png":  # or older matplotlib cuts 4.1 inches at 100 dpi to 409 pixels
            dpi *= 1 + 1e-12
        buffer = BytesIO()
        with self._look.applied(
            **{"pdf.fonttype": font_type, "svg.hashsalt": "kschart", "text.parse_math": True}
        ):
            self.figure.savefig(buffer, format=chosen, dpi=dpi, **options)
        return buffer.getvalue()

    def close(self) -> None:
        """Take the figure out of pyplot, unless it is the caller's own."""
        if self._look.ax is None and self._look.in_pyplot:
            from matplotlib import pyplot

            with TURN:
                pyplot.close(self.figure)

    def in_words(self) -> list[str]:
        """The titles, figures and note that the picture shows."""
        texts = [
            text
            for ax in self.axes
            for text in (ax.get_title("left"), *(each.get_text() for each in ax.texts))
        ]
        worded = (
            " ".join(text.split()).rstrip(".。") for text in texts if any(map(str.isalpha, text))
        )
        return list(dict.fromkeys(worded))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "table": self.table, "_make_table": None}

    def __repr__(self) -> str:
        return "\n".join(
            repr(result) if len(self.results) == 1 else f"{name}: {result!r}"
            for name, result in self.results.items()
        )

    def _ipython_display_(self) -> None:
        from IPython import display

        if self._look.ax is None:  # the notebook shows the caller's figure itself
            data, metadata = self._repr_mimebundle_()
            shown: Any = display.display
            shown({"text/plain": repr(self), **data}, metadata=metadata, raw=True)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        if self._look.ax is not None:
            return {}
        self.close()  # or the notebook would show it again when the cell ends
        shown = {"width": round(self.figure.get_figwidth() * 100)}
        return {"image/png": self.to_bytes(dpi=200)}, {"image/png": shown}
