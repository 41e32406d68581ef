"""What a host stores beside the logs: how it is put into a database to be frozen, and how it must work afterwards.

Much of it lasts only minutes or days. So the server that opens it has its clock set to just after it was frozen.
"""

import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

from sqlalchemy import text
from standardwebhooks import Webhook

from tablelog_service.store.database import Database
from tests.hosting.hosts import KEY, Host
from tests.support.client import TABLE, Campaign, Holder, happened, ok
from tests.support.receiver import Receiver
from tests.support.server import eventually

DEADLINE = timedelta(minutes=2)
NEW_CAMPAIGN = {
    "name": "Dagon’s “Job”",
    "seats": [{"name": name, "role": role, "external_id": f"forum:{name}"} for name, role in TABLE.items()],
    "metadata": {"guild": "Zoë’s", "season": 3},
}


def _create(server):
    headers = {"Authorization": f"Bearer {KEY}", "Idempotency-Key": "the key of a frozen campaign"}
    return ok(server.http.post("/v1/cthulu/campaigns", json=NEW_CAMPAIGN, headers=headers), 201)


def _read(holder):
    entries = holder.entries()
    return {"you": holder.view()["you"], "events": [[each["type"] for each in happened(entry)] for entry in entries]}


def stage(server):
    """Leaves a campaign that waits for Ada, and a webhook whose receiver is down. Stop the server soon after."""
    host = Host(server)
    with Receiver(503) as receiver:
        webhook = host.register(receiver)
        campaign = Campaign(server, _create(server)).ask_ada()
        campaign["Keeper"].send("say", text="For your ears only.", to=[campaign["Ada"].id])
        invitation = ok(campaign["Keeper"].request("POST", "/invitations", json={"uses": 2}), 201)
        ok(server.http.post(f"{campaign.path}/joins", json={"code": invitation["code"], "name": "Cleo"}), 201)
        last = campaign["Keeper"].send("set-deadline", seconds=DEADLINE.seconds)["version"]
        shares = [
            campaign.share("public", until=last),
            campaign.share("gm", until=3),
            campaign.share(campaign["Ada"].id, until=last),
            campaign.share(campaign["Ada"].id, whispers=True),
        ]
        eventually(lambda: host.state(webhook)["failures"])
        kept = {
            "time": datetime.now(UTC).isoformat(),
            "created": campaign.created,
            "version": last,
            "code": invitation["code"],
            "shares": {share.token: _read(share) for share in shares},
            "webhook": webhook,
        }
        server.kill()
    return kept


def serve_at(time):
    """The command of a server whose clock starts at that time."""
    program = f"import time_machine; time_machine.travel({time.timestamp()}).start()"
    return sys.executable, "-c", f"{program}; from tablelog_service.cli import main; main()", "serve"


def reopened(start_server, url, kept, receiver):
    """A server that starts just after the deadline. The frozen receiver's port could be anyone's by now."""
    with closing(Database(url)) as database:
        database.write(text("UPDATE webhooks SET url = :url"), {"url": receiver.url})
    command = serve_at(datetime.fromisoformat(kept["time"]) + DEADLINE + timedelta(seconds=1))
    return start_server(url, command=command, api_key=KEY, webhook_hosts=receiver.url.removeprefix("http://"))


def assert_the_deadline_fires_unwatched(server, kept):
    newer = text("SELECT body FROM entries WHERE campaign = :id AND version > :version ORDER BY version")
    with server.sql() as sql:
        fired = eventually(lambda: sql.scalar(newer, {"id": kept["created"]["id"], "version": kept["version"]}))
    assert '"cause":"deadline"' in fired


def assert_the_backlog_is_delivered(server, kept, receiver):
    host, webhook = Host(server), kept["webhook"]
    eventually(lambda: host.state(webhook)["pending"] == 0)
    assert host.state(webhook)["state"] == "ok"
    news = {
        (post.json["type"], post.json["data"]["version"], post.json["data"].get("external_id"))
        for post in receiver.posts
    }
    assert {("seat.awaited", 1, "forum:Keeper"), ("seat.awaited", 4, "forum:Ada")} <= news
    for post in receiver.posts:
        sent_at = datetime.fromtimestamp(int(post.headers["webhook-timestamp"]), UTC)
        assert post.headers["webhook-signature"] == Webhook(webhook["secret"]).sign(
            post.id, sent_at, post.body.decode()
        )
    ok(host.request("DELETE", f"/v1/webhooks/{webhook['id']}"), 204)


def assert_the_retry_gets_the_same_tokens(server, kept):
    again, first = _create(server), kept["created"]
    assert (again["id"], again["owner_token"]) == (first["id"], first["owner_token"])
    assert [seat["token"] for seat in again["seats"]] == [seat["token"] for seat in first["seats"]]


def assert_the_shares_read(server, kept):
    campaign, lengths = Campaign(server, kept["created"]), []
    for token, then in kept["shares"].items():
        now = _read(Holder(campaign, None, token))
        assert (now["you"], now["events"][: len(then["events"])]) == (then["you"], then["events"])
        lengths.append(len(now["events"]))
    assert lengths[:3] == [kept["version"], 3, kept["version"]]
    assert lengths[3] > kept["version"]


def assert_the_invitation_has_one_use_left(server, kept):
    campaign, guest = Campaign(server, kept["created"]), {"code": kept["code"], "name": "Dev"}
    seat = ok(server.http.post(f"{campaign.path}/joins", json=guest), 201)
    assert Holder(campaign, seat["id"], seat["token"]).view()["you"] == seat["id"]
    assert server.http.post(f"{campaign.path}/joins", json=guest).json()["code"] == "invitation-ended"


def assert_the_labels_find_the_campaign(server, kept):
    (row,) = Host(server).rows(external_id="forum:Ada")
    external_ids = {seat["id"]: f"forum:{seat['name']}" for seat in kept["created"]["seats"]}
    assert (row["id"], row["name"]) == (kept["created"]["id"], NEW_CAMPAIGN["name"])
    assert (row["metadata"], row["external_ids"]) == (NEW_CAMPAIGN["metadata"], external_ids)


def assert_all_works(server, kept, receiver):
    assert_the_deadline_fires_unwatched(server, kept)
    assert_the_retry_gets_the_same_tokens(server, kept)
    assert_the_backlog_is_delivered(server, kept, receiver)
    assert_the_shares_read(server, kept)
    assert_the_invitation_has_one_use_left(server, kept)
    assert_the_labels_find_the_campaign(server, kept)
