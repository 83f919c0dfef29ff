"""Tables of cells that are read as a grid: a vintage's triangle, and a migration matrix."""

from typing import Any

import numpy as np
import pandas as pd

from kschart.inputs.spelling import shown
from kschart.tables.cells import parts_by
from kschart.wording import Words

# What runs down and across; the rates, of which the first that is there is shown; and how the
# row's total is found among its cells.
_GRIDS = (
    ("cohort", "mob", ("amount_bad_rate", "bad_rate"), "max"),
    ("from_state", "to_state", ("amount_roll_rate", "roll_rate"), "sum"),
)


def as_grid(table: pd.DataFrame, say: Words) -> tuple[pd.DataFrame, list[str], str | None]:
    """The grid, its columns of rates and the name of the rate; any other table as it is."""
    for down, across, rates, total in _GRIDS:
        rate = next((name for name in rates if name in table), None)
        keys = ["segment"] * ("segment" in table) + [down]
        if not (rate and len(table) and {down, across} <= set(table)):
            continue
        if table.duplicated([*keys, across]).any():  # tables of the user's, one under another
            continue
        ends = table[across].drop_duplicates()
        headers = {
            end: say("cell.mob", mob=shown(end)) if across == "mob" else f"→ {say.bin(shown(end))}"
            for end in (ends.sort_values() if across == "mob" else ends)
        }
        sums = [name for name in ("n", *["amount"] * (rate == rates[0])) if name in table]
        rows: list[dict[Any, Any]] = [
            {name: part[name].iloc[0] for name in keys}
            | {name: part[name].agg(total) for name in sums}
            | dict(zip(part[across].map(headers), part[rate], strict=True))
            for part in parts_by(table, keys)
        ]
        grid = pd.DataFrame(rows, columns=[*keys, *sums, *headers.values()])
        return grid, [*headers.values()], rate
    return table, [], None


def shades(rates: pd.DataFrame, color: str) -> pd.DataFrame:
    """Each cell's style: from white to `color` at the highest rate."""
    values = rates.to_numpy(float)
    depth = np.nan_to_num(values) / (np.nan_to_num(values).max() or 1)
    mixed = np.rint(255 - depth[..., None] * (255 - np.array([*bytes.fromhex(color[1:])])))
    styles = [
        [f"background-color: #{bytes(cell).hex()}" for cell in row]
        for row in mixed.astype(np.uint8)
    ]
    return pd.DataFrame(styles, rates.index, rates.columns)
