"""Each function gives what its command does."""

import datetime
import itertools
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


def test_texts_come_back_as_they_were_given():
    texts = ["oak", "oak\r", "", "oak\nelm", "oak " * 3000, "oak\r\n", " oak\0"] * 3
    found = tfidf.search("oak", texts, k=100)
    assert dict(zip(found["doc"], found["text"])) == {
        row: text for row, text in enumerate(texts) if text}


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
    with pytest.raises(tfidf.UsageError, match="^k must be at least 1"):
        tfidf.rare(POSTS, k=0)
    with pytest.raises(ValueError, match="string object received"):
        tfidf.rare("app.log")
    with pytest.raises(tfidf.UsageError, match=r"^min_score=2: must be"):
        tfidf.dedupe(POSTS, min_score=2)
    with pytest.raises(tfidf.UsageError, match="^every and groups both make groups"):
        tfidf.keywords(POSTS, groups=GROUPS, every="1h")
    with pytest.raises(tfidf.UsageError, match='the query "--" has no terms'):
        tfidf.search("--", POSTS)
    with pytest.raises(tfidf.UsageError, match="vocabulary holds no words"):
        tfidf.rare(POSTS, vocabulary=[])


def assigned(path):
    pairs = dict(map(int, line.split("\t")) for line in path.read_text().splitlines())
    return [pairs.get(number + 1) for number in range(len(POSTS))]


def test_keywords(columns_of, posts):
    expected = columns_of("keywords", "--group-by", "topic", "-k", 3, posts)
    assert tfidf.keywords(POSTS, groups=GROUPS, k=3) == expected
    assert tfidf.keywords(POSTS, groups=GROUPS, ngrams=(1, 3), show="text") == columns_of(
        "keywords", "--group-by", "topic", "--ngrams", "1-3", "--show", "text", posts)
    assert tfidf.keywords(tfidf.Files(posts), group_by="topic", k=3) == expected
    assert tfidf.keywords(tfidf.Files(posts), groups=GROUPS, k=3) == expected
    with pytest.raises(ValueError, match="fewer groups than documents"):
        tfidf.keywords(POSTS, groups=GROUPS[1:])


def test_keywords_by_month_up_to_a_date():
    days = [datetime.date(2026, month, 15) for month in (1, 2, 3)]
    found = tfidf.keywords(["aa", "bb", "cc"], times=days, every="1mo", until=days[2])
    assert [group[:10] for group in found["group"]] == ["2026-01-01", "2026-02-01"]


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
    assert tfidf.search('"oak elm"', POSTS, explain=True) == columns_of(
        "search", '"oak elm"', "--explain", posts)
    with pytest.raises(TypeError, match="search\\(query, documents\\)"):
        tfidf.search(POSTS, "oak")


def test_similar(columns_of, posts, dump):
    assert tfidf.similar(POSTS, k="all", min_score=0.7) == columns_of(
        "similar", "-k", "all", "--min-score", 0.7, posts)
    assert tfidf.similar(POSTS, explain=True) == columns_of("similar", "--explain", posts)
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
    with pytest.warns(UserWarning, match=r"^queries\[1\]: the query"):
        tfidf.search(["a b", "c d"], queries=["a", "!!"])


def test_nothing_is_copied_to_disk(tmp_path):
    nowhere = tmp_path / "absent"
    assert tfidf.keywords(POSTS, groups=GROUPS, stop_words=["oak"], temp_dir=nowhere)["term"]
    assert tfidf.search(POSTS, queries=["oak"], temp_dir=nowhere)["doc"]


def test_a_list_of_words_is_taken_as_it_is():
    texts = ["the cat", "le chat", "tea", "a,b"]
    assert tfidf.search("the le tea", texts, stop_words=["english", "french"])["doc"] == [2]
    assert tfidf.search("a,b", texts, terms=["a,b"])["doc"] == [3]


def test_labels_keep_their_type_and_a_missing_text_is_blank():
    with pytest.warns(UserWarning, match="1 record has no key for groups"):
        found = tfidf.keywords(["aa", "bb", "cc"], groups=[7, (1, 2), float("nan")])
    assert found["group"] == [7, (1, 2)]
    assert tfidf.dedupe(["oak", None, float("nan"), "oak"], assignments=True)[1] == [
        0, None, None, 0]


def test_nulls_of_an_arrow_column_are_blank():
    pyarrow = pytest.importorskip("pyarrow")
    column = pyarrow.array(["oak", None, "oak"])
    assert tfidf.dedupe(column, assignments=True)[1] == [0, None, 0]


def test_a_document_of_files_has_one_position_in_every_function(tmp_path):
    (tmp_path / "a.csv").write_text("lang,text\nfr,le chat\nen,red cat\n")
    (tmp_path / "b.csv").write_text("lang,text\nen,red dog barks\nfr,le chien\n")
    files = tfidf.Files(tmp_path / "a.csv", tmp_path / "b.csv", where="lang=en")
    assert tfidf.search("dog", files)["doc"] == tfidf.rare(files, k=1)["doc"] == [2]
    assert tfidf.similar(files, to=["red dog barks"], min_score=0.9)["doc"] == [2]
    assert tfidf.diff(["red cat"], files)["doc"] == [2]
    assert tfidf.patterns(files, assignments=True)[1] == [None, 1, 2, None]
    assert tfidf.dedupe(files, assignments=True)[1] == [None, 1, 2, None]


def test_two_inputs_may_come_from_one_iterator():
    lines = iter(["disk ok"] * 100_000 + ["disk on fire"])
    found = tfidf.diff(itertools.islice(lines, 99_999), lines)
    assert (found["text"], found["doc"]) == (["disk on fire"], [1])


def test_any_value_can_be_a_label():
    labels = [["a", "b"], {"c": 1}, "NaT", ["a", "b"]]
    found = tfidf.keywords(["aa", "bb", "cc", "aa"], groups=labels)
    assert (found["group"], found["size"]) == (labels[:3], [2, 1, 1])


def test_a_shown_field_has_to_occur_in_only_one_input(tmp_path):
    (tmp_path / "plain.jsonl").write_text('{"text": "red cat"}\n')
    (tmp_path / "rich.jsonl").write_text('{"text": "red cat", "lang": "en"}\n')
    rich = tfidf.Files(tmp_path / "rich.jsonl")
    for plain in tfidf.Files(tmp_path / "plain.jsonl"), ["red cat"]:
        found = tfidf.similar(plain, to=rich, show="lang")
        assert (found["lang"], found["other_lang"]) == ([None], ["en"])
        found = tfidf.similar(rich, to=plain, show="lang")
        assert (found["lang"], found["other_lang"]) == (["en"], [None])
        with pytest.raises(tfidf.Error, match='"nope"'):
            tfidf.similar(rich, to=plain, show="nope")


def test_each_input_is_checked_for_the_fields_that_it_names(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"text": "red cat", "id": "k"}\n')
    with pytest.raises(tfidf.Error, match='"nope"'):
        tfidf.similar(tfidf.Files(path, id="nope"), to=tfidf.Files(path))
    with pytest.raises(tfidf.Error, match='"nope"'):
        tfidf.diff(tfidf.Files(path, id="id"), tfidf.Files(path, where="nope=1"))
