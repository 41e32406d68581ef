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


def faults(reply):
    return [(fault["pointer"], fault["detail"]) for fault in reply.json()["errors"]]


def values_at(reply, pointer):
    (found,) = (each for each in reply.json()["choices"] if each["pointer"] == pointer)
    return [option["value"] for option in found["options"]]


def test_every_slip_is_listed_and_a_check_adds_the_rules_that_the_rest_breaks(sqlite_server):
    ada = sqlite_server.create()["Ada"]
    stats = {"smart": 11, "sneaky": None, "enduring": 2, "forceful": 2, "charismatic": 3}
    sheet = SHEET | {"name": " ", "occupation": "x" * 101, "stats": stats, "essence": "gug", "powers": ["gills"]}
    slips = [
        ("/sheet/name", "This cannot be blank."),
        ("/sheet/occupation", "This has 101 characters, and 100 is the most."),
        ("/sheet/stats/smart", "Give a whole number from 0 to 10."),
        ("/sheet/stats/sneaky", "This field is required."),
    ]
    assert faults(ada.post({"type": "create-character", "sheet": sheet})) == slips
    rule = ("/sheet/powers/0", "Gills is not a power of the Gug essence.")
    assert faults(check(ada, "create-character", sheet=sheet)) == [*slips, rule]


def test_a_slip_outside_a_sheet_is_told_in_words_too(sqlite_server):
    seats = [{"name": name, "role": "gm"} for name in ("Ada", "Bram", "")]
    reply = sqlite_server.http.post("/v1/cthulu/campaigns", json={"name": "Late", "seats": seats})
    assert reply.json()["detail"] == "Seats 3, name: This cannot be blank."


def test_what_turns_on_an_open_choice_is_neither_offered_nor_faulted(sqlite_server):
    ada = sqlite_server.create()["Ada"]
    undecided = check(ada, "create-character", sheet=SHEET | {"essence": None, "powers": ["gills"]})
    assert (values_at(undecided, "/sheet/powers"), faults(undecided)) == (
        [],
        [("/sheet/essence", "This field is required.")],
    )
    decided = check(ada, "create-character", sheet={"essence": "polyp"})
    assert values_at(decided, "/sheet/powers") == ["invisibility", "plasticity", "wingless-flight"]


def test_an_empty_row_does_not_move_what_is_said_of_the_next_onto_itself(sqlite_server):
    ada = sqlite_server.create("hellfrost")["Ada"]
    reply = check(
        ada, "create-character", sheet={"name": "Ulf", "other_edges": ["", "Block"], "skills": [{}, {"die": 4}]}
    )
    assert [each for each in faults(reply) if "edges" in each[0]] == [("/sheet/other_edges/0", "This cannot be blank.")]
    assert not [each for each in reply.json()["choices"] if each["pointer"].startswith("/sheet/skills/0")]


def test_text_that_may_be_empty_is_judged_as_it_is(sqlite_server):
    skills = [{"trait": "guts", "die": 4, "subject": ""}] * 2
    reply = check(sqlite_server.create("hellfrost")["Ada"], "create-character", sheet={"name": "", "skills": skills})
    assert faults(reply)[1:] == [("/sheet/skills/1", "Guts is listed twice.")]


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
        (lambda own, other: other, "This sheet is for mu, and this campaign plays cthulu."),
        (
            lambda own, other: own | {"version": 2, "aura": "new"},
            "This sheet is from a later release of Tablelog. This server reads up to version 1.",
        ),
        (lambda own, other: SHEET, "This is not a portable sheet, which names its `system`."),
        (lambda own, other: own | {"name": " "}, "Name: This cannot be blank."),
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
