"""Keeps what this version stores, for every later one to open: python -m tests.formats.freeze NUMBER

A release that adds event types, or changes a stored form, adds a set. Running this again replaces the set, but only
while the project's version is the one that froze it. Never do so once that version is released.
"""

import json
import lzma
import shutil
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from itertools import islice
from random import Random

from msgspec import inspect as types

from tablelog_domain.kernel.engine.filtering import View
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.values import type_of
from tablelog_domain.simulation.bots import new_table
from tablelog_domain.systems import SYSTEMS
from tablelog_domain.testing.playthroughs import BRISK, Playthrough
from tablelog_service.archive.format import archive_lines
from tests.conformance.playthroughs import subject_of
from tests.formats import hosted
from tests.formats.served import served
from tests.formats.sets import DATABASES, RETRIED, FrozenSet, features_of, save_json
from tests.hosting.hosts import KEY
from tests.release.shapes import ReleasedFields, shape_of
from tests.support.client import ok
from tests.support.postgres import Postgres
from tests.support.server import Server

FORMS = ("archive", *DATABASES)
CAMPAIGN_COST = 60
"""Opening one more campaign takes the tests about as long as this many entries."""
SHEETS = 4
"""For each game."""


def event_types():
    return {system: sorted(map(type_of, vocabulary_of(ruleset).events)) for system, ruleset in SYSTEMS.items()}


def view_shape(ruleset):
    shape = shape_of(types.type_info(View))
    shape["fields"]["game"] = shape_of(types.type_info(ruleset.view_type))
    return shape


def games_of(ruleset):
    """The conformance suite's, and one in which a standing order is carried out, which those may lack."""
    subject = subject_of(ruleset)
    for seed in range(20):
        table = new_table(ruleset, subject.table_sizes[0], f"orders {seed}", pace="brisk")
        game = Playthrough("orders", table).play(Random(seed), subject.profile, 150, BRISK)
        if any("prompt-waived: standing-order" in features_of(json.loads(text)) for text in table.texts):
            return [*subject.games, game]
    return subject.games


def covering_archives(ruleset):
    """The beginnings of a few of the bots' games, which hold all the features of those games between them."""
    places, lengths = defaultdict(dict), {}
    for game in games_of(ruleset):
        for entry in map(json.loads, game.table.texts):
            for feature in features_of(entry):
                places[feature].setdefault(game, entry["version"])
    # Those that come latest go first, and each goes where it adds least, since every entry costs the tests time.
    for feature in sorted(places, key=lambda feature: (-min(places[feature].values()), feature)):
        game = min(places[feature], key=lambda game: places[feature][game] - lengths.get(game, -CAMPAIGN_COST))
        lengths[game] = max(lengths.get(game, 0), places[feature][game])
    for game, length in sorted(lengths.items(), key=lambda pair: -pair[1]):
        name, last = game.states[0].table.name, game.table.log[length - 1]
        yield b"".join(archive_lines(ruleset.id, name, length, last.hash, game.table.texts[:length]))


def gm_of(campaign):
    return next(campaign.by_id(seat["id"]) for seat in campaign.created["seats"] if seat["role"] == "gm")


def managed(campaign):
    """Gives a scrubbed copy, which has the table's events that bots never cause."""
    owner, gm = campaign.owner, gm_of(campaign)
    ok(owner.request("PATCH", json={"name": "La Nuit des Rois"}))
    invitation = ok(gm.request("POST", "/invitations", json={"role": "spectator", "uses": 2}), 201)
    guest = ok(campaign.api.http.post(f"{campaign.path}/joins", json={"code": invitation["code"], "name": "Zoë"}), 201)
    ok(gm.request("DELETE", f"/invitations/{invitation['id']}"), 204)
    gm.send("retract", version=gm.send("say", text="Never stored in the copy.", to=[guest["id"]])["version"])
    ok(owner.request("PATCH", f"/seats/{guest['id']}", json={"role": "gm"}))
    for pace in sorted(("brisk", "careful"), key=gm.table()["pace"].__eq__):
        gm.send("set-pace", pace=pace)
    gm.send("set-away", away=True, seat=guest["id"], until=(datetime.now(UTC) + timedelta(days=1)).isoformat())
    gm.send("set-away", away=False, seat=guest["id"])
    ok(owner.request("DELETE", f"/seats/{guest['id']}"), 204)
    ok(owner.request("POST", "/close"))
    copy = campaign.fork(scrub=True)
    ok(owner.request("DELETE"), 204)
    return copy


