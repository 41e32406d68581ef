"""A recorded game of each system, sent to a real server, is accepted with the release's events.

An entry that a request cannot repeat, such as one under a corrected rule, is stored as the release wrote it, and the
game goes on from there.
"""

import secrets

import msgspec
import pytest
from sqlalchemy import insert

from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_service.campaigns.credentials import Credentials, Grant, new_token
from tablelog_service.store.schema import campaigns, entries
from tests.release import recordings
from tests.release.replaying import StoredGame, corrections_of
from tests.support.client import Campaign, Holder, ok

GAMES = {
    "cthulu": "conformance-4",
    "erzulie": "conformance-3",
    "hellfrost": "conformance-5",
    "in-nomine": "conformance-4",
    "mu": "conformance-3",
}


def can_be_repeated(game, version):
    before, entry, clock = game.states[version - 2], game.log[version - 1], game.ruleset.clock
    if clock and any(clock.running(state.branch.game) for state in game.states[version - 2 : version]):
        return False  # It depends on the time of day.
    stored = game.stored(version)
    if entry.kind == "clock" or stored["command"]["type"] in ("fork", "import"):
        return False
    if not before.table.seeded and any(event["data"]["type"] == "dice-committed" for event in stored["events"]):
        return False  # The next seed is random.
    return not game.corrections_at(version, corrections_of(game.ruleset.id))


def stored_until(server, game, version):
    """A campaign whose rows are the release's up to a version."""
    table, system, campaign = game.states[version - 1].table, game.ruleset.id, secrets.token_hex(10)
    seats = [{"id": seat, "name": seat, "token": new_token()} for seat in table.seats]
    created = {"id": campaign, "system": system, "owner_token": new_token(), "seats": seats}
    keyring = Credentials(game.recorded.entries[version].seed).with_token(created["owner_token"], Grant(OWNER))
    for seat in seats:
        keyring = keyring.with_token(seat["token"], Grant(viewer_of(table.seats[seat["id"]])))
    rows, size = [], 0
    for number, kept in enumerate(game.recorded.entries[:version], 1):
        size += len(kept.text.encode()) + 1
        rows.append({"campaign": campaign, "version": number, "body": kept.text, "size": size, "keyring": None})
    rows[-1]["keyring"] = keyring.encoded()
    with server.sql() as sql:
        sql.execute(insert(campaigns).values((campaign, system, '""', game.stored(1)["time"], True)))
        sql.execute(insert(entries), rows)
    return Campaign(server, created)


def send(campaign, sender, command):
    holder = campaign.by_id(sender) if sender else campaign.owner
    match command:
        case {"type": "add-seat", "name": name, "role": role}:
            seat = ok(holder.request("POST", "/seats", json={"name": name, "role": role}), 201)
            campaign.seats[seat["id"]] = Holder(campaign, seat["id"], seat["token"])
        case {"type": "rename-seat", "seat": seat, "name": name}:
            ok(holder.request("PATCH", f"/seats/{seat}", json={"name": name}))
        case {"type": "remove-seat", "seat": seat}:
            ok(holder.request("DELETE", f"/seats/{seat}"), 204)
        case {"type": "replace-token", "read_only": True}:
            holder.mint(read_only=True)
        case {"type": "close"}:
            ok(holder.request("POST", "/close"))
        case _:
            ok(holder.post(command))


def play(server, game):
    """Gives the number of entries that were made by a request."""
    created = ok(server.http.post(f"/v1/{game.ruleset.id}/campaigns", json=game.recorded.request), 201)
    stretches = [(Campaign(server, created), [1])]
    for version in range(2, len(game.log) + 1):
        if can_be_repeated(game, version):
            if stretches[-1][1][-1] != version - 1:
                stretches.append((stored_until(server, game, version - 1), []))
            campaign, versions = stretches[-1]
            send(campaign, game.log[version - 1].seat, game.stored(version)["command"])
            versions.append(version)
    for campaign, versions in stretches:
        lines = campaign.archive().splitlines()
        for version in versions:
            old = game.stored(version)
            new = msgspec.json.decode(lines[version]) | {"time": old["time"]}
            assert game.entry_difference(old, new) is None, game.where(version)
    return sum(len(versions) for _, versions in stretches)


@pytest.mark.parametrize(("system", "name"), GAMES.items())
def test_a_recorded_game_is_played_again(sqlite_server, system, name):
    game = StoredGame(system, next(game for game in recordings.load(system).games if game.name == name))
    assert play(sqlite_server, game) >= 0.95 * len(game.log)
