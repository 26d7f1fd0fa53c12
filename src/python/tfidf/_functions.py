"""The analyses, as functions. docs/options.md describes their options: `--min-score 0.8` is
`min_score=0.8`, and `-k 5` is `k=5`.

Each returns a dict of the command's columns, as lists: a `Result`. `doc` and `other` are positions
from 0. The documents may be a frame, whose columns the options then name.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from . import _native
from ._documents import Files, python_items
from ._frames import listed_names
from ._inputs import Input
from ._options import (Keyword, PathName, encoded, find_option, is_path, keywords_of, listed_words,
                       option_texts, options_of, resource_words)
from ._results import Result

Shown = str | Sequence[str] | None

# These take the words themselves, where the command takes a file or a list with commas.
_WORD_LISTS = {"terms", "terms-file", "stop-words", "vocabulary"}


def _keywords(analysis: str, options: dict[str, Any]) -> tuple[list[Keyword], dict[str, str]]:
    """Also returns the argument that each option was given as."""
    given = keywords_of(resource_words(options.pop("n_jobs", None), None))
    arguments = {}
    for argument, value in options.items():
        option = find_option(options_of(analysis), argument, f"{analysis}()")
        arguments[option.name] = argument
        if option.name == "field":
            continue  # each input has its own
        if option.name in _WORD_LISTS and isinstance(value, Iterable) and not is_path(value):
            words = listed_words(option.name, python_items(value))
            if not words and option.name != "stop-words":
                raise _native.UsageError(f"{argument} holds no words")
            given += words or [(option.name, b"none", False)]
        else:
            given += [(option.name, encoded(text), False) for text in option_texts(option, value)]
    return given, arguments


def _check_names(options: Mapping[str, Any]) -> None:
    """A column's values would otherwise be taken for the names of columns."""
    if len(listed_names(options.get("id"))) > 1:
        raise TypeError("id takes the name of a frame's column or index, and not its values")
    if hasattr(options.get("group_by"), "to_frame") and not hasattr(options["group_by"], "names"):
        raise TypeError("group_by takes the name of a column; give a value for each document with "
                        "groups")


def _by_document(assigned: dict[str, list[Any]], count: int,
                 source: Input) -> list[Any] | dict[Any, Any]:
    documents, values = assigned.values()
    if "kept" in assigned:
        values = source.documents(values)
    if str in set(map(type, documents)):
        return dict(zip(source.documents(documents), values))
    if len(values) == count:
        return values
    spread = [None] * count
    for document, value in zip(documents, values):
        spread[document] = value
    return spread


def _restore_types(columns: Result, inputs: Sequence[Input], shown: Sequence[str],
                   options: Mapping[str, Any]) -> None:
    """Gives ids, labels and shown fields the types that they had in the input."""
    def restore(name: str, source: Input, field: Any) -> None:
        name = f"field_{name}" if field in shown and f"field_{name}" in columns else name
        if name in columns and field is not None:
            columns[name] = source.restored(field, columns[name])

    for source in inputs if "change" in columns else inputs[:1]:
        restore("doc", source, options.get("id"))
        for field in shown:
            restore(field, source, field)
    restore("other", inputs[-1], options.get("id"))
    for field in shown:
        restore(f"other_{field}", inputs[-1], field)
    grouping = listed_names(options.get("group_by"))
    if len(grouping) == 1 and options.get("group_pattern") is None:
        columns["group"] = inputs[0].restored(grouping[0], columns["group"])


def _run(analysis: str, documents: Mapping[str, Any], options: dict[str, Any], *,
         model: PathName | None = None, query: str | None = None, show: Shown = None,
         assignments: bool = False, beside: Mapping[str, Any] = {}) -> Any:
    """`documents` and `beside` are by argument. The latter has columns for the first input."""
    if is_path(assignments):
        raise TypeError("assignments is returned and not written, so give assignments=True")
    _check_names(options)
    given, arguments = _keywords(analysis, options)
    arguments |= {option: name for option, name in (("group-by", "groups"), ("time", "times"))
                  if name in beside}
    shown = show.split(",") if isinstance(show, str) else listed_names(show)
    inputs = [Input(name, held, {} if name == "queries" else options, shown, beside)
              for name, held in documents.items()]
    listing, types, assigned, count = _native.run_analysis(
        analysis, given, arguments, [source.native for source in inputs],
        None if model is None else os.fsencode(model), None if query is None else encoded(query),
        shown, bool(assignments))
    columns = Result(listing)
    if not any(listing.values()):
        has_ids = options.get("id") is not None
        columns._types = {name: kind for name, kind in types.items()
                          if not (has_ids and name in ("doc", "other"))}
    _restore_types(columns, inputs, shown, options)
    return (columns, _by_document(assigned, count, inputs[0])) if assignments else columns


