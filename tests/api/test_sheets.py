"""`POST checks`, and sheets that travel, over HTTP."""

import json
from random import Random

import pytest

from tablelog_domain.systems import SYSTEMS
from tests.support.client import SHEET, Holder, happened, ok, refused


def check(holder, kind, **fields):
    return holder.request("POST", "/checks", json={"type": kind, **fields})


def figures(reply):
    return {budget["label"]: (budget["spent"], budget["allowed"]) for budget in reply["budgets"]}


def sheet_of(holder, character, **query):
    return holder.request("GET", f"/characters/{character}/sheet", params=query)


def offered(holder, kind):
    return holder.actions(kind)[0]["command"]


def test_a_check_writes_nothing_and_leaves_the_dice_as_they_were(server):
    checked, plain = (server.create(seed="the same") for _ in range(2))
    assert ok(check(checked["Ada"], "roll-dice", dice="9d20")) == {"ok": True}
    assert ok(check(checked["Ada"], "create-character", sheet=SHEET))["ok"]
    assert checked.version == 1
    first, second = (happened(each["Ada"].send("roll-dice", dice="9d20")) for each in (checked, plain))
    assert first == second


def test_a_check_gives_the_very_problem_that_sending_does(sqlite_server):
    campaign = sqlite_server.create()
    campaign["Ada"].send("say", text="Hello")
    over = SHEET | {"drives": {"revenge": 2, "curiosity": 2}}
    commands = [
        {"type": "create-character", "sheet": over},
        {"type": "start-session"},
        {"type": "roll-dice", "dice": "many"},
        {"type": "rewind", "to": 1},
    ]
    for closed in (False, True):
        for command in commands:
            reply = ok(campaign["Ada"].request("POST", "/checks", json=command))
            assert (reply["ok"], reply["problem"]) == (False, campaign["Ada"].post(command).json())
            assert (reply["problem"]["code"] == "closed") == closed
        campaign.owner.request("POST", "/close")


def test_budgets_come_with_a_sheet_that_is_over_or_under(sqlite_server):
    ada = sqlite_server.create()["Ada"]
    reply = ok(check(ada, "create-character", sheet=SHEET | {"drives": {"revenge": 2, "curiosity": 2}, "powers": []}))
    assert figures(reply) == {"Stat points": (9, 9), "Drive points": (4, 3), "Corruption": (1, 9)}
    assert [fault["pointer"] for fault in reply["problem"]["errors"]] == ["/sheet/drives", "/sheet/powers"]


@pytest.mark.parametrize(
    ("system", "sheet", "expected"),
    [
        ("cthulu", {"name": "", "stats": {"smart": 3}, "powers": ["scales", "gil"]}, {"Stat points": (3, 9)}),
        ("mu", {"pools": {"stamina": 3, "past": 5}}, {"Stamina skill points": (0, 9), "Past skill points": (0, 15)}),
        ("mu", {"demon": {"power": 2, "parts": {"stunts": [{"kind": "weapon"}, {}]}}}, {"Demon's stunts": (1, 2)}),
        ("in-nomine", {"nature": "angel", "resources": {"vessel": 2}}, {"Forces": (0, 9), "Resources": (2, 9)}),
        ("erzulie", {"talents": ["Lying", " "]}, {"Talents": (1, 3)}),
        ("hellfrost", {"skills": [{"trait": "fighting", "die": 8}]}, {"Skill points": (4, 15)}),
    ],
)
def test_a_half_filled_sheet_gets_its_budgets_with_the_422(sqlite_server, system, sheet, expected):
    ada = sqlite_server.create(system)["Ada"]
    reply = check(ada, "create-character", sheet=sheet)
    assert refused(reply) == (422, "invalid-request")
    assert figures(reply.json()).items() >= expected.items()
    assert "budgets" not in ada.post({"type": "create-character", "sheet": sheet}).json()


def test_only_a_seat_that_could_send_checks(sqlite_server):
    campaign = sqlite_server.create()
    assert refused(check(campaign.owner, "say", text="Hello")) == (403, "wrong-role")
    assert refused(check(campaign["Ada"].mint(read_only=True), "say", text="Hello")) == (403, "read-only-token")
    assert "budgets" not in ok(check(campaign["Watcher"], "create-character", sheet=SHEET))
    for body in ([], {"type": ["say"]}, {"type": "dance"}):
        assert refused(campaign["Ada"].request("POST", "/checks", json=body)) == (422, "invalid-request")


