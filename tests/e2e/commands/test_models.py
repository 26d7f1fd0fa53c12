"""fit, merge, transform and vocab."""

import random
import resource
from math import log10

import pytest

from command import (REPOSITORY, cells, counts, failure, next_line, output, run, started, text,
                     weights)
from corpus import as_lines, documents

FIXTURES = REPOSITORY / "tests/fixtures"
TREES = "oak oak yew\nelm yew\n\nelm yew ash\n"


def terms_of(model, *options):
    return [row[0] for row in cells(text("vocab", "--model", model, *options))]


def test_vocab_lists_df_total_and_idf_in_byte_order(fit, tmp_path):
    listing = "ash\t1\t1\t0.477121\nelm\t2\t2\t0.176091\noak\t1\t2\t0.477121\nyew\t3\t3\t0\n"
    assert text("vocab", "--model", fit(TREES)) == listing
    output("--vocabulary-out", tmp_path / "terms", stdin=TREES)
    assert (tmp_path / "terms").read_text() == listing


MARKED_UP = "<b>oak</b>\\nelm\n"


@pytest.mark.parametrize("stored, given", [
    ("--strip-html --unescape", ""), ("--strip-html", "--unescape"),
    ("--unescape", "--unescape --strip-html"), ("", "--unescape --strip-html")])
def test_text_is_cleaned_as_the_model_and_the_options_say(fit, stored, given):
    model = fit(TREES, *stored.split())
    assert counts("transform", "--model", model, "--keep-unseen", *given.split(),
                  stdin=MARKED_UP) == {"1": {"oak": 1, "elm": 1}}


def test_an_old_model_accepts_the_cleaning_that_it_did_not_store():
    assert counts("transform", "--model", FIXTURES / "revision-1-whitespace.model", "--keep-unseen",
                  "--unescape", "--strip-html", stdin=MARKED_UP) == {"1": {"oak": 1, "elm": 1}}


def test_a_sum_of_models_cleans_as_any_of_them_does(fit):
    cleaning = ("--strip-html", "--unescape")
    plain, cleaned = fit(TREES, name="plain"), fit(MARKED_UP, *cleaning, name="cleaned")
    whole = fit(TREES + MARKED_UP, *cleaning).read_bytes()
    assert output("merge", plain, cleaned, "-o", "-") == whole
    assert output("merge", cleaned, plain, "-o", "-") == whole


def test_a_model_passes_through_pipes(fit):
    model = output("fit", "-o", "-", stdin=TREES)
    assert model == fit(TREES).read_bytes()
    assert terms_of(fit(TREES)) == [r[0] for r in cells(text("vocab", "--model", "-", stdin=model))]
    assert output("merge", "-", fit(""), "-o", "-", stdin=model) == model


def test_unseen_terms_are_dropped_before_tf(fit):
    rows = weights("transform", "--model", fit(TREES), stdin="oak pine\n")
    assert rows == {"1": {"oak": pytest.approx(log10(3))}}


def test_kept_unseen_terms_have_half_a_document(fit):
    rows = weights("transform", "--model", fit(TREES), "--keep-unseen", stdin="oak pine\n")
    assert rows == {"1": pytest.approx({"oak": log10(3) / 2, "pine": log10(6) / 2})}


def test_unseen_terms_have_no_column(fit):
    message = failure("transform", "--model", fit(TREES), "--keep-unseen", "-O", "npz", status=2)
    assert "--keep-unseen" in message


def test_first_id_may_pass_32_bits(fit):
    rows = counts("transform", "--model", fit(TREES), "--first-id", 2**32, stdin="oak\n\nelm\n")
    assert list(rows) == [str(2**32), str(2**32 + 2)]


def test_counts_past_32_bits(fit):
    model = fit("oak oak elm\noak\n")
    for _ in range(11):
        output("merge", *[model] * 8, "-o", model)
    assert cells(text("vocab", "--model", model)) == [
        ["elm", str(2**33), str(2**33), "0.30103"], ["oak", str(2**34), str(3 * 2**33), "0"],
    ]


def test_weights_and_limits_are_defaults_that_use_can_override(fit):
    model = fit(TREES, "-p", "bm25", "--min-df", 2)
    transform = ["transform", "--model", model]
    assert output(*transform, stdin=TREES) == output("-p", "bm25", "--min-df", 2, stdin=TREES)
    assert output(*transform, "-p", "spark", "--min-df", 1, stdin=TREES) == output(
        "-p", "spark", stdin=TREES)


