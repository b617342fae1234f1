"""The server's wording. It is in the pages' file, so that one file is all there is to translate."""

import json
from pathlib import Path

STATIC = Path(__file__).with_name("static")
_REFUSALS: dict[str, str] = json.loads((STATIC / "words.json").read_text("utf-8"))["refusals"]


def refusal(code: str, **blanks: object) -> str:
    return _REFUSALS[code].format(**blanks)
