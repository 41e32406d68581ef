"""A frontend's side of the API, in plain JSON."""

import json
from contextlib import contextmanager

import httpx

TABLE = {"Keeper": "gm", "Ada": "player", "Bram": "player", "Watcher": "spectator"}
SHEET = {
    "name": "Obed",
    "occupation": "Docker",
    "essence": "gug",
    "stats": {"forceful": 3, "enduring": 2, "sneaky": 2, "smart": 1, "charismatic": 1},
    "drives": {"revenge": 2, "adrenaline": 1},
    "powers": ["huge"],
}
"""A legal hero of Cthulu, for tests that need some game to be played."""


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response):
    """The status and code of a problem, which must be well formed."""
    assert response.headers.get("content-type") == "application/problem+json", response.text
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["detail"]
    return response.status_code, problem["code"]


def happened(entry, kind=None):
    """The data of an entry's events, or of those of one type."""
    return [event["data"] for event in entry["events"] if kind in (None, event["data"]["type"])]


class Api:
    def connect(self, url, api_key=None):
        self.url = url
        self.api_key = api_key
        self.http = httpx.Client(base_url=url, timeout=60, trust_env=False, limits=httpx.Limits(max_connections=None))
        return self

    def using(self, client):
        """Through Litestar's test client, with no server."""
        self.api_key, self.http = None, client
        return self

    def create(self, system="cthulu", seats=TABLE, name="The Innsmouth Job", **more):
        """`more` is `options`, `consent`, `seed` or `pace`."""
        body = {"name": name, "seats": [{"name": seat, "role": role} for seat, role in seats.items()], **more}
        return Campaign(
            self, ok(self.http.post(f"/v1/{system}/campaigns", json=body, headers=bearer(self.api_key)), 201)
        )

    def upload(self, archive, **headers):
        return self.http.post("/v1/archives", content=archive, headers=bearer(self.api_key) | headers)

    def restore(self, archive):
        return Campaign(self, ok(self.upload(archive), 201))


class Campaign:
    """`campaign["Ada"]` is a seat, and `campaign.owner` the owner."""

    def __init__(self, api, created):
        self.api = api
        self.created = created
        self.id = created["id"]
        self.path = f"/v1/{created['system']}/campaigns/{self.id}"
        self.owner = Holder(self, None, created["owner_token"])
        self.seats = {seat["name"]: Holder(self, seat["id"], seat["token"]) for seat in created["seats"]}

    def __getitem__(self, name):
        return self.seats[name]

    def by_id(self, seat):
        return next(holder for holder in self.seats.values() if holder.id == seat)

    def via(self, api):
        """The same campaign, through another node or a proxy."""
        return Campaign(api, self.created)

    def add_seat(self, name, role="player"):
        seat = ok(self.owner.request("POST", "/seats", json={"name": name, "role": role}), 201)
        self.seats[name] = Holder(self, seat["id"], seat["token"])
        return self.seats[name]

    def ask_ada(self):
        """In a new campaign of Cthulu, play until a prompt waits for Ada alone."""
        self["Ada"].send("create-character", sheet=SHEET)
        self["Keeper"].send("start-session")
        self["Keeper"].send("start-scene", title="The quay")
        return self

    def fork(self, **body):
        return Campaign(self.api, ok(self.owner.request("POST", "/forks", json=body), 201))

    def share(self, perspective, **body):
        """Its holder, whose `id` is the share's."""
        share = ok(self.owner.request("POST", "/shares", json={"perspective": perspective, **body}), 201)
        return Holder(self, share["id"], share["token"])

    def archive(self):
        return self.owner.request("GET", "/archive").raise_for_status().content

    @property
    def version(self):
        return self.owner.view()["version"]


class Holder:
    """Whoever holds one token."""

    def __init__(self, campaign, seat, token):
        self.campaign = campaign
        self.id = seat
        self.token = token

    def request(self, method, path="", headers=None, **options):
        headers = bearer(self.token) | (headers or {})
        return self.campaign.api.http.request(method, self.campaign.path + path, headers=headers, **options)

    def get(self, path="", **query):
        return ok(self.request("GET", path, params=query))

    def view(self, **query):
        return self.get(**query)

    def table(self):
        return self.view()["table"]

    def game(self):
        return self.view()["game"]

    def actions(self, kind=None):
        return [action for action in self.get("/actions")["actions"] if kind in (None, action["command"]["type"])]

    def entries(self):
        entries = []
        while page := self.get("/entries", after=len(entries), limit=1000)["entries"]:
            entries += page
        return entries

    def post(self, command, headers=None, **query):
        return self.request("POST", "/commands", headers, json=command, params=query)

    def send(self, kind, /, **fields):
        """Send a command that must be accepted. Gives its entry."""
        return ok(self.post({"type": kind, **fields}))["entry"]

    def refusal(self, kind, /, **fields):
        return refused(self.post({"type": kind, **fields}))

    @property
    def prompt(self):
        """The newest prompt that waits for this seat."""
        return [waiting["prompt"] for waiting in self.view()["table"]["waiting_on"] if self.id in waiting["seats"]][-1]

    def answer(self, kind, /, **fields):
        return self.send(kind, prompt=self.prompt, **fields)

    def mint(self, read_only=False):
        path = f"/seats/{self.id}/tokens" if self.id else "/owner/tokens"
        return Holder(
            self.campaign, self.id, ok(self.request("POST", path, json={"read_only": read_only}), 201)["token"]
        )

    @contextmanager
    def stream(self, headers=None, **query):
        http, path = self.campaign.api.http, self.campaign.path + "/stream"
        with http.stream("GET", path, params=query, headers=bearer(self.token) | (headers or {})) as response:
            assert response.status_code == 200, response.read()
            stream = Stream(response)  # Held here, since dropping it would hang up.
            yield stream


class Stream:
    def __init__(self, response):
        self.response = response
        self.lines = response.iter_lines()
        assert next(self.lines).startswith(":")

    def __iter__(self):
        return self

    def __next__(self):
        self.last_id = next(line for line in self.lines if line.startswith("id: ")).removeprefix("id: ")
        update = json.loads(next(self.lines).removeprefix("data: "))
        assert int(self.last_id.partition("-")[0]) == update["entry"]["version"]
        return update

    def take(self, count):
        return [next(self) for _ in range(count)]
