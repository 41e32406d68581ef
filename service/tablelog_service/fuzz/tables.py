"""The campaigns that a run has made, and every token that it was given. It touches no other campaign."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

import requests

from tablelog_domain.kernel.seats import Role
from tablelog_domain.kernel.values import Value
from tablelog_service.fuzz.client import Api, Json, path_of
from tablelog_service.fuzz.tokens import Token


class Start(Value):
    """A version of a campaign on the server, at which a seat may send a command. It is forked, and never played on."""

    campaign: Json
    """The reply that made it, with its tokens."""
    version: int
    seat: str
    command: Json
    clock_starters: tuple[str, ...] = ()
    """If the game's clock must run first: the types of command that start it."""


@dataclass(frozen=True)
class Secret:
    """Unique text in a campaign, which only some replies may hold."""

    text: str
    what: str
    version: int
    is_for: Callable[[Token, str], bool]
    """Takes the caller's token and the operation's name."""


@dataclass(frozen=True)
class Step:
    """A request whose effect an archive does not keep, so that a reproduction must repeat it."""

    seat: str | None
    method: str
    path: str
    body: Json


class Table:
    def __init__(self, api: Api, created: Json) -> None:
        self.api = api
        self.created = created
        self.id: str = created["id"]
        self.version: int = created["version"]
        """One that it has reached."""
        self.erased = False
        self.tokens = [Token(created["owner_token"], None, "owner")]
        self.tokens += [Token(seat["token"], seat["id"], seat["role"]) for seat in created["seats"]]
        self.ended: list[Token] = []
        """The tokens that were replaced, or went with their seat or share."""
        self.invitations: list[Json] = []
        self.secrets: list[Secret] = []
        self.steps: list[Step] = []
        self.origin: Callable[[], bytes] = bytes
        """Gives the archive that it began as, if that is known. It stands in when the server cannot export it."""

    @property
    def owner(self) -> Token:
        return self.token_of(None)

    @property
    def seats(self) -> list[str]:
        return [token.seat for token in self.tokens if token.seat and not token.read_only]

    def token_of(self, seat: str | None) -> Token:
        return next(token for token in self.tokens if token.seat == seat and not token.read_only)

    def holder(self, text: str | None) -> Token | None:
        return next((token for token in self.tokens if token.text == text), None)

    def grant(self, new: Token) -> Token:
        if not new.share:
            self.end(lambda old: not old.share and (old.seat, old.read_only) == (new.seat, new.read_only))
        self.tokens = [*self.tokens, new]
        return new

    def grant_share(self, share: Json) -> Token:
        """The GM's share has the eyes of the first GM at its last version, who may have left since."""
        seat = share["perspective"]
        if seat == "gm":
            seats = self.expect("GET", params={"at": share["until"]}).json()["table"]["seats"]
            seat = next(each["id"] for each in seats if each["role"] == "gm" and not each["removed"])
        role = self.token_of(seat).role if seat in self.seats else "spectator"
        return self.grant(Token(share["token"], None if seat == "public" else seat, role, True, share))

    def end(self, which: Callable[[Token], bool]) -> None:
        self.ended = [*self.ended, *filter(which, self.tokens)]
        self.tokens = [token for token in self.tokens if not which(token)]

    def change_role(self, seat: str, role: Role) -> None:
        self.tokens = [replace(each, role=role) if each.seat == seat else each for each in self.tokens]

    def request(self, method: str, path: str = "", seat: str | None = None, **options: Any) -> requests.Response:
        """As a seat or the owner, and not as a test."""
        return self.api.request(method, path_of(self.created) + path, self.token_of(seat).text, **options)

    def expect(self, method: str, path: str = "", seat: str | None = None, **options: Any) -> requests.Response:
        return self.api.expect(method, path_of(self.created) + path, self.token_of(seat).text, **options)

    def take_step(self, step: Step) -> None:
        self.expect(step.method, step.path, step.seat, json=step.body)
        self.steps.append(step)

    def head(self) -> int:
        self.version = int(self.expect("GET", "/listing").json()["version"])
        return self.version

    def characters(self) -> list[str]:
        return [each["id"] for each in self.expect("GET").json()["game"].get("characters", ())]

    def offers(self, seat: str, *kinds: str) -> list[Json]:
        actions = self.expect("GET", "/actions", seat).json()["actions"]
        return [action["command"] for action in actions if action["command"]["type"] in kinds]

    def add_seat(self, role: Role) -> str:
        added = self.expect("POST", "/seats", json={"name": "Onlooker", "role": role}).json()
        self.grant(Token(added["token"], added["id"], role))
        return str(added["id"])

    def mint(self, seat: str | None, read_only: bool) -> Token:
        path = f"/seats/{seat}/tokens" if seat else "/owner/tokens"
        minted = self.expect("POST", path, json={"read_only": read_only}).json()
        return self.grant(Token(minted["token"], seat, self.token_of(seat).role, read_only))

    def share(self, perspective: str = "public", until: int | None = None) -> Json:
        share: Json = self.expect("POST", "/shares", json={"perspective": perspective, "until": until}).json()
        self.grant_share(share)
        return share

    def invite(self) -> Json | None:
        """A new invitation, or None if the campaign takes no more."""
        reply = self.request("POST", "/invitations")
        if reply.ok:
            self.invitations = [*self.invitations, reply.json()]
        return self.invitations[-1] if reply.ok else None


