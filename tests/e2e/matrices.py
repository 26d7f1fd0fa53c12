"""Loads our matrices, and compares them with a peer's."""

import scipy.sparse

from command import cells, output

TOLERANCE = 1e-12


def matrix_and_terms(folder, *args, stdin):
    matrix, vocabulary = folder / "matrix.npz", folder / "terms.tsv"
    output(*args, "-o", matrix, "--vocabulary-out", vocabulary, stdin=stdin)
    terms = [row[0] for row in cells(vocabulary.read_bytes().decode())]
    return scipy.sparse.load_npz(matrix), terms


def assert_close(ours, theirs):
    assert ours.shape == theirs.shape
    assert abs(ours - theirs).max() <= TOLERANCE
