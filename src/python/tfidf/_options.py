"""Turns keyword arguments into options, by the command's own table."""

import difflib
import functools
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from . import _native

# A vectorizer's options as flags and values, which can be hashed, and which pickles store.
Words = tuple[str, ...]
# An option's name, a text, and whether that is one word of a list rather than the option's value.
Keyword = tuple[str, bytes, bool]
PathName = str | bytes | os.PathLike


# What scikit-learn calls some of the options.
_SKLEARN_NAMES = {"random_state": "seed", "ngram_range": "ngrams", "n_clusters": "clusters"}


class Option(NamedTuple):
    name: str
    letter: str
    is_switch: bool
    repeatable: bool


@functools.cache
def options_of(analysis_or_group: str) -> dict[str, Option]:
    """By keyword: the name with underscores, and the letter if there is one."""
    options = [Option(*row) for row in _native.describe_options(analysis_or_group)]
    return {keyword: option for option in options
            for keyword in (option.name.replace("-", "_"), option.letter) if keyword}


def find_option(known: Mapping[str, Option], keyword: str, owner: str) -> Option:
    if option := known.get(keyword.replace("-", "_")):
        return option
    near = difflib.get_close_matches(_SKLEARN_NAMES.get(keyword, keyword), known, 1)
    raise TypeError(f"{owner} has no option {keyword!r}"
                    + (f"; did you mean {near[0]!r}?" if near else ""))


def is_path(value: Any) -> bool:
    return isinstance(value, (str, bytes, os.PathLike))


def spell_value(value: Any) -> str:
    return os.fsdecode(value) if is_path(value) else str(value)


def option_texts(option: Option, value: Any) -> list[str]:
    """The text of each time that the option would be given."""
    if value is None:
        return []
    if option.is_switch:
        return [""] if value else []
    if is_path(value) or not isinstance(value, Iterable):
        return [spell_value(value)]
    items = list(value)
    if option.repeatable:
        return [spell_value(item) for item in items]
    if len(items) == 2 and all(isinstance(item, int) for item in items):
        return [f"{items[0]}-{items[1]}"]
    return [",".join(map(spell_value, items))]


def words_for(known: Mapping[str, Option], values: Mapping[str, Any], owner: str) -> Words:
    options = ((find_option(known, keyword, owner), value) for keyword, value in values.items())
    return tuple(word for option, value in options for text in option_texts(option, value)
                 for word in (f"--{option.name}", text)[:1 if option.is_switch else 2])


def encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def listed_words(option: str, words: Iterable[str]) -> list[Keyword]:
    return [(option, word.encode("utf-8", "replace"), True) for word in words if word]


def keywords_of(words: Iterable[str]) -> list[Keyword]:
    rest = iter(words)
    options = (find_option(options_of("all"), flag.removeprefix("--"), "tfidf") for flag in rest)
    return [(option.name, b"" if option.is_switch else encoded(next(rest)), False)
            for option in options]


def settings_for(words: Iterable[str], stop_words: Words = (),
                 vocabulary: Iterable[str] = ()) -> _native.Settings:
    return _native.Settings(keywords_of(words) + listed_words("stop-list", stop_words)
                            + listed_words("vocabulary", vocabulary))


def resource_words(n_jobs: int | None, memory: int | str | None) -> Words:
    """As in joblib, -1 is every core and -2 all but one. Unlike there, so is None."""
    words: Words = () if memory is None else ("--memory", str(memory))
    if n_jobs is None or n_jobs == -1:
        return words
    if isinstance(n_jobs, numbers.Integral) and n_jobs < 0:
        n_jobs = max(1, settings_for(()).threads() + 1 + n_jobs)
    return (*words, "--threads", str(n_jobs))
