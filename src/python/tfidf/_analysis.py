"""Decides where a vectorizer's terms are made: natively if that gives exactly scikit-learn's, and
otherwise in Python. Counting is native either way."""

import functools
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from sklearn.feature_extraction import text as sklearn_text

from . import _native
from ._documents import (Files, arrow_texts, encoded_paths, is_missing, python_items,
                         reading_settings, refuse_missing)
from ._options import Words, find_option, options_of, resource_words, settings_for, words_for
from ._spelling import MARK, is_plain
from ._token_patterns import portable_pattern

TOKENIZERS = {"words", "sklearn", "tweets", "logs", "whitespace"}
DEFAULT_PATTERN = r"(?u)\b\w\w+\b"
LONGEST_NGRAM = 16
ASCII_SEPARATORS = "\x1c\x1d\x1e\x1f"
_TERM_LISTS = ("terms", "terms_file")

# The term options that drop, change or join tokens once the text has been cut.
_AFTER_CUTTING = {"stop_words", "stem", "min_length", "ngrams", "char_ngrams", "across_words"}

# A particle between two words, or more Japanese than one word has.
_JAPANESE_SENTENCE = re.compile("[ァ-ヺー一-鿿](を.|[はが][ァ-ヺ一-鿿].*[ぁ-ゖ])|[ぁ-ゖ][ぁ-ヺー一-鿿]{12}")

# A subclass that replaces one of these has its own idea of the terms.
_HOOKS = ("build_analyzer", "build_preprocessor", "build_tokenizer", "decode", "_word_ngrams",
          "_char_ngrams", "_char_wb_ngrams", "_white_spaces")


class Folding(NamedTuple):
    """The arguments that decide how single characters are read."""

    analyzer: str
    lowercase: bool
    strip_accents: bool
    has_pattern: bool


class Rules(NamedTuple):
    """The command's term options."""

    words: Words
    stop_words: Words = ()
    folding: Folding | None = None  # set if the terms must be scikit-learn's


@functools.lru_cache(maxsize=32)
def compiled(words: Words, stop_words: Words = ()) -> _native.TermCounter:
    return _native.TermCounter(settings_for(words, stop_words))


def native_terms(counter: _native.TermCounter, text: str) -> list[str]:
    return counter.terms_of(text.encode("utf-8", "replace"))


def folding_words(lowercase: bool, strip_accents: bool) -> Words:
    return ("--keep-case",) * (not lowercase) + ("--strip-accents",) * strip_accents


def sklearn_words(folding: Folding, pattern: str | None, ngrams: str) -> Words:
    words = folding_words(folding.lowercase, folding.strip_accents)
    if folding.analyzer != "word":
        across = ("--across-words",) * (folding.analyzer == "char")
        return (*words, "--tokenizer", "sklearn", "--char-ngrams", ngrams, *across)
    cutter = ("--token-pattern", pattern) if pattern else ("--tokenizer", "sklearn")
    return (*words, *cutter, "--ngrams", ngrams)


@functools.cache
def agreement(folding: Folding) -> Callable[[str], bool]:
    """A test of whether the native rules read a character as Python does. Their tables may be of
    different Unicode versions, so both are tried on it."""
    pairs = []
    for pattern in (r"\w+", r"\d+", r"\S+") if folding.has_pattern else (None,):
        theirs = sklearn_text.CountVectorizer(
            analyzer=folding.analyzer, lowercase=folding.lowercase,
            strip_accents="unicode" if folding.strip_accents else None,
            token_pattern=pattern or DEFAULT_PATTERN).build_analyzer()
        pairs.append((compiled(sklearn_words(folding, pattern, "1-1")), theirs))

    def agrees(c: str) -> bool:
        # Whether a sigma is final depends on the properties of its neighbours.
        probe = f"a{c}b {c}{c} aΣ{c} aΣ{c}b a{c}Σ1 {c}Σ1"
        return c != MARK and all(native_terms(ours, probe) == theirs(probe)
                                 for ours, theirs in pairs)

    return agrees


@functools.cache
def disputed_characters(folding: Folding) -> _native.DisputedCharacters:
    return _native.DisputedCharacters(agreement(folding))


@functools.cache
def disputed_after_iterating(folding: Folding) -> _native.DisputedCharacters | None:
    """None if no disputed character is ASCII, because `iterable_texts` finds all the others."""
    return None if all(map(agreement(folding), ASCII_SEPARATORS)) else disputed_characters(folding)


@functools.cache
def ascii_folding(lowercase: bool) -> _native.AsciiFolding:
    def fold(character: str) -> str:
        return sklearn_text.strip_accents_ascii(character.lower() if lowercase else character)

    return _native.AsciiFolding(fold, lowercase)


