"""The values at which a big table's cells must break, so that the counts beside them are exact."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from kschart.inputs.numerals import read_numbers
from kschart.inputs.request import Request
from kschart.stats.arrays import Floats


def breaks_of(request: Request, name: str) -> Floats:
    """Those of one column. What is no number is left for its own argument's reader to refuse."""
    numbers = read_numbers(f"A value given for {name!r}", list(_values(request.breaks, name)))[0]
    numbers = numbers[np.isfinite(numbers)]
    with np.errstate(over="ignore"):  # beside float32 values, a number is read as one
        return np.union1d(numbers, numbers.astype(np.float32))


def _values(given: Any, name: str) -> Iterator[Any]:
    if isinstance(given, Mapping):
        for column, own in given.items():
            if str(column) == name:
                yield from _values(own, name)
    elif np.iterable(given) and not isinstance(given, str | bytes):
        for each in given:
            yield from _values(each, name)
    elif given is not None:
        yield given
