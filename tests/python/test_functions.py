"""Each function gives what its command does."""

import datetime
import json
import random

import pytest

import tfidf

pytestmark = pytest.mark.filterwarnings("ignore:.*blank")

TOPICS = {"trees": "oak elm ash yew leaf bark root", "boats": "sail mast keel hull oar deck rope"}
CHANCE = random.Random(0)
GROUPS = CHANCE.choices(list(TOPICS), k=60)
POSTS = [" ".join(CHANCE.sample(TOPICS[group].split(), 4)) for group in GROUPS]
POSTS[5] = ""
POSTS[9] = 'a "quoted" \\ back\tslash\nand a second line, é 東京'
TIMES = [datetime.datetime(2026, 3, 2, 9 + (group == "boats"), 5) for group in GROUPS]
OLD_LOG = [f"session {number} opened" for number in range(30)] + ["cache was emptied"] * 9
NEW_LOG = OLD_LOG[:20] + ["", "disk 3 has failed"] + OLD_LOG[20:30]


@pytest.fixture
def dump(tmp_path):
    def write(name, **columns):
        lines = (json.dumps(dict(zip(columns, row)), default=str) for row in zip(*columns.values()))
        (tmp_path / name).write_text("\n".join(lines))
        return tmp_path / name

    return write


@pytest.fixture
def posts(dump):
    return dump("posts.jsonl", text=POSTS, topic=GROUPS, at=TIMES)


@pytest.fixture
def columns_of(command):
    def run(*words):
        rows = [json.loads(line) for line in
                command(*words, "-O", "jsonl", "--precision", "full").splitlines()]
        assert rows
        return {name: [int(row[name]) - 1 if name in ("doc", "other") else row[name]
                       for row in rows] for name in rows[0]}

    return run


def test_rare(columns_of, posts):
    expected = columns_of("rare", "-k", 4, "-t", "words", "--ngrams", "1-2", posts)
    assert tfidf.rare(iter(POSTS), k=4, tokenizer="words", ngrams=(1, 2)) == expected
    assert tfidf.rare(tfidf.Files(posts), top=4, t="words", ngrams="1-2", n_jobs=1) == expected
    assert expected["text"][0] == POSTS[expected["doc"][0]] == POSTS[9]


def test_fields_and_ids_of_files(posts):
    found = tfidf.rare(tfidf.Files(posts, id="topic"), k=1, show=["topic", "at"])
    assert found["doc"] == found["topic"] == [GROUPS[9]]
    assert found["at"] == [str(TIMES[9])]


def test_words_in_place_of_a_file():
    texts = ["oak", "elm", "elm", "yew", "yew", "yew"]
    assert tfidf.rare(texts, k=1, vocabulary=["elm", "yew"])["text"] == ["elm"]
    assert tfidf.rare(texts, k=1, stop_words=["oak"])["text"] == ["elm"]


def test_no_documents_give_empty_columns():
    assert tfidf.rare([]) == {"doc": [], "score": [], "repeats": [], "text": []}


def test_misuse():
    with pytest.raises(TypeError, match="no option 'tokeniser'; did you mean 'tokenizer'"):
        tfidf.rare(POSTS, tokeniser="words")
    with pytest.raises(TypeError, match="no option 'output'"):
        tfidf.rare(POSTS, output="rows.tsv")
    with pytest.raises(tfidf.UsageError, match="--top must be at least 1"):
        tfidf.rare(POSTS, k=0)
    with pytest.raises(ValueError, match="string object received"):
        tfidf.rare("app.log")
    with pytest.raises(ValueError, match="Row 1 "):
        tfidf.rare(["oak", None])


def assigned(path):
    pairs = dict(map(int, line.split("\t")) for line in path.read_text().splitlines())
    return [pairs.get(number + 1) for number in range(len(POSTS))]


def test_keywords(columns_of, posts):
    expected = columns_of("keywords", "--group-by", "topic", "-k", 3, posts)
    assert tfidf.keywords(POSTS, groups=GROUPS, k=3) == expected
    assert tfidf.keywords(tfidf.Files(posts), group_by="topic", k=3) == expected
    assert tfidf.keywords(tfidf.Files(posts), groups=GROUPS, k=3) == expected
    with pytest.raises(ValueError, match="fewer groups than documents"):
        tfidf.keywords(POSTS, groups=GROUPS[1:])


def test_keywords_by_time(columns_of, posts):
    expected = columns_of("keywords", "--time", "at", "--every", "1h", posts)
    assert tfidf.keywords(POSTS, times=TIMES, every="1h") == expected
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"text": POSTS, "at": TIMES})
    assert tfidf.keywords(frame["text"], times=frame["at"], every="1h") == expected
    assert tfidf.keywords(frame["text"], times=frame["at"].to_numpy(), every="1h") == expected


def test_patterns(columns_of, dump):
    expected = columns_of("patterns", dump("new.jsonl", text=NEW_LOG))
    columns, kinds = tfidf.patterns(NEW_LOG, assignments=True)
    assert columns == expected
    assert kinds == [1] * 20 + [None, 2] + [1] * 10


def test_diff(columns_of, dump):
    old, new = dump("old.jsonl", text=OLD_LOG), dump("new.jsonl", text=NEW_LOG)
    found = tfidf.diff(OLD_LOG, NEW_LOG)
    assert found == columns_of("diff", old, new) == tfidf.diff(tfidf.Files(old), NEW_LOG)
    assert (found["change"], found["doc"]) == (["new", "gone"], [21, 30])


def test_search(columns_of, posts, tmp_path):
    assert tfidf.search("-oak elm", POSTS, k=3) == columns_of("search", "oak elm", "-k", 3, posts)
    (tmp_path / "queries.txt").write_text("oak\nmast keel\n")
    assert tfidf.search(POSTS, queries=["oak", "mast\nkeel"]) == columns_of(
        "search", "--queries", tmp_path / "queries.txt", posts)
    with pytest.raises(TypeError, match="search\\(query, documents\\)"):
        tfidf.search(POSTS, "oak")


def test_similar(columns_of, posts, dump):
    assert tfidf.similar(POSTS, k="all", min_score=0.7) == columns_of(
        "similar", "-k", "all", "--min-score", 0.7, posts)
    assert tfidf.similar(POSTS[:7], to=POSTS) == columns_of(
        "similar", dump("few.jsonl", text=POSTS[:7]), "--to", posts)


def test_dedupe(columns_of, posts, tmp_path):
    expected = columns_of("dedupe", posts, "--assignments", tmp_path / "kept.tsv")
    columns, kept = tfidf.dedupe(POSTS, assignments=True)
    assert columns == expected == tfidf.dedupe(POSTS)
    assert kept == [number and number - 1 for number in assigned(tmp_path / "kept.tsv")]


def test_cluster(columns_of, posts, tmp_path):
    expected = columns_of("cluster", "--clusters", 2, posts, "--assignments", tmp_path / "of.tsv")
    assert tfidf.cluster(POSTS, clusters=2, assignments=True) == (
        expected, assigned(tmp_path / "of.tsv"))


def test_messages_name_a_document_as_the_caller_does():
    with pytest.warns(UserWarning, match=r"the first is at documents\[1\]") as caught:
        tfidf.keywords(["a b", "c d", "a e"], groups=["x", None, "y"])
    assert caught[0].filename == __file__
    with pytest.raises(tfidf.Error, match=r"^queries\[1\]: the query"):
        tfidf.search(["a b", "c d"], queries=["a", "!!"])
