"""How one chart is to look: the keywords that every `plot_*` shares, checked."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, TypeAlias

from matplotlib.axes import Axes

from kschart.config import settings
from kschart.errors import InputError
from kschart.figure.fonts import families
from kschart.figure.settings import neutral_settings
from kschart.figure.themes import THEMES, Theme
from kschart.typing import FigSize, SupportsArray
from kschart.wording import Words

AxesLike: TypeAlias = Axes | Sequence[Axes] | SupportsArray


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
    figsize: FigSize | None = None
    font_scale: float = 1.0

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
        return neutral_settings(own)


def read_look(arguments: Mapping[str, Any]) -> Look:
    """From a public function's `locals()`, by name."""
    chosen = settings(*map(arguments.get, ("lang", "theme", "font", "figsize", "font_scale")))
    title = arguments.get("title")
    if all(arguments.get(name) is not None for name in ("ax", "figsize")) and chosen["figsize"]:
        raise InputError("ax and figsize both set the size of the chart. Pass one.")
    return Look(
        Words(chosen["lang"]),
        THEMES[chosen["theme"]],
        families(chosen["font"]),
        title=None if title is None else str(title),
        # Reports and explorers size their own figures.
        figsize=chosen["figsize"] if "figsize" in arguments else None,
        font_scale=chosen["font_scale"],
        **{name: arguments[name] for name in ("ax", "percent", "note") if name in arguments},
    )
