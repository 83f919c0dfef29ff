"""Time kschart beside its peers, and write the tables in docs/.

    python benchmarks/run.py [PART ...]

The peers are installed, from the `benchmark` extra, into .venv-benchmark.
"""

import argparse
import re
import subprocess
import sys
import venv
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv-benchmark"
PAGES = {"intervals": "definitions.md", "findings": "report.md", "accounts": "backtests.md"}
PARTS = (
    "machine",
    "peers",
    "inputs",
    "footprint",
    "functions",
    "reports",
    "features",
    "big_table",
    "panels",
    "big_panel",
    "intervals",
    "findings",
    "accounts",
)


def main():
    parser = argparse.ArgumentParser(description="Time kschart beside its peers.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--installed", action="store_true", help="use this Python's packages")
    options = parser.parse_args()
    if not options.installed:
        venv.create(ENVIRONMENT, with_pip=True)
        python = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin") / "python"
        subprocess.run(
            [python, "-m", "pip", "install", "-q", "-e", f"{ROOT}[benchmark]"], check=True
        )
        sys.exit(subprocess.run([python, __file__, "--installed", *options.parts]).returncode)
    for part in options.parts or PARTS:
        text = import_module(part).measure()
        print(text, flush=True)
        page = ROOT / "docs" / PAGES.get(part, "performance.md")
        before, _, after = re.split(f"<!-- /?{part} -->", page.read_text("utf-8"))
        page.write_text(f"{before}<!-- {part} -->\n{text}\n<!-- /{part} -->{after}", "utf-8")


if __name__ == "__main__":
    main()
