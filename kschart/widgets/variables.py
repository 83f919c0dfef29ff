"""What the user's own code calls the objects that it passed."""

import inspect
from itertools import dropwhile
from traceback import walk_stack
from typing import Any

import pandas as pd
from IPython.core.getipython import get_ipython

from kschart.inputs.options import MOST_FEATURES


def shell() -> Any:
    """IPython's, or `None` outside it."""
    return get_ipython()


def callers_scope() -> dict[str, Any]:
    """The variables of the notebook or script. A function's own are gone when a call is pasted."""
    if shell() is not None:
        return shell().user_ns  # type: ignore[no-any-return]
    scopes = (frame.f_globals for frame, _ in walk_stack(inspect.currentframe()))
    return next(dropwhile(lambda each: each.get("__name__", "").startswith("kschart."), scopes))


def expression_for(held: object, scope: dict[str, Any]) -> str | None:
    """A variable that is `held` itself, or its entry or column. Equal names are not enough."""
    # IPython rebinds _, _i and the like after every cell.
    variables = [pair for pair in list(scope.items()) if not pair[0].startswith("_")]
    for name, value in variables:
        if value is held:
            return name
    for name, value in variables:
        if type(value) is dict and len(value) <= MOST_FEATURES:
            for key, entry in value.items():
                if entry is held and isinstance(key, str):
                    return f"{name}[{key!r}]"
    if isinstance(held, pd.Series) and isinstance(held.name, str):
        for name, value in variables:
            if (
                isinstance(value, pd.DataFrame)
                and value.index.is_(held.index)
                and held.name in value
                and held.equals(value[held.name])
            ):
                return f"{name}[{held.name!r}]"
    return None
