"""Pace, absence and deadlines, as a frontend meets them."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from tablelog_domain.systems import SYSTEMS
from tests.support.client import happened, ok, refused
from tests.support.server import ROOT

NEXT_WEEK = f"{datetime.now(UTC) + timedelta(7):%Y-%m-%d}"


def skips(entry):
    return [(skip["seat"], skip["cause"]) for skip in happened(entry, "seat-skipped")]


def waiting_after(holder, kind, **fields):
    """Whom the view in a command's reply waits for."""
    reply = ok(holder.post({"type": kind, **fields}, include="view"))
    return [seat for prompt in reply["view"]["table"]["waiting_on"] for seat in prompt["seats"]]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_table_is_careful_unless_it_is_created_brisk(sqlite_server, system):
    paces = ({}, {"pace": None}, {"pace": "brisk"})
    tables = [sqlite_server.create(system, **pace)["Ada"].table() for pace in paces]
    assert [table["pace"] for table in tables] == ["careful", "careful", "brisk"]


def test_the_view_says_who_is_next_and_what_answers_a_prompt_by_when(campaign):
    keeper, ada = campaign["Keeper"], campaign["Ada"]
    assert ada.table()["next_seats"] == [keeper.id]
    opened = campaign.ask_ada()["Ada"].entries()[-1]["time"]
    counted_from = datetime.fromisoformat(keeper.send("set-deadline", seconds=3600)["time"])
    (prompt,) = ada.table()["waiting_on"]
    assert (prompt["since"], "pass" in prompt["answers"], ada.table()["next_seats"]) == (opened, True, [])
    assert datetime.fromisoformat(prompt["deadline"]) == counted_from + timedelta(hours=1)


def test_an_away_seats_answer_is_in_the_replys_view_and_on_everyones_stream(campaign):
    ada = campaign.ask_ada()["Ada"]
    with campaign["Watcher"].stream(after=campaign.version) as stream:
        assert waiting_after(ada, "set-away", away=True) == []
        assert [skips(update["entry"]) for update in stream.take(2)] == [[], [(ada.id, "away")]]


def test_a_repeated_set_away_gives_its_own_entry_and_no_second_answer(campaign):
    ada, sent = campaign.ask_ada()["Ada"], ({"type": "set-away", "away": True}, {"Idempotency-Key": "once"})
    first = ada.post(*sent)
    assert (ok(first), first.headers["etag"]) == (ok(ada.post(*sent)), f'"{campaign.version}"')
    assert campaign.version == ok(first)["entry"]["version"] + 1


def test_a_standing_order_answers_the_open_prompt_and_only_its_seat_is_told_why(campaign):
    ada, bram = campaign.ask_ada()["Ada"], campaign["Bram"]
    assert waiting_after(ada, "set-standing-order", step="acting", ask="never") == []
    told = [(len(seat.table()["standing_orders"]), seat.entries()[-1]) for seat in (ada, bram)]
    assert [(orders, len(happened(entry, "prompt-waived"))) for orders, entry in told] == [(1, 1), (0, 0)]


def test_a_removed_seat_is_answered_for_as_soon_as_the_table_is_brisk(campaign):
    keeper, ada = campaign.ask_ada()["Keeper"], campaign["Ada"]
    ok(campaign.owner.request("DELETE", f"/seats/{ada.id}"), 204)
    assert waiting_after(keeper, "say", text="Ada has left") == [ada.id]
    assert ada.id not in waiting_after(keeper, "set-pace", pace="brisk")


def test_a_brisk_table_goes_on_as_a_seat_is_removed(campaign):
    keeper, ada = campaign.ask_ada()["Keeper"], campaign["Ada"]
    with keeper.stream(after=keeper.send("set-pace", pace="brisk")["version"]) as stream:
        ok(campaign.owner.request("DELETE", f"/seats/{ada.id}"), 204)
        assert skips(stream.take(2)[1]["entry"]) == [(ada.id, "removed")]


def test_a_rewind_to_an_away_seats_prompt_is_answered_before_the_reply(server):
    campaign = server.create(consent="gm").ask_ada()
    asked = campaign.version
    campaign["Ada"].send("set-away", away=True)
    assert waiting_after(campaign["Keeper"], "rewind", to=asked) == []
    assert [entry["kind"] for entry in campaign.owner.entries()[asked:]] == ["table", "clock", "rewind", "clock"]


