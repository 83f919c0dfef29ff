"""Bin edges, and their labels."""

import numpy as np

from kschart.inputs.options import BinRule
from kschart.inputs.scores import Scale
from kschart.metrics.views import View
from kschart.stats.arrays import Direction, Floats
from kschart.stats.cuts import edges_of, finite_range, quantile_cuts, uniform_edges
from kschart.stats.tally import Tally

MISSING_BIN = "(missing)"
UNSEEN_BIN = "(unseen)"


def cut_edges(
    baseline: Tally, rule: BinRule, scale: Scale, *, probability: bool, higher_is: Direction
) -> Floats:
    """The inner edges, ascending."""
    low, high = finite_range(baseline)
    if rule.edges is not None:
        edges = scale.held(rule.edges[np.isfinite(rule.edges)])
        # 0 and 1 are the ends of a probability's scale, not cuts in it.
        inner = edges[(edges != 0) & (edges != 1)]
        return inner if probability and len(inner) else edges
    if rule.strategy == "uniform":
        low, high = (0, 1) if probability else (low, high)
        return scale.held(uniform_edges(low, high, rule.count))
    return edges_of(baseline, quantile_cuts(baseline, rule.count, higher_is))


def view_edges(view: View, rule: BinRule) -> Floats:
    baseline = view.baseline.ranking.all
    edges = cut_edges(
        baseline, rule, view.scale, probability=view.is_probability, higher_is=view.higher_is
    )
    low, high = view.score_range
    # Given edges beyond every score would only add empty rows at the ends.
    return edges if rule.edges is None else edges[(edges >= low) & (edges < high)]


def bin_labels(edges: Floats, scale: Scale, *, exact: bool = False) -> list[str]:
    """Ascending. `exact` keeps every digit, as edges that the user chose should."""
    if scale.grades is not None:
        limits = [
            0,
            *(np.floor(edges) + 1).clip(0, len(scale.grades)).astype(int),
            len(scale.grades),
        ]
        held = [scale.grades[start:stop] for start, stop in zip(limits, limits[1:], strict=False)]
        return [f"{each[0]}–{each[-1]}" if len(each) > 1 else "".join(each) or "–" for each in held]
    texts = [exact_text(edge, scale) for edge in edges] if exact else _rounded(edges)
    lows, highs = ["-inf", *texts], [*(f"{text}]" for text in texts), "inf)"]
    return [f"({low}, {high}" for low, high in zip(lows, highs, strict=True)]


def exact_text(score: float, scale: Scale) -> str:
    if scale.grades is not None and np.isfinite(score):
        return scale.grades[int(score)]
    return str(np.float32(score + 0.0) if scale.single else float(score) + 0.0).removesuffix(".0")


def score_text(score: float, scale: Scale) -> str:
    """Short enough for a chart."""
    exact = exact_text(score, scale)
    if scale.grades is not None or len(exact) <= 8:
        return exact
    return f"{score:.0f}" if 1e5 <= abs(score) < 1e12 else f"{score:.6g}"


def _rounded(edges: Floats) -> list[str]:
    """The fewest digits that keep each edge well apart from its neighbours."""
    finite = edges[np.isfinite(edges)]
    steps = np.diff(finite)
    room = np.minimum(np.append(steps, np.inf), np.append(np.inf, steps))[: len(finite)]
    allowed = np.minimum(room / 10, np.abs(finite) / 20)
    fixed = [f".{places}f" for places in range(7)] if np.abs(finite).max(initial=0) < 1e12 else []
    for style in [*fixed, *(f".{digits}g" for digits in range(2, 18))]:
        if (np.abs([float(format(edge, style)) for edge in finite] - finite) <= allowed).all():
            break
    return [format(edge + 0.0, style) for edge in edges]
