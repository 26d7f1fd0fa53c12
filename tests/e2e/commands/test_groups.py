"""--group-by and --group-pattern."""

import json
import random
from math import log10

import pytest

from command import RAW_COUNTS, counts, output, parse_rows, run, weights
from corpus import as_lines, documents

VISITS = "site,text\npond,heron reed\nwood,owl reed\npond,heron\n"


def test_groups_sum_their_records_and_idf_counts_groups():
    assert weights("-f", "csv", "--group-by", "site", stdin=VISITS) == {
        "pond": pytest.approx({"heron": 2 / 3 * log10(2), "reed": 0}),
        "wood": pytest.approx({"owl": log10(2) / 2, "reed": 0}),
    }


def test_no_ngram_spans_two_records():
    rows = counts("-f", "csv", "--group-by", "site", "--ngrams", 2, stdin=VISITS)
    assert rows["pond"] == {"heron reed": 1}


def test_captures_in_the_text_are_joined_by_a_space():
    options = ["--group-pattern", r"^(\w+)/(\d\d)", "--ignore-pattern", r"^\S+"]
    rows = counts(*options, stdin="b/14:10 owl\na/09:30 lark\nb/14:55 owl\n")
    assert list(rows.items()) == [("b 14", {"owl": 2}), ("a 09", {"lark": 1})]


def test_a_record_with_no_key_is_left_out_with_a_warning():
    records = '{"site":"pond","text":"heron"}\n{"text":"owl"}\n'
    done = run("-f", "json", "--group-by", "site", *RAW_COUNTS, stdin=records)
    assert (done.returncode, parse_rows(done.stdout.decode())) == (0, {"pond": {"heron": 1}})
    assert " 1 " in done.stderr


@pytest.mark.parametrize("seed, size, options", [
    (1, 300, []), (2, 300, ["-p", "sklearn", "-O", "npz"]), (3, 300, ["-p", "bm25", "-k", 3]),
    (4, 300, ["--min-df", 2, "--tf", "augmented"]), (5, 30_000, ["--norm", "l2", "-S", "64M"]),
])
def test_grouping_equals_joining_first(fit, seed, size, options):
    rng = random.Random(seed)
    records = [(f"g{rng.randrange(size // 4)}", text) for text in documents(seed, size)]
    groups = {}
    for key, text in records:
        groups.setdefault(key, []).append(text)

    def as_json(pairs):
        return as_lines(json.dumps({"key": key, "text": text}) for key, text in pairs)

    apart = as_json(records)
    joined = as_json((key, " ".join(texts).strip()) for key, texts in groups.items())
    common = ["-f", "json", "--precision", "full", *options]
    expected = output(*common, "--id", "key", stdin=joined).split(b"\n")
    assert output(*common, "--group-by", "key", stdin=apart).split(b"\n") == expected

    tokenizer = ["-t", "sklearn"] if "sklearn" in options else []
    model = fit(apart, "-f", "json", "--group-by", "key", *tokenizer)
    transformed = output("transform", "--model", model, *common, "--group-by", "key", stdin=apart)
    assert transformed.split(b"\n") == expected
