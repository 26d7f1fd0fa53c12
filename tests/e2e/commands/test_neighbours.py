"""`similar` and `dedupe` through the binary. tests/analyses holds them against brute force."""

import json
import random

import pytest

from command import cells, failure, output, text
from corpus import as_lines, documents
from memory import MIB, stats_of, within_budget


def test_the_default_scores_are_the_cosines_of_scikit_learn():
    sklearn_text = pytest.importorskip("sklearn.feature_extraction.text")
    lines = documents(1, 300)
    matrix = sklearn_text.TfidfVectorizer().fit_transform(lines)
    expected = {(row + 1, column + 1): score
                for (row, column), score in (matrix @ matrix.T).todok().items()
                if row != column and score >= 0.3}
    listed = text("similar", "-t", "sklearn", "-k", "all", "--min-score", 0.3, "--precision",
                  "full", stdin=as_lines(lines))
    assert len(expected) > 100
    found = {(int(doc), int(other)): float(score) for doc, other, score in cells(listed)}
    assert found == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize("command", ["similar", "dedupe"])
def test_the_norm_changes_nothing(command):
    lines = as_lines(documents(2, 300))
    usual = output(command, "--min-score", 0.4, stdin=lines)
    assert usual
    for norm in ("none", "l1"):
        assert output(command, "--min-score", 0.4, "--norm", norm, stdin=lines) == usual


def test_show_gives_the_fields_of_both_sides():
    records = '{"id":"a","by":"ann","text":"oak elm"}\n{"id":"b","text":"Elm oak"}\n'
    listed = text("similar", "-f", "json", "--id", "id", "--show", "by,text", "-O", "jsonl",
                  stdin=records)
    assert json.loads(listed.splitlines()[0]) == {
        "doc": "a", "other": "b", "score": 1, "by": "ann", "text": "oak elm", "other_by": None,
        "other_text": "Elm oak"}


def test_to_is_numbered_from_1_and_leaves_the_other_names_alone(tmp_path):
    (tmp_path / "a.csv").write_text("text\nash\noak\n")
    (tmp_path / "b.csv").write_text("text\nelm\n")
    (tmp_path / "to.csv").write_text('text\n"elm\n"\noak\n')

    def pairs(*args):
        return [row[:2] for row in cells(text("similar", "--to", "to.csv", *args, cwd=tmp_path))]

    assert pairs("a.csv") == [["2", "2"]]
    assert pairs("a.csv", "--first-id", 100) == [["101", "2"]]
    assert pairs("a.csv", "b.csv") == [["2", "2"], ["3", "1"]]


def test_to_takes_a_folder_of_whole_files(tmp_path):
    for name, words in {"new/a": "oak", "new/b": "ash", "old/c": "ash", "old/d": "oak"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(words)
    args = ("similar", "-f", "files", "new", "--to")
    assert text(*args, "old", cwd=tmp_path) == "new/a\told/d\t1\nnew/b\told/c\t1\n"
    assert text(*args, "new/b", cwd=tmp_path) == "new/b\tnew/b\t1\n"
    assert text(*args, "-", stdin="ash", cwd=tmp_path) == "new/b\tstdin\t1\n"


def test_dedupe_compares_texts_without_terms_and_lists_no_blank_ones(tmp_path):
    listed = text("dedupe", "-O", "tsv", "--assignments", tmp_path / "a",
                  stdin="oak\n\n?!\nOak\n?!\n!\n")
    assert listed == "1\t2\toak\n3\t2\t?!\n6\t1\t!\n"
    assert (tmp_path / "a").read_text() == "1\t1\n3\t3\n4\t1\n5\t3\n6\t6\n"


def test_heaps_of_copies_are_not_compared_pair_by_pair():
    """The 10^11 pairs would outlast the test's patience."""
    copies = 300_000
    lines = "".join(f"the same old post link{number}\n" for number in range(copies))
    pairs = cells(text("similar", "-k", 1, "--min-score", 0, stdin=lines))
    assert [other for _, other, _ in pairs] == ["2"] + ["1"] * (copies - 1)
    listed = text("dedupe", "-O", "tsv", stdin="the same post\n" * copies)
    assert listed == f"1\t{copies}\tthe same post\n"


@pytest.mark.parametrize("args, message", [
    (["similar", "-k", "0"], "at least 1"),
    (["similar", "-k", "every"], "a whole number, or all"),
    (["similar", "--min-score", "80"], "from 0 to 1"),
    (["dedupe", "--min-score=-0.1"], "from 0 to 1"),
    (["similar", "--to", "-"], "cannot both come from stdin"),
    (["dedupe", "--assignments", "-"], "both go to stdout"),
])
def test_bad_usage_is_explained(args, message):
    assert message in failure(*args, status=2)


@pytest.fixture(scope="module")
def twice_told(tmp_path_factory):
    """Documents that each recur far away with one more word, so that all must be indexed."""
    rng = random.Random(1)
    lines = [rng.randbytes(60).hex(" ", 3) for _ in range(70_000)]
    path = tmp_path_factory.mktemp("neighbours") / "twice.txt"
    path.write_text(as_lines(lines + [f"{line} again" for line in reversed(lines)]))
    yield path
    path.unlink()


@pytest.mark.parametrize("command", ["similar", "dedupe"])
def test_a_small_budget_is_kept_and_gives_the_same_bytes(command, twice_told, tmp_path):
    args = (command, "--min-score", 0.5, twice_told, "-O", "tsv", "-o")
    assert stats_of(*args, tmp_path / "roomy.tsv", "-S", "1G")["peak memory"] > 64 * MIB
    assert within_budget(64, *args, tmp_path / "tight.tsv", "--threads", 3)["spill"] > 0
    listed = (tmp_path / "tight.tsv").read_bytes()
    assert listed.count(b"\n") == (140_000 if command == "similar" else 70_000)
    assert listed == (tmp_path / "roomy.tsv").read_bytes()


def test_a_misspelt_field_fails_although_the_other_input_is_empty(tmp_path):
    (tmp_path / "empty.jsonl").touch()
    assert '"idd"' in failure("similar", "--id", "idd", "--to", tmp_path / "empty.jsonl",
                              stdin='{"id": 1, "text": "oak"}\n')
