"""A vectorizer's fitted state as a pickle holds it. Every later release must open this form, so it
has only Python's own types, and none of ours, NumPy's or scikit-learn's.

    _pickle_version   2; it was 1 before the defaults of 0.3
    _counts           (the model file's bytes, the tokens that have stand-ins)
    _vocabulary       {"ranks": array} into the model's terms, or {"tokens": list}
    _weights          the fields of `Weights`, with `idf` as an array

An array is (NumPy's type code, its bytes).
"""

from typing import Any

import numpy as np

from . import _native
from ._spelling import Spelling
from ._vocabulary import Array, Counts, Vocabulary

VERSION = 2


def pack_array(array: Array | None) -> tuple[str, bytes] | None:
    return None if array is None else (array.dtype.str, array.tobytes())


def unpack_array(packed: tuple[str, bytes] | None) -> Array | None:
    return None if packed is None else np.frombuffer(packed[1], packed[0]).copy()


def pack_state(state: dict[str, Any]) -> dict[str, Any]:
    for transient in ("_stop_words_id", "_was_unpickled"):
        state.pop(transient, None)
    counts: Counts | None = state.get("_counts")
    vocabulary: Vocabulary | None = state.get("_vocabulary")
    ranks = None
    if counts and vocabulary is not None:
        is_chosen = vocabulary.chosen is not None
        ranks = vocabulary.ranks_in(counts)
        kept = np.sort(ranks[ranks >= 0])
        # The terms that have no column are most of the size, and may be private.
        if len(kept) < counts.model.term_count() and not (
                state.get("_is_incremental") or state.get("_lists_dropped_terms")):
            counts = Counts(counts.model.rewritten(None, kept), counts.spelling)
            ranks = np.arange(len(kept))
        ranks = ranks if is_chosen else None
    if counts:
        state["_counts"] = (counts.model.to_bytes(), list(counts.spelling.stand_ins))
    if vocabulary is not None:
        state["_vocabulary"] = ({"tokens": vocabulary.tokens()} if ranks is None
                                else {"ranks": pack_array(ranks)})
    return state | {"_pickle_version": VERSION}


def name_old_defaults(state: dict[str, Any]) -> None:
    """Adds the options that give the terms of 0.2, whose defaults were different."""
    options = state.get("options") or {}
    tokenizer = options.get("tokenizer", options.get("t", state.get("tokenizer")))
    if tokenizer in ("words", "tweets", "logs"):
        state["options"] = {"segmenter": "icu"} | options
    if tokenizer == "words":
        state["options"] |= {"keep_links": True}


def unpack_state(state: dict[str, Any]) -> dict[str, Any]:
    version = state.pop("_pickle_version", 1)  # a HashingVectorizer had none
    if version > VERSION:
        raise _native.Error("the pickle was written by a newer tfidf; upgrade to open it")
    if version < 2:
        name_old_defaults(state)
    if state.get("_counts"):
        model, tokens = state["_counts"]
        state["_counts"] = Counts(_native.Model("the pickled model", model), Spelling(tokens))
    if stored := state.get("_vocabulary"):
        state["_vocabulary"] = (
            Vocabulary.of_tokens(stored["tokens"]) if "tokens" in stored
            else Vocabulary.of_ranks(state["_counts"], unpack_array(stored["ranks"])))
    return state
