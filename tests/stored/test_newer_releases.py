"""A file from a newer release is not used, and not a byte of it changes."""

import contextlib
import re
import shutil
import signal
import sqlite3
import zipfile

import pytest

from quatro import settings
from tests.quatro.running import run, started
from tests.stored.releases import NEWEST


def newer_text(data):
    newer, count = re.subn(rb'(version"?(?::| =) |secret )\d+', rb"\g<1>99", data, count=1)
    assert count
    return newer


def make_newer(name, path):
    """Copies a stored file to `path`, with a version from the future. Returns its bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(NEWEST / name, path)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(NEWEST / name) as old, zipfile.ZipFile(path, "w") as new:
            for member in old.namelist():
                data = old.read(member)
                new.writestr(member, newer_text(data) if member.endswith(".json") else data)
    elif path.read_bytes().startswith(b"SQLite"):
        with contextlib.closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 99")
    else:
        path.write_bytes(newer_text(path.read_bytes()))
    return path.read_bytes()


@pytest.mark.parametrize(
    ("name", "place", "command"),
    [
        ("record.txt", "game.txt", "check game.txt"),
        ("journal.sqlite", "games/1.sqlite", "games show 1"),
        ("report.zip", "report.zip", "games replay report.zip"),
        ("profile.set", "home.set", "watch taps --set home.set"),
        ("profile.set", "home.set", "teach one.jpg --out home.set"),
        ("wiring.toml", "wiring.toml", "rig off --wiring wiring.toml"),
        ("secret", "server/secret", "watch taps --port 0"),
        ("event.db", "cup.db", "tournament pair cup.db"),
        ("event.db", "cup.db", "tournament restore cup.db again.db"),
    ],
)
def test_it_is_refused(name, place, command):
    before = make_newer(name, settings.home() / place)
    done = run(*command.split(), cwd=settings.home())
    assert done.returncode == 2 and "newer" in done.stderr and done.stderr.count("\n") == 1
    assert (settings.home() / place).read_bytes() == before
