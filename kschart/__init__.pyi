# The public names. Type checkers read them here, and so does the package itself.
from . import datasets as datasets
from .charts.bad_rate import plot_bad_rate as plot_bad_rate
from .charts.bin_trend import plot_bin_trend as plot_bin_trend
from .charts.calibration import plot_calibration as plot_calibration
from .charts.correlation import plot_correlation as plot_correlation
from .charts.cross_table import plot_cross_table as plot_cross_table
from .charts.csi import plot_csi as plot_csi
from .charts.cutoff import plot_cutoff as plot_cutoff
from .charts.distribution import plot_distribution as plot_distribution
from .charts.feature import plot_feature as plot_feature
from .charts.gains import plot_gains as plot_gains
from .charts.iv import plot_iv as plot_iv
from .charts.ks import plot_ks as plot_ks
from .charts.lift import plot_lift as plot_lift
from .charts.migration import plot_migration as plot_migration, plot_roll_rates as plot_roll_rates
from .charts.overview import plot_overview as plot_overview
from .charts.pr import plot_pr as plot_pr
from .charts.psi import plot_psi as plot_psi
from .charts.psi_trend import plot_psi_trend as plot_psi_trend
from .charts.roc import plot_roc as plot_roc
from .charts.swap_set import plot_swap_set as plot_swap_set
from .charts.vintage import plot_vintage as plot_vintage
from .config import (
    config_context as config_context,
    get_config as get_config,
    set_config as set_config,
)
from .errors import InputError as InputError
from .figure.chart import Chart as Chart
from .figure.fonts import use_cjk as use_cjk
from .metrics.bad_rate import BadRateResult as BadRateResult, bad_rate as bad_rate
from .metrics.calibration import CalibrationResult as CalibrationResult, calibration as calibration
from .metrics.compare import CompareResult as CompareResult, compare as compare
from .metrics.correlation import correlation as correlation
from .metrics.cross_table import CrossResult as CrossResult, cross_table as cross_table
from .metrics.csi import csi as csi
from .metrics.cutoff import CutoffResult as CutoffResult, cutoff as cutoff
from .metrics.cutoff_table import cutoff_table as cutoff_table
from .metrics.distribution import (
    DistributionResult as DistributionResult,
    distribution as distribution,
)
from .metrics.feature import FeatureResult as FeatureResult
from .metrics.features import feature_bins as feature_bins, feature_summary as feature_summary
from .metrics.gains import GainsResult as GainsResult, gains as gains
from .metrics.ks import KSResult as KSResult, ks as ks
from .metrics.ks_table import ks_table as ks_table
from .metrics.migration import (
    MigrationResult as MigrationResult,
    Migrations as Migrations,
    migration as migration,
    roll_rates as roll_rates,
)
from .metrics.psi import psi as psi
from .metrics.results import Result as Result, Results as Results
from .metrics.roc import ROCResult as ROCResult, roc as roc
from .metrics.saved.baseline import Baseline as Baseline, load_baseline as load_baseline
from .metrics.saved.making import make_baseline as make_baseline
from .metrics.scorer import KSScorer as KSScorer, ks_scorer as ks_scorer
from .metrics.shifts import PSIResult as PSIResult
from .metrics.summary import summary as summary
from .metrics.swap_set import SwapSetResult as SwapSetResult, swap_set as swap_set
from .metrics.trend import TrendResult as TrendResult, trend as trend
from .metrics.vintage import vintage as vintage
from .points import Points as Points
from .reporting.output import Report as Report
from .reporting.report import report as report
from .tables.styler import style as style
from .widgets.bins_explorer import BinsExplorer as BinsExplorer, explore_bins as explore_bins
from .widgets.ks_explorer import KSExplorer as KSExplorer, explore_ks as explore_ks
from .widgets.trend_explorer import (
    TrendExplorer as TrendExplorer,
    explore_psi_trend as explore_psi_trend,
)

__version__: str
