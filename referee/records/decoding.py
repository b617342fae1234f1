"""From the bytes that an editor saved to text."""

import codecs

from referee.errors import BadInput

MOST_BYTES = 1_000_000

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 with or without its mark, UTF-32, or else the Windows encoding of western Europe."""
    if len(data) > MOST_BYTES:
        raise BadInput("This is over 1 MB, far too big for a record. Give a text file with one move a line.")
    if data.startswith(b"{\\rtf"):
        raise BadInput("This is rich text. Save the record as plain text.")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise BadInput("This is not a text file. Save the record as plain text, with one move a line.")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [encoding]
    if data.count(0) > len(data) // 4:
        return ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    return ["utf-8", "cp1252"]
