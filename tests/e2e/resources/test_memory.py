"""Peak resident memory stays within --memory, on input that does not fit."""

import random

import pytest

from command import output
from memory import BUDGETS_MIB, MIB, stats_of, within_budget

LINES = 70_000
TERMS_PER_LINE = 10
TERM_BYTES = 24  # twice as many hexadecimal digits
TERMS = LINES * TERMS_PER_LINE

each_budget = pytest.mark.parametrize("budget", BUDGETS_MIB)


@pytest.fixture(scope="module")
def halves(tmp_path_factory):
    """Two files of random terms, which never repeat and which no encoding can shorten much."""
    rng = random.Random(1)
    paths = [tmp_path_factory.mktemp("memory") / "half.txt" for _ in range(2)]
    for path in paths:
        with path.open("w") as file:
            for _ in range(LINES // 2):
                print(rng.randbytes(TERM_BYTES * TERMS_PER_LINE).hex(" ", TERM_BYTES), file=file)
    yield paths
    for path in paths:
        for made in path.parent.iterdir():
            made.unlink()


@pytest.fixture(scope="module")
def half_models(halves):
    for half in halves:
        output("fit", half, "-o", half.with_suffix(".model"))
    return [half.with_suffix(".model") for half in halves]


@pytest.fixture(scope="module")
def model(half_models):
    path = half_models[0].with_name("whole.model")
    output("merge", *half_models, "-o", path)
    return path


def test_with_room_the_jobs_take_more_than_the_least_budget(halves, model):
    assert stats_of("-S", "1G", *halves)["peak memory"] > min(BUDGETS_MIB) * MIB
    loaded = stats_of("transform", "--model", model, "-S", "1G", stdin="oak")
    assert loaded["peak memory"] > min(BUDGETS_MIB) * MIB


@each_budget
@pytest.mark.parametrize("job", [
    "-O tsv", "-O npz", "-j 64", "fit -o -", "--group-pattern ^.{4}", "rare -t words",
])
def test_more_terms_than_fit(halves, budget, job):
    stats = within_budget(budget, *job.split(), *halves)
    assert stats["terms"] == TERMS and stats["spill"] > 0


@each_budget
def test_bigrams(halves, budget):
    stats = within_budget(budget, "--ngrams", "1-2", halves[0])
    assert stats["terms"] == TERMS - LINES // 2 and stats["spill"] > 0


@each_budget
def test_a_pipe(halves, budget):
    stats = within_budget(budget, stdin=b"".join(half.read_bytes() for half in halves))
    assert stats["terms"] == TERMS and stats["spill"] > 0


@each_budget
def test_merge(half_models, budget):
    assert within_budget(budget, "merge", *half_models, "-o", "-")["terms"] == TERMS


@each_budget
def test_transform_with_a_model_that_does_not_fit(halves, model, budget):
    lines = halves[0].read_bytes().splitlines(keepends=True)[:5000]
    stats = within_budget(budget, "transform", "--model", model, stdin=b"".join(lines))
    assert stats["weights"] == len(lines) * TERMS_PER_LINE
