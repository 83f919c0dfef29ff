"""The scale of a scorecard."""

import math
from dataclasses import dataclass

from kschart.errors import InputError


@dataclass(frozen=True)
class Points:
    """For `scale=`: there are `odds` goods to a bad at `base`, and `pdo` points double them.

    A negative `pdo` is for points that rise with risk.
    """

    base: float
    odds: float
    pdo: float

    def __post_init__(self) -> None:
        if not (math.isfinite(self.base + self.odds + self.pdo) and self.odds > 0 and self.pdo):
            raise InputError(f"{self} needs finite numbers, odds above 0 and a pdo other than 0.")
