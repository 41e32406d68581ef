"""The In Nomine LARP at the web table."""

import re

import msgspec
from playwright.sync_api import expect

from tablelog_domain.games.in_nomine.data.samples import SAMPLES
from tests.web.browsing import expect_in_view
from tests.web.games.tapping import Phones, check_in_light_and_dark
from tests.web.routes import SEATS

JUDITH, FELIX, *_, AMSEL = msgspec.to_builtins(SAMPLES)
BELL = {"name": "the bell", "kind": "relic", "song": "thunder", "description": "Cracked at the lip"}


def in_the_hall(server, adas=JUDITH, **more):
    """Ada's character and Bram's Felix, and their ids."""
    campaign = server.create("in-nomine", SEATS, seed="the hall", **more)
    keeper = campaign["Keeper"]
    for name, sheet in (("Ada", adas), ("Bram", FELIX)):
        keeper.send("create-character", sheet=sheet, seat=campaign[name].id)
    keeper.send("add-room", name="The hall")
    keeper.send("start-session")
    game = keeper.game()
    for character in game["characters"]:
        keeper.send("enter-room", character=character["id"], room=game["rooms"][0]["id"])
    return campaign, *(character["id"] for character in game["characters"])


def test_an_attack_shows_what_each_answer_turns_on_and_takes_few_taps(server, visit):
    campaign, _, _ = in_the_hall(server, pace="brisk")
    phones = Phones(campaign, visit, "Ada", "Bram")

    phones.tap("Bram", phones["Bram"].picture.get_by_role("button", name="Judith Crane"))
    phones.press("Bram", "Attack")
    phones.send("Bram")

    ada, blow = phones["Ada"], "Felix Dunne attacks Judith Crane bare-handed"
    for fact in ("Felix Dunne6", "Judith Crane4", "9 Essence and 4 Hits"):
        expect_in_view(ada.question.get_by_text(fact))
    expect(ada.field("Essence (2 to dodge)")).to_have_value("")
    phones.send("Ada", f"{blow}: bid nothing, and take the blow")
    phones.send("Ada", "Judith Crane may strike back: do not strike back")

    for name in ("Ada", "Bram"):
        expect_in_view(phones[name].notices.get_by_text("Felix Dunne strikes Judith Crane for 1 Hit, 6 to 4."))
    assert [event["damage"] for event in phones.happened("blow-struck")] == [1]
    assert phones.taps == {"Bram": 3, "Ada": 2}


def test_secret_words_and_the_winner_of_each_bid_are_not_missed(server, visit):
    campaign, judith, felix = in_the_hall(server, pace="brisk")
    phones = Phones(campaign, visit, "Ada")
    campaign["Keeper"].send("instruct", character=judith, text="You smell smoke.")
    campaign["Ada"].send("resonate", character=judith, target=felix, text="Is he lying?")
    campaign["Bram"].answer("answer-question", text="Every word is false.")

    ada = phones["Ada"]
    for words in ("You smell smoke.", "Every word is false."):
        expect(ada.notices.locator("p", has_text=words)).to_contain_text("For you alone")
        phones.press("Ada", "Got it")

    for realm, intent in (("corporeal", "He bars the door"), ("celestial", "He stares her down")):
        campaign["Bram"].send("challenge", character=felix, target=judith, realm=realm, intent=intent)
    expect_in_view(phones["Ada"].question.get_by_text("He bars the door"))
    check_in_light_and_dark(ada)
    phones.send("Ada", "Felix Dunne challenges Judith Crane: bid nothing, and lose")
    expect_in_view(ada.notices.get_by_text("Felix Dunne overcomes Judith Crane, 3 to 2."))
    expect_in_view(ada.question.get_by_text("He stares her down"))
    phones.send("Ada", "Felix Dunne challenges Judith Crane: bid nothing, and win")
    expect_in_view(ada.notices.get_by_text("Judith Crane holds firm, 4 to 3."))


def test_a_sheet_shows_all_that_was_typed_to_its_player_alone_and_its_clocks_run(server, visit):
    campaign, amsel, felix = in_the_hall(server, AMSEL)
    resources = AMSEL["resources"] | {"artifacts": [BELL]}
    campaign["Keeper"].send("set-sheet", character=amsel, sheet=AMSEL | {"resources": resources}, reason="A gift")
    campaign["Bram"].send("sing", character=felix, song="corporeal-charm", targets=[amsel], near=[amsel])
    ada, version = Phones(campaign, visit, "Ada")["Ada"], campaign.version
    sheet = ada.picture.get_by_role("article", name="Doctor Amsel")

    for fold in sheet.locator("summary").all():
        fold.click()
    for typed in ("1 Vessel level", "Grit stings your eyes.", "10 × Force seconds", "Bluffing and patter"):
        expect(sheet.get_by_text(typed)).to_be_visible()
    expect(sheet.get_by_text("Cracked at the lip")).to_contain_text("Holds Thunder")
    expect(ada.picture.get_by_role("region", name="What was heard")).to_contain_text("Song")
    expect(ada.picture).not_to_contain_text(re.compile("Impudite|silver lighter"))
    check_in_light_and_dark(ada)

    for clock in (ada.picture.get_by_role("timer"), sheet.get_by_text(re.compile(r"\d:\d\d left"))):
        expect(clock).not_to_have_text(clock.inner_text())
    assert campaign.version == version
