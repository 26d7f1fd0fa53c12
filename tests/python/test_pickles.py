"""Pickles, and the parts of scikit-learn that copy or pickle an estimator."""

import copy
import pickle
import pickletools
from pathlib import Path

import numpy as np
import pytest
from alike import DOCUMENTS, assert_same_matrix, many_documents
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction import text as sklearn_text
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import tfidf

FIXTURES = Path(__file__).parents[1] / "fixtures"


def fitted_vectorizers():
    """tests/fixtures/version-1.pickle is this list, as that version pickled it. ICU was then the
    default segmenter."""
    return [
        tfidf.TfidfVectorizer(min_df=2, sublinear_tf=True).fit(DOCUMENTS),
        tfidf.TfidfVectorizer(tokenizer="tweets", preset="bm25",
                              options={"segmenter": "icu"}).partial_fit(DOCUMENTS),
        tfidf.TfidfVectorizer(vocabulary=["river", "oak"], dtype=np.float32).fit(DOCUMENTS),
        tfidf.CountVectorizer(token_pattern=r"\w*").fit(DOCUMENTS),
        tfidf.HashingVectorizer(n_features=16),
    ]


def assert_same_vectorizers(copies):
    for copied, original in zip(copies, fitted_vectorizers(), strict=True):
        assert copied.get_params() == original.get_params()
        assert_same_matrix(copied.transform(DOCUMENTS), original.transform(DOCUMENTS))
        assert getattr(copied, "vocabulary_", None) == getattr(original, "vocabulary_", None)


def test_round_trip():
    assert_same_vectorizers(pickle.loads(pickle.dumps(fitted_vectorizers())))
    assert_same_vectorizers(copy.deepcopy(fitted_vectorizers()))


@pytest.mark.filterwarnings("ignore:.*made with tokenizer revision")
def test_version_1_opens():
    opened = pickle.loads((FIXTURES / "version-1.pickle").read_bytes())
    assert_same_vectorizers(opened)
    assert "#yew" in opened[1].partial_fit(["#yew"]).vocabulary_


@pytest.mark.filterwarnings("ignore:.*made with tokenizer revision")
def test_version_2_opens():
    """The pickle holds that list, and then a vectorizer of 0.3's words with the rows it gave."""
    *opened, texts, words, rows = pickle.loads((FIXTURES / "version-2.pickle").read_bytes())
    assert_same_vectorizers(opened)
    assert list(words.get_feature_names_out()) == ["oak", "が", "た", "降る", "雨"]
    np.testing.assert_allclose(words.transform(texts).toarray(), rows)


def test_pickles_and_models_of_0_2_keep_their_links():
    """The pickle holds three vectorizers with tokenizer="words", and the rows that 0.2 gave."""
    texts, vectorizers, rows = pickle.loads((FIXTURES / "links-0.2.pickle").read_bytes())
    for old, expected in zip(vectorizers, rows, strict=True):
        for opened in old, pickle.loads(pickle.dumps(old)):
            np.testing.assert_allclose(opened.transform(texts).toarray(), expected)
    loaded = tfidf.CountVectorizer.load(FIXTURES / "links-0.2.model")
    np.testing.assert_array_equal(loaded.transform(texts).toarray(), rows[1])


def test_new_pickles_and_models_drop_links_under_words(tmp_path):
    text = "oak https://example.org/elm"
    counter = tfidf.CountVectorizer(tokenizer="words").fit([text])
    counter.save(tmp_path / "model")
    copies = pickle.loads(pickle.dumps([counter, tfidf.HashingVectorizer(tokenizer="words")]))
    for opened in *copies, tfidf.CountVectorizer.load(tmp_path / "model"):
        assert opened.build_analyzer()(text) == ["oak"]
    assert "example" in tfidf.CountVectorizer().fit([text]).vocabulary_


def test_a_pickle_names_nothing_private():
    vectorizers = fitted_vectorizers()
    vectorizers[0].idf_ = vectorizers[0].idf_ * 2
    pickled = pickle.dumps([vectorizers, vectorizers[0].vocabulary_], protocol=3)
    modules = {name.split()[0] for code, name, _ in pickletools.genops(pickled)
               if code.name == "GLOBAL"}
    assert modules <= {"tfidf", "numpy", "builtins"}
    assert_same_matrix(pickle.loads(pickled)[0][0].transform(DOCUMENTS),
                       vectorizers[0].transform(DOCUMENTS))


def test_dropped_terms_stay_out_of_a_pickle():
    vectorizer = tfidf.TfidfVectorizer(min_df=2).fit(["oak secret", "oak"])
    vectorizer.stop_words_ = None
    assert b"secret" not in pickle.dumps(vectorizer)
    with pytest.raises(ValueError, match="partial_fit needs the counts"):
        pickle.loads(pickle.dumps(vectorizer)).partial_fit(["secret"])
    growing = tfidf.TfidfVectorizer(min_df=2).partial_fit(["oak secret", "oak"])
    assert "secret" in pickle.loads(pickle.dumps(growing)).partial_fit(["secret"]).vocabulary_


def test_a_newer_pickle_is_refused():
    state = tfidf.CountVectorizer().__getstate__() | {"_pickle_version": 99}
    with pytest.raises(tfidf.Error, match="newer tfidf"):
        tfidf.CountVectorizer().__setstate__(state)


def test_grid_search_over_a_column_transformer():
    documents = many_documents(200, words=100)
    table = np.array([documents, documents[::-1]], dtype=object).T
    labels = ["w7" in text for text in documents]

    def scores(module):
        columns = ColumnTransformer([("a", module.TfidfVectorizer(), 0),
                                     ("b", module.CountVectorizer(max_features=5), 1)])
        search = GridSearchCV(make_pipeline(columns, MultinomialNB()),
                              {"columntransformer__a__ngram_range": [(1, 1), (1, 2)]},
                              scoring="neg_log_loss", cv=2, n_jobs=2, error_score="raise")
        search.fit(table, labels)
        names = search.best_estimator_[0].get_feature_names_out()
        return search.cv_results_["mean_test_score"], list(names)

    ours, theirs = scores(tfidf), scores(sklearn_text)
    np.testing.assert_allclose(ours[0], theirs[0], rtol=1e-9)
    assert ours[1] == theirs[1]
