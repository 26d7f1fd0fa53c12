"""The bytes depend on neither threads, budget, sharding nor the way the input arrives."""

import gzip
import hashlib
import random

import pytest

from command import failure, output
from corpus import as_lines, documents

TIGHT = ["-S", "64M"]
ROOMY = ["-S", "4G"]


def digest(data):
    """Stands in for a large output, which pytest would take minutes to diff."""
    assert len(data) > 0
    return hashlib.sha1(data).hexdigest()


def digest_of(*args, **options):
    return digest(output(*args, **options))


@pytest.fixture(scope="module")
def several_batches(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "several_batches.txt"
    path.write_text(as_lines(documents(11, 40_000)))
    return path


@pytest.mark.parametrize("job", [
    "--precision full", "-p sklearn -O npz", "-p bm25 -k 3 -O jsonl", "fit -o -", "rare",
    "--ngrams 1-2 --max-features 500 -O mtx",
])
def test_any_thread_count(several_batches, job):
    results = {digest_of(*job.split(), "-j", threads, several_batches) for threads in (1, 2, 7, 64)}
    assert len(results) == 1


@pytest.mark.parametrize("job", [
    "", "-p sklearn --stop-words english", "-t logs --hash 64",
    "search red -k 9000", "rare -k 9000",
])
def test_lines_together_or_one_by_one(job):
    """A pattern, even one that never matches, makes each line go through the analyzer alone."""
    choose = random.Random(3).choice
    lines = ["", " \t", "\u3000\u00a0", "?!", "\u200b", "the", "a", "red fox", "É 12 red red"]
    data = "".join(choose(lines) + choose(["\n", "\r\n"]) for _ in range(8000))
    one_by_one = digest_of(*job.split(), "--ignore-pattern", "absent", stdin=data)
    assert digest_of(*job.split(), stdin=data) == one_by_one


def test_an_error_names_the_same_line_together_or_one_by_one():
    """The ligature folds to four words, so its n-grams soon outgrow the budget."""
    choose = random.Random(4).choice
    data = "".join("".join("\ufdfa" + choose("abcdefghijklmnop") for _ in range(300)) + "\n"
                   for _ in range(120))
    job = ("fit", *TIGHT, "-j1", "--ngrams", "16-16", "-o", "-")
    message = failure(*job, stdin=data)
    assert "raise --memory" in message
    assert message == failure(*job, "--ignore-pattern", "absent", stdin=data)


def test_any_way_of_arriving(several_batches, tmp_path):
    data = several_batches.read_bytes()
    cut = data.index(b"\n", len(data) // 3) + 1
    parts = [tmp_path / name for name in ("head", "empty", "tail.gz")]
    for part, content in zip(parts, [data[:cut], b"", gzip.compress(data[cut:], 1)]):
        part.write_bytes(content)
    expected = digest_of(several_batches)
    assert digest_of(stdin=data) == expected
    assert digest_of(*parts) == expected
    with several_batches.open("rb") as redirected:
        assert digest_of(stdin=redirected) == expected


def test_redirected_stdin_is_read_from_where_it_stands(several_batches):
    with several_batches.open("rb", buffering=0) as redirected:
        skipped = len(redirected.readline())
        assert digest_of(stdin=redirected) == digest_of(
            stdin=several_batches.read_bytes()[skipped:])


@pytest.mark.parametrize("job", [
    "-p sklearn", "-O npz", "fit -o -", "-p bm25 --min-df 2 --max-features 50000 -O svmlight",
    "rare -t words", r"--group-pattern ^term\d{3}(\d{4}) -k 2",
])
def test_any_budget(many_terms, job):
    expected = digest_of(*job.split(), *ROOMY, many_terms)
    assert digest_of(*job.split(), *TIGHT, many_terms) == expected
    assert digest_of(*job.split(), *TIGHT, "-j", 64, stdin=many_terms.read_bytes()) == expected


def test_a_model_larger_than_the_budget(many_terms, tmp_path):
    # Long terms that share no prefix, so that no encoding brings the model under 64 MiB.
    rng = random.Random(2)
    long_terms = as_lines(rng.randbytes(120).hex() for _ in range(330_000))
    halves = [tmp_path / "short.model", tmp_path / "long.model"]
    output("fit", *TIGHT, many_terms, "-o", halves[0])
    output("fit", *TIGHT, "-o", halves[1], stdin=long_terms)
    model = tmp_path / "whole.model"
    output("merge", *TIGHT, *halves, "-o", model)
    assert model.stat().st_size > 64 << 20
    assert digest_of("merge", *ROOMY, *halves, "-o", "-") == digest(model.read_bytes())

    sample = as_lines(many_terms.read_text().split("\n")[::50] + long_terms.split()[::500])
    for job in (["transform"], ["transform", "-O", "npz", "--min-df", 2], ["vocab"]):
        command = [*job, "--model", model]
        tight = digest_of(*command, *TIGHT, stdin=sample)
        assert tight == digest_of(*command, *ROOMY, stdin=sample)


@pytest.mark.parametrize("seed", range(8))
def test_any_sharding_and_merge_order(fit, tmp_path, seed):
    rng = random.Random(seed)
    texts = documents(seed, 400)
    options = rng.choice([[], ["-p", "sklearn", "--min-df", 2], ["-p", "bm25", "--ngrams", "1-2"]])
    cuts = sorted([0, 0, *rng.choices(range(400), k=4), 400, 400])
    shards = [(start, as_lines(texts[start:end])) for start, end in zip(cuts, cuts[1:])]

    models = [fit(shard, *options, name=f"shard{i}") for i, (_, shard) in enumerate(shards)]
    while len(models) > 1:
        rng.shuffle(models)
        merged, width = tmp_path / f"merged{len(models)}", rng.randint(2, 4)
        output("merge", *models[:width], "-o", merged)
        models = [merged, *models[width:]]
    assert models[0].read_bytes() == fit(as_lines(texts), *options).read_bytes()

    parts = [
        output("transform", "--model", models[0], "--first-id", start + 1, stdin=shard)
        for start, shard in shards
    ]
    assert b"".join(parts) == output(*options, stdin=as_lines(texts))
