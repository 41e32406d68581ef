"""Keeps what this release stores, for every later one to open: python -m tests.formats.freeze FOLDER

A released folder is never written again. A release that adds event types, or changes a stored form, adds a folder.
"""

import json
import lzma
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tablelog_domain.systems import SYSTEMS
from tablelog_service.archive.format import archive_lines
from tests.conformance.playthroughs import playthroughs_of
from tests.support.client import ok
from tests.support.postgres import Postgres
from tests.support.server import Server

FORMS = ("archive", "sqlite", "postgresql")
RETRIED = {"type": "roll-dice", "dice": "4d20"}, {"Idempotency-Key": "frozen"}
SHORTEST = 120


def covering_archives(ruleset):
    """The beginnings of bots' games, at least one for each form, that hold every event type between them."""
    games, firsts = playthroughs_of(ruleset), []
    for game in games:
        firsts.append({type(event.data): entry.version for entry in reversed(game.table.log) for event in entry.events})
    lengths = [SHORTEST if index < len(FORMS) else 0 for index in range(len(games))]
    for kind in {kind for first in firsts for kind in first}:
        version, index = min((first[kind], index) for index, first in enumerate(firsts) if kind in first)
        lengths[index] = max(lengths[index], version)
    for game, length in zip(games, lengths, strict=True):
        if log := game.table.log[:length]:
            name = game.states[0].table.name
            yield b"".join(archive_lines(ruleset.id, name, len(log), log[-1].hash, game.table.texts[:length]))


def views_of(campaign, last):
    holders = [campaign.owner, *campaign.seats.values()][:4]
    return [holder.view(at=version) for holder in holders for version in (last // 2 + 1, last)]


def lived_in(campaign):
    """Leaves the table's events that bots never cause, a retry key, and a token that was replaced."""
    gm = next(campaign.by_id(seat["id"]) for seat in campaign.created["seats"] if seat["role"] == "gm")
    ok(campaign.owner.request("PATCH", f"/seats/{gm.id}", json={"name": "Mère Noire"}))
    reader = gm.mint(read_only=True)
    retried = ok(gm.post(*RETRIED))["entry"]["version"]
    return {"gm": gm.id, "read_only_token": reader.token, "retried": retried}


def freeze(folder, scratch, postgres):
    urls = {form: f"sqlite:///{scratch}/{form}.db" for form in FORMS} | {"postgresql": postgres.new_database()}
    servers, expected = {form: Server(url) for form, url in urls.items()}, {form: [] for form in FORMS}
    try:
        for system, ruleset in SYSTEMS.items():
            for index, archive in enumerate(covering_archives(ruleset)):
                form = FORMS[index % len(FORMS)]
                campaign = servers[form].restore(archive)
                if form == "archive":
                    ok(campaign.owner.request("POST", "/close"))
                    campaign = campaign.fork()
                kept = lived_in(campaign) | {"created": campaign.created, "version": campaign.version}
                if form == "archive":
                    kept["file"] = f"{system}-{index // len(FORMS) + 1}.jsonl.xz"
                    (folder / kept["file"]).write_bytes(lzma.compress(campaign.archive()))
                expected[form].append(kept | {"views": views_of(campaign, kept["version"])})
    finally:
        for server in servers.values():
            server.close()

    with closing(sqlite3.connect(f"{scratch}/sqlite.db")) as database:
        database.execute(f"VACUUM INTO '{scratch}/copy.db'")
    dump = subprocess.run([postgres.bin / "pg_dump", "--no-owner", urls["postgresql"]], check=True, capture_output=True)
    (folder / "sqlite.db.xz").write_bytes(lzma.compress((scratch / "copy.db").read_bytes()))
    (folder / "postgresql.sql.xz").write_bytes(lzma.compress(dump.stdout))
    (folder / "expected.json.xz").write_bytes(lzma.compress(json.dumps(expected).encode()))


if __name__ == "__main__":
    if len(sys.argv) != 2 or Path(sys.argv[1]).exists():
        sys.exit(__doc__)
    Path(sys.argv[1]).mkdir()
    with tempfile.TemporaryDirectory() as scratch, closing(Postgres()) as postgres:
        freeze(Path(sys.argv[1]), Path(scratch), postgres)
