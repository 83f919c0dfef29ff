"""Scores from a fitted classifier."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.columns import Column
from kschart.inputs.labels import bad_token
from kschart.inputs.source import Source, check_name, is_name
from kschart.inputs.spelling import quoted, token


def predicted_columns(
    estimator: Any, features: Any, source: Source, pos_label: object
) -> list[Column]:
    """One column for an estimator, or for each in a dict. In all of them higher is bad."""
    if source.frame is not None and (is_name(features) or source.lists_names(features)):
        names = [features] if is_name(features) else list(features)
        for name in names:
            check_name("y_score", name, source.names)
        frame = pd.DataFrame(source.frame) if isinstance(source.frame, Mapping) else source.frame
        features = frame[names] if isinstance(frame, pd.DataFrame) else frame[names].to_native()
    named = estimator if isinstance(estimator, Mapping) else {type(estimator).__name__: estimator}
    if not named:
        raise InputError("estimator is an empty dict. Pass at least one classifier.")
    index = features.index if hasattr(features, "iloc") else None
    return [
        replace(_predict(model, features, pos_label), name=str(name), index=index)
        for name, model in named.items()
    ]


def _predict(estimator: Any, features: Any, pos_label: object) -> Column:
    kind = type(estimator).__name__
    if not hasattr(estimator, "classes_"):
        raise InputError(f"estimator ({kind}) is not a fitted classifier. Call its fit() first.")
    classes = np.asarray(estimator.classes_).tolist()
    if len(classes) != 2:
        raise InputError(f"estimator ({kind}) has the classes {quoted(classes)}. Fit it on two.")
    second_is_bad = token(classes[1]) == bad_token("estimator.classes_", classes, pos_label)
    method = getattr(estimator, "predict_proba", None) or getattr(
        estimator, "decision_function", None
    )
    if method is None:
        raise InputError(
            f"estimator ({kind}) needs predict_proba or decision_function to give scores."
        )
    try:
        scores = np.asarray(method(features))
    except ValueError as error:
        raise InputError(
            f"With estimator=, y_score must be the features that {kind} was fitted on. "
            f"It says: {error}"
        ) from error
    if scores.ndim == 2:
        return Column("y_score", scores[:, int(second_is_bad)])
    return Column("y_score", scores if second_is_bad else -scores)
