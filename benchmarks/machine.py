"""Where the figures were measured."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

PACKAGES = "numpy pandas polars duckdb matplotlib scipy scikit-learn"
PACKAGES += " toad rapidstats scors polars-ds optbinning"


def measure():
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES.split())
    disabled = os.environ.get("NPY_DISABLE_CPU_FEATURES")
    setting = f' With `NPY_DISABLE_CPU_FEATURES="{disabled}"`.' if disabled else ""
    cpu = dict(
        re.findall(r"^(model name|cpu family)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    )
    processor = f"{cpu.get('model name', platform.machine())} (family {cpu.get('cpu family')})"
    return (
        f"Measured on {os.cpu_count()} cores of an {processor}, {platform.system()}, "
        f"Python {platform.python_version()}; {versions}.{setting}"
    )
