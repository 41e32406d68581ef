"""The Gambit of Erzulie Ga-Rouge at the web table."""

import re

from playwright.sync_api import expect

from tests.web.browsing import expect_in_view
from tests.web.games.tapping import Phones, check_in_light_and_dark
from tests.web.routes import SEATS


def adas_move(server, **more):
    """Her character is on h3, two squares from a soul at the gate on h1."""
    campaign = server.create("erzulie", SEATS, seed="a brisk night", **more)
    keeper, ada, bram = campaign.seats.values()
    for seat in (keeper, ada, bram):
        seat.answer("pass")
    keeper.answer("deal-characters")
    for seat in (ada, bram):
        kept = next(slip for slip in seat.game()["pile"]["drawn"] if slip["author"] != seat.id)
        seat.answer("keep-character", character=kept["id"])
    ada.answer("place-grave", square="h3")
    bram.answer("place-grave", square="c2")
    for gate in ("h1", "a9"):
        keeper.answer("raise-soul", square=gate)
    return campaign


def square(person, name):
    return person.picture.get_by_role("button", name=re.compile(rf"^{name}\b"))


def test_a_move_is_aimed_and_confirmed_on_the_board_and_a_task_takes_few_taps(server, visit):
    campaign = adas_move(server, pace="brisk")
    phones = Phones(campaign, visit, "Ada")
    ada, squares = phones["Ada"], phones["Ada"].picture.get_by_role("group", name="Squares")
    move = campaign["Ada"].actions("move")[0]
    expect_in_view(squares)
    labels = squares.get_by_role("button").evaluate_all("all => all.map((each) => each.ariaLabel)")
    lit = {label.split(",")[0] for label in labels if label.endswith("legal")}
    assert (len(labels), lit) == (256, {option["value"] for option in move["inputs"]["/square"]["options"]})
    check_in_light_and_dark(ada)

    # With no square chosen, Confirm does not spend the move on standing still.
    ada.show("Moves")
    ada.confirm(ada.open(move["label"]))
    expect(ada.alert).to_contain_text("Choose one.")
    ada.show("Table")

    phones.tap("Ada", square(ada, "h4"))
    phones.send("Ada")
    assert [event["square"] for event in phones.happened("character-moved")] == ["h4"]
    assert phones.taps.pop("Ada") == 2
    expect(squares).to_be_visible()

    phones.tap("Ada", ada.page.get_by_role("navigation").get_by_role("button", name="Moves"))
    phones.press("Ada", "Attempt a task")
    phones.write("Ada", "What you try", "Bar the gate")
    phones.send("Ada")
    assert len(phones.happened("task-rolled")) == 1
    assert phones.taps == {"Ada": 4}


def test_a_soul_is_clicked_to_engage_it_and_each_answer_shows_what_it_turns_on(server, visit):
    campaign = adas_move(server, pace="brisk")
    keeper = campaign["Keeper"]
    for seat in (keeper, campaign["Ada"], campaign["Bram"]):
        seat.send("set-standing-order", step="setting")
        seat.send("set-standing-order", step="using-sixes")
    phones = Phones(campaign, visit, "Ada", "Keeper")

    for name in ("h1", "h2"):
        phones.tap("Ada", square(phones["Ada"], name))
    phones.send("Ada")
    expect_in_view(phones["Keeper"].question.get_by_text("regret:"))
    phones.write("Keeper", "Their part in it", "He begs a place on the ferry.")
    phones.choose("Keeper", "1")
    phones.send("Keeper")

    phones.write("Ada", "What happens", "She casts off.")
    phones.choose("Ada", "Harm your opponent")
    phones.send("Ada")
    expect_in_view(phones["Keeper"].question.get_by_text("She casts off."))
    phones.press("Keeper", "Take the blow")
    expect_in_view(phones["Keeper"].question.get_by_text("The soul is destroyed."))
    phones.send("Keeper")
    assert len(phones.happened("soul-destroyed")) == 1

    phones.tap("Keeper", square(phones["Keeper"], "p8"))
    phones.send("Keeper")
    campaign["Bram"].answer("pass")
    gm = phones["Keeper"]
    square(gm, "p8").click()
    gm.page.keyboard.press("ArrowLeft")
    gm.page.keyboard.press("Enter")
    phones.send("Keeper")
    expect(square(gm, "o8")).to_have_accessible_name(re.compile("Dark Soul 3"))


def test_a_character_that_was_written_is_seen_to_be_saved(server, visit):
    campaign = server.create("erzulie", SEATS, pace="brisk")
    phones = Phones(campaign, visit, "Ada")
    phones.tap("Ada", phones["Ada"].moves.get_by_role("button", name="Ready-made"))
    phones.write("Ada", "Name", "Ninon")
    phones.send("Ada")
    expect_in_view(phones["Ada"].question.get_by_text("Safe on the pile: Ninon"))
