"""Heroes of Cthulu at the web table."""

from playwright.sync_api import expect

from tests.support.client import SHEET
from tests.web.browsing import expect_in_view
from tests.web.games.tapping import Phones, check_in_light_and_dark
from tests.web.routes import SEATS


def obeds_turn(server, **more):
    """Obed and Vera face a ghoul, and nobody has claimed the initiative."""
    campaign = server.create("cthulu", SEATS, seed="the quay", **more)
    campaign["Ada"].send("create-character", sheet=SHEET)
    campaign["Bram"].send("create-character", sheet=SHEET | {"name": "Vera"})
    keeper = campaign["Keeper"]
    keeper.send("prepare-creature", creature="ghoul")
    keeper.send("start-session")
    keeper.send("start-scene", title="The quay", npcs=[keeper.game()["prepared"][0]["id"]])
    for name in SEATS:
        campaign[name].answer("pass")
    return campaign


def test_an_attack_shows_what_each_answer_turns_on_and_takes_few_taps(server, visit):
    phones = Phones(obeds_turn(server, pace="brisk"), visit, *SEATS)

    phones.press("Ada", "Obed: attack")
    for choice in ("Target", "Aim"):
        expect(phones["Ada"].moves.get_by_role("group", name=choice).get_by_role("radio", checked=True)).to_have_count(
            0
        )
    for choice in ("Ghoul", "Kill", "My highest face card"):
        phones.choose("Ada", choice)
    phones.send("Ada")

    expect_in_view(phones["Keeper"].question.get_by_text("tries to kill Ghoul"))
    phones.send("Keeper", "Pass")
    phones.send("Bram", "Pass")

    phones.choose("Ada", "Kill")
    phones.write("Ada", "What happens", "The hook goes in under its jaw.")
    phones.send("Ada")

    expect_in_view(phones["Keeper"].question.get_by_text("Ghoul is killed."))
    expect(phones["Keeper"].question.locator(".primary")).to_have_text("Let it stand")
    phones.send("Keeper", "Let it stand")

    assert [event["condition"] for event in phones.happened("condition-gained")] == ["dead"]
    assert phones.taps == {"Ada": 8, "Keeper": 2, "Bram": 1}


def test_a_card_in_the_hand_is_clicked_to_oppose_and_harm_is_not_missed(server, visit):
    campaign = obeds_turn(server, pace="brisk")
    keeper = campaign["Keeper"]
    obed, _, ghoul = (character["id"] for character in keeper.game()["characters"])
    keeper.answer("act", character=ghoul, stat="forceful", aim="hurt", target=obed, card="lowest")
    campaign["Bram"].answer("pass")
    phones = Phones(campaign, visit, "Ada")
    ada = phones["Ada"]

    ada.show("Table")
    sheet = ada.picture.get_by_role("article", name="Obed")
    expect(sheet.get_by_role("img", name="Corruption: 2 of 10")).to_be_visible()
    sheet.get_by_text("What the powers do").click()
    expect(sheet.get_by_text("Horse-sized")).to_be_visible()
    highest = next(hand["cards"] for hand in campaign["Ada"].game()["hands"] if hand["cards"])[-1]
    ada.picture.get_by_role("region", name="Your hand").get_by_role("button").last.click()
    phones.press("Ada", "Oppose with a higher card")
    phones.send("Ada")
    assert campaign["Ada"].game()["contest"]["leader"]["card"] == highest

    keeper.send("cancel-contest", reason="The roof falls in")
    keeper.send("set-condition", reason="A beam", character=obed, condition="taken-out", value=True)
    expect_in_view(ada.notices.get_by_text("Obed is taken out."))
    check_in_light_and_dark(ada)
