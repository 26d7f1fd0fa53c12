"""Runs the installed scikit-learn's own tests of its vectorizers, with ours in their place."""

import importlib

import pytest
from sklearn.feature_extraction import text as sklearn_text

import tfidf

NAMES = ("CountVectorizer", "HashingVectorizer", "TfidfVectorizer")

# The classes are swapped only during the import, because its parameter lists make instances.
with pytest.MonkeyPatch.context() as patch:
    for name, ours in [(name, getattr(tfidf, name)) for name in NAMES]:
        patch.setattr(sklearn_text, name, ours)
    suite = importlib.import_module("sklearn.feature_extraction.tests.test_text")

globals().update({name: test for name, test in vars(suite).items() if name.startswith("test_")})


@pytest.fixture(params=["float64"])
def global_dtype(request):
    return request.param


def test_the_suite_has_our_classes():
    assert all(getattr(suite, name) is getattr(tfidf, name) for name in NAMES)
    assert sum(name.startswith("test_") for name in vars(suite)) > 50
