"""Sample documents, and comparisons with scikit-learn."""

import random

import numpy as np
from sklearn.feature_extraction import text as sklearn_text

import tfidf

DOCUMENTS = [
    "The oak and the elm stand by the river.",
    "An oak, an ash: two trees of the café's garden.",
    "",
    "RIVER river River 42 x_1 #trees @elm",
    "Ünïcode ΟΔΟΣ 東京 👍🏽 oak\nelm",
    "   ",
    "the garden by the river has no oak",
]


def many_documents(count, words=5000, seed=0):
    generator = random.Random(seed)
    return [" ".join(f"w{int(words ** generator.random())}" for _ in range(generator.randrange(20)))
            + " é" * (number % 3) for number in range(count)]


def assert_same_matrix(ours, theirs):
    kinds = [(type(matrix), matrix.shape, matrix.dtype) for matrix in (ours, theirs)]
    assert kinds[0] == kinds[1], kinds
    theirs = theirs.sorted_indices()
    ours = ours.sorted_indices()
    np.testing.assert_array_equal(ours.indptr, theirs.indptr)
    np.testing.assert_array_equal(ours.indices, theirs.indices)
    tolerance = 1e-5 if ours.dtype == np.float32 else 1e-12
    np.testing.assert_allclose(ours.data, theirs.data, rtol=tolerance, atol=tolerance)


def both(name, **arguments):
    return getattr(tfidf, name)(**arguments), getattr(sklearn_text, name)(**arguments)


def assert_alike(name, documents, later=None, **arguments):
    ours, theirs = both(name, **arguments)
    assert_same_matrix(ours.fit_transform(documents), theirs.fit_transform(documents))
    later = documents[::-1] if later is None else later
    assert_same_matrix(ours.transform(later), theirs.transform(later))
    assert getattr(ours, "vocabulary_", None) == getattr(theirs, "vocabulary_", None)
    return ours, theirs
