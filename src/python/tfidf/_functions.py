"""The commands that answer a question, as functions. They run the command's own code, so
docs/options.md describes their options: `--min-score 0.8` is `min_score=0.8`, and `-k 5` is `k=5`.

Each returns a dict of the command's columns, as lists, which `pandas.DataFrame` accepts. `doc` and
`other` are positions from 0.
"""

import contextlib
import os
import re
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any

from . import _native
from ._documents import (Files, arrow_texts, file_texts, is_missing, python_items, reading_words,
                         refuse_missing, refuse_single_string)
from ._options import (encoded, find_option, is_path, option_words, options_of, resource_words,
                       settings_for)

Columns = dict[str, list[Any]]
Listing = list[tuple[str, bool, list[Any]]]

# These are about the program's own output, of which a function has none.
_UNUSED_OPTIONS = {"output", "output-format", "precision", "csv-verbatim", "csv-bom", "progress",
                   "stats", "quiet", "help", "version", "follow", "exit-code"}


def _as_text(item: Any, row: int) -> str:
    if is_missing(item):
        refuse_missing(row, item)
    if not isinstance(item, bytes):
        raise TypeError(f"row {row} is of type {type(item).__name__}; expected str or bytes")
    return item.decode("utf-8")


def _as_cell(value: Any, row: int) -> str:
    if is_missing(value) or str(value) == "NaT":
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # pandas makes floats of whole numbers when one is missing
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def _document_texts(documents: Any) -> _native.Texts:
    refuse_single_string(documents)
    if isinstance(documents, Files):
        return file_texts(documents)
    return arrow_texts(documents) or _native.iterable_texts(python_items(documents), _as_text,
                                                            None, None)


def _cell_texts(name: str, values: Any) -> _native.Texts:
    if isinstance(values, str):
        raise TypeError(f"{name} takes one value for each document, and not the name of a field")
    items = values.to_pylist() if hasattr(values, "to_pylist") else python_items(values)
    return _native.iterable_texts(items, _as_cell, None, None)


class _Run(contextlib.ExitStack):
    """One run of a command, and the unnamed files that carry Python's values to it."""

    def __init__(self, command: str, options: dict[str, Any]) -> None:
        super().__init__()
        self.command = command
        self.words = list(resource_words(options.pop("n_jobs", None), None))
        self.known = {keyword: option for keyword, option in options_of(command).items()
                      if option.name not in _UNUSED_OPTIONS}
        self.temp_dir = options.get("temp_dir") or os.fsdecode(settings_for(()).temp_dir())
        self.document_counts: list[int] = []
        self.names: dict[str, str] = {}  # what the caller knows each unnamed file as
        self.wanted: list[str] = []  # the options whose file is to be returned
        for keyword, value in options.items():
            self._add_option(keyword, value)

    def _temporary(self, name: str) -> tuple[IO[bytes], str]:
        file = self.enter_context(tempfile.TemporaryFile(dir=self.temp_dir))
        path = f"/proc/self/fd/{file.fileno()}"
        self.names[path] = name
        return file, path

    def _reworded(self, message: str) -> str:
        """Says `documents[1]` where the command names line 2 of an unnamed file."""
        def place(found: re.Match[str]) -> str:
            if found[1] not in self.names:
                return found[0]
            return self.names[found[1]] + (f"[{int(found[2]) - 1}]" if found[2] else "")

        return re.sub(r"(/proc/self/fd/\d+)(?::(\d+))?", place, message)

    def _add_option(self, keyword: str, value: Any) -> None:
        option = find_option(self.known, keyword, f"{self.command}()")
        if option.file_use == "written":
            if is_path(value):
                raise TypeError(f"{keyword} is returned and not written, so give {keyword}=True")
            self.wanted += [option.name] * bool(value)
            value = os.devnull if value else None
        elif option.file_use == "read" and isinstance(value, Iterable) and not is_path(value):
            file, path = self._temporary(keyword)
            lines = (re.sub(r"[\r\n]", " ", line) + "\n" for line in python_items(value))
            file.write("".join(lines).encode("utf-8", "replace"))
            file.flush()
            value = path
        self.words += option_words(option, value)

    def paths_for(self, inputs: Mapping[str, Any], fields: Mapping[str, Any]) -> list[list[str]]:
        """All inputs of a command share its reading options, so unless they are files that are
        read alike, each is copied as JSON Lines. `fields` belong to the first."""
        first, *_ = inputs.values()
        if not fields and all(isinstance(one, Files) and one.options == first.options
                              for one in inputs.values()):
            self.words += reading_words(first)
            return [one.paths for one in inputs.values()]
        self.words += ["--format", "json", "--field", "text"]
        paths = []
        for input_name, documents in inputs.items():
            columns = [("text", _document_texts(documents))]
            columns += [(name, _cell_texts(name, values)) for name, values in fields.items()]
            file, path = self._temporary(input_name)
            self.document_counts.append(_native.write_json_lines(file.fileno(), columns))
            paths.append([path])
        return paths

    def finish(self, operands: Iterable[str]) -> Any:
        try:
            words = encoded([*self.words, "--", *operands])
            listings, messages = _native.run_command(self.command, words)
        except _native.Error as error:
            error.args = (self._reworded(str(error)),)
            raise
        for message in messages:
            warnings.warn(self._reworded(message), stacklevel=4)
        columns = _columns(listings["output"])
        if not self.wanted:
            return columns
        return columns, *(self._by_document(listings[name]) for name in self.wanted)

    def _by_document(self, listing: Listing) -> list[Any] | dict[Any, Any]:
        documents, values = _columns(listing).values()
        if not all(isinstance(document, int) for document in documents):
            return dict(zip(documents, values))
        spread = [None] * max(self.document_counts or [max(documents, default=-1) + 1])
        for document, value in zip(documents, values):
            spread[document] = value
        return spread


