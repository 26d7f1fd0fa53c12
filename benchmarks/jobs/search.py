"""`search` beside the main job, for one query and for 500."""

import functools
import heapq
import itertools
import math
import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement

CHECKED_QUERIES = 5


def comparisons(bench: Bench) -> Iterator[Comparison]:
    tweets = bench.corpus("tweets")
    queries = draw_queries(tweets, 500)
    path = bench.scratch / "queries.txt"
    path.write_text("".join(query + "\n" for query in queries))
    bm25 = ("-p", "bm25", "--keep-links", tweets)
    rows = bench.tfidf(*bm25, title="tfidf -p bm25")

    def same_as_bm25(hits: Path, _: Path) -> str:
        weights = bench.scratch / "bm25.tsv"
        subprocess.run([bench.binary, *bm25, "-o", weights], check=True)
        return same_scores(queries[:1], hits, weights)

    # The target is 0.4 of this side's CPU time.
    yield Comparison(f"one query, {tweets.name}", bench.tfidf("search", queries[0], tweets),
                     bench.tfidf("-p", "sklearn", tweets, title="tfidf -p sklearn"), same_as_bm25)
    yield Comparison(f"500 queries, {tweets.name}",
                     bench.tfidf("search", "--queries", path, tweets), rows,
                     functools.partial(same_scores, queries[:CHECKED_QUERIES]))


def draw_queries(corpus: Path, count: int) -> list[str]:
    """Two to five words from each of some documents, so that common words are common in them."""
    rng = random.Random(0)
    with corpus.open(encoding="utf-8") as lines:
        documents = [re.findall(r"(?<!\S)[a-z]+(?!\S)", line)
                     for line in itertools.islice(lines, 50_000)]
    chosen = rng.choices([words for words in documents if len(words) >= 5], k=count)
    return [" ".join(rng.sample(words, rng.randint(2, 5))) for words in chosen]


def same_scores(queries: list[str], hits: Path, rows: Path) -> str:
    """Adds up the main job's weights for each query, as `search` is meant to."""
    users = defaultdict(list)
    for number, query in enumerate(queries, 1):
        for word in query.split():
            users[word.encode()].append(number)
    sums: defaultdict[int, defaultdict[bytes, float]] = defaultdict(lambda: defaultdict(float))
    with rows.open("rb") as lines:
        for document, term, weight in (line.split(b"\t") for line in lines):
            for number in users.get(term, ()):
                sums[number][document] += float(weight)
    listed = [line.split(b"\t") for line in hits.read_bytes().split(b"\n")[:-1]]
    for number, query in enumerate(queries, 1):
        ours = [float(hit[2]) for hit in listed if int(hit[0]) == number]
        best = heapq.nlargest(10, sums[number].values())
        if len(ours) != len(best) or not all(
                math.isclose(a, b, rel_tol=1e-4) for a, b in zip(ours, best)):
            raise Disagreement(f"the scores for '{query}' are {ours}, not {best}")
    return f"the top scores of {len(queries)} queries"
