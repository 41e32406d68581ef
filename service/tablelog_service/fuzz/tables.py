"""The campaigns that a run has made, and every token that it was given. It touches no other campaign."""

from dataclasses import dataclass, replace

from tests.conformance.playthroughs import playthroughs_of
from tests.contract.moments import Stage
from tests.support.client import Campaign, bearer, ok

USES = 40
"""How many requests a campaign takes before the run moves to another moment."""


@dataclass(frozen=True)
class Token:
    text: str
    seat: str | None
    role: str
    read_only: bool = False

    @property
    def kind(self):
        return "read-only" if self.read_only else self.role

    def opens(self, case, callers):
        """Whether the contract lets its holder make a request."""
        if self.read_only and case.method.upper() != "GET":
            return False
        if self.seat is None:
            return "owner" in callers
        if "gm" in callers:
            return self.role == "gm"
        return "seat" in callers and case.path_parameters.get("seat", self.seat) == self.seat


class Table:
    def __init__(self, api, created):
        self.campaign = Campaign(api, created)
        self.id = created["id"]
        self.version = created["version"]
        """One that it has reached."""
        self.erased = False
        self.tokens = [Token(created["owner_token"], None, "owner")]
        self.tokens += [Token(seat["token"], seat["id"], seat["role"]) for seat in created["seats"]]

    @property
    def owner(self):
        return self.token_of(None)

    @property
    def seats(self):
        return [token.seat for token in self.tokens if token.seat and not token.read_only]

    def characters(self):
        return [each["id"] for each in self.request("GET").json().get("game", {}).get("characters", ())]

    def token_of(self, seat):
        return next(token for token in self.tokens if token.seat == seat and not token.read_only)

    def holder(self, text):
        return next((token for token in self.tokens if token.text == text), None)

    def grant(self, new):
        self.tokens = [old for old in self.tokens if (old.seat, old.read_only) != (new.seat, new.read_only)] + [new]

    def change_role(self, seat, role):
        self.tokens = [replace(token, role=role) if token.seat == seat else token for token in self.tokens]

    def invite(self):
        """A new invitation, or None if the campaign takes no more."""
        reply = self.request("POST", "/invitations")
        return reply.json() if reply.is_success else None

    def unseat(self, seat):
        self.tokens = [token for token in self.tokens if token.seat != seat]

    def new_share(self):
        return ok(self.request("POST", "/shares", json={"perspective": "public"}), 201)["id"]

    def request(self, method, path="", **options):
        """As the owner, and not as a test."""
        headers = bearer(self.owner.text)
        return self.campaign.api.http.request(method, self.campaign.path + path, headers=headers, **options)


class Tables:
    def __init__(self, api, ruleset, random):
        self.api = api
        self.ruleset = ruleset
        self.random = random
        self.stage = Stage(api)
        self.known = {}
        self._current, self._uses = None, 0

    def adopt(self, created):
        table = self.known[created["id"]] = Table(self.api, created)
        return table

    def at(self, game, version):
        return self.adopt(self.stage.fork(game, version).created)

    def fresh(self, reach=400):
        """A random moment of a bots' game, with someone in every role."""
        game = self.random.choice(playthroughs_of(self.ruleset))
        table = self.at(game, self.random.randint(1, min(reach, len(game.states))))
        if not any(token.role == "spectator" for token in table.tokens):
            seat = table.campaign.add_seat("Onlooker", "spectator")
            table.grant(Token(seat.token, seat.id, "spectator"))
        watcher = self.random.choice(table.tokens)
        path = f"/seats/{watcher.seat}/tokens" if watcher.seat else "/owner/tokens"
        minted = ok(table.request("POST", path, json={"read_only": True}), 201)
        table.grant(Token(minted["token"], watcher.seat, watcher.role, read_only=True))
        return table

    def current(self):
        if self._current is None or self._current.erased or self._uses >= USES:
            self._current, self._uses = self.fresh(), 0
        self._uses += 1
        return self._current

    def move_on(self):
        self._current = None

    def erase(self, table):
        if not table.erased:
            ok(table.request("DELETE"), 204)
            table.erased = True

    def clear(self):
        for table in self.known.values():
            self.erase(table)
        for campaign in self.stage.imported.values():
            ok(campaign.owner.request("DELETE"), 204)
