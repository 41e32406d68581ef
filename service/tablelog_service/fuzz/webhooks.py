"""The webhooks that a run registers. Each leads to a receiver of the run's own, and it deletes no other."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread
from urllib.parse import urlsplit

import requests

from tablelog_service.fuzz.client import Api
from tablelog_service.fuzz.operations import AnyCase
from tablelog_service.fuzz.tokens import NOBODY

OPERATIONS = {"create_webhook", "delete_webhook"}
LOOPBACK = "127.0.0.1"
_NOWHERE = "https://"
"""It names no host, so every server refuses it."""


class _Acknowledge(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(204)
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def receiver() -> Iterator[str]:
    """Acknowledges every notification. Gives its host and port."""
    with ThreadingHTTPServer((LOOPBACK, 0), _Acknowledge) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"{LOOPBACK}:{server.server_port}"
        finally:
            server.shutdown()


class OwnWebhooks:
    def __init__(self, api: Api, address: str) -> None:
        self._api = api
        self._made: list[str] = []
        self._deleting = Lock()
        self.url = f"http://{address}/"
        # To a server on another machine, this one's loopback address would mean someone else.
        if not (api.api_key and urlsplit(api.url).hostname in (LOOPBACK, "localhost") and self._register()):
            self.url = _NOWHERE

    @property
    def are_allowed(self) -> bool:
        return self.url != _NOWHERE

    def _register(self) -> str | None:
        body = {"url": self.url, "types": ["campaign.ended"]}
        reply = self._api.request("POST", "/v1/webhooks", self._api.api_key, json=body)
        return self.adopt(reply.json()["id"]) if reply.ok else None

    def aim(self, name: str, case: AnyCase) -> None:
        if name == "create_webhook" and isinstance(case.body, dict):
            written = case.body.get("url")
            if isinstance(written, str) and "//" in written:
                # One that is too long, or has the wrong scheme, stays so.
                ours = self.url if written.startswith(("http://", "https://")) else self.url.replace("http", "ftp")
                case.body["url"] = ours.ljust(len(written), "/")
        elif name == "delete_webhook":
            case.path_parameters["webhook"] = (self.are_allowed and self._register()) or NOBODY

    def adopt(self, webhook: str) -> str:
        self._made.append(webhook)
        self.clear(keep=2)
        return webhook

    def clear(self, keep: int = 0) -> None:
        with self._deleting, suppress(requests.RequestException):
            while len(self._made) > keep:
                self._api.request("DELETE", f"/v1/webhooks/{self._made.pop(0)}", self._api.api_key)
