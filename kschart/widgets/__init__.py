"""Explorers for Jupyter. They reuse the charts and the numbers."""

from typing import Any

# The arguments of open explorers that no variable names, for their printed calls to refer to.
# A key is random, so that an old call fails in a new kernel rather than draw other data.
given: dict[str, Any] = {}
