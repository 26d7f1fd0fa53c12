"""Which commands read their input as a log, and what they make of it."""

import gzip
import json
import shutil
import subprocess

import pytest

from command import cells, next_line, run, started, text

TRACE = "java.io.IOException: closed\n\tat org.example.Shop.take(Shop.java:22)\n"
LOG = "".join(f"2026-03-02 1{n % 2}:00:{n + 10} INFO served order {n * 7919}\n" for n in range(20))
LOG += "2026-03-02 11:01:00 ERROR order lost\n" + TRACE
JSON_LOG = "".join(json.dumps({"level": 30 + n % 2 * 20, "msg": f"order {n} in hall{n % 3}"}) + "\n"
                   for n in range(20))


@pytest.mark.parametrize("log", [LOG, JSON_LOG], ids=["plain", "json"])
@pytest.mark.parametrize("job", [
    ("patterns",), ("rare",), ("similar",), ("cluster", "--clusters", "2"),
    ("keywords", "--group-by", "level"),
])
def test_analyses_recognise_a_log(job, log):
    assert text(*job, stdin=log) == text(*job, "-f", "log", stdin=log) != ""


@pytest.mark.parametrize("log", [LOG, JSON_LOG], ids=["plain", "json"])
@pytest.mark.parametrize("job", [("patterns",), ("similar",)])
def test_a_log_is_recognised_if_its_lines_end_in_cr(job, log):
    assert text(*job, stdin=log.replace("\n", "\r")) == text(*job, "-f", "log", stdin=log)


@pytest.mark.parametrize("job", [("-k", "1"), ("search", "shop"), ("dedupe",)])
def test_other_commands_keep_a_line_as_a_document(job):
    assert text(*job, stdin=LOG) == text(*job, "-f", "lines", stdin=LOG)


@pytest.mark.parametrize("first", ["", "\n", "Logs of the shop"])
@pytest.mark.parametrize("packing", [None, "gztar", "zip"])
def test_a_small_first_file_does_not_decide(tmp_path, first, packing):
    folder = tmp_path / "logs"
    folder.mkdir()
    (folder / "app.log").write_text(first)
    (folder / "app.log.1.gz").write_bytes(gzip.compress(LOG.encode()))
    paths = [shutil.make_archive(tmp_path / "all", packing, folder)] if packing else sorted(
        folder.iterdir())
    job = ("cluster", "--clusters", 2, *paths)
    assert text(*job) == text(*job, "-f", "log") != text(*job, "-f", "lines")


@pytest.mark.parametrize("packing", ["gztar", "zip"])
def test_each_member_of_an_archive_has_its_own_records(tmp_path, packing):
    folder = tmp_path / "logs"
    folder.mkdir()
    (folder / "a.log").write_text(LOG)
    (folder / "b.log").write_text("\tat the start of a file\n")
    (folder / "c.jsonl.gz").write_bytes(gzip.compress(JSON_LOG.encode()))
    archive = shutil.make_archive(tmp_path / "all", packing, folder)
    with open(archive, "rb") as packed:
        data = packed.read()
    for rows in (text("patterns", "-f", "log", archive), text("patterns", "-f", "log", stdin=data)):
        assert sorted((row[4], int(row[1])) for row in cells(rows)) == [
            ("", 1), ("error", 1), ("error", 10), ("info", 10), ("info", 20)]
    found = cells(text("search", "-f", "log", "shop", archive))
    assert len(found) == 1 and found[0][1].endswith("/a.log:21") and "order lost" in found[0][3]


def test_a_table_stays_a_table_beside_a_log(tmp_path):
    (tmp_path / "old.log").write_text("disk 3 is full\n")
    (tmp_path / "new.csv").write_text("id,message\n7,disk 4 is full\n")
    assert text("diff", tmp_path / "old.log", tmp_path / "new.csv") == ""


def test_field_names_a_key_of_logfmt():
    log = "level=info msg=a why=late\nlevel=info msg=b why=late\n"
    assert [row[1:4] for row in cells(text("patterns", "--field", "why", stdin=log))] == [
        ["2", "1", "info late"]]


@pytest.mark.parametrize("fitted_as", ["log", "lines"])
def test_rare_reads_its_input_as_the_model_was_fitted(tmp_path, fitted_as):
    model = tmp_path / "model"
    text("fit", "-f", fitted_as, "-t", "logs", "-o", model, stdin=LOG)
    rare = ("rare", "--model", model)
    assert text(*rare, stdin=LOG) == text(*rare, "-f", fitted_as, stdin=LOG)


def test_a_file_gives_the_same_records_in_parallel_as_through_a_pipe(tmp_path):
    path = tmp_path / "app.log"
    path.write_text(LOG * 3000)
    assert text("-f", "log", "-k", "1", "-j", "4", path) == text(
        "-f", "log", "-k", "1", "-j", "1", stdin=LOG * 3000)


def test_silence_ends_a_followed_record(tmp_path):
    old = tmp_path / "old.log"
    old.write_text(LOG)
    with started("diff", "--follow", old, "-", stdin=subprocess.PIPE) as process:
        process.stdin.write(("2026-03-02 12:00:00 FATAL no stock\n" + TRACE).encode())
        alert = next_line(process.stdout)
    assert "no stock" in alert and "Shop.java" in alert


PYTHON_TRACE = ("request failed\nTraceback (most recent call last):\n"
                + '  File "/app/outer.py", line 1, in call\n    go()\n' * 40
                + '  File "/app/hub.py", line 9, in fetch\n    raise\nOSError: no route\n')


def test_a_trace_with_no_level_is_shown_with_the_errors():
    log = "WARN slow disk\n" * 9 + PYTHON_TRACE
    assert "OSError" in text("patterns", "-k", 1, "-O", "table", stdin=log)


def test_a_followed_trace_shows_its_exception_and_innermost_frame(tmp_path):
    (tmp_path / "old").write_text(LOG)
    table = text("diff", "--follow", "-O", "table", tmp_path / "old", "-", stdin=PYTHON_TRACE)
    assert "OSError: no route" in table and "hub.py" in table and "outer.py" not in table


def test_a_long_error_keeps_its_end():
    log = "".join(f"ERROR {first} {second}\n" for first, second in zip(
        "oak elm yew ash fir box".split(), "fell burnt broke died split bent".split()))
    log += "ERROR cannot fetch " + " ".join(f"{a}{b}" for a in "klmnop" for b in (
        "alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel")) + " Bad Gateway"
    table = text("patterns", "-O", "table", stdin=log)
    assert "…" in table and "Gateway" in table


def test_a_filter_that_renumbers_the_patterns_says_so():
    done = run("patterns", "--pattern", 1, "--where", "level=error", "-O", "records", stdin=LOG)
    assert b"order lost" in done.stdout and "1 is: <*> ERROR order lost" in done.stderr


def test_an_empty_new_log_gets_a_warning(tmp_path):
    (tmp_path / "old").write_text(LOG)
    assert "new log is empty" in run("diff", tmp_path / "old", "-").stderr
