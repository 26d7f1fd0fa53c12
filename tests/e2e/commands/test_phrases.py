"""Phrases in `keywords` and `cluster`, and the records that `keywords` shows."""

import collections
import random

import pytest

from command import cells, output, text
from memory import within_budget
from optional import needs_ipadic

VERBS = "watch hear read skip recall praise".split()
NEWS = [f"{verb} the State of the Union" for verb in VERBS]
FOOD = [f"soup {kind}" for kind in "leek corn bean fish beet miso".split()]


def table_of(**groups):
    return "kind,text\n" + "".join(f"{kind},{line}\n" for kind in groups for line in groups[kind])


def keywords(table, *args):
    return cells(text("keywords", "-f", "csv", "--group-by", "kind", *args, stdin=table))


def terms_of(first, *args, rest=FOOD):
    return [row[1] for row in keywords(table_of(a=first, b=rest), *args) if row[0] == "a"]


@pytest.mark.parametrize("args", [[], ["--stop-words", "english"],
                                  ["--stop-words", "none", "--min-length", 4]])
def test_a_phrase_keeps_its_inner_words_and_is_listed_once(args):
    terms = terms_of(NEWS, "--ngrams", "1-4", *args)
    assert terms == ["state of the union", *sorted(VERBS)]
    clusters = cells(text("cluster", "--clusters", 2, "--ngrams", "1-4", "-k", 2, *args,
                          stdin="\n".join(NEWS + FOOD)))
    assert [row[2] for row in clusters] == ["state of the union, hear", "soup, bean"]


def test_a_word_that_scores_far_higher_stands_for_its_phrases():
    lines = ["oak tree"] * 3 + [f"oak {verb}" for verb in VERBS]
    assert terms_of(lines, "--ngrams", "1-2", "-k", 2) == ["oak", "tree"]


def test_phrases_that_share_a_word_but_not_their_records_are_both_listed():
    assert terms_of(["red kite", "red wine"] * 3, "--ngrams", "2") == ["red kite", "red wine"]


def test_a_repeated_post_takes_one_row():
    post = " ".join(f"w{number:02}" for number in range(30))
    terms = terms_of([post] * 9 + ["oak", "elm"] * 3, "--ngrams", "1-3", "-k", 3)
    assert terms == ["w00 w01 w02", "elm", "oak"]


def random_groups(seed, size):
    rng = random.Random(seed)
    words = [f"w{number}" for number in range(40)] + ["of", "the"] * 4
    sayings = [rng.choices(words, k=rng.randint(1, 6)) for _ in range(60)]
    return {f"g{group}": [" ".join(sum(rng.choices(sayings[group * 10:][:30], k=3), []))
                          for _ in range(size)] for group in range(4)}


@pytest.mark.parametrize("seed", range(3))
def test_no_listed_term_is_in_nearly_all_records_of_one_that_shares_a_word(seed):
    groups = random_groups(seed, 150)
    groups["g0"].append("w1 of w2 " * 4000)  # longer than the line that holds a record's words
    listed = collections.defaultdict(dict)
    for group, term, _, count, *_ in keywords(table_of(**groups), "--ngrams", "1-4", "-k", 25,
                                              "--stop-words", "english"):
        words = term.split()
        assert not {words[0], words[-1]} & {"of", "the"}
        holders = {at for at, line in enumerate(groups[group]) if f" {term} " in f" {line} "}
        assert len(holders) == int(count)
        for other, others in listed[group].items():
            if set(words) & set(other.split()):
                assert len(holders & others) < 0.8 * min(len(holders), len(others))
        listed[group][term] = holders
    assert [len(terms) > 5 for terms in listed.values()] == [True] * 4


def test_the_shown_record_is_a_typical_one_of_the_group():
    table = ("kind,who,text\na,ann,late\nb,bo,late train\nb,cy,thanks\nb,cy,thanks\n"
             "a,di,late for my own birthday party\na,ed,late train again\na,flo,train late again\n")
    rows = keywords(table, "--show", "who,text", "-k", 3, "--stop-words", "none")
    assert [row[:7] for row in rows] == keywords(table, "-k", 3, "--stop-words", "none")
    assert [[row[1], *row[7:]] for row in rows if row[1] in ("late", "thanks")] == [
        ["late", "ed", "late train again"], ["thanks", "cy", "thanks"]]


@pytest.mark.parametrize("args", [["--hash", 64], ["--vocabulary", "words"]])
def test_examples_are_found_when_columns_are_not_in_byte_order(tmp_path, args):
    (tmp_path / "words").write_text("yew\noak\nelm\n")
    rows = cells(text("keywords", "--group-pattern", "^.", "--show", "text", *args, cwd=tmp_path,
                      stdin="elm\nyew\noak\n"))
    assert [row[7] for row in rows] == ["elm", "yew", "oak"]


@pytest.mark.parametrize("args", [["keywords", "--group-by", "kind", "--show", "text"],
                                  ["cluster", "--clusters", 4]])
def test_neither_threads_nor_memory_change_the_rows(tmp_path, args):
    (tmp_path / "in.csv").write_text(table_of(**random_groups(7, 25_000)))
    line = [*args, "--ngrams", "1-3", tmp_path / "in.csv"]
    assert output(*line, "-j", 1, "-S", "64M") == output(*line, "-j", 4)
    within_budget(64, *line)


@needs_ipadic
def test_japanese_phrases_are_spelled_as_they_were_written():
    rest = ["朝食が美味しい"] * 6
    parking = [f"駐車場が{ending}" for ending in "広い 狭い 遠い 近い 高い 安い".split()]
    assert terms_of(parking, "--ngrams", "1-2", "-k", 1, rest=rest) == ["駐車場"]
    assert terms_of(["壊れた橋、地震"] * 3, "--ngrams", "1-4", rest=rest) == ["地震", "壊れた橋"]
    lines = "駐車場が広い\n場に駐車する\n"
    assert cells(text("search", '"駐車場"', stdin=lines))[0][1::2] == ["1", "駐車場が広い"]
    assert len(cells(text("search", '"駐車場"', stdin=lines))) == 1
