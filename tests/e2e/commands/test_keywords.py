import csv
import io
import json
import math
import os
import random

import pytest

from command import cells, failure, output, run, text
from corpus import as_lines, plain_documents
from memory import BUDGETS_MIB, within_budget


def keywords(*args, zone="UTC", **options):
    return cells(text("keywords", *args, "--precision", "full", env=os.environ | {"TZ": zone},
                      **options))


def leaders(*args, **options):
    return [tuple(row[:2]) for row in keywords(*args, "-k", 1, **options)]


def test_scores_equal_scipy():
    stats = pytest.importorskip("scipy.stats")
    rng = random.Random(1)
    records = as_lines(json.dumps({"key": f"g{rng.randrange(4)}", "text": document})
                       for document in plain_documents(1, 600) if document.strip())
    rows = keywords("-f", "json", "--group-by", "key", "-k", 1000, stdin=records)
    assert len(rows) > 300
    for _, _, score, *counts in rows:
        count, size, rest_count, rest_size = map(int, counts)
        table = [[count, size - count], [rest_count, rest_size - rest_count]]
        expected = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")[0]
        assert float(score) == pytest.approx(expected, rel=1e-9, abs=1e-12)


def test_c_tf_idf_counts_occurrences():
    rows = keywords("-f", "csv", "--group-by", "key", "--score", "c-tf-idf",
                    stdin="key,text\nx,aa aa bb\nx,bb\ny,bb cc\n")
    assert [(row[1], float(row[2])) for row in rows] == [
        ("aa", pytest.approx(2 / 4 * math.log(1 + 3 / 2))),
        ("cc", pytest.approx(1 / 2 * math.log(1 + 3 / 1)))]


def test_a_pattern_applies_to_the_joined_fields_or_the_text():
    table = "a,b,text\nx1,p,aa\nx2,p,aa\ny1,p,bb\n"
    assert leaders("-f", "csv", "--group-by", "a", "--group-by", "b", "--group-pattern",
                   r"(.)\d (.)", stdin=table) == [("x p", "aa"), ("y p", "bb")]
    assert leaders("--group-pattern", r"^\w+", stdin="up aa\ndown bb\n") == [
        ("up", "aa"), ("down", "bb")]


def test_each_group_is_compared_with_the_model(fit):
    model = fit("aa\naa\n\naa bb\nzz\n")
    rows = keywords("--model", model, "--group-pattern", "^..", stdin="aa bb\nbb cc\nbb\n")
    assert [row[:2] + row[3:] for row in rows] == [
        ["aa", "bb", "1", "1", "1", "4"], ["aa", "aa", "1", "1", "3", "4"],
        ["bb", "bb", "2", "2", "1", "4"], ["bb", "cc", "1", "2", "0", "4"]]


def test_ties_go_by_byte_order_whatever_the_columns(tmp_path):
    (tmp_path / "terms").write_text("zz\nunused\nbb\naa\n")
    options = ("-f", "csv", "--group-by", "key")
    table = "key,text\nx,zz cc bb aa\ny,dd\n"
    rows = keywords(*options, "--vocabulary", tmp_path / "terms", stdin=table)
    assert [row[1] for row in rows] == ["aa", "bb", "zz"]
    hashed = [row[1] for row in keywords(*options, "--hash", 2**31 - 1, stdin=table)][:4]
    assert hashed == sorted(set(hashed))


def test_syslog_runs_on_across_new_year_in_any_order():
    lines = ["Jan  1 00:00:01 host after", "Dec 31 23:59:59 host before",
             "Jan  1 00:03:00 host after"]
    for log in (lines, lines[::-1], sorted(lines)):
        [(window, term)] = leaders("-t", "logs", "--every", "5m", "--against", "past",
                                   stdin=as_lines(log))
        assert (window[4:], term) == ("-01-01T00:00:00Z", "after")


def test_a_time_with_no_zone_is_local():
    table = "date,text\n2026-10-25 02:30:00,aa\n2026-10-25T01:30:00Z,bb\n"
    berlin = "CET-1CEST,M3.5.0,M10.5.0/3"
    assert leaders("-f", "csv", "--every", "1h", stdin=table, zone=berlin) == [
        ("2026-10-25T02:00:00+02:00", "aa"), ("2026-10-25T02:00:00+01:00", "bb")]


