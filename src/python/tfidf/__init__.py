"""Fast, exact TF-IDF: scikit-learn's vectorizers on every core, and the command's analyses.

    from tfidf import TfidfVectorizer
    matrix = TfidfVectorizer().fit_transform(documents)
"""

import importlib
import os
from typing import TYPE_CHECKING, Any

from . import _native
from ._documents import Files
from ._functions import cluster, dedupe, diff, keywords, patterns, rare, search, similar
from ._native import Error, UsageError
from ._results import Result

if TYPE_CHECKING:
    from ._count_vectorizer import CountVectorizer
    from ._hashing_vectorizer import HashingVectorizer
    from ._tfidf_vectorizer import TfidfVectorizer

__all__ = [
    "CountVectorizer", "Error", "Files", "HashingVectorizer", "Result", "TfidfVectorizer",
    "UsageError", "cluster", "dedupe", "diff", "keywords", "patterns", "rare", "search", "similar",
]
__version__ = _native.version

# Importing scikit-learn takes a second, and only these need it.
_VECTORIZER_MODULES = {
    "CountVectorizer": "._count_vectorizer",
    "HashingVectorizer": "._hashing_vectorizer",
    "TfidfVectorizer": "._tfidf_vectorizer",
    # These often share an import with the vectorizers.
    "ENGLISH_STOP_WORDS": "sklearn.feature_extraction.text",
    "TfidfTransformer": "sklearn.feature_extraction.text",
}

# Pickles name a class by its module, and this is the name that stays.
Error.__module__ = UsageError.__module__ = __name__
os.register_at_fork(before=_native.before_fork, after_in_parent=_native.after_fork_in_parent,
                    after_in_child=_native.after_fork_in_child)


def __getattr__(name: str) -> Any:
    if name not in _VECTORIZER_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_VECTORIZER_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
