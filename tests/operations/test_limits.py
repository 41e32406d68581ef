import itertools
import json
import re
import secrets
import socket
import sys
import time
from pathlib import Path

import httpx
import pytest

from tablelog_service import rate_limits
from tablelog_service.problems import RateLimited
from tests.support.client import SHEET, Holder, bearer, ok, refused
from tests.support.server import eventually

NEW = {"name": "A game", "seats": [{"name": "Keeper", "role": "gm"}]}


def until_limited(request):
    response = next(response for response in (request() for _ in range(500)) if response.status_code == 429)
    assert (refused(response)[1], response.headers["retry-after"]) == ("rate-limited", "1")
    return response.json()["detail"]


def test_a_limit_allows_its_burst_refills_at_its_rate_and_forgets_the_idlest(monkeypatch):
    now = 1000.0
    ticks = itertools.count()
    monkeypatch.setattr(time, "monotonic", lambda: now + next(ticks) * 1e-7)
    monkeypatch.setattr(rate_limits, "MAX_KEYS", 10)
    limits = rate_limits.RateLimits(50)

    def allowed(limit):
        for count in range(1000):
            try:
                limit.check("ada")
            except RateLimited:
                with pytest.raises(RateLimited):
                    limit.take("ada")
                return count
            limit.take("ada")
        return None

    every = (limits.requests, limits.creations, limits.failures, limits.key_guesses)
    assert list(map(allowed, every)) == [200, 100, 100, 50]
    now += 1.001
    assert list(map(allowed, every)) == [50, 5, 5, 1]
    for other in range(20):
        limits.requests.take(str(other))
    assert allowed(limits.requests) == 200


def test_each_token_address_and_key_guess_is_limited_by_name_and_stops_no_one_else(start_server, sqlite_url):
    server = start_server(sqlite_url, rate_limit=2, api_key="right")
    campaign = server.create()
    assert "one token's requests" in until_limited(lambda: campaign["Ada"].request("GET"))
    assert "failed authentication" in until_limited(lambda: Holder(campaign, None, "wrong").request("GET"))
    assert "new campaigns" in until_limited(
        lambda: server.http.post("/v1/cthulu/campaigns", json=NEW, headers=bearer("right"))
    )
    assert "wrong API keys" in until_limited(lambda: server.http.get("/v1/campaigns", headers=bearer("wrong")))
    assert refused(server.http.get("/v1/campaigns", headers=bearer("right"))) == (429, "rate-limited")
    campaign["Bram"].send("say", text="I am fine")


def test_a_full_campaign_refuses_play_and_can_still_be_closed_exported_and_imported(start_server, sqlite_url):
    server = start_server(sqlite_url, campaign_mib=1)
    campaign = server.create()
    replies = (campaign["Ada"].post({"type": "narrate", "text": "x" * 8000}) for _ in range(100))
    assert refused(next(reply for reply in replies if reply.status_code != 200)) == (409, "campaign-full")
    campaign["Ada"].mint()
    ok(campaign.owner.request("POST", "/close"))
    assert server.restore(campaign.archive()).version == campaign.version + 1


def until_full(send):
    """How many were accepted, and why the next was not."""
    accepted, reply = next((count, reply) for count in range(1000) if (reply := send()).is_error)
    assert refused(reply) == (409, "campaign-full")
    return accepted, reply.json()["detail"]


