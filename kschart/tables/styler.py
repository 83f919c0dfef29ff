"""Tables for notebooks, as pandas Stylers."""

from typing import TYPE_CHECKING

import pandas as pd

import kschart.typing as kt
from kschart.config import settings
from kschart.errors import InputError
from kschart.parameters import documented
from kschart.tables.cells import Cells, flattened, with_totals
from kschart.tables.grids import as_grid
from kschart.wording import Words

if TYPE_CHECKING:
    from pandas.io.formats.style import Styler

MOST_ROWS = 10_000


@documented
def style(table: pd.DataFrame, *, lang: kt.Lang | None = None, percent: bool = False) -> "Styler":
    """A table for reading: translated headers, percents, bars, the KS row marked, and totals.

    A vintage becomes its triangle, and the table of a migration its matrix.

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
    say = Words(settings(lang, None, None)["lang"])
    table, rates, rate = as_grid(flattened(table, "table"), say)
    cells = Cells(say, percent, "weight" in table, rates)
    # Imported here because the Styler of pandas 2 imports matplotlib.
    from kschart.tables.styled import StyledTable

    styled = StyledTable.of(with_totals(table), cells)
    return styled if rate is None else styled.set_caption(cells.header(rate))
