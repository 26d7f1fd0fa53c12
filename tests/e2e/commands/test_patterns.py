"""`patterns` and `diff` through the binary."""

import gzip
import json
import random
import string
import subprocess
import sys

import pytest

from command import BINARY, REPOSITORY, cells, failure, next_line, output, run, started, text
from memory import BUDGETS_MIB, MIB, within_budget
from terminal import sent_to_terminal, visible_lines

OLD = "disk 1 is full\nlink up\n"
NEW = "disk 2 is full\n\nfan 3 stopped\n"


@pytest.fixture
def logs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old").write_text(OLD)
    (tmp_path / "new").write_text(NEW)
    return tmp_path


@pytest.fixture(scope="module")
def prose(tmp_path_factory):
    """Two files in which no two lines are of one kind."""
    rng = random.Random(1)
    words = ["".join(rng.choices(string.ascii_lowercase, k=12)) for _ in range(5000)]
    paths = [tmp_path_factory.mktemp("prose") / "prose.txt" for _ in range(2)]
    for path in paths:
        path.write_text("".join(" ".join(rng.choices(words, k=16)) + "\n" for _ in range(80_000)))
    yield paths
    for path in paths:
        path.unlink()


def test_several_files_are_named_by_file_and_line(logs):
    assert text("patterns", "old", "new", "-k", "2", "--assignments", "kinds") == (
        "1\t2\told:1\tdisk <*> is full\t\t\t\n2\t1\told:2\tlink up\t\t\t\n")
    assert (logs / "kinds").read_text() == "old:1\t1\nold:2\t2\nnew:1\t1\nnew:3\t3\n"


def test_json_logs_with_ids_and_shown_fields():
    records = [{"id": name, "host": host, "message": f"took {took} ms"}
               for name, host, took in [("a", "web", 3), ("b", "db", 40)]]
    found = text("patterns", "-f", "json", "--field", "message", "--id", "id", "--show",
                 "host,text", "-O", "jsonl", stdin="\n".join(map(json.dumps, records)))
    assert json.loads(found) == {"pattern": 1, "count": 2, "doc": "a", "template": "took <*> ms",
                                 "level": None, "first": None, "last": None,
                                 "host": "web", "text": "took 3 ms"}


def test_stack_traces_differ_by_exception_and_not_by_depth():
    def trace(exception, depth):
        return f"E 10:00 java.io.{exception}\n" + "\tat a.b.run(B.java:7)\n" * depth

    log = trace("IOException", 2) + trace("EOFException", 2) + trace("IOException", 9)
    found = cells(text("patterns", "--record-start", "^E ", stdin=log))
    assert [count for _, count, *_ in found] == ["2", "1"]


@pytest.mark.parametrize("escape", ["\x1b", "#033", "\\x1b", "\\u001b", "^[", ""])
def test_colour_codes_change_no_kind(escape):
    log = ("<[31mERROR<[0m disk 1 is full\n<[1;32mINFO<[0m disk 2 is full\n"
           "ERROR disk 3 is full\n[main] waited [31m] in all\n").replace("<", escape)
    found = [(count, template) for _, count, _, template, *_ in cells(text("patterns", stdin=log))]
    assert found == [("2", "ERROR disk <*> is full"), ("1", "INFO disk <*> is full"),
                     ("1", "[main] waited [<*>] in all")]


def test_nor_does_an_escaped_line_break_swallow_a_word():
    found = cells(text("patterns", stdin="login failed#012for ann\nlogin accepted#012for ann\n"))
    assert [row[3] for row in found] == ["login failed for ann", "login accepted for ann"]


def test_a_kept_value_makes_a_kind():
    log = "".join(f"served the page with status {status} in 3\n" for status in range(200, 220))
    assert len(cells(text("patterns", stdin=log))) == 1
    assert len(cells(text("patterns", "--keep-pattern", r"status \d+", stdin=log))) == 20


def test_other_term_options_are_accepted_with_a_warning():
    done = run("patterns", "--stem", "english", "-t", "logs", stdin=OLD)
    assert (done.returncode, done.stdout) == (0, output("patterns", stdin=OLD))
    assert done.stderr.count("has no effect") == 1 and "--stem" in done.stderr


def test_empty_input(logs):
    assert text("patterns", "--assignments", "kinds") == (logs / "kinds").read_text() == ""
    assert [row[0] for row in cells(text("diff", "-", "new"))] == ["new", "new"]
    assert [row[0] for row in cells(text("diff", "-q", "old", "-"))] == ["gone", "gone"]


