"""`Idempotency-Key` on the routes that give out tokens."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import uuid4

import pytest
from sqlalchemy import func, select, update

from tablelog_service.store.database import Database
from tablelog_service.store.retries import Retries
from tablelog_service.store.schema import campaigns, metadata, retries
from tablelog_service.store.store import Store
from tests.support.client import Campaign, Holder, bearer, ok, refused

ROUTES = ["create", "fork", "import", "seat", "seat's token", "own token", "owner's token"]
GM = {"name": "Keeper", "role": "gm"}


def keyed(key=None):
    return {"Idempotency-Key": key or str(uuid4())}


def sender(campaign, route):
    """Sends one request any number of times. With `other`, its body differs."""
    owner, ada, key = campaign.owner, campaign["Ada"], keyed()
    archives = [campaign.archive(), gzip.compress(campaign.archive())]

    def send(api=campaign.api, other=False):
        name = f"{campaign.id} {other}"
        path, token, body = {
            "create": ("/v1/mu/campaigns", api.api_key, {"name": name, "seats": [GM]}),
            "fork": (f"{campaign.path}/forks", owner.token, {"name": name}),
            "import": ("/v1/archives", api.api_key, None),
            "seat": (f"{campaign.path}/seats", owner.token, {"name": name, "role": "player"}),
            "seat's token": (f"{campaign.path}/seats/{ada.id}/tokens", owner.token, {"read_only": other}),
            "own token": (f"{campaign.path}/seats/{ada.id}/tokens", ada.token, {"read_only": other}),
            "owner's token": (f"{campaign.path}/owner/tokens", owner.token, {"read_only": other}),
        }[route]
        return api.http.post(path, json=body, content=None if body else archives[other], headers=bearer(token) | key)

    return send


def holders(campaign, reply):
    if "owner_token" not in reply:
        return [Holder(campaign, reply.get("id"), reply["token"])]
    made = Campaign(campaign.api, reply)
    return [made.owner, *made.seats.values()]


def count_campaigns(server):
    with server.sql() as sql:
        return sql.scalar(select(func.count()).select_from(campaigns))


def everything_stored(server):
    with server.sql() as sql:
        return repr([sql.execute(select(table)).all() for table in metadata.sorted_tables])


@pytest.mark.parametrize("route", ROUTES)
def test_a_retry_on_any_node_gets_the_first_reply_and_another_body_is_refused(nodes, route):
    campaign = nodes[0].create()
    send = sender(campaign, route)
    first = send()
    made, version = count_campaigns(nodes[0]), campaign["Keeper"].send("say", text="Play goes on")["version"]
    for node in nodes:
        again = send(node)
        assert (ok(again, 201), again.headers.get("location")) == (ok(first, 201), first.headers.get("location"))
        assert refused(send(node, other=True)) == (409, "key-reused")
    assert (count_campaigns(nodes[0]), campaign["Keeper"].view()["version"]) == (made, version)
    stored = everything_stored(nodes[0])
    for holder in holders(campaign.via(nodes[1]), first.json()):
        assert holder.request("GET").status_code == 200
        assert holder.token.removeprefix("tl_") not in stored
    assert first.request.headers["idempotency-key"] not in stored


@pytest.mark.parametrize("route", ROUTES)
def test_retries_that_race_on_two_nodes_do_it_once(nodes, route):
    campaign = nodes[0].create()
    send, before = sender(campaign, route), count_campaigns(nodes[0])
    with ThreadPoolExecutor(8) as threads:
        first, *others = [ok(reply, 201) for reply in threads.map(send, nodes * 4)]
    assert others == [first] * 7
    assert all(holder.view() for holder in holders(campaign, first))
    assert count_campaigns(nodes[0]) - before + campaign["Keeper"].view()["version"] - 1 == 1


@pytest.mark.parametrize("route", ["create", "seat", "seat's token"])
def test_of_two_bodies_that_race_under_one_key_one_wins_for_good(nodes, route):
    campaign = nodes[0].create()
    send, bodies = sender(campaign, route), [False, False, True, True] * 2
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(send, nodes * 4, bodies))
    won = bodies[[reply.status_code for reply in replies].index(201)]
    assert [reply.status_code for reply in replies] == [201 if body == won else 409 for body in bodies]
    assert {reply.text for reply in replies if reply.is_success} == {send(other=won).text}
    assert all(holder.view() for holder in holders(campaign, send(other=won).json()))


def test_a_retried_creation_shows_the_campaign_as_it_was_made_and_revives_no_token(campaign):
    send = sender(campaign, "create")
    made = Campaign(campaign.api, ok(send(), 201))
    made.add_seat("Cleo")
    new = made["Keeper"].mint()
    assert ok(send(), 201) == made.created
    assert (refused(made["Keeper"].request("GET")), new.view()["version"]) == ((401, "wrong-token"), 3)
    ok(made.owner.request("DELETE"), 204)
    assert ok(send(), 201)["id"] != made.id


def test_an_ended_token_can_only_repeat_the_request_that_ended_it(campaign):
    owner, key = campaign.owner, keyed()
    earlier = [("/seats", GM), ("/forks", {}), (f"/seats/{campaign['Ada'].id}/tokens", {})]
    earlier = [(path, body, key) for path, body in earlier] + [("/owner/tokens", {"read_only": True}, keyed())]
    for path, body, headers in earlier:
        ok(owner.request("POST", path, headers, json=body), 201)
    new = ok(owner.request("POST", "/owner/tokens", key), 201)
    for path, body, headers in [*earlier, ("/owner/tokens", {}, keyed()), ("/owner/tokens", {}, {})]:
        assert refused(owner.request("POST", path, headers, json=body)) == (401, "wrong-token")
    assert refused(Holder(campaign, None, "tl_guess").request("POST", "/owner/tokens", key)) == (401, "wrong-token")
    assert ok(owner.request("POST", "/owner/tokens", key, json={"read_only": False}), 201) == new


def test_a_key_is_its_callers_own(campaign):
    path, key = f"/seats/{campaign['Ada'].id}/tokens", keyed("1")
    tokens = [campaign[name].request("POST", path, key, json={"read_only": True}) for name in ("Ada", "Ada", "Bram")]
    assert (ok(tokens[0], 201), refused(tokens[2])) == (ok(tokens[1], 201), (403, "wrong-role"))
    assert ok(campaign.owner.request("POST", path, key, json={"read_only": True}), 201) != tokens[0].json()


def test_with_no_credentials_a_short_key_counts_for_nothing(sqlite_server, start_server, sqlite_url):
    def ids(server, key, token=None):
        body, headers = {"name": "Twice", "seats": [GM]}, keyed(key) | bearer(token)
        return {ok(server.http.post("/v1/mu/campaigns", json=body, headers=headers), 201)["id"] for _ in range(2)}

    key = uuid4().hex
    assert [len(ids(sqlite_server, each)) for each in (key[:19], f'"{key[:19]}"', key[:20])] == [2, 2, 1]
    assert ids(sqlite_server, f'"{key}"') == ids(sqlite_server, key)
    assert len(ids(sqlite_server, "1", "a key that this server never asked for")) == 2
    locked = start_server(sqlite_url, api_key="the key to this server")
    assert len(ids(locked, "1", locked.api_key)) == 1


def test_a_refused_request_leaves_its_key_free(server, campaign):
    key = keyed()
    no_gm = {"name": "Again", "seats": [{"name": "Ada", "role": "player"}]}
    assert refused(server.http.post("/v1/mu/campaigns", json=no_gm, headers=key)) == (409, "needs-gm")
    ok(server.http.post("/v1/mu/campaigns", json=no_gm | {"seats": [GM]}, headers=key), 201)
    assert refused(campaign.owner.request("POST", "/forks", key, json={"at": 9})) == (404, "unknown-version")
    ok(campaign.owner.request("POST", "/forks", key, json={"at": 1}), 201)
    assert refused(campaign.owner.request("POST", "/seats", keyed("k" * 256), json=GM)) == (422, "invalid-request")


@pytest.mark.parametrize("path", ["/seats", "/forks", "/owner/tokens"])
def test_a_retry_is_not_held_to_the_version_that_it_has_passed(campaign, path):
    headers, body = keyed() | {"If-Match": '"1"'}, GM if path == "/seats" else {}
    first = ok(campaign.owner.request("POST", path, headers, json=body), 201)
    campaign["Ada"].send("say", text="Play goes on")
    assert ok(campaign.owner.request("POST", path, headers, json=body), 201) == first
    assert campaign.owner.request("POST", path, headers | keyed(), json=body).status_code in (401, 412)


def test_a_key_is_forgotten_after_ten_minutes(server, campaign):
    def age(seconds):
        with server.sql() as sql:
            sql.execute(update(retries).values(expires_at=retries.c.expires_at - seconds * 10**6))

    sends = [sender(campaign, route) for route in ("create", "seat", "own token")]
    first = [ok(send(), 201) for send in sends]
    age(540)
    assert [ok(send(), 201) for send in sends] == first
    age(60)
    assert [ok(send(), 201)["id"] == old["id"] for send, old in zip(sends[:2], first, strict=False)] == [False, False]
    assert refused(sends[2]()) == (401, "wrong-token")
    with closing(Database(server.database)) as database:
        Retries(Store(database)).sweep()
        assert len(database.read(select(retries))) == 2
