"""What fits, and what is written before a fault, is the same at any thread count."""

import json
import os
import resource
import shutil
import subprocess
import tempfile

import pytest

from command import BINARY, PATIENCE, RAW_COUNTS, cells, output, run, text
from memory import within_budget

THREADS = (1, 3, 64)


def words(count, prefix="w"):
    return " ".join(f"{prefix}{number}" for number in range(count))


def outcomes(*args, **options):
    """The distinct (status, stdout, stderr) of a run at several thread counts."""
    runs = (run(*args, "-S", "64M", "-j", threads, **options) for threads in THREADS)
    return {(done.returncode, done.stdout, done.stderr) for done in runs}


@pytest.mark.parametrize("budget", ["64M", "1G"])
@pytest.mark.parametrize("threads", THREADS)
def test_transform_writes_every_row_before_a_fault(fit, budget, threads):
    done = run("transform", "--model", fit("oak\n"), "--strict", "-S", budget, "-j", threads,
               stdin=b"oak\n" * 100_000 + b"\xff\n" + b"oak\n" * 100_000)
    assert done.returncode == 1 and "stdin:100001:" in done.stderr
    assert done.stdout.decode() == "".join(f"{doc}\toak\t0\n" for doc in range(1, 100_001))


def test_a_document_that_fails_half_counted_has_no_row(fit, tmp_path):
    (tmp_path / "in.txt").write_text(f"oak oak\nelm\n{'oak ' * 300}{words(400_000)}\noak\n")
    [(status, rows, message)] = outcomes(
        "transform", "--model", fit("oak elm\n"), *RAW_COUNTS, tmp_path / "in.txt")
    assert (status, rows) == (1, b"1\toak\t2\n2\telm\t1\n")
    assert "in.txt:3:" in message and "--memory" in message


def test_the_groups_before_one_that_is_too_large_are_written(fit):
    [(status, rows, message)] = outcomes(
        "transform", "--model", fit("oak\n"), "--group-pattern", "^.", *RAW_COUNTS,
        stdin=f"a oak\nb {words(400_000)}\na oak\n")
    assert (status, rows) == (1, b"a\toak\t2\n") and 'group "b"' in message


def test_a_large_group_fits_at_any_thread_count():
    records = "".join(f'{{"g":1,"text":"w{number}"}}\n' for number in range(45_000))
    [(status, rows, _)] = outcomes("-f", "json", "--group-by", "g", stdin=records)
    assert (status, rows.count(b"\n")) == (0, 45_000)


def test_a_large_document_fits_whatever_its_neighbours(tmp_path):
    lines = [words(9, f"n{line}x") for line in range(7000)]
    lines.insert(6000, words(70_000))
    (tmp_path / "in.txt").write_text("\n".join(lines))
    [result] = outcomes(tmp_path / "in.txt")
    assert result == (0, output(tmp_path / "in.txt"), "")


@pytest.mark.parametrize("job", ["--id id", "--group-by id", "transform --id id"])
def test_many_records_that_each_grow_fit_at_any_thread_count(fit, tmp_path, job):
    ids = [f"{number}{'x' * 3000}" for number in range(40)]
    path = tmp_path / "in.jsonl"
    path.write_text("".join(
        json.dumps({"id": id, "data": [{"t": "oak"}] * 150}) + "\n" for id in ids))
    model = ["--model", fit("oak\n")] if "transform" in job else []
    arguments = [*job.split(), *model, path, "--field", "data[].t", *RAW_COUNTS]
    [(status, rows, _)] = outcomes(*arguments)
    repeats, count = (1, "150") if "group" in job else (150, "1")
    assert status == 0
    assert cells(rows.decode()) == [[id, "oak", count] for id in ids for _ in range(repeats)]
    within_budget(64, *arguments)


@pytest.mark.parametrize("kind", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
@pytest.mark.parametrize("megabytes", [400, 1000])
def test_threads_and_budget_follow_a_limit_on_address_space(many_terms, kind, megabytes):
    def limit():
        resource.setrlimit(kind, (megabytes << 20, megabytes << 20))

    assert output(many_terms, "-k", 1, "-j", 64, preexec_fn=limit) == output(many_terms, "-k", 1)


@pytest.mark.parametrize("processes", [1, 6])
def test_a_run_makes_do_with_the_threads_that_it_can_have(processes):
    def limit():
        if os.geteuid() == 0:  # the limit does not hold for root
            os.setuid(65534)
        resource.setrlimit(resource.RLIMIT_NPROC, (processes, processes))

    lines = "".join(f"w{number}\n" for number in range(300_000))
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        done = subprocess.run(
            [shutil.copy(BINARY, folder), "-j", "64", "--progress", "always"], input=lines,
            text=True, capture_output=True, preexec_fn=limit, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (0, text(stdin=lines)), done.stderr
