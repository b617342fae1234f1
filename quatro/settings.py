"""Where the product keeps its data."""

import os
from pathlib import Path


def home() -> Path:
    """`$QUATRO_HOME`, or else the system's usual place. The folder may not exist yet."""
    if chosen := os.environ.get("QUATRO_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("quatro", appauthor=False)


def games_folder() -> Path:
    return home() / "games"


def table_folder(number: int) -> Path:
    """For what is set and taught on a table's page."""
    return home() / "tables" / str(number)


def version() -> str:
    from importlib import metadata

    return metadata.version("quatro")
