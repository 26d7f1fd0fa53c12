"""A `--where` that keeps one record in twenty, beside the same job on all the records."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement

KEPT_EVERY = 20
COUNTS = ("--tf", "count", "--idf", "none", "--norm", "none")


def comparisons(bench: Bench) -> Iterator[Comparison]:
    table, lines = bench.scratch / "where.csv", bench.scratch / "where.jsonl"
    write_records(bench.corpus("tweets"), table, lines)
    for path in (table, lines):
        yield Comparison(f"--where, {path.name}", bench.tfidf(*COUNTS, "--where", "lang=en", path),
                         bench.tfidf(*COUNTS, path, title="tfidf, all records"), same_kept_rows)


def write_records(corpus: Path, table: Path, lines: Path) -> None:
    with (corpus.open(encoding="utf-8", errors="replace", newline="\n") as texts,
          table.open("w", encoding="utf-8", newline="") as table_file,
          lines.open("w", encoding="utf-8") as lines_file):
        rows = csv.DictWriter(table_file, ["lang", "text"])
        rows.writeheader()
        for number, text in enumerate(texts, 1):
            record = {"lang": "fr" if number % KEPT_EVERY else "en", "text": text.rstrip("\n")}
            rows.writerow(record)
            print(json.dumps(record, ensure_ascii=False), file=lines_file)


def same_kept_rows(kept: Path, everything: Path) -> str:
    """Raw counts do not depend on other documents, so the kept ones have the same rows."""
    with everything.open("rb") as rows:
        expected = [row for row in rows if int(row.partition(b"\t")[0]) % KEPT_EVERY == 0]
    if not expected or kept.read_bytes() != b"".join(expected):
        raise Disagreement(f"the rows are not those of every {KEPT_EVERY}th document")
    return f"{len(expected)} rows"
