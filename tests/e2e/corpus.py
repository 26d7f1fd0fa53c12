"""Seeded documents for the tests."""

import itertools
import random

SYLLABLES = "ka lo mi zu ter ban ox é ñu Straß ΟΣ ж Я _ 7 42 İ 語".split()
PLAIN_SYLLABLES = SYLLABLES[:9]
SEPARATORS = [" "] * 8 + [", ", ". ", "-", "'", "\t", " — ", "!"]


def documents(seed, count, syllables=SYLLABLES, separators=SEPARATORS):
    """Zipf-distributed words; a few documents are empty or hold no word."""
    rng = random.Random(seed)
    words = ["".join(rng.choices(syllables, k=rng.randint(1, 3))) for _ in range(count * 2)]
    cumulative = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def document():
        if rng.random() < 0.06:
            return rng.choice(["", "  ", "?!"])
        chosen = rng.choices(words, cum_weights=cumulative, k=rng.randint(1, 25))
        return "".join(word + rng.choice(separators) for word in chosen)

    return [document() for _ in range(count)]


def plain_documents(seed, count):
    """Documents that every tokenizer but `sklearn` cuts as `str.split` does."""
    return [line.strip("?!") for line in documents(seed, count, PLAIN_SYLLABLES, [" "])]


def many_term_documents():
    """1.2 million distinct terms, more than 64M can hold, some of which recur far apart."""
    rng = random.Random(1)
    for line in range(120_000):
        fresh = " ".join(f"term{line * 10 + i:07d}x" for i in range(10))
        yield f"{fresh} term{rng.randrange(1_200_000):07d}x common{line % 97}"


def as_lines(texts):
    return "".join(text + "\n" for text in texts)
