"""Frames of pandas and Polars, and Arrow tables, whose columns the options name."""

import importlib
import importlib.util
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._documents import is_pandas

_ROWS_JUDGED = 200


def listed_names(value: Any) -> list[str]:
    """An option's value, which is one name or several."""
    if value is None:
        return []
    is_several = isinstance(value, Iterable) and not isinstance(value, str)
    return [str(name) for name in (value if is_several else [value])]


def _first_strings(column: Any) -> list[bytes]:
    start = column.head(_ROWS_JUDGED) if hasattr(column, "head") else column[:_ROWS_JUDGED]
    values = start.to_pylist() if hasattr(start, "to_pylist") else start.to_list()
    return [value.encode(errors="replace") for value in values if isinstance(value, str)]


class Frame:
    def __init__(self, table: Any) -> None:
        self._table = table
        keys = table.column_names if hasattr(table, "column_names") else list(table.columns)
        self.names = [str(key) for key in keys]

    def column(self, name: str, argument: str) -> Any:
        if name not in self.names:
            # `reset_index` would give an index with no name this one.
            if is_pandas(self._table) and name == str(self._table.index.name or "index"):
                return self._table.index.to_series()
            raise _native.UsageError(f'no column named "{name}" (found: {", ".join(self.names)}); '
                                     f"choose one with {argument}")
        position = self.names.index(name)
        if is_pandas(self._table):
            return self._table.iloc[:, position]
        if hasattr(self._table, "to_series"):
            return self._table.to_series(position)
        return self._table.column(position)

    def first_of(self, usual: Iterable[str]) -> str | None:
        """The first of these names that a column has, in any letter case."""
        by_lower = {name.lower(): name for name in reversed(self.names)}
        return next((by_lower[name.lower()] for name in usual if name.lower() in by_lower), None)

    def text_name(self, argument: str) -> str:
        """The only column, or one with a usual name, or else the one that holds prose."""
        if len(self.names) == 1:
            return self.names[0]
        if usual := self.first_of(_native.usual_text_fields):
            return usual
        prose = _native.prose_columns([(name, _first_strings(self.column(name, argument)))
                                       for name in self.names])
        if len(prose) == 1:
            return prose[0]
        raise _native.UsageError(f"no column is clearly the text; choose one of "
                                 f"{', '.join(prose or self.names)} with {argument}")

    def tested_names(self, options: Mapping[str, Any]) -> list[str]:
        """The columns that `where` may test."""
        tests = [test.lstrip("! ") for test in listed_names(options.get("where"))]
        return [name for name in self.names if any(test.startswith(name) for test in tests)]


def as_frame(documents: Any, names_columns: bool) -> Frame | None:
    """None for anything else. That includes an Arrow stream of one column, which is read as it
    comes, unless `names_columns` says that the call names a column."""
    kind = type(documents)
    if kind.__name__ == "LazyFrame":
        raise TypeError("a LazyFrame holds no documents yet; call its collect() first")
    if is_pandas(documents):
        return Frame(documents) if documents.ndim == 2 else None
    if hasattr(kind, "to_series") or (hasattr(kind, "column_names") and hasattr(kind, "column")):
        return Frame(documents)
    if not hasattr(kind, "__arrow_c_stream__") or hasattr(kind, "to_pylist") or hasattr(
            kind, "to_list"):
        return None
    names = getattr(getattr(documents, "schema", None), "names", getattr(documents, "columns", ()))
    if len(names) == 1 and not names_columns:
        return None
    for module, constructor in (("pyarrow", "table"), ("polars", "DataFrame")):
        if (names or names_columns) and importlib.util.find_spec(module):
            return Frame(getattr(importlib.import_module(module), constructor)(documents))
    if names_columns:
        raise TypeError(f"reading the columns of a {kind.__name__} needs pyarrow or Polars")
    return None