def test_the_model_holds_the_stop_words_themselves(fit, tmp_path):
    (tmp_path / "stop").write_text("yew\n")
    model = fit(TREES, "--stop-words", tmp_path / "stop")
    (tmp_path / "stop").unlink()
    rows = counts("transform", "--model", model, "--keep-unseen", stdin="yew oak\n")
    assert rows == {"1": {"oak": 1}}


def test_transform_refuses_other_term_options(fit):
    assert "--ngrams" in failure("transform", "--model", fit(TREES), "--ngrams", 2, status=2)


@pytest.mark.parametrize("limit, kept", [
    (["--min-df", 2], ["elm", "yew"]), (["--max-features", 1], ["yew"]),
])
def test_pruning_really_removes_terms(fit, tmp_path, limit, kept):
    pruned = fit(TREES, *limit, "--prune", name="pruned")
    assert terms_of(pruned, "--min-df", 1, "--max-features", 99) == kept
    assert output("transform", "--model", pruned, stdin=TREES) == output(*limit, stdin=TREES)
    assert output("merge", fit(TREES), fit("", name="empty"), *limit, "--prune", "-o", "-") == (
        pruned.read_bytes())


@pytest.mark.parametrize("options", [
    ["--ngrams", 2], ["-t", "tweets"], ["--tf", "log"], ["--min-df", 2, "--prune"],
    ["--group-pattern", r"^\w+"],
], ids=str)
def test_merge_refuses_a_model_that_does_not_add_up(fit, tmp_path, options):
    odd = fit(TREES.replace("\n\n", "\n"), *options, name="odd.model")
    assert "odd.model" in failure("merge", fit(TREES), odd, "-o", tmp_path / "sum")
    assert not (tmp_path / "sum").exists()


def test_merge_options_settle_differing_defaults(fit):
    models = [fit(TREES, "--tf", "log", name="a"), fit(TREES, "--tf", "count", name="b")]
    merged = output("merge", *models, "--tf", "binary", "-o", "-")
    assert merged == fit(TREES * 2, "--tf", "binary").read_bytes()


DAMAGE = {
    "empty": lambda model: b"",
    "foreign": lambda model: TREES.encode() * 50,
    "cut in the header": lambda model: model[:10],
    "cut in half": lambda model: model[:len(model) // 2],
    "last byte lost": lambda model: model[:-1],
    "twice over": lambda model: model * 2,
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_every_command_refuses_a_damaged_model_by_name(fit, kind):
    model = fit(as_lines(documents(1, 500)))
    model.write_bytes(DAMAGE[kind](model.read_bytes()))
    for command in ("vocab --model", "transform --model", "rare --model", "merge -o -"):
        assert model.name in failure(*command.split(), model, stdin="ka\n")


def test_no_flipped_bit_goes_unnoticed(fit):
    model = fit(TREES)
    intact, rng = model.read_bytes(), random.Random(1)
    for position in range(len(intact)):
        damaged = bytearray(intact)
        damaged[position] ^= 1 << rng.randrange(8)
        model.write_bytes(damaged)
        assert model.name in failure("vocab", "--model", model), position


@pytest.mark.parametrize("options, records", [
    ([], ["oak\n", "elm\n"]),
    (["-f", "json"], ['{"text":"oak"}\n', '{"text":"elm"}\n']),
    (["-f", "csv"], ["id,text\n1,oak\n", "2,elm\n"]),
], ids=["lines", "json", "csv"])
def test_a_live_row_arrives_before_stdin_closes(fit, options, records):
    with started("transform", "--model", fit(TREES), *options) as process:
        for record, row in zip(records, ["1\toak\t0.477121\n", "2\telm\t0.176091\n"]):
            process.stdin.write(record.encode())
            assert next_line(process.stdout) == row


@pytest.mark.parametrize("listed", [("--terms", "c,a"), ("--vocabulary", "list")])
def test_a_pruned_term_does_not_come_back_through_a_list(tmp_path, listed):
    (tmp_path / "list").write_text("c\na\n")
    here = {"stdin": "a c\nc\nc\n", "cwd": tmp_path}
    output("fit", *listed, "--max-df", 2, "--prune", "-o", "model", **here)
    assert text("transform", "--model", "model", "-O", "dense", **here) == (
        "doc\ta\n1\t0.477121\n2\t0\n3\t0\n"
    )


def test_a_listed_unseen_term_is_listed_with_the_idf_it_is_weighed_by(fit, tmp_path):
    (tmp_path / "list").write_text("new\n")
    rows = text("transform", "--model", fit("a\n" * 5), "--keep-unseen", "--vocabulary", "list",
                "--vocabulary-out", "columns", stdin="new\n", cwd=tmp_path)
    assert (rows, (tmp_path / "columns").read_text()) == ("1\tnew\t1\n", "new\t0\t0\t1\n")


@pytest.mark.parametrize("listed", [("--terms", "c,a"), ("--vocabulary", "list")])
def test_pruning_may_remove_every_listed_term(tmp_path, listed):
    (tmp_path / "list").write_text("c\na\n")
    here = {"stdin": "a c\na c\n", "cwd": tmp_path}
    output("fit", "-q", *listed, "--max-df", 1, "--prune", "-o", "model", **here)
    assert text("transform", "-q", "--model", "model", **here) == ""


def test_only_a_pruned_model_accepts_more_terms_than_it_has(fit):
    pruned = fit(TREES, "--terms", "oak,elm", "--min-df", 2, "--prune", name="pruned")
    rows = counts("transform", "--model", pruned, "--terms", "oak,elm", stdin="oak elm\n")
    assert rows == {"1": {"elm": 1}}
    whole = fit(TREES, "--terms", "elm", "--min-df", 2)
    assert "--terms" in failure("transform", "--model", whole, "--terms", "oak,elm", status=2)


def test_merge_keeps_within_the_limit_on_open_files(fit):
    def lower_limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))

    merged = output("merge", *[fit(TREES)] * 100, "-o", "-", preexec_fn=lower_limit)
    assert merged == fit(TREES * 100).read_bytes()


