"""`-k 5` beside the plain job, which writes more rows."""

import heapq
import itertools
from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement

TOP = 5


def comparisons(bench: Bench) -> Iterator[Comparison]:
    for name in ("logs", "tweets", "news"):
        corpus = bench.corpus(name)
        yield Comparison(f"-k {TOP}, {corpus.name}", bench.tfidf("-k", TOP, corpus),
                         bench.tfidf(corpus, title="tfidf"), heaviest_weights)


def weights_by_document(path: Path) -> Iterator[tuple[bytes, list[float]]]:
    with path.open("rb") as lines:
        rows = (line.split(b"\t") for line in lines)
        for document, cells in itertools.groupby(rows, key=lambda row: row[0]):
            yield document, [float(cell[2]) for cell in cells]


def heaviest_weights(top: Path, plain: Path) -> str:
    expected = ((document, heapq.nlargest(TOP, weights))
                for document, weights in weights_by_document(plain))
    for listed, heaviest in itertools.zip_longest(weights_by_document(top), expected):
        if listed != heaviest:
            raise Disagreement(f"{listed} stands for {heaviest}")
    return "each document's heaviest weights"
