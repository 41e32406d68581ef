"""Dictionary of Mu at the web table."""

from playwright.sync_api import expect

from tests.web.browsing import expect_in_view
from tests.web.games.tapping import Phones, check_in_light_and_dark
from tests.web.routes import SEATS

RAIDER = {"name": "Raider", "skills": {"steel": 2, "blood": 12}, "aspects": [{"name": "Scarred", "type": "past"}]}
BLOW = "Korto: attack Health with Gnaw's Edge (Steel +6, stress +4)"


def at_the_well(server, **more):
    """Korto, his demon, and a raider with one fate point."""
    campaign = server.create("mu", SEATS, seed="the well", **more)
    keeper, ada = campaign["Keeper"], campaign["Ada"]
    ada.post(ada.actions("create-character")[0]["command"])
    keeper.send("prepare-npc", sheet=RAIDER)
    keeper.send("start-session")
    keeper.send("start-scene", title="The well", npcs=[keeper.game()["prepared"][0]["id"]])
    return campaign


def test_an_attack_shows_what_each_answer_turns_on_and_takes_few_taps(server, visit):
    campaign = at_the_well(server, pace="brisk")
    campaign["Keeper"].send("start-conflict")
    while campaign["Ada"].game()["conflict"]["up"] != campaign["Ada"].game()["characters"][0]["id"]:
        campaign["Keeper"].answer("pass")
    phones = Phones(campaign, visit, "Ada", "Keeper")

    expect_in_view(phones["Ada"].button(BLOW))
    phones.press("Ada", BLOW)
    expect(phones["Ada"].moves.get_by_role("radio", checked=True)).to_have_count(0)
    phones.choose("Ada", "Raider")
    phones.send("Ada")

    expect_in_view(phones["Keeper"].question.get_by_text("an attack on the Health of Raider, with Gnaw's Edge"))
    phones.send("Keeper")

    sides = campaign["Ada"].game()["contest"]["sides"]
    for name, who, side in zip(("Ada", "Keeper"), ("Korto", "Raider"), sides, strict=True):
        total = f"{side['total']:+} {side['adjective']}"
        expect_in_view(phones[name].question.locator(".brief").get_by_text(total).first)
        phones.send(name, f"{who}: stand on {side['adjective']} ({side['total']:+})")

    stress = campaign["Keeper"].game()["hit"]["stress"]
    expect_in_view(phones["Keeper"].question.get_by_text(f"{stress} Health stress"))
    phones.send("Keeper", f"Raider: take {stress} stress")

    assert [event["boxes"] for event in phones.happened("stress-marked")] == [[stress]]
    assert phones.taps == {"Ada": 4, "Keeper": 3}


def test_a_compel_and_an_invoke_are_answered_with_their_facts_in_sight(server, visit):
    campaign = at_the_well(server, pace="brisk")
    korto = campaign["Ada"].game()["characters"][0]
    aspect = next(each["id"] for each in korto["aspects"] if each["name"] == "Slow to Trust a Smile")
    campaign["Keeper"].send("compel", character=korto["id"], aspect=aspect, text="You spill the water she offers.")
    phones = Phones(campaign, visit, "Ada")
    ada = phones["Ada"]

    for fact in ("“Slow to Trust a Smile” compels Korto", "You spill the water she offers.", "5 Hope, 2 Despair"):
        expect_in_view(ada.question.get_by_text(fact))
    phones.send("Ada", "Korto accepts the compel, for 1 point")

    campaign["Ada"].send("roll", character=korto["id"], skill="sweat", difficulty=8)
    total = campaign["Ada"].game()["contest"]["sides"][0]["total"]
    phones["Ada"].show("Table")
    sheet = ada.picture.get_by_role("article", name="Korto")
    for fold in ("Skills, stunts and gear", "Story"):
        sheet.get_by_text(fold).click()
    for typed in ("Stamina3", "Steel weapon, edged · stress +2", "Stops 1 stress", "from a dead king's ribs"):
        expect(sheet).to_contain_text(typed)
    check_in_light_and_dark(ada)

    sheet.get_by_role("button", name="Outran the Dust Storm").click()
    phones.press("Ada", "Korto: invoke for +3")
    expect_in_view(ada.question.get_by_text(f"short by {8 - total}"))
    phones.choose("Ada", "Despair")
    phones.send("Ada")

    game = campaign["Ada"].game()
    assert (game["contest"]["sides"][0]["total"], game["doom"]) == (total + 3, 1)
