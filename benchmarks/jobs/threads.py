"""The work that many threads add, as user time. It can be measured on any number of cores."""

from collections.abc import Iterator

from jobs import Bench, Comparison, Side, same_bytes


def comparisons(bench: Bench) -> Iterator[Comparison]:
    tweets = bench.corpus("tweets")

    def user_time(threads: int) -> Side:
        job = bench.tfidf("-p", "sklearn", "-j", threads, tweets)
        return Side(f"-j {threads}", f"TIMEFORMAT=$'\\ntimed seconds: %U'; time {job.script}")

    yield Comparison(f"user time of -j 64, {tweets.name}", user_time(64), user_time(2), same_bytes)
