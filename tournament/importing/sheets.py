"""From a file's bytes to rows of text."""

import csv
import io
import itertools
import re
import unicodedata
import warnings
from datetime import date

from referee.errors import BadInput
from referee.records import decoding
from referee.words import say
from storage.archives import TooBig, uncompressed
from tournament.names import tidy

MOST_BYTES = 2_000_000
_MOST_UNPACKED_BYTES = 30_000_000
_MOST_ROWS, _MOST_COLUMNS, _MOST_SHEETS = 5000, 100, 10

Rows = list[list[str]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def workbook_sheets(data: bytes) -> list[Rows]:
    """The sheet that was open comes first."""
    import openpyxl

    try:
        plain = uncompressed(data, _MOST_UNPACKED_BYTES)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(plain, read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = []
            for sheet in sorted(shown, key=lambda sheet: sheet is not book.active)[:_MOST_SHEETS]:
                rows = sheet.iter_rows(1, _MOST_ROWS + 1, 1, _MOST_COLUMNS, values_only=True)
                sheets.append(_trimmed([[_cell(value) for value in row] for row in rows]))
            return sheets
    except TooBig:
        raise BadInput(say("tournament.list.bigWorkbook")) from None
    except BadInput:
        raise
    # A broken workbook can raise anything, from the zip, the XML or the library.
    except Exception:
        raise BadInput(say("tournament.list.badWorkbook")) from None


def text_of(data: bytes, encoding: str | None) -> str:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(say("tournament.list.oldExcel"))
    try:
        text = data.decode(encoding) if encoding else decoding.decode(data)
    except (LookupError, UnicodeError):
        raise BadInput(say("tournament.list.notEncoding", encoding=repr(encoding))) from None
    except BadInput:
        raise BadInput(say("tournament.list.notText")) from None
    if not encoding and text.encode("cp1252", "replace") == data and (odd := _garbled(text)):
        raise BadInput(say("tournament.list.garbled", word=repr(odd[:30])))
    return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")


def split(text: str, delimiter: str) -> Rows:
    try:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        return _trimmed([list(map(tidy, row)) for row in itertools.islice(reader, _MOST_ROWS + 1)])
    except csv.Error as error:
        raise BadInput(say("tournament.list.notTable", error=error)) from None


def _trimmed(rows: Rows) -> Rows:
    if any(map(any, rows[_MOST_ROWS:])):
        raise BadInput(say("tournament.list.tooManyRows", most=_MOST_ROWS))
    return rows


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else f"{value:%Y-%m-%d}" if isinstance(value, date) else tidy(str(value))


def _garbled(text: str) -> str | None:
    """A word that shows Cyrillic, Polish or a Mac's letters being taken for western ones."""
    for word in re.split(r"[\s,;|\"]+", text):
        foreign = [letter for letter in word if not letter.isascii() and letter not in "\u2018\u2019\u00b4"]
        has_symbol = any(unicodedata.category(letter) in ("Sc", "Sm", "So", "No", "Po") for letter in foreign)
        is_mixed = re.search(r"[a-z][\u0152\u0160\u017d\u0178]", word)
        if re.search(r"[\xc0-\xff]{4}", word) or is_mixed or (has_symbol and re.search("[a-z]{2}", word)):
            return word
    return None