def _columns(listing: Listing) -> Columns:
    """The command numbers documents from 1. One that has an id or a file name keeps that."""
    return {name: [value - 1 if isinstance(value, int) else value for value in values]
            if holds_documents else values for name, holds_documents, values in listing}


def _run(command: str, inputs: Mapping[str, Any], options: dict[str, Any], *,
         first: Sequence[str] = (), fields: Mapping[str, Any] = {},
         last_as: str | None = None) -> Any:
    """`first` are operands before the documents. `last_as` is the option that takes the last input,
    if that is no operand."""
    with _Run(command, options) as run:
        paths = run.paths_for(inputs, fields)
        if len(paths) > 1 and len(paths[-1]) > 1:
            raise ValueError(f"the last input of {command}() must be a single file")
        if last_as:
            run.words += [last_as, *paths.pop()]
        return run.finish([*first, *(path for group in paths for path in group)])


def keywords(documents: Any, *, groups: Any = None, times: Any = None, **options: Any) -> Columns:
    """The words that set each group or time window apart.

    `groups` and `times` have one value for each document. `times` goes with `every="1h"`. The
    columns are `group term score count size rest_count rest_size`.
    """
    fields = {name: values for name, values in (("groups", groups), ("times", times))
              if values is not None}
    named = {"group_by" if name == "groups" else "time": name for name in fields}
    return _run("keywords", {"documents": documents}, named | options, fields=fields)


def patterns(documents: Any, **options: Any) -> Any:
    """The kinds of lines in a log, as the columns `pattern count doc template`.

    With `assignments=True` it returns a pair: the columns, and a list with each document's pattern,
    or None for a blank one.
    """
    return _run("patterns", {"documents": documents}, options)


def diff(old: Any, new: Any, **options: Any) -> Columns:
    """The kinds of lines that are new, more, fewer or gone, as the columns
    `change old_count new_count doc text`. `doc` is a position in `new`, or in `old` if it is gone.
    """
    return _run("diff", {"old": old, "new": new}, options)


def rare(documents: Any, **options: Any) -> Columns:
    """The most unusual documents, as the columns `doc score repeats text`."""
    return _run("rare", {"documents": documents}, options)


def search(*operands: Any, **options: Any) -> Columns:
    """The documents that best match a query, as the columns `query doc score text`.

    Call it as `search(query, documents)`, or as `search(documents, queries=[...])`.
    """
    queries = operands[:-1]
    if (len(operands) != (1 if options.get("queries") is not None else 2)
            or not all(isinstance(query, str) for query in queries)):
        raise TypeError("call it as search(query, documents) or search(documents, queries=[...])")
    return _run("search", {"documents": operands[-1]}, options, first=queries)


def similar(documents: Any, *, to: Any = None, **options: Any) -> Columns:
    """Each document's nearest neighbours, as the columns `doc other score`. With `to`, they are
    sought among those documents instead."""
    if to is None:
        return _run("similar", {"documents": documents}, options)
    return _run("similar", {"documents": documents, "to": to}, options, last_as="--to")


def dedupe(documents: Any, **options: Any) -> Any:
    """One document for each set of near-duplicates, as the columns `doc repeats text`.

    With `assignments=True` it returns a pair: the columns, and a list with the position of the
    document that was kept for each, or None for a blank one.
    """
    return _run("dedupe", {"documents": documents}, options)


def cluster(documents: Any, **options: Any) -> Any:
    """Topics, as the columns `cluster size keywords doc text`.

    With `assignments=True` it returns a pair: the columns, and a list with each document's cluster,
    or None for a blank one.
    """
    return _run("cluster", {"documents": documents}, options)
