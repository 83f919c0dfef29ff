"""Synthetic loans, a stopwatch and Markdown tables."""

import gc
import re
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from types import SimpleNamespace

import numpy as np

SIZES = {"10 thousand": 10_000, "1 million": 1_000_000, "10 million": 10_000_000}


def loans(rows, bad_rate=0.08, seed=0):
    """Probabilities with a KS of about 0.4, and the same as whole points."""
    random = np.random.default_rng(seed)
    bad = (random.random(rows) < bad_rate).astype(np.int64)
    log_odds = random.standard_normal(rows) + 1.05 * (bad - 0.5) + np.log(bad_rate / (1 - bad_rate))
    return SimpleNamespace(
        bad=bad,
        probability=1 / (1 + np.exp(-log_odds)),
        later=1 / (1 + np.exp(-random.permutation(log_odds) - 0.2)),
        points=np.rint(450 - 60 * log_odds).astype(np.int64),
        weight=random.lognormal(9, 0.6, rows),
        month=random.choice([y * 100 + m for y in (2023, 2024) for m in range(1, 13)], rows),
    )


def seconds(work, budget=1.5):
    """The best time within the budget, and the answer. Slow work still runs twice."""
    times = []
    while len(times) < 2 or (sum(times) < budget and len(times) < 100):
        gc.collect(0)
        start = perf_counter()
        answer = work()
        times.append(perf_counter() - start)
        if times[-1] > 8:
            break
    return min(times), answer


def in_fresh_process(module, call):
    """What `call` returns, evaluated where no earlier work has raised the peak of memory."""
    code = f"import {module}; print(*{module}.{call})"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=Path(__file__).parent, check=True, stdout=subprocess.PIPE
    )
    return [float(word) for word in done.stdout.split()]


def peak_memory():
    """In bytes."""
    # Unlike getrusage, this peak is not inherited from the parent process. It needs Linux.
    kilobytes = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    return int(kilobytes) * 1024


def duration(time):
    return f"{time:.2f} s" if time >= 1 else f"{time * 1000:.3g} ms"


def markdown(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