def test_a_format_settles_an_ambiguous_date():
    table = "day,text\n03/04/2026,aa\n02/05/2026,bb\n"
    options = ("-f", "csv", "--every", "1d", "--time", "day")
    assert "stdin:2" in failure("keywords", *options, stdin=table)
    assert leaders(*options, "--time-format", "%m/%d/%Y", stdin=table) == [
        ("2026-02-05T00:00:00Z", "bb"), ("2026-03-04T00:00:00Z", "aa")]


def test_records_with_no_time_are_left_out_and_counted():
    table = "ts,text\n1772452800,aa\nsoon,cc\n,cc 2026-01-01\n1772539200,bb\n,\n"
    done = run("keywords", "-f", "csv", "--every", "1d", stdin=table)
    assert [row[3:] for row in cells(done.stdout.decode())] == [["1", "1", "0", "1"]] * 2
    assert "2 records have no time" in done.stderr and 'stdin:3, with "soon"' in done.stderr
    message = failure("keywords", "--every", "1d", stdin="aa\nbb\n")
    assert "--time-format" in message and message.count("\n") == 1


def test_an_unknown_zone_is_not_taken_for_utc():
    assert "Europe/Berln" in failure("keywords", "--every", "1d", stdin="2026-03-02 aa\n",
                                     env=os.environ | {"TZ": "Europe/Berln"})


def test_no_input_gives_no_rows_and_one_group_says_why():
    assert keywords("--every", "1d") == []
    done = run("keywords", "--group-pattern", "^.", stdin="aa\nab\n")
    assert (done.returncode, done.stdout) == (0, b"") and "one group" in done.stderr


@pytest.mark.parametrize("args, named", [
    ((), "--group-by"),
    (("--every", "5"), "such as 5m"),
    (("--every", "1d", "--group-by", "a"), "--where"),
    (("--group-by", "a", "--against", "past"), "--every"),
    (("--group-by", "a", "--time", "b"), "--every"),
    (("--every", "1d", "--against", "past", "--model", "m"), "--model"),
    (("--every", "1d", "--time-format", "YYYY"), "strptime"),
    (("--every", "1d", "-k", "0"), "--top"),
])
def test_usage_errors_name_the_remedy(args, named):
    assert named in failure("keywords", *args, status=2)


@pytest.fixture(scope="module")
def many_groups(tmp_path_factory):
    """200,000 groups, and more terms and pairs than a small budget holds."""
    rng = random.Random(1)
    path = tmp_path_factory.mktemp("keywords") / "groups.csv"
    with path.open("w") as file:
        print("key,text", file=file)
        for line in range(250_000):
            print(f"user{line * 7 % 200_000:020}", rng.randbytes(16).hex(" ", 2) + f" w{line}",
                  sep=",", file=file)
    yield path
    path.unlink()


def test_any_number_of_groups_stays_within_the_budget(many_groups, tmp_path):
    args = ("keywords", "--group-by", "key", "-k", 3, many_groups)
    expected = output(*args, "--memory", "2G")
    for budget in BUDGETS_MIB:
        assert within_budget(budget, *args, "-o", tmp_path / "small.tsv")["spill"] > 0
        assert (tmp_path / "small.tsv").read_bytes() == expected


def test_each_crisis_is_named_by_its_place(outside_data):
    found = text("keywords", "-t", "tweets", "--group-by", "event", "-O", "csv", "-k", 5,
                 outside_data / "samples/crises.csv")
    terms = {(row["group"], row["term"]) for row in csv.DictReader(io.StringIO(found))}
    assert ("2013_Boston_bombings", "boston") in terms
    assert ("2013_Queensland_floods", "queensland") in terms


def test_a_models_upper_limit_does_not_hide_what_every_new_record_holds(fit):
    model = fit("oak\nelm\nyew\n", "--max-df", 0.9)
    assert text("keywords", "--model", model, "-k", 1, stdin="fire a\nfire b\n").startswith(
        "all\tfire\t")
