import numpy as np
import pytest
from scipy.stats import ks_2samp
from sklearn import config_context
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score

import kschart as kc

FEATURES = ["int_rate", "inq_last_12m"]


@pytest.mark.parametrize("kind", [LogisticRegression, RidgeClassifier])
def test_the_bad_class_is_found_though_it_sorts_first(loans, kind):
    model = kind().fit(loans[FEATURES], loans["Class"])
    expected = kc.roc(
        loans["Class"], -model.decision_function(loans[FEATURES]), higher_is="bad"
    ).auc
    assert expected > 0.7
    assert kc.roc("Class", FEATURES, estimator=model, data=loans).auc == pytest.approx(expected)
    assert kc.summary(loans["Class"], loans[FEATURES], estimator={"m": model})["auc"][
        0
    ] == pytest.approx(expected)


def test_the_scorer_in_cross_validation_and_search(loans):
    features, bad = loans[FEATURES].to_numpy(), (loans["Class"] == "bad").to_numpy()
    expected = []
    for train, test in StratifiedKFold(3).split(features, bad):
        p = (
            LogisticRegression()
            .fit(features[train], bad[train])
            .predict_proba(features[test])[:, 1]
        )
        expected.append(ks_2samp(p[bad[test]], p[~bad[test]]).statistic)
    found = cross_val_score(
        LogisticRegression(), features, bad, cv=3, scoring=kc.ks_scorer, n_jobs=2
    )
    np.testing.assert_allclose(found, expected)
    search = GridSearchCV(
        LogisticRegression(), {"C": [1.0]}, cv=3, scoring=kc.KSScorer("yes"), n_jobs=2
    )
    search.fit(features, np.where(bad, "yes", "no"), sample_weight=np.ones(len(bad)))
    assert search.best_score_ == pytest.approx(np.mean(expected))


def test_the_scorer_takes_routed_weights(loans):
    pytest.importorskip("sklearn", "1.4", reason="cross-validation routes weights from 1.4")
    features, bad, amount = loans[FEATURES], loans["Class"] == "bad", loans["funded_amnt"]
    split = [(np.arange(5_000), np.arange(5_000, len(bad)))]
    fitted = LogisticRegression().fit(features[:5_000], bad[:5_000])
    with config_context(enable_metadata_routing=True):
        model = LogisticRegression().set_fit_request(sample_weight=False)
        (found,) = cross_val_score(
            model, features, bad, cv=split, scoring=kc.ks_scorer, params={"sample_weight": amount}
        )
    assert (
        found
        == kc.ks(bad[5_000:], features[5_000:], estimator=fitted, sample_weight=amount[5_000:]).ks
    )


def test_a_backwards_model_is_never_rewarded(loans):
    bad = loans["Class"] == "bad"
    backwards = LogisticRegression().fit(loans[FEATURES], ~bad)
    assert kc.ks_scorer(backwards, loans[FEATURES], bad) < -0.3


def test_an_unfitted_estimator_is_named(loans):
    with pytest.raises(kc.InputError, match="not a fitted classifier"):
        kc.ks("Class", FEATURES, estimator=LogisticRegression(), data=loans)
