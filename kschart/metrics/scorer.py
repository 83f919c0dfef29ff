"""KS as a scikit-learn scorer."""

from dataclasses import dataclass
from typing import Any

import kschart.typing as kt
from kschart.metrics.discrimination import discrimination
from kschart.metrics.study import read_study


@dataclass(frozen=True)
class KSScorer:
    """KS for `scoring=`; negative for a model that ranks backwards (AUC under 0.5).

    `ks_scorer` is one for the usual labels. For others, make `KSScorer(pos_label="yes")`.
    """

    pos_label: kt.Label | None = None

    def __call__(
        self, estimator: Any, features: Any, y_true: Any, sample_weight: Any = None
    ) -> float:
        part = read_study(
            locals(), y_score=features, features=None, pos_label=self.pos_label
        ).only_part()
        found = discrimination(part.ranking, "bad", intervals=False)
        return found["ks"] if found["auc"] >= 0.5 else -found["ks"]

    def get_metadata_routing(self) -> Any:
        """With scikit-learn's metadata routing on, weights that are passed are used."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        request.score.add_request(param="sample_weight", alias=True)
        return request

    def _accept_sample_weight(self) -> bool:
        """Searches ask this before they pass on the weights that `fit` was given."""
        return True


ks_scorer = KSScorer()
