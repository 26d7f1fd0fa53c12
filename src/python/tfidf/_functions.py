"""The analyses, as functions. docs/options.md describes their options: `--min-score 0.8` is
`min_score=0.8`, and `-k 5` is `k=5`.

Each returns a dict of the command's columns, as lists, which `pandas.DataFrame` accepts. `doc` and
`other` are positions from 0.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from . import _native
from ._documents import (Files, arrow_texts, encoded_paths, file_texts, is_missing, python_items,
                         reading_words, refuse_single_string)
from ._options import (Keyword, PathName, encoded, find_option, is_path, keywords_of, listed_words,
                       option_texts, options_of, resource_words)

Columns = dict[str, list[Any]]
Shown = str | Sequence[str] | None

# These take the words themselves, where the command takes a file or a list with commas.
_WORD_LISTS = {"terms", "terms-file", "stop-words", "vocabulary"}


def _as_text(item: Any, row: int) -> str:
    if is_missing(item):
        return ""
    if not isinstance(item, bytes):
        raise TypeError(f"row {row} is of type {type(item).__name__}; expected str or bytes")
    return item.decode("utf-8")


def _as_cell(value: Any, row: int = 0) -> str:
    if isinstance(value, str):
        return value
    if is_missing(value) or (text := str(value)) == "NaT":
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # pandas makes floats of whole numbers when one is missing
    return value.isoformat() if hasattr(value, "isoformat") else text


class _Labels(dict[Any, str]):
    """The text of each label, which is worked out when the label first occurs."""

    def __init__(self) -> None:
        self.by_text: dict[str, Any] = {}

    def texts(self, labels: Iterable[Any]) -> Iterator[str]:
        for label in labels:
            try:
                text = self[label]
            except KeyError:
                text = self._new_text(label)
                if text:  # no NaN equals another, so keeping them would fill memory
                    self[label] = text
            except TypeError:  # a list, say, cannot be a key
                text = self._new_text(label)
            yield text

    def _new_text(self, label: Any) -> str:
        text = _as_cell(label)
        self.by_text.setdefault(text, label)
        return text


def _cell_texts(name: str, values: Any, labels: _Labels | None = None) -> _native.Texts:
    if isinstance(values, str):
        raise TypeError(f"{name} takes one value for each document, and not the name of a field")
    if column := arrow_texts(values, None):
        return column
    items = values.to_pylist() if hasattr(values, "to_pylist") else python_items(values)
    if labels is not None:
        items = labels.texts(items)
    return _native.iterable_texts(items, _as_cell, None, None)


def _input(argument: str, documents: Any, **fields: _native.Texts) -> _native.AnalysisInput:
    refuse_single_string(documents)
    if not isinstance(documents, Files):
        texts = (arrow_texts(documents, None)
                 or _native.iterable_texts(python_items(documents), _as_text, None, None))
    elif fields:
        texts = file_texts(documents)
    else:
        return _native.AnalysisInput(argument, encoded_paths(documents),
                                     keywords_of(reading_words(documents)), [])
    return _native.AnalysisInput(argument, [], [], [("text", texts), *fields.items()])


def _keywords(analysis: str, options: dict[str, Any]) -> tuple[list[Keyword], dict[str, str]]:
    """Also returns the argument that each option was given as."""
    given = keywords_of(resource_words(options.pop("n_jobs", None), None))
    arguments = {}
    for argument, value in options.items():
        option = find_option(options_of(analysis), argument, f"{analysis}()")
        arguments[option.name] = argument
        if option.name in _WORD_LISTS and isinstance(value, Iterable) and not is_path(value):
            words = listed_words(option.name, python_items(value))
            if not words and option.name != "stop-words":
                raise _native.UsageError(f"{argument} holds no words")
            given += words or [(option.name, b"none", False)]
        else:
            given += [(option.name, encoded(text), False) for text in option_texts(option, value)]
    return given, arguments


def _by_document(assigned: Columns, count: int) -> list[Any] | dict[Any, Any]:
    documents, values = assigned.values()
    if str in set(map(type, documents)):
        return dict(zip(documents, values))
    if len(values) == count:
        return values
    spread = [None] * count
    for document, value in zip(documents, values):
        spread[document] = value
    return spread


def _run(analysis: str, inputs: Sequence[_native.AnalysisInput], options: dict[str, Any], *,
         model: PathName | None = None, query: str | None = None, show: Shown = None,
         assignments: bool = False, stand_ins: Mapping[str, str] = {}) -> Any:
    """`stand_ins` maps an option to the argument that replaces it, which messages then name."""
    if is_path(assignments):
        raise TypeError("assignments is returned and not written, so give assignments=True")
    given, arguments = _keywords(analysis, options)
    columns, assigned, count = _native.run_analysis(
        analysis, given, {**arguments, **stand_ins}, inputs,
        None if model is None else os.fsencode(model), None if query is None else encoded(query),
        show.split(",") if isinstance(show, str) else list(show or ()), bool(assignments))
    return (columns, _by_document(assigned, count)) if assignments else columns


def keywords(documents: Any, *, groups: Any = None, times: Any = None,
             model: PathName | None = None, show: Shown = None, **options: Any) -> Columns:
    """The words that set each group or time window apart.

    `groups` and `times` have one value for each document. `times` goes with `every="1h"`. The
    columns are `group term score count size rest_count rest_size`. `show` adds fields of a typical
    record that holds the term.
    """
    labels = _Labels()
    fields = {}
    stand_ins = {}
    if groups is not None:
        fields["groups"] = _cell_texts("groups", groups, labels)
        options = {"group_by": "groups"} | options
        stand_ins["group-by"] = "groups"
    if times is not None:
        fields["times"] = _cell_texts("times", times)
        options = {"time": "times"} | options
        stand_ins["time"] = "times"
    columns: Columns = _run("keywords", [_input("documents", documents, **fields)], options,
                            model=model, show=show, stand_ins=stand_ins)
    if options.get("group_pattern") is None:
        columns["group"] = [labels.by_text.get(text, text) for text in columns["group"]]
    return columns


def patterns(documents: Any, *, show: Shown = None, assignments: bool = False,
             **options: Any) -> Any:
    """The kinds of lines in a log, as the columns `pattern count doc template level first last`.

    With `values=True` they are `pattern position value count`. `save=PATH` also writes a baseline,
    which `Files(PATH)` gives to `patterns` or `diff` in place of the logs.

    With `assignments=True` it returns a pair: the columns, and a list with each document's pattern,
    or None for a blank one.
    """
    return _run("patterns", [_input("documents", documents)], options, show=show,
                assignments=assignments)


def diff(old: Any, new: Any = None, *, show: Shown = None, **options: Any) -> Columns:
    """The kinds of lines that are new, more, fewer or gone, as the columns
    `change old_count new_count doc text level`. `doc` is a position in `new`, or in `old` if it is
    gone. `diff(log, at=TIME)` compares one log before and from that time.
    """
    if (new is None) == (options.get("at") is None):
        raise TypeError("call it as diff(old, new) or diff(log, at=TIME)")
    inputs = [_input("log", old)] if new is None else [_input("old", old), _input("new", new)]
    return _run("diff", inputs, options, show=show)


def rare(documents: Any, *, model: PathName | None = None, show: Shown = None,
         **options: Any) -> Columns:
    """The most unusual documents, as the columns `doc score repeats text`."""
    return _run("rare", [_input("documents", documents)], options, model=model, show=show)


def search(*operands: Any, queries: Any = None, show: Shown = None, **options: Any) -> Columns:
    """The documents that best match a query, as the columns `query doc score text`.

    Call it as `search(query, documents)`, or as `search(documents, queries=[...])`.
    """
    query = operands[0] if len(operands) == 2 else None
    if not (isinstance(query, str) if queries is None else len(operands) == 1):
        raise TypeError("call it as search(query, documents) or search(documents, queries=[...])")
    inputs = [_input("documents", operands[-1])]
    if queries is not None:
        inputs.append(_input("queries", Files(queries) if is_path(queries) else
                             iter(queries) if isinstance(queries, Files) else queries))
    return _run("search", inputs, options, query=query, show=show)


def similar(documents: Any, *, to: Any = None, show: Shown = None, **options: Any) -> Columns:
    """Each document's nearest neighbours, as the columns `doc other score`. With `to`, they are
    sought among those documents instead."""
    targets = [] if to is None else [_input("to", to)]
    return _run("similar", [_input("documents", documents), *targets], options, show=show)


def dedupe(documents: Any, *, show: Shown = None, assignments: bool = False,
           **options: Any) -> Any:
    """One document for each set of near-duplicates, as the columns `doc repeats text`.

    With `assignments=True` it returns a pair: the columns, and a list with the position of the
    document that was kept for each, or None for a blank one.
    """
    return _run("dedupe", [_input("documents", documents)], options, show=show,
                assignments=assignments)


def cluster(documents: Any, *, show: Shown = None, assignments: bool = False,
            **options: Any) -> Any:
    """Topics, as the columns `cluster size keywords doc text`.

    With `assignments=True` it returns a pair: the columns, and a list with each document's cluster,
    or None for a blank one.
    """
    return _run("cluster", [_input("documents", documents)], options, show=show,
                assignments=assignments)
