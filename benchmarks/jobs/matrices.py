"""N-grams into a sparse matrix, beside the plain job."""

import array
import itertools
import zipfile
from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement

TERMS = (("--char-ngrams", "2-5"), ("--char-ngrams", "3"), ("--ngrams", "1-2"))
NPY_HEADER_BYTES = 128
CHECKED_ROWS = 10_000


def comparisons(bench: Bench) -> Iterator[Comparison]:
    tweets = bench.corpus("tweets")
    for terms in TERMS:
        yield Comparison(f"{' '.join(terms)} -O npz, {tweets.name}",
                         bench.tfidf("-p", "sklearn", *terms, "-O", "npz", tweets),
                         bench.tfidf("-p", "sklearn", tweets), sorted_rows)


def integers(matrix: zipfile.ZipFile, name: str, count: int) -> list[int]:
    """The first values of an array, or all if it has fewer."""
    values = array.array("i")
    with matrix.open(f"{name}.npy") as member:
        if b"<i4" not in member.read(NPY_HEADER_BYTES):
            raise Disagreement(f"{name} is too large to check")
        values.frombytes(member.read(count * values.itemsize))
    return values.tolist()


def sorted_rows(ngrams: Path, plain: Path) -> str:
    """A document that has words has n-grams, and their columns ascend."""
    with zipfile.ZipFile(ngrams) as matrix:
        starts = integers(matrix, "indptr", CHECKED_ROWS + 1)
        columns = integers(matrix, "indices", starts[-1])
    rows = [columns[start:end] for start, end in itertools.pairwise(starts)]
    if any(row != sorted(set(row)) for row in rows):
        raise Disagreement("a row's columns do not ascend")
    with plain.open("rb") as lines:
        numbers = (int(line.partition(b"\t")[0]) for line in lines)
        for number in itertools.takewhile(lambda number: number <= len(rows), numbers):
            if not rows[number - 1]:
                raise Disagreement(f"document {number} has words but no n-grams")
    return f"the first {len(rows)} rows are filled and in order"
