"""Every computation against the fastest peer, at three sizes."""

import warnings

import contests
import numpy as np
from harness import SIZES, duration, loans, markdown, seconds

WORK = {
    "exact KS": lambda d: contests.ks(d.bad, d.probability),
    "AUC": lambda d: contests.auc(d.bad, d.probability),
    "AUC, integer points": lambda d: contests.auc(d.bad, d.points, rising=False),
    "AUC, weighted": lambda d: contests.auc(d.bad, d.probability, d.weight),
    "`ks_table`": lambda d: contests.ks_table(d.bad, d.probability),
    "`psi`": lambda d: contests.psi(d.probability, d.later),
    "`trend`, 24 months, no intervals": lambda d: contests.trend(d.bad, d.probability, d.month),
    "`plot_ks` to PNG": lambda d: contests.plot_ks(d.bad, d.probability),
    "`plot_roc` to PNG": lambda d: contests.plot_roc(d.bad, d.probability),
}


def measure(work=WORK):
    warnings.simplefilter("ignore")  # the peers' deprecation warnings
    rows = {name: [] for name in work}
    for size, count in SIZES.items():
        data = loans(count)
        sort, _ = seconds(lambda data=data: np.sort(data.probability))
        for name, contest in work.items():
            ours, peer, theirs = contest(data).run()
            speedup = f"**{theirs / ours:.1f}x**"
            rows[name].append(
                [name, size, duration(ours), peer, duration(theirs), speedup, f"{ours / sort:.1f}"]
            )
    header = ["work", "rows", "kschart", "fastest peer", "its time", "speed-up", "in sorts"]
    return markdown(header, [row for own in rows.values() for row in own])
