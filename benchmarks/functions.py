"""The other public functions, a move of each slider, and the report."""

from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import matplotlib.pyplot as plt
import numpy as np
from harness import duration, loans, markdown, seconds

import kschart as kc
from kschart.demo import FEATURES

plt.switch_backend("agg")

LABELLED = ("bad", "champion")
PAIRED = (*LABELLED, "challenger")
NUMBERS = {
    "`ks` with `.ci`": lambda data: kc.ks(*LABELLED, data=data).ci,
    "`roc` with `.ci`": lambda data: kc.roc(*LABELLED, data=data).ci,
    "`summary`, 3 samples": lambda data: kc.summary(*LABELLED, by="sample", data=data),
    "`compare`": lambda data: kc.compare(*LABELLED, "challenger", data=data),
    "`csi`, 6 features": lambda data: kc.csi(FEATURES, "month", data=data),
    "`calibration`": lambda data: kc.calibration(*LABELLED, data=data),
    "`cutoff_table`": lambda data: kc.cutoff_table(*LABELLED, amount="amount", data=data),
    "`swap_set`": lambda data: kc.swap_set(*PAIRED, approval_rate=0.8, data=data),
    "`cross_table`": lambda data: kc.cross_table(*PAIRED, data=data),
    "`correlation`, 4 features": lambda data: kc.correlation(FEATURES[:4], data=data),
    "`make_baseline`, 6 features": lambda data: kc.make_baseline(
        *LABELLED, features=FEATURES, data=data, progress=False
    ),
    "`ks_table` with `style`": lambda data: kc.style(kc.ks_table(*LABELLED, data=data)).to_html(),
}
PLOTS = "ks roc gains lift pr bad_rate distribution calibration cutoff overview"
CHARTS = {
    **{f"plot_{name}": partial(getattr(kc, f"plot_{name}"), *LABELLED) for name in PLOTS.split()},
    "plot_psi": partial(kc.plot_psi, "champion", by="sample"),
    "plot_psi_trend": partial(kc.plot_psi_trend, "champion", "month", "bad"),
    "plot_csi": partial(kc.plot_csi, FEATURES, "month"),
    "plot_feature": partial(kc.plot_feature, "bad", "income"),
    "plot_iv": partial(kc.plot_iv, "bad", FEATURES),
    "plot_bin_trend": partial(kc.plot_bin_trend, "income", "month", "bad"),
    "plot_swap_set": partial(kc.plot_swap_set, *PAIRED, approval_rate=0.8),
    "plot_cross_table": partial(kc.plot_cross_table, *PAIRED),
}


def measure():
    return "\n\n".join([_functions(), _sliders(), _report()])


def _png(draw, data):
    chart = draw(data=data)
    chart.to_bytes(dpi=100)
    chart.close()


def _functions():
    books = [kc.datasets.make_portfolio(rows, months=24) for rows in (10_000, 1_000_000)]
    work = NUMBERS | {f"`{name}` to PNG": partial(_png, draw) for name, draw in CHARTS.items()}
    rows = [
        [name, *(duration(seconds(partial(each, book))[0]) for book in books)]
        for name, each in work.items()
    ]
    return markdown(["function", "10 thousand rows", "1 million rows"], rows)


def _move(control, values):
    """The median time from a new value to the new picture and tables."""
    times = []
    for _, value in zip(range(60), cycle(values)):
        start = perf_counter()
        control.value = value
        times.append(perf_counter() - start)
    return median(times)


def _sliders():
    times = {}
    for rows in (10_000, 10_000_000):
        data = vars(loans(rows))
        ks = kc.explore_ks("bad", "probability", data=data)
        trend = kc.explore_psi_trend("probability", "month", data=data)
        moves = {
            "`explore_ks`: bins, 5 to 100": (ks.bins, range(5, 101, 5)),
            "`explore_ks`: cut-off": (ks.cutoff, np.linspace(0.05, 0.95, 19)),
            "`explore_psi_trend`: bins, 5 to 50": (trend.bins, range(5, 51, 5)),
            "`explore_psi_trend`: baseline": (trend.baseline, [(0, last) for last in range(6)]),
            "`explore_psi_trend`: period": (trend.period, range(24)),
        }
        for name, move in moves.items():
            times.setdefault(name, []).append(_move(*move))
        ks.close()
        trend.close()
    fresh = partial(_png, partial(kc.plot_ks, "bad", "probability"), vars(loans(10_000)))
    whole = median(seconds(fresh, 0)[0] for _ in range(15))
    header = ["one move", "10 thousand rows", "10 million rows"]
    header.append(
        f"the slower, against a fresh `plot_ks` to PNG of 10 thousand ({duration(whole)})"
    )
    rows = [[name, *map(duration, own), f"{max(own) / whole:.2f}"] for name, own in times.items()]
    return markdown(header, rows)


def _report():
    book = kc.datasets.make_portfolio(1_000_000, months=24)
    noise = np.random.default_rng(0).normal(size=(14, len(book)))
    extra = {f"feature_{at}": column for at, column in enumerate(noise)}
    book, features = book.assign(**extra), [*FEATURES, *extra]
    options = {"by": "sample", "period": "month", "data": book}
    build = partial(kc.report, *LABELLED, features=features, progress=False, **options)
    building, report = seconds(build)
    with TemporaryDirectory() as folder:
        times = {}
        for name, work in {
            "figures": partial(report.save_figures, folder),
            **{
                kind: partial(report.save, Path(folder, f"report.{kind}"))
                for kind in ("docx", "xlsx", "pptx", "html")
            },
        }.items():
            start = perf_counter()
            work()
            times[name] = perf_counter() - start
    rows = {
        "the call: numbers, findings and tables": building,
        "then the figures, at 300 dpi": times["figures"],
        "then Word, which draws them at page size": times["docx"],
        "then Excel": times["xlsx"],
        "then slides, which draw them at slide size": times["pptx"],
        "then HTML, which draws them as SVG": times["html"],
    }
    header = ["`report`: 1 million rows, 3 samples, 24 months, 20 features", "time"]
    return markdown(header, [[name, duration(time)] for name, time in rows.items()])
