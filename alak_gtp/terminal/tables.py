"""Tables of plain text."""

from typing import NamedTuple

from rich.cells import cell_len

from alak_gtp.system.text import printable


class TextTable(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]
    name_columns: tuple[int, ...]  # Set flush left; the others hold figures.


def laid_out(table: TextTable) -> list[str]:
    """Returns the table's lines. Rich's tables are too slow: 64 engines take them seconds."""
    columns = []
    for index, column in enumerate(zip(table.headers, *table.rows, strict=True)):
        cells = [printable(cell) for cell in column]
        widths = [cell_len(cell) for cell in cells]
        align = str.ljust if index in table.name_columns else str.rjust
        widest = max(widths)
        columns.append(
            [align(cell, len(cell) + widest - own) for cell, own in zip(cells, widths, strict=True)]
        )
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