def test_rotated_and_compressed_files_as_the_baseline(logs):
    (logs / "older.gz").write_bytes(gzip.compress(b"disk 7 is full\n"))
    assert text("diff", "older.gz", "old", "new", "-O", "csv") == (
        "change,old_count,new_count,doc,text,level\n"
        "new,0,1,3,fan 3 stopped,\ngone,1,0,old:2,link up,\n")


def test_the_status_tells_of_new_kinds_only(logs):
    assert run("diff", "old", "new").returncode == 0
    assert run("diff", "--exit-code", "old", "new", "-o", "changes").returncode == 3
    assert "fan 3 stopped" in (logs / "changes").read_text()
    assert run("diff", "--exit-code", "old", "-", stdin="link up\n").returncode == 0
    assert run("diff", "--exit-code", "--follow", "old", "-", stdin=NEW).returncode == 3


@pytest.mark.parametrize("suffix, plain, tagged", [
    ("jsonl", '{"text":"link up"}\n', '{"text":"fan stopped","host":"db"}\n'),
    ("csv", "text\nlink up\n", "text,host\nfan stopped,db\n"),
])
def test_a_field_need_occur_on_only_one_side(logs, suffix, plain, tagged):
    without, having = logs / f"plain.{suffix}", logs / f"tagged.{suffix}"
    without.write_text(plain)
    having.write_text(tagged)

    def changes(*args):
        return [(row[0], row[-1]) for row in cells(text("diff", *args))]

    assert changes(without, having, "--show", "host") == [("new", "db"), ("gone", "")]
    assert changes(having, without, "--show", "host") == [("new", ""), ("gone", "db")]
    if suffix == "csv":
        assert "plain.csv:1: no column" in failure("diff", without, having, "--where", "host!=web")
    else:
        assert changes(without, having, "--where=host!=web", "--show=host")[0] == ("new", "db")
    for option in ("--show=hots", "--where=hots!=web"):
        assert 'named "hots"' in failure("diff", without, having, option)


def test_bad_usage(logs):
    assert "OLD... NEW" in failure("diff", "old", status=2)
    assert "stdin" in failure("diff", "-", "-", status=2)
    assert "tail -F" in failure("diff", "--follow", "old", "new", status=2)
    assert "--top" in failure("patterns", "-k", "0", status=2)
    assert "--keep-pattern" in failure("patterns", "--keep-pattern", "(", status=2)
    assert "missing" in failure("diff", "old", "missing")


def test_following_answers_while_the_pipe_is_open(logs):
    with started("diff", "--follow", "old", "-") as process:
        process.stdin.write(b"link up\nfan 3 stopped\n")
        assert next_line(process.stdout) == "new\t0\t1\t2\tfan 3 stopped\t\n"
        process.stdin.write(b"fan 4 stopped\nlink down\n")
        assert next_line(process.stdout) == "new\t0\t1\t4\tlink down\t\n"


@pytest.mark.parametrize("budget", BUDGETS_MIB)
def test_memory_of_patterns(prose, tmp_path, budget):
    stats = within_budget(budget, "patterns", *prose, "--assignments", tmp_path / "kinds")
    assert stats["spill"] > budget * MIB and stats["terms"] == 160_000


def test_memory_of_diff(prose):
    assert within_budget(64, "diff", *prose)["spill"] > 64 * MIB
    with prose[1].open() as stream:
        assert within_budget(64, "diff", "--follow", prose[0], "-", stdin=stream)["spill"] > 0


def test_memory_with_the_largest_records(tmp_path):
    log = tmp_path / "long.log"
    log.write_text("".join(f"{name} {'word 7 ' * 580_000}\n" for name in string.ascii_lowercase))
    assert within_budget(64, "patterns", log, "--show", "text")["spill"] > 64 * MIB


