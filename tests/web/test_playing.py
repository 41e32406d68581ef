"""What is the same at every table: forms, talk, undo, and users' text."""

import re

from playwright.sync_api import expect

from tests.support.client import happened
from tests.web.browsing import link_of

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> &amp;'


def test_talk_whispers_and_rolls_reach_only_their_audience(campaign, visit):
    ada, bram, watcher = (visit(campaign[name]) for name in ("Ada", "Bram", "Watcher"))
    ada.page.locator("summary", has_text="Whisper").click()
    ada.field("Bram").check()
    ada.say("The key is under the font.")
    ada.page.locator("summary", has_text="Roll dice").click()
    ada.field("Dice").fill("2d")
    ada.button("Roll").click()
    expect(ada.page.locator(".talk").get_by_role("alert")).to_be_visible()
    ada.field("Dice").fill("4dF")
    ada.field("Seen by").select_option(label="Me and the GMs")
    ada.button("Roll").click()
    expect(ada.story.get_by_role("img")).to_have_count(4)
    watcher.say("Good evening.")

    expect(bram.story).to_contain_text("Good evening.")
    expect(bram.story).to_contain_text("The key is under the font.")
    expect(bram.story).not_to_contain_text("4dF")
    expect(watcher.story).not_to_contain_text("font")
    expect(watcher.moves.get_by_role("button")).to_have_count(0)


def test_a_whisper_to_a_seat_that_has_left_is_refused_and_not_said_aloud(campaign, visit):
    ada = visit(campaign["Ada"])
    ada.page.locator("summary", has_text="Whisper").click()
    ada.field("Bram").check()
    ada.field("Whisper to Bram").fill("Trust nobody.")
    campaign.owner.request("DELETE", f"/seats/{campaign['Bram'].id}")
    ada.sees_version(2)
    ada.button("Whisper").click()

    expect(ada.alert).to_be_visible()
    assert campaign.version == 2


def test_a_blind_roll_says_that_it_was_made(campaign, visit):
    ada = visit(campaign["Ada"])
    ada.page.locator("summary", has_text="Roll dice").click()
    ada.field("Seen by").select_option(label="Only the GMs")
    ada.button("Roll").click()

    expect(ada.page.locator(".talk")).to_contain_text("You rolled 2d6. Only the GMs see the result.")
    assert campaign.version == 2


def test_words_are_taken_back_from_the_story_and_go_from_every_screen(campaign, visit):
    ada, bram = visit(campaign["Ada"]), visit(campaign["Bram"])
    ada.say("My number is 555-0100.")
    expect(bram.story).to_contain_text("555-0100")
    expect(bram.button("Take back the words of version 2")).to_have_count(0)
    ada.button("Take back the words of version 2").click()
    form = ada.page.get_by_role("form", name="Take back words")
    expect(form).to_contain_text(re.compile("555-0100.*cannot be undone"))
    ada.confirm(form)

    for person in (ada, bram):
        expect(person.story.locator(".retracted")).to_have_count(1)
        expect(person.page.locator("main")).not_to_contain_text("555-0100")


def test_an_undo_names_the_move_waits_for_consent_and_is_struck_through(server, visit):
    campaign = server.create(seats={"Keeper": "gm", "Ada": "player"})
    keeper, ada = visit(campaign["Keeper"]), visit(campaign["Ada"])
    ada.narrate("The door was never locked.")
    undo = keeper.open("Undo")
    expect(undo).to_contain_text(re.compile("The door was never locked.*even if the move was secret"))
    assert campaign.version == 2
    keeper.confirm(undo)

    expect(keeper.banner).to_contain_text("Waiting for Ada")
    expect(ada.page).to_have_title(re.compile("Your move"))
    expect(ada.question).to_contain_text(re.compile("It takes back:.*The door was never locked"))
    ada.question.get_by_text("Agree", exact=True).click()
    expect(keeper.story.get_by_role("deletion")).to_contain_text("The door was never locked.")

    keeper.confirm(keeper.open("Redo"))
    expect(ada.question).to_contain_text(re.compile("It brings back.*The door was never locked"))
    ada.question.get_by_text("Agree", exact=True).click()
    expect(keeper.story.get_by_role("deletion")).to_have_count(0)


def test_pace_deadline_absence_and_standing_orders_are_set_from_the_table(campaign, visit):
    keeper, ada = visit(campaign.ask_ada()["Keeper"]), visit(campaign["Ada"])
    deadline = keeper.open("Set a deadline for answers")
    deadline.get_by_label("1 hour").check()
    keeper.confirm(deadline)
    expect(ada.question).to_contain_text(re.compile("(59|60) minutes left"))

    ada.button("Ask me this less often").click()
    ada.confirm(ada.page.get_by_role("form", name="Give a standing order"))
    expect(keeper.banner).not_to_contain_text("Ada")
    ada.confirm(ada.open("I am away"))
    keeper.press("Play at a brisk pace")
    expect(ada.news).to_contain_text("brisk")
    ada.button("You are away. Come back").click()
    expect(ada.button("You are away. Come back")).to_be_hidden()

    table = campaign["Ada"].table()
    assert (table["pace"], table["deadline_seconds"], len(table["standing_orders"])) == ("brisk", 3_600, 1)
    assert not any(seat["away"] for seat in table["seats"])


def test_a_move_can_be_made_by_keyboard_alone(campaign, visit):
    ada = visit(campaign["Ada"])
    keys = ada.page.keyboard
    for _ in range(20):
        if ada.page.evaluate("document.activeElement.ariaLabel") != "Narrate":
            keys.press("Tab")
    for key in ("Enter", "Tab", *"Hush", "Tab", "Enter"):
        keys.press(key)

    ada.sees_version(2)
    assert happened(campaign["Ada"].entries()[-1])[0]["text"] == "Hush"
    expect(ada.moves).to_be_focused()


def test_users_text_stays_text_on_every_page(server, visit):
    campaign = server.create(name=MARKUP, seats={"Keeper": "gm", MARKUP: "player"})
    player = campaign[MARKUP]
    sheet = player.actions("create-character")[0]["command"]["sheet"]
    player.send("create-character", sheet=sheet | {"name": MARKUP, "occupation": MARKUP})
    player.send("roll-dice", dice="d6")
    player.send("say", text=MARKUP)
    player.send("narrate", text="W" * 8000)
    owner = visit(campaign.owner)

    for tab, part in (("Play", ".entries"), ("Replay", ".passages"), ("Audit", ".lucks"), ("Manage", ".seats")):
        owner.go(tab)
        expect(owner.page.locator(part)).to_contain_text(MARKUP)
        expect(owner.page.locator("main img")).to_have_count(0)
        owner.check_the_page()


def test_the_policy_forbids_markup_and_inline_scripts(server):
    policy = server.http.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "require-trusted-types-for 'script'" in policy
    assert "unsafe" not in policy


def test_a_system_with_no_picture_is_readable_and_playable(campaign, visit):
    ada = visit(
        link_of(campaign["Ada"]),
        prepare=lambda page: page.route("**/games/*.js", lambda route: route.fulfill(status=404)),
    )
    campaign["Ada"].post(campaign["Ada"].actions("create-character")[2]["command"])
    ada.sees_version(2)
    campaign["Keeper"].send("start-session")
    ada.sees_version(3)

    expect(ada.picture.get_by_role("region", name="Characters")).to_contain_text("Huge, Thick Black Fur, Giant")
    expect(ada.picture.get_by_role("region", name="Hands").get_by_role("heading", name="Ada")).to_be_visible()
    ada.check_the_page()
