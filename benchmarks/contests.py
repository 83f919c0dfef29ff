"""Each piece of work, as kschart does it and as each peer does."""

from dataclasses import dataclass
from functools import partial
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import polars_ds
import rapidstats
import scors
import toad
from harness import seconds
from optbinning.scorecard import plot_ks as optbinning_plot_ks
from scipy.stats import ks_2samp
from sklearn.metrics import RocCurveDisplay, roc_auc_score

import kschart as kc

plt.switch_backend("agg")

_KS = {
    "scipy": lambda bad, score: ks_2samp(score[bad], score[~bad], method="asymp").statistic,
    "toad": lambda bad, score: toad.metrics.KS(score, bad.view(np.uint8)),
    "rapidstats": rapidstats.metrics.max_ks,
}
_AUC = {"scors": scors.roc_auc, "rapidstats": rapidstats.metrics.roc_auc}


@dataclass
class Contest:
    ours: object
    peers: dict
    tolerance: float = 1e-9

    def run(self):
        """Our time, and the name and time of the fastest peer whose answer agrees."""
        time, answer = seconds(self.ours)
        agreeing = {}
        for name, work in self.peers.items():
            theirs, their_answer = seconds(work, budget=0.8)
            if their_answer is None or np.allclose(
                answer, their_answer, rtol=0, atol=self.tolerance
            ):
                agreeing[name] = theirs
            else:
                raise AssertionError(f"{name} gives {their_answer}, and kschart {answer}")
        fastest = min(agreeing, key=agreeing.get)
        return time, fastest, agreeing[fastest]


def ks(y, score):
    peers = {name: partial(work, y == 1, score) for name, work in _KS.items()}
    return Contest(lambda: kc.ks(y, score).ks, peers)


def auc(y, score, weight=None, *, rising=True):
    # The peers get their input ready-made: floats that rise with risk, in the types they like.
    risk, bad = (score if rising else -score).astype(float), y == 1
    frame = pl.DataFrame({"y": y, "risk": risk})
    peers = {
        "scors": lambda: scors.roc_auc(bad, risk, weights=weight),
        "rapidstats": lambda: rapidstats.metrics.roc_auc(y, risk, weight),
        "scikit-learn": lambda: roc_auc_score(y, risk, sample_weight=weight),
    }
    if weight is None:
        peers["polars-ds"] = lambda: frame.select(polars_ds.query_roc_auc("y", "risk")).item()
    return Contest(lambda: kc.roc(y, score, sample_weight=weight).auc, peers, 1e-8)


def ks_table(y, score):
    theirs = {"toad": lambda: toad.metrics.KS_bucket(score, y, bucket=10)["ks"].abs().max()}
    # The edges can differ by a row.
    return Contest(lambda: kc.ks_table(y, score)["ks"].max(), theirs, 2e-3)


def psi(expected, actual):
    # rapidstats cuts equal widths unless given edges, so finding the deciles is part of its work.
    def at_deciles():
        return rapidstats.drift.psi(expected, actual, bins=_deciles(expected))

    return Contest(lambda: kc.psi(expected, actual).psi, {"rapidstats": at_deciles}, 1e-3)


def trend(y, score, month, *, intervals=False):
    frame = pd.DataFrame({"y": y, "score": score, "month": month})

    def grouped():
        groups = [part for _, part in frame.groupby("month")]
        baseline = np.concatenate([part["score"] for part in groups[:3]])
        edges, found = _deciles(baseline), []
        for part in groups:
            bad, scores = part["y"].to_numpy() == 1, part["score"].to_numpy()
            shift = rapidstats.drift.psi(baseline, scores, bins=edges)
            found.append((_KS[gap](bad, scores), _AUC[area](bad, scores), shift))
        return found

    one_month = y[month == month[0]] == 1, score[month == month[0]]
    gap, area = _fastest(_KS, one_month), _fastest(_AUC, one_month)
    peers = {f"groupby: {gap}, {area}, rapidstats": grouped}
    return Contest(
        lambda: kc.trend(score, month, y, intervals=intervals)[["ks", "auc", "psi"]], peers, 5e-3
    )


def plot_ks(y, score):
    theirs = {"optbinning": lambda: _png(lambda: optbinning_plot_ks(y, score))}
    return Contest(lambda: _saved(kc.plot_ks(y, score)), theirs)


def plot_roc(y, score):
    theirs = {"scikit-learn": lambda: _png(lambda: RocCurveDisplay.from_predictions(y, score))}
    return Contest(lambda: _saved(kc.plot_roc(y, score)), theirs)


def _fastest(peers, arguments):
    return min(peers, key=lambda name: seconds(partial(peers[name], *arguments), 0.3)[0])


def _deciles(scores):
    return [-np.inf, *np.quantile(scores, np.arange(1, 10) / 10), np.inf]


def _png(draw):
    draw()
    plt.savefig(BytesIO(), format="png", dpi=100)
    plt.close("all")


def _saved(chart):
    chart.to_bytes(dpi=100)
    chart.close()
