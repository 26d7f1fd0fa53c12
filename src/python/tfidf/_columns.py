"""Gives columns of any type to the native module as text, and turns that text back into values."""

import datetime
import itertools
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from . import _native
from ._documents import arrow_texts, is_missing, is_pandas, python_items

_CHUNK = 4096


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
    if isinstance(value, bool):
        return text.lower()  # as in JSON, so that `where` can test it alike
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # pandas makes floats of whole numbers when one is missing
    return value.isoformat() if hasattr(value, "isoformat") else text


def _items(values: Any) -> Iterable[Any]:
    items: Iterable[Any] = (values.to_pylist() if hasattr(values, "to_pylist")
                            else python_items(values))
    return items


def _in_place(values: Any) -> _native.Texts | None:
    """As `arrow_texts`, but it also takes pyarrow's categories of strings."""
    pyarrow = sys.modules.get("pyarrow")
    if (pyarrow and isinstance(values, (pyarrow.Array, pyarrow.ChunkedArray))
            and pyarrow.types.is_dictionary(values.type)):
        values = values.cast(values.type.value_type)
    return arrow_texts(values, None)


def document_texts(documents: Any) -> _native.Texts:
    return (_in_place(documents)
            or _native.iterable_texts(python_items(documents), _as_text, None, None))


class Labels(dict[Any, str]):
    """The text of each value of a column, which is worked out when the value first occurs."""

    def __init__(self) -> None:
        self._by_text: dict[str, Any] = {}

    def __missing__(self, label: Any) -> str:
        text = self._new_text(label)
        if text or label is None:  # no NaN equals another, so keeping them would fill memory
            self[label] = text
        return text

    def texts(self, values: Any) -> _native.Texts:
        return _in_place(values) or _native.iterable_texts(
            itertools.chain.from_iterable(self._chunks(iter(_items(values)))), _as_cell, None, None)

    def restored(self, texts: list[Any]) -> list[Any]:
        return [self._by_text.get(text, text) if isinstance(text, str) else text for text in texts]

    def _chunks(self, labels: Iterator[Any]) -> Iterator[list[str]]:
        # No Python code runs for a label that is known, which would take as long as the analysis.
        while chunk := list(itertools.islice(labels, _CHUNK)):
            try:
                yield list(map(self.__getitem__, chunk))
            except TypeError:  # a list, say, cannot be a key
                yield list(map(self._new_text, chunk))

    def _new_text(self, label: Any) -> str:
        text = _as_cell(label)
        self._by_text.setdefault(text, label)
        return text


def _zone_name(zone: Any) -> str | None:
    """A name under which the native module finds a `tzinfo`, or Arrow's name for a zone."""
    if zone is None:
        return None
    if isinstance(zone, str):
        return f"Fixed/UTC{zone}:00" if zone[0] in "+-" else zone
    for attribute in ("key", "zone", "_filename"):  # of zoneinfo, pytz and dateutil
        if isinstance(name := getattr(zone, attribute, None), str):
            return name
    if (offset := zone.utcoffset(None)) is None:
        return None
    clock = (datetime.datetime.min + abs(offset)).strftime("%H:%M:%S")
    return f"Fixed/UTC{'-' if offset.days < 0 else '+'}{clock}"


def _type_of(column: Any) -> Any:
    return getattr(column, "dtype", getattr(column, "type", None))


def zone_of(times: Any) -> str | None:
    """The zone of a typed column, or that of the first time in a list."""
    kind = _type_of(times)
    kind = getattr(kind, "pyarrow_dtype", kind)
    if zone := getattr(kind, "tz", None) or getattr(kind, "time_zone", None):
        return _zone_name(zone)
    if not (isinstance(times, (list, tuple)) or is_pandas(times)):
        return None
    first = next((time for time in times if not is_missing(time)), None)
    return _zone_name(getattr(first, "tzinfo", None))


def _spelled_times(times: Any, is_utc: bool) -> Iterator[list[str]]:
    import numpy
    for start in range(0, len(times), _CHUNK):
        chunk = times[start:start + _CHUNK]
        texts = numpy.datetime_as_string(chunk, timezone="UTC" if is_utc else "naive")
        texts[numpy.isnat(chunk)] = ""
        yield texts.tolist()


def time_texts(times: Any) -> _native.Texts:
    """A column of timestamps is spelled by NumPy, which makes no object for each."""
    kind = str(_type_of(times)).lower()
    if kind.startswith(("datetime", "timestamp")):
        import numpy
        stamps = times.values if is_pandas(times) else numpy.asarray(times)
        if str(stamps.dtype).startswith("datetime64"):
            chunks = _spelled_times(stamps, zone_of(times) is not None)
            return _native.iterable_texts(itertools.chain.from_iterable(chunks), _as_cell, None,
                                          None)
    return _in_place(times) or _native.iterable_texts(_items(times), _as_cell, None, None)