def test_no_seat_can_fill_a_log_for_the_others_or_against_its_own_removal(start_server, sqlite_url):
    server = start_server(sqlite_url, campaign_mib=2, cache_mib=0)
    full = server.create()
    for _ in range(50):
        full["Ada"].send("narrate", text="x" * 8000)
    server.settings["campaign_mib"] = 1
    server.restart()
    campaign = server.create()
    watcher, ada = campaign["Watcher"], campaign["Ada"]
    accepted, why = until_full(lambda: watcher.post({"type": "say", "text": "x" * 8000}))
    assert (accepted, why) == (41, "The campaign's log is nearly full, and what is left is kept for the other seats.")
    until_full(lambda: watcher.post({"type": "say", "text": "x"}))
    until_full(lambda: watcher.request("PATCH", f"/seats/{watcher.id}", json={"name": secrets.token_hex(4)}))
    minted, _ = until_full(lambda: watcher.request("POST", f"/seats/{watcher.id}/tokens", json={"read_only": True}))
    assert 10 < minted < 30

    full.owner.view()  # The cache drops the other, whose usage is then counted anew.
    assert watcher.refusal("say", text="x") == (409, "campaign-full")
    assert until_full(lambda: ada.post({"type": "narrate", "text": "x" * 2000}))[0] >= 9
    campaign["Bram"].send("create-character", sheet=SHEET)
    campaign["Keeper"].send("start-session")
    ok(campaign.owner.request("DELETE", f"/seats/{watcher.id}"), 204)

    assert "has reached its size limit" in until_full(lambda: full["Keeper"].post({"type": "start-session"}))[1]
    full["Ada"].mint()
    ok(full.owner.request("DELETE", f"/seats/{full['Ada'].id}"), 204)


def test_the_cache_is_bounded_and_what_it_drops_plays_and_streams_on(start_server, sqlite_url):
    server = start_server(sqlite_url, cache_mib=1)
    first = server.create()
    first["Ada"].send("create-character", sheet=SHEET)
    with first["Bram"].stream(after=2) as stream:
        for _ in range(150):
            server.create()
        assert 50 < server.metric("tablelog_cached_campaigns") < 130
        assert first["Keeper"].send("start-session")["version"] == next(stream)["entry"]["version"]
    assert server.metric("tablelog_cold_loads_total") >= 1


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's memory from /proc")
def test_readers_that_do_not_read_and_bodies_that_do_not_end_take_no_memory(start_server, sqlite_url):
    server = start_server(sqlite_url)
    campaign, address = server.create(), ("127.0.0.1", httpx.URL(server.url).port)
    headers = f"HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {campaign['Ada'].token}\r\n"

    def peak_mib():
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) // 1024

    stalled = [socket.create_connection(address) for _ in range(8)]
    for connection in stalled:
        connection.sendall(f"GET {campaign.path}/stream {headers}\r\n".encode())
    eventually(lambda: server.metric("tablelog_watchers") == 8)
    before = peak_mib()
    for _ in range(400):  # 25 MiB for each stream, 200 in all.
        campaign["Ada"].send("narrate", text="👻" * 8000)
    with socket.create_connection(address) as endless:
        endless.sendall(f"POST {campaign.path}/commands {headers}Content-Length: {10**12}\r\n\r\n".encode())
        assert endless.recv(100).startswith(b"HTTP/1.1 413")
        for _ in range(100):
            endless.sendall(bytes(2**20))
    assert peak_mib() - before < 50
    for connection in stalled:
        connection.close()


def test_logs_are_json_with_request_ids_and_hold_no_token_or_text_and_metrics_no_id(start_server, database_url):
    server = start_server(database_url, api_key="hush-hush")
    campaign = server.create(seed="secret seed")
    ada, reader = campaign["Ada"], campaign["Ada"].mint(read_only=True)
    ada.post({"type": "say", "text": "secret plan\nforged line"}, {"X-Request-Id": "from-the-proxy"})
    server.http.get(campaign.path, params={"token": reader.token}, headers={"X-Request-Id": ada.token})
    server.http.get(f"/v1/cthulu/campaigns/{ada.token}")
    last = server.http.get(f"/{ada.token}").headers["x-request-id"]
    eventually(lambda: last in server.log)

    lines = {line.get("request_id"): line for line in map(json.loads, server.log.splitlines())}
    said = {key: lines["from-the-proxy"][key] for key in ("operation", "system", "campaign", "status")}
    assert said == {"operation": "send_command", "system": "cthulu", "campaign": campaign.id, "status": 200}
    metrics = server.http.get("/metrics").text
    assert not [secret for secret in ("tl_", "hush", "secret") if secret in server.log + metrics]
    assert campaign.id not in metrics
