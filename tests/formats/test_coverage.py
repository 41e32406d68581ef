"""Each frozen set holds all that its release could store, and nothing of the machine that froze it."""

import json
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import cache
from importlib.metadata import version

import pytest

from tablelog_service.store.schema import metadata
from tests.formats.freeze import event_types
from tests.formats.sets import DATABASES, SETS, features_of, unpacked
from tests.release import recordings

each_set = pytest.mark.parametrize("frozen", SETS, ids=lambda frozen: frozen.name)
each_later_set = pytest.mark.parametrize("frozen", SETS[1:], ids=lambda frozen: frozen.name)
WAYS_OF_PLAYING = {
    *("brisk pace", "careful pace", "house rules", "imported sheet", "clock entry", "rewind entry"),
    *("seat-skipped: deadline", "seat-skipped: away", "prompt-waived: standing-order"),
}


@cache
def tables_of(frozen, form):
    """Each table's rows, as dictionaries."""
    if form == "postgresql":
        dump = unpacked(frozen.folder / "postgresql.sql.xz").decode()
        copies = re.findall(r"^COPY public\.(\w+) \((.*?)\) FROM stdin;\n(.*?)^\\\.$", dump, re.MULTILINE | re.DOTALL)
        return {
            table: [
                dict(zip(columns.replace('"', "").split(", "), row.replace("\\\\", "\\").split("\t"), strict=True))
                for row in rows.split("\n")[:-1]
            ]
            for table, columns, rows in copies
        }
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(unpacked(frozen.folder / "sqlite.db.xz"))
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        database.row_factory = sqlite3.Row
        return {name: list(map(dict, database.execute(f"SELECT * FROM {name}"))) for name in names}


@cache
def features_by_system(frozen):
    texts = [
        (kept["created"]["system"], line)
        for kept in frozen.expected["archive"]
        for line in frozen.archive(kept).splitlines()[1:]
    ]
    for tables in (tables_of(frozen, form) for form in DATABASES):
        systems = {row["id"]: row["system"] for row in tables["campaigns"]}
        texts += [(systems[row["campaign"]], row["body"]) for row in tables["entries"]]
    found = defaultdict(set)
    for system, text in texts:
        found[system] |= features_of(json.loads(text))
    return found


@each_set
def test_it_holds_every_event_type_of_its_release_and_each_still_exists(frozen):
    released = frozen.expected.get("event_types") or {
        system: recordings.load(system).event_types for system in recordings.recorded_systems()
    }
    for system, types in released.items():
        assert set(types) - features_by_system(frozen)[system] == set(), system
        assert set(types) - set(event_types()[system]) == set(), system


@each_later_set
def test_it_holds_every_way_of_playing_in_every_game(frozen):
    missing = {system: WAYS_OF_PLAYING - found for system, found in features_by_system(frozen).items()}
    assert missing == {system: set() for system in frozen.expected["event_types"]}


@each_later_set
@pytest.mark.parametrize("form", DATABASES)
def test_it_has_rows_in_every_table(frozen, form):
    tables = tables_of(frozen, form)
    assert len(tables) > 10
    assert [name for name, rows in tables.items() if not rows] == []


def test_the_newest_set_has_all_that_its_version_stores():
    newest = SETS[-1]
    columns = {table.name: set(table.c.keys()) for table in metadata.tables.values()} | {
        "alembic_version": {"version_num"}
    }
    frozen_columns = {name: set(rows[0]) for name, rows in tables_of(newest, "sqlite").items()}
    if version("tablelog") == newest.expected["version"]:
        advice = "Freeze the set again or, if this version has been released, raise the version in pyproject.toml."
        assert (event_types(), columns) == (newest.expected["event_types"], frozen_columns), advice


@each_set
def test_it_holds_no_path(frozen):
    files = [*frozen.folder.iterdir(), frozen.served_path]
    assert [file.name for file in files if re.search(rb"/(tmp|home|root|usr|var|work|Users)/", unpacked(file))] == []
