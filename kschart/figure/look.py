"""How one chart is to look: the keywords that every `plot_*` shares, checked."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, TypeAlias

import matplotlib as mpl
from matplotlib.axes import Axes

from kschart.config import settings
from kschart.figure.fonts import families
from kschart.figure.themes import THEMES, Theme
from kschart.typing import SupportsArray
from kschart.wording import Words

AxesLike: TypeAlias = Axes | Sequence[Axes] | SupportsArray

_DRAWING_SETTINGS = (
    "axes.", "errorbar.", "font.", "grid.", "hatch.", "legend.", "lines.", "markers.", "patch.",
    "path.", "pdf.", "savefig.", "svg.", "text.", "xaxis.", "xtick.", "yaxis.", "ytick.",
)  # fmt: skip
_NEUTRAL: dict[Any, Any] = {
    key: mpl.rcParamsDefault[key]
    for key in mpl.rcParamsDefault
    if key.startswith(_DRAWING_SETTINGS)
}


@dataclass(frozen=True)
class Look:
    say: Words
    theme: Theme
    families: list[str]
    ax: Any = None
    title: str | None = None
    percent: bool = False
    note: bool = True
    in_pyplot: bool = True  # reports and widgets keep their figures to themselves
    most_columns: int = 3

    @property
    def scaled(self) -> str:
        """For the note of a chart that shows KS or PSI."""
        return self.say("note.percent") if self.percent else ""

    def index(self, value: float, places: int = 4) -> str:
        """A KS or a PSI."""
        return self.say.index(value, self.percent, places)

    def applied(self, **more: Any) -> AbstractContextManager[None]:
        """Settings under which the user's own style has no say, and a $ is a dollar."""
        own: dict[Any, Any] = {
            "font.family": self.families,
            "text.parse_math": False,
            "text.color": self.theme.text,
        }
        own.update(more)
        return mpl.rc_context({**_NEUTRAL, **own})


def read_look(arguments: Mapping[str, Any]) -> Look:
    """From a public function's `locals()`, by name."""
    chosen, title = settings(*map(arguments.get, ("lang", "theme", "font"))), arguments["title"]
    return Look(
        Words(chosen["lang"]),
        THEMES[chosen["theme"]],
        families(chosen["font"]),
        title=None if title is None else str(title),
        **{name: arguments[name] for name in ("ax", "percent", "note") if name in arguments},
    )
