import os
import sys
from itertools import accumulate, pairwise
from subprocess import PIPE, Popen

import httpx
import pytest
from sqlalchemy import update
from standardwebhooks import Webhook, WebhookVerificationError

from tablelog_service.hosting.dispatcher import CONNECTIONS, next_limit
from tablelog_service.hosting.outbox import DOWN_AFTER
from tablelog_service.hosting.webhooks import MAX_WEBHOOKS
from tablelog_service.store.schema import webhooks
from tests.hosting.hosts import KEY, Host
from tests.support.client import bearer, ok, refused
from tests.support.postgres import free_port
from tests.support.receiver import self_signed
from tests.support.server import ROOT, eventually


def settled(host, webhook):
    eventually(lambda: host.state(webhook)["pending"] == 0)


def news(receiver, campaign, kind):
    """By version. Other tests' campaigns may still be playing by their deadlines."""
    bodies = [post.json for post in receiver.posts if post.json["data"]["campaign"] == campaign.id]
    return sorted((body for body in bodies if body["type"] == kind), key=lambda body: body["data"]["version"])


def test_notifications_are_signed_and_hold_no_word_of_the_game(host, start_receiver):
    receiver, only_endings = start_receiver(), start_receiver()
    webhook, other = host.register(receiver), host.register(only_endings, "campaign.ended")
    campaign = host.create().ask_ada()
    campaign["Bram"].send("say", text="Nobody is newly awaited.")
    ok(campaign.owner.request("POST", "/close"))
    campaign.owner.mint(read_only=True)
    settled(host, webhook), settled(host, other)

    times = {entry["version"]: entry["time"] for entry in campaign.owner.entries()}

    def body(kind, version, name=None):
        seat = {"seat": campaign[name].id, "external_id": host.person(name)} if name else {}
        data = {"campaign": campaign.id, "system": "cthulu", "version": version, **seat}
        return {"type": kind, "timestamp": times[version], "data": data}

    assert news(receiver, campaign, "seat.awaited") == [
        body("seat.awaited", 1, "Keeper"),
        body("seat.awaited", 4, "Ada"),
    ]
    assert news(receiver, campaign, "entry.appended")[-1] == body("entry.appended", 7)
    assert news(receiver, campaign, "campaign.ended") == [body("campaign.ended", 6)]
    assert [post.json for post in only_endings.posts] == [body("campaign.ended", 6)]
    assert len({post.id for post in receiver.posts}) == len(receiver.posts)
    for post in receiver.posts:
        assert Webhook(webhook["secret"]).verify(post.body, post.headers) == post.json
        with pytest.raises(WebhookVerificationError):
            Webhook(other["secret"]).verify(post.body, post.headers)
    assert webhook["secret"] not in str(host.webhooks()) + host.server.log


def test_a_failed_notification_comes_again_the_same_after_growing_waits(host, start_receiver):
    campaign, receiver = host.create(), start_receiver(500)
    webhook = host.register(receiver, "entry.appended")
    campaign["Ada"].send("say", text="One.")

    def tries():
        return [post for post in receiver.posts if post.json["data"] == {**about, "version": 2}]

    about = {"campaign": campaign.id, "system": "cthulu"}
    eventually(tries)
    campaign["Ada"].send("say", text="Two, which must not take its place.")
    eventually(lambda: len(tries()) == 2)
    state = host.state(webhook)
    assert (state["state"], state["last_error"], state["last_success_at"]) == ("failing", "HTTP 500", None)
    assert state["pending"] >= 2
    receiver.status = 204
    settled(host, webhook)
    assert len({(post.id, post.body) for post in tries()}) == 1
    first, second = (later.time - earlier.time for earlier, later in pairwise(tries()))
    assert (first >= 1, second >= 2) == (True, True)
    assert eventually(lambda: (state := host.state(webhook))["state"] == "ok" and state)["failures"] == 0


def test_a_receiver_that_hangs_holds_up_neither_play_nor_another(host, start_receiver):
    hung, quick = start_receiver(), start_receiver()
    hung.answering.clear()
    stuck, fine = host.register(hung, "seat.awaited"), host.register(quick, "seat.awaited")
    campaigns = [host.create() for _ in range(CONNECTIONS + 2)]
    settled(host, fine)
    eventually(lambda: len(hung.posts) == CONNECTIONS)
    assert all(news(quick, campaign, "seat.awaited") for campaign in campaigns)
    assert (host.state(stuck)["pending"] >= len(campaigns), host.state(stuck)["failures"]) == (True, 0)
    hung.answering.set()
    settled(host, stuck)
    assert [len(news(hung, campaign, "seat.awaited")) for campaign in campaigns] == [1] * len(campaigns)


def test_a_busy_node_sends_fewer_but_never_none():
    assert list(accumulate([1, 1, 1, 1, 0.3, 0.3, 0.3], next_limit, initial=256)) == [256, 64, 16, 8, 8, 32, 128, 256]


def test_a_receiver_that_is_down_is_tried_with_one_notification_at_a_time(host, start_receiver):
    receiver = start_receiver()
    receiver.answering.clear()
    webhook, witness = host.register(receiver, "seat.awaited"), host.register(start_receiver(), "seat.awaited")
    with host.server.sql() as sql:
        sql.execute(update(webhooks).where(webhooks.c.id == webhook["id"]).values(failures=DOWN_AFTER))
    for _ in range(2):
        host.create(), host.create()
        settled(host, witness)
    assert len(eventually(lambda: receiver.posts)) == 1
    receiver.answering.set()
    settled(host, webhook)
    assert len(receiver.posts) >= 4


