"""200 million loan-months through DuckDB. The file and the sorts take about 10 GB of disk."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import duckdb
from harness import duration, in_fresh_process, markdown, peak_memory

import kschart as kc

ROWS, MONTHS, MEMORY_LIMIT = 200_000_000, 20, "2GB"
# Multiplying by a prime scatters each loan's rows over the file.
SYNTHETIC_PANEL = """
SELECT loan_id, opened, mob, (opened + to_months(mob))::DATE AS month,
       (CASE WHEN random() < 0.05 THEN random() * 120 ELSE 0 END)::SMALLINT AS dpd
FROM (SELECT place // {months} AS loan_id, (place % {months})::INTEGER AS mob,
             make_date(2021 + loan_id % 36 // 12, 1 + loan_id % 12, 1) AS opened
      FROM (SELECT i * 2654435761 % {rows} AS place FROM range({rows}) AS numbers(i)))
"""


def vintage(data):
    table = kc.vintage("dpd", "loan_id", "opened", "mob", past_due=30, data=data)
    return table["n"].sum()


def roll_rates(data):
    result = kc.roll_rates("dpd", "loan_id", "month", bins=[0, 30, 60, 90], data=data)
    return result.counts.to_numpy().sum() + sum(result.left_out.values())


def run(name, path):
    settings = {"memory_limit": MEMORY_LIMIT, "temp_directory": f"{path}.spill"}
    connection = duckdb.connect(config=settings)
    connection.execute("SET enable_progress_bar = false")
    start = perf_counter()
    counted = globals()[name](connection.read_parquet(path))
    return perf_counter() - start, peak_memory(), counted


def measure(count=ROWS):
    rows = []
    duckdb.execute("SET enable_progress_bar = false")
    with TemporaryDirectory() as folder:
        path = str(Path(folder, "panel.parquet"))
        duckdb.sql(SYNTHETIC_PANEL.format(rows=count, months=MONTHS)).write_parquet(path)
        for name in ("vintage", "roll_rates"):
            time, peak, counted = in_fresh_process("big_panel", f"run({name!r}, {path!r})")
            assert counted == count
            rows.append([f"`{name}`", duration(time), f"{peak / 1e9:.2f} GB"])
    title = f"{count // 10**6} million loan-months, `memory_limit` {MEMORY_LIMIT}"
    return markdown([title, "time", "peak memory of the process"], rows)