def test_accuracy_on_labelled_logs(outside_data):
    script = REPOSITORY / "benchmarks/pattern_accuracy.py"
    done = subprocess.run([sys.executable, script, outside_data / "patterns", "--binary", BINARY],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_level_and_the_first_and_last_time():
    log = "Jan  1 00:00:05 h a[1]: ERROR disk full\nDec 31 23:59:00 h a[1]: ERROR disk full\n"
    [[*_, level, first, last]] = cells(text("patterns", stdin=log))
    assert (level, first[4:], last[4:]) == ("error", "-12-31T23:59:00Z", "-01-01T00:00:05Z")
    assert int(first[:4]) + 1 == int(last[:4])


def test_values_are_those_of_each_variable():
    log = "".join(f"user {user} took {took} ms on [disk-{took % 2}]\n"
                  for user, took in [("ann", 1), ("bo", 2), ("cy", 3), ("di", 3), ("ann", 3)])
    found = cells(text("patterns", "--values", stdin="link 7 up\n" + log))
    assert found == [row.split() for row in [
        "1 1 ann 2", "1 1 bo 1", "1 1 cy 1", "1 1 di 1", "1 2 3 3", "1 2 1 1", "1 2 2 1",
        "1 3 disk-1 4", "1 3 disk-0 1", "2 1 7 1"]]


def test_values_are_exact_when_they_outgrow_memory(tmp_path):
    log = tmp_path / "ids.log"
    log.write_text("".join(f"served id {number % 599_995:020}\n" for number in range(600_000)))
    within_budget(64, "patterns", "--values", log, "-o", tmp_path / "values")
    assert [(int(row[2]), row[3]) for row in cells((tmp_path / "values").read_text())] == [
        (number, "2" if number < 5 else "1") for number in range(10)]


def test_chosen_patterns_keep_their_numbers():
    log = "link up\nlink up\nfan 3 stopped\ndisk 1 is full\n"
    assert [row[0] for row in cells(text("patterns", "--pattern", "3", "--pattern", "1",
                                         stdin=log))] == ["1", "3"]
    assert text("patterns", "--pattern", "2", "--values", stdin=log) == "2\t1\t3\t1\n"
    assert "only 3 patterns" in failure("patterns", "--pattern", "4", stdin=log)
    assert "from 1" in failure("patterns", "--pattern", "0", status=2)


def test_a_table_has_errors_first_and_the_values_that_never_vary():
    log = "".join(f"2026-03-02 14:00:0{second} INFO job {second} ran on node7\n"
                  for second in range(3))
    log += "2026-03-02 14:00:09 ERROR disk 3 is full\n"
    lines = text("patterns", "-O", "table", stdin=log).splitlines()
    assert lines[:2] == ["4 records from 2026-03-02T14:00:00Z to 2026-03-02T14:00:09Z",
                         "1 error, 3 info"]
    assert lines[4].endswith("14:00:09  ERROR disk 3 is full")
    assert lines[5].endswith("14:00:00  INFO job <*> ran on node7")
    lines = text("patterns", "-O", "table", "-k", "1", stdin=log).splitlines()
    assert "is full" in lines[4] and lines[-1].startswith("Not shown: 1 kind with 3 records")


def test_a_table_of_several_days_has_one_line_for_a_kind_in_80_columns():
    log = "2026-03-02 14:00:00 ERROR disk is full\n2026-03-04 09:00:00 INFO link up\n"
    lines = visible_lines(sent_to_terminal("patterns", stdin=log, streams=["stdout"], columns=80))
    assert lines[3].endswith("03-02 14:00  ERROR disk is full")


def test_a_timeline_repeats_no_label_and_says_what_it_lacks():
    log = "starting\n2026-03-02 14:00:00 INFO link up\n2026-03-02 14:00:01 INFO link down\n"
    page = text("patterns", "-O", "html", stdin=log)
    assert '"ticks"><span>14:00:00</span><span>14:00:01</span><span>14:00:02</span></p>' in page
    assert "Not charted: 1 record with no time." in page


def test_a_table_leaves_out_a_long_header_unless_it_tells_kinds_apart():
    stamp = "2026-03-02 14:00:00 UTC [7]:"
    log = (f"{stamp} user=ann,db=shop,app=billing,client=local ERROR: no such table\n"
           f"{stamp} user=ann,db=shop,app=billing,client=local LOG: checkpoint\n"
           f"{stamp} [background writer of the first replica] LOG: checkpoint\n"
           "/usr/include/x86_64-linux-gnu/sys/stat.h:3:1: warning: unused\n"
           "Mar  2 14:00:01 [auth.err] build-agent-17.example.org sshd[7]: error: no port\n")
    table = text("patterns", "-O", "table", stdin=log)
    assert "  … ERROR: no such table\n" in table and "  … sshd[7]: error: no port\n" in table
    assert "db=shop" in table and "background writer" in table and "/usr/include/" in table


def test_lines_that_differ_only_in_digits_can_be_of_other_kinds():
    log = "".join(f"got status {status}\nsent SIGUSR{status[0]}\n" for status in ["200", "500"] * 2)
    assert [row[1] for row in cells(text("patterns", stdin=log))] == ["2"] * 4
