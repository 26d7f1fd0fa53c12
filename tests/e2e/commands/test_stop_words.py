"""--stop-words, and the defaults that keywords and cluster have for their terms."""

import re

import pytest

from command import cells, counts, run, text

ENGLISH = "many will die in the war and it is not over"
GERMAN = "das ist nicht der Hund und die Katze war auch hier für sich"
SPANISH = "el gato que vive en la casa y come por una ventana con su gato"
CHINESE = "我们的 猫 是 很 可爱 了 你 没有 狗"
KOREAN = "그리고 이 고양이 그 집 더 또 있다"


def keywords(lines, *options):
    """The keywords of the lines against a group that has no words in common, and the languages."""
    records = "".join(f"a\t{line}\n" for line in lines) + "b\tzzz\n"
    done = run("keywords", "-f", "tsv", "--group-by", "kind", "-k", 99, "--stats", *options,
               stdin="kind\ttext\n" + records)
    assert done.returncode == 0
    languages = re.search(r"^stop lists: \d+ \((.*)\)$", done.stderr, re.MULTILINE)
    terms = {row[1] for row in cells(done.stdout.decode()) if row[0] == "a"}
    return terms, languages and languages[1]


def test_only_the_languages_that_are_present_lose_their_words():
    assert keywords([ENGLISH] * 3) == ({"die", "war"}, "english")
    assert keywords([GERMAN] * 3) == ({"hund", "katze"}, "german")
    assert keywords(["oak elm"]) == ({"oak", "elm"}, "none")
    assert keywords([KOREAN]) == ({"고양이", "집"}, "korean")
    assert keywords([CHINESE]) == ({"猫", "可爱", "狗"}, "chinese")


def test_a_small_language_takes_no_common_word_from_a_large_one():
    terms, languages = keywords([ENGLISH] * 200 + [SPANISH] * 9 + [GERMAN] * 4)
    assert languages == "english, spanish, german"
    assert terms == {"die", "war", "gato", "vive", "casa", "come", "ventana", "hund", "katze"}


def test_foreign_names_make_no_language():
    assert keywords([ENGLISH] * 200 + ["Du Pont et al pour at 9 EST"] * 5)[1] == "english"


@pytest.mark.parametrize("options, terms", [
    (["--keep-case"], {"Storm", "coast"}),
    (["--ngrams", "1-4"], {"storm is on coast"}),  # its words are not listed again
    (["--ngrams", "4"], {"storm is on coast"}),
])
def test_auto_follows_the_term_options(options, terms):
    assert keywords(["RT The Storm is on coast and it was in the"], *options) == (terms, "english")


@pytest.mark.parametrize("options", [["--stop-words", "none"], ["--stop-words", "french"],
                                     ["-t", "logs"], ["--token-pattern", r"\w+"]])
def test_auto_gives_way(options):
    terms, languages = keywords([ENGLISH], *options)
    assert "the" in terms and languages is None


def test_languages_take_commas():
    assert counts("--stop-words", "english,spanish", stdin="the el gato\n") == {"1": {"gato": 1}}


@pytest.mark.parametrize("args, remedy", [(["--stop-words", "auto"], "name the languages"),
                                          (["cluster", "--keep-links"], "add -t words")])
def test_an_option_that_cannot_act_is_refused(args, remedy):
    done = run(*args, stdin="oak\n")
    assert done.returncode == 2 and remedy in done.stderr


def test_a_report_names_the_languages():
    page = text("cluster", "--clusters", 1, "-O", "html", stdin=f"{ENGLISH}\n" * 2 + SPANISH)
    assert "english, spanish" in page


def test_cluster_leaves_out_handles_and_numbers_unless_a_tokenizer_is_named():
    def terms(*options):
        post = "@ann #oak 2026 b52 https://t.co/x\n"
        return cells(text("cluster", "--clusters", 1, *options, stdin=post))[0][2]

    assert terms() == "#oak, b52"
    assert terms("-t", "tweets") == "#oak, 2026, @ann, b52"


def test_numbers_go_from_text_that_is_mainly_japanese():
    japanese = "2011年にホテルのロビーでパンとケーキを3個食べた"
    terms, _ = keywords([japanese] * 3)
    assert "ホテル" in terms and not {"2011", "3"} & terms
    assert "2011" in keywords([ENGLISH] * 9 + [japanese])[0]


def test_a_phrase_neither_starts_nor_ends_with_a_handle():
    assert keywords(["RT @ann: storm warning @bo"], "--ngrams", "2-3")[0] == {"storm warning"}
