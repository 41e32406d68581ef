"""Hellfrost at the web table."""

import re

from playwright.sync_api import expect

from tests.games.hellfrost.sheets import ORC, SIGRUN
from tests.web.browsing import expect_in_view
from tests.web.games.tapping import Phones, check_in_light_and_dark

SEATS = {"Keeper": "gm", "Ada": "player"}


def at_the_ford(server, **more):
    """Sigrun meets an orc. Gives the campaign, and their ids."""
    campaign = server.create("hellfrost", SEATS, seed="the ford 0", **more)
    keeper = campaign["Keeper"]
    campaign["Ada"].send("create-character", sheet=SIGRUN)
    keeper.send("prepare-npc", sheet=ORC)
    keeper.send("start-session")
    keeper.send("start-scene", title="The ford", npcs=[keeper.game()["prepared"][0]["id"]])
    return campaign, *(each["id"] for each in keeper.game()["characters"])


def fonts_of(person, selector):
    """The fonts that the browser really draws an element's text with."""
    devtools = person.page.context.new_cdp_session(person.page)
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    devtools.send("CSS.enable")
    node = devtools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    return devtools.send("CSS.getPlatformFontsForNode", node)["fonts"]


def test_an_attack_that_hits_is_kept_with_one_tap_and_takes_few_in_all(server, visit):
    campaign, *_ = at_the_ford(server, pace="brisk")
    campaign["Keeper"].send("start-round")
    phones = Phones(campaign, visit, *SEATS)

    phones.press("Ada", "Sigrun: attack with Warhammer")
    expect(phones["Ada"].moves.get_by_role("radio", name="Orc")).not_to_be_checked()
    phones.choose("Ada", "Orc")
    phones.send("Ada")
    expect_in_view(phones["Keeper"].question.get_by_text("by Sigrun against Orc"))
    phones.send("Keeper", "Sigrun: let the circumstances stand")

    expect_in_view(phones["Ada"].question.get_by_text("Success"))
    expect(phones["Ada"].question.locator(".total")).to_have_text(str(phones.happened("trait-rolled")[0]["total"]))
    expect(phones["Ada"].question.locator("form")).to_have_count(0)
    phones.send("Ada", "Sigrun: keep the roll")
    expect_in_view(phones["Keeper"].question.get_by_text("Orc has Toughness 8"))
    phones.send("Keeper", "Orc: do not Soak")

    assert "incapacitated" in [event["condition"] for event in phones.happened("condition-gained")]
    assert phones.taps == {"Ada": 4, "Keeper": 2}


def test_a_stone_with_several_uses_offers_them_and_the_sheet_shows_all(server, visit):
    campaign, sigrun, _ = at_the_ford(server, pace="brisk")
    keeper = campaign["Keeper"]
    keeper.send("set-stone", reason="A gift", character=sigrun, stone="tiw", value=True)
    keeper.send("call-for-roll", character=sigrun, trait="fighting", circumstances={"modifier": -20})
    phones = Phones(campaign, visit, "Ada")
    ada = phones["Ada"]
    sheet = ada.picture.get_by_role("article", name="Sigrun")

    ada.show("Table")
    sheet.get_by_text("Traits, Edges and gear").click()
    for typed in ("Str+d6 · AP 1 · AP against rigid", "Armour +2", "Boasts", "Saxa and Trader", "Glory 20"):
        expect(sheet.get_by_text(typed)).to_be_visible()
    check_in_light_and_dark(ada)

    phones.tap("Ada", sheet.get_by_role("button", name="Tiw"))
    expect_in_view(ada.button("Sigrun: plain reroll"))
    phones.tap("Ada", ada.moves.get_by_role("button", name=re.compile("reroll at \\+2")))
    ada.page.evaluate("document.fonts.ready")
    assert [font["glyphCount"] for font in fonts_of(ada, ".action h3") if font["isCustomFont"]] == [1]
    phones.send("Ada")
    assert campaign["Ada"].game()["contest"]["runes"] == ["tiw"]
    expect(sheet.get_by_role("button", name="Tiw")).to_have_count(0)
