"""The user's own bins: edges, which may be dates, or groups of categories."""

from collections import Counter
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from kschart.errors import InputError
from kschart.inputs.dates import read_days
from kschart.inputs.spelling import MISSING, quoted, shown, token
from kschart.stats.arrays import Floats


def is_list(held: Any) -> bool:
    return np.iterable(held) and hasattr(held, "__len__") and not isinstance(held, str | bytes)


def read_groups(where: str, groups: Sequence[Any]) -> tuple[tuple[str, ...], ...]:
    """A value that stands alone is a group of one."""
    named = tuple(tuple(map(_name, each)) if is_list(each) else (_name(each),) for each in groups)
    members = [name for group in named for name in group]
    times = Counter(map(token, members))
    if repeated := [name for name in members if times[token(name)] > 1]:
        raise InputError(f"{where} lists {quoted(repeated, 4)}, which is one value. List it once.")
    return tuple(filter(None, named))


def read_edges(where: str, listed: list[Any], *, nan_last: bool) -> tuple[Floats, bool]:
    """Ascending edges, and whether they were dates. toad marks a missing bin with a last NaN."""
    if nan_last and listed and token(listed[-1]) is None:
        listed = listed[:-1]
    tokens = [float(each) if isinstance(each, Real) else token(each) for each in listed]
    dated = not all(isinstance(each, float) for each in tokens)
    edges = read_days(where, listed) if dated else np.array(tokens, np.float64)
    if edges is None or np.isnan(edges).any():
        raise InputError(
            f"{where} must be a count, a list of numeric edges or dates, or a list of lists of "
            f"categories; found {listed!r:.80}."
        )
    if not ((edges[1:] > edges[:-1]).all() or (edges[1:] < edges[:-1]).all()):
        raise InputError(
            f"{where} has edges out of order or repeated: {quoted(listed, 12)}. Sort them."
        )
    return np.sort(edges), dated


def _name(member: Any) -> str:
    return MISSING if token(member) is None else shown(member)
