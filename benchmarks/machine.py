"""Where the figures were measured."""

import os
import platform
from importlib.metadata import version

PACKAGES = "numpy pandas polars duckdb matplotlib scipy scikit-learn"
PACKAGES += " toad rapidstats scors polars-ds optbinning"


def measure():
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES.split())
    disabled = os.environ.get("NPY_DISABLE_CPU_FEATURES")
    setting = f' With `NPY_DISABLE_CPU_FEATURES="{disabled}"`.' if disabled else ""
    return (
        f"Measured on {os.cpu_count()} {platform.machine()} cores, {platform.system()}, "
        f"Python {platform.python_version()}; {versions}.{setting}"
    )