def test_lists_beyond_the_budget_are_refused_as_the_model_opens(fit, tmp_path):
    (tmp_path / "stop").write_text(as_lines(f"w{number}" for number in range(400_000)))
    model = fit(TREES, "--stop-words", tmp_path / "stop", "-S", "1G")
    message = failure("vocab", "--model", model, "-S", "64M")
    assert model.name in message and "--memory" in message


@pytest.mark.parametrize("name, options", [
    ("sklearn", ["-t", "sklearn"]), ("whitespace", ["-t", "whitespace"]),
    ("characters", ["--char-ngrams", 2]),
])
def test_unchanged_terms_give_the_same_model_as_revision_1(fit, name, options):
    assert fit(TREES, *options).read_bytes() == (FIXTURES / f"revision-1-{name}.model").read_bytes()


def test_a_pattern_that_was_stored_with_revision_2_gives_no_warning(fit):
    old, new = FIXTURES / "revision-2-pattern.model", fit(TREES, "--token-pattern", r"\w*")
    for command in ["transform", "--model", old], ["merge", old, new, "-o", "-"]:
        done = run(*command, stdin="oak elm\n")
        assert done.returncode == 0 and "tokenizer revision" not in done.stderr


@pytest.mark.parametrize("tokenizer", ["words", "tweets", "logs"])
def test_a_model_of_revision_1_transforms_and_merges_with_a_warning(fit, tokenizer):
    options = ["-t", tokenizer, "--segmenter", "icu"] + ["--keep-links"] * (tokenizer == "words")
    old, new = FIXTURES / f"revision-1-{tokenizer}.model", fit(TREES, *options, name="new")
    total = fit(TREES * 2, *options).read_bytes()
    for command, expected in [
        (["transform", "--model", old], output("transform", "--model", new, stdin=TREES)),
        (["merge", old, new, "-o", "-"], total), (["merge", new, old, "-o", "-"], total),
    ]:
        done = run(*command, stdin=TREES)
        assert (done.returncode, done.stdout) == (0, expected)
        assert done.stderr.count(f"{old.name}: made with tokenizer revision 1") == 1


LINKED = "oak https://example.org/elm\nyew www.example.com\nash\n"


def test_a_model_of_0_2_keeps_its_links():
    """Both fixtures were written by 0.2, from LINKED."""
    rows = output("transform", "--model", FIXTURES / "links-0.2.model", stdin=LINKED)
    assert b"example" in rows and rows == (FIXTURES / "links-0.2.tsv").read_bytes()


def test_a_new_model_drops_links_and_says_how_to_match_an_old_one(fit):
    old, new = FIXTURES / "links-0.2.model", fit(LINKED, name="new")
    assert terms_of(new) == ["ash", "oak", "yew"]
    assert "example" not in text("transform", "--model", new, "--keep-unseen", stdin=LINKED)
    refusal = run("merge", old, new, "-o", "-").stderr
    options = refusal.partition("fit both with ")[2].partition(",")[0].split()
    assert "--keep-links" in options
    total = output("merge", old, fit(LINKED, *options), "-o", "-")
    assert total == fit(LINKED * 2, *options).read_bytes()
