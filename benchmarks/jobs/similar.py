"""`similar` beside scikit-learn with a chunked SciPy product on two threads.

The peer's time grows with the square of the documents, so only the start of each corpus is used.
"""

import itertools
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jobs import Bench, Comparison, Disagreement, timed

DOCUMENTS = {"tweets": 152_364, "news": 19_043}
CASES = [("tweets", "all", 0.8), ("tweets", "all", 0.5), ("news", "all", 0.8), ("tweets", "10", 0)]
CHUNK_ROWS = 250
SCORE_TOLERANCE = 1e-9


def comparisons(bench: Bench) -> Iterator[Comparison]:
    for kind, top, min_score in CASES:
        path = first_lines(bench, kind, DOCUMENTS[kind])
        options = ["-k", top, "--min-score", str(min_score)]
        yield Comparison(f"similar {' '.join(options)}, {path.name}",
                         bench.tfidf("similar", "-p", "sklearn", *options, path),
                         bench.python("sklearn", scipy_neighbours, path, top, min_score),
                         same_neighbours)


def first_lines(bench: Bench, kind: str, count: int) -> Path:
    path = bench.scratch / f"first-{count}-{kind}.txt"
    with bench.corpus(kind).open("rb") as lines:
        path.write_bytes(b"".join(itertools.islice(lines, count)))
    return path


def scipy_neighbours(path: str, top: str, min_score: str) -> None:
    import numpy
    from sklearn.feature_extraction.text import TfidfVectorizer

    def lines_of_chunk(first: int) -> str:
        product = matrix[first:first + CHUNK_ROWS] @ transposed
        lines = []
        for doc, (begin, end) in enumerate(itertools.pairwise(product.indptr), first):
            others, scores = product.indices[begin:end], product.data[begin:end]
            bar = float(min_score) - SCORE_TOLERANCE
            if top != "all" and len(scores) > int(top) + 1:  # one more, for the document itself
                place = len(scores) - int(top) - 1
                bar = max(bar, numpy.partition(scores, place)[place] - SCORE_TOLERANCE)
            close = numpy.flatnonzero(scores >= bar)
            close = close[others[close] != doc]
            close = close[numpy.lexsort((others[close], -scores[close].round(12)))]
            for at in close if top == "all" else close[:int(top)]:
                lines.append(f"{doc + 1}\t{others[at] + 1}\t{scores[at]:.6g}\n")
        return "".join(lines)

    with timed(), open(path, encoding="utf-8", errors="replace", newline="\n") as documents:
        matrix = TfidfVectorizer().fit_transform(documents)
        transposed = matrix.T.tocsr()
        with ThreadPoolExecutor(2) as pool:
            sys.stdout.writelines(pool.map(lines_of_chunk, range(0, matrix.shape[0], CHUNK_ROWS)))


def same_neighbours(ours: Path, theirs: Path) -> str:
    """Two neighbours whose scores differ only by rounding may take each other's place."""
    pairs = swapped = 0
    with ours.open() as our_lines, theirs.open() as their_lines:
        for our_line, their_line in itertools.zip_longest(our_lines, their_lines,
                                                          fillvalue="none none 0"):
            our_doc, our_other, our_score = our_line.split()
            their_doc, their_other, their_score = their_line.split()
            if our_doc != their_doc or abs(float(our_score) - float(their_score)) > 2e-6:
                raise Disagreement(f"we list {our_line.split()}, and SciPy {their_line.split()}")
            pairs += 1
            swapped += our_other != their_other
    if swapped > pairs // 10_000:
        raise Disagreement(f"{swapped} of {pairs} pairs have another neighbour")
    return f"{pairs - swapped:,} of {pairs:,} pairs"
