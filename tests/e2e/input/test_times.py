"""--since, --until and the options that say how to read times."""

import json
import os

import pytest

from command import cells, failure, run, text

TABLE = ("created_at,text\n2026-03-01T23:59:59Z,aa\n2026-03-02T00:00:00Z,bb\n"
         "2026-03-02T15:04:59+01:00,cc\n2026-03-02T14:05:00Z,dd\n")


def in_zone(zone):
    return os.environ | {"TZ": zone}


def documents(*args, zone="UTC", **options):
    return [int(row[0]) for row in cells(text("-k", 1, *args, env=in_zone(zone), **options))]


def test_a_range_holds_its_start_and_not_its_end():
    limits = ("-f", "csv", "--since", "2026-03-02", "--until", "2026-03-02 14:05")
    assert documents(*limits, stdin=TABLE) == [2, 3]
    assert documents(*limits, stdin=TABLE, zone="JST-9") == [1, 2]


@pytest.mark.parametrize("command", [
    ("rare",), ("search", "disk"), ("similar",), ("dedupe",), ("patterns",),
    ("cluster", "--clusters", 2),
    ("keywords", "--every", "1d"),
])
def test_each_command_reads_only_the_range(command):
    kept = "2026-03-02 10:00:00 disk full\n2026-03-03 10:00:00 disk full again\n"
    late = "2026-04-02 10:00:00 disk mended\n"
    assert text(*command, "--until", "2026-04", stdin=kept + late) == text(*command, stdin=kept)


def test_a_field_a_format_and_a_language():
    records = "".join(json.dumps({"on": day, "text": "aa"}) + "\n"
                      for day in ("25 Apr 30", "25 Mai 01"))
    assert documents("-f", "json", "--time", "on", "--time-format", "%y %b %d", "--locale", "de",
                     "--since", "2025-05", "--idf", "none", stdin=records) == [2]


def test_a_stamp_with_no_year_takes_that_of_the_range():
    log = "Dec 30 10:00:00 aa\nDec 31 10:00:00 bb\nJan  1 10:00:00 cc\n"
    assert documents("--since", "2019-12-31", stdin=log) == [2, 3]
    windows = text("keywords", "--every", "1y", "-k", 1, "--since", "2019-12-31", stdin=log,
                   env=in_zone("UTC"))
    assert [row[0] for row in cells(windows)] == ["2019-01-01T00:00:00Z", "2020-01-01T00:00:00Z"]


@pytest.mark.parametrize("threads", [1, 4])
def test_records_with_no_time_are_counted(threads):
    log = "2026-03-02 10:00:00 aa\n\nbb\n" * 50_000
    done = run("fit", "-o", "-", "-f", "lines", "-j", threads, "--since", "2026", stdin=log)
    assert done.returncode == 0
    assert done.stderr == ("tfidf: 50000 records have no time that can be read, and are left out "
                           "(the first is at stdin:3)\n")


def test_an_empty_range_is_noted():
    done = run("-f", "csv", "--since", "2027", stdin=TABLE)
    assert (done.returncode, done.stdout) == (0, b"")
    assert "no record passes --since 2027" in done.stderr


@pytest.mark.parametrize("args, stdin, status, part", [
    (("--since", "2026"), "aa\n", 1, "no record has a time"),
    (("--since", "2026"), "2026-03-02 aa\n03/04/2026 10:00 bb\n", 1, "stdin:2: the order of day"),
    (("--since", "2026", "-f", "csv"), "text\naa\n", 1, "--time"),
    (("--since", "2026", "--time", "on"), "aa\n", 2, "--time needs records with fields"),
    (("--since", "yesterday"), "", 2, "ISO 8601"),
    (("--since", "2026", "--until", "2025"), "", 2, "not before"),
    (("--time-format", "%F"), "", 2, "--since"),
])
def test_refusals(args, stdin, status, part):
    assert part in failure(*args, stdin=stdin, status=status)


def test_patterns_take_any_language_s_month_for_a_value():
    log = "".join(f"{month}  1 14:05:09 disk full\n" for month in ("Mär", "Mai", "Okt", "févr."))
    assert [row[1] for row in cells(text("patterns", stdin=log))] == ["4"]
