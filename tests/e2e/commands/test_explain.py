"""--explain, of `search`, `similar`, the main job and `transform`."""

import collections
import json
import math
import random

import pytest

from command import cells, failure, text

WORDS = "oak elm yew fir ash".split()
RANDOM = random.Random(3)
LINES = [" ".join(RANDOM.choices(WORDS, [9, 5, 3, 2, 1], k=RANDOM.choice([0, 1, 3, 8, 900])))
         for _ in range(60)]
TREES = "".join(line + "\n" for line in LINES)


def rows(*args, stdin=TREES):
    return cells(text(*args, "--precision", "full", stdin=stdin))


def shares(why):
    return [(term, float(share)) for term, share in (part.split() for part in why.split(", "))]


@pytest.mark.parametrize("args", [["search", "oak elm yew fir ash oak", "-k", 99],
                                  ["search", "oak yew ash", "-p", "sklearn"],
                                  ["similar", "--min-score", 0, "--show", "text"]])
def test_the_shares_add_up_to_the_score(args):
    explained = rows(*args, "--explain")
    assert explained and [row[:-1] for row in explained] == rows(*args)
    for row in explained:
        values = [share for _, share in shares(row[-1])]
        assert values == sorted(values, reverse=True)
        assert sum(values) == pytest.approx(float(row[2]), abs=0.005 * len(values))


def test_the_five_largest_are_listed(tmp_path):
    lines = "aa bb cc dd ee ff gg\n" * 2 + "aa bb zz\n"
    for args in (["search", "aa bb cc dd ee ff gg"], ["similar"]):
        why = rows(*args, "--explain", stdin=lines)[0][-1]
        assert [term for term, _ in shares(why)] == ["cc", "dd", "ee", "ff", "gg"]
    (tmp_path / "q").write_text("aa zz\nbb\n")
    assert [[term for term, _ in shares(row[-1])] for row in
            rows("search", "--queries", tmp_path / "q", "-k", 1, "--explain", stdin=lines)] == [
        ["zz", "aa"], ["bb"]]


@pytest.mark.parametrize("args", [[], ["-p", "bm25", "-k", 2], ["--tf", "augmented"],
                                  ["--tf", "log", "--max-features", 3], ["--max-features", 3]])
def test_a_weight_is_the_product_of_its_factors(args):
    dfs = collections.Counter(word for line in LINES for word in set(line.split()))
    explained = rows(*args, "--explain")
    assert [row[:3] for row in explained] == rows(*args)
    for doc, term, weight, count, df, tf, idf in explained:
        assert (int(count), int(df)) == (LINES[int(doc) - 1].split().count(term), dfs[term])
        assert float(tf) * float(idf) == float(weight)


def test_transform_gives_the_models_df(fit):
    explained = rows("transform", "--model", fit("oak\noak elm\nyew\n"), "--keep-unseen",
                     "--explain", stdin="oak oak fir oak\n")
    assert [row[3:6] for row in explained] == [["3", "2", "0.75"], ["1", "0", "0.25"]]
    assert float(explained[0][6]) == pytest.approx(math.log10(3 / 2))


def test_each_format():
    args = ["--explain", "--idf", "none", "-f", "csv", "--show", "df", "-k", 2]
    table = "df,text\nx,oak oak elm oak\n"
    assert text(*args, "-O", "csv", stdin=table).splitlines()[:2] == [
        "doc,term,weight,count,df,tf,idf,field_df", "1,oak,0.75,3,1,0.75,1,x"]
    assert json.loads(text(*args, "-O", "jsonl", stdin=table)) == {
        "doc": 1, "weights": {"oak": 0.75, "elm": 0.25}, "count": {"oak": 3, "elm": 1},
        "df": {"oak": 1, "elm": 1}, "tf": {"oak": 0.75, "elm": 0.25},
        "idf": {"oak": 1, "elm": 1}, "field_df": "x"}
    last_line = text(*args, "-O", "table", stdin=table).splitlines()[-1]
    assert last_line.split()[-4:] == ["1", "1", "0.25", "1"]
    assert ">idf</th>" in text(*args, "-O", "html", stdin=table)
    assert "--explain" in failure("--explain", "-O", "mtx", status=2)
