"""Marks the rows of a table that an alert is about."""

from collections.abc import Sequence

import pandas as pd

from kschart.metrics.checks.verdicts import Check
from kschart.reporting.findings.sentences import STYLES
from kschart.wording import Words


def marked(name: str, table: pd.DataFrame, checks: Sequence[Check], say: Words) -> pd.DataFrame:
    """With a column that names what failed, if anything did."""
    if name == "backtest":  # without a rating scale, its grades are the bins of the checks
        return marked("calibration", table.assign(bin=table["grade"]), checks, say).drop(
            columns="bin"
        )
    marks: list[dict[str, None]] = [{} for _ in range(len(table))]
    for check in (each for each in checks if each.rule.table == name):
        for test in check.judged("alert"):
            rows = pd.Series(True, range(len(table)))
            for column, key in {"score": test.score, **test.where}.items():
                if column in table and key is not None:
                    same = table[column].isna() if pd.isna(key) else table[column].isin([key])
                    rows &= same.to_numpy()
            for at in rows.index[rows]:
                marks[at][say(f"mark.{STYLES[check.rule.name].mark}")] = None
    return table.assign(failed=[say.enumerated(each) for each in marks]) if any(marks) else table
