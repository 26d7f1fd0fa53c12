"""Runs the binary that TFIDF_BINARY names, and parses what it prints."""

import contextlib
import os
import select
import subprocess
import threading
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
BINARY = os.path.abspath(os.environ.get("TFIDF_BINARY", REPOSITORY / "build/release/tfidf"))
RAW_COUNTS = ("--tf", "count", "--idf", "none", "--norm", "none")

# Only ends a hang, so it leaves room for a sanitizer build on a busy machine.
PATIENCE = 120


def command_line(*args):
    return [BINARY, *map(str, args)]


def run(*args, stdin=b"", stdout=subprocess.PIPE, **options):
    """`stdin` is text or bytes to send through a pipe, or an open file."""
    if isinstance(stdin, str):
        stdin = stdin.encode()
    options["input" if isinstance(stdin, bytes) else "stdin"] = stdin
    done = subprocess.run(
        command_line(*args), stdout=stdout, stderr=subprocess.PIPE, timeout=PATIENCE, **options
    )
    done.stderr = done.stderr.decode(errors="replace")
    return done


def output(*args, **options):
    """The bytes of a run that must succeed in silence."""
    done = run(*args, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def text(*args, **options):
    return output(*args, **options).decode()


def failure(*args, status=1, **options):
    """The message of a run that must fail."""
    done = run(*args, **options)
    assert done.returncode == status, done.stderr
    assert done.stderr.startswith("tfidf:")
    return done.stderr


def cells(tsv):
    return [line.split("\t") for line in tsv.split("\n")[:-1]]


def parse_rows(tsv):
    rows = {}
    for document, term, weight in cells(tsv):
        row = rows.setdefault(document, {})
        assert term not in row
        row[term] = float(weight)
    return rows


def weights(*args, **options):
    """{document: {term: weight}}, in the order printed."""
    return parse_rows(text(*args, "--precision", "full", **options))


def counts(*args, **options):
    return weights(*args, *RAW_COUNTS, **options)


def thread_waits(process):
    """The kernel function in which each thread sleeps, or "0" for one that is running."""
    return [path.read_text() for path in Path(f"/proc/{process.pid}/task").glob("*/wchan")]


@contextlib.contextmanager
def started(*args, **options):
    """A running process with unbuffered pipes, which never outlives the test.

    A read or write on those pipes has no time limit, so a process that hangs is killed to end it.
    """
    hangs = []

    def end_hang():
        try:
            hangs.append(thread_waits(process))
        finally:
            process.kill()

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command_line(*args), bufsize=0, **(pipes | options)) as process:
        watchdog = threading.Timer(PATIENCE, end_hang)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            watchdog.join()
            process.kill()
            assert not hangs, f"tfidf hung, with its threads in {hangs[0]}"


def next_line(pipe):
    assert select.select([pipe], [], [], PATIENCE)[0], "no output arrived"
    return pipe.readline().decode()
