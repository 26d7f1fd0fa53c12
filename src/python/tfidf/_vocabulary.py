"""What a fit has counted, and which of those terms have a column."""

import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._spelling import Spelling

Array = Any


@dataclass
class Counts:
    """Every counted term. A term's rank is its position among the model's terms."""

    model: _native.Model
    spelling: Spelling

    def tokens(self, ranks: Array) -> list[Any]:
        if not self.spelling.stand_ins:
            return self.model.terms(ranks)
        every = self.spelling.tokens(self.model.terms(np.arange(self.model.term_count())))
        return [every[rank] for rank in ranks]

    def ranks(self, tokens: list[Any]) -> Array:
        """-1 for a token that was not counted."""
        return self.model.find(Spelling(self.spelling.stand_ins).terms(tokens))

    def in_token_order(self, ranks: Array) -> Array:
        """Puts ascending ranks in the order in which Python sorts their tokens."""
        if not self.spelling.stand_ins:
            return ranks
        tokens = self.tokens(ranks)
        return ranks[sorted(range(len(ranks)), key=tokens.__getitem__)]


class Summary:
    """What a fit needs to know of a model's terms. They are read once for all of it. `dfs` and
    `totals` go by rank, and are 0 at the rank -1."""

    def __init__(self, model: _native.Model) -> None:
        self.dfs, self.totals, self.sample_of_terms = model.summary()

    def ranks_within(self, min_df: float, max_df: float) -> Array:
        dfs = self.dfs[:-1]
        return np.flatnonzero((dfs >= min_df) & (dfs <= max_df))


def limits_in_documents(vectorizer: Any, documents: int) -> list[Any]:
    return [limit if isinstance(limit, numbers.Integral) else limit * documents
            for limit in (vectorizer.min_df, vectorizer.max_df)]


def choose_ranks(counts: Counts, summary: Summary, vectorizer: Any) -> Array:
    """The terms within the vectorizer's limits, in column order."""
    limits = limits_in_documents(vectorizer, counts.model.documents())
    ranks = counts.in_token_order(summary.ranks_within(*limits))
    if vectorizer.max_features is None or len(ranks) <= vectorizer.max_features:
        return ranks
    # NumPy's sort is not stable. It breaks ties as it does for scikit-learn only if it is given the
    # same values, of the same type and in the same order.
    dtype = np.dtype(np.intc if vectorizer.dtype is None else vectorizer.dtype)
    scores = (summary.dfs if vectorizer.binary or dtype == bool else summary.totals)[ranks]
    best = np.argsort(-scores.astype(np.zeros(1, dtype).sum().dtype))
    return ranks[np.sort(best[:vectorizer.max_features])]


def _noting_change(name: str) -> Callable[..., Any]:
    def change(self: "WatchedDict", *arguments: Any, **keywords: Any) -> Any:
        self.changes += 1
        return getattr(dict, name)(self, *arguments, **keywords)

    return change


class WatchedDict(dict):
    """`vocabulary_`. Programs do change it in place, and the native copy must then follow."""

    changes = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (), None, None, iter(self.items())


for _name in "__setitem__ __delitem__ __ior__ clear pop popitem setdefault update".split():
    setattr(WatchedDict, _name, _noting_change(_name))


class Vocabulary:
    """The term of each column. Those that were chosen from counts stay native until Python asks."""

    def __init__(self, mapping: Mapping[Any, int] | None = None,
                 chosen: tuple[Counts, Array] | None = None) -> None:
        self._mapping = None if mapping is None else WatchedDict(mapping)
        self._chosen = chosen
        self._lookup: tuple[int, _native.Columns, Spelling] | None = None

    @classmethod
    def of_ranks(cls, counts: Counts, ranks: Array) -> "Vocabulary":
        if counts.spelling.stand_ins:
            return cls.of_tokens(counts.tokens(ranks))
        return cls(chosen=(counts, ranks))

    @classmethod
    def of_tokens(cls, tokens: list[Any]) -> "Vocabulary":
        return cls(dict(zip(tokens, range(len(tokens)))))

    def __len__(self) -> int:
        return len(self._chosen[1]) if self._chosen and self._mapping is None else len(self.mapping)

    def _changes(self) -> int:
        return 0 if self._mapping is None else self._mapping.changes

    @property
    def chosen(self) -> tuple[Counts, Array] | None:
        """The counts and the ascending ranks that the terms come from, unless they were changed."""
        return None if self._changes() else self._chosen

    @property
    def mapping(self) -> dict[Any, int]:
        if self._mapping is None:
            tokens = self.tokens()
            self._mapping = WatchedDict(zip(tokens, range(len(tokens))))
        return self._mapping

    def tokens(self) -> list[Any]:
        if self.chosen:
            counts, ranks = self.chosen
            return counts.tokens(ranks)
        if sorted(self.mapping.values()) != list(range(len(self.mapping))):
            raise ValueError("vocabulary_ must give each column from 0 on to exactly one term")
        return sorted(self.mapping, key=self.mapping.__getitem__)

    def ranks_in(self, counts: Counts) -> Array:
        if self.chosen and self.chosen[0] is counts:
            return self.chosen[1]
        return counts.ranks(self.tokens())

    def lookup(self) -> tuple[_native.Columns, Spelling]:
        if self._lookup is None or self._lookup[0] != self._changes():
            spelling = Spelling()
            if self.chosen:
                columns = _native.Columns.of_model(self.chosen[0].model, self.chosen[1])
            else:
                columns = _native.Columns.listed(spelling.terms(self.tokens()))
            self._lookup = self._changes(), columns, spelling
        return self._lookup[1:]
