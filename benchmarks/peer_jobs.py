"""usage: peer_jobs.py PEER [FILE]

Does the work of `tfidf -p sklearn` with a peer, in that peer's own interpreter, and prints the
count of weights and the time without imports. The result stays in memory: no peer pays for
output. Without FILE, it only prints the peer's version.
"""

import importlib
import re
import subprocess
import sys
import time
from typing import Any, Callable, Iterator, TextIO

TERM = r"[\pL\pN_][\pL\pN_]+"


def open_lines(path: str) -> TextIO:
    return open(path, encoding="utf-8", errors="replace", newline="\n")


def scikit_learn(text: Any, path: str, **arguments: Any) -> int:
    with open_lines(path) as lines:
        return int(text.TfidfVectorizer(**arguments).fit_transform(lines).nnz)


def scikit_learn_bigrams(text: Any, path: str) -> int:
    return scikit_learn(text, path, ngram_range=(1, 2), min_df=2)


def mecab(text: Any, path: str) -> int:
    command = ["mecab", "-Owakati", "--input-buffer-size=1048576", path]
    spaced = subprocess.run(command, capture_output=True, check=True).stdout
    lines = spaced.decode(errors="replace").split("\n")[:-1]
    return int(text.TfidfVectorizer(analyzer=str.split).fit_transform(lines).nnz)


def gensim(library: Any, path: str) -> int:
    pattern = re.compile(r"\w{2,}")

    def tokenized() -> Iterator[list[str]]:
        with open_lines(path) as lines:
            for line in lines:
                yield pattern.findall(line.lower())

    # Two streaming passes, which is how gensim is meant to be used; pruning would lose counts.
    vocabulary = library.corpora.Dictionary(tokenized(), prune_at=None)
    rows = library.models.TfidfModel(dictionary=vocabulary)[map(vocabulary.doc2bow, tokenized())]
    # gensim leaves out the weight, 0, of a term that is in every document.
    left_out: int = sum(df for df in vocabulary.dfs.values() if df == vocabulary.num_docs)
    return sum(map(len, rows)) + left_out


def duckdb(library: Any, path: str) -> int:
    database = library.connect()
    database.execute("SET enable_progress_bar = false")
    database.execute(
        """CREATE TABLE documents AS FROM read_csv($path, columns = {line: 'TEXT'},
           delim = e'\\x1f', quote = '', header = false, auto_detect = false,
           strict_mode = false)""",
        {"path": path},
    )
    database.execute(f"""
        CREATE TABLE tf AS
        SELECT id, word, count(*) AS occurrences
        FROM (SELECT rowid AS id, unnest(regexp_extract_all(lower(line), '{TERM}')) AS word
              FROM documents)
        GROUP BY id, word""")
    (size,) = database.execute("SELECT count(*) FROM documents").fetchone()
    (weights,) = database.execute(f"""
        CREATE TABLE tfidf AS
        WITH rarity AS (
            SELECT word, 1 + ln({size + 1} / (count(*) + 1)) AS factor FROM tf GROUP BY word
        ), scaled AS (
            SELECT id, word, occurrences * factor AS weight FROM tf NATURAL JOIN rarity
        ), lengths AS (
            SELECT id, sqrt(sum(weight * weight)) AS length FROM scaled GROUP BY id
        )
        SELECT id, word, weight / length FROM scaled NATURAL JOIN lengths""").fetchone()
    return int(weights)


def polars(library: Any, path: str) -> int:
    column = library.col
    documents = library.read_csv(
        path, has_header=False, separator="\x1f", quote_char=None, encoding="utf8-lossy",
        schema={"line": library.String}, truncate_ragged_lines=True,
    )
    words = column("line").str.to_lowercase().str.extract_all(TERM)
    rarity = 1 + ((documents.height + 1) / (library.len().over("word") + 1)).log()
    weight = column("weight")
    return len(
        documents.lazy()
        .with_row_index("id")
        .select("id", word=words)
        .explode("word")
        .drop_nulls("word")
        .cast({"word": library.Categorical})
        .group_by("id", "word")
        .agg(weight=library.len())
        .with_columns(weight * rarity)
        .with_columns(weight / (weight * weight).sum().over("id").sqrt())
        .collect()
    )


VECTORIZERS = "sklearn.feature_extraction.text"
JOBS: dict[str, tuple[str, Callable[[Any, str], int]]] = {
    "sklearn": (VECTORIZERS, scikit_learn),
    "sklearn-bigrams": (VECTORIZERS, scikit_learn_bigrams),
    "mecab": (VECTORIZERS, mecab),
    "gensim": ("gensim", gensim),
    "duckdb": ("duckdb", duckdb),
    "polars": ("polars", polars),
}


def main(peer: str, path: str = "") -> None:
    module_name, job = JOBS[peer]
    module = importlib.import_module(module_name)
    print("version:", sys.modules[module_name.partition(".")[0]].__version__)
    if path:
        start = time.perf_counter()
        print("weights:", job(module, path))
        print("seconds:", time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
