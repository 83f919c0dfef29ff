"""Two scores of the same loans, from either source."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kschart.inputs.declarations import is_by_column, own_entry
from kschart.inputs.reading import Table, read_table
from kschart.inputs.variable import Variable
from kschart.stats.arrays import Floats

_BY_SCORE = ("higher_is", "scale", "special", "bins")


def pair_arguments(arguments: Mapping[str, Any], *roles: str) -> dict[str, Any]:
    """With the two scores as `y_score`, by their own names where those tell them apart."""
    columns = [arguments[role] for role in roles]
    own = [each if isinstance(each, str) else getattr(each, "name", None) for each in columns]
    named = all(each and isinstance(each, str) for each in own) and own[0] != own[1]
    names = own if named else roles
    renamed = {a: b for keys in (roles, own) for a, b in zip(keys, names, strict=True)}
    found = {**arguments, "y_score": dict(zip(names, columns, strict=True))}
    for option in (each for each in _BY_SCORE if isinstance(arguments.get(each), Mapping)):
        found[option] = {renamed.get(key, key): each for key, each in arguments[option].items()}
    if isinstance(found["higher_is"], tuple | list) and len(found["higher_is"]) == 2:
        found["higher_is"] = dict(zip(names, found["higher_is"], strict=True))
    return found | {"score_argument": " or ".join(roles)}


def shared_loans(table: Table, names: Sequence[str]) -> list[Variable]:
    """Each score, missing wherever the other is missing or a code."""
    if not table.paired:
        return _reread(table, names, shared=True)
    scores = [table.scores[name] for name in names]
    lacking = np.isnan(scores[0].values) | np.isnan(scores[1].values)
    return [replace(s, values=np.where(lacking, np.nan, s.values), span=None) for s in scores]


def side_by_side(table: Table, edges: Mapping[str, Floats]) -> list[Variable]:
    """Row for row. Of a big table's values, only the side of each edge is then known."""
    if table.paired:
        return [table.scores[name] for name in edges]
    return _reread(table, list(edges), paired_at=edges)


def _reread(table: Table, names: Sequence[str], **how: Any) -> list[Variable]:
    """With the codes that the first reading found, and no others."""
    request, scores = table.request, [table.scores[name] for name in names]
    assert request is not None
    columns = request.y_score if isinstance(request.y_score, Mapping) else {}
    scale = request.scale
    if is_by_column("scale", scale):
        scale = {name: own_entry(scale, name) for name in names}
    again = replace(
        request,
        y_score={name: own_entry(columns, name) or name for name in names},
        special={each.name: [each.category_names[at] for at in each.codes] for each in scores},
        scale=scale,
        higher_is=None,
        bins=None,
        features=None,
        paired=False,
        **how,
    )
    return list(read_table(again).scores.values())
