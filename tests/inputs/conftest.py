import importlib.util
import os
import shutil
from itertools import count

import duckdb
import narwhals.stable.v2 as nw
import polars as pl
import pytest

from tests.support import required


@pytest.fixture(scope="module")
def spark():
    required(importlib.util.find_spec("pyspark") and shutil.which("java"), "PySpark with Java")
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.session.timeZone": "UTC",
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


@pytest.fixture(
    params=["duckdb", "polars", pytest.param("spark", marks=pytest.mark.xdist_group("spark"))]
)
def lazy(request, tmp_path):
    numbers, connection = count(), duckdb.connect()

    def scan(table):
        path = str(tmp_path / f"{next(numbers)}.parquet")
        table.to_parquet(path, coerce_timestamps="us", index=False)
        if request.param == "spark":
            return request.getfixturevalue("spark").read.parquet(path)
        if request.param == "duckdb":
            return connection.read_parquet(path)
        return pl.scan_parquet(path)

    yield scan
    connection.close()


@pytest.fixture
def scans(monkeypatch):
    """One entry for each query that an engine runs."""
    found, collect = [], nw.LazyFrame.collect
    monkeypatch.setattr(nw.LazyFrame, "collect", lambda frame: found.append(1) or collect(frame))
    return found
