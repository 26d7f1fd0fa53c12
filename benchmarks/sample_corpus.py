"""Seeded text for the benchmarks that are given no file."""

import itertools
import random
import string
import time
from pathlib import Path

SAMPLE_SIZE = 30_000_000
VOCABULARY_SIZE = 100_000
LOG_KINDS = 300


def write_sample_corpus(path: Path, size: int) -> None:
    """Like short posts: Zipf-distributed words, and ids that never repeat."""
    rng = random.Random(1)
    ranks = range(1, VOCABULARY_SIZE + 1)
    words = [
        "".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 3 + rank.bit_length() // 2)))
        for rank in ranks
    ]
    cumulative = list(itertools.accumulate(1 / rank for rank in ranks))
    with path.open("w") as file:
        while size > 0:
            post = " ".join(rng.choices(words, cum_weights=cumulative, k=rng.randint(5, 30)))
            reference = f" #{rng.getrandbits(40):x}" if rng.random() < 0.3 else ""
            size -= file.write(f"{post.capitalize()}.{reference}\n")


def write_sample_log(path: Path, size: int) -> None:
    """Like a server's log: a few kinds of line are common and most are rare."""
    rng = random.Random(1)
    words = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 9))) for _ in range(500)]
    values = ["{0}", "id={1:08x}", "10.0.{2}.{3}"]

    def kind() -> str:
        parts = rng.sample(words, rng.randint(3, 9)) + rng.sample(values, rng.randint(0, 3))
        rng.shuffle(parts)
        return " ".join([rng.choice(["INFO", "INFO", "INFO", "WARN", "ERROR"]), *parts])

    kinds = [kind() for _ in range(LOG_KINDS)]
    cumulative = list(itertools.accumulate(rank ** -2 for rank in range(1, LOG_KINDS + 1)))
    seconds = 1_700_000_000.0
    with path.open("w") as file:
        while size > 0:
            seconds += rng.random()
            stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
            template, = rng.choices(kinds, cum_weights=cumulative)
            message = template.format(rng.randrange(10_000), rng.getrandbits(32), *rng.randbytes(2))
            size -= file.write(f"{stamp} {message}\n")
