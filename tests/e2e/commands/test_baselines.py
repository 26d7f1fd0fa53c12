"""`patterns --save`, and reading what it wrote."""

import itertools
import random

import pytest

from command import REPOSITORY, cells, failure, run, text

LOG = ("2026-03-02 14:00:01 INFO job 1 done\n2026-03-02 14:06:00 ERROR disk 3 is full\n"
       '192.0.2.1 - - [02/Mar/2026:14:07:00 +0000] "GET /shop/7 HTTP/1.1" 200 5\n')


@pytest.fixture
def usual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log").write_text(LOG)
    text("patterns", "log", "--save", "usual")
    return tmp_path / "usual"


def night(seed):
    rng = random.Random(seed)

    def name():
        return "".join(rng.choices("ghijklmnopqrstuvwxyz", k=7))

    return "".join(f"INFO mail from {name()} for {name()} was queued\n"
                   f"WARN user {name()} is over quota\n"
                   f'192.0.2.1 - - [02/Mar/2026:14:07:00 +0000] "GET /u/{name()} HTTP/1.1" 200 5\n'
                   for _ in range(200))


def test_it_stands_for_its_logs(usual):
    assert text("patterns", usual) == text("patterns", "log")
    new = "INFO job 2 done\nWARN fan stopped\n"
    assert text("diff", usual, "-", stdin=new) == text("diff", "log", "-", stdin=new)
    assert text("diff", "log", usual) == ""
    text("patterns", usual, "log", "--save", "twice.gz")
    assert [row[1] for row in cells(text("patterns", "twice.gz"))] == ["2"] * 3
    assert "3 records" in text("patterns", usual, "-O", "table")


def test_version_1_is_still_read():
    rows = cells(text("patterns", REPOSITORY / "tests/fixtures/version-1.baseline"))
    assert [(row[1], row[3], row[4]) for row in rows] == [
        ("40", "INFO user <*> logged in", "info"), ("1", "<*> INFO job <*> done", "info"),
        ("1", "<*> ERROR disk <*> is full", "error"), ("1", "GET /shop/<*> 200", "info")]
    assert rows[2][5:] == ["2026-03-02T14:06:00Z"] * 2


def test_it_stays_small_and_keeps_what_it_learnt(usual):
    sizes = []
    for seed in range(6):
        text("patterns", usual, "-", "--save", usual, stdin=night(seed))
        sizes.append(usual.stat().st_size)
    assert sizes[-1] < sizes[0] + 50
    assert [row[1] for row in cells(text("patterns", usual))] == ["1200"] * 3 + ["1"] * 3
    some = "".join(night(9).splitlines(keepends=True)[:3])
    for options in ([], ["--follow"]):
        assert run("diff", "--exit-code", *options, usual, "-", stdin=some).returncode == 0
    assert run("diff", "--exit-code", usual, "-",
               stdin="WARN user ann is far over quota\n").returncode == 3


def test_its_bytes_depend_on_neither_threads_nor_memory(usual, tmp_path):
    log = "".join(map(night, range(60)))
    text("patterns", "--save", "one", "--threads", "1", "-S", "64M", stdin=log)
    text("patterns", "--save", "other", "--threads", "3", stdin=log)
    assert (tmp_path / "one").read_bytes() == (tmp_path / "other").read_bytes()


def test_damage_is_refused_by_name(usual):
    whole = usual.read_bytes()
    places = list(itertools.chain(range(1, 14), range(14, len(whole), 17), [len(whole) - 12]))
    cut = (whole[:at] for at in places)
    flipped = (whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1:] for at in [0, *places])
    for damaged in itertools.chain(cut, flipped, [whole + whole]):
        usual.write_bytes(damaged)
        assert "usual: this baseline" in failure("diff", "usual", "log")


def test_a_failed_run_leaves_it_as_it_was(usual):
    before = usual.read_bytes()
    failure("patterns", usual, "missing", "--save", usual)
    assert usual.read_bytes() == before


def test_what_it_cannot_do(usual, tmp_path):
    assert "would replace" in failure("patterns", "log", "--save", "log", status=2)
    assert (tmp_path / "log").read_text() == LOG
    assert "give its path" in failure("diff", "-", "log", stdin=usual.read_bytes())
    assert "--values" in failure("patterns", usual, "--values", status=2)
    assert "--at" in failure("diff", usual, "--at", "2026-03-02", status=2)
    assert "without --keep-pattern" in failure("diff", usual, "log", "--keep-pattern", "3")
    assert "counts whole" in run("diff", usual, "log", "--where", "text~a").stderr


def test_diff_tests_the_levels_of_a_baseline(tmp_path):
    old, new, usual = (tmp_path / name for name in ("old", "new", "usual"))
    old.write_text("INFO fine\nERROR disk full\nERROR bad key\nplain words\n")
    new.write_text("INFO other\nERROR disk full\n")
    text("patterns", old, "--save", usual)
    for test in "level>=error", "level!=info":
        assert text("diff", "--where", test, usual, new).count("gone") == text(
            "diff", "--where", test, old, new).count("gone") > 0


def test_only_a_baseline_is_replaced(tmp_path):
    (tmp_path / "a.log").write_text("INFO fine\n")
    assert "no baseline" in failure("patterns", "--save", tmp_path / "a.log", stdin="x\n", status=2)
    assert (tmp_path / "a.log").read_text() == "INFO fine\n"