def cut(archive: bytes, version: int | None) -> bytes:
    """The archive as it was at a version. If a fork's own entry is last, the import's will take its place."""
    header, *entries = archive.splitlines(keepends=True)
    entries = entries[:version]
    if json.loads(entries[-1])["command"].get("type") == "fork":
        entries.pop()
    last = json.loads(entries[-1])
    header = json.dumps(json.loads(header) | {"version": last["version"], "hash": last["hash"]}).encode()
    return b"".join([header, b"\n", *entries])


def erase(api: Api, created: Json, owner_token: str) -> None:
    """A server that has stopped must not hide the fault that stopped it."""
    with suppress(requests.RequestException):
        api.request("DELETE", path_of(created), owner_token)


class Tables:
    def __init__(self, api: Api, starts: Iterable[Start], random: Random) -> None:
        self.api = api
        self.random = random
        self.starts = defaultdict[str, list[Start]](list)
        """By command type."""
        for start in starts:
            self.starts[start.command["type"]].append(start)
        self.known: dict[str, Table] = {}
        self._archives: dict[str, bytes] = {}

    def adopt(self, created: Json) -> Table:
        return self.known.setdefault(created["id"], Table(self.api, created))

    def fork(self, start: Start) -> Table:
        """With the game's clock paused, if it has one."""
        path, token = path_of(start.campaign), start.campaign["owner_token"]
        table = self.adopt(self.api.expect("POST", path + "/forks", token, json={"at": start.version}).json())
        if path not in self._archives:
            self._archives[path] = self.api.expect("GET", path + "/archive", token).content
        table.origin = partial(cut, self._archives[path], start.version)
        return table

    def at(self, start: Start) -> Table:
        table = self.fork(start)
        for seat in table.seats if start.clock_starters else ():
            if offers := table.offers(seat, *start.clock_starters):
                table.take_step(Step(seat, "POST", "/commands", offers[0]))
                break
        return table

    def any_start(self, reach: int = 400) -> Start:
        """Each type of command is as likely as another, so that rare situations get their turn."""
        early = ([start for start in alike if start.version <= reach] for alike in self.starts.values())
        return self.random.choice(self.random.choice([alike for alike in early if alike]))

    def clear(self) -> None:
        for table in self.known.values():
            if not table.erased:
                erase(self.api, table.created, table.owner.text)
                table.erased = True
