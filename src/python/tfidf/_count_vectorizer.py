import functools
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
import sklearn
from sklearn.feature_extraction import text as sklearn_text

from . import _native
from ._analysis import DEFAULT_PATTERN, Analysis
from ._base import (ADDED_CONSTRAINTS, FLOAT_TYPES, Matrix, NamedTokenizers, count_formula,
                    sparse_matrix, weigher)
from ._documents import refuse_single_string
from ._model_files import Recipe, arguments_for, command_model, read_recipe
from ._options import PathName, Words
from ._pickles import pack_state, unpack_state
from ._spelling import Spelling
from ._vocabulary import Array, Counts, Summary, Vocabulary, choose_ranks, limits_in_documents

Self = TypeVar("Self", bound="CountVectorizer")

# Gives a matrix's arrays, from the weigher, the idf and the type of the values.
Weigh = Callable[[_native.Weigher, Any, _native.ValueType], tuple[Array, Array, Array]]

HAS_STOP_WORDS_ATTRIBUTE = tuple(map(int, sklearn.__version__.split(".")[:2])) < (1, 5)

# scikit-learn compares this marker by identity. Release 1.2 has no metadata routing.
_UNUSED = getattr(getattr(sklearn.utils, "metadata_routing", None), "UNUSED", None)

# A subclass that replaces one of these steps needs scikit-learn's own way of counting.
_COUNTING_STEPS = ("_count_vocab", "_limit_features", "_sort_features")


