"""`cluster` beside scikit-learn's TfidfVectorizer and KMeans."""

import functools
import subprocess
from collections.abc import Iterator
from pathlib import Path

from jobs import Bench, Comparison, Disagreement

CLUSTERS = 20
OPTIONS = ["--stop-words", "english", "--min-df", "2"]


def comparisons(bench: Bench) -> Iterator[Comparison]:
    tweets = bench.corpus("tweets")
    ours = bench.tfidf("cluster", "--clusters", CLUSTERS, *OPTIONS, tweets)
    yield Comparison(f"{CLUSTERS} clusters, {tweets.name}", ours,
                     bench.python("sklearn", with_kmeans, tweets),
                     functools.partial(as_tight, bench, tweets))


def with_kmeans(path: str) -> None:
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfVectorizer

    with open(path, encoding="utf-8", newline="\n") as lines:
        vectors = TfidfVectorizer(stop_words="english", min_df=2).fit_transform(lines)
    labels = KMeans(CLUSTERS, n_init=1, random_state=0).fit_predict(vectors)
    print("\n".join(map(str, labels)))


def as_tight(bench: Bench, corpus: Path, _listing: Path, labels: Path) -> str:
    """Two runs of k-means never agree, so both are scored on the same vectors instead."""
    import numpy
    import scipy.sparse

    matrix, assigned = bench.scratch / "vectors.npz", bench.scratch / "assignments.tsv"
    for arguments in (["-p", "sklearn", "-t", "words", "-o", str(matrix)],
                      ["cluster", "--clusters", str(CLUSTERS), "--assignments", str(assigned)]):
        subprocess.run([str(bench.binary), *arguments, *OPTIONS, str(corpus)], check=True,
                       stdout=subprocess.DEVNULL)
    vectors = scipy.sparse.load_npz(matrix)
    our_labels = numpy.zeros(vectors.shape[0], int)
    documents, clusters = numpy.loadtxt(assigned, int, unpack=True)
    our_labels[documents - 1] = clusters
    cosines = []
    for found in our_labels, numpy.loadtxt(labels, int):
        members = scipy.sparse.csr_matrix((numpy.ones(len(found)), (found, range(len(found)))))
        cosines.append(numpy.linalg.norm((members @ vectors).toarray(), axis=1).sum() / len(found))
    verdict = f"mean cosine to the centroid {cosines[0]:.3f} against {cosines[1]:.3f}"
    if cosines[0] < 0.98 * cosines[1]:
        raise Disagreement(verdict)
    return verdict
