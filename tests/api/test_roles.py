"""Leaving, renaming and changing a role. The conformance suite plays on after them in every game."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablelog_domain.systems import SYSTEMS
from tests.support.client import happened, ok, refused
from tests.support.server import eventually, until_closed


def change(caller, seat, **body):
    return caller.request("PATCH", f"/seats/{seat.id}", json=body)


def give_role(seat, role):
    assert ok(change(seat.campaign.owner, seat, role=role))["role"] == role


@pytest.fixture
def campaign(sqlite_server):
    return sqlite_server.create()


@pytest.mark.parametrize("name", ["Ada", "Watcher", "Deputy"])
def test_a_seat_renames_and_removes_itself_and_nobody_else(campaign, name):
    campaign.add_seat("Deputy", "gm")
    seat, bram = campaign[name], campaign["Bram"]
    assert refused(change(seat, bram, name="Fool")) == (403, "wrong-role")
    assert refused(seat.request("DELETE", f"/seats/{bram.id}")) == (403, "wrong-role")
    assert refused(change(seat.mint(read_only=True), seat, name="Zed")) == (403, "read-only-token")
    assert ok(change(seat, seat, name="Zed"))["name"] == "Zed"
    ok(seat.request("DELETE", f"/seats/{seat.id}"), 204)
    assert refused(seat.request("GET")) == (401, "wrong-token")
    assert [(entry["seat"], entry["events"][0]["text"]) for entry in bram.entries()[-2:]] == [
        (seat.id, f"{name} is now called Zed."),
        (seat.id, "Zed leaves the table."),
    ]
    assert campaign.api.restore(campaign.archive()).owner.get("/audit")["ok"]


def test_only_the_owner_changes_a_role_and_the_last_gm_keeps_it(campaign):
    ada, keeper, owner = campaign["Ada"], campaign["Keeper"], campaign.owner
    for caller, seat, role in ((ada, ada, "gm"), (ada, ada, "spectator"), (keeper, ada, "gm")):
        assert refused(change(caller, seat, name="Boss", role=role)) == (403, "wrong-role")
    assert refused(change(owner, keeper, name="Ex", role="player")) == (409, "needs-gm")
    assert refused(keeper.request("DELETE", f"/seats/{keeper.id}")) == (409, "needs-gm")
    assert (ok(change(owner, ada)), campaign.version) == (ok(change(ada, ada, role="player")), 1)
    ok(change(owner, ada, name="Boss", role="gm"))
    assert happened(keeper.entries()[1]) == [
        {"type": "seat-renamed", "seat": ada.id, "name": "Boss", "former_name": "Ada"},
        {"type": "seat-role-changed", "seat": ada.id, "role": "gm", "former_role": "player"},
    ]
    give_role(keeper, "player")
    assert keeper.refusal("start-session") == (403, "wrong-role")
    ada.send("start-session")
    for copy in (campaign.fork(), campaign.api.restore(campaign.archive())):
        assert [seat["role"] for seat in copy.created["seats"][:2]] == ["player", "gm"]


def test_two_gms_who_step_down_at_once_on_two_nodes_leave_one(nodes):
    campaign = nodes[0].create(seats={"Keeper": "gm", "Deputy": "gm"})
    owners = [campaign.via(node).owner for node in nodes]
    with ThreadPoolExecutor(2) as threads:
        replies = threads.map(lambda owner, gm: change(owner, gm, role="player"), owners, campaign.seats.values())
    assert sorted(reply.status_code for reply in replies) == [200, 409]


def secrets_in(reader):
    """Which secrets the log, its search and the chronicle give this token. They must agree."""
    with reader.stream() as stream:
        streamed = stream.take(len(reader.entries()))
    sources = reader.entries(), streamed, reader.get("/chronicle", format="json"), reader.get("/entries", q="-")
    found = [
        {secret for secret in ("gm-roll", "own-roll", "to-her", "to-gm") if secret in str(each)} for each in sources
    ]
    assert found == [found[0]] * 4
    return found[0]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_seat_sees_the_past_as_its_present_role_does_with_both_its_tokens(sqlite_server, system):
    campaign = sqlite_server.create(system)
    ada, bram, keeper = campaign["Ada"], campaign["Bram"], campaign["Keeper"]
    reader = ada.mint(read_only=True)
    keeper.send("roll-dice", dice="d6 # gm-roll", visibility="blind")
    ada.send("roll-dice", dice="d6 # own-roll", visibility="private")
    bram.send("say", text="to-her", to=[ada.id])
    bram.send("say", text="to-gm", to=[keeper.id])
    for role, more in (("gm", {"gm-roll"}), ("spectator", set()), ("player", set())):
        give_role(ada, role)
        assert secrets_in(ada) == secrets_in(reader) == {"own-roll", "to-her", *more}
        assert secrets_in(campaign.add_seat(f"New {role}", role)) == (more and {"gm-roll", "own-roll"})


def test_a_player_who_now_only_watches_stays_in_the_statistics(campaign):
    campaign["Ada"].send("roll-dice", dice="d6")
    give_role(campaign["Ada"], "spectator")
    assert [seat["name"] for seat in campaign["Bram"].get("/stats")["seats"]] == ["Keeper", "Ada", "Bram"]


def test_an_earlier_view_has_the_earlier_role_and_the_present_roles_secrets(campaign):
    ada = campaign["Ada"]
    version = campaign["Keeper"].send("prepare-creature", creature="ghoul", name="Old Marsh")["version"]
    for role, knows in (("gm", True), ("player", False)):
        give_role(ada, role)
        view = ada.view(at=version)
        assert (view["table"]["seats"][1]["role"], "Old Marsh" in str(view)) == ("player", knows)


def test_an_open_stream_and_a_long_poll_on_another_node_follow_the_role(nodes):
    campaign = nodes[0].create(seats={"Keeper": "gm", "Deputy": "gm"})
    keeper, deputy = campaign["Keeper"], campaign.via(nodes[1])["Deputy"]
    keeper.send("prepare-creature", creature="ghoul", name="Old Marsh")
    with deputy.mint(read_only=True).stream(after=3, include="view") as stream, ThreadPoolExecutor(1) as threads:
        for role, knows in (("player", False), ("gm", True), ("spectator", False)):
            poll = threads.submit(deputy.get, "/entries", after=campaign.version, type="dice-rolled", wait=30)
            give_role(campaign["Deputy"], role)
            assert ("Old Marsh" in str(next(stream)["view"])) == knows
            blind, public = (keeper.send("roll-dice", dice="d6", visibility=each) for each in ("blind", "public"))
            assert [bool(update["entry"]["events"]) for update in stream.take(2)] == [knows, True]
            assert poll.result()["entries"][0]["version"] == (blind if knows else public)["version"]


def test_a_command_whose_body_is_held_back_is_answered_for_the_role_that_it_lands_in(sqlite_server, campaign):
    deputy, body = campaign.add_seat("Deputy", "gm"), json.dumps({"type": "say", "text": "Still here"})
    with sqlite_server.socket() as connection:
        connection.sendall(
            f"POST {campaign.path}/commands?include=view HTTP/1.1\r\nHost: here\r\nConnection: close\r\n"
            f"Authorization: Bearer {deputy.token}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
        )
        deputy.view()
        give_role(deputy, "player")
        campaign["Keeper"].send("prepare-creature", creature="ghoul", name="Old Marsh")
        connection.sendall(body.encode())
        reply = until_closed(connection).decode()
    assert ("Still here" in reply, "Old Marsh" in reply) == (True, False)


@pytest.mark.parametrize("role", ["gm", "spectator"])
def test_a_former_players_prompt_is_skipped_and_its_hero_handed_over(campaign, role):
    campaign.ask_ada()
    ada, keeper, prompt = campaign["Ada"], campaign["Keeper"], campaign["Ada"].prompt
    (hero,) = ada.game()["characters"]
    give_role(ada, role)
    assert (ada.prompt, ada.actions("pass")) == (prompt, [])
    assert happened((ada if role == "gm" else keeper).send("skip-seat", prompt=prompt, seat=ada.id), "actions-passed")
    keeper.send("hand-over", character=hero["id"], seat=campaign["Bram"].id, reason="Ada has stopped playing")
    assert keeper.game()["characters"][0]["seat"] == campaign["Bram"].id


def test_a_player_again_finds_the_hero_and_the_prompt_waiting(campaign):
    ada = campaign.ask_ada()["Ada"]
    before = ada.game(), ada.actions("pass")
    for role in ("spectator", "gm", "player"):
        give_role(ada, role)
    assert (ada.game(), ada.actions("pass")) == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [({"type": "set-pace", "pace": "brisk"}, "removed"), ({"type": "set-deadline", "seconds": 1}, "deadline")],
)
def test_a_brisk_table_or_a_deadline_answers_for_a_former_player(campaign, command, cause):
    ada, keeper = campaign.ask_ada()["Ada"], campaign["Keeper"]
    give_role(ada, "spectator")
    ok(keeper.post(command))
    skips = eventually(lambda: [skip for entry in keeper.entries() for skip in happened(entry, "seat-skipped")])
    assert (skips[0]["seat"], skips[0]["cause"]) == (ada.id, cause)
    keeper.post({"type": "set-deadline", "seconds": None})


def test_orders_absence_and_proposals_end_and_a_spectators_consent_is_not_waited_for(campaign):
    ada, bram, keeper = campaign["Ada"], campaign["Bram"], campaign["Keeper"]
    ada.send("set-standing-order", step="initiative", ask="never")
    ada.send("set-away", away=True)
    ada.send("reveal-dice")
    give_role(ada, "spectator")
    table = ada.table()
    assert (table["standing_orders"], table["proposals"], table["seats"][1]["away"]) == ([], [], False)
    keeper.send("reveal-dice")
    give_role(bram, "spectator")
    assert happened(keeper.entries()[-1], "dice-revealed")
