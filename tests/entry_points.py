"""Every public function that takes data, behind one signature, for the contract suite."""

import inspect
from dataclasses import asdict

import numpy as np
import pandas as pd

import kschart as kc

ROWS = 24
MONTHS = ["2023-01"] * 12 + ["2023-02"] * 12
TAKES_NO_DATA = {"config_context", "get_config", "load_baseline", "set_config", "style", "use_cjk"}
EVERY_NAME = sorted(
    name
    for name in kc.__all__
    if inspect.isfunction(getattr(kc, name)) and name not in TAKES_NO_DATA
)


def takes(name, keyword):
    return keyword in inspect.signature(getattr(kc, name)).parameters


# Those that follow loans through states take no score: test_panels.py has their contract.
NAMES = [name for name in EVERY_NAME if not any(takes(name, k) for k in ("mob", "states"))]


def call(name, y, score, **options):
    """A function's data arguments are told from its signature, so a new one needs no entry."""
    if "period" not in options:
        rows = len(options.get("data", score))
        options["period"] = np.resize(MONTHS if rows == ROWS else MONTHS[:1], rows)
    given = {
        "y_true": y,
        "y_score": score,
        "score_a": score,
        "score_b": score,
        "old": score,
        "new": score,
        "expected": score,
        "actual": score,
        "features": score,
        "period": options.pop("period"),
    }
    if name == "report":
        given = {"y_true": y, "y_score": score, "sections": ["summary"]}
    return getattr(kc, name)(
        **{key: held for key, held in given.items() if takes(name, key)}, **options
    )


def figures(result):
    """What a result says, as a frame without the names of columns or categories in it."""
    if hasattr(result, "to_chart"):
        result = result.result
    if isinstance(result, kc.CompareResult):
        table = pd.DataFrame([asdict(result)]).astype(str)
    elif isinstance(result, kc.Report):
        table = result.tables["summary"]
    elif isinstance(result, pd.DataFrame):
        table = result
    else:
        table = result.table if hasattr(result, "table") else result.curve
    if table.index.name == "feature":  # a matrix
        table = pd.DataFrame(table.to_numpy())
    return table.drop(columns=["score", "feature"], errors="ignore")
