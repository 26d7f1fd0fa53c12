"""What the three vectorizers share."""

import functools
import numbers
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.feature_extraction import text as sklearn_text
from sklearn.utils._param_validation import StrOptions

from . import _native
from ._analysis import (DEFAULT_PATTERN, TOKENIZERS, compiled, native_rules, native_terms,
                        tokenizer_words)
from ._options import Words, settings_for

Matrix = Any

ADDED_CONSTRAINTS = {
    "tokenizer": [callable, StrOptions(TOKENIZERS), None],
    "n_jobs": [numbers.Integral, None],
    "memory": [str, numbers.Integral, None],
    "options": [dict, None],
}

FLOAT_TYPES = {np.dtype(np.float64): _native.ValueType.float64,
               np.dtype(np.float32): _native.ValueType.float32}

# Newer releases of scikit-learn let the user choose between SciPy's matrices and arrays.
_as_configured = getattr(sklearn_text, "_align_api_if_sparse", lambda matrix: matrix)


def sparse_matrix(arrays: tuple[Any, Any, Any], width: int, dtype: Any = None) -> Matrix:
    shape = (len(arrays[2]) - 1, width)
    return _as_configured(scipy.sparse.csr_matrix(arrays, shape=shape, dtype=dtype))


@functools.lru_cache(maxsize=32)
def weigher(formula: Words, binary: bool, documents: int = 0, tokens: int = 0) -> _native.Weigher:
    return _native.Weigher(settings_for(formula + ("--tf", "binary") * binary), documents, tokens)


def count_formula(norm: str | None = None) -> Words:
    return ("--preset", "sklearn", "--idf", "none", "--idf-offset", "0", "--norm", norm or "none")


def _terms_by_rules(words: Words, stop_words: Words, document: Any,
                    decoder: Callable[[Any], Any] | None = None) -> list[str]:
    return native_terms(compiled(words, stop_words), decoder(document) if decoder else document)


class NamedTokenizers(sklearn_text._VectorizerMixin):
    """Lets `tokenizer` be the name of one of the command's, and `options` add to it."""

    def build_tokenizer(self) -> Callable[[str], list[str]]:
        """Return a function that splits a string into a sequence of tokens."""
        if (words := tokenizer_words(self)) is None:
            return super().build_tokenizer()
        return functools.partial(_terms_by_rules, words, ())

    def build_analyzer(self) -> Callable[..., list[Any]]:
        """Return a function that turns a document into its terms."""
        rules = native_rules(self) if isinstance(self.tokenizer, str) or self.options else None
        if rules is None or rules.folding:
            return super().build_analyzer()
        return functools.partial(_terms_by_rules, rules.words, rules.stop_words,
                                 decoder=self.decode)

    def _warn_for_unused_params(self) -> None:
        checked = self
        if isinstance(self.tokenizer, str) and self.token_pattern == DEFAULT_PATTERN:
            checked = object.__new__(type(self))
            checked.__dict__.update(self.__dict__, token_pattern=None)
        sklearn_text._VectorizerMixin._warn_for_unused_params(checked)
