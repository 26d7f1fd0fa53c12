"""What `diff` must call a change, and what it must not."""

import json
import lzma

import pytest

from command import cells, failure, run, text


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def changes(tmp_path, old, new, *options):
    """The status under --exit-code, and each row's change and counts."""
    (tmp_path / "old").write_text(old)
    done = run("diff", "--exit-code", *options, "old", "-", stdin=new)
    return done.returncode, [tuple(row[:3]) for row in cells(done.stdout.decode())]


def request(path, status=200, agent="curl/8.5"):
    return (f'192.0.2.1 - - [02/Mar/2026:14:05:09 +0000] "GET {path} HTTP/1.1" {status} 5 "-" '
            f'"{agent}"\n')


def names(count):
    return [first + second + "y" for first in "bcdfg" for second in "hjklmnpqrstvw"][:count]


def python_trace(function, error="KeyError: 'a'"):
    return ('ERROR job broke\nTraceback (most recent call last):\n'
            '  File "/a/run.py", line 3, in go\n'
            f'    work()\n  File "/a/job.py", line 9, in {function}\n    x[1]\n{error}\n')


def java_trace(inner, outer="Main.main", line=22):
    return (f"ERROR failed\njava.lang.RuntimeException: no\n\tat a.{outer}(A.java:6)\n"
            f"Caused by: java.io.IOException: shut\n\tat a.{inner}(B.java:{line})\n\t... 3 more\n")


def go_trace(function):
    return ("panic: oops\n\ngoroutine 1 [running]:\npanic({0x4, 0x5})\n\t/go/panic.go:770 +0x1\n"
            f"main.{function}(0x1)\n\t/app/main.go:8 +0x1d\n")


@pytest.mark.parametrize("old, new", [
    ("I0507 12:04:17.597069 1 a.go:169] sync pod\n",
     "E0507 12:04:17.597069 1 a.go:169] sync pod\n"),
    ('{"level":30,"msg":"done"}\n', '{"level":50,"msg":"done"}\n'),
    ('{"level":"info","msg":"done","status":200}\n',
     '{"level":"info","msg":"done","status":503}\n'),
    ("upstream answered with status 200\n", "upstream answered with status 502\n"),
    (request("/api"), request("/api", 500)),
    (request("/api/users"), request("/api/admin")),
    ("".join(f"child was ended by signal {name}\n" for name in names(20)),
     "child was ended by signal SIGUSR1\n"),
    ("".join(f"the request ended with {name}\n" for name in names(20)),
     "the request ended with KeyError\n"),
    ("".join(f"the monitor reports state {state}\n" * 20 for state in "idle busy hot cold".split()),
     "the monitor reports state corrupt\n"),
    ("ERROR the disk is in state idle\n",
     "".join(f"ERROR the disk is in state {name}\n" for name in names(20))),
    (python_trace("load"), python_trace("store")),
    (python_trace("load"), python_trace("load", "app.Missing: a")),
    (java_trace("Cart.total"), java_trace("Refund.issue")),
    (go_trace("load"), go_trace("store")),
])
@pytest.mark.parametrize("way", ["logs", "baseline", "follow"])
def test_news(tmp_path, old, new, way):
    if way == "baseline":
        text("patterns", "--save", "usual", stdin=old)
        assert run("diff", "--exit-code", "usual", "-", stdin=new).returncode == 3
    else:
        assert changes(tmp_path, old, new, *["--follow"] * (way == "follow"))[0] == 3


@pytest.mark.parametrize("old, new", [
    ("Mar  2 10:00:01 alpha cron[7]: job ran\n", "Mar  3 10:00:01 beta cron[9]: job ran\n"),
    ("2026-03-02T10:00:01Z alpha kernel: link up\n",
     "2026-03-02T10:00:01Z web-2 kernel: link up\n"),
    ("joined host=alpha\n", "joined host=beta\n"),
    ("10:00 INFO [main] a.b.Pool: drained\n", "10:01 INFO [event loop] a.b.Pool: drained\n"),
    ("clock was synchronized to 192.0.2.1 today\n", "clock was synchronized to LOCAL(0) today\n"),
    ("fetched /find?q=tea\n", "fetched /find?q=milk&sort=price\n"),
    (request("/shop?q=tea"), request("/shop?sort=price", agent="Mozilla/5.0 (X11; Linux)")),
    ("".join(request(f"/blog/{name}") for name in names(20)), request("/blog/another/page")),
    (python_trace("load"), python_trace("load", "KeyError: 'other words'")),
    (java_trace("Cart.lambda$total$0"), java_trace("Cart.lambda$total$1", "Job.run", 23)),
])
def test_no_news(tmp_path, old, new):
    assert changes(tmp_path, old, new) == changes(tmp_path, old, new, "--follow") == (0, [])


