"""The kinds of input: files, Arrow columns and any other iterable."""

import numbers
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

from . import _native
from ._options import PathName, is_path, options_of, settings_for, words_for


class Files:
    """Documents in files, which are read as the command reads them, on every core.

    The keyword arguments are the command's options on reading documents, such as `field`, `format`,
    `where` and `encoding`:

        Files("dump.jsonl.gz", field="text", where="lang=en")

    Iterating over it gives each document's text.
    """

    __module__ = "tfidf"

    def __init__(self, *paths: PathName | Iterable[PathName], **options: Any) -> None:
        groups: Iterable[Any] = ([path] if is_path(path) else path for path in paths)
        self.paths = [os.fsdecode(path) for group in groups for path in group]
        self.options = options
        if not self.paths:
            raise ValueError("Files needs at least one path")
        reading_settings(self)

    def __iter__(self) -> Iterator[str]:
        return each_text(file_texts(self))

    def __repr__(self) -> str:
        options = [f"{name}={value!r}" for name, value in self.options.items()]
        return f"Files({', '.join([*map(repr, self.paths), *options])})"


class MissingDocument(ValueError, AttributeError):
    """scikit-learn raises the first of these for NaN, and the second for None."""


def refuse_missing(row: int | None, value: Any = None) -> NoReturn:
    raise MissingDocument(
        "np.nan is an invalid document, expected byte or unicode string. "
        f"Row {row} (counting from 0) is {value!r}; replace such values, as with fillna('').")


def is_missing(value: Any) -> bool:
    return (value is None or type(value).__name__ in ("NAType", "NaTType")
            or (isinstance(value, numbers.Real) and value != value))


def refuse_single_string(documents: Any) -> None:
    if isinstance(documents, str):
        raise ValueError("Iterable over raw text documents expected, string object received. "
                         "To read a file, give tfidf.Files(path).")


def reading_words(files: Files) -> tuple[str, ...]:
    return words_for(options_of("documents"), files.options, "Files")


def reading_settings(files: Files) -> _native.Settings:
    return settings_for(reading_words(files))


def encoded_paths(files: Files) -> list[bytes]:
    return [os.fsencode(path) for path in files.paths]


def file_texts(files: Files) -> _native.Texts:
    return _native.file_texts(encoded_paths(files), reading_settings(files))


def each_text(texts: _native.Texts) -> Iterator[str]:
    more = True
    while more:
        chunk, more = texts.read()
        yield from chunk


def is_pandas(documents: Any) -> bool:
    return hasattr(type(documents), "iloc")


def arrow_texts(documents: Any,
                on_null: Callable[[int], None] | None = refuse_missing) -> _native.Texts | None:
    """None unless the documents are strings that already lie in Arrow's memory. Without `on_null`,
    a null is an empty string."""
    if is_pandas(documents) and not hasattr(getattr(documents, "array", None), "__arrow_array__"):
        return None
    if is_pandas(documents) and getattr(documents.dtype, "storage", "") == "python":
        return None
    if "pyarrow" in sys.modules and isinstance(documents, sys.modules["pyarrow"].Array):
        documents = sys.modules["pyarrow"].chunked_array([documents])
    if not hasattr(type(documents), "__arrow_c_stream__"):
        return None
    return _native.arrow_texts(documents.__arrow_c_stream__(), on_null)


def python_items(documents: Any) -> Iterable[Any]:
    """The documents as Python objects, which iterating over an Arrow source would not give."""
    if is_pandas(documents):
        if documents.ndim > 1:
            raise ValueError("a DataFrame would give its column names as the documents; "
                             "select the column that holds the text, as in frame['text']")
        return documents.tolist()
    if hasattr(documents, "to_list"):
        return documents.to_list()
    if texts := arrow_texts(documents):
        return each_text(texts)
    return documents.to_pylist() if hasattr(documents, "to_pylist") else documents
