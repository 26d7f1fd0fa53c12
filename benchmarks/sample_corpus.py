"""Seeded text that behaves like short posts: Zipf-distributed words, and ids that never repeat."""

import itertools
import random
import string
from pathlib import Path

VOCABULARY_SIZE = 100_000


def write_sample_corpus(path: Path, size: int) -> None:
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
