"""`search` as people run it."""

import json
import random

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from command import cells, failure, run, text
from memory import within_budget
from optional import needs_stemmer

LINES = ["the oak and the elm", "oak oak", "", "yew", "an elm by the yew"]
TREES = "".join(line + "\n" for line in LINES)


def hits(*args, **options):
    return [(query, doc) for query, doc, *_ in cells(text("search", *args, **options))]


def test_the_score_sums_the_rows_of_bm25_with_repeats():
    weights = {(doc, term): float(weight) for doc, term, weight in
               cells(text("-p", "bm25", "--precision", "full", stdin=TREES))}
    found = cells(text("search", "OAK elm oak fir", "--precision", "full", stdin=TREES))
    assert [(doc, line) for _, doc, _, line in found] == [
        ("2", LINES[1]), ("1", LINES[0]), ("5", LINES[4])]
    for _, doc, score, _ in found:
        expected = 2 * weights.get((doc, "oak"), 0) + weights.get((doc, "elm"), 0)
        assert float(score) == pytest.approx(expected, abs=1e-12)


def test_under_l2_the_score_is_scikit_learns_cosine():
    vectorizer = TfidfVectorizer()
    cosines = (vectorizer.fit_transform(LINES) @ vectorizer.transform(["elm yew yew fir"]).T)
    found = cells(text("search", "elm yew yew fir", "-p", "sklearn", "--precision", "full",
                       stdin=TREES))
    assert {int(doc) - 1: float(score) for _, doc, score, _ in found} == pytest.approx(
        {row: cosines[row, 0] for row in cosines.nonzero()[0]}, abs=1e-12)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_queries_are_numbered_by_line(tmp_path, encoding):
    (tmp_path / "q").write_bytes("yew\r\n\r\nfir\r\noak".encode(encoding))
    assert hits("--queries", tmp_path / "q", "-k", 1, stdin=TREES) == [("1", "4"), ("4", "2")]


def test_several_files_and_shown_fields(tmp_path):
    (tmp_path / "a.csv").write_text("who,text\nann,elm\n")
    (tmp_path / "b.csv").write_text("who,text\nbo,yew\ncy,oak\n")
    hit = json.loads(text("search", "oak", "a.csv", "b.csv", "--show", "who", "-O", "jsonl",
                          cwd=tmp_path))
    assert (hit["doc"], hit["text"], hit["who"]) == ("b.csv:3", "oak", "cy")


def test_a_query_without_terms_says_why(tmp_path):
    assert "--stop-words" in failure("search", "the", "--stop-words", "english", status=2)
    assert "has no terms" in failure("search", "?!", status=2)
    assert "needs a query" in failure("search", status=2)
    (tmp_path / "q").write_text("...\noak\n?\n")
    done = run("search", "--queries", tmp_path / "q", "-k", 1, stdin=TREES)
    assert (done.returncode, done.stdout[:4]) == (0, b"2\t2\t")
    assert "2 queries have no terms" in done.stderr and "q:1: " in done.stderr


def found(query, lines, *args):
    return [lines[int(doc) - 1] for _, doc in
            hits(query, "-k", len(lines), *args, stdin="".join(line + "\n" for line in lines))]


@pytest.mark.parametrize("args", [[], ["--stop-words", "english"], ["--ngrams", "1-2"],
                                  ["-p", "sklearn"], ["--hash", 1000],
                                  pytest.param(["--stem", "english"], marks=needs_stemmer)])
def test_phrases_equal_brute_force(args):
    rng = random.Random(len(str(args)))
    words = ["oak", "elm", "yew", "the", "a"]
    # The long documents reach the checker in several pieces.
    lines = [" ".join(rng.choices(words, k=rng.choice([2, 5, 9]))) for _ in range(300)]
    lines += ["fir " * length + "oak the yew" for length in (254, 255, 8190, 8191)]
    for phrases in [["oak the yew"]] + [
            [" ".join(["oak", *rng.choices(words, k=rng.randrange(3))])
             for _ in range(rng.randint(1, 2))] for _ in range(5)]:
        plain = found(" ".join(phrases) + " elm", lines, *args)
        expected = [line for line in plain if all(f" {p} " in f" {line} " for p in phrases)]
        query = " ".join(f'"{phrase}"' for phrase in phrases) + " elm"
        assert found(query, lines, *args) == expected
        assert found(query, lines, *args, "-k", 3) == expected[:3]


def test_which_quotes_ask_for_a_phrase(tmp_path):
    lines = ["oak by elm", "elm, Oak :)"]
    assert found("“elm oak”", lines) == found('oak ":)"', lines) == [lines[1]]
    for query in ('"elm oak', '5" elm oak 7"', 'oak ""'):
        assert len(found(query, lines)) == 2
    (tmp_path / "q").write_text('"elm oak"\n')
    assert len(hits("--queries", tmp_path / "q", stdin="\n".join(lines))) == 2


def test_a_cut_word_ranks_the_documents_that_hold_it_whole_first():
    lines = ["192 0 2 2", "from 192.0.2.20 port 2", "Blocked by the list: 192.0.2.2, at Wi-Fi two",
             "a long line about nothing much, and then about 192.0.2.2.", "wi fi 192"]
    assert found("192.0.2.2", lines)[:3] == [lines[2], lines[3], lines[0]]
    assert found("(wi-fi), 192.0.2.2?", lines, "-k", 2) == [lines[2], lines[3]]
    assert found("192 0 2 2", lines)[0] == lines[0]


def test_the_command_wins_over_a_file_of_its_name(tmp_path):
    (tmp_path / "search").write_text("oak\nelm\n")
    assert hits("yew", "-k", 1, stdin=TREES, cwd=tmp_path) == [("1", "4")]
    done = run("./search", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, b"1\toak\t0.30103\n2\telm\t0.30103\n")


@pytest.mark.parametrize("args", [[], ["--norm", "l2"]])
def test_it_stays_within_the_budget(many_terms, args):
    query = many_terms.open().readline()
    spill = within_budget(64, "search", query, many_terms, many_terms, *args)["spill"]
    # Without a norm, only the few documents that match are kept.
    assert (spill > 0) == bool(args)


def test_a_word_finds_its_hashtag_among_tweets():
    tweets = "".join(f'{{"id_str": "{number}", "text": "{words}", "retweet_count": 0}}\n'
                     for number, words in enumerate(["#Oak", "oak tree", "elm"], 1))

    def found(*args):
        return sorted(row[1] for row in cells(text("search", *args, stdin=tweets)))

    assert found("oak") == ["1", "2"]
    assert found("#oak") == ["1"]
    assert found("oak", "-t", "tweets") == ["2"]


def test_a_hashtag_comes_before_its_word():
    posts = "oak\n" * 11 + "an old #Oak\n#oaks oak\n"
    hits = cells(text("search", "#oak", "-k", "all", stdin=posts))
    assert hits[0][1] == "12" and len(hits) == 13


def test_a_report_says_that_more_may_match():
    assert "more may match" in text("search", "oak", "-O", "html", stdin="oak\n" * 11)
    assert "more may match" not in text("search", "oak", "-O", "html", stdin="oak\n" * 9)
