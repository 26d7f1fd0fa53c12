"""What scikit-learn lacks: partial_fit, the command's tokenizers and formulas, and model files."""

import io

import numpy as np
import pytest
import scipy.io
from alike import DOCUMENTS, assert_same_matrix, many_documents
from sklearn.base import clone

import tfidf

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

LINES = [text.replace("\n", " ") for text in DOCUMENTS] + many_documents(300, words=200)


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.txt").write_text("\n".join(LINES) + "\n")
    return tmp_path / "corpus.txt"


@pytest.fixture
def rows_of(command):
    def run(*words):
        return scipy.io.mmread(io.StringIO(command(*words, "-O", "mtx", "--precision", "full")))

    return run


def assert_close(ours, theirs):
    np.testing.assert_allclose(ours.toarray(), theirs.toarray(), atol=1e-12)


@pytest.mark.parametrize("arguments", [
    {}, {"min_df": 9, "max_features": 20}, {"preset": "bm25"}, {"vocabulary": ["w3", "oak", "no"]},
    {"analyzer": lambda text: text.split(" ")}])
def test_partial_fit_equals_fit(arguments):
    whole, parts = tfidf.TfidfVectorizer(**arguments), tfidf.TfidfVectorizer(**arguments)
    for part in (LINES[:3], [], LINES[3:100], LINES[100:]):
        parts.partial_fit(part)
    assert_same_matrix(parts.transform(LINES), whole.fit_transform(LINES))
    assert parts.vocabulary_ == whole.vocabulary_


def test_a_failed_partial_fit_changes_nothing():
    vectorizer = tfidf.CountVectorizer().partial_fit(["oak elm"])
    with pytest.raises(ValueError, match="Row 1"):
        vectorizer.partial_fit(["yew", None])
    with pytest.raises(tfidf.Error, match="keep_case differs"):
        vectorizer.set_params(lowercase=False).partial_fit(["yew"])
    assert vectorizer.vocabulary_ == {"elm": 0, "oak": 1}


@pytest.mark.parametrize("arguments, words", [
    ({"tokenizer": "tweets"}, "-p sklearn -t tweets"),
    ({"tokenizer": "logs", "lowercase": False, "ngram_range": (1, 2)},
     "-p sklearn -t logs --keep-case --ngrams 1-2"),
    ({"preset": "bm25", "k1": 2, "b": 0.5, "min_df": 3},
     "-p bm25 -t sklearn --k1 2 --b .5 --min-df 3"),
    ({"tokenizer": "words", "options": {"ignore_pattern": [r"w1\d", "oak"], "tf": "augmented"}},
     r"-p sklearn -t words --ignore-pattern w1\d --ignore-pattern oak --tf augmented")])
def test_the_commands_terms_and_formulas(rows_of, corpus, arguments, words):
    vectorizer = tfidf.TfidfVectorizer(**arguments)
    assert_close(vectorizer.fit_transform(LINES), rows_of(*words.split(), corpus))
    assert_close(vectorizer.transform(LINES), rows_of(*words.split(), corpus))


def test_a_named_tokenizer_serves_the_python_steps():
    assert tfidf.HashingVectorizer(tokenizer="tweets").build_analyzer()(b"#Oak") == ["#oak"]
    vectorizer = tfidf.CountVectorizer(tokenizer="tweets", preprocessor=lambda post: post["text"])
    assert vectorizer.fit([{"text": "#Oak @elm"}]).vocabulary_ == {"#oak": 0, "@elm": 1}


@pytest.mark.parametrize("arguments, message", [
    ({"tokenizer": "tweet"}, "'tokenizer' parameter"), ({"memory": "1M"}, "at least 64M"),
    ({"k1": 2.0}, "needs tf bm25"), ({"n_jobs": 0}, "must be from 1"),
    ({"options": {"min_length": 3}, "analyzer": str.split}, "cannot be combined")])
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        tfidf.TfidfVectorizer(**arguments).fit(LINES)


@pytest.mark.parametrize("name, arguments", [
    ("CountVectorizer", {"binary": True}), ("TfidfVectorizer", {}),
    ("TfidfVectorizer", {"max_features": 70, "sublinear_tf": True, "norm": "l1"}),
    ("TfidfVectorizer", {"stop_words": "english", "min_df": 2, "max_df": 0.5, "use_idf": False}),
    ("TfidfVectorizer", {"analyzer": "char_wb", "ngram_range": (2, 3), "smooth_idf": False}),
    ("TfidfVectorizer", {"vocabulary": ["w3", "oak", "absent"], "token_pattern": r"\w+"}),
    ("TfidfVectorizer", {"tokenizer": "tweets", "preset": "bm25", "k1": 1.5})])
