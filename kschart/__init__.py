"""The charts by which credit-risk models are judged.

Names are imported when first used, so that numbers never wait for matplotlib.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from kschart import datasets as datasets
    from kschart.charts.bad_rate import plot_bad_rate as plot_bad_rate
    from kschart.charts.calibration import plot_calibration as plot_calibration
    from kschart.charts.csi import plot_csi as plot_csi
    from kschart.charts.cutoff import plot_cutoff as plot_cutoff
    from kschart.charts.distribution import plot_distribution as plot_distribution
    from kschart.charts.gains import plot_gains as plot_gains
    from kschart.charts.ks import plot_ks as plot_ks
    from kschart.charts.lift import plot_lift as plot_lift
    from kschart.charts.overview import plot_overview as plot_overview
    from kschart.charts.pr import plot_pr as plot_pr
    from kschart.charts.psi import plot_psi as plot_psi
    from kschart.charts.psi_trend import plot_psi_trend as plot_psi_trend
    from kschart.charts.roc import plot_roc as plot_roc
    from kschart.config import (
        config_context as config_context,
        get_config as get_config,
        set_config as set_config,
    )
    from kschart.errors import InputError as InputError
    from kschart.figure.chart import Chart as Chart
    from kschart.figure.fonts import use_cjk as use_cjk
    from kschart.metrics.bad_rate import BadRateResult as BadRateResult
    from kschart.metrics.calibration import CalibrationResult as CalibrationResult
    from kschart.metrics.compare import CompareResult as CompareResult, compare as compare
    from kschart.metrics.csi import csi as csi
    from kschart.metrics.curves import GainsResult as GainsResult
    from kschart.metrics.cutoff import CutoffResult as CutoffResult
    from kschart.metrics.distribution import DistributionResult as DistributionResult
    from kschart.metrics.ks import KSResult as KSResult, ks as ks
    from kschart.metrics.ks_table import ks_table as ks_table
    from kschart.metrics.psi import psi as psi
    from kschart.metrics.reference import PSIResult as PSIResult
    from kschart.metrics.roc import ROCResult as ROCResult, roc as roc
    from kschart.metrics.scorer import KSScorer as KSScorer, ks_scorer as ks_scorer
    from kschart.metrics.summary import summary as summary
    from kschart.metrics.trend import TrendResult as TrendResult, trend as trend
    from kschart.reporting.report import Report as Report, report as report
    from kschart.tables.styler import style as style
    from kschart.widgets.ks_explorer import explore_ks as explore_ks
    from kschart.widgets.trend_explorer import explore_psi_trend as explore_psi_trend

_HOMES = {
    "plot_bad_rate": "charts.bad_rate",
    "plot_calibration": "charts.calibration",
    "Chart": "figure.chart",
    "plot_csi": "charts.csi",
    "plot_cutoff": "charts.cutoff",
    "plot_distribution": "charts.distribution",
    "use_cjk": "figure.fonts",
    "plot_gains": "charts.gains",
    "plot_ks": "charts.ks",
    "plot_lift": "charts.lift",
    "plot_overview": "charts.overview",
    "plot_pr": "charts.pr",
    "plot_psi": "charts.psi",
    "plot_psi_trend": "charts.psi_trend",
    "plot_roc": "charts.roc",
    "config_context": "config",
    "get_config": "config",
    "set_config": "config",
    "InputError": "errors",
    "BadRateResult": "metrics.bad_rate",
    "CalibrationResult": "metrics.calibration",
    "CompareResult": "metrics.compare",
    "compare": "metrics.compare",
    "csi": "metrics.csi",
    "GainsResult": "metrics.curves",
    "CutoffResult": "metrics.cutoff",
    "DistributionResult": "metrics.distribution",
    "KSResult": "metrics.ks",
    "ks": "metrics.ks",
    "ks_table": "metrics.ks_table",
    "psi": "metrics.psi",
    "PSIResult": "metrics.reference",
    "ROCResult": "metrics.roc",
    "roc": "metrics.roc",
    "KSScorer": "metrics.scorer",
    "ks_scorer": "metrics.scorer",
    "summary": "metrics.summary",
    "TrendResult": "metrics.trend",
    "trend": "metrics.trend",
    "Report": "reporting.report",
    "report": "reporting.report",
    "style": "tables.styler",
    "explore_ks": "widgets.ks_explorer",
    "explore_psi_trend": "widgets.trend_explorer",
}
__all__ = ["datasets"]
__all__ += list(_HOMES)

if not TYPE_CHECKING:  # or type checkers would accept any misspelled name

    def __getattr__(name: str) -> Any:
        if name == "datasets":
            return import_module("kschart.datasets")
        if name not in _HOMES:
            raise AttributeError(f"module 'kschart' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"kschart.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
