"""A progress bar for work that turns out to be slow."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from tqdm import tqdm

Step = TypeVar("Step")

DELAY = 2.0  # seconds


def tracked(
    steps: Iterable[Step], what: str, progress: bool, total: int | None = None
) -> Iterator[Step]:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    line = _CellLine() if hasattr(shell, "kernel") else None
    stream: Any = line or sys.stderr  # which a program without a console lacks
    if not progress or stream is None:
        yield from steps
        return
    try:
        yield from tqdm(steps, desc=what, total=total, delay=DELAY, leave=False, file=stream)
    finally:
        if line:
            line.show({})


class _CellLine:
    """A line of a cell's output. A widget would be dead once the notebook is saved."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> None:
        if text.strip():
            self.show({"text/plain": text.strip()})

    def show(self, data: dict[str, str]) -> None:
        if self._handle:
            self._handle.update(data, raw=True)
        elif data:
            self._handle = sys.modules["IPython.display"].display(data, raw=True, display_id=True)