def test_save_and_load(rows_of, corpus, tmp_path, name, arguments):
    vectorizer = getattr(tfidf, name)(**arguments)
    expected = vectorizer.fit_transform(LINES)
    vectorizer.save(tmp_path / "saved.model")
    assert_close(rows_of("transform", "--model", tmp_path / "saved.model", corpus), expected)
    assert_same_matrix(type(vectorizer).load(tmp_path / "saved.model").transform(LINES), expected)


@pytest.mark.parametrize("words", [
    "", "-p gensim -t logs --max-features 70", "--terms oak,w1,absent",
    "-p bm25 --min-df 2 --prune", "--char-ngrams 2-3 --keep-case",
    "-p sklearn --ngrams 2 --keep-pattern w1.", "--tf binary"])
def test_loading_the_commands_model(command, rows_of, corpus, tmp_path, words):
    command("fit", *words.split(), corpus, "-o", tmp_path / "fitted.model")
    expected = rows_of("transform", "--model", tmp_path / "fitted.model", corpus)
    loaded = tfidf.TfidfVectorizer.load(tmp_path / "fitted.model")
    assert_close(loaded.transform(LINES), expected)
    if "--max-features" not in words:  # a new fit breaks ties as scikit-learn does
        assert_close(clone(loaded).fit_transform(LINES), expected)


def test_a_loaded_model_goes_on_counting(tmp_path):
    tfidf.TfidfVectorizer(min_df=4).fit(LINES[:100]).save(tmp_path / "part.model")
    loaded = tfidf.TfidfVectorizer.load(tmp_path / "part.model").partial_fit(LINES[100:])
    expected = tfidf.TfidfVectorizer(min_df=4).fit_transform(LINES)
    assert_same_matrix(loaded.transform(LINES), expected)


@pytest.mark.parametrize("name, magic", [("m.gz", b"\x1f\x8b"), ("m.ZST", b"\x28\xb5")])
def test_a_model_is_compressed_as_its_name_says(tmp_path, name, magic):
    fitted = tfidf.TfidfVectorizer().fit(LINES)
    with pytest.raises(FileNotFoundError):
        tfidf.TfidfVectorizer.load(tmp_path / name)
    fitted.save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(magic)
    loaded = tfidf.TfidfVectorizer.load(tmp_path / name)
    assert_same_matrix(loaded.transform(LINES), fitted.transform(LINES))


def test_what_a_model_file_cannot_hold(tmp_path):
    with pytest.raises(ValueError, match="use pickle"):
        tfidf.CountVectorizer(analyzer=str.split).fit(LINES).save(tmp_path / "no.model")
    changed = tfidf.TfidfVectorizer().fit(LINES)
    changed.idf_ = changed.idf_ * 2
    with pytest.raises(ValueError, match="use pickle"):
        changed.save(tmp_path / "no.model")
    assert not (tmp_path / "no.model").exists()
    with pytest.raises(tfidf.Error, match="not a tfidf model"):
        tfidf.TfidfVectorizer.load(__file__)


@pytest.mark.parametrize("repeats", [1, 20_000])
def test_a_loaded_model_cleans_text_as_the_command_does(command, tmp_path, repeats):
    (tmp_path / "in.txt").write_text("<b>oak</b> b\nelm\n")
    command("fit", "--strip-html", tmp_path / "in.txt", "-o", tmp_path / "html.model")
    loaded = tfidf.CountVectorizer.load(tmp_path / "html.model")
    assert loaded.build_analyzer()("<b>oak</b>") == ["oak"]
    assert loaded.transform(["<b>oak</b>"] * repeats)[-1].toarray().tolist() == [[0, 0, 1]]
    loaded.save(tmp_path / "again.model")
    assert tfidf.CountVectorizer.load(tmp_path / "again.model").options == {"strip_html": True}


def test_an_argument_that_a_preset_replaces_gets_a_warning():
    with pytest.warns(UserWarning, match="'sublinear_tf' will not be used"):
        tfidf.TfidfVectorizer(preset="bm25", sublinear_tf=True).fit(["oak", "elm"])


def test_messages_lead_from_the_habits_of_sklearn():
    with pytest.raises(TypeError, match="did you mean 'seed'"):
        tfidf.cluster(["oak"], random_state=0)
    with pytest.raises(TypeError, match="argument of the vectorizer"):
        tfidf.TfidfVectorizer(options={"min_df": 2}).fit(["oak"])
    with pytest.raises(tfidf.UsageError, match='add tokenizer="words"'):
        tfidf.TfidfVectorizer(options={"pos": "名詞"}).fit(["oak"])
    with pytest.warns(UserWarning, match="Japanese"):
        tfidf.TfidfVectorizer(options={"locale": "ja"}).fit(["私は寿司を食べました"])
    assert tfidf.TfidfTransformer.__module__.startswith("sklearn")
