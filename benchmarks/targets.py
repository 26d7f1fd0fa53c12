"""Measures every speed and memory target, and prints each figure beside it in Markdown.

FOLDER holds logs.txt, tweets.txt and news.txt (100 MB each), japanese.txt (4 MB) and tweets1g.txt
(1 GB), with one document per line. The exit status is 1 if a target is missed.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from derived_inputs import WRITERS
from markdown_table import markdown_table
from measure import CommandFailed
from peers import add_peer_options
from projection import projection
from results import OUTPUT_FOLDER, describe_machine
from target_checks import CHECKS, Row
from workbench import Workbench

PARTS = [*CHECKS, "projection"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--binary", required=True, type=Path)
    parser.add_argument("--only", default=",".join(PARTS), metavar="NAME,NAME",
                        help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="take the median of N")
    parser.add_argument("--large-runs", type=int, default=3, metavar="N", help="the same, for 1 GB")
    add_peer_options(parser)
    parser.add_argument("--results", type=Path, metavar="JSON",
                        help="take the peers' times from a run of compare.py")
    parser.add_argument("--scratch", type=Path, default=OUTPUT_FOLDER / "scratch",
                        help="keeps derived inputs (1.3 GB) and peers' times between runs")
    parser.add_argument("--prepare", action="store_true", help="only write the derived inputs")
    arguments = parser.parse_args()
    arguments.only = arguments.only.split(",")
    for name in set(arguments.only) - set(PARTS):
        parser.error(f"unknown name {name}; choose from {', '.join(PARTS)}")
    return arguments


def rows_of(check: str, bench: Workbench) -> Iterator[Row]:
    try:
        yield from CHECKS[check](bench)
    except (CommandFailed, FileNotFoundError) as error:
        print(error, file=sys.stderr)
        yield Row(check, "not measured", "", False)


def main() -> int:
    arguments = parse_arguments()
    bench = Workbench(arguments)
    if arguments.prepare:
        for name in WRITERS:
            print(bench.path(name))
        return 0
    rows = []
    for check in filter(CHECKS.__contains__, arguments.only):
        for row in rows_of(check, bench):
            print(f"{row.job}: {row.figure}, target {row.target}", file=sys.stderr)
            rows.append(row)
    print(describe_machine())
    if rows:
        cells = [[row.job, row.figure, row.target, "yes" if row.met else "no"] for row in rows]
        print("\n" + markdown_table(["Job", "Measured", "Target", "Met"], cells, text_columns=1))
    if "projection" in arguments.only:
        print("\n" + projection(bench))
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CommandFailed as error:
        sys.exit(str(error))
