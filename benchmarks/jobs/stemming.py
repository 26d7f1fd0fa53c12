"""`--stem english` beside the plain job."""

from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement


def comparisons(bench: Bench) -> Iterator[Comparison]:
    for name in ("logs", "tweets", "news"):
        corpus = bench.corpus(name)
        yield Comparison(f"--stem english, {corpus.name}", bench.tfidf("--stem", "english", corpus),
                         bench.tfidf(corpus, title="tfidf"), fewer_terms)


def documents_and_terms(path: Path) -> tuple[set[bytes], set[bytes]]:
    documents, terms = set(), set()
    with path.open("rb") as lines:
        for line in lines:
            document, term, _ = line.split(b"\t")
            documents.add(document)
            terms.add(term)
    return documents, terms


def fewer_terms(stemmed: Path, plain: Path) -> str:
    """Stemming joins terms, and leaves no document without any."""
    stemmed_documents, stems = documents_and_terms(stemmed)
    documents, words = documents_and_terms(plain)
    if stemmed_documents != documents:
        raise Disagreement("the two jobs list different documents")
    if len(stems) >= len(words):
        raise Disagreement(f"{len(words)} words gave {len(stems)} stems")
    return f"{len(stems)} stems of {len(words)} words"
