"""Small input that grows on its way through: it is counted, or refused by name."""

import json
import random
import string

import pytest

from command import failure, output

SMALL_BUDGET = ("-S", "64M")


@pytest.mark.parametrize("option", ["--id", "--group-by"])
def test_a_field_that_one_record_lends_to_thousands(option):
    record = json.dumps({"id": "x" * 50_000, "data": [{"t": "a"}] * 3000})
    message = failure("--field", "data[].t", option, "id", *SMALL_BUDGET, stdin=record)
    assert "stdin:1:" in message and "--memory" in message


def test_ngrams_of_huge_words():
    words = " ".join(f"{number}{'x' * 100_000}" for number in range(40))
    message = failure("--ngrams", "1-16", *SMALL_BUDGET, stdin=f"ok\n{words}\n")
    assert "stdin:2:" in message and "--memory" in message


def test_a_run_that_folding_makes_six_times_longer():
    message = failure(*SMALL_BUDGET, stdin="㌖" * 1_300_000)
    assert "stdin:1:" in message and "--memory" in message


@pytest.mark.parametrize("options", [
    ("--char-ngrams", 16), ("--token-pattern", ".", "--ngrams", 16),
])
def test_short_lines_with_no_repeated_ngram_are_never_refused(options):
    choose = random.Random(1).choices
    lines = "".join("".join(choose(string.ascii_lowercase, k=200)) + "\n" for _ in range(2000))
    rows = [output(*options, "-k", 1, "-j", j, *SMALL_BUDGET, stdin=lines) for j in (1, 8)]
    assert rows[0] == rows[1] and rows[0].count(b"\n") == 2000