def lived_in(campaign):
    """Leaves retracted words, a retry key, and a token that was replaced."""
    gm = gm_of(campaign)
    ok(campaign.owner.request("PATCH", f"/seats/{gm.id}", json={"name": "Mère Noire"}))
    gm.send("retract", version=gm.send("say", text="Only the archive has this.")["version"])
    reader = gm.mint(read_only=True)
    retried = ok(gm.post(*RETRIED))["entry"]["version"]
    kept = {"gm": gm.id, "read_only_token": reader.token, "retried": retried}
    views = [holder.view(at=at) for holder in (campaign.owner, gm) for at in (retried // 2, retried)]
    return kept | {"created": campaign.created, "version": retried, "views": views}


def sheets_of(campaign):
    """The portable sheets of its characters, each with whether a player can be given it."""
    lines, empty = campaign.owner.get("/series")["series"], campaign.api.create(campaign.created["system"])
    for character in dict.fromkeys(line["character"] for line in lines if line["character"]):
        if (reply := campaign.owner.request("GET", f"/characters/{character}/sheet")).is_success:
            command = {"type": "import-character", "sheet": reply.json(), "seat": empty["Ada"].id}
            yield {
                "sheet": reply.json(),
                "is_a_players": ok(empty["Keeper"].request("POST", "/checks", json=command))["ok"],
            }


def freeze(frozen, servers):
    expected = {"version": version("tablelog"), "event_types": event_types(), "sheets": {}}
    expected |= {form: [] for form in FORMS}
    shapes, campaigns = {system: view_shape(ruleset) for system, ruleset in SYSTEMS.items()}, {}
    for system, ruleset in SYSTEMS.items():
        for index, archive in enumerate(covering_archives(ruleset)):
            form = FORMS[index % len(FORMS)]
            campaign = servers[form].restore(archive)
            if index < len(FORMS):
                campaign = managed(campaign)
            if index == 0:
                expected["sheets"][system] = list(islice(sheets_of(campaign), SHEETS))
            kept = lived_in(campaign)
            if form == "archive":
                kept["file"] = f"{system}-{index // len(FORMS) + 1}.jsonl.xz"
                (frozen.folder / kept["file"]).write_bytes(lzma.compress(campaign.archive()))
            expected[form].append(kept)
            campaigns[campaign.id] = served(campaign, kept["version"], ReleasedFields(shapes[system]))
    expected["hosted"] = {form: hosted.stage(servers[form]) for form in DATABASES}
    save_json(frozen.folder / "expected.json.xz", expected)
    save_json(frozen.served_path, {"view_shapes": shapes, "campaigns": campaigns})


def main(name):
    frozen = FrozenSet(name)
    if (frozen.folder / "expected.json.xz").exists() and frozen.expected.get("version") != version("tablelog"):
        sys.exit(f"Set {name} belongs to an earlier release. Give the next number.")
    shutil.rmtree(frozen.folder, ignore_errors=True)
    frozen.folder.mkdir()
    with ExitStack() as stack:
        scratch, postgres = stack.enter_context(tempfile.TemporaryDirectory()), stack.enter_context(closing(Postgres()))
        urls = {form: f"sqlite:///{scratch}/{form}.db" for form in FORMS} | {"postgresql": postgres.new_database()}
        servers = {
            form: stack.enter_context(closing(Server(url, api_key=KEY, webhook_hosts="127.0.0.1")))
            for form, url in urls.items()
        }
        freeze(frozen, servers)
        frozen.save_databases(urls, postgres)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    main(sys.argv[1])
