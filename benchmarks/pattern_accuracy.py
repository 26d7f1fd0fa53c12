#!/usr/bin/env python3
"""Measures how well `patterns` and `diff` agree with labelled logs.

Each CSV file in the folder has the columns `event` (the true kind), `message` and `line` (the raw
line), such as can be made from Loghub's labelled samples.

- A kind is right if it has exactly the lines of one event. F1 is twice the right kinds, divided by
  the kinds and the events together. So a rare event counts as much as a frequent one.
- In a trial, all lines of one event are taken out of the old log. It succeeds if `diff` lists one
  of them as new.

The targets are for the mean of all the logs. The rules were developed on those in `DEVELOPED_ON`,
so the others say more about a new log.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

DEVELOPED_ON = {"Apache", "Hadoop", "Mac", "Proxifier", "Thunderbird"}
LEAST_F1 = {"message": 0.95, "line": 0.93}
LEAST_FOUND_SHARE = 0.95


def rows_of(binary: Path, *arguments: str | Path) -> list[list[bytes]]:
    output = subprocess.run([binary, *arguments], stdout=subprocess.PIPE, check=True).stdout
    return [line.split(b"\t") for line in output.splitlines()]


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def groups_of(labels: Iterable[object]) -> set[frozenset[int]]:
    members = defaultdict(list)
    for index, label in enumerate(labels):
        members[label].append(index)
    return {frozenset(indices) for indices in members.values()}


def f1_of_kinds(binary: Path, log: Path, events: list[str]) -> float:
    rows = rows_of(binary, "patterns", log, "-o", os.devnull, "--assignments", "-")
    pattern_of = {int(document) - 1: pattern for document, pattern in rows}
    found = groups_of(pattern_of.get(index) for index in range(len(events)))
    true = groups_of(events)
    return 2 * len(found & true) / (len(found) + len(true))


def is_found_new(binary: Path, log: Path, lines: list[str], left_out: frozenset[int]) -> bool:
    old = write_lines(log.with_name("old.log"),
                      (line for index, line in enumerate(lines) if index not in left_out))
    return any(change == b"new" and int(document) - 1 in left_out
               for change, _, _, document, *_ in rows_of(binary, "diff", old, log))


def measure(binary: Path, files: list[Path], column: str, scratch: Path) -> bool:
    """Prints a table, and returns whether both targets are met."""
    scores: dict[str, float] = {}
    trials: dict[str, list[bool]] = {}
    print(f"{column:<12}       F1  events found new")
    for file in files:
        with file.open(newline="", encoding="utf-8") as table:
            records = list(csv.DictReader(table))
        events = [record["event"] for record in records]
        lines = [record[column] for record in records]
        log = write_lines(scratch / "new.log", lines)
        name = file.stem
        scores[name] = f1_of_kinds(binary, log, events)
        trials[name] = [is_found_new(binary, log, lines, event) for event in groups_of(events)]
        print(f"{name:<12} {scores[name]:8.3f}  {sum(trials[name])} of {len(trials[name])}")

    def summarise(title: str, names: list[str]) -> tuple[float, float]:
        score = mean(scores[name] for name in names)
        found = mean(trial for name in names for trial in trials[name])
        print(f"{title:<12} {score:8.3f}  {found:.1%}")
        return score, found

    if held_out := [name for name in scores if name not in DEVELOPED_ON]:
        summarise("held out", held_out)
    score, found = summarise("all", list(scores))
    print()
    return score >= LEAST_F1[column] and found >= LEAST_FOUND_SHARE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    test_data = os.environ.get("TFIDF_TEST_DATA")
    parser.add_argument("folder", type=Path, nargs="?",
                        default=Path(test_data, "patterns") if test_data else None,
                        help="default: patterns/ under $TFIDF_TEST_DATA")
    parser.add_argument("--binary", type=Path,
                        default=Path(__file__).resolve().parents[1] / "build/release/tfidf")
    arguments = parser.parse_args()
    files = sorted(arguments.folder.glob("*.csv")) if arguments.folder else []
    if not files:
        parser.error("name a folder with labelled CSV files")
    with tempfile.TemporaryDirectory() as scratch:
        met = [measure(arguments.binary.resolve(), files, column, Path(scratch))
               for column in LEAST_F1]
    if not all(met):
        sys.exit("a target is missed")


if __name__ == "__main__":
    main()
