"""Moves that were kept in a spreadsheet, under a row of column names."""

import csv
import re
from collections.abc import Sequence

# These say nothing about the move.
_BESIDE_THE_POINT = re.compile(r"no|nr|#|move|turn|time|date|remarks?|notes?|comments?")
_ROWS_ABOVE_NAMES = 30
_KEYED = re.compile(r'[\s,;"]*[^\W\d]+ *:')


def in_order(lines: list[str], order: Sequence[str]) -> list[str]:
    """Below a row of column names, puts each row's cells in the `order` of these patterns for the names."""
    for at, line in enumerate(lines[:_ROWS_ABOVE_NAMES]):
        for delimiter in "\t;,":
            names = _cells(line, delimiter)
            if columns := _wanted(names, order):
                rows = (_rearranged(row, delimiter, columns, len(names)) for row in lines[at + 1 :])
                return [*lines[:at], " ".join(names[column] for column in columns), *rows]
    return lines


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
    except csv.Error:
        return [line]


def _wanted(names: Sequence[str], order: Sequence[str]) -> list[int]:
    """The columns that hold a move; none unless every name is known, so that nothing is dropped unread."""
    names = [name.casefold().rstrip(".:") for name in names]
    wanted = [at for pattern in order for at, name in enumerate(names) if re.fullmatch(pattern, name)]
    others = (name for at, name in enumerate(names) if name and at not in wanted)
    return wanted if len(wanted) > 1 and all(map(_BESIDE_THE_POINT.fullmatch, others)) else []


def _rearranged(line: str, delimiter: str, columns: Sequence[int], width: int) -> str:
    cells = _cells(line, delimiter)
    move = " ".join([*(cells[at] for at in columns if at < len(cells)), *cells[width:]]).strip()
    is_other = len(cells) < 2 or _KEYED.match(line) or cells[0].startswith("#")
    return line if is_other or not move else move
