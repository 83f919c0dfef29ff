"""What the tests of big tables share, but for their fixtures."""

import pytest

ENGINE_WARNINGS = [
    pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas"),
    pytest.mark.filterwarnings(
        "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
    ),
]

# For tests whose queries another test already runs on Spark, where each takes seconds.
local_engines = pytest.mark.parametrize("lazy", ["duckdb", "polars"], indirect=True)
