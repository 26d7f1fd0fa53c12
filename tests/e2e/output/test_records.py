"""`-O records`, and what `dedupe` and `similar` do with `--to`."""

import gzip
import json
import os
import random

import pytest

from command import cells, failure, output, run, started, text
from corpus import as_lines, documents
from terminal import on_terminal

TABLE = ('id,likes,text\r\n7,"1",@ann Lost my bag again\r\n8,2,"fine, thanks"\r\n'
         '9,3,@ann lost my bag AGAIN\r\n10,4,\r\n')
ROWS = TABLE.splitlines(keepends=True)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, content):
    with open(name, "wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode())
    return name


def random_record(rng, kind, words, end):
    prose = rng.choice([" ", "  ", ", ", '" ', "\n"]).join(words)
    if kind == "csv":
        quoted = '"' + prose.replace('"', '""') + '"'
        is_plain = not set(prose) & set(',"\n') and rng.random() < 0.5
        other = rng.choice(["1.50", '"1"', "", "=A1", '"é\r\n"'])
        return f"{rng.randrange(99)},{prose if is_plain else quoted},{other}{end}"
    spelled = json.dumps(prose, ensure_ascii=rng.random() < 0.5)
    return f'{{"n":{rng.choice(["1.50", " 1e3", "[ ]"])}, "text": {spelled} }}{end}'


@pytest.mark.parametrize("kind", ["csv", "json"])
@pytest.mark.parametrize("seed", range(8))
def test_dedupe_writes_a_subsequence_and_changes_nothing_without_repeats(kind, seed):
    rng = random.Random(seed)
    end = rng.choice(["\n", "\r\n"])
    head = rng.choice(["", "\ufeff"]) + (f"id,text,other{end}" if kind == "csv" else "")
    count = 30_000 if seed == 0 else rng.randrange(1, 60)
    records, kept, seen = [], [], set()
    for _ in range(count):
        topic = rng.randrange(count)
        words = [f"{stem}{topic}" for stem in ("wä", "x", "yy")] if rng.random() < 0.9 else []
        record = random_record(rng, kind, words, end) if rng.random() < 0.95 else end
        is_blank = not words or record == end
        records.append(record)
        if is_blank or topic not in seen:
            kept.append(record)
        if not is_blank:
            seen.add(topic)
    whole, clean = (head + "".join(some) for some in (records, kept))
    job = ("dedupe", "-f", kind, "-S", "64M", "-j", rng.randint(1, 4))
    assert text(*job, write("in", whole)) == text(*job, stdin=whole) == clean
    unended = clean.removesuffix(end)
    assert text(*job, write("in", unended)) == unended


def test_damaged_records_stay_as_they_are():
    lines = b'{"text":"caf\xe9 open"}\n{"text": broken\n{"id":1}\n{"text":"oak"}\n'
    assert run("dedupe", "-f", "json", stdin=lines + b'{"text":"Oak"}\n').stdout == lines


def test_every_way_in_gives_the_same_records():
    expected = "".join(ROWS[:3] + ROWS[4:])
    assert text("dedupe", write("a.csv.gz", gzip.compress(TABLE.encode()))) == expected
    assert text("dedupe", write("wide.csv", TABLE.encode("utf-16"))) == expected
    with open(write("a.csv", TABLE), "rb") as file:
        assert text("dedupe", stdin=file) == expected
    output("dedupe", "a.csv", "-o", "a.csv")
    assert text("dedupe", "a.csv", "-", "--id", "id", stdin=TABLE) == expected + ROWS[4]


def test_hits_come_best_first_and_once():
    lines = write("in.csv", "id,text\na,oak elm ash\nb,elm\nc,oak")
    assert text("search", "oak", lines, "--id", "id", "-O", "records") == (
        "id,text\nc,oak\na,oak elm ash\n")
    assert text("search", "--queries", "-", lines, "-O", "records", stdin="elm\nash\n") == (
        "id,text\nb,elm\na,oak elm ash\n")


def test_a_record_of_a_log_comes_with_its_trace():
    usual = "2026-03-02 14:00:00 INFO served the page\n" * 5
    trace = "2026-03-02 14:00:01 ERROR failed\njava.io.IOException: disk\n\tat a.B.c(B.java:1)\n"
    files = write("a.log", usual), write("b.log", usual + trace + usual)
    assert text("rare", "-k", 1, "-O", "records", *files) == trace


@pytest.mark.parametrize("content, options, expected", [
    ('[{"text": "oak", "n": 1.50},\n {"text": "Oak"}, {\n "text": "a b"\n}]', [],
     '{"text": "oak", "n": 1.50}\n{"text":"a b"}\n'),
    ('{"posts":[{"text":"oak"},{"text":"Oak"},{"text":"elm"}]}\n{"posts":[{"text":"elm"}]}\n',
     ["--field", "posts[].text"], '{"text":"oak"}\n{"text":"elm"}\n'),
    ('{"data":[{"id":"1","text":"oak"},{"id":"2","text":"Oak"}]}\n', ["-f", "twitter"],
     '{"id":"1","text":"oak"}\n'),
])
def test_an_element_of_an_array_is_a_json_line(content, options, expected):
    assert text("dedupe", write("in.json", content), *options) == expected


def test_a_file_is_its_path():
    files = write("a", "oak\ntree"), write("b", "Oak tree"), write("c", "elm")
    assert text("dedupe", "-f", "files", *files) == "a\nc\n"


@pytest.mark.parametrize("job, status, message", [
    ("dedupe a.csv other.csv", 1, "other.csv: its header differs from that of a.csv"),
    ("dedupe a.csv a.jsonl", 1, "cannot go into one file"),
    ("dedupe a.csv -o out.jsonl", 2, "end the name in .csv, or write a listing with -O jsonl"),
    ("dedupe a.csv -O records -o out.xlsx", 2, ".xlsx"),
    ("dedupe a.csv --show id", 2, "-O tsv"),
    ("dedupe a.csv --to-field id", 2, "--to-field needs --to"),
    ("a.csv -O records", 2, "cannot write records"),
    ("similar a.csv -O records", 2, "cannot write records"),
])
def test_refusals(job, status, message):
    write("a.csv", TABLE), write("other.csv", "text,id\noak,1\n"), write("a.jsonl", '{"text":"a"}')
    assert message in failure(*job.split(), status=status)
    assert run(*job.split()).stdout == b""


def test_to_has_its_own_format_and_field():
    test = write("test.jsonl", '{"question":"Fine, thanks!"}\n')
    job = ("dedupe", "-f", "csv", "--where", "likes<4", "--to", test, "--to-field", "question")
    assert text(*job, "--assignments", "kept", stdin=TABLE) == "".join(ROWS[:2])
    assert text("dedupe", "--to", write("marks", "?!\n"), stdin="?!\n..\n..\noak\n") == "..\noak\n"


@pytest.mark.parametrize("later, status", [("oak\nelm\nyew\n", 0), ("ash\nelm\nyew\n", 1)])
def test_a_file_may_grow_but_not_be_written_anew(later, status):
    log = write("log", "oak\nelm\n")
    os.mkfifo("to")
    with started("dedupe", log, "--to", "to") as process:
        with open("to", "w") as to:
            write("log", later)
            to.write("fir\n")
        assert process.wait() == status
        assert (b"it changed" in process.stderr.read()) == bool(status)


def test_to_drops_what_similar_matches():
    train, test = (write(name, as_lines(f"{line} post" for line in documents(seed, 400)))
                   for name, seed in (("train", 1), ("test", 2)))
    options = (train, "--to", test, "--min-score", 0.5)
    matched = {row[0] for row in cells(text("similar", *options))}
    output("dedupe", *options, "--assignments", "kept")
    with open("kept") as kept:
        assert {doc for doc, original in cells(kept.read()) if not original} == matched
    assert len(matched) > 10


def test_similar_says_when_it_finds_nothing_and_shows_people_the_texts():
    assert "--min-score" in run("similar", stdin="oak\nelm\n").stderr
    table = text("similar", "-O", "table", stdin="red oak tree\nRed oak trees\n")
    assert "red oak tree" in table and "Red oak trees" in table


def test_a_page_says_that_its_includes_are_left_behind():
    page = '{"data":[{"id":"1","text":"oak","author_id":"2"}],"includes":{"users":[{"id":"2"}]}}\n'
    assert run("dedupe", "-f", "twitter", stdin=page * 2).stderr.count("includes") == 1
    output("dedupe", "-f", "twitter", "-O", "tsv", stdin=page)


def test_a_person_is_told_what_dedupe_dropped():
    train, test = write("train", "oak\nelm\noak\nyew\nyew\nyew\n"), write("test", "oak\n")
    with on_terminal("dedupe", train, "--to", test, "-o", "clean") as (_, terminal):
        assert "kept 2 of 6 documents; dropped 2 repeats, and 2 like" in terminal.read_to_end()
