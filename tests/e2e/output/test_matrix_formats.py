"""SciPy and scikit-learn load our matrices, and find in them the rows that text output gives."""

import io

import numpy
import pytest
import scipy.io
import scipy.sparse
from sklearn.datasets import load_svmlight_file
from sklearn.svm import LinearSVC

from command import RAW_COUNTS, cells, output, run, text, weights
from corpus import as_lines, documents
from matrices import matrix_and_terms

CORPUS = as_lines(documents(7, 300) + [""])
LOADERS = {
    "npz": scipy.sparse.load_npz,
    "mtx": lambda file: scipy.io.mmread(file).tocsr(),
    "svmlight": lambda file: load_svmlight_file(file, zero_based=False)[0],
}


@pytest.mark.parametrize("options", [[], ["-k", 3], ["--min-df", 3]], ids=str)
@pytest.mark.parametrize("extension", LOADERS)
def test_a_matrix_holds_the_rows(tmp_path, extension, options):
    path, vocabulary = tmp_path / f"matrix.{extension}", tmp_path / "terms.tsv"
    output(*options, "--precision", "full", "-o", path, "--vocabulary-out", vocabulary,
           stdin=CORPUS)
    terms = [row[0] for row in cells(vocabulary.read_text())]
    matrix = LOADERS[extension](str(path))
    assert matrix.shape[0] == 301 and matrix.has_sorted_indices
    assert terms == sorted(terms)
    assert weights(*options, stdin=CORPUS) == {
        str(number): {terms[column]: value for column, value in zip(row.indices, row.data)}
        for number, row in enumerate(matrix, 1) if row.nnz
    }


@pytest.mark.parametrize("extension", LOADERS)
def test_a_pipe_gets_the_bytes_of_a_file(tmp_path, extension):
    path = tmp_path / f"matrix.{extension}"
    output("-o", path, stdin=CORPUS)
    piped = output("-O", extension, stdin=CORPUS)
    assert piped == path.read_bytes()
    assert LOADERS[extension](io.BytesIO(piped)).shape[0] == 301


def test_npz_types(tmp_path):
    double, _ = matrix_and_terms(tmp_path, stdin=CORPUS)
    single, _ = matrix_and_terms(tmp_path, "--float32", stdin=CORPUS)
    assert (double.format, double.dtype, single.dtype) == ("csr", numpy.float64, numpy.float32)
    assert numpy.load(tmp_path / "matrix.npz")["indices"].dtype == numpy.int32
    assert numpy.array_equal(single.data, double.data.astype(numpy.float32))


def test_empty_input_gives_an_empty_matrix(tmp_path):
    matrix, terms = matrix_and_terms(tmp_path, stdin="")
    assert (matrix.shape, terms) == ((0, 0), [])


def test_svmlight_keeps_a_blank_row():
    printed = text("-O", "svmlight", *RAW_COUNTS, stdin="oak oak elm\n\noak\n")
    assert printed == "0 1:1 2:2\n0\n0 2:1\n"


def test_labels_and_ids_line_up_with_the_rows(tmp_path):
    table = "key,wet,text\na,1,rain hail\nb,-1,sun\nc,1,\nd,1,rain\ne,-1,sun heat\n"
    ids, labels = tmp_path / "ids", tmp_path / "labels"
    options = ["-f", "csv", "-p", "sklearn", "--id", "key", "--label", "wet"]
    matrix, _ = matrix_and_terms(tmp_path, *options, "--ids-out", ids, "--labels-out", labels,
                                 stdin=table)
    assert ids.read_text().split() == list("abcde")
    targets = numpy.loadtxt(labels)
    assert list(LinearSVC(random_state=0).fit(matrix, targets).predict(matrix[:2])) == [1, -1]
    _, inline = load_svmlight_file(io.BytesIO(output(*options, "-O", "svmlight", stdin=table)))
    assert list(inline) == list(targets) == [1, -1, 1, 1, -1]


def test_a_written_vocabulary_fixes_the_columns_of_another_run(tmp_path):
    output("--vocabulary-out", tmp_path / "listed", stdin="yew oak\nelm\n")
    matrix, terms = matrix_and_terms(tmp_path, "--vocabulary", tmp_path / "listed", *RAW_COUNTS,
                                     stdin="yew ash yew\n")
    assert (terms, matrix.toarray().tolist()) == (["elm", "oak", "yew"], [[0, 0, 2]])


def test_empty_rows_get_a_note_only_where_they_could_shift_labels():
    table = "label,text\n1,oak\n,\n0,elm\n"
    assert "1 empty row" in run("-f", "csv", "-O", "mtx", stdin=table).stderr
    output("-f", "csv", stdin=table)
    output("-f", "csv", "-O", "svmlight", "--label", "label", stdin=table)


def test_every_row_before_a_bad_label_is_written():
    # The long label overflows the lane's buffer, so the rows after it are written in their turn.
    table = f"label,text\n{'0' * 3_000_000}1,oak\n2,elm\nbad,yew\n"
    done = run("-f", "csv", "-O", "svmlight", "--label", "label", "-S", "64M", stdin=table)
    assert (done.returncode, done.stdout.count(b"\n")) == (1, 2), done.stderr
