"""--hash gives the columns of the real HashingVectorizer."""

import pytest
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

from command import RAW_COUNTS, cells, counts, failure, text
from corpus import as_lines
from matrices import assert_close, matrix_and_terms

TEXTS = [f"oak {'elm' * (n % 7)} número{n % 40} 図書館{n % 3} w{n * n}" for n in range(300)] + [""]


def hashed(texts, columns, **arguments):
    vectorizer = HashingVectorizer(n_features=columns, alternate_sign=False, norm=None, **arguments)
    return vectorizer.transform(texts)


@pytest.mark.parametrize("columns", [1, 13, 1000, 2 ** 16])
def test_weights_are_those_of_hashing_and_then_tf_idf(tmp_path, columns):
    ours, terms = matrix_and_terms(tmp_path, "-p", "sklearn", "--hash", columns, "--ngrams", "1-2",
                                   stdin=as_lines(TEXTS))
    theirs = TfidfTransformer().fit_transform(hashed(TEXTS, columns, ngram_range=(1, 2)))
    assert_close(ours, theirs)
    assert terms == [str(column) for column in range(columns)]


def test_a_model_gives_an_unseen_term_its_column(tmp_path, fit):
    model = fit(as_lines(TEXTS), "-p", "sklearn", "--hash", 5000)
    new = ["oak never seen", "nor this"]
    ours, _ = matrix_and_terms(tmp_path, "transform", "--model", model, stdin=as_lines(new))
    assert_close(ours, TfidfTransformer().fit(hashed(TEXTS, 5000)).transform(hashed(new, 5000)))


def test_in_text_the_term_is_its_column():
    columns = 2 ** 31 - 1
    assert counts("--hash", columns, stdin="oak oak\n") == {
        "1": {str(hashed(["oak"], columns).indices[0]): 2}}


@pytest.mark.parametrize("limit", [["--min-df", 2], ["--max-df", 1]])
def test_limits_leave_columns_empty_in_one_pass_as_in_two(fit, limit):
    lines = "oak elm\noak\n"
    direct = text("--hash", 99, *limit, *RAW_COUNTS, stdin=lines)
    assert len({row[1] for row in cells(direct)}) == 1
    model = fit(lines, "--hash", 99)
    assert text("transform", "--model", model, *limit, *RAW_COUNTS, stdin=lines) == direct


@pytest.mark.parametrize("args", [[0], [2 ** 31], [8, "--terms", "a"]])
def test_refusals(args):
    assert "--hash" in failure("--hash", *args, status=2)
