"""Mistakes on the command line."""

import pytest

from command import PATIENCE, failure, run, started, text
from optional import needs_stemmer


def test_a_mistyped_option_suggests_the_nearest():
    assert "--precision" in failure("--presicion", 3, status=2)


@pytest.mark.parametrize("line", [
    "--thread 2", "--tf often", "--top 0", "-j 0", "-S 1M", "--ngrams 3-2", "--min-df 1.5",
    "--min-df 5 --max-df 2", "--ngrams 2 --char-ngrams 3", "--terms a -t tweets",
    "--token-pattern (", "--idf-offset nan", "-p bm25 --b 2", "transform", "--keep-unseen",
    "--prune", pytest.param("--stem klingon", marks=needs_stemmer),
])
def test_bad_usage_is_refused_before_any_input_is_read(line):
    with started(*line.split()) as process:
        assert process.wait(PATIENCE) == 2
        assert process.stderr.read().startswith(b"tfidf:")
        assert process.stdout.read() == b""


def test_help_and_version_go_to_stdout():
    assert "--tokenizer" in text("--help")
    assert text("--version").startswith("tfidf ")


def test_formulas_that_can_hardly_be_meant_get_a_note():
    assert "only one document" in run("-k", 1, stdin="oak elm\n").stderr
    assert text("-p", "sklearn", stdin="oak\n") == "1\toak\t1\n"
    assert "--idf-offset 0" in run("-p", "sklearn", "--idf", "none", stdin="oak\n").stderr
