"""Tells each person when a Tablelog campaign waits for them: on Discord, on Telegram, by mail, wherever Apprise can.

Usage: python notifier.py people.toml [PORT]
It reads TABLELOG_URL, TABLELOG_API_KEY and WEBHOOK_SECRET.
"""

import os
import sys
import threading
import tomllib
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import apprise
import httpx
from standardwebhooks import Webhook, WebhookVerificationError

MAX_BODY_BYTES = 10_000


class Notifier:
    def __init__(self, people, tablelog):
        self.tablelog = tablelog
        self.people = {person: apprise.Apprise() for person in people}
        for person, urls in people.items():
            if not self.people[person].add(urls):
                sys.exit(f"Apprise cannot read the address of {person}.")
        self.told = defaultdict(int)
        """The version of each campaign that each person was last told of."""
        self.locks = {person: threading.Lock() for person in people}

    def take(self, notification):
        """False if Tablelog should send it again."""
        data = notification["data"]
        person = data.get("external_id")
        if notification["type"] != "seat.awaited" or person not in self.people:
            return True
        with self.locks[person]:
            # A notification can come twice, or late. The directory says what holds now.
            if data["version"] <= self.told[person, data["campaign"]]:
                return True
            reply = self.tablelog.get(f"/v1/{data['system']}/campaigns/{data['campaign']}/listing")
            if reply.status_code == 404:
                return True
            campaign = reply.raise_for_status().json()
            if any(seat["external_id"] == person for seat in campaign["waiting"]):
                text = f"{campaign['name']} waits for you. {campaign['metadata'].get('link', '')}".strip()
                if not self.people[person].notify(title="Your turn", body=text, body_format="text"):
                    return False
            self.told[person, data["campaign"]] = campaign["version"]
            return True


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self):
        try:
            length = int(self.headers.get("Content-Length", 0))
            body = self.rfile.read(length if 0 < length <= MAX_BODY_BYTES else 0)
            notification = self.server.webhook.verify(body, dict(self.headers))
        except (WebhookVerificationError, ValueError):
            self.send_error(401)
            return
        try:
            taken = self.server.notifier.take(notification)
        except httpx.HTTPError as error:
            self.log_error("Tablelog did not answer: %s", error)
            taken = False
        self.send_response(204 if taken else 503)
        self.end_headers()


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # Tablelog opens several connections at once.


def main(people, port=8080):
    key = {"Authorization": f"Bearer {os.environ['TABLELOG_API_KEY']}"}
    tablelog = httpx.Client(base_url=os.environ.get("TABLELOG_URL", "http://127.0.0.1:8000"), headers=key)
    server = Server(("127.0.0.1", int(port)), Handler)
    server.webhook = Webhook(os.environ["WEBHOOK_SECRET"])
    server.notifier = Notifier(tomllib.loads(Path(people).read_text(encoding="utf-8-sig")), tablelog)
    print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or not {"TABLELOG_API_KEY", "WEBHOOK_SECRET"} <= set(os.environ):
        sys.exit(__doc__)
    main(*sys.argv[1:])
