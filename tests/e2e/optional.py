"""Marks for the tests that need a library which a build may lack."""

import pytest

from command import run


def needs(library, *options):
    missing = "built without" in run(*options).stderr
    return pytest.mark.skipif(missing, reason=f"tfidf was built without {library}")


needs_ipadic = needs("IPADIC", "--pos", "名詞")
needs_mecab = needs("MeCab", "--segmenter", "mecab")
needs_stemmer = needs("libstemmer", "--stem", "english")
