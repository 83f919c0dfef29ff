"""`python -m kschart demo [FOLDER]`: every chart and the report, in both languages."""

import argparse
from pathlib import Path

import matplotlib as mpl

from kschart.demo import write_demo


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m kschart")
    demo = parser.add_subparsers(required=True, dest="command").add_parser(
        "demo", help="write every chart and the report"
    )
    demo.add_argument(
        "folder", nargs="?", type=Path, default=Path("charts"), help="default: charts"
    )
    folder = parser.parse_args().folder
    mpl.use("agg")
    try:
        for path in write_demo(folder):
            print(path)
    except OSError as error:
        parser.exit(1, f"Cannot write to {folder}: {error}\n")


if __name__ == "__main__":
    main()
