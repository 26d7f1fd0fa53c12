"""A Markdown table that also lines up in a terminal."""


def markdown_table(header: list[str], rows: list[list[str]], text_columns: int) -> str:
    """The first `text_columns` are aligned left, and the figures after them right."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows)]
    rule = ["-" * (width - 1) + ("-" if i < text_columns else ":")
            for i, width in enumerate(widths)]

    def line(cells: list[str]) -> str:
        padded = (cell.ljust(width) if i < text_columns else cell.rjust(width)
                  for i, (cell, width) in enumerate(zip(cells, widths)))
        return f"| {' | '.join(padded)} |"

    return "\n".join(map(line, [header, rule, *rows]))
