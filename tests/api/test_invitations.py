from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from tests.api.test_retries import everything_stored, keyed
from tests.support.client import Holder, happened, ok, refused
from tests.support.server import eventually


def invite(holder, **terms):
    return ok(holder.request("POST", "/invitations", json=terms), 201)


def join(campaign, code, name="Cleo", headers=None):
    return campaign.api.http.post(f"{campaign.path}/joins", json={"code": code, "name": name}, headers=headers)


def listed(holder):
    return holder.get("/invitations")["invitations"]


def at_once(send, count):
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(send, range(count)))


def test_a_gm_invites_and_the_guest_gets_a_seat_that_plays(campaign):
    keeper = campaign["Keeper"]
    made = invite(keeper, role="player", uses=2, expires_in=3_600)
    seat = ok(join(campaign, made["code"]), 201)
    entry = Holder(campaign, seat["id"], seat["token"]).send("roll-dice", dice="d6")
    assert (seat["name"], seat["role"], entry["seat"]) == ("Cleo", "player", seat["id"])
    terms = {"id": made["id"], "role": "player", "uses": 2, "expires_at": made["expires_at"]}
    assert listed(keeper) == listed(campaign.owner) == [terms | {"invited_by": keeper.id, "used": 1}]
    invited, joined = keeper.entries()[1:3]
    assert datetime.fromisoformat(made["expires_at"]) - datetime.fromisoformat(invited["time"]) == timedelta(hours=1)
    assert happened(joined) == [{"type": "seat-added", "seat": seat["id"], "name": "Cleo", "role": "player"}]
    assert campaign["Ada"].entries()[1]["events"] == []


def test_by_default_an_invitation_is_for_one_player_for_a_week(sqlite_server):
    made = ok(sqlite_server.create().owner.request("POST", "/invitations"), 201)
    days = (datetime.fromisoformat(made["expires_at"]) - datetime.now(UTC)) / timedelta(days=1)
    assert (made["role"], made["uses"], round(days)) == ("player", 1, 7)


def test_only_the_owner_invites_a_gm_and_players_invite_nobody(sqlite_server):
    campaign = sqlite_server.create()
    keeper, made = campaign["Keeper"], invite(campaign.owner, role="gm")
    assert refused(keeper.request("POST", "/invitations", json={"role": "gm"})) == (403, "wrong-role")
    assert refused(keeper.request("DELETE", f"/invitations/{made['id']}")) == (403, "wrong-role")
    assert refused(keeper.mint(read_only=True).request("POST", "/invitations")) == (403, "read-only-token")
    for name in ("Ada", "Watcher"):
        for method, path in (("POST", ""), ("GET", ""), ("DELETE", f"/{made['id']}")):
            assert refused(campaign[name].request(method, f"/invitations{path}")) == (403, "wrong-role")
    assert ok(join(campaign, made["code"]), 201)["role"] == "gm"


def test_a_code_that_is_used_up_withdrawn_or_expired_says_so_on_every_node(nodes):
    campaign = nodes[0].create()
    elsewhere, owner = campaign.via(nodes[1]), campaign.owner
    expiring, single, withdrawn = invite(owner, expires_in=1), invite(owner), invite(owner, uses=5)
    stays = ok(join(elsewhere, withdrawn["code"]), 201)
    ok(join(campaign, single["code"]), 201)
    ok(owner.request("DELETE", f"/invitations/{withdrawn['id']}"), 204)
    eventually(lambda: not listed(owner))
    version = campaign.version
    for made, code, cause in (
        (withdrawn, "wrong-code", "withdrawn"),
        (single, "invitation-ended", "used up"),
        (expiring, "invitation-ended", "expired at"),
    ):
        reply = join(elsewhere, made["code"])
        assert (refused(reply), cause in reply.json()["detail"]) == ((403, code), True)
    assert Holder(campaign, stays["id"], stays["token"]).view()["version"] == version
    assert refused(owner.request("DELETE", f"/invitations/{withdrawn['id']}")) == (404, "not-found")


def test_a_race_on_two_nodes_takes_no_more_seats_than_there_are_uses(nodes):
    campaign = nodes[0].create()
    code = invite(campaign.owner, uses=5)["code"]
    replies = at_once(lambda guest: join(campaign.via(nodes[guest % 2]), code, f"Guest {guest}"), 16)
    assert [refused(reply) for reply in replies if not reply.is_success] == [(403, "invitation-ended")] * 11
    seats = [reply.json() for reply in replies if reply.is_success]
    assert {Holder(campaign, None, seat["token"]).view()["you"]: seat["name"] for seat in seats} == {
        seat["id"]: seat["name"] for seat in campaign.owner.table()["seats"][4:]
    }


def test_a_refused_join_uses_nothing_up(server):
    campaign = server.create(seats={f"Seat {number}": "gm" for number in range(128)})
    code, key = invite(campaign.owner)["code"], keyed()
    assert refused(join(campaign, code, " ", key)) == (422, "invalid-request")
    assert refused(join(campaign, code, "Cleo", key)) == (409, "too-many")
    ok(campaign["Seat 9"].request("DELETE", f"/seats/{campaign['Seat 9'].id}"), 204)
    assert refused(join(campaign, code, "Cleo", key | {"If-Match": '"1"'})) == (412, "version-mismatch")
    ok(join(campaign, code, "Clio", key), 201)


