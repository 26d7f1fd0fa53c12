"""CSV for programs and for spreadsheets."""

import codecs
import csv
import gzip
import io
import json

import pytest

from command import failure, output, text

LINES = ["@united lost my bag", '=1+1, "twice"', "-5 degrees +wind", "@united café"]
POSTS = "".join(f"{line}\n" for line in LINES)

# Each writes a cell that a spreadsheet would take for a formula.
JOBS = [
    "-t whitespace posts.txt",
    "--show text posts.txt",
    "transform --model posts.model posts.txt",
    "vocab --model posts.model",
    "rare posts.txt",
    r"keywords -t whitespace --group-pattern ^\S+ posts.txt",
    "patterns --show text posts.txt",
    "diff other.txt posts.txt",
    "search united posts.txt",
    "similar --min-score 0.1 --show text posts.txt",
    "dedupe posts.txt",
    "cluster --clusters 2 posts.txt",
]


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.txt").write_text(POSTS, encoding="utf-8")
    (tmp_path / "other.txt").write_text("all is well\n")
    output("fit", "-t", "whitespace", "posts.txt", "-o", "posts.model")


def table(*args):
    return list(csv.reader(io.StringIO(text(*args, "-O", "csv"), newline="")))


@pytest.mark.parametrize("job", JOBS)
def test_verbatim_cells_differ_only_by_the_leading_quote(job):
    guarded, verbatim = table(*job.split()), table(*job.split(), "--csv-verbatim")
    assert guarded != verbatim
    assert [[cell.removeprefix("'") for cell in row] for row in guarded] == verbatim


def test_verbatim_text_reads_back_as_it_was():
    assert [row[2] for row in table("dedupe", "posts.txt", "--csv-verbatim")[1:]] == LINES


def test_ids_and_the_names_of_shown_fields_are_verbatim_too(tmp_path):
    (tmp_path / "log.jsonl").write_text('{"id": "-7", "@at": "+1", "text": "oak"}\n')
    assert table("log.jsonl", "--id", "id", "--show", "@at", "--idf", "none", "--csv-verbatim") == [
        ["doc", "term", "weight", "@at"], ["-7", "oak", "1", "+1"]]


@pytest.mark.parametrize("job", JOBS)
def test_the_mark_comes_once_before_the_header(job):
    words = [*job.split(), "-O", "csv"]
    assert output(*words, "--csv-bom") == codecs.BOM_UTF8 + output(*words)


def test_the_mark_is_inside_a_compressed_file_and_not_in_side_files(tmp_path):
    output("posts.txt", "--csv-bom", "-o", "rows.csv.gz", "--vocabulary-out", "terms.tsv",
           "--ids-out", "ids.txt")
    output("dedupe", "posts.txt", "--csv-bom", "-O", "csv", "-o", "kept.csv", "--assignments",
           "kept.tsv")
    assert gzip.decompress((tmp_path / "rows.csv.gz").read_bytes()).startswith(codecs.BOM_UTF8)
    for name in "terms.tsv", "ids.txt", "kept.tsv":
        assert codecs.BOM_UTF8 not in (tmp_path / name).read_bytes()


@pytest.mark.parametrize("option", ["--csv-verbatim", "--csv-bom"])
@pytest.mark.parametrize("line", ["", "-O jsonl", "-o x.csv -O tsv", "rare -o x.tsv", "fit -o m"])
def test_the_options_are_refused_where_they_would_do_nothing(line, option):
    assert option in failure(*line.split(), option, "posts.txt", status=2)


def test_the_options_also_serve_assignments_in_csv(tmp_path):
    (tmp_path / "log.jsonl").write_text('{"id": "-7", "text": "oak"}\n')
    output("patterns", "log.jsonl", "--id", "id", "--assignments", "a.csv", "--csv-verbatim")
    assert (tmp_path / "a.csv").read_text() == "doc,pattern\n-7,1\n"


@pytest.mark.parametrize("cell, guarded", [
    ("hi;=1+1;", "hi;'=1+1;"), ("=a;+b;-c;@d", "'=a;'+b;'-c;'@d"), ('a;"=1', "a;'\"=1"),
    ("a\t=1", "a\t'=1"), ("a\r\n=1", "a\r\n'=1"), ("a;b=1; -2;", "a;b=1; -2;"),
    ("x" * 1364 + ";=1", "x" * 1364 + ";'=1"),
], ids=range(7))
def test_no_formula_appears_where_a_spreadsheet_may_split_a_cell(tmp_path, cell, guarded):
    (tmp_path / "one.jsonl").write_text(json.dumps({"id": cell, "text": "oak"}))
    job = ("one.jsonl", "--id", "id", "-q")
    assert table(*job)[1][0] == table("dedupe", *job)[1][0] == guarded
    assert table(*job, "--csv-verbatim")[1][0] == cell


def test_nor_inside_a_term(tmp_path):
    (tmp_path / "one.txt").write_text("a;=1\n")
    assert table("one.txt", "-t", "whitespace", "--idf", "none")[1] == ["1", "a;'=1", "1"]
