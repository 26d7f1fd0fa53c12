import numbers
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from sklearn.feature_extraction import text as sklearn_text
from sklearn.utils._param_validation import StrOptions
from sklearn.utils.validation import check_is_fitted

from . import _native
from ._analysis import DEFAULT_PATTERN, Analysis, split_options
from ._base import ADDED_CONSTRAINTS, FLOAT_TYPES, Matrix, sparse_matrix, weigher
from ._count_vectorizer import CountVectorizer, Weigh
from ._model_files import Recipe, sklearn_formula, weight_arguments_for
from ._options import PathName, Words, options_of, settings_for, words_for
from ._pickles import pack_array, unpack_array
from ._vocabulary import Array, Counts, Summary

TRANSFORMER_DEFAULTS = {"norm": "l2", "use_idf": True, "smooth_idf": True, "sublinear_tf": False}


def transformer_arguments(estimator: Any) -> dict[str, Any]:
    return {name: getattr(estimator, name) for name in TRANSFORMER_DEFAULTS}


@dataclass
class Weights:
    """What a fit has settled about weighing. Pickles hold these fields by name."""

    formula: Words
    arguments: dict[str, Any] | None  # of the `TfidfTransformer` that has this formula, if any
    idf: Array | None
    documents: int = 0
    tokens: int = 0