def test_a_deadline_reaches_a_stream_and_a_long_poll(server):
    streamed, polled = server.create().ask_ada(), server.create().ask_ada()
    version = streamed["Keeper"].send("set-deadline", seconds=1)["version"]
    with streamed["Bram"].stream(after=version, include="view") as stream:
        polled["Keeper"].send("set-deadline", seconds=1)
        (entry,) = polled["Bram"].get("/entries", after=version, wait=30)["entries"]
        update = next(stream)
    assert skips(entry) == skips(update["entry"]) == [(polled["Ada"].id, "deadline")]
    assert (entry["kind"], entry["seat"], update["view"]["table"]["waiting_on"]) == ("clock", None, [])


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("T18:00:00Z", "T18:00:00Z"),
        ("T18:00:00.250Z", "T18:00:00.250000Z"),  # JavaScript
        ("T18:00:00.123456+00:00", "T18:00:00.123456Z"),  # Python
        ("T12:30:00.1234561-05:30", "T18:00:00.123456Z"),  # .NET
        ("T19:00:00.123456001+01:00", "T18:00:00.123456Z"),  # Go
        ("T19:00:00+0100", "T18:00:00Z"),  # strftime
        (" 19:00:00+01:00", "T18:00:00Z"),
    ],
)
def test_until_is_read_as_clients_write_it(sqlite_server, written, stored):
    ada = sqlite_server.create()["Ada"]
    ada.send("set-away", away=True, until=NEXT_WEEK + written)
    assert [seat["away_until"] for seat in ada.table()["seats"] if seat["away"]] == [NEXT_WEEK + stored]


@pytest.mark.parametrize(
    ("command", "status", "code", "cause"),
    [
        ({"type": "set-deadline", "seconds": 0}, 422, "invalid-request", "Seconds: Give a whole number from 1 to"),
        ({"type": "set-deadline", "seconds": 91 * 86_400}, 422, "invalid-request", "to 7,776,000."),
        ({"type": "set-deadline", "seconds": "60"}, 422, "invalid-request", "a whole number or null, got text"),
        ({"type": "set-away", "away": True, "until": "2031-01-01T18:00:00"}, 422, "invalid-request", "with its zone"),
        (
            {"type": "set-away", "away": True, "until": "2031-01-01T18:00"},
            422,
            "invalid-request",
            "seconds, and a zone",
        ),
        ({"type": "set-away", "away": True, "until": "2001-01-01T18:00:00Z"}, 409, "out-of-range", "in the future"),
        ({"type": "set-standing-order", "step": "dancing", "ask": "never"}, 409, "unknown-step", "No step “dancing”"),
        ({"type": "set-pace", "pace": "fast"}, 422, "invalid-request", "/pace: There is no such choice as 'fast'"),
    ],
)
def test_a_refusal_names_its_cause(sqlite_server, command, status, code, cause):
    reply = sqlite_server.create()["Keeper"].post(command)
    assert refused(reply) == (status, code)
    assert cause in reply.json()["detail"]


def test_automatic_entries_are_told_counted_audited_and_exported(campaign, tmp_path):
    keeper, ada = campaign.ask_ada()["Keeper"], campaign["Ada"]
    keeper.send("roll-dice", dice="d6")
    ada.send("set-away", away=True, until=(datetime.now(UTC) + timedelta(seconds=2)).isoformat())
    keeper.get("/entries", after=7, wait=30)
    assert "Play goes on without Ada, who is away." in keeper.request("GET", "/chronicle").text
    assert keeper.get("/stats")["version"] == 8
    ok(campaign.owner.request("POST", "/close"))
    assert keeper.get("/audit")["problems"] == []
    assert campaign.api.restore(campaign.archive())["Keeper"].get("/audit")["problems"] == []

    (tmp_path / "game.jsonl").write_bytes(campaign.archive())
    check = [sys.executable, ROOT / "examples/check_archive.py", tmp_path / "game.jsonl"]
    said = subprocess.run(check, capture_output=True, text=True, check=True).stdout
    assert said.startswith("9 entries chain.")
    assert said.endswith(" 0 unverified.\n")
