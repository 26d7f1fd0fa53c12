"""Turns keyword arguments into the words of a command line, by the command's own table."""

import difflib
import functools
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from . import _native

Words = tuple[str, ...]
PathName = str | bytes | os.PathLike


class Option(NamedTuple):
    name: str
    letter: str
    is_switch: bool
    repeatable: bool
    file_use: str  # "read", "written" or ""


@functools.cache
def options_of(command_or_group: str) -> dict[str, Option]:
    """By keyword: the name with underscores, and the letter if there is one."""
    options = [Option(*row) for row in _native.describe_options(command_or_group)]
    return {keyword: option for option in options
            for keyword in (option.name.replace("-", "_"), option.letter) if keyword}


def find_option(known: Mapping[str, Option], keyword: str, owner: str) -> Option:
    if option := known.get(keyword.replace("-", "_")):
        return option
    near = difflib.get_close_matches(keyword, known, 1)
    raise TypeError(f"{owner} has no option {keyword!r}"
                    + (f"; did you mean {near[0]!r}?" if near else ""))


def is_path(value: Any) -> bool:
    return isinstance(value, (str, bytes, os.PathLike))


def spell_value(value: Any) -> str:
    return os.fsdecode(value) if is_path(value) else str(value)


def option_words(option: Option, value: Any) -> list[str]:
    flag = f"--{option.name}"
    if value is None:
        return []
    if option.is_switch:
        return [flag] if value else []
    if is_path(value) or not isinstance(value, Iterable):
        return [flag, spell_value(value)]
    items = list(value)
    if len(items) == 2 and all(isinstance(item, int) for item in items) and not option.repeatable:
        return [flag, f"{items[0]}-{items[1]}"]
    if option.repeatable:
        return [word for item in items for word in (flag, spell_value(item))]
    return [flag, ",".join(map(spell_value, items))]


def words_for(known: Mapping[str, Option], values: Mapping[str, Any], owner: str) -> Words:
    return tuple(word for keyword, value in values.items()
                 for word in option_words(find_option(known, keyword, owner), value))


def encoded(words: Iterable[str]) -> list[bytes]:
    return [word.encode("utf-8", "surrogateescape") for word in words]


def settings_for(words: Iterable[str], stop_words: Words = (),
                 vocabulary: Iterable[str] | None = None) -> _native.Settings:
    return _native.Settings(encoded(words), stop_words, vocabulary)


def resource_words(n_jobs: int | None, memory: int | str | None) -> Words:
    """As in joblib, -1 is every core and -2 all but one. Unlike there, so is None."""
    words: Words = () if memory is None else ("--memory", str(memory))
    if n_jobs is None or n_jobs == -1:
        return words
    if isinstance(n_jobs, numbers.Integral) and n_jobs < 0:
        n_jobs = max(1, settings_for(()).threads() + 1 + n_jobs)
    return (*words, "--threads", str(n_jobs))
