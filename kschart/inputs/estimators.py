"""Scores from a fitted classifier."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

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
        features = source.frame[names]
        features = features.to_native() if hasattr(features, "to_native") else features
    named = estimator if isinstance(estimator, Mapping) else {type(estimator).__name__: estimator}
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
    if hasattr(estimator, "predict_proba"):
        return Column(
            "y_score", np.asarray(estimator.predict_proba(features))[:, int(second_is_bad)]
        )
    if hasattr(estimator, "decision_function"):
        margins = np.asarray(estimator.decision_function(features))
        return Column("y_score", margins if second_is_bad else -margins)
    raise InputError(f"estimator ({kind}) needs predict_proba or decision_function to give scores.")
