"""The horizontal axis of periods that the panels of a trend share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from kschart.figure.guides import bars
from kschart.figure.look import Look
from kschart.figure.panel import Panel
from kschart.figure.themes import MARKERS
from kschart.metrics.trend import TrendResult
from kschart.stats.arrays import Array, Floats, run_bounds

MOST_VALUES = 24  # periods that have their figures written
MOST_WITH_BANDS = 4  # the intervals and critical values of more series would hide their lines


class PeriodAxis:
    """Periods sit at 0, 1, 2, ... Rows with no period come last, joined to nothing."""

    def __init__(self, periods: "pd.Series[Any]", look: Look, lines: int) -> None:
        say = look.say
        self.look, self.x = look, np.arange(len(periods))
        self.labels = [say.period(each) for each in periods]
        self.dated = len(periods) - int(periods.isna().sum())
        self.dot = 4.5 if len(periods) <= 40 else 2.5 if len(periods) <= 100 else 0.0
        self.crowded = lines > MOST_WITH_BANDS
        self.dot *= 0.75 if self.crowded else 1

    def frame(self, panel: Panel) -> None:
        panel.name_positions(self.labels, may_skip=True, keep_last=self.dated < len(self.x))

    def plot(self, ax: Axes, values: Any, *, hollow: Array | None = None, **style: Any) -> Line2D:
        x, y = self._broken(self.x), self._broken(values)
        width = self.look.theme.width * (0.75 if self.dot and not self.crowded else 0.45)
        (line,) = ax.plot(x, y, linewidth=width, markersize=self.dot, zorder=3, **style)
        dots: dict[str, Any] = {
            **style,
            "linestyle": "",
            "markersize": max(self.dot, 2.5),
            "zorder": 4,
        }
        if not self.dot:  # a period between two gaps makes no line
            gaps = np.isnan(np.concatenate([[np.nan], y, [np.nan]]))
            ax.plot(x[gaps[:-2] & gaps[2:]], y[gaps[:-2] & gaps[2:]], **dots)
        if hollow is not None and hollow.any():
            ax.plot(self.x[hollow], values[hollow], markerfacecolor=self.look.theme.panel, **dots)
        return line

    def steps(self, ax: Axes, values: Any, color: str) -> None:
        x = np.column_stack([self.x - 0.5, self.x + 0.5]).ravel()
        ax.plot(
            x,
            np.repeat(values, 2),
            color=color,
            linestyle=":",
            linewidth=1.2 if self.dot else 0.7,
        )

    def band(self, ax: Axes, table: pd.DataFrame, name: str, color: str, alpha: float) -> None:
        if self.crowded:
            return
        low, high = self._broken(table[f"{name}_low"]), self._broken(table[f"{name}_high"])
        x = self._broken(self.x)
        ax.fill_between(x, low, high, facecolor=(color, alpha), linewidth=0, zorder=2)
        gaps = np.isnan(np.concatenate([[np.nan], low, [np.nan]]))
        alone = gaps[:-2] & gaps[2:] & ~gaps[1:-1]
        bars(
            ax,
            x[alone],
            (high - low)[alone],
            0.3,
            bottom=low[alone],
            facecolor=(color, alpha),
            zorder=2,
        )

    def shade(self, panels: Sequence[Panel], chosen: Any, label: str, **style: Any) -> None:
        """Mark stretches of periods behind the data, and below the text at the top."""
        chosen = np.asarray(chosen, dtype=bool)
        bounds = run_bounds(chosen)
        for panel in panels:
            low, high = panel.ax.get_ylim()
            for start, stop in zip(bounds, bounds[1:], strict=False):
                if chosen[start]:
                    centre = np.array([(start + stop - 1) / 2])
                    bars(
                        panel.ax,
                        centre,
                        [high - low],
                        stop - start,
                        bottom=low,
                        zorder=0.51,
                        **style,
                    )
                    outlined: dict[str, Any] = {
                        **style,
                        "edgecolor": self.look.theme.guide,
                        "linewidth": 0.6,
                    }
                    panel.legend[self.look.say(label)] = Patch(**outlined)

    def _broken(self, values: Any) -> Floats:
        return np.insert(np.asarray(values, dtype=np.float64), self.dated, np.nan)


class Timeline(PeriodAxis):
    """With a name and a style for each series of a trend."""

    def __init__(self, series: Sequence[TrendResult], look: Look) -> None:
        super().__init__(series[0].table["period"], look, len(series))
        say = look.say
        several = len({each.score for each in series}) > 1
        self.names = [say.named(each.score if several else None, each.sample) for each in series]
        self.styles: list[dict[str, Any]] = [
            look.theme.line(at) | {"marker": MARKERS[at % len(MARKERS)]}
            for at in range(len(series))
        ]

    def of_segments(
        self, series: Sequence[TrendResult]
    ) -> list[tuple[TrendResult, dict[str, Any]]]:
        """The first score's series, for what is the same under every score."""
        pairs = zip(series, self.styles, strict=True)
        return [pair for pair in pairs if pair[0].score == series[0].score]

    def baseline_text(self, trend: TrendResult) -> str:
        say = self.look.say
        if trend.baseline == "scores":
            return say("baseline.scores")
        if trend.baseline in ("sample", "saved"):
            return say.named(None, trend.baseline_sample)
        return say.periods(self.labels, trend.table["in_baseline"].to_numpy())
