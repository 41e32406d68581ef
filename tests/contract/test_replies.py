"""What the server says in the bots' games fits the schema that it serves, and has no field that the schema lacks."""

from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from tablelog_domain.kernel.engine import filtering, submitting
from tablelog_domain.kernel.values import type_of
from tablelog_domain.testing.trials import present
from tablelog_service.contract.schemas import prefix_of
from tablelog_service.fuzz.moments import as_json
from tablelog_service.fuzz.validation import Schemas
from tests.contract.outline import REF, operations, resolved
from tests.support.client import Api, happened, ok

LIVE_MOVES = 60


class Checked(Api):
    """A client that validates every JSON reply against what the served document says of its route and status."""

    def __init__(self, server, ruleset):
        self.connect(server.url)
        self.document = ok(self.http.get(f"/v1/{ruleset.id}/openapi.json"))
        self.schemas = Schemas(self.document)
        self.prefix = prefix_of(ruleset)
        self.checked = 0
        self.http.event_hooks["response"] = [self._check]

    def _operation(self, request):
        steps = request.url.path.split("/")
        for method, path, operation in operations(self.document):
            template = path.split("/")
            same = (a == b or a.startswith("{") for a, b in zip(template, steps, strict=False))
            if method == request.method and len(template) == len(steps) and all(same):
                return operation
        raise AssertionError(f"{request.url} is not in the document")

    def _check(self, response):
        described = resolved(self.document, self._operation(response.request)["responses"][str(response.status_code)])
        assert [name for name in described["headers"] if name not in response.headers] == []
        if (media_type := response.headers.get("content-type", "")).endswith("json"):
            response.read()
            self.fits(described["content"][media_type]["schema"]["$ref"].removeprefix(REF), response.json())

    def fits(self, name, value):
        assert self.schemas.faults(name, value) == []
        self.checked += 1
        return value

    def messages(self, stream, count):
        return [self.fits(f"{self.prefix}Update", update) for update in stream.take(count)]


@pytest.fixture
def client(sqlite_server, ruleset):
    checked = Checked(sqlite_server, ruleset)
    yield checked
    checked.http.close()


def test_every_reply_and_stream_message_of_a_live_game_fits(client, ruleset):
    random = Random(ruleset.id)
    ok(client.http.get("/v1/systems"))
    ok(client.http.get(f"/v1/{ruleset.id}/catalog"))
    seats = {"Keeper": "gm", "Ada": "player", "Bram": "player", "Cleo": "player", "Watcher": "spectator"}
    campaign = client.create(ruleset.id, seats, seed="live")
    with ExitStack() as stack:
        viewers = (campaign.owner, campaign["Keeper"], campaign["Ada"], campaign["Watcher"])
        streams, heard = [stack.enter_context(viewer.stream(include="view,actions")) for viewer in viewers], 0
        for _ in range(LIVE_MOVES):
            seat = random.choice(list(campaign.seats.values()))
            actions = seat.actions()
            command = random.choice([a for a in actions if a["kind"] in ("awaited", "open")] or actions)["command"]
            version = ok(seat.post(command, include="view,actions"))["entry"]["version"]
            for stream in streams:
                client.messages(stream, version - heard)
            heard = version
    assert campaign["Watcher"].refusal("undo") == (403, "wrong-role")
    assert campaign["Ada"].refusal("say") == (422, "invalid-request")
    ok(campaign.owner.request("POST", "/close"))
    assert client.checked > 6 * LIVE_MOVES


def test_what_is_served_of_an_absence_that_ends_by_itself_fits(client, ruleset):
    keeper = client.create(ruleset.id, pace="brisk")["Keeper"]
    keeper.send("set-deadline", seconds=60)
    assert keeper.refusal("set-standing-order", step="dancing", ask="never") == (409, "unknown-step")
    with keeper.stream(after=2, include="view,actions") as stream:
        keeper.send("set-away", away=True, until=(datetime.now(UTC) + timedelta(seconds=2)).isoformat())
        entries = (client.messages(stream, 1)[0]["entry"] for _ in range(10))
        # Between the two, the server may answer for the absent GM.
        absences = (happened(entry)[0]["away"] for entry in entries if entry["kind"] == "table")
        assert (next(absences), next(absences)) == (True, False)
    assert "unknown-step" in [each["code"] for each in client.document["x-error-codes"]]


def test_all_that_is_served_of_the_bots_whole_games_fits(client, ruleset, games, stage):
    streamed = set()
    for game in games:
        campaign = stage.whole(game).via(client)
        a_player = next(seat["name"] for seat in campaign.created["seats"] if seat["role"] == "player")
        for viewer in (campaign.owner, campaign[a_player]):
            with viewer.stream(include="view,actions") as stream:
                updates = client.messages(stream, campaign.created["version"])
            streamed |= {event["data"]["type"] for update in updates for event in update["entry"]["events"]}
        for state in game.sample(4):
            campaign.owner.view(at=state.version)
        campaign[a_player].get("/entries", limit=1000)
        campaign[a_player].get("/chronicle", format="json", undone="strike")
        for path in ("/stats", "/sessions", "/series", "/changes?from=1"):
            ok(campaign.owner.request("GET", path))
        campaign.owner.get("/audit")
    assert streamed >= set(map(type_of, ruleset.events))


def test_views_and_actions_from_all_through_the_bots_games_fit(client, ruleset, games):
    """From the functions that the routes call, since asking for each over HTTP would take minutes."""
    random = Random(ruleset.id)
    for game in games:
        for state in game.sample(50):
            entry = game.table.log[state.version - 1]
            seat = entry.seat or random.choice(present(state))
            viewer = game.table.viewer(random.choice((seat, None)))
            update = {
                "entry": filtering.show_entry(entry, viewer, state),
                "view": filtering.show_view(ruleset, "memory", state, viewer),
                "actions": submitting.actions(ruleset, state, seat),
            }
            client.fits(f"{client.prefix}Update", as_json(update))


@pytest.mark.parametrize(
    "change",
    [
        lambda event: event["data"].update(total="7"),
        lambda event: event["data"].update(type="moon-rose"),
        lambda event: event["data"].update(luck=1),
        lambda event: event.pop("text"),
    ],
    ids=["retyped", "unknown type", "undescribed field", "missing field"],
)
def test_the_validation_can_fail(sqlite_server, committed, change):
    schemas = Schemas(committed("cthulu"))
    entry = sqlite_server.create("cthulu")["Ada"].send("roll-dice", dice="2d6")
    assert schemas.faults("CthuluShownEntry", entry) == []
    change(entry["events"][0])
    assert schemas.faults("CthuluShownEntry", entry)
