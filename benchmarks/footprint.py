"""Extra memory, 100 million rows, and the time to import."""

import subprocess
import sys
import tracemalloc

import numpy as np
from harness import duration, loans, markdown, seconds

import kschart as kc

WORK = {
    "`np.sort`": lambda d: np.sort(d.probability),
    "exact KS": lambda d: kc.ks(d.bad, d.probability),
    "AUC": lambda d: kc.roc(d.bad, d.probability),
    "AUC, integer points": lambda d: kc.roc(d.bad, d.points),
    "AUC, weighted": lambda d: kc.roc(d.bad, d.probability, sample_weight=d.weight),
    "`ks_table`": lambda d: kc.ks_table(d.bad, d.probability),
    "`psi`": lambda d: kc.psi(d.probability, d.later),
    "`trend`, with intervals": lambda d: kc.trend(d.probability, d.month, d.bad),
}
IMPORTS = {
    "`import kschart`": "",
    "and `kschart.ks`, which loads pandas": "kschart.ks",
    "and `kschart.plot_ks`, which loads matplotlib": "kschart.plot_ks",
}


def measure():
    data, rows = loans(100_000_000), []
    for name, work in WORK.items():
        time = seconds(lambda work=work: work(data))[0]
        tracemalloc.start()
        work(data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        rows.append([name, duration(time), f"{peak / data.probability.nbytes:.2f}"])
    imports = [[name, duration(_import_time(code))] for name, code in IMPORTS.items()]
    header = ["100 million rows", "time", "extra peak memory, in sizes of the scores"]
    return f"{markdown(header, rows)}\n\n{markdown(['in a fresh process', 'time'], imports)}"


def _import_time(code):
    timed = f"import time; t = time.perf_counter(); import kschart\n{code}\n"
    command = [sys.executable, "-c", timed + "print(time.perf_counter() - t)"]
    return min(float(subprocess.check_output(command)) for _ in range(5))
