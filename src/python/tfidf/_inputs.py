"""Prepares an analysis's documents for the native module, whatever holds them."""

from collections.abc import Mapping, Sequence
from typing import Any

from . import _native
from ._columns import Labels, document_texts, time_texts, zone_of
from ._documents import Files, encoded_paths, file_texts, reading_words, refuse_single_string
from ._frames import Frame, as_frame, listed_names
from ._options import Keyword, encoded, keywords_of

_NAMING_OPTIONS = ("field", "id", "group_by", "time", "where")


def _as_fields(names: Sequence[str]) -> list[Keyword]:
    return [("field", encoded(name), False) for name in names]


class Input:
    """One argument that holds documents. `beside` has further columns, by the argument that gave
    each. `options` are those of the call, and `shown` the fields that it shows."""

    def __init__(self, argument: str, documents: Any, options: Mapping[str, Any],
                 shown: Sequence[str] = (), beside: Mapping[str, Any] = {}) -> None:
        refuse_single_string(documents)
        self._options = options
        self._shown = shown
        self._beside = beside
        self._labels: dict[str, Labels] = {}
        self._columns: dict[str, _native.Texts] = {}
        self._zone: str | None = None
        self._time = options.get("time")
        field_argument = "to_field" if argument == "to" else "field"
        fields = listed_names(options.get(field_argument, options.get("field")))
        if isinstance(documents, Files) and not beside:
            reading = _as_fields([] if "field" in documents.options else fields)
            self.native = _native.AnalysisInput(argument, encoded_paths(documents),
                                                reading + keywords_of(reading_words(documents)), [])
            return
        names_columns = any(options.get(name) is not None for name in _NAMING_OPTIONS)
        if frame := as_frame(documents, names_columns):
            fields = fields or [frame.text_name(field_argument)]
            self._add_frame(frame, fields, field_argument)
        else:
            self._columns["text"] = (file_texts(documents) if isinstance(documents, Files)
                                     else document_texts(documents))
            if argument == "to" and "to_field" not in options:
                fields = []  # the call's field is one of the documents'
        for name, values in beside.items():
            if isinstance(values, str):
                raise TypeError(f"{name} takes one value for each document; name a field with "
                                f"{'time' if name == 'times' else 'group_by'}")
            self._add(name, values)
        reading = _as_fields(fields)
        if self._zone:
            reading.append(("zone", encoded(self._zone), False))
        self.native = _native.AnalysisInput(argument, [], reading, list(self._columns.items()))

    def restored(self, field: Any, texts: list[Any]) -> list[Any]:
        """The values that a column's texts stand for."""
        labels = self._labels.get(str(field))
        return texts if labels is None else labels.restored(texts)

    def documents(self, texts: list[Any]) -> list[Any]:
        """Positions stay, and ids get their own type."""
        return self.restored(self._options.get("id"), texts)

    def _add_frame(self, frame: Frame, fields: Sequence[str], field_argument: str) -> None:
        for name in fields:
            self._columns[name] = document_texts(frame.column(name, field_argument))
        options = self._options
        if self._time is None and any(map(options.get, ("every", "since", "until", "at"))):
            self._time = frame.first_of(_native.usual_time_fields)
        wanted = [(name, argument) for argument in ("id", "group_by")
                  for name in listed_names(options.get(argument))]
        wanted += [(name, "time") for name in listed_names(self._time)]
        wanted += [(name, "where") for name in frame.tested_names(options)]
        wanted += [(name, "show") for name in self._shown if name != "text"]
        for name, argument in wanted:
            may_lack = field_argument == "to_field" or argument == "show"
            is_given = name in self._columns or name in self._beside
            if not is_given and (name in frame.names or not may_lack):
                self._add(name, frame.column(name, argument))

    def _add(self, name: str, values: Any) -> None:
        if name == self._time:
            self._zone = zone_of(values)
        options = self._options
        comes_back = name in (*self._shown, *listed_names(options.get("id")),
                              *listed_names(options.get("group_by")))
        if name == self._time and not comes_back:
            self._columns[name] = time_texts(values)
        else:
            self._columns[name] = self._labels.setdefault(name, Labels()).texts(values)