def test_a_hero_travels_with_its_advancement_even_after_it_is_retired(server):
    home, away = server.create(), server.create()
    hero = happened(home["Ada"].send("create-character", sheet=SHEET))[0]["character"]["id"]
    grown = home["Keeper"].send("set-track", reason="A long year.", character=hero, track="corruption", value=6)
    before = home["Ada"].game()["characters"][0]
    home["Keeper"].send("retire-character", reason="Gone.", character=hero)
    assert refused(sheet_of(home["Ada"], hero)) == (404, "unknown-sheet")

    sheet = ok(sheet_of(home["Ada"], hero, at=grown["version"]))
    away["Keeper"].send("import-character", sheet=sheet, seat=away["Bram"].id)
    (after,) = away["Bram"].game()["characters"]
    assert after == before | {"id": after["id"], "seat": away["Bram"].id}
    assert away["Bram"].refusal("import-character", sheet=sheet) == (403, "wrong-role")
    assert away["Keeper"].refusal("import-character", sheet=sheet, seat=away["Watcher"].id) == (409, "unknown-seat")


def test_a_hidden_character_looks_like_one_that_does_not_exist(sqlite_server):
    campaign = sqlite_server.create()
    ghoul = happened(campaign["Keeper"].send("prepare-creature", creature="ghoul"))[0]["character"]["id"]
    assert ok(sheet_of(campaign["Keeper"], ghoul)) == ok(sheet_of(campaign.owner, ghoul))
    hidden, missing = (sheet_of(campaign["Ada"], character) for character in (ghoul, "c2-9"))
    assert (hidden.status_code, hidden.content) == (404, missing.content)


def test_a_share_gets_a_sheet_as_it_was_at_its_last_version(sqlite_server):
    campaign = sqlite_server.create()
    hero = happened(campaign["Ada"].send("create-character", sheet=SHEET))[0]["character"]["id"]
    share = ok(campaign.owner.request("POST", "/shares", json={"perspective": "public", "until": 2}), 201)
    campaign["Keeper"].send("set-track", reason="Later.", character=hero, track="stress", value=6)
    reader = Holder(campaign, None, share["token"])
    assert ok(sheet_of(reader, hero))["hero"]["stress"] == 0
    assert refused(sheet_of(reader, hero, at=3)) == (404, "unknown-version")


@pytest.mark.parametrize(
    ("change", "detail"),
    [
        (lambda own, other: other, "/sheet/system: This sheet is for mu, and this campaign plays cthulu."),
        (
            lambda own, other: own | {"version": 2, "aura": "new"},
            "/sheet/version: This sheet is from a later release of Tablelog. This server reads up to version 1.",
        ),
        (lambda own, other: SHEET, "/sheet/system: This is not a portable sheet, which names its `system`."),
        (lambda own, other: own | {"name": " "}, "/sheet/name: Expected text that is not blank."),
    ],
    ids=["another system", "a later version", "a plain sheet", "a broken field"],
)
def test_a_sheet_that_cannot_be_read_is_refused_with_the_cause(sqlite_server, change, detail):
    keeper, elsewhere = (sqlite_server.create(system)["Keeper"] for system in ("cthulu", "mu"))
    sheet = change(*(offered(gm, "import-character")["sheet"] for gm in (keeper, elsewhere)))
    resaved = json.loads(json.dumps(sheet, sort_keys=True))
    reply = keeper.post({"type": "import-character", "sheet": resaved})
    assert (refused(reply), reply.json()["detail"]) == ((422, "invalid-request"), detail)


ODD = (None, "", "x" * 9000, -1, 10**30, 1.5, True, [], {}, [[]], [None], {"kind": []})


def bent(value, random):
    if isinstance(value, dict) and value and random.random() < 0.85:
        key = random.choice(list(value))
        return value | {key: bent(value[key], random)}
    if isinstance(value, list) and value and random.random() < 0.7:
        return [bent(value[0], random), *value[1:]]
    return random.choice(ODD)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_bent_sheet_is_a_fault_of_the_servers(sqlite_server, system):
    campaign, random = sqlite_server.create(system), Random(system)
    for name, kind, path in (("Ada", "create-character", "/checks"), ("Keeper", "import-character", "/commands")):
        command = offered(campaign[name], kind)
        bodies = [command | {"sheet": bent(command["sheet"], random)} for _ in range(40)]
        statuses = {campaign[name].request("POST", path, json=body).status_code for body in bodies}
        assert {422} <= statuses <= {200, 409, 422}
    assert campaign.owner.get("/audit")["ok"]