def test_a_closed_campaign_takes_nobody(sqlite_server):
    campaign = sqlite_server.create()
    code = invite(campaign.owner)["code"]
    ok(campaign.owner.request("POST", "/close"))
    assert refused(join(campaign, code)) == refused(campaign.owner.request("POST", "/invitations")) == (409, "closed")
    assert listed(campaign.owner) == []


def test_retried_joins_take_one_seat_and_one_use_even_after_the_invitation_has_ended(nodes):
    campaign, key = nodes[0].create(), keyed()
    made = invite(campaign.owner)
    first, *others = at_once(lambda index: ok(join(campaign.via(nodes[index % 2]), made["code"], headers=key), 201), 8)
    assert (others, Holder(campaign, None, first["token"]).view()["version"]) == ([first] * 7, 3)
    ok(campaign.owner.request("DELETE", f"/invitations/{made['id']}"), 204)
    assert ok(join(campaign, made["code"].lower(), headers=key), 201) == first
    assert refused(join(campaign, made["code"], "Dev", key)) == (409, "key-reused")
    assert refused(join(campaign, "a stranger's guess", headers=key)) == (409, "key-reused")


def test_guests_who_pick_the_same_short_key_get_seats_of_their_own(sqlite_server):
    campaign = sqlite_server.create()
    code, key = invite(campaign.owner, uses=2)["code"], keyed(uuid4().hex[:19])
    assert len({ok(join(campaign, code, headers=key), 201)["id"] for _ in range(2)}) == 2


TYPINGS = [
    str.lower,
    lambda code: code.replace("-", ""),
    lambda code: code.replace("-", " ").title(),
    lambda code: code.replace("-", "\N{EN DASH}"),
    lambda code: code.replace("-", "\N{NO-BREAK SPACE}\N{NON-BREAKING HYPHEN}\N{SOFT HYPHEN}"),
    lambda code: f"\ufeff  {code}\u200b\r\n",
    lambda code: f"“`{code}`”.",
    lambda code: code.replace("0", "O").replace("1", "l"),
    lambda code: code.replace("0", "o").replace("1", "I"),
    lambda code: "".join(chr(ord(each) + 0xFEE0) for each in code),  # Full-width, from a Japanese keyboard.
]


def test_a_code_works_however_it_is_typed_or_pasted_but_not_with_a_character_wrong(sqlite_server):
    campaign = sqlite_server.create()
    codes = (invite(campaign.owner, uses=len(TYPINGS))["code"] for _ in range(128))
    code = next(each for each in codes if {"0", "1"} <= set(each))
    for wrong in (code[:-1], code + "7", code.replace("1", "7"), "---", "\0"):
        assert refused(join(campaign, wrong)) == (403, "wrong-code")
    assert [join(campaign, typed(code)).status_code for typed in TYPINGS] == [201] * len(TYPINGS)


def test_a_code_is_not_stored_logged_exported_or_good_for_a_copy(server, campaign):
    code = invite(campaign.owner, uses=9)["code"]
    ok(join(campaign, code, headers=keyed()), 201)
    kept = everything_stored(server) + server.log + campaign.archive().decode()
    assert [form for form in (code, code.replace("-", "")) if form in kept.upper()] == []
    for other in (campaign.fork(), server.restore(campaign.archive()), server.create()):
        assert (refused(join(other, code)), listed(other.owner)) == ((403, "wrong-code"), [])


@pytest.mark.parametrize(("method", "body"), [("DELETE", None), ("PATCH", {"role": "player"})])
def test_a_gm_who_goes_or_steps_down_takes_their_invitations_along(sqlite_server, method, body):
    campaign = sqlite_server.create()
    deputy = campaign.add_seat("Deputy", "gm")
    theirs, keepers = invite(deputy), invite(campaign["Keeper"])
    campaign.owner.request(method, f"/seats/{deputy.id}", json=body).raise_for_status()
    assert refused(join(campaign, theirs["code"])) == (403, "wrong-code")
    assert [each["id"] for each in listed(campaign.owner)] == [keepers["id"]]


def test_a_campaign_has_128_open_invitations_and_ended_ones_make_room(sqlite_server):
    campaign = sqlite_server.create()
    made = [invite(campaign.owner) for _ in range(128)]
    assert refused(campaign.owner.request("POST", "/invitations")) == (409, "too-many")
    ok(join(campaign, made[0]["code"]), 201)
    invite(campaign.owner)
    assert refused(join(campaign, made[0]["code"])) == (403, "invitation-ended")


def test_forty_join_at_once_from_one_address_with_typos_but_guessing_is_stopped(start_server, sqlite_url):
    server = start_server(sqlite_url, rate_limit=50)
    campaign, next_door = server.create("in-nomine"), server.create()
    code = invite(campaign.owner, uses=41)["code"]

    def guest(number):
        return [join(campaign, typed, f"Guest {number}").status_code for typed in (code[1:], code[:-1], code)]

    assert at_once(guest, 40) == [[403, 403, 201]] * 40
    guesses = at_once(lambda _: join(campaign, uuid4().hex), 80)
    assert {refused(reply) for reply in guesses} == {(403, "wrong-code"), (429, "rate-limited")}

    def right_code_is_stopped_too():
        while join(campaign, uuid4().hex).status_code != 429:
            pass
        return join(campaign, code).status_code == 429  # Unless the limit eased just in between.

    eventually(right_code_is_stopped_too)
    ok(join(next_door, invite(next_door.owner)["code"]), 201)
    assert campaign["Ada"].view()
