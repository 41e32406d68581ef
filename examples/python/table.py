"""What any program needs on top of the generated client: safe retries, a patched stream that resumes, tolerance."""

import copy
import json
import random
import time
import uuid
from collections.abc import Iterator
from typing import Any, TypeVar

import httpx
import jsonpatch
from tablelog_client import AuthenticatedClient
from tablelog_client.api.cthulu import cthulu_create_campaign, cthulu_get_actions, cthulu_send_command
from tablelog_client.models import (
    Created,
    CthuluAction,
    CthuluNewCampaign,
    CthuluShownEvent,
    CthuluUpdate,
    Problem,
    SeatWithToken,
)

T = TypeVar("T")
ATTEMPTS = 8
TRY_AGAIN = (429, 502, 503, 504)
# The server sends a heartbeat every 15 seconds, so a longer silence is a dead connection.
TIMEOUT = httpx.Timeout(45)


class Refused(Exception):
    """The server said no. `problem.code` is for programs, and the message for players."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.detail)
        self.problem = problem


def pass_over_unknown(reply: dict[str, Any]) -> dict[str, Any]:
    """The generated models raise on a `type` or an enum value that a later release added.

    So an event that they cannot read is set aside, as its sentence, under `unknown`, and such an action is left out.
    """
    for entry in reply.get("entries") or ([reply["entry"]] if "entry" in reply else []):
        events, entry["events"], entry["unknown"] = entry["events"], [], []
        for event in events:
            if _reads(CthuluShownEvent, event):
                entry["events"].append(event)
            else:
                entry["unknown"].append(event["text"])
    if reply.get("actions"):
        reply["actions"] = [action for action in reply["actions"] if _reads(CthuluAction, action)]
    return reply


def _reads(model: type[CthuluShownEvent | CthuluAction], value: dict[str, Any]) -> bool:
    try:
        model.from_dict(value)
    except (KeyError, TypeError, ValueError):
        return False
    return True


def _pause(attempt: int, response: httpx.Response | None = None) -> None:
    asked = response.headers.get("Retry-After", "") if response else ""
    time.sleep(0.1 * 2**attempt * random.random() + (int(asked) if asked.isdigit() else 0))


class Persistent(httpx.HTTPTransport):
    """Repeats a request until it is answered. Safe for reads, and for commands that carry an Idempotency-Key."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        repeatable = request.method == "GET" or "Idempotency-Key" in request.headers
        for attempt in range(1, ATTEMPTS if repeatable else 1):
            try:
                response = self._once(request)
            except httpx.TransportError:
                _pause(attempt)
                continue
            if response.status_code not in TRY_AGAIN:
                return response
            _pause(attempt, response)
        return self._once(request)

    def _once(self, request: httpx.Request) -> httpx.Response:
        response = super().handle_request(request)
        response.read()  # A reply can also break off after its headers.
        if response.status_code != 200 or response.headers.get("Content-Type") != "application/json":
            return response
        return httpx.Response(200, json=pass_over_unknown(response.json()))


def connect(url: str, token: str) -> AuthenticatedClient:
    return AuthenticatedClient(
        url, token, timeout=TIMEOUT, raise_on_unexpected_status=True, httpx_args={"transport": Persistent()}
    )


def accepted(reply: T | Problem | None) -> T:
    if isinstance(reply, Problem):
        raise Refused(reply)
    assert reply is not None
    return reply


def create_campaign(url: str, body: CthuluNewCampaign, api_key: str | None = None) -> Created:
    # The generated call insists on a token. A server with no API key pays it no heed.
    return accepted(cthulu_create_campaign.sync(client=connect(url, api_key or "none"), body=body))


class Seat:
    """One seat at one campaign."""

    def __init__(self, url: str, campaign: str, seat: SeatWithToken) -> None:
        self.url = url
        self.campaign = campaign
        self.token = seat.token
        self.client = connect(url, seat.token)

    def actions(self) -> list[CthuluAction]:
        return accepted(cthulu_get_actions.sync(self.campaign, client=self.client)).actions

    def send(self, command: Any) -> CthuluUpdate:
        """One key for each move, the same in all its attempts: however often it is sent, it happens once."""
        key = str(uuid.uuid4())
        return accepted(cthulu_send_command.sync(self.campaign, client=self.client, body=command, idempotency_key=key))

    def follow(self, after: int = 0) -> Iterator[CthuluUpdate]:
        """Every entry after a version, once and in order, each with the newest view and actions.

        The generator makes no streaming call, so this is by hand.
        """
        url = f"{self.url}/v1/cthulu/campaigns/{self.campaign}/stream?include=changes"
        while True:
            headers = {"Authorization": f"Bearer {self.token}", "Last-Event-ID": str(after)}
            try:
                with httpx.stream("GET", url, headers=headers, timeout=TIMEOUT) as response:
                    if response.status_code not in TRY_AGAIN:
                        for whole in _patched(map(json.loads, _messages(response.raise_for_status()))):
                            update = CthuluUpdate.from_dict(pass_over_unknown(whole))
                            after = update.entry.version
                            yield update
            except httpx.TransportError:
                pass
            time.sleep(1)


def _patched(messages: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A connection's first message has the view and the actions, and the others have patches of them."""
    document: dict[str, Any] = {}
    for message in messages:
        if "changes" in message:
            jsonpatch.apply_patch(document, message["changes"], in_place=True)
        else:
            document = {"view": message["view"], "actions": message["actions"]}
        # A copy, since the next patch counts on every action being where the server left it.
        yield {"entry": message["entry"], **copy.deepcopy(document)}


def _messages(response: httpx.Response) -> Iterator[bytes]:
    """Not by `iter_lines`, which gives a line that was cut off, and also breaks at separators in a player's text."""
    rest = b""
    for chunk in response.iter_bytes():
        *lines, rest = (rest + chunk).split(b"\n")
        yield from (line.removeprefix(b"data:") for line in lines if line.startswith(b"data:"))
