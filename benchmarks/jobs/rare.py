"""`rare` beside the main job, which reads the same terms and only weighs them.

To add a benchmark, add one file like this to the folder; nothing else needs to change.
`./dev bench --jobs NAME` imports jobs/NAME.py and runs each Comparison that its function
`comparisons` yields:

- `bench.corpus("logs")`, "tweets" or "news" is the input, and `bench.scratch` takes derived files.
- Each side comes from `bench.tfidf`, `bench.program` or `bench.python`, or is a `Side` with any
  line of bash. A peer in Python is a function in the same file, which imports the peer and does
  its work inside `with timed():`. A comparison whose peer is not installed is skipped.
- Both sides run once with stdout in a file, and the check compares the two files. Then they are
  timed in turns, with stdout discarded.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement


def comparisons(bench: Bench) -> Iterator[Comparison]:
    log = bench.corpus("logs")
    yield Comparison(f"rare, {log.name}", bench.tfidf("rare", log),
                     bench.tfidf("-t", "logs", log, title="tfidf -t logs"), same_repeats)


def tsv_rows(path: Path) -> Iterator[list[bytes]]:
    with path.open("rb") as lines:
        yield from (line.split(b"\t") for line in lines)


def same_repeats(rare: Path, weights: Path) -> str:
    """`rare` tells how many documents have each listed one's terms, and so do the weights."""
    listed = {document: int(repeats) for document, _, repeats, _ in tsv_rows(rare)}
    if not listed:
        raise Disagreement("rare listed nothing")
    repeats_of: Counter[frozenset[bytes]] = Counter()
    terms_of = {}
    for document, rows in itertools.groupby(tsv_rows(weights), key=lambda row: row[0]):
        terms = frozenset(term for _, term, _ in rows)
        repeats_of[terms] += 1
        if document in listed:
            terms_of[document] = terms
    for document, repeats in listed.items():
        expected = repeats_of[terms_of.get(document, frozenset())]
        if repeats != expected:
            raise Disagreement(f"line {document.decode()} has {expected} repeats, not {repeats}")
    return f"repeats of {len(listed)} lines"