@functools.lru_cache(maxsize=32)
def sklearn_rules(folding: Folding, pattern: str | None, ngrams: str,
                  stop_words: frozenset[Any]) -> Rules | None:
    if not all(map(is_plain, stop_words - {""})):
        return None
    if not all(map(agreement(folding), set("".join(stop_words)))):
        return None
    # The native rules fold the stop words, and scikit-learn does not. One with a capital therefore
    # matches nothing, unless stripping accents brings a capital back, as it does for "™".
    kept = {word for word in stop_words if word and (word == word.lower() or not folding.lowercase)}
    if folding.strip_accents and (len(kept) < len(stop_words) or not "".join(kept).isascii()):
        return None
    rules = Rules(sklearn_words(folding, pattern, ngrams), tuple(sorted(kept)), folding)
    try:
        compiled(rules.words, rules.stop_words)
    except _native.UsageError:
        return None
    return rules


def split_options(options: dict[str, Any] | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The term options and the weight options among the argument `options`."""
    terms: dict[str, Any] = {}
    weights: dict[str, Any] = {}
    for keyword, value in (options or {}).items():
        if keyword in ("min_df", "max_df", "max_features", "vocabulary"):
            raise TypeError(f"{keyword} is an argument of the vectorizer, and not one of options")
        name = find_option(options_of("terms") | options_of("weights"), keyword, "options").name
        if name == "hash":
            raise ValueError("the option 'hash' is only for the command; use HashingVectorizer")
        name = name.replace("-", "_")
        (terms if name in options_of("terms") else weights)[name] = value
    return terms, weights


def has_own_hooks(vectorizer: Any) -> bool:
    kind = type(vectorizer)
    base = next(base for base in kind.__mro__ if base.__module__ == "tfidf")
    return (not vars(vectorizer).keys().isdisjoint(_HOOKS) or
            (kind is not base and any(getattr(kind, name) is not getattr(base, name)
                                      for name in _HOOKS)))


def native_rules(vectorizer: Any, *, preprocessed: bool = False) -> Rules | None:
    """None if only Python can make the vectorizer's terms. With `preprocessed`, the rules are for
    text that its `preprocessor`, or its `lowercase` and `strip_accents`, have already changed."""
    v = vectorizer
    if v.analyzer not in ("word", "char", "char_wb") or has_own_hooks(v):
        return None
    if not preprocessed and (v.preprocessor is not None
                             or v.strip_accents not in (None, "unicode")):
        return None
    low, high = v.ngram_range
    if isinstance(low + high, float) or not 1 <= low <= high <= LONGEST_NGRAM:
        return None
    ngrams = f"{low}-{high}"
    by_words = v.analyzer == "word"
    if by_words and v.tokenizer is not None and not isinstance(v.tokenizer, str):
        return None
    named = v.tokenizer if by_words else None
    stop_words = frozenset(v.get_stop_words() or () if by_words else ())

    pattern = None
    if by_words and not named and v.token_pattern != DEFAULT_PATTERN:
        pattern = portable_pattern(v.token_pattern) if isinstance(v.token_pattern, str) else None
        if pattern is None:
            return None
    folding = Folding(v.analyzer, bool(v.lowercase) and not preprocessed,
                      bool(v.strip_accents) and not preprocessed, pattern is not None)
    further = split_options(v.options)[0]
    if not named and not further:
        return sklearn_rules(folding, pattern, ngrams, stop_words)
    if preprocessed:
        return None
    return Rules(command_words(folding, pattern, ngrams, named, further),
                 tuple(sorted(stop_words - {""})))


def command_words(folding: Folding, pattern: str | None, ngrams: str, tokenizer: str | None,
                  further: dict[str, Any]) -> Words:
    """The term options of a vectorizer that names a tokenizer or has `further` options."""
    words = sklearn_words(folding, pattern, ngrams)
    if tokenizer:
        replaced = not further.keys().isdisjoint((*_TERM_LISTS, "token_pattern"))
        words = (*folding_words(folding.lowercase, folding.strip_accents), "--ngrams", ngrams,
                 *(() if replaced else ("--tokenizer", tokenizer)))
    return words + words_for(options_of("terms"), further, "options")


def tokenizer_words(vectorizer: Any) -> Words | None:
    """The options that only cut text into tokens. None if scikit-learn's tokenizer does that."""
    v = vectorizer
    cutting = {name: value for name, value in split_options(v.options)[0].items()
               if name not in _AFTER_CUTTING}
    if callable(v.tokenizer) or not (v.tokenizer or cutting):
        return None
    pattern = None
    if not v.tokenizer and v.token_pattern != DEFAULT_PATTERN:
        if (pattern := portable_pattern(v.token_pattern)) is None:
            return None
    folding = Folding("word", bool(v.lowercase), False, pattern is not None)
    return command_words(folding, pattern, "1-1", v.tokenizer, cutting)


class Analysis:
    """How one call of a vectorizer gets from documents to terms."""

    def __init__(self, vectorizer: Any) -> None:
        self.vectorizer = vectorizer
        self.analyzer = vectorizer.build_analyzer()  # it raises scikit-learn's errors and warnings
        self.rules = native_rules(vectorizer)
        if self.rules is None and split_options(vectorizer.options)[0]:
            raise ValueError("term options cannot be combined with callables or other arguments "
                             "that need Python to make the terms; leave out one or the other")
        self.preprocesses = self.rules is None
        if self.preprocesses:
            self.rules = native_rules(vectorizer, preprocessed=True)
        words, stop_words, _ = self.rules or Rules(("--tokenizer", "whitespace"))
        self.counter = compiled(words + resource_words(vectorizer.n_jobs, vectorizer.memory),
                                stop_words)

    def lists_terms(self) -> bool:
        return not split_options(self.vectorizer.options)[0].keys().isdisjoint(_TERM_LISTS)

    def warn_of_other_provenance(self, model: _native.Model) -> None:
        """scikit-learn's terms do not depend on our release or libraries, but the command's may."""
        if self.rules and not self.rules.folding:
            for message in self.counter.provenance_warnings(model):
                warnings.warn(message)

    def warn_of_japanese(self, sample: Iterable[Any]) -> None:
        """Japanese has no spaces, so scikit-learn's default pattern cannot find its words. The
        sample is of terms or documents."""
        v = self.vectorizer
        is_replaced = not split_options(v.options)[0].keys().isdisjoint(
            (*_TERM_LISTS, "tokenizer", "token_pattern", "char_ngrams"))
        if (self.rules and v.tokenizer is None and not is_replaced and v.analyzer == "word"
                and v.token_pattern == DEFAULT_PATTERN and v.preprocessor is None
                and any(isinstance(text, str) and _JAPANESE_SENTENCE.search(text, 0, 500)
                        for text in sample)):
            warnings.warn("the default token_pattern makes whole Japanese sentences into terms; "
                          'pass tokenizer="words" to cut them into words')

    def refuse_weight_options(self) -> None:
        if names := list(split_options(self.vectorizer.options)[1]):
            raise ValueError(f"the option {names[0]!r} is only for TfidfVectorizer")

    def documents(self, raw: Any, spell: Callable[[Any], str]) -> _native.Documents:
        """`spell` names the tokens that native code cannot hold."""
        if self.rules is None:
            texts = _native.iterable_texts(python_items(raw), None, self._analyze_item, spell)
            return _native.Documents(texts, [], None, None, self._analyze_item, spell, None)

        folding = self.rules.folding
        disputed = disputed_characters(folding) if folding else None
        still_disputed = disputed_after_iterating(folding) if folding else None
        to_ascii = None
        if self.preprocesses:
            if self.vectorizer.preprocessor is not None or self.vectorizer.strip_accents != "ascii":
                texts = _native.iterable_texts(self._preprocessed(python_items(raw)),
                                               lambda terms, row: terms, self._finish, spell,
                                               disputed)
                return _native.Documents(texts, [], None, still_disputed, self._finish, spell, None)
            to_ascii = ascii_folding(bool(self.vectorizer.lowercase))
        is_content = self.vectorizer.input == "content"
        if is_content and isinstance(raw, Files):
            return _native.Documents(None, encoded_paths(raw), reading_settings(raw), disputed,
                                     self._analyze_text, spell, to_ascii)
        is_list = type(raw) is list
        column = arrow_texts(raw) if is_content and not is_list else None
        if column is None:
            items = raw if is_list else python_items(raw)
            column = _native.iterable_texts(
                items if is_content else map(self.vectorizer.decode, items), self._decode,
                self._analyze_text if folding else None, spell, None if to_ascii else disputed)
            disputed = still_disputed
        return _native.Documents(column, [], None, disputed, self._analyze_text, spell, to_ascii)

    def _preprocessed(self, items: Iterable[Any]) -> Iterator[str | list[Any]]:
        """Each document's text after preprocessing, or its terms if that leaves no text."""
        preprocess, decode = self.vectorizer.build_preprocessor(), self.vectorizer.decode
        is_content = self.vectorizer.input == "content"
        for row, item in enumerate(items):
            try:
                text = preprocess(item if is_content and type(item) is str else decode(item))
                if not (isinstance(text, str) and text and not text.isspace()):
                    # Some formulas do not count a blank document. One that only preprocessing has
                    # emptied still counts, so it must not become a blank text.
                    text = list(self.analyzer(text, decoder=None, preprocessor=None))
                    if not text and isinstance(item, str) and not item.strip():
                        text = ""
            except (AttributeError, TypeError, ValueError):
                if is_missing(item):
                    refuse_missing(row, item)
                raise
            yield text

    def _finish(self, text: str | list[Any], row: int | None) -> Iterable[Any]:
        """The terms of what `_preprocessed` gave."""
        if isinstance(text, list):
            return text
        return self.analyzer(text, decoder=None, preprocessor=None)

    def _decode(self, item: Any, row: int) -> str:
        if is_missing(item):
            refuse_missing(row, item)
        text = self.vectorizer.decode(item) if isinstance(item, bytes) else item
        if not isinstance(text, str):
            self._analyze_text(text, row)  # for scikit-learn's error
            raise TypeError(f"row {row} is of type {type(text).__name__}; expected str or bytes")
        return text

    def _analyze_text(self, text: str, row: int | None) -> Iterable[Any]:
        return self.analyzer(text, decoder=None)

    def _analyze_item(self, item: Any, row: int | None) -> Iterable[Any]:
        try:
            return self.analyzer(item)
        except (AttributeError, TypeError, ValueError):
            if is_missing(item):
                refuse_missing(row, item)
            raise
