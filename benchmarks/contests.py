"""Each piece of work, as kschart does it and as each peer does."""

from dataclasses import dataclass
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
    bad = y == 1
    peers = {
        "scipy": lambda: ks_2samp(score[bad], score[~bad], method="asymp").statistic,
        "toad": lambda: toad.metrics.KS(score, y),
        "rapidstats": lambda: rapidstats.metrics.max_ks(y, score),
    }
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
    return Contest(
        lambda: kc.ks_table(y, score)["ks"].max(), theirs, 2e-3
    )  # edges can differ by a row


def psi(expected, actual):
    # rapidstats cuts equal widths unless given edges, so finding the deciles is part of its work.
    def at_deciles():
        return rapidstats.drift.psi(expected, actual, bins=_deciles(expected))

    return Contest(lambda: kc.psi(expected, actual).psi, {"rapidstats": at_deciles}, 1e-3)


def trend(y, score, month, *, intervals=False):
    frame = pd.DataFrame({"y": y, "score": score, "month": month})

    def grouped(area):
        groups = [part for _, part in frame.groupby("month")]
        baseline = np.concatenate([part["score"] for part in groups[:3]])
        edges, found = _deciles(baseline), []
        for part in groups:
            bad, scores = part["y"].to_numpy() == 1, part["score"].to_numpy()
            gap = ks_2samp(scores[bad], scores[~bad], method="asymp").statistic
            found.append(
                (gap, area(bad, scores), rapidstats.drift.psi(baseline, scores, bins=edges))
            )
        return found

    peers = {
        "groupby with scipy, scors, rapidstats": lambda: grouped(scors.roc_auc),
        "groupby with scipy, rapidstats": lambda: grouped(rapidstats.metrics.roc_auc),
    }
    return Contest(
        lambda: kc.trend(score, month, y, intervals=intervals)[["ks", "auc", "psi"]], peers, 5e-3
    )


def plot_ks(y, score):
    theirs = {"optbinning": lambda: _png(lambda: optbinning_plot_ks(y, score))}
    return Contest(lambda: _saved(kc.plot_ks(y, score)), theirs)


def plot_roc(y, score):
    theirs = {"scikit-learn": lambda: _png(lambda: RocCurveDisplay.from_predictions(y, score))}
    return Contest(lambda: _saved(kc.plot_roc(y, score)), theirs)


def _deciles(scores):
    return [-np.inf, *np.quantile(scores, np.arange(1, 10) / 10), np.inf]


def _png(draw):
    draw()
    plt.savefig(BytesIO(), format="png", dpi=100)
    plt.close("all")


def _saved(chart):
    chart.to_bytes(dpi=100)
    chart.close()
