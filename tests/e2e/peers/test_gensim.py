"""The same weights as the real TfidfModel, given the same tokens."""

import random

import pytest
from gensim.corpora import Dictionary
from gensim.matutils import corpus2csc
from gensim.models import TfidfModel

from corpus import as_lines, documents
from matrices import assert_close, matrix_and_terms

# The three letters of gensim's `smartirs`.
TF_LETTERS = {"n": "count", "l": "log", "a": "augmented", "b": "binary"}
IDF_LETTERS = {"n": "none", "f": "plain", "p": "probabilistic"}
NORM_LETTERS = {"n": "none", "c": "l2"}


def peer_matrix(model, dictionary, texts, terms):
    """gensim numbers terms as it meets them, so its columns are put in our order."""
    bags = [dictionary.doc2bow(text.split()) for text in texts]
    rows = [model[bag] if bag else [] for bag in bags]
    matrix = corpus2csc(rows, num_terms=len(dictionary), num_docs=len(rows)).T.tocsr()
    return matrix[:, [dictionary.token2id[term] for term in terms]]


@pytest.mark.parametrize("seed", range(24))
def test_seeded_options(tmp_path, fit, seed):
    rng = random.Random(seed)
    texts, unseen_texts = documents(seed, 200), documents(seed + 1000, 50)
    dictionary = Dictionary(text.split() for text in texts)
    options, arguments = ["-p", "gensim", "-t", "whitespace"], {}
    if seed % 4:
        tf, idf, norm = (rng.choice(list(each)) for each in (TF_LETTERS, IDF_LETTERS, NORM_LETTERS))
        options += ["--tf", TF_LETTERS[tf], "--idf", IDF_LETTERS[idf], "--norm", NORM_LETTERS[norm]]
        arguments["smartirs"] = tf + idf + norm
    if seed % 3 == 1:
        dictionary.filter_extremes(no_below=2, no_above=0.125, keep_n=None)
        options += ["--min-df", 2, "--max-df", 0.125]
    model = TfidfModel(dictionary=dictionary, **arguments)

    matrix, terms = matrix_and_terms(tmp_path, *options, stdin=as_lines(texts))
    assert terms == sorted(dictionary.token2id)
    assert_close(matrix, peer_matrix(model, dictionary, texts, terms))

    command = ["transform", "--model", fit(as_lines(texts), *options)]
    matrix, _ = matrix_and_terms(tmp_path, *command, stdin=as_lines(unseen_texts))
    assert_close(matrix, peer_matrix(model, dictionary, unseen_texts, terms))