def test_a_redirect_is_a_failure_and_is_not_followed(host, start_receiver):
    moved, target = start_receiver(307), start_receiver()
    moved.reply_headers = {"Location": target.url}
    webhook = host.register(moved)
    host.create()
    assert eventually(lambda: host.state(webhook)["last_error"]) == "HTTP 307"
    assert target.posts == []
    assert host.server.metric('tablelog_webhook_attempts_total{outcome="failed"}') >= 1


def test_only_the_api_key_manages_webhooks_and_a_deleted_one_gets_nothing(host, start_receiver):
    gone, kept, campaign = start_receiver(), start_receiver(), host.create()
    path = f"/v1/webhooks/{host.register(gone)['id']}"
    for method, where in (("POST", "/v1/webhooks"), ("GET", "/v1/webhooks"), ("DELETE", path)):
        reply = host.server.http.request(method, where, headers=bearer(campaign.owner.token))
        assert refused(reply) == (401, "wrong-token")
    assert refused(host.request("POST", "/v1/webhooks", json={"url": gone.url, "types": ["turn"]}))[0] == 422
    ok(host.request("DELETE", path), 204)
    assert refused(host.request("DELETE", path)) == refused(host.request("DELETE", path + "%00")) == (404, "not-found")
    webhook = host.register(kept)
    campaign["Ada"].send("say", text="Hello.")
    settled(host, webhook)
    assert [len(news(each, campaign, "entry.appended")) for each in (gone, kept)] == [0, 1]

    for _ in range(MAX_WEBHOOKS - 1):
        host.register(kept, "campaign.ended")
    assert refused(host.request("POST", "/v1/webhooks", json={"url": kept.url})) == (409, "too-many")


def test_only_listed_hosts_are_called_and_never_through_a_proxy(start_receiver, start_server, sqlite_url, monkeypatch):
    listed, unlisted, proxy = start_receiver(), start_receiver(), start_receiver()
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
        monkeypatch.setenv(name, proxy.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    host = Host(start_server(sqlite_url, api_key=KEY, webhook_hosts=f"127.0.0.1:{listed.server_port}"))
    assert refused(host.request("POST", "/v1/webhooks", json={"url": unlisted.url})) == (409, "url-not-allowed")
    blocked = host.register(listed)
    with host.server.sql() as sql:  # As if it had been registered under an earlier setting.
        sql.execute(update(webhooks).values(url=unlisted.url))
    webhook = host.register(listed)
    host.create()
    settled(host, webhook)
    assert (len(listed.posts), unlisted.posts, proxy.posts) == (2, [], [])
    assert (host.state(blocked)["state"], host.state(blocked)["pending"]) == ("blocked", 2)


def test_https_goes_only_to_a_trusted_certificate(start_receiver, start_server, sqlite_url, tmp_path, monkeypatch):
    trusted, stranger = (start_receiver(certificate=self_signed(tmp_path / name)) for name in ("ours", "theirs"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ours"))
    host = Host(start_server(sqlite_url, api_key=KEY, webhook_hosts="127.0.0.1"))
    delivered, failed = host.register(trusted), host.register(stranger)
    host.create()
    settled(host, delivered)
    eventually(lambda: host.state(failed)["last_error"] == "TLS failed")
    assert (len(trusted.posts), stranger.posts) == (2, [])


def test_nodes_share_the_work_and_finish_that_of_one_that_is_killed(host, start_receiver, start_server):
    doomed, receiver = start_server(host.server.database, api_key=KEY, webhook_hosts="127.0.0.1"), start_receiver()
    receiver.answering.clear()
    webhook, campaigns = host.register(receiver, "seat.awaited"), []

    def both_nodes_are_sending():
        campaigns.append(Host(doomed).create())
        return len(receiver.posts) > CONNECTIONS

    eventually(both_nodes_are_sending)
    asked = campaigns[0].ask_ada()
    doomed.kill()
    assert host.awaited(asked) == [asked["Ada"].id]
    receiver.answering.set()
    settled(host, webhook)
    assert all(news(receiver, campaign, "seat.awaited") for campaign in campaigns)
    assert news(receiver, asked, "seat.awaited")[-1]["data"]["seat"] == asked["Ada"].id
    sent_twice = len(receiver.posts) - len({post.id for post in receiver.posts})
    assert 0 < sent_twice <= CONNECTIONS
    assert len({post.id for post in receiver.posts}) == len({post.body for post in receiver.posts})


@pytest.mark.parametrize("hosting_server", ["sqlite"], indirect=True)
def test_the_example_tells_each_person_through_apprise(host, start_receiver, tmp_path):
    chat, port = start_receiver(500), free_port()
    (tmp_path / "people.toml").write_text(f'"{host.person("Ada")}" = "json://127.0.0.1:{chat.server_port}/ada"')
    campaign = host.create(metadata={"link": "See the thread."})
    webhook = ok(host.request("POST", "/v1/webhooks", json={"url": f"http://127.0.0.1:{port}"}), 201)
    settings = {"TABLELOG_URL": host.server.url, "TABLELOG_API_KEY": KEY, "WEBHOOK_SECRET": webhook["secret"]}
    command = [sys.executable, ROOT / "examples/notifier/notifier.py", tmp_path / "people.toml", str(port)]
    with Popen(command, env={"PATH": os.defpath, **settings}, stdout=PIPE) as notifier:
        try:
            assert b"Listening" in notifier.stdout.readline()
            assert httpx.post(f"http://127.0.0.1:{port}", json={}, trust_env=False).status_code == 401
            campaign.ask_ada()
            eventually(lambda: chat.posts)
            chat.status = 200
            settled(host, webhook)
        finally:
            notifier.kill()
    told = [(post.path, post.json["title"], post.json["message"]) for post in chat.posts]
    assert told == [("/ada", "Your turn", "The Innsmouth Job waits for you. See the thread.")] * 2