def test_one_new_error_with_many_names_is_one_row(tmp_path):
    new = "".join(f"ERROR no account for {name} here\n" for name in names(30))
    assert changes(tmp_path, "", new) == (3, [("new", "0", "30")])


def test_a_storm_of_errors_is_no_longer_log(tmp_path):
    def log(served, errors):
        return "INFO served\n" * served + "ERROR db timeout\nWARN retrying\n" * errors

    assert changes(tmp_path, log(1000, 5), log(1000, 500)) == (3, [("more", "5", "500")] * 2)
    assert changes(tmp_path, log(100, 5), log(2000, 100)) == (0, [])
    assert changes(tmp_path, log(0, 5), log(0, 500))[0] == 3
    warnings = log(100, 5) + "WARN retrying\n" * 500
    assert changes(tmp_path, log(100, 5), warnings) == (0, [("more", "5", "505")])


@pytest.mark.parametrize("form", ["table", "html", "csv"])
def test_the_status_does_not_depend_on_the_format(tmp_path, form):
    (tmp_path / "old").write_text("link up\n")
    assert run("diff", "--exit-code", "-O", form, "old", "-", stdin="fan off\n").returncode == 3


def test_top_takes_the_most_severe_of_each_change(tmp_path):
    (tmp_path / "old").write_text("INFO one went\nWARN two have gone\n")
    rows = cells(text("diff", "-k", "1", "old", "-",
                      stdin="INFO hello\nERROR disk full\nWARN slow\n"))
    assert [(row[0], row[5]) for row in rows] == [("new", "error"), ("gone", "warn")]


def test_one_log_before_and_from_a_time():
    log = "Dec 31 23:59:59 h a[1]: link up\nJan  1 00:00:00 h a[1]: fan stopped\n"
    rows = cells(text("diff", "--at", "2026-01-01", stdin=log))
    assert [row[:4] for row in rows] == [["new", "0", "1", "2"], ["gone", "1", "0", "1"]]
    assert "no record lies after" in run("diff", "--at", "2026-02-01", stdin=log).stderr
    assert "no record has a time" in failure("diff", "--at", "2026-01-01", stdin="link up\n")
    assert "--time-format" in failure("diff", "--at", "2026-01-01",
                                      stdin="03/04/2026 10:00:00 up\n")
    assert "--at" in failure("diff", "--at", "noon", status=2)
    assert "--follow" in failure("diff", "--at", "2026-01-01", "--follow", status=2)


def test_a_table_puts_the_block_with_the_error_first(tmp_path):
    usual = "step done\n" * 9
    (tmp_path / "old").write_text(usual + "".join(f"{name}\n" for name in names(6)))
    new = "cache is cold\n" + usual + "fetching zlib\n\x1b[31mERROR\x1b[0m: no route\n"
    lines = text("diff", "old", "-", "-O", "table", stdin=new).splitlines()
    rows = [next(index for index, line in enumerate(lines) if line.endswith(words))
            for words in ("fetching zlib", "ERROR: no route", "cache is cold")]
    assert rows == [rows[0], rows[0] + 1, rows[0] + 3]
    assert lines[-1].startswith("Not shown: 6 “gone” kinds")


def unpacked(outside_data, name):
    return lzma.decompress((outside_data / f"logs/{name}.log.xz").read_bytes()).decode()


def test_halves_of_a_healthy_access_log(outside_data, tmp_path):
    lines = unpacked(outside_data, "access").splitlines(keepends=True)
    old, new = "".join(lines[::2]), "".join(lines[1::2])
    assert sum(row[0] in ("new", "more") for row in changes(tmp_path, old, new)[1]) <= 10
    broken = new.replace('/favicon.ico HTTP/1.1" 200', '/favicon.ico HTTP/1.1" 502')
    first = json.loads(text("diff", "old", "-", "-O", "jsonl", stdin=broken).splitlines()[0])
    assert '/favicon.ico HTTP/1.1" 502' in first["text"]


@pytest.mark.parametrize("job, cause", [("bazel", "zlib"), ("hub", "huggingface.co")])
def test_the_cause_of_a_failed_run_is_on_the_first_screen(outside_data, job, cause):
    logs = [outside_data / f"logs/ci-{job}-{outcome}.log.xz" for outcome in ("good", "failed")]
    lines = text("diff", *logs, "-O", "table").splitlines()
    assert len(lines) <= 120 and cause in "".join(lines[:60])
