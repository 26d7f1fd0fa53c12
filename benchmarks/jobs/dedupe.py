"""`dedupe` beside the main job on a whole corpus, and beside SciPy on the start of it."""

import functools
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jobs import Bench, Comparison, Disagreement, timed
from jobs.rare import tsv_rows
from jobs.similar import CHUNK_ROWS, SCORE_TOLERANCE, first_lines

PEER_DOCUMENTS = 50_000
MIN_SCORE = 0.9


def comparisons(bench: Bench) -> Iterator[Comparison]:
    tweets = bench.corpus("tweets")
    listing = bench.tfidf("dedupe", "-O", "tsv", tweets)
    yield Comparison(f"dedupe, {tweets.name}", listing, bench.tfidf(tweets),
                     functools.partial(every_document_is_counted, tweets))
    yield Comparison(f"dedupe as records, {tweets.name}", bench.tfidf("dedupe", tweets), listing,
                     records_are_the_listed_texts)
    start = first_lines(bench, "tweets", PEER_DOCUMENTS)
    yield Comparison(f"dedupe, {start.name}",
                     bench.tfidf("dedupe", "-O", "tsv", "-p", "sklearn", start),
                     bench.python("sklearn", scipy_dedupe, start), same_kept)


def records_are_the_listed_texts(records: Path, listing: Path) -> str:
    with open(records, "rb") as file:
        written = sum(1 for line in file if line.strip())
    listed = sum(1 for _ in tsv_rows(listing))
    if written != listed:
        raise Disagreement(f"{written} records are written, but {listed} are listed")
    return f"{listed:,} kept"


def every_document_is_counted(tweets: Path, kept: Path, _weights: Path) -> str:
    repeats = {document: int(count) for document, count, _ in tsv_rows(kept)}
    with tweets.open("rb") as lines:
        expected = sum(1 for line in lines if line.decode(errors="replace").strip())
    if sum(repeats.values()) != expected:
        raise Disagreement(f"the repeats add up to {sum(repeats.values())}, not {expected}")
    return f"{len(repeats):,} kept stand for all {expected:,}"


def scipy_dedupe(path: str) -> None:
    import numpy
    from sklearn.feature_extraction.text import TfidfVectorizer

    def close_to_each(first: int) -> list[list[int]]:
        product = matrix[first:first + CHUNK_ROWS] @ transposed
        close = numpy.flatnonzero(product.data >= MIN_SCORE - SCORE_TOLERANCE)
        ends = numpy.searchsorted(close, product.indptr[1:-1])
        return [sorted(row.tolist()) for row in numpy.split(product.indices[close], ends)]

    with timed(), open(path, encoding="utf-8", errors="replace", newline="\n") as file:
        documents = file.readlines()
        matrix = TfidfVectorizer().fit_transform(documents)
        transposed = matrix.T.tocsr()
        repeats: dict[int, int] = {}
        with ThreadPoolExecutor(2) as pool:
            chunks = pool.map(close_to_each, range(0, len(documents), CHUNK_ROWS))
            for doc, others in enumerate(row for chunk in chunks for row in chunk):
                if documents[doc].strip():
                    kept = next((other for other in others if other in repeats), doc)
                    repeats[kept] = repeats.get(kept, 0) + 1
        sys.stdout.writelines(f"{doc + 1}\t{count}\n" for doc, count in repeats.items())


def same_kept(ours: Path, theirs: Path) -> str:
    our_rows, their_rows = ({(int(row[0]), int(row[1])) for row in tsv_rows(path)}
                            for path in (ours, theirs))
    if our_rows != their_rows:
        raise Disagreement(f"the first to differ is line {min(our_rows ^ their_rows)[0]}")
    return f"{len(our_rows):,} kept, and their repeats"
