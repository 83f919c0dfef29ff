"""How each column of a table is headed and written, wherever it is shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from kschart.inputs.periods import period_text
from kschart.wording import NO_VALUE, Words

Columns: TypeAlias = pd.DataFrame | Mapping[Any, Any]

TOTAL = "(total)"

_KINDS = {
    "count": "n n_good n_bad cum_n_good cum_n_bad n_labelled n_unlabelled n_missing_score "
    "n_expected n_actual n_loans empty_bins n_flagged tp fp fn tn",
    "rate": "share bad_rate bad_rate_low bad_rate_high population cum_good cum_bad "
    "approved_bad_rate expected actual predicted observed observed_low observed_high "
    "approval_rate bads_caught goods_lost good_share bad_share fpr tpr precision",
    "index": "ks ks_low ks_high psi psi_critical psi_max ks_diff ks_diff_low ks_diff_high",
    "decimal": "auc auc_low auc_high gini woe iv p_value auc_diff auc_diff_low auc_diff_high",
    "ratio": "lift cum_lift z",
    "score": "mean_score threshold",
}
KIND_OF = {name: kind for kind, names in _KINDS.items() for name in names.split()}


@dataclass(frozen=True)
class Cells:
    say: Words
    percent: bool = False

    def header(self, column: object) -> str:
        if not self.say.knows(f"column.{column}"):
            return str(column)
        scaled = self.percent and KIND_OF.get(str(column)) == "index"
        return self.say(f"column.{column}") + " × 100" * scaled

    def writer(self, column: object) -> Callable[[Any], str]:
        kind = KIND_OF.get(str(column))
        number: Callable[[float], str] = {
            "count": lambda value: (
                f"{value:,.0f}" if value % 1 == 0 or value >= 100 else f"{value:,.2f}"
            ),
            "rate": self.say.rate,
            "index": lambda value: self.say.index(value, self.percent),
            "decimal": "{:.4f}".format,
            "ratio": "{:.2f}".format,
        }.get(str(kind), "{:.6g}".format)

        def write(value: Any) -> str:
            if kind and isinstance(value, Real):
                return NO_VALUE if value != value else number(float(value))
            return self.text(column, value)

        return write

    def text(self, column: object, value: Any) -> str:
        if isinstance(value, bool | np.bool_):
            return self.say("cell.yes") if value else ""
        if isinstance(value, str):
            return self.say("cell.total") if value == TOTAL else self.say.bin(value)
        if pd.isna(value):
            return self.say("period.none") if column == "period" else ""
        return period_text(value)

    def rows(self, table: Columns, names: Sequence[str]) -> list[tuple[str, ...]]:
        columns = (map(self.writer(name), np.asarray(table[name]).tolist()) for name in names)
        return list(zip(*columns, strict=True))


def _groups_of(table: pd.DataFrame) -> list[pd.DataFrame]:
    """The rows of each score and sample, in a table of bins."""
    names = [name for name in ("score", "sample") if name in table]
    return (
        [part for _, part in table.groupby(names, sort=False, dropna=False)] if names else [table]
    )


def with_totals(table: pd.DataFrame) -> pd.DataFrame:
    """A table of bins with a total row under each score and sample; any other table as it is."""
    if "bin" not in table or not len(table):
        return table.reset_index(drop=True)
    rows: list[dict[Any, Any]] = []
    for part in _groups_of(table):
        summed = (
            "n n_good n_bad share iv psi expected actual n_expected n_actual good_share bad_share"
        )
        total: dict[str, Any] = {
            name: part[name].sum(min_count=1) for name in summed.split() if name in part
        }
        total |= {name: part[name].iloc[0] for name in ("score", "sample") if name in part}
        if {"n", "n_bad", "n_good", "bad_rate"} <= set(part):  # then all are counts, or all weights
            total["bad_rate"] = total["n_bad"] / total["n"] if total["n"] else np.nan
        if "ks" in part:
            total["ks"] = part["ks"].max()
        flags = dict.fromkeys(part.select_dtypes(bool), False)
        rows += [*part.to_dict("records"), {**flags, **total, "bin": TOTAL}]
    return pd.DataFrame(rows, columns=table.columns)


def row_marks(table: Columns) -> list[str]:
    """For each row: "total", "peak" where KS is reached, "flag", or nothing."""
    marks = np.full(len(table[next(iter(table))]), "", dtype=object)
    for name in {"flagged", "reversal"} & set(table):
        marks[np.asarray(table[name], bool)] = "flag"
    if "ks" in table and "cum_bad" in table:
        names = [table[name] for name in ("score", "sample") if name in table]
        peaks: dict[Any, tuple[float, int]] = {}
        for at, (ks, *group) in enumerate(zip(table["ks"], *names, strict=True)):
            if ks > peaks.get(tuple(group), (-1, 0))[0]:
                peaks[tuple(group)] = ks, at
        marks[[at for _, at in peaks.values()]] = "peak"
    if "bin" in table:
        marks[np.asarray(table["bin"], object) == TOTAL] = "total"
    return list(marks)
