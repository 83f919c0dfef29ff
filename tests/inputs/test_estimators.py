"""Models whose libraries check less than scikit-learn does."""

from importlib.util import find_spec

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import kschart as kc
from tests.support import required

RANDOM = np.random.default_rng(0)
X = pd.DataFrame(RANDOM.normal(size=(600, 3)), columns=["debt ratio", "年龄", "noise"])
Y = (X["debt ratio"] + RANDOM.normal(size=len(X)) > 1).to_numpy()
BACKWARDS = X[X.columns[::-1]]


@pytest.fixture(scope="module")
def lightgbm():
    required(find_spec("lightgbm"), "LightGBM")
    import lightgbm

    return lightgbm


@pytest.fixture
def trees(lightgbm):
    return lightgbm.LGBMClassifier(n_estimators=5, n_jobs=1, verbose=-1)


def true_auc(model, features):
    return pytest.approx(roc_auc_score(Y, model.predict_proba(features)[:, 1]))


@pytest.mark.parametrize(
    "wrap",
    [
        lambda model: model,
        lambda model: make_pipeline("passthrough", model),
        lambda model: GridSearchCV(model, {}, cv=2),
        lambda _: LogisticRegression(),
    ],
)
def test_features_are_put_in_the_fitted_order(trees, wrap):
    model = wrap(trees).fit(X, Y)
    expected = true_auc(model, X)
    assert kc.roc(Y, BACKWARDS, estimator=model).auc == expected
    assert kc.roc(Y, BACKWARDS.assign(other="text"), estimator=model).auc == expected
    assert kc.roc(Y, list(BACKWARDS), estimator=model, data=X).auc == expected
    assert kc.ks_scorer(model, BACKWARDS, Y) == kc.ks(Y, model.predict_proba(X)[:, 1]).ks


def test_polars_features_are_put_in_order():
    model = LogisticRegression().fit(X, Y)
    assert kc.roc(Y, pl.from_pandas(BACKWARDS), estimator=model).auc == true_auc(model, X)


def test_each_model_takes_its_own_features(trees):
    small = LogisticRegression().fit(X[["年龄"]], Y)
    table = kc.summary(Y, BACKWARDS, estimator={"trees": trees.fit(X, Y), "small": small})
    assert list(table["auc"]) == [true_auc(trees, X), true_auc(small, X[["年龄"]])]


def test_another_feature_in_a_fitted_ones_place_is_refused(trees):
    with pytest.raises(kc.InputError, match="fitted on '年龄', which y_score lacks"):
        kc.ks(Y, X.rename(columns={"年龄": "income"}), estimator=trees.fit(X, Y))


@pytest.mark.filterwarnings("ignore:X .* feature names")
def test_a_model_fitted_on_an_array_reads_by_position(trees):
    trees.fit(X.to_numpy(), Y)
    assert kc.roc(Y, X, estimator=trees).auc == true_auc(trees, X)
    with pytest.raises(kc.InputError, match="must be the features that LGBMClassifier"):
        kc.roc(Y, X[["noise"]], estimator=trees)


def test_a_column_transformer_needs_only_the_columns_that_it_keeps():
    keep = make_column_transformer(("passthrough", ["debt ratio"]))
    model = make_pipeline(keep, LogisticRegression()).fit(X, Y)
    assert kc.roc(Y, X[["debt ratio"]], estimator=model).auc == true_auc(model, X)


def test_a_fitted_model_of_another_kind_is_not_told_to_fit(lightgbm):
    booster = lightgbm.train({"verbose": -1, "num_threads": 1}, lightgbm.Dataset(X, Y), 2)
    for model in (booster, LinearRegression().fit(X, Y)):
        with pytest.raises(kc.InputError, match="pass its predictions as y_score") as caught:
            kc.ks(Y, X, estimator=model)
        assert "fit()" not in str(caught.value)
