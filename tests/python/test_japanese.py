"""Japanese in the vectorizers."""

import pickle
import warnings

import pytest

import tfidf

SENTENCES = ["昨日ラーメンを食べました。", "部屋が狭かった"]


def terms(vectorizer):
    return vectorizer.build_analyzer()("食べました")


@pytest.mark.parametrize("tokenizer", ["words", "tweets", "logs"])
@pytest.mark.parametrize("options, first", [(None, "食べる"), ({"segmenter": "icu"}, "食")])
def test_files_and_pickles_keep_the_segmenter(tmp_path, tokenizer, options, first):
    fitted = tfidf.TfidfVectorizer(tokenizer=tokenizer, options=options).fit(SENTENCES)
    fitted.save(tmp_path / "model")
    loaded = tfidf.TfidfVectorizer.load(tmp_path / "model")
    for vectorizer in fitted, loaded, pickle.loads(pickle.dumps(fitted)):
        assert terms(vectorizer)[0] == first


@pytest.mark.parametrize("tokenizer", ["words", "tweets", "logs"])
@pytest.mark.parametrize("kind", [tfidf.CountVectorizer, tfidf.HashingVectorizer])
def test_a_pickle_from_before_the_builtin_segmenter_keeps_icu(kind, tokenizer):
    old = object.__new__(kind)
    old.__setstate__(kind(tokenizer=tokenizer).__getstate__() | {"_pickle_version": 1})
    assert terms(old)[0] == "食"


@pytest.mark.parametrize("kind", [tfidf.TfidfVectorizer, tfidf.HashingVectorizer])
def test_the_default_pattern_warns_once_of_whole_sentences(kind):
    with pytest.warns(UserWarning, match='tokenizer="words"') as caught:
        kind().fit_transform(SENTENCES * 3)
    assert len(caught) == 1


@pytest.mark.parametrize("arguments, documents", [
    ({"tokenizer": "words"}, SENTENCES),
    ({"analyzer": "char"}, SENTENCES),
    ({}, ["昨日 ラーメン を 食べ まし た", "我が家 の 女の子", "我们明天去图书馆"]),
])
def test_words_that_are_cut_bring_no_warning(arguments, documents):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        tfidf.TfidfVectorizer(**arguments).fit(documents)
