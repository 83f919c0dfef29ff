"""The user's own charts, tables and paragraphs, as blocks of a report."""

import re
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, TypeAlias

import matplotlib.figure
import pandas as pd
from matplotlib.axes import Axes
from pandas.io.formats.style import Styler
from PIL import Image

from kschart.errors import InputError
from kschart.figure.chart import Chart
from kschart.figure.fonts import cover_cjk
from kschart.reporting.content import Area, Block, Figure, Paragraph, Picture, Table
from kschart.tables.cells import Cells, flattened
from kschart.tables.styled import StyledTable

Item: TypeAlias = (
    "str | Chart[Any] | matplotlib.figure.Figure | Axes | pd.DataFrame | pd.Series[Any] | Styler"
)

MOST_CELLS = 20_000
_DPI = 300


def blocks_of(item: "Item | tuple[str, Item]", name: str, title: str, cells: Cells) -> list[Block]:
    """Copies, so that what the user does to the item later changes nothing."""
    caption = None
    if isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str):
        caption, item = item
    if isinstance(item, str) and caption is None:
        return [Paragraph(text.strip()) for text in re.split(r"\n\s*\n", item) if text.strip()]
    if isinstance(item, Chart | matplotlib.figure.Figure | Axes):
        picture = _picture(item)
        caption = caption or title
        picture = replace(picture, description=picture.description or caption)
        return [Figure(name, caption, caption, _Finished(picture))]
    if isinstance(item, Styler):
        styler: Any = item
        frame = styler.data
        if isinstance(item, StyledTable) and hasattr(item, "source"):
            frame, cells = item.source, item.cells
        rows = [at for at in range(len(frame)) if at not in styler.hidden_rows]
        columns = [at for at in range(frame.shape[1]) if at not in styler.hidden_columns]
        frame = frame.iloc[rows, columns]
        item = frame.reset_index(drop=True) if all(styler.hide_index_) else frame
        caption = caption or (styler.caption if isinstance(styler.caption, str) else None)
    if isinstance(item, pd.DataFrame | pd.Series):
        frame = pd.DataFrame(item)
        own = replace(cells, weighted="weight" in frame)  # whatever the report's own tables are
        return [_table(frame, name, caption or title, own)]
    raise InputError(
        "Each item must be text, a chart, a matplotlib figure, a pandas DataFrame or a Styler, "
        f"or a pair of a caption and a chart or table; found {type(item).__name__}."
    )


def _table(frame: pd.DataFrame, name: str, caption: str, cells: Cells) -> Table:
    if not 0 < frame.shape[1] <= 200 or frame.size > MOST_CELLS:
        raise InputError(
            f"The table has {len(frame):,} rows and {frame.shape[1]:,} columns; a report takes "
            f"1 to 200 columns and up to {MOST_CELLS:,} cells. Pass a summary or a part."
        )
    flat = flattened(frame, "The table").copy()
    return Table(name, caption, flat, list(flat.columns), cells)


def _picture(item: "Chart[Any] | matplotlib.figure.Figure | Axes") -> Picture:
    if isinstance(item, Chart):
        content, words = item.to_bytes(dpi=_DPI), item.in_words()
        item.close()
    else:
        figure, buffer, words = item.figure.figure, BytesIO(), []  # the root, from a subfigure too
        assert isinstance(figure, matplotlib.figure.Figure)
        cover_cjk(figure)
        figure.savefig(buffer, format="png", dpi=_DPI, bbox_inches="tight")
        content = buffer.getvalue()
    width, height = Image.open(BytesIO(content)).size
    return Picture(content, "png", (width / _DPI, height / _DPI), "; ".join(words))


@dataclass(frozen=True)
class _Finished:
    picture: Picture

    def __call__(self, area: Area, format: str) -> Picture:
        return self.picture
