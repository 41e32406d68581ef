"""The webhooks that a run registers. Each leads to a receiver of the run's own, and it deletes no other."""

from contextlib import ExitStack

import httpx

from tests.support.client import bearer
from tests.support.receiver import Receiver

OPERATIONS = {"create_webhook", "delete_webhook"}
_NOWHERE = "https://"
"""It names no host, so every server refuses it."""


class OwnWebhooks(ExitStack):
    def __init__(self, api):
        super().__init__()
        self._api = api
        self._made = []
        self.url = _NOWHERE
        # To a server on another machine, this one's loopback address would mean someone else.
        if api.api_key and httpx.URL(api.url).host in ("127.0.0.1", "localhost"):
            self.url = self.enter_context(Receiver()).url + "/"
            self.callback(self._delete, keep=0)
            if not self._register():
                self.url = _NOWHERE

    @property
    def are_allowed(self):
        return self.url != _NOWHERE

    def _request(self, method, path="", **options):
        return self._api.http.request(method, "/v1/webhooks" + path, headers=bearer(self._api.api_key), **options)

    def _register(self):
        reply = self._request("POST", json={"url": self.url, "types": ["campaign.ended"]})
        self._made += [reply.json()["id"]] if reply.is_success else []
        return reply.is_success

    def _delete(self, keep):
        while len(self._made) > keep:
            self._request("DELETE", f"/{self._made.pop(0)}")

    def aim(self, name, case):
        if name == "create_webhook" and isinstance(case.body, dict):
            written = case.body.get("url")
            if isinstance(written, str) and written.startswith(("http://", "https://")):
                case.body["url"] = self.url.ljust(len(written), "/")  # One that is too long stays so.
        elif name == "delete_webhook":
            is_ours = self.are_allowed and self._register()
            case.path_parameters["webhook"] = self._made[-1] if is_ours else "none"

    def adopt(self, created):
        self._made.append(created["id"])
        self._delete(keep=2)
