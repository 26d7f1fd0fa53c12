"""`keywords` beside the main job, beside scikit-learn, in a small budget and with --where."""

import csv
import math
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from derived_inputs import numbered_lines
from jobs import Bench, Comparison, Disagreement, same_bytes, timed
from jobs.rare import tsv_rows

GROUP_COUNTS = (100, 100_000)
TOP = 10
COPIES = 10  # of 100 MB of tweets, they make 1 GB


def comparisons(bench: Bench) -> Iterator[Comparison]:
    table = bench.scratch / "keyword-groups.csv"
    write_table(bench.corpus("tweets"), table)
    for groups in GROUP_COUNTS:
        yield Comparison(f"keywords, {groups:,} groups",
                         bench.tfidf("keywords", "--group-by", f"of{groups}", table),
                         bench.tfidf("-t", "tweets", table, title="the main job"),
                         same_document_frequencies)

    few = ("keywords", "--group-by", f"of{GROUP_COUNTS[0]}", table)
    yield Comparison("keywords -t sklearn",
                     bench.tfidf(*few, "-t", "sklearn", "--stop-words", "none"),
                     bench.python("sklearn", with_sklearn, table, few[2]), same_scores)
    yield Comparison("keywords --where, keeping a tenth",
                     bench.tfidf(*few, "--where", f"of{GROUP_COUNTS[0]}<10"),
                     bench.tfidf(*few, title="without --where"), same_group_sizes)

    yield Comparison("keywords --ngrams 1-3", bench.tfidf(*few, "--ngrams", "1-3"),
                     bench.tfidf(*few, title="words alone"), same_counts_of_words)

    large = ("keywords", "--group-by", f"of{GROUP_COUNTS[1]}", *[table] * COPIES)
    yield Comparison(f"keywords -S 128M, {COPIES} copies", bench.tfidf(*large, "-S", "128M"),
                     bench.tfidf(*large, "-S", "4G", title="-S 4G"), same_bytes)


def write_table(tweets: Path, path: Path) -> None:
    """Groups are drawn evenly and in no order, which gives the most distinct pairs."""
    rng = random.Random(1)
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow([*(f"of{groups}" for groups in GROUP_COUNTS), "text"])
        for _, line in numbered_lines(tweets):
            if line.strip():
                table.writerow([*map(rng.randrange, GROUP_COUNTS), line])


def with_sklearn(path: str, column: str) -> None:
    import numpy as np
    from scipy.sparse import csr_matrix
    from scipy.special import xlogy
    from sklearn.feature_extraction.text import CountVectorizer

    with timed():
        with open(path, encoding="utf-8", newline="") as file:
            rows = csv.reader(file)
            index = next(rows).index(column)
            keys, texts = zip(*((row[index], row[-1]) for row in rows))
        vectorizer = CountVectorizer(binary=True)
        holds = vectorizer.fit_transform(texts)
        terms = vectorizer.get_feature_names_out()
        names, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        records = len(keys)
        counts = csr_matrix((np.ones(records), (groups, np.arange(records)))) @ holds
        dfs = np.asarray(counts.sum(axis=0)).ravel()
        for name, size, row in zip(names, sizes, counts):
            commoner = row.data * records > dfs[row.indices] * size
            count, columns = row.data[commoner], row.indices[commoner]
            df, rest = dfs[columns], records - size
            cells = ((count, size * df), (size - count, size * (records - df)),
                     (df - count, rest * df), (rest - df + count, rest * (records - df)))
            scores = 2 * sum(xlogy(seen, seen * records / margins) for seen, margins in cells)
            for best in np.lexsort((columns, -scores))[:TOP]:
                sys.stdout.write(f"{name}\t{terms[columns[best]]}\t{scores[best]}\n")


def same_document_frequencies(keywords: Path, weights: Path) -> str:
    """A term's two counts add up to the number of its rows in the main job."""
    dfs: dict[bytes, int] = defaultdict(int)
    for _, term, _ in tsv_rows(weights):
        dfs[term] += 1
    checked = 0
    for _, term, _, count, _, rest_count, _ in tsv_rows(keywords):
        if int(count) + int(rest_count) != dfs[term]:
            raise Disagreement(f"{term.decode()} is in {dfs[term]} documents")
        checked += 1
    if not checked:
        raise Disagreement("keywords listed nothing")
    return f"counts of {checked:,} rows"


def same_scores(ours: Path, other: Path) -> str:
    mine, theirs = ({(row[0], row[1]): float(row[2]) for row in tsv_rows(path)}
                    for path in (ours, other))
    if not mine or mine.keys() != theirs.keys():
        raise Disagreement(f"{len(mine.keys() ^ theirs.keys())} rows are on one side only")
    for key, score in mine.items():
        if not math.isclose(score, theirs[key], rel_tol=1e-5):  # we print six digits
            raise Disagreement(f"{key} scores {score}, not {theirs[key]}")
    return f"terms and scores of {len(mine):,} rows"


def same_counts_of_words(phrases: Path, words: Path) -> str:
    ours, theirs = ({(row[0], row[1]): row[3] for row in tsv_rows(path)}
                    for path in (phrases, words))
    shared = ours.keys() & theirs.keys()
    if not shared or any(ours[key] != theirs[key] for key in shared):
        raise Disagreement("a word that both list has two counts, or there is none")
    return f"counts of {len(shared):,} words"


def same_group_sizes(filtered: Path, whole: Path) -> str:
    kept, sizes = ({int(row[0]): row[4] for row in tsv_rows(path)} for path in (filtered, whole))
    if not kept or kept != {group: size for group, size in sizes.items() if group < 10}:
        raise Disagreement("the groups that pass have other sizes")
    return f"sizes of {len(kept)} groups"