class CountVectorizer(NamedTokenizers, sklearn_text.CountVectorizer):
    """scikit-learn's `CountVectorizer`, with the same arguments and results, on every core.

    Documents may be any iterable of `str` or `bytes`, a column of pandas, Polars, pyarrow or
    DuckDB, or `tfidf.Files`. It adds `partial_fit`, `save`, `load` and the parameters below.

    Parameters
    ----------
    tokenizer : {"words", "tweets", "logs", "whitespace", "sklearn"} or callable, default=None
        A name stands for that tokenizer of the command.

    n_jobs : int, default=None
        The number of threads. None and -1 use every core, and -2 all but one.

    memory : str or int, default=None
        The budget for counting, such as "2G". What does not fit goes to temporary files. The
        matrix and the vocabulary come on top. None allows half of the machine's memory.

    options : dict, default=None
        Further term options of the command, such as `{"stem": "english"}`.
    """

    __module__ = "tfidf"
    __metadata_request__partial_fit = {"raw_documents": _UNUSED}
    _parameter_constraints = sklearn_text.CountVectorizer._parameter_constraints | ADDED_CONSTRAINTS

    _counts: Counts | None = None
    _vocabulary: Vocabulary | None = None
    _is_incremental = False  # so a pickle has to keep the terms that have no column yet
    _lists_dropped_terms = False  # so `stop_words_` is to be worked out when it is asked for

    def __init__(
        self, *, input: str = "content", encoding: str = "utf-8", decode_error: str = "strict",
        strip_accents: str | Callable[[str], str] | None = None, lowercase: bool = True,
        preprocessor: Callable[[Any], Any] | None = None,
        tokenizer: str | Callable[[Any], Any] | None = None,
        stop_words: str | list[str] | None = None, token_pattern: str | None = DEFAULT_PATTERN,
        ngram_range: tuple[int, int] = (1, 1), analyzer: str | Callable[[Any], Any] = "word",
        max_df: float = 1.0, min_df: float = 1, max_features: int | None = None,
        vocabulary: Mapping[Any, int] | Iterable[Any] | None = None, binary: bool = False,
        dtype: Any = np.int64, n_jobs: int | None = None, memory: int | str | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(
            input=input, encoding=encoding, decode_error=decode_error, strip_accents=strip_accents,
            lowercase=lowercase, preprocessor=preprocessor, tokenizer=tokenizer,
            stop_words=stop_words, token_pattern=token_pattern, ngram_range=ngram_range,
            analyzer=analyzer, max_df=max_df, min_df=min_df, max_features=max_features,
            vocabulary=vocabulary, binary=binary, dtype=dtype)
        self.n_jobs = n_jobs
        self.memory = memory
        self.options = options

    def fit(self: Self, raw_documents: Any, y: Any = None) -> Self:
        """Learn the vocabulary. Unlike `fit_transform`, it keeps no row in memory."""
        # In scikit-learn, CountVectorizer.fit calls fit_transform; TfidfVectorizer.fit does not.
        is_tfidf = isinstance(self, sklearn_text.TfidfVectorizer)
        if self._replaces(*_COUNTING_STEPS) or (self._replaces("fit_transform") and not is_tfidf):
            return super().fit(raw_documents, y)
        self._fit(raw_documents)
        return self

    def partial_fit(self: Self, raw_documents: Any, y: Any = None) -> Self:
        """Add documents to those seen so far. The result is that of one `fit` on all of them, so
        the columns may change from call to call."""
        if self._counts is not None and self._counts.model.is_pruned():
            raise ValueError(
                "partial_fit needs the counts of the terms that have no column, and this "
                "vectorizer was pickled after fit, or loaded from a pruned model, without them; "
                "use partial_fit from the start, or save and load")
        self._fit(raw_documents, incremental=True)
        return self

    def fit_transform(self, raw_documents: Any, y: Any = None) -> Matrix:
        """Learn the vocabulary, and return a sparse matrix with a row for each document."""
        if self._replaces(*_COUNTING_STEPS):
            return super().fit_transform(raw_documents, y)
        counted, ranks = self._fit(raw_documents, keeps_rows=True)
        if self.fixed_vocabulary_:
            columns, _ = self._check_vocabulary().lookup()
        else:
            columns = _native.Columns.ranked(ranks, counted.model().term_count())
        return self._matrix(functools.partial(counted.take_matrix, columns), len(ranks))

    def transform(self, raw_documents: Any) -> Matrix:
        """Return a sparse matrix with a row for each document."""
        if self._replaces(*_COUNTING_STEPS):
            return super().transform(raw_documents)
        refuse_single_string(raw_documents)
        vocabulary = self._check_vocabulary()
        columns, spelling = vocabulary.lookup()
        analysis = Analysis(self)
        if self.__dict__.pop("_was_unpickled", False) and self._counts:
            analysis.warn_of_other_provenance(self._counts.model)
        documents = analysis.documents(raw_documents, spelling.find)
        return self._matrix(functools.partial(analysis.counter.transform, documents, columns),
                            len(vocabulary))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the term of each column."""
        return np.asarray(self._check_vocabulary().tokens(), dtype=object)

    def save(self, path: PathName) -> None:
        """Write the command's model file, with which `tfidf transform` gives the same rows."""
        self._check_vocabulary()
        self._command_model(count_formula()).save(os.fsencode(path))

    @classmethod
    def load(cls: type[Self], path: PathName) -> Self:
        """Return a fitted vectorizer from a model file of `save`, `tfidf fit` or `tfidf merge`.
        It gives the terms and columns that `tfidf transform` does."""
        os.stat(path)  # so that a missing file raises FileNotFoundError
        model = _native.Model.load(os.fsencode(path))
        recipe = read_recipe(model)
        columns = model.columns()
        arguments = arguments_for(recipe, columns)
        weights = cls._weight_arguments(recipe)
        options = arguments.pop("options") | weights.pop("options", {})
        vectorizer = cls(**arguments, **weights, options=options or None)
        vectorizer._validate_vocabulary()
        analysis = Analysis(vectorizer)
        analysis.warn_of_other_provenance(model)
        counts = Counts(model.rewritten(analysis.counter.settings(), None), Spelling())
        vectorizer._adopt(counts, Summary(counts.model), counts.ranks(columns), incremental=True)
        return vectorizer

    @property
    def vocabulary_(self) -> dict[Any, int]:
        """The column of each term. The dict is built when it is first asked for."""
        if self._vocabulary is None:
            raise AttributeError(f"'{type(self).__name__}' object has no attribute 'vocabulary_'")
        return self._vocabulary.mapping

    @vocabulary_.setter
    def vocabulary_(self, mapping: Mapping[Any, int]) -> None:
        self._vocabulary = Vocabulary(mapping)

    @vocabulary_.deleter
    def vocabulary_(self) -> None:
        self._vocabulary = None

    @property
    def stop_words_(self) -> Any:
        """The terms that the limits dropped. scikit-learn has it only before release 1.5."""
        if self._lists_dropped_terms and self._counts is not None:
            counts = self._counts
            dropped = np.setdiff1d(np.arange(counts.model.term_count()),
                                   self._check_vocabulary().ranks_in(counts))
            self.stop_words_ = set(counts.tokens(dropped))
        if "stop_words_" not in self.__dict__:
            raise AttributeError(f"'{type(self).__name__}' object has no attribute 'stop_words_'")
        return self.__dict__["stop_words_"]

    @stop_words_.setter
    def stop_words_(self, terms: Any) -> None:
        self.__dict__.update(stop_words_=terms, _lists_dropped_terms=False)

    @stop_words_.deleter
    def stop_words_(self) -> None:
        self.stop_words_ = None
        del self.__dict__["stop_words_"]

    def __sklearn_is_fitted__(self) -> bool:
        """scikit-learn's own test sees only `__dict__`, and so would miss `vocabulary_`."""
        return self._vocabulary is not None or any(
            name.endswith("_") and not name.startswith("__") for name in vars(self))

    def __getstate__(self) -> dict[str, Any]:
        return pack_state(dict(super().__getstate__()))

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(unpack_state(dict(state)) | {"_was_unpickled": True})

    def _replaces(self, *names: str) -> bool:
        return any(getattr(type(self), name).__module__.split(".")[0] not in ("sklearn", "tfidf")
                   for name in names)

    def _check_vocabulary(self) -> Vocabulary:
        if not self._vocabulary:
            super()._check_vocabulary()
        assert self._vocabulary is not None
        return self._vocabulary

    def _check_arguments(self) -> None:
        if not sklearn.get_config().get("skip_parameter_validation"):
            self._validate_params()
        self._validate_ngram_range()
        self._warn_for_unused_params()
        self._validate_vocabulary()
        if self.fixed_vocabulary_ and self.lowercase and any(
                any(map(str.isupper, term)) for term in self.vocabulary):
            warnings.warn("Upper case characters found in vocabulary while 'lowercase' is True. "
                          "These entries will not be matched with any documents")

    def _fit(self, raw_documents: Any, *, keeps_rows: bool = False,
             incremental: bool = False) -> tuple[_native.CountedDocuments, Array]:
        """Returns the counted documents, and the rank of each column's term."""
        refuse_single_string(raw_documents)
        self._check_arguments()
        analysis = Analysis(self)
        self._check_weights(analysis)
        if analysis.lists_terms() and not self.fixed_vocabulary_:
            raise ValueError("the option 'terms' needs the same terms as `vocabulary`")
        earlier = self._counts if incremental else None
        spelling = Spelling(earlier.spelling.stand_ins if earlier else
                            self._check_vocabulary().lookup()[1].stand_ins
                            if self.fixed_vocabulary_ else ())
        counted = analysis.counter.count(analysis.documents(raw_documents, spelling.add),
                                         keeps_rows)
        model = counted.model()
        if earlier:
            settings, known = analysis.counter.settings(), earlier.model
            if analysis.preprocesses and known.recipe() != model.recipe():
                # The recipe says only which steps ran natively, and a pickle's may be of another
                # release or Python.
                known = known.rewritten(settings, None)
            model = known.merged(model, settings)
        counts, summary = Counts(model, spelling), Summary(model)
        if not earlier:
            analysis.warn_of_japanese(summary.sample_of_terms)
        if self.fixed_vocabulary_:
            ranks = self._check_vocabulary().ranks_in(counts)
        else:
            ranks = choose_ranks(counts, summary, self)
            if not incremental:  # later documents may yet bring terms within the limits
                self._check_some_remain(model, ranks)
        self._adopt(counts, summary, ranks, incremental)
        return counted, ranks

    def _check_some_remain(self, model: _native.Model, ranks: Array) -> None:
        if model.term_count() == 0:
            raise ValueError("empty vocabulary; perhaps the documents only contain stop words")
        low, high = limits_in_documents(self, model.documents())
        if high < low:
            raise ValueError("max_df corresponds to < documents than min_df")
        if len(ranks) == 0:
            raise ValueError(
                "After pruning, no terms remain. Try a lower min_df or a higher max_df.")

    def _adopt(self, counts: Counts, summary: Summary, ranks: Array, incremental: bool) -> None:
        self._counts = counts
        self._is_incremental = incremental
        if not self.fixed_vocabulary_:
            self._vocabulary = Vocabulary.of_ranks(counts, ranks)
            self.__dict__.pop("stop_words_", None)
            self._lists_dropped_terms = HAS_STOP_WORDS_ATTRIBUTE

    def _command_model(self, formula: Words) -> _native.Model:
        if self._counts is None:
            raise ValueError("a model file holds counts, so call fit before save")
        return command_model(self, self._counts, self._check_vocabulary().tokens(), formula)

    # TfidfVectorizer has its own of the rest.

    def _check_weights(self, analysis: Analysis) -> None:
        analysis.refuse_weight_options()

    @staticmethod
    def _weight_arguments(recipe: Recipe) -> dict[str, Any]:
        return {"binary": recipe.get("tf") == "binary"}

    def _matrix(self, weigh: Weigh, width: int) -> Matrix:
        dtype = np.dtype(np.intc if self.dtype is None else self.dtype)
        arrays = weigh(weigher(count_formula(), bool(self.binary)), None,
                       FLOAT_TYPES.get(dtype, _native.ValueType.int64))
        return sparse_matrix(arrays, width, dtype)
