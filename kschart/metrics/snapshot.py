"""Results without the scores behind them, for drawing later."""

from typing import Any

from kschart.metrics.results import Kind, Result, Results

_FOR_EVERY_SCORE = ("curve", "average_precision")  # as long, or as slow, as the sample
_LIFT_SHARES = (0.05, 0.1, 0.2, 0.3)


class Snapshot:
    """The public attributes of a result, and its curve as thinned for drawing."""

    def __init__(self, result: Any) -> None:
        for name in dir(result):
            if not name.startswith("_") and name not in _FOR_EVERY_SCORE:
                value = getattr(result, name)
                if not callable(value):
                    setattr(self, name, Snapshot(value) if isinstance(value, Result) else value)
        if hasattr(result, "drawn"):
            self._drawn = result.drawn()
        if hasattr(result, "gaps"):
            self._gaps = result.gaps(self._drawn)
        if hasattr(result, "lift_at"):
            self._lifts = {share: result.lift_at(share) for share in _LIFT_SHARES}

    def drawn(self, *, along_score: bool = False) -> Any:
        assert not along_score
        return self._drawn

    def gaps(self, reading: Any) -> Any:
        assert reading is self._drawn
        return self._gaps

    def lift_at(self, population: float) -> float:
        return float(self._lifts[population])


def snapshots(results: Results[Kind], chosen: list[Result]) -> Results[Kind]:
    """Stand-ins for the chosen among `results.everyone`, which a chart draws as it would those."""
    taken: list[Any] = [Snapshot(each) for each in chosen]
    return Results([each for each in taken if each.key in results], taken)
