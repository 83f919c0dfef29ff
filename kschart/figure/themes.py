"""The looks, as data. Bad, good and KS keep their colours on every chart."""

from dataclasses import dataclass
from typing import Any

from matplotlib.colors import to_rgb

Dash = Any  # a matplotlib line style

SOLID, DASHED, DOTTED, DASH_DOT = "-", (0, (4, 1.6)), (0, (1, 1.2)), (0, (5, 1.4, 1, 1.4))
MARKER_DASH = (0, (5, 4))
MARKERS = "osvP<X>h*p8H"  # diamonds and upward triangles are flags


@dataclass(frozen=True)
class Theme:
    figure: str
    panel: str
    border: str
    grid: str
    title: str
    text: str
    muted: str
    guide: str
    bad: str
    good: str
    ks: str
    width: float
    good_dash: Dash
    ks_dash: Dash
    bad_hatch: str | None
    series: tuple[str, ...]  # for samples and models, which must not look like bad, good or a flag
    series_dashes: tuple[Dash, ...]
    flags: tuple[str, str]  # above the first PSI band, and above the second
    minor_grid: bool
    ramp: tuple[str, ...] = ("#C5D94A", "#5DBB7A", "#1F948C", "#33638D", "#46195F")  # for bins
    diverging: tuple[str, ...] = ("#8C510A", "#FAFAFA", "#01665E")  # for correlations

    def line(self, index: int) -> dict[str, Any]:
        """The style of the index-th sample or model. Dashes take over when colours run out."""
        lap, place = divmod(index, len(self.series))
        dashes = self.series_dashes if not lap else (SOLID, DASHED, DOTTED, DASH_DOT)
        return {"color": self.series[place], "linestyle": dashes[(lap or place) % len(dashes)]}


THEMES = {
    "classic": Theme(
        figure="#E5E5E5",
        panel="#FFFFFF",
        border="#333333",
        grid="#EBEBEB",
        title="#3D3D3D",
        text="#1F1F1F",
        muted="#555555",
        guide="#A6A6A6",
        bad="#EE0000",
        good="#0000CD",
        ks="#228B22",
        width=2.5,
        good_dash=SOLID,
        ks_dash=SOLID,
        bad_hatch=None,
        series=(
            "#0B7285",
            "#E5609F",
            "#6A3D9A",
            "#8DB82E",
            "#62B6DE",
            "#3D3D3D",
            "#3CCFAE",
            "#8C1D52",
            "#B9A2E8",
            "#5F6B1C",
            "#969696",
            "#C724D6",
        ),
        series_dashes=(SOLID,),
        flags=("#F2B134", "#9C3D0B"),
        minor_grid=True,
    ),
    # Colours after Okabe and Ito and Paul Tol; dashes and hatching repeat them for grey print.
    "paper": Theme(
        figure="#FFFFFF",
        panel="#FFFFFF",
        border="#000000",
        grid="#E8E8E8",
        title="#000000",
        text="#000000",
        muted="#444444",
        guide="#999999",
        bad="#D55E00",
        good="#00518A",
        ks="#009E73",
        width=1.9,
        good_dash=DASHED,
        ks_dash=DASH_DOT,
        bad_hatch="////",
        series=(
            "#000000",
            "#56B4E9",
            "#882255",
            "#999933",
            "#777777",
            "#CC79A7",
            "#8250DC",
            "#77DDCC",
            "#225522",
            "#C4C4E8",
            "#D633C4",
            "#A6DD66",
        ),
        series_dashes=(SOLID, DASHED, DASH_DOT, DOTTED, (0, (8, 2)), (0, (4, 1.2, 1, 1.2, 1, 1.2))),
        flags=("#F0C75E", "#661100"),
        minor_grid=False,
    ),
}


def tint(color: str, strength: float) -> tuple[float, float, float]:
    """The colour, thinned with white."""
    red, green, blue = (1 - (1 - each) * strength for each in to_rgb(color))
    return red, green, blue
