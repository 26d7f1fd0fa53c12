"""What the limits, growing records and determinism promise, for each command with documents."""

import json
import random

import pytest

from command import output, run
from corpus import as_lines, documents
from memory import within_budget

# OTHER stands for a small second input of the same format, and MODEL for a model.
COMMANDS = [
    "", "fit -o -", "transform --model MODEL", "keywords --group-pattern ^.", "patterns",
    "diff OTHER", "rare", "rare --model MODEL", "search oak", "search oak --norm l2",
    "similar -k 1", "similar -k 1 --to OTHER", "dedupe", "dedupe -O tsv --to OTHER",
    "search oak -O records", "cluster --clusters 3",
]


@pytest.fixture(params=COMMANDS)
def job(request, fit, tmp_path):
    other = tmp_path / "other.jsonl"
    other.write_text('{"id": "a", "text": "oak", "data": [{"t": "oak"}]}\n')
    named = {"OTHER": other, "MODEL": fit("oak\nelm\n", "-t", "logs")}
    return [named.get(word, word) for word in request.param.split()]


def outcomes(*args, budgets=("64M",)):
    runs = (run(*args, "-S", budget, "-j", threads) for threads in (1, 7) for budget in budgets)
    return {(done.returncode, done.stdout, done.stderr) for done in runs}


def test_all_commands_are_here():
    page = output("--help").decode()
    listed = page[page.index("Commands"):].split("\n\n")[0].splitlines()[1:]
    covered = {command.split()[0] for command in COMMANDS if command} | {"merge", "vocab"}
    assert {line.split()[0] for line in listed} == covered


def test_the_bytes_depend_on_neither_threads_nor_budget(job, tmp_path):
    path = tmp_path / "in.txt"
    path.write_text("oak\n" + as_lines(documents(12, 12_000)))
    [(status, rows, _)] = outcomes(*job, path, budgets=("64M", "2G"))
    assert status == 0 and rows


def test_records_that_grow_fit_at_any_thread_count(job, tmp_path):
    path = tmp_path / "in.jsonl"
    data = [{"t": word} for word in ("oak", "", "yew tree")] * 100
    path.write_text("".join(
        json.dumps({"id": f"{number}{'x' * 1000}", "data": data}) + "\n" for number in range(40)))
    arguments = [*job, path, "--field", "data[].t", "--id", "id"]
    [(status, rows, _)] = outcomes(*arguments, budgets=("64M", "2G"))
    assert status == 0 and rows
    within_budget(64, *arguments)


def test_a_record_that_is_too_large_is_refused_by_its_line(job, tmp_path):
    path = tmp_path / "in.txt"
    path.write_text(f"oak\n{'oak ' * 1_200_000}\nelm\n")
    [(status, _, message)] = outcomes(*job, path)
    assert status == 1 and "in.txt:2:" in message and "--memory" in message


def test_long_terms_stay_within_the_budget(job, tmp_path):
    chance = random.Random(5)
    path = tmp_path / "in.txt"
    words = (chance.randbytes(3000).hex().translate(str.maketrans("0123456789", "ghijklmnop"))
             for _ in range(12_000))
    path.write_text("".join(f"oak {word}\n" for word in words))
    assert within_budget(64, *job, path)["documents"] >= 12_000


def test_keys_that_grow_make_the_same_groups_at_any_thread_count(tmp_path):
    path = tmp_path / "in.jsonl"
    path.write_text("".join(
        json.dumps({"id": f"{number}{'x' * 1000}", "data": [{"t": f"oak w{number}"}] * 300}) + "\n"
        for number in range(40)))
    [(status, rows, _)] = outcomes("keywords", path, "--field", "data[].t", "--group-by", "id")
    cells = [line.split("\t") for line in rows.decode().splitlines()]
    assert status == 0
    assert [(row[1], row[3]) for row in cells] == [(f"w{number}", "300") for number in range(40)]
