"""One decision at a time, with nothing harmful sent by accident, and its result in sight."""

import re

from playwright.sync_api import expect

from tests.web.browsing import PHONE, expect_in_view


def on_a_phone(visit, seat):
    person = visit(seat)
    person.page.set_viewport_size(PHONE)
    return person


def test_a_deliberate_choice_starts_blank_and_enter_sends_nothing(campaign, visit):
    campaign["Ada"].post(campaign["Ada"].actions("create-character")[0]["command"])
    keeper = on_a_phone(visit, campaign["Keeper"])
    keeper.show("Moves")
    session = keeper.open("Start a session")
    session.get_by_label("Title").press("Enter")
    session.press("Escape")

    form = keeper.open("Set Stress")
    expect(form.locator(":checked")).to_have_count(0)
    expect(form.get_by_label("New value")).to_have_value("")
    keeper.confirm(form)
    expect(keeper.alert).to_have_text(
        "Who: Choose one.New value: Give a whole number from 0 to 9.Reason: Write something."
    )
    expect_in_view(keeper.alert)
    keeper.check_accessibility()
    assert campaign.version == 2


def test_a_chosen_seat_that_has_answered_is_not_swapped_for_another(campaign, visit):
    campaign["Bram"].post(campaign["Bram"].actions("create-character")[0]["command"])
    keeper = visit(campaign.ask_ada()["Keeper"])
    form = keeper.open(campaign["Keeper"].actions("skip-seat")[0]["label"])
    form.get_by_label("Ada").check()
    campaign["Ada"].answer("pass")
    keeper.sees_version(6)
    keeper.confirm(form)

    expect(keeper.alert).to_have_text("Who: What you chose is no longer on offer.")
    assert campaign.version == 6


def test_the_gm_is_told_when_only_he_can_go_on_and_the_others_whom_they_wait_for(campaign, visit):
    keeper, ada = visit(campaign["Keeper"]), visit(campaign["Ada"])

    expect(keeper.page).to_have_title(re.compile("Your move"))
    expect_in_view(keeper.question.get_by_role("button", name="Start a session", exact=True))
    expect(ada.banner).to_have_text("Next: Keeper to move play on")


def test_on_a_phone_a_question_comes_into_view_unless_the_player_is_typing(campaign, visit):
    campaign["Bram"].post(campaign["Bram"].actions("create-character")[0]["command"])
    ada, bram = on_a_phone(visit, campaign["Ada"]), on_a_phone(visit, campaign["Bram"])
    bram.show("Story")
    bram.field("Say to the table").fill("Wait for")
    campaign.ask_ada()

    expect_in_view(ada.question.get_by_role("heading").first)
    expect(bram.field("Say to the table")).to_be_focused()
    bram.button("Answer").click()
    expect_in_view(bram.question.get_by_role("heading").first)


def test_news_is_in_sight_on_a_phone_and_a_whisper_stays_until_it_is_read(campaign, visit):
    ada = on_a_phone(visit, campaign["Ada"])
    campaign["Keeper"].send("narrate", text="The lamps go out.")
    expect_in_view(ada.news.get_by_text("The lamps go out."))

    campaign["Keeper"].send("say", text="You alone see the door.", to=[campaign["Ada"].id])
    campaign["Keeper"].send("say", text="It is ajar.", to=[campaign["Ada"].id])
    campaign["Keeper"].send("narrate", text="Something knocks.")
    ada.sees_version(5)
    ada.page.reload()
    for pane in ("Story", "Moves", "Table"):
        ada.show(pane)
        expect_in_view(ada.notices.get_by_text("You alone see the door."))
    ada.button("Got it").click()
    expect_in_view(ada.notices.get_by_text("It is ajar."))
    ada.button("Got it").click()
    ada.page.reload()
    expect_in_view(ada.news.get_by_text("Something knocks."))
    expect(ada.notices).to_be_empty()


def test_a_request_to_undo_that_lapses_says_so(campaign, visit):
    campaign["Keeper"].send("narrate", text="Rain.")
    ada = visit(campaign["Ada"])
    campaign["Ada"].send("rewind", to=1)
    campaign["Bram"].send("narrate", text="More rain.")

    expect(ada.notices).to_contain_text("your request to rewind has lapsed")


def test_a_hidden_tab_gets_a_notification_when_it_becomes_its_turn(campaign, visit):
    ada = visit(campaign["Ada"], permissions=["notifications"])
    shown = """async () => (await (await navigator.serviceWorker.getRegistration("static/")).getNotifications())
        .map(({ title, body }) => [title, body])"""
    ada.button("Notify me when it is my move").click()
    ada.button("Stop notifying me").wait_for()
    ada.look_away()
    campaign.ask_ada()
    ada.sees_version(4)

    assert ada.waits_for(shown) == [["Your move", "The Innsmouth Job"]]
