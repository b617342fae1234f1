"""The server's wording. It is in the pages' file, so that one file is all there is to translate."""

import json
from pathlib import Path

STATIC = Path(__file__).with_name("static")
_WORDS = json.loads((STATIC / "words.json").read_bytes())
_REFUSALS: dict[str, str] = _WORDS["refusals"]
# Older browsers cannot import JSON.
AS_MODULE = f"export default {json.dumps(_WORDS)};"


def refusal(code: str, **blanks: object) -> str:
    return _REFUSALS[code].format(**blanks)
