"""Every kind of input gives the rows of a plain list."""

import gzip
import json
import sqlite3

import numpy as np
import pytest
from alike import DOCUMENTS, assert_same_matrix, many_documents

import tfidf

TEXTS = DOCUMENTS + ["new letter \U00011f04\U00011f04", "\U0010ffff3:oak"] + many_documents(9000)
ROUTES = pytest.mark.parametrize("arguments", [{}, {"tokenizer": str.split, "token_pattern": None}])


def check(make_input, texts=TEXTS, **arguments):
    vectorizer = tfidf.TfidfVectorizer(**arguments)
    expected = vectorizer.fit_transform(texts)
    assert_same_matrix(vectorizer.transform(make_input()), expected)
    assert_same_matrix(vectorizer.fit_transform(make_input()), expected)


def arrow(texts, kind="string"):
    pyarrow = pytest.importorskip("pyarrow")
    return pyarrow.array(texts, getattr(pyarrow, kind)())


def arrow_chunks(texts):
    padded = arrow(["x"] * 3 + texts)
    return pytest.importorskip("pyarrow").chunked_array([padded[3:4], padded[4:4], padded[4:]])


def duckdb_column(texts):
    table = pytest.importorskip("pyarrow").table({"text": arrow(texts)})
    return pytest.importorskip("duckdb").from_arrow(table)


COLUMNS = {
    "list": list,
    "generator": lambda texts: (text for text in texts),
    "bytes": lambda texts: [text if text is None else text.encode() for text in texts],
    "numpy": lambda texts: np.array(texts, dtype=object),
    "pandas": lambda texts: pytest.importorskip("pandas").Series(texts),
    "pandas objects": lambda texts: pytest.importorskip("pandas").Series(texts, dtype=object),
    "pandas strings": lambda texts: pytest.importorskip("pandas").Series(texts, dtype="string"),
    "pandas category": lambda texts: pytest.importorskip("pandas").Series(texts, dtype="category"),
    "polars": lambda texts: pytest.importorskip("polars").Series(texts),
    "polars slice": lambda texts: pytest.importorskip("polars").DataFrame(["x"] + texts)[1:],
    "arrow": arrow,
    "arrow large": lambda texts: arrow(texts, "large_string"),
    "arrow view": lambda texts: arrow(texts, "string_view"),
    "arrow binary": lambda texts: arrow(texts, "binary"),
    "arrow dictionary": lambda texts: arrow(texts).dictionary_encode(),
    "arrow chunks": arrow_chunks,
    "duckdb": duckdb_column,
}


@ROUTES
@pytest.mark.parametrize("kind", COLUMNS)
def test_columns(kind, arguments):
    check(lambda: COLUMNS[kind](TEXTS), **arguments)
    check(lambda: COLUMNS[kind](DOCUMENTS), DOCUMENTS, **arguments)


@ROUTES
@pytest.mark.parametrize("kind", COLUMNS)
def test_a_missing_value_names_its_row(kind, arguments):
    with pytest.raises(ValueError, match="np.nan is an invalid document.* Row 8000 "):
        tfidf.CountVectorizer(**arguments).fit(COLUMNS[kind](TEXTS[:8000] + [None, "oak"]))


def test_arrow_memory_is_read_in_place():
    class OnlyStream:
        def __arrow_c_stream__(self):
            return arrow_chunks(TEXTS).__arrow_c_stream__()

    check(OnlyStream)


def test_parquet(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    parquet.write_table(pytest.importorskip("pyarrow").table({"a": TEXTS, "b": TEXTS}),
                        tmp_path / "t.parquet", row_group_size=1000)
    check(lambda: parquet.read_table(tmp_path / "t.parquet", columns=["a"]))
    with pytest.raises(ValueError, match="has 2 columns; select"):
        tfidf.CountVectorizer().fit(parquet.read_table(tmp_path / "t.parquet"))


def test_a_data_frame_is_refused():
    with pytest.raises(ValueError, match="select the column"):
        tfidf.CountVectorizer().fit(pytest.importorskip("pandas").DataFrame({"text": DOCUMENTS}))


def test_an_iterator_stays_on_its_thread():
    database = sqlite3.connect(":memory:")
    database.execute("create table posts(text)")
    database.executemany("insert into posts values (?)", [(text,) for text in TEXTS])
    check(lambda: (text for text, in database.execute("select text from posts")))


def test_an_error_of_the_iterator_comes_through():
    def failing():
        yield from TEXTS * 5
        raise KeyError("the source failed")

    with pytest.raises(KeyError, match="the source failed"):
        tfidf.TfidfVectorizer().fit_transform(failing())


def test_other_types_raise_what_scikit_learn_does():
    with pytest.raises(AttributeError, match="'int' object has no attribute 'lower'"):
        tfidf.CountVectorizer().fit(["oak", 7])
    with pytest.raises(UnicodeDecodeError):
        tfidf.CountVectorizer().fit([b"oak \xff"])


@ROUTES
def test_files(tmp_path, arguments):
    path = tmp_path / "dump.jsonl.gz"
    path.write_bytes(gzip.compress("\n".join(json.dumps({"a": text}) for text in TEXTS).encode()))
    check(lambda: tfidf.Files(path, field="a"), **arguments)
    assert list(tfidf.Files([path, path], field="a")) == TEXTS * 2


def test_faults_of_files(tmp_path):
    with pytest.raises(tfidf.Error, match="absent.txt: No such file"):
        tfidf.CountVectorizer().fit(tfidf.Files(tmp_path / "absent.txt"))
    with pytest.raises(TypeError, match="no option 'feild'; did you mean 'field'"):
        tfidf.Files("dump.jsonl", feild="text")
    (tmp_path / "bad.txt").write_bytes(b"oak \xff elm\n")
    with pytest.warns(UserWarning, match="bad.txt:1: invalid"):
        tfidf.CountVectorizer().fit(tfidf.Files(tmp_path / "bad.txt"))


def test_the_matrix_owns_the_native_arrays():
    matrix = tfidf.TfidfVectorizer().fit_transform(TEXTS)
    for array in (matrix.data, matrix.indices):
        assert array.flags.writeable
        while isinstance(array, np.ndarray):
            array = array.base
        assert type(array).__name__ == "PyCapsule"
