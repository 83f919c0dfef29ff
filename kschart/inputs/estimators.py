"""Scores from a fitted classifier."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from kschart.errors import InputError
from kschart.inputs.columns import Column
from kschart.inputs.labels import bad_token
from kschart.inputs.source import Source, as_frame, check_name, is_name
from kschart.inputs.spelling import quoted, token
from kschart.stats.arrays import Array

ROWS_COMPARED = 10_000
# Of scikit-learn and XGBoost, of LightGBM, and of CatBoost.
NAME_ATTRIBUTES = ("feature_names_in_", "feature_name_", "feature_names_")


def predicted_columns(
    estimator: Any, features: Any, source: Source, pos_label: object
) -> list[Column]:
    """One column for an estimator, or for each in a dict. In all of them higher is bad."""
    if source.frame is not None and (is_name(features) or source.lists_names(features)):
        names = [features] if is_name(features) else list(features)
        frame = pd.DataFrame(source.frame) if isinstance(source.frame, Mapping) else source.frame
        features = _selected(frame, names)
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
    method = getattr(estimator, "predict_proba", None) or getattr(
        estimator, "decision_function", None
    )
    if method is None:
        raise InputError(
            f"estimator ({kind}) has no predict_proba or decision_function, so it is not a "
            "scikit-learn classifier. Leave estimator= out and pass its predictions as y_score, "
            "such as model.predict(X), with the columns of X in the order that it was fitted on."
        )
    if getattr(estimator, "classes_", None) is None:
        raise InputError(
            f"estimator ({kind}) is not a fitted classifier: it has no classes_. Call its fit() "
            "first, or leave estimator= out and pass its probabilities of bad as y_score."
        )
    classes = np.asarray(estimator.classes_).tolist()
    if len(classes) != 2:
        raise InputError(f"estimator ({kind}) has the classes {quoted(classes)}. Fit it on two.")
    second_is_bad = token(classes[1]) == bad_token("estimator.classes_", classes, pos_label)
    features = _as_fitted(features, _fitted_names(estimator), kind)
    try:
        scores = np.asarray(method(features))
    except Exception as error:  # LightGBM's and CatBoost's errors have no narrower base
        raise InputError(
            f"With estimator=, y_score must be the features that {kind} was fitted on. "
            f"It says: {error}"
        ) from error
    if scores.ndim == 2:
        return Column("y_score", scores[:, int(second_is_bad)])
    return Column("y_score", scores if second_is_bad else -scores)


def _fitted_names(estimator: Any) -> list[str]:
    """The columns that a model reads by position, if it recorded their names."""
    if hasattr(estimator, "best_estimator_"):
        return _fitted_names(estimator.best_estimator_)
    if hasattr(estimator, "named_steps"):
        steps = (step for _, step in estimator.steps if step not in (None, "passthrough"))
        return _fitted_names(next(steps))
    if hasattr(estimator, "transformers_"):  # a ColumnTransformer finds its columns by name
        return []
    recorded = (getattr(estimator, attribute, None) for attribute in NAME_ATTRIBUTES)
    return next(([str(name) for name in names] for names in recorded if names is not None), [])


def _as_fitted(features: Any, fitted: list[str], kind: str) -> Any:
    """The fitted columns of a table, in the fitted order: LightGBM checks neither."""
    frame = as_frame(features)
    if frame is None or not fitted:
        return features
    columns = list(frame.columns)
    # LightGBM records a space as an underscore. A name that matches exactly comes first.
    by_name = {str(column).replace(" ", "_"): column for column in columns}
    by_name |= {str(column): column for column in columns}
    missing = [name for name in fitted if name not in by_name]
    if missing:
        # LightGBM and CatBoost number the columns of an array, which has no names to check.
        if all(name in (f"Column_{at}", str(at)) for at, name in enumerate(fitted)):
            return features
        raise InputError(
            f"estimator ({kind}) was fitted on {quoted(missing)}, which y_score lacks. Pass the "
            f"features under their fitted names: {quoted(fitted, 12)}."
        )
    wanted = [by_name[name] for name in fitted]
    return features if wanted == columns else _selected(frame, wanted)


def _selected(frame: Any, names: list[Any]) -> Any:
    """The named columns, in the kind of table that the user holds."""
    known = list(frame.columns)
    for name in names:
        check_name("y_score", name, known)
    return frame[names] if isinstance(frame, pd.DataFrame) else frame[names].to_native()


def refuse_both_classes(scores: Sequence[Array]) -> None:
    """Scores that stand side by side."""
    if len(scores) == 2 and all(score.dtype.kind == "f" for score in scores):
        first, second = (score[:ROWS_COMPARED] for score in scores)
        if (first >= 0).all() and (second >= 0).all() and np.allclose(first + second, 1):
            raise InputError(
                "y_score has two columns that add up to 1, like the output of predict_proba. "
                "Pass the bad class's column alone."
            )
