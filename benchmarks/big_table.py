"""200 million Parquet rows through DuckDB. The file takes about 2 GB of temporary disk."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import duckdb
from harness import duration, in_fresh_process, markdown, peak_memory

import kschart as kc

ROWS = 200_000_000
SYNTHETIC_LOANS = f"""
SELECT (random() < pd)::TINYINT AS bad, pd, round(450 - 60 * ln(pd / (1 - pd)))::SMALLINT AS points,
       month, CASE WHEN month >= '2024-05-01' THEN 'oot' WHEN random() < 0.7 THEN 'train'
                   ELSE 'test' END AS sample
FROM (SELECT 1 / (1 + exp(2.9 - sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random()))) AS pd,
             make_date(2023 + i % 24 // 12, 1 + i % 12, 1) AS month
      FROM range({ROWS}) AS numbers(i))
"""
PLAIN = "one plain `GROUP BY` of the label and the probability to 5 decimals"


def plain_group_by(data):
    data.aggregate("bad, round(pd, 5), count(*)", "bad, round(pd, 5)").to_arrow_table()
    return 0


WORK = {
    PLAIN: plain_group_by,
    "`ks`, integer points": lambda data: kc.ks("bad", "points", data=data).error_bound,
    "`ks`, distinct probabilities": lambda data: kc.ks("bad", "pd", data=data).error_bound,
    "`trend`, 24 months": lambda data: kc.trend("pd", "month", "bad", data=data).attrs[
        "error_bound"
    ],
    "`report`, 3 samples and 24 months": lambda data: (
        kc.report("bad", "pd", by="sample", period="month", data=data, progress=False)
        .tables["trend"]
        .attrs["error_bound"]
    ),
}


def run(name, path):
    duckdb.execute("SET enable_progress_bar = false")
    kc.ks([0, 1], [0, 1])  # so that importing the package is not timed
    start = perf_counter()
    bound = WORK[name](duckdb.read_parquet(path))
    return perf_counter() - start, peak_memory(), bound


def measure():
    rows, times = [], {}
    with TemporaryDirectory() as folder:
        path = str(Path(folder, "loans.parquet"))
        duckdb.sql(SYNTHETIC_LOANS).write_parquet(path)
        for name in WORK:
            time, peak, bound = in_fresh_process("big_table", f"run({name!r}, {path!r})")
            error = "" if name == PLAIN else f"{bound:.1e}" if bound else "exact"
            times[name] = time
            ratio = f"{time / times[PLAIN]:.1f}×"
            rows.append([name, duration(time), ratio, f"{peak / 1e9:.2f} GB", error])
    header = [
        "200 million rows",
        "time",
        "against the `GROUP BY`",
        "peak memory of the process",
        "bound on KS and AUC",
    ]
    return markdown(header, rows)
