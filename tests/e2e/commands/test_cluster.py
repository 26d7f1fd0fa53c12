"""`cluster` as people run it."""

import csv
import random

import numpy
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score
from sklearn.preprocessing import normalize

from command import cells, failure, run, text
from memory import within_budget


def clustered(tmp_path, *args, **options):
    listed = cells(text("cluster", "--assignments", tmp_path / "a", *args, **options))
    return listed, cells((tmp_path / "a").read_text())


def test_each_document_is_nearest_to_its_own_centroid(tmp_path):
    rng = random.Random(1)
    lines = [" ".join(f"w{int(rng.paretovariate(0.4)) % 900}" for _ in range(8))
             for _ in range(2000)]
    listed, assigned = clustered(tmp_path, "--clusters", 7, stdin="\n".join(lines))
    labels = numpy.array([int(cluster) - 1 for _, cluster in assigned])
    vectors = TfidfVectorizer().fit_transform(lines)
    cosines = vectors @ normalize((vectors.T @ numpy.eye(7)[labels]).T).T
    own = cosines[range(len(lines)), labels]
    assert (own >= cosines.max(axis=1) - 1e-5).all()
    sizes = [int(size) for _, size, *_ in listed]
    assert sizes == sorted(sizes, reverse=True) == list(numpy.bincount(labels))
    for number, _, _, doc, line in listed:
        assert line == lines[int(doc) - 1]
        assert own[int(doc) - 1] >= own[labels == int(number) - 1].max() - 1e-5


def test_blank_documents_are_left_out_and_those_without_terms_get_0(tmp_path):
    _, assigned = clustered(tmp_path, "--clusters", 2, stdin="oak elm\n\n?!\nyew\noak\n")
    assert assigned == [["1", "1"], ["3", "0"], ["4", "2"], ["5", "1"]]


def test_too_few_documents_get_a_note():
    done = run("cluster", stdin="oak\nelm\n")
    assert done.stdout == b"1\t1\toak\t1\toak\n2\t1\telm\t2\telm\n"
    assert "2 of the 10" in done.stderr
    assert text("cluster", stdin="") == ""


def test_it_stays_within_the_budget_or_says_so(many_terms):
    assert within_budget(64, "cluster", many_terms, "--assignments", "/dev/null")["spill"] > 0
    assert "--memory" in failure("cluster", many_terms, "--clusters", 500, "-S", "64M")


def test_long_rare_terms_do_not_break_the_budget(tmp_path):
    path = tmp_path / "blobs.txt"
    with path.open("w") as file:
        file.writelines(f"{line:0500} w{line % 70_000}\n" for line in range(140_000))
    assert within_budget(64, "cluster", path, "--clusters", 2)["spill"] > 0


def test_clusters_follow_the_events_of_real_tweets(tmp_path, outside_data):
    path = outside_data / "samples/crises.csv"
    with path.open(newline="") as table:
        events = [row["event"] for row in csv.DictReader(table)]
    scores = []
    for seed in range(5):
        _, assigned = clustered(tmp_path, path, "--clusters", 13, "--seed", seed)
        scores.append(normalized_mutual_info_score(events, [cluster for _, cluster in assigned]))
    assert numpy.mean(scores) >= 0.78
