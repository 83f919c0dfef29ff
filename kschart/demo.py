"""One example of each chart, for the demo, the gallery and the picture tests."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

import kschart as kc
from kschart.figure.chart import Chart
from kschart.typing import Lang

FEATURES = ["age", "income", "utilisation", "inquiries", "channel", "region"]


@dataclass(frozen=True)
class Example:
    function: str
    arguments: tuple[Any, ...]
    data: str  # "loans" are real; the others are synthetic
    options: dict[str, Any]

    def draw(self, **look: Any) -> Chart[Any]:
        plot = getattr(kc, self.function)
        chart: Chart[Any] = plot(*self.arguments, data=_data(self.data), **self.options, **look)
        return chart

    def __str__(self) -> str:
        options = (f"{name}={value!r}" for name, value in self.options.items())
        arguments = ", ".join([*map(repr, self.arguments), f"data={self.data}", *options])
        return f"kc.{self.function}({arguments})".replace("'", '"')


_RATE, _CHAMPION, _BY = ("Class", "int_rate"), ("bad", "champion"), {"by": "sample"}
_NUMBERS = ["int_rate", "term", "funded_amnt", "annual_inc", "revol_util", "all_util"]
_RIVALS = ("bad", "points", "challenger")
EXAMPLES = {
    "ks": Example("plot_ks", _RATE, "loans", {}),
    "ks_by_score": Example("plot_ks", ("bad", "points"), "book", {"x": "score"}),
    "ks_samples": Example("plot_ks", _CHAMPION, "book", {**_BY, "bins": 20}),
    "roc": Example("plot_roc", _RATE, "loans", {}),
    "roc_models": Example("plot_roc", ("bad", ["champion", "challenger"]), "book", _BY),
    "gains": Example("plot_gains", _RATE, "loans", {}),
    "lift": Example("plot_lift", _CHAMPION, "book", _BY),
    "pr": Example("plot_pr", _RATE, "loans", {}),
    "bad_rate": Example("plot_bad_rate", ("bad", "income"), "book", {}),
    "distribution": Example("plot_distribution", ("bad", "points"), "book", {}),
    "calibration": Example("plot_calibration", _CHAMPION, "book", {}),
    "cutoff": Example("plot_cutoff", _RATE, "loans", {"approval_rate": 0.8}),
    "cutoff_by_amount": Example(
        "plot_cutoff", _RATE, "loans", {"approval_rate": 0.8, "amount": "funded_amnt"}
    ),
    "swap_set": Example("plot_swap_set", _RIVALS, "book", {}),
    "cross_table": Example("plot_cross_table", _RIVALS, "book", {}),
    "psi": Example("plot_psi", ("points",), "book", _BY),
    "psi_trend": Example("plot_psi_trend", ("champion", "month", "bad"), "book", {}),
    "csi": Example("plot_csi", (FEATURES, "month"), "book", {}),
    "vintage": Example(
        "plot_vintage", ("dpd", "loan_id", "opened", "mob"), "panel", {"past_due": 30}
    ),
    "roll_rates": Example("plot_roll_rates", ("state", "loan_id", "month"), "panel", {}),
    "migration": Example("plot_migration", ("january", "july"), "states", {}),
    "feature": Example("plot_feature", ("bad", "income"), "book", {}),
    "feature_samples": Example("plot_feature", ("bad", "utilisation"), "book", {**_BY, "bins": 5}),
    "iv": Example("plot_iv", ("bad", FEATURES), "book", _BY),
    "bin_trend": Example("plot_bin_trend", ("utilisation", "month", "bad"), "book", {}),
    "correlation": Example("plot_correlation", (_NUMBERS,), "loans", {}),
    "overview": Example("plot_overview", _RATE, "loans", {}),
}


def write_demo(folder: Path) -> Iterator[Path]:
    titles: dict[Lang, str] = {
        "en": "Model evaluation (synthetic data)",
        "zh": "模型评估报告（合成数据）",
    }
    for lang, title in titles.items():
        for name, example in EXAMPLES.items():
            example.draw(lang=lang).save(folder / lang / f"{name}.png", dpi=150)
            yield folder / lang / f"{name}.png"
        report = kc.report(
            *_CHAMPION,
            data=_data("book"),
            by="sample",
            period="month",
            features=FEATURES,
            title=title,
            lang=lang,
            progress=False,
        )
        for extension in ("docx", "pptx", "xlsx", "html"):
            yield report.save(folder / lang / f"report.{extension}")


@cache
def _data(name: str) -> pd.DataFrame:
    if name == "panel":
        return kc.datasets.make_panel()
    if name == "states":
        states = _data("panel").pivot(index="loan_id", columns="month", values="state")
        return pd.DataFrame({"january": states["2024-01-01"], "july": states["2024-07-01"]})
    return kc.datasets.load_lending_club() if name == "loans" else kc.datasets.make_portfolio()
