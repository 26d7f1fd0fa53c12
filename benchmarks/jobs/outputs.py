"""A table for people, and compressed rows, beside the plain job."""

import dataclasses
import filecmp
import functools
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement


def comparisons(bench: Bench) -> Iterator[Comparison]:
    tweets = bench.corpus("tweets")
    job = ("-p", "sklearn", tweets)
    plain = bench.tfidf(*job)
    yield Comparison(f"-k 5 -O table, {tweets.name}", bench.tfidf(*job, "-k", 5, "-O", "table"),
                     plain, same_documents)
    packed = bench.scratch / "rows.tsv.zst"
    packing = dataclasses.replace(bench.tfidf(*job, "-o", packed),
                                  missing="" if shutil.which("zstd") else "zstd")
    yield Comparison(f"-o {packed.name}, {tweets.name}", packing, plain,
                     functools.partial(same_when_unpacked, packed))


def same_documents(table: Path, plain: Path) -> str:
    """Only a document's first line in the table has its number."""
    with table.open("rb") as lines:
        width = next(lines).index(b"doc") + len("doc")
        shown = {line[:width].strip() for line in lines} - {b""}
    with plain.open("rb") as lines:
        if shown != {line.partition(b"\t")[0] for line in lines}:
            raise Disagreement("the two jobs list different documents")
    return f"{len(shown)} documents"


def same_when_unpacked(packed: Path, _stdout: Path, plain: Path) -> str:
    unpacked = packed.with_suffix("")
    subprocess.run(["zstd", "-dqf", packed, "-o", unpacked], check=True)
    if not filecmp.cmp(unpacked, plain, shallow=False):
        raise Disagreement("the outputs differ")
    return f"every byte, in {packed.stat().st_size / plain.stat().st_size:.0%} of the size"
