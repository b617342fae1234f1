"""The `quatro` command."""

import importlib
import pkgutil
import sys

import typer

from quatro import commands
from referee.errors import BadInput

app = typer.Typer(help="A camera referee for UNO Quatro.", no_args_is_help=True, pretty_exceptions_enable=False)
app.callback()(lambda: None)
for module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"quatro.commands.{module.name}").register(app)


def main() -> None:
    try:
        app()
    except BadInput as error:
        print(error, file=sys.stderr)
        sys.exit(2)
