"""The frozen sets: one numbered folder for each release that changed what is stored."""

import json
import lzma
import sqlite3
import subprocess
from contextlib import closing
from functools import cached_property
from pathlib import Path

import msgspec

from tablelog_domain.systems import SYSTEMS

FOLDER = Path(__file__).parent
DATABASES = ("sqlite", "postgresql")
RETRIED = {"type": "roll-dice", "dice": "4d20"}, {"Idempotency-Key": "frozen"}


def unpacked(path):
    return lzma.decompress(path.read_bytes())


def save_json(path, value):
    path.write_bytes(lzma.compress(json.dumps(value).encode()))


def features_of(entry):
    """What a stored entry is an example of: its kind, its event types, and a few things that no type tells."""
    found = {f"{entry['kind']} entry"}
    if entry["command"] and entry["command"]["type"] == "import-character":
        found.add("imported sheet")
    for event in (each["data"] for each in entry["events"]):
        found.add(event["type"])
        if event["type"] in ("seat-skipped", "prompt-waived"):
            found.add(f"{event['type']}: {event.get('cause')}")
        if event["type"] == "pace-set":
            found.add(f"{event['pace']} pace")
        if event["type"] == "campaign-created" and event["options"] != _default_options(event["system"]):
            found.add("house rules")
    return found


def _default_options(system):
    return json.loads(msgspec.json.encode(SYSTEMS[system].options_type()))


class FrozenSet:
    def __init__(self, name):
        self.name = name
        self.folder = FOLDER / name
        # Beside the folder, since the first set was released without one.
        self.served_path = FOLDER / "served" / f"{name}.json.xz"

    @cached_property
    def expected(self):
        """The tokens and some views of the campaigns under `archive`, `sqlite` and `postgresql`."""
        return json.loads(unpacked(self.folder / "expected.json.xz"))

    @cached_property
    def served(self):
        """See `served.py`."""
        return json.loads(unpacked(self.served_path))

    def archive(self, kept):
        return unpacked(self.folder / kept["file"])

    def restore(self, url, postgres=None):
        """Into an empty database. Gives the name of its form."""
        if url.startswith("sqlite"):
            Path(url.removeprefix("sqlite:///")).write_bytes(unpacked(self.folder / "sqlite.db.xz"))
            return "sqlite"
        psql = [postgres.bin / "psql", "--quiet", "--no-psqlrc", "--set", "ON_ERROR_STOP=1", url]
        subprocess.run(psql, input=unpacked(self.folder / "postgresql.sql.xz"), check=True, stdout=subprocess.DEVNULL)
        return "postgresql"

    def save_databases(self, urls, postgres):
        source = Path(urls["sqlite"].removeprefix("sqlite:///"))
        with closing(sqlite3.connect(source)) as database:
            database.execute("VACUUM INTO ?", [f"{source}.copy"])
        dump = subprocess.check_output([postgres.bin / "pg_dump", "--no-owner", urls["postgresql"]])
        (self.folder / "sqlite.db.xz").write_bytes(lzma.compress(Path(f"{source}.copy").read_bytes()))
        (self.folder / "postgresql.sql.xz").write_bytes(lzma.compress(dump))


SETS = [FrozenSet(path.parent.name) for path in sorted(FOLDER.glob("*/expected.json.xz"))]
