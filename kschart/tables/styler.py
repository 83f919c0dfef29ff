"""Tables for notebooks, as pandas Stylers."""

from html import escape
from typing import TYPE_CHECKING, Any

import pandas as pd

import kschart.typing as kt
from kschart.config import settings
from kschart.errors import InputError
from kschart.parameters import documented
from kschart.tables.cells import Cells, row_marks, with_totals
from kschart.tables.palette import BAR_COLOURS, INK, ROW_FILLS
from kschart.tables.schema import NUMERIC
from kschart.wording import Words

if TYPE_CHECKING:
    from pandas.io.formats.style import Styler

MOST_ROWS = 10_000


@documented
def style(table: pd.DataFrame, *, lang: kt.Lang | None = None, percent: bool = False) -> "Styler":
    """A table for reading: translated headers, percents, bars, the KS row marked, and totals.

    Returns
    -------
    pandas.io.formats.style.Styler

    Examples
    --------
    >>> table = kc.ks_table([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9], bins=2)
    >>> "坏样本率" in kc.style(table, lang="zh").to_html()
    True
    """
    if not isinstance(table, pd.DataFrame):
        raise InputError(
            f"table must be a DataFrame, such as a result's .table; found {type(table).__name__}."
        )
    if len(table) > MOST_ROWS:
        raise InputError(
            f"table has {len(table):,} rows; the limit for styling is {MOST_ROWS:,}. Pass a part."
        )
    if not table.columns.is_unique:
        raise InputError("table has columns of the same name. Rename or drop them.")
    table = table.reset_index() if any(table.index.names) else table
    cells, full = Cells(Words(settings(lang, None, None)["lang"]), percent), with_totals(table)
    marks, headers = row_marks(full), {name: cells.header(name) for name in full}
    words = [name for name in full if name not in NUMERIC]
    # The data itself is translated, so that `to_excel` writes what the notebook shows.
    shown = full.assign(
        **{
            str(name): [cells.text(name, value) for value in full[name]]
            for name in words
            if _is_worded(full[name])
        }
    )
    styler = (
        shown.rename(columns=headers).style.hide(axis="index").format_index(escape="html", axis=1)
    )
    for name, header in headers.items():
        write = cells.writer(name)
        styler.format(lambda value, write=write: escape(write(value)), subset=[header])  # type: ignore[misc]
        if name in BAR_COLOURS and full[name].max() > 0:
            rows: Any = [at for at, mark in enumerate(marks) if mark != "total"]
            styler.bar(subset=(rows, [header]), color=BAR_COLOURS[str(name)], vmin=0, props="")
    fills = [
        f"background-color: {ROW_FILLS[mark]}; color: {INK}; font-weight: bold" if mark else ""
        for mark in marks
    ]
    styler.apply(lambda _: fills, axis=0)
    # Without this class, Jupyter would set a name such as "$5-$10" as mathematics.
    return styler.set_table_attributes('class="tex2jax_ignore mathjax_ignore"').set_table_styles(
        [{"selector": "td", "props": "white-space: nowrap"}]
    )


def _is_worded(values: "pd.Series[Any]") -> bool:
    return values.dtype.kind not in "iuf"
