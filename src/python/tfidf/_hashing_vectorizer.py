import itertools
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from sklearn.feature_extraction import text as sklearn_text
from sklearn.preprocessing import normalize
from sklearn.utils import murmurhash3_32

from . import _native
from ._analysis import DEFAULT_PATTERN, Analysis
from ._base import (ADDED_CONSTRAINTS, FLOAT_TYPES, Matrix, NamedTokenizers, count_formula,
                    sparse_matrix, weigher)
from ._documents import refuse_single_string
from ._pickles import pack_state, unpack_state
from ._spelling import MARK


def spell_as_hash(token: Any) -> str:
    if not isinstance(token, (str, bytes)):
        raise TypeError("feature names must be strings")
    return f"{MARK}{murmurhash3_32(token)}"


class HashingVectorizer(NamedTokenizers, sklearn_text.HashingVectorizer,
                        auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """scikit-learn's `HashingVectorizer`, with the same arguments and results, on every core.

    It adds `n_jobs`, `memory`, `options` and names for `tokenizer`; see `CountVectorizer`.
    """

    __module__ = "tfidf"
    _parameter_constraints = (sklearn_text.HashingVectorizer._parameter_constraints
                              | ADDED_CONSTRAINTS)

    def __init__(
        self, *, input: str = "content", encoding: str = "utf-8", decode_error: str = "strict",
        strip_accents: str | Callable[[str], str] | None = None, lowercase: bool = True,
        preprocessor: Callable[[Any], Any] | None = None,
        tokenizer: str | Callable[[Any], Any] | None = None,
        stop_words: str | list[str] | None = None, token_pattern: str | None = DEFAULT_PATTERN,
        ngram_range: tuple[int, int] = (1, 1), analyzer: str | Callable[[Any], Any] = "word",
        n_features: int = 2**20, binary: bool = False, norm: str | None = "l2",
        alternate_sign: bool = True, dtype: Any = np.float64, n_jobs: int | None = None,
        memory: int | str | None = None, options: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(
            input=input, encoding=encoding, decode_error=decode_error, strip_accents=strip_accents,
            lowercase=lowercase, preprocessor=preprocessor, tokenizer=tokenizer,
            stop_words=stop_words, token_pattern=token_pattern, ngram_range=ngram_range,
            analyzer=analyzer, n_features=n_features, binary=binary, norm=norm,
            alternate_sign=alternate_sign, dtype=dtype)
        self.n_jobs = n_jobs
        self.memory = memory
        self.options = options

    def __getstate__(self) -> dict[str, Any]:
        return pack_state(dict(super().__getstate__()))

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(unpack_state(dict(state)))

    def transform(self, X: Any) -> Matrix:
        """Return a sparse matrix with a row for each document and `n_features` columns."""
        refuse_single_string(X)
        self._validate_ngram_range()
        if not 1 <= self.n_features < 2**31 or self.norm not in ("l1", "l2", "max", None):
            self._validate_params()
        analysis = Analysis(self)
        analysis.refuse_weight_options()
        # No terms are kept to judge by, and only a collection can be read twice.
        if isinstance(X, Collection):
            analysis.warn_of_japanese(itertools.islice(X, 8))
        floats = FLOAT_TYPES.get(np.dtype(self.dtype))
        native_norm = self.norm if floats is not None and self.norm != "max" else None
        arrays = analysis.counter.hash(
            analysis.documents(X, spell_as_hash), self.n_features, bool(self.alternate_sign),
            weigher(count_formula(native_norm), bool(self.binary)),
            _native.ValueType.int64 if floats is None else floats)
        if len(arrays[2]) == 1:
            raise ValueError("Cannot vectorize empty sequence.")
        matrix = sparse_matrix(arrays, self.n_features, self.dtype)
        return matrix if self.norm == native_norm else normalize(matrix, norm=self.norm, copy=False)
