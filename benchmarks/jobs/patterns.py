"""`patterns` and `diff` beside the main job on the same log.

`patterns` should take at most as long, and `diff` of two such files twice.
"""

import functools
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement

PLANTED_LINE = b"a planted message that no program prints"


def comparisons(bench: Bench) -> Iterator[Comparison]:
    log = bench.corpus("logs")
    main_job = bench.tfidf("-t", "logs", log, title="tfidf -t logs")
    yield Comparison(f"patterns, {log.name}", bench.tfidf("patterns", log), main_job,
                     functools.partial(counts_every_record, bench.binary, log))

    changed = bench.scratch / "changed.log"
    shutil.copyfile(log, changed)
    with changed.open("ab") as file:
        file.write(b"\n" + PLANTED_LINE + b"\n")
    yield Comparison(f"diff, {log.name} twice", bench.tfidf("diff", log, changed), main_job,
                     finds_only_planted_line)

    yield Comparison(f"patterns in 128M, {log.name}", bench.tfidf("patterns", "-S", "128M", log),
                     bench.tfidf("patterns", log, title="default budget"), same_patterns)


def counts_every_record(binary: Path, log: Path, patterns: Path, _weights: Path) -> str:
    one_term_each = [str(binary), "-f", "log", "-t", "whitespace", "-k", "1", str(log)]
    expected = subprocess.run(one_term_each, capture_output=True, check=True).stdout.count(b"\n")
    with patterns.open("rb") as rows:
        counts = [int(row.split(b"\t")[1]) for row in rows]
    if sum(counts) != expected:
        raise Disagreement(f"the patterns have {sum(counts)} records, not {expected}")
    return f"{expected} records in {len(counts)} patterns"


def finds_only_planted_line(changes: Path, _weights: Path) -> str:
    rows = [row.split(b"\t") for row in changes.read_bytes().splitlines()]
    if [(row[0], row[4]) for row in rows] != [(b"new", PLANTED_LINE)]:
        raise Disagreement(f"diff lists {len(rows)} changes, and not just the planted line")
    return "only the planted line"


def same_patterns(one: Path, other: Path) -> str:
    if one.read_bytes() != other.read_bytes():
        raise Disagreement("the patterns depend on the budget")
    return "the same bytes"
