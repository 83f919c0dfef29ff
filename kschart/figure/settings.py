"""matplotlib's settings are one dict for the whole process, so threads take turns with it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import RLock
from typing import Any

import matplotlib as mpl

TURN = RLock()

_DRAWING_SETTINGS = (
    "axes.", "errorbar.", "font.", "grid.", "hatch.", "legend.", "lines.", "markers.", "patch.",
    "path.", "pdf.", "savefig.", "svg.", "text.", "xaxis.", "xtick.", "yaxis.", "ytick.",
)  # fmt: skip
_NEUTRAL: dict[Any, Any] = {
    key: mpl.rcParamsDefault[key]
    for key in mpl.rcParamsDefault
    if key.startswith(_DRAWING_SETTINGS)
}


@contextmanager
def neutral_settings(own: Mapping[str, Any]) -> Iterator[None]:
    """matplotlib's defaults, with `own` over them.

    Unlike `rc_context`, this puts back only what it changed, and so undoes no other thread's work.
    """
    with TURN:
        wanted: dict[Any, Any] = {**_NEUTRAL, **own}
        before = {key: mpl.rcParams[key] for key in wanted if mpl.rcParams[key] != wanted[key]}
        try:
            mpl.rcParams.update({key: wanted[key] for key in before})
            yield
        finally:
            mpl.rcParams.update(before)
