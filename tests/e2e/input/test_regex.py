"""Regular expressions at CRLF line ends, beside Python's re."""

import json
import re
from collections import Counter

import pytest

from command import counts, output

TEXT = "oak\r\nelm 1\r\n\r\n2 ash\ryew\nfir"


def terms(*options):
    return counts("-f", "json", "-O", "tsv", *options, stdin=json.dumps({"text": TEXT}))["1"]


def escaped(term):
    return term.replace("\r", r"\r").replace("\n", r"\n")


@pytest.mark.parametrize("pattern", [
    r"\s\S", r"\W\w+", r"[^a-z]\d", r"\s(\w)", r"k|\s\w", r"\s+", r"(?=(\s\S))",
    r"(?x) \s \S  # a comment",
])
def test_a_match_may_start_between_cr_and_lf(pattern):
    assert terms("--token-pattern", pattern) == Counter(map(escaped, re.findall(pattern, TEXT)))


def test_the_same_holds_for_the_other_patterns():
    assert "elm" not in terms("--ignore-pattern", r"\selm")
    assert r"\nelm" in terms("--keep-pattern", r"\s\Qelm")


def test_no_line_starts_between_cr_and_lf():
    assert "elm" in terms("--token-pattern", r"^\s*\w+")


@pytest.mark.parametrize("pattern", [r"\s\S", r"\w*", r"\w+"])
def test_every_pattern_has_the_first_revision(pattern):
    model = output("fit", "--token-pattern", pattern, "-o", "-", stdin="oak elm\n")
    preamble, frame_head, fields_before = 12, 12, 3
    assert model[preamble + frame_head + fields_before] == 1