class TfidfVectorizer(CountVectorizer, sklearn_text.TfidfVectorizer):
    """scikit-learn's `TfidfVectorizer`, with the same arguments and results, on every core.

    It adds all that `CountVectorizer` does, and the parameters below.

    Parameters
    ----------
    preset : {"bm25", "textbook", "gensim", "spark"}, default=None
        The formula of that preset of the command, in place of `norm`, `use_idf`, `smooth_idf` and
        `sublinear_tf`.

    k1, b : float, default=None
        The parameters of BM25, which are otherwise 1.2 and 0.75.

    options : dict, default=None
        Further term and weight options of the command, such as `{"tf": "augmented"}`.
    """

    __module__ = "tfidf"
    _parameter_constraints = {
        **sklearn_text.TfidfVectorizer._parameter_constraints, **ADDED_CONSTRAINTS,
        "preset": [StrOptions({"bm25", "textbook", "gensim", "spark", "sklearn"}), None],
        "k1": [numbers.Real, None], "b": [numbers.Real, None],
    }

    _weights: Weights | None = None

    def __init__(
        self, *, input: str = "content", encoding: str = "utf-8", decode_error: str = "strict",
        strip_accents: str | Callable[[str], str] | None = None, lowercase: bool = True,
        preprocessor: Callable[[Any], Any] | None = None,
        tokenizer: str | Callable[[Any], Any] | None = None,
        analyzer: str | Callable[[Any], Any] = "word", stop_words: str | list[str] | None = None,
        token_pattern: str | None = DEFAULT_PATTERN, ngram_range: tuple[int, int] = (1, 1),
        max_df: float = 1.0, min_df: float = 1, max_features: int | None = None,
        vocabulary: Mapping[Any, int] | Iterable[Any] | None = None, binary: bool = False,
        dtype: Any = np.float64, norm: str | None = "l2", use_idf: bool = True,
        smooth_idf: bool = True, sublinear_tf: bool = False, preset: str | None = None,
        k1: float | None = None, b: float | None = None, n_jobs: int | None = None,
        memory: int | str | None = None, options: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(
            input=input, encoding=encoding, decode_error=decode_error, strip_accents=strip_accents,
            lowercase=lowercase, preprocessor=preprocessor, tokenizer=tokenizer, analyzer=analyzer,
            stop_words=stop_words, token_pattern=token_pattern, ngram_range=ngram_range,
            max_df=max_df, min_df=min_df, max_features=max_features, vocabulary=vocabulary,
            binary=binary, dtype=dtype, n_jobs=n_jobs, memory=memory, options=options)
        self.norm = norm
        self.use_idf = use_idf
        self.smooth_idf = smooth_idf
        self.sublinear_tf = sublinear_tf
        self.preset = preset
        self.k1 = k1
        self.b = b

    def transform(self, raw_documents: Any) -> Matrix:
        """Return a sparse matrix with a row of weights for each document."""
        if self._weights is None:
            check_is_fitted(self, msg="The TF-IDF vectorizer is not fitted")
        return super().transform(raw_documents)

    def save(self, path: PathName) -> None:
        """Write the command's model file, with which `tfidf transform` gives the same rows."""
        vocabulary = self._check_vocabulary()
        weights = self._current_weights()
        model = self._command_model(weights.formula if weights else ())
        assert weights is not None and self._counts is not None
        dfs = Summary(self._counts.model).dfs[vocabulary.ranks_in(self._counts)]
        counted = weigher(weights.formula, False, self._documents(self._counts, weights.formula))
        if weights.idf is not None and not np.allclose(weights.idf, counted.idf(dfs), atol=1e-6):
            raise ValueError("idf_ is not what the counts give, and a model file holds only "
                             "counts; use pickle instead")
        model.save(os.fsencode(path))

    @property
    def idf_(self) -> Array:
        """The inverse document frequency of each column."""
        if "_tfidf" not in self.__dict__ and self._weights and self._weights.idf is not None:
            return self._weights.idf
        return sklearn_text.TfidfVectorizer.idf_.fget(self)

    @idf_.setter
    def idf_(self, value: Any) -> None:
        if self._weights and self._weights.arguments is None:
            self._weights.idf = np.array(value, dtype=np.float64)
            return
        was_taken = "_tfidf" in self.__dict__
        sklearn_text.TfidfVectorizer.idf_.fset(self, value)
        if not was_taken:
            self._set_weights(self._current_weights())

    @property
    def _tfidf(self) -> Any:
        """scikit-learn's transformer. A program that has taken it may change it, so from then on it
        does the weighing."""
        if "_tfidf" not in self.__dict__:
            self._tfidf = self._transformer()
        return self.__dict__["_tfidf"]

    @_tfidf.setter
    def _tfidf(self, transformer: Any) -> None:
        self.__dict__["_tfidf"] = transformer

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        state.pop("_tfidf", None)
        if weights := self._current_weights():
            state["_weights"] = asdict(weights) | {"idf": pack_array(weights.idf)}
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if fields := state.get("_weights"):
            self._set_weights(Weights(**fields | {"idf": unpack_array(fields["idf"])}))

    def _transformer(self) -> Any:
        if "_tfidf" in self.__dict__:
            return self.__dict__["_tfidf"]
        if self._weights is None or self._weights.arguments is None:
            raise AttributeError(f"'{type(self).__name__}' object has no attribute '_tfidf'")
        transformer = sklearn_text.TfidfTransformer(**self._weights.arguments)
        transformer.n_features_in_ = len(self._vocabulary or ())
        if self._weights.idf is not None:
            transformer.idf_ = self._weights.idf
        return transformer

    def _current_weights(self) -> Weights | None:
        if (transformer := self.__dict__.get("_tfidf")) is None:
            return self._weights
        arguments = transformer_arguments(transformer)
        idf = getattr(transformer, "idf_", None)
        if idf is not None:
            idf = np.ascontiguousarray(idf, np.result_type(np.asarray(idf), np.float32))
        return Weights(sklearn_formula(**arguments), arguments, idf)

    def _formula(self) -> tuple[Words, dict[str, Any] | None]:
        """The command's weight options, and the transformer's arguments if they say the same."""
        given = {"k1": self.k1, "b": self.b} | split_options(self.options)[1]
        further = words_for(options_of("weights"), given, "options")
        if self.preset not in (None, "sklearn"):
            return ("--preset", str(self.preset), *further), None
        arguments = transformer_arguments(self)
        return sklearn_formula(**arguments) + further, None if further else arguments

    @staticmethod
    def _documents(counts: Counts, formula: Words) -> int:
        return counts.model.counted_documents(settings_for(formula))

    def _check_weights(self, analysis: Analysis) -> None:
        self._check_params()
        unused = [name for name, value in transformer_arguments(self).items()
                  if value != TRANSFORMER_DEFAULTS[name]]
        if unused and self.preset not in (None, "sklearn"):
            warnings.warn(f"The parameter {unused[0]!r} will not be used since 'preset' is set; "
                          'change a preset with options, as in options={"norm": "l2"}')
        weigher(self._formula()[0], bool(self.binary))  # a bad formula fails before any counting

    @staticmethod
    def _weight_arguments(recipe: Recipe) -> dict[str, Any]:
        return weight_arguments_for(recipe)

    def _adopt(self, counts: Counts, summary: Summary, ranks: Array, incremental: bool) -> None:
        super()._adopt(counts, summary, ranks, incremental)
        formula, arguments = self._formula()
        documents = self._documents(counts, formula)
        tokens = int(summary.totals[ranks].sum())
        if arguments is None:
            idf = weigher(formula, False, documents).idf(summary.dfs[ranks])
        elif self.use_idf:
            dtype = np.float32 if np.dtype(self.dtype) == np.float32 else np.float64
            smoothing = int(self.smooth_idf)
            # New arrays would take longer to make than all these steps take in place.
            idf = summary.dfs[ranks].astype(dtype)
            idf += smoothing
            np.log(np.divide(dtype(documents + smoothing), idf, out=idf), out=idf)
            idf += 1
        else:
            idf = None
        self._set_weights(Weights(formula, arguments, idf, documents, tokens))

    def _set_weights(self, weights: Weights | None) -> None:
        self.__dict__.pop("_tfidf", None)
        self._weights = weights
        if weights and weights.idf is not None and not np.isfinite(weights.idf).all():
            self._tfidf = self._transformer()  # it refuses the infinite weights in its own words

    def _matrix(self, weigh: Weigh, width: int) -> Matrix:
        weights = self._weights
        floats = FLOAT_TYPES.get(np.dtype(self.dtype))
        if weights is None or "_tfidf" in self.__dict__ or (floats is None and weights.arguments):
            matrix = self._transformer().transform(super()._matrix(weigh, width), copy=False)
            return matrix if floats is None else matrix.astype(self.dtype, copy=False)
        native = weigher(weights.formula, bool(self.binary), weights.documents, weights.tokens)
        arrays = weigh(native, weights.idf, _native.ValueType.float64 if floats is None else floats)
        matrix = sparse_matrix(arrays, width)
        # scikit-learn's transformer refuses a matrix with no rows.
        is_refused = len(arrays[2]) == 1 and weights.arguments
        return self._transformer().transform(matrix) if is_refused else matrix
