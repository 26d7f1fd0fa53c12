"""What scikit-learn's tools ask of an estimator, besides its results."""

import numpy as np
import pytest
import sklearn
from alike import DOCUMENTS, assert_same_matrix, both
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.utils.validation import check_is_fitted

import tfidf

COUNTING = ["CountVectorizer", "TfidfVectorizer"]


def needs_setting(name):
    return pytest.mark.skipif(name not in sklearn.get_config(), reason="scikit-learn is too old")


@pytest.mark.parametrize("name", COUNTING)
def test_an_assigned_vocabulary_counts_as_fitted(name):
    matrices = []
    for vectorizer in both(name):
        with pytest.raises(NotFittedError):
            check_is_fitted(vectorizer)
        vectorizer.vocabulary_ = {"oak": 1, "elm": 0}
        check_is_fitted(vectorizer)
        if name == "TfidfVectorizer":
            vectorizer.idf_ = np.array([2.0, 3.0])
        matrices.append(make_pipeline(vectorizer).transform(DOCUMENTS))
    assert_same_matrix(*matrices)


@needs_setting("skip_parameter_validation")
@pytest.mark.parametrize("name", [*COUNTING, "HashingVectorizer"])
def test_validation_can_be_skipped(name):
    ours, theirs = both(name, ngram_range=[1, 2], stop_words={"the"})
    with pytest.raises(ValueError, match="parameter of"):
        ours.fit(DOCUMENTS)
    with sklearn.config_context(skip_parameter_validation=True):
        assert_same_matrix(ours.fit_transform(DOCUMENTS), theirs.fit_transform(DOCUMENTS))


@needs_setting("enable_metadata_routing")
@pytest.mark.parametrize("name", [*COUNTING, "HashingVectorizer"])
def test_the_same_metadata_is_asked_for(name):
    ours, theirs = both(name)
    assert str(ours.get_metadata_routing()) == str(theirs.get_metadata_routing())
    assert ([method for method in dir(ours) if method.startswith("set_")]
            == [method for method in dir(theirs) if method.startswith("set_")])


@pytest.mark.parametrize("arguments, text, tokens", [
    ({"tokenizer": "words", "options": {"token_pattern": r"\d+"}}, "a1 b22", ["1", "22"]),
    ({"tokenizer": "words", "options": {"locale": "tr"}}, "ISI", ["ısı"]),
    ({"options": {"keep_pattern": r"c\+\+"}}, "c++ and go", ["c++", "and", "go"]),
    ({"token_pattern": r"\w+", "options": {"ignore_pattern": r"\d+"}}, "a 42 b", ["a", "b"]),
])
def test_the_tokenizer_cuts_as_the_vectorizer_does(arguments, text, tokens):
    vectorizer = tfidf.CountVectorizer(**arguments)
    assert vectorizer.build_tokenizer()(text) == tokens
    assert set(vectorizer.fit([text]).vocabulary_) == set(tokens)


def test_the_tokenizer_uses_the_segmenter():
    vectorizer = tfidf.CountVectorizer(tokenizer="words", options={"segmenter": "mecab"})
    try:
        vectorizer.fit(["寿司を食べた"])
    except tfidf.Error as error:
        pytest.skip(f"MeCab is optional: {error}")
    assert vectorizer.build_tokenizer()("寿司を食べた") == ["寿司", "を", "食べる", "た"]


def test_the_tokenizer_neither_drops_nor_joins_tokens():
    vectorizer = tfidf.CountVectorizer(tokenizer="words", ngram_range=(2, 2), stop_words=["the"],
                                       options={"min_length": 4})
    assert vectorizer.build_tokenizer()("the old river") == ["the", "old", "river"]
