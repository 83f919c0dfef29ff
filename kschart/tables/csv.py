"""A table as a CSV file that Excel opens as it was meant."""

import pandas as pd

from kschart.tables.cells import Cells
from kschart.tables.schema import NUMERIC


def csv_bytes(table: pd.DataFrame, cells: Cells) -> bytes:
    """Numbers keep all their digits. The byte-order mark tells Excel that the text is UTF-8."""
    plain = Cells(cells.say)
    columns = {
        plain.header(name): values
        if name in NUMERIC
        else [_inert(plain.text(name, each)) for each in values]
        for name, values in table.items()
    }
    return pd.DataFrame(columns).to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
