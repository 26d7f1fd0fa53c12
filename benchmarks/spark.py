"""Times tfidf_spark.py beside MLlib on one local cluster of two executors.

    python benchmarks/spark.py --tfidf BINARY FILE

Both weigh words split at white space. Start-up is left out, and both are warmed up on the first
lines of the file. We write every weight to part files, while MLlib only counts its own.
"""

import argparse
import itertools
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyspark.ml.feature import IDF, CountVectorizer, RegexTokenizer
from pyspark.ml.stat import Summarizer
from pyspark.sql import SparkSession

DRIVER = Path(__file__).resolve().parents[1] / "src/spark/tfidf_spark.py"
sys.path.insert(0, str(DRIVER.parent))

from tfidf_spark import weigh  # noqa: E402

EXECUTORS = 2


def start_cluster(split_bytes: int) -> Any:
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="127.0.0.1",
                      PYSPARK_PYTHON=sys.executable)
    spark = SparkSession.builder.master(f"local-cluster[{EXECUTORS},1,3072]").config(map={
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "3g",
        "spark.executor.memory": "3g",
        "spark.ui.enabled": False,
        "spark.ui.showConsoleProgress": False,
        "spark.sql.files.maxPartitionBytes": split_bytes,
    }).getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    spark.sparkContext.addPyFile(str(DRIVER))
    return spark


def run_mllib(spark: Any, corpus: Path) -> tuple[float, int]:
    """The seconds taken, and the number of weights."""
    start = time.perf_counter()
    words = RegexTokenizer(inputCol="value", outputCol="words", pattern=r"(?U)\s+",
                           toLowercase=False).transform(spark.read.text(str(corpus), lineSep="\n"))
    vectorizer = CountVectorizer(inputCol="words", outputCol="counts", vocabSize=2**31 - 1)
    counts = vectorizer.fit(words).transform(words)
    weights = IDF(inputCol="counts", outputCol="weights").fit(counts).transform(counts)
    by_column = weights.select(Summarizer.numNonZeros(weights.weights)).first()[0]
    return time.perf_counter() - start, int(by_column.toArray().sum())


def run_tfidf(spark: Any, corpus: Path, binary: str, scratch: str) -> tuple[float, int]:
    output = Path(tempfile.mkdtemp(dir=scratch), "out")
    start = time.perf_counter()
    weigh(spark, binary, [str(corpus)], str(output), ["-p", "spark", "-t", "whitespace"])
    seconds = time.perf_counter() - start
    weights = 0
    for part in output.glob("part-*"):
        with part.open("rb") as lines:
            weights += sum(not line.endswith(b"\t0\n") for line in lines)
        part.unlink()
    return seconds, weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, metavar="FILE", help="a document on each line")
    parser.add_argument("--tfidf", required=True, metavar="BINARY")
    parser.add_argument("--runs", type=int, default=1, help="the median is shown (default: 1)")
    arguments = parser.parse_args()
    binary = os.path.abspath(arguments.tfidf)

    with tempfile.TemporaryDirectory(dir=os.environ.get("TMPDIR", "/var/tmp")) as scratch:
        sample = Path(scratch, "sample.txt")
        with arguments.corpus.open("rb") as lines:
            sample.write_bytes(b"".join(itertools.islice(lines, 20_000)))
        spark = start_cluster(arguments.corpus.stat().st_size // EXECUTORS + 1)
        jobs: dict[str, Callable[[Path], tuple[float, int]]] = {
            "tfidf_spark.py": lambda corpus: run_tfidf(spark, corpus, binary, scratch),
            f"MLlib {spark.version}": lambda corpus: run_mllib(spark, corpus),
        }
        results = []
        for name, job in jobs.items():
            job(sample)
            seconds, weights = zip(*(job(arguments.corpus) for _ in range(arguments.runs)))
            results.append((statistics.median(seconds), weights[0]))
            print(f"{name:<16}{results[-1][0]:8.2f} s{weights[0]:>14,} non-zero weights")
        spark.stop()

    (our_seconds, our_weights), (their_seconds, their_weights) = results
    print(f"MLlib takes {their_seconds / our_seconds:.1f} times as long")
    if our_weights != their_weights:
        sys.exit("the two disagree on the number of weights")


if __name__ == "__main__":
    main()
