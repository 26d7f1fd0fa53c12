"""CSV for programs and for spreadsheets."""

import codecs
import csv
import gzip
import io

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
    output("dedupe", "posts.txt", "--csv-bom", "-o", "kept.csv", "--assignments", "kept.tsv")
    assert gzip.decompress((tmp_path / "rows.csv.gz").read_bytes()).startswith(codecs.BOM_UTF8)
    for name in "terms.tsv", "ids.txt", "kept.tsv":
        assert codecs.BOM_UTF8 not in (tmp_path / name).read_bytes()


@pytest.mark.parametrize("option", ["--csv-verbatim", "--csv-bom"])
@pytest.mark.parametrize("line", ["", "-O jsonl", "-o x.csv -O tsv", "rare -o x.tsv", "fit -o m"])
def test_the_options_are_refused_where_they_would_do_nothing(line, option):
    assert option in failure(*line.split(), option, "posts.txt", status=2)