def keywords(documents: Any, *, groups: Any = None, times: Any = None,
             model: PathName | None = None, show: Shown = None, **options: Any) -> Result:
    """The words that set each group or time window apart.

    `groups` and `times` have one value for each document. `times` goes with `every="1h"`. The
    columns are `group term score count size rest_count rest_size`. `show` adds fields of a typical
    record that holds the term.
    """
    beside = {}
    if groups is not None:
        beside["groups"] = groups
        options = {"group_by": "groups"} | options
    if times is not None:
        beside["times"] = times
        options = {"time": "times"} | options
    return _run("keywords", {"documents": documents}, options, model=model,
                show=show, beside=beside)


def patterns(documents: Any, *, show: Shown = None, assignments: bool = False,
             **options: Any) -> Any:
    """The kinds of lines in a log, as the columns `pattern count doc template level first last`.

    With `values=True` they are `pattern position value count`. `save=PATH` also writes a baseline,
    which `Files(PATH)` gives to `patterns` or `diff` in place of the logs.

    With `assignments=True` it returns a pair: the columns, and a list with each document's pattern,
    or None for a blank one.
    """
    return _run("patterns", {"documents": documents}, options, show=show,
                assignments=assignments)


def diff(old: Any, new: Any = None, *, show: Shown = None, **options: Any) -> Result:
    """The kinds of lines that are new, more, fewer or gone, as the columns
    `change old_count new_count doc text level`. `doc` is a position in `new`, or in `old` if it is
    gone. `diff(log, at=TIME)` compares one log before and from that time.
    """
    if (new is None) == (options.get("at") is None):
        raise TypeError("call it as diff(old, new) or diff(log, at=TIME)")
    inputs = {"log": old} if new is None else {"old": old, "new": new}
    return _run("diff", inputs, options, show=show)


def rare(documents: Any, *, model: PathName | None = None, show: Shown = None,
         **options: Any) -> Result:
    """The most unusual documents, as the columns `doc score repeats text`."""
    return _run("rare", {"documents": documents}, options, model=model, show=show)


def search(*operands: Any, queries: Any = None, show: Shown = None, **options: Any) -> Result:
    """The documents that best match a query, as the columns `query doc score text`.

    Call it as `search(query, documents)`, or as `search(documents, queries=[...])`.
    """
    query = operands[0] if len(operands) == 2 else None
    if not (isinstance(query, str) if queries is None else len(operands) == 1):
        raise TypeError("call it as search(query, documents) or search(documents, queries=[...])")
    inputs = {"documents": operands[-1]}
    if queries is not None:
        inputs["queries"] = (Files(queries) if is_path(queries) else
                             iter(queries) if isinstance(queries, Files) else queries)
    return _run("search", inputs, options, query=query, show=show)


def similar(documents: Any, *, to: Any = None, show: Shown = None, **options: Any) -> Result:
    """Each document's nearest neighbours, as the columns `doc other score`. With `to`, they are
    sought among those documents instead."""
    targets = {} if to is None else {"to": to}
    return _run("similar", {"documents": documents, **targets}, options, show=show)


def dedupe(documents: Any, *, to: Any = None, show: Shown = None, assignments: bool = False,
           **options: Any) -> Any:
    """One document for each set of near-duplicates, as the columns `doc repeats text`.

    With `assignments=True` it returns a pair: the columns, and a list with the position of the
    document that was kept for each, or None for a blank one. With `to`, a document that repeats one
    of those is dropped too, and has None.
    """
    targets = {} if to is None else {"to": to}
    return _run("dedupe", {"documents": documents, **targets}, options, show=show,
                assignments=assignments)


def cluster(documents: Any, *, show: Shown = None, assignments: bool = False,
            **options: Any) -> Any:
    """Topics, as the columns `cluster size keywords doc text`.

    `clusters` is their number, `k` that of the keywords of each, and `seed` chooses the start.
    With `assignments=True` it returns a pair: the columns, and a list with each document's cluster,
    from 1. That is 0 for a document with no terms, and None for a blank one.
    """
    return _run("cluster", {"documents": documents}, options, show=show,
                assignments=assignments)
