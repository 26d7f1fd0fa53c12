"""--segmenter builtin, which is the default, and the miner of its patterns."""

import lzma
import os
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from command import counts, failure, output, text
from optional import needs_ipadic, needs_mecab

pytestmark = needs_ipadic

PATTERNS = Path(__file__).parents[3] / "src/japanese_table/patterns.txt.xz"


def terms(*options, document):
    return list(counts(*options, stdin=document)["1"])


def test_a_model_keeps_its_segmenter(tmp_path):
    for options, term in [((), "食べる"), (("--segmenter", "icu"), "べ")]:
        output("fit", *options, "-o", tmp_path / "model", stdin="食べました\n")
        assert f"\t{term}\t" in text("transform", "--model", tmp_path / "model", stdin="食べました\n")


@pytest.mark.parametrize("options", [("--locale", "ja_JP.UTF-8"), ("--locale", "ja", "--keep-case"),
                                     ("--pos", "名詞")])
def test_options_can_say_that_text_without_kana_is_japanese(options):
    assert terms(document="感染者数") == terms("--segmenter", "icu", document="感染者数")
    assert terms(*options, document="感染者数") == ["感染", "者", "数"]


@pytest.mark.parametrize("options, remedy", [
    (("--pos", "名詞", "--segmenter", "icu"), "--segmenter builtin"),
    (("--pos", "名詞", "-t", "sklearn"), "-t words"),
    (("--segmenter", "builtin", "-t", "whitespace"), "-t words"),
    (("--segmenter", "builtin", "--char-ngrams", "2"), "--char-ngrams"),
    (("--mecab-dictionary", "folder"), "--segmenter mecab"),
])
def test_options_without_effect_are_refused(options, remedy):
    assert remedy in failure(*options, stdin="猫が好き\n", status=2)


@pytest.mark.parametrize("query, document", [("下雨", "1"), ("感染者数", "2"), ("増える", "2"),
                                             ('"下雨"', "1"), ('"感染者数"', "2")])
def test_a_query_finds_chinese_and_japanese(query, document):
    hits = text("search", query, "-k", 1, stdin="明天下雨吗\n感染者数が増えた\n朝食は普通でした\n")
    assert hits.split("\t")[1] == document


def test_a_report_marks_the_written_form():
    page = text("search", "美味しい", "-O", "html", stdin="朝食が美味しかった\n部屋は狭い\n")
    assert "<mark>美味しかっ</mark>" in page


@needs_mecab
@pytest.mark.parametrize("name, options, least", [
    ("corpora/japanese.txt.xz", (), 0.97),
    ("samples/tweets-ja.csv", ("--field", "tweet"), 0.955),
])
def test_the_words_agree_with_mecabs(outside_data, name, options, least):
    ours, theirs = (counts(outside_data / name, *options, "--segmenter", segmenter)
                    for segmenter in ("builtin", "mecab"))
    shared = sum((Counter(ours.get(document, {})) & Counter(row)).total()
                 for document, row in theirs.items())
    total = sum(sum(row.values()) for row in (*ours.values(), *theirs.values()))
    print("F1", 2 * shared / total)
    assert 2 * shared / total >= least


@pytest.mark.skipif("TFIDF_MINER" not in os.environ, reason="TFIDF_MINER does not name the miner")
def test_the_miner_makes_the_committed_patterns(outside_data):
    mined = subprocess.run([os.environ["TFIDF_MINER"], os.environ["TFIDF_IPADIC_DIR"],
                            "/var/lib/mecab/dic/ipadic-utf8",
                            outside_data / "corpora/aozora.txt.xz"],
                           check=True, stdout=subprocess.PIPE).stdout
    is_same = mined == lzma.decompress(PATTERNS.read_bytes())  # too long for pytest to explain
    assert is_same
