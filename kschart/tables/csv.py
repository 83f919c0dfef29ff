"""A table as a CSV file that Excel opens as it was meant."""

import pandas as pd

from kschart.tables.cells import Cells, figure_columns


def csv_bytes(table: pd.DataFrame, cells: Cells) -> bytes:
    """Numbers keep all their digits. The byte-order mark tells Excel that the text is UTF-8."""
    plain, figures = Cells(cells.say, weighted=cells.weighted), figure_columns(table)
    columns = {
        name: [
            each
            if name in figures and not isinstance(each, str)
            else _inert(plain.text(name, each))
            for each in values
        ]
        for name, values in table.items()
    }
    headers = [_inert(plain.header(name, table)) for name in table]
    text = pd.DataFrame(columns).to_csv(index=False, header=headers, lineterminator="\r\n")
    return text.encode("utf-8-sig")


def _inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
