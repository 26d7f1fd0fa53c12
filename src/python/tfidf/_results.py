"""What the analyses return."""

import html
import itertools
from collections.abc import Mapping
from typing import Any

_ROWS_IN_NOTEBOOK = 60
_CHARACTERS_IN_CELL = 300


def _cell(value: Any) -> str:
    text = "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
    if len(text) > _CHARACTERS_IN_CELL:
        text = text[:_CHARACTERS_IN_CELL] + "…"
    side = "right" if isinstance(value, (int, float)) else "left"
    return f'<td style="text-align: {side}">{html.escape(text)}</td>'


class Result(dict[str, list[Any]]):
    """A dict of columns, each a list. A notebook shows it as a table."""

    __module__ = "tfidf"

    # Set only if there are no rows, since then no value shows a column's type.
    _types: Mapping[str, type] = {}

    def to_pandas(self) -> Any:
        import pandas
        return pandas.DataFrame(dict(self)).astype(
            {name: kind for name, kind in self._types.items() if name in self})

    def to_polars(self) -> Any:
        import polars
        return polars.DataFrame(dict(self), schema_overrides=self._types, strict=False)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{html.escape(str(name))}</th>" for name in self)
        rows = itertools.islice(zip(*self.values()), _ROWS_IN_NOTEBOOK)
        body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
        count = len(next(iter(self.values()), []))
        note = (f"<p>The first {_ROWS_IN_NOTEBOOK} of {count:,} rows</p>"
                if count > _ROWS_IN_NOTEBOOK else "")
        # Without these classes, a notebook would take the text between two dollar signs for TeX.
        return ('<table class="tex2jax_ignore mathjax_ignore">'
                f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{note}")
