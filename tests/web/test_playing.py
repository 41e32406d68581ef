"""What is the same at every table: forms, talk, undo, and users' text."""

import re

from playwright.sync_api import expect

from tests.support.client import happened
from tests.web.browsing import link_of

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> &amp;'


def test_a_sheet_is_made_from_schema_and_catalog_and_a_refusal_shows_in_place(campaign, visit):
    ada = visit(campaign["Ada"])
    form = ada.open("Create a hero: Deep One")
    form.get_by_label("Name").fill("Wren Tolliver")
    form.get_by_label("Smart").fill("3")
    form.get_by_label("Gug").check()
    ada.confirm(form)

    expect(form.get_by_role("group", name="Stats")).to_contain_text("The stats must be 3, 2, 2, 1 and 1")
    expect(form.get_by_role("group", name="Powers")).to_contain_text("Scales is not a power of the Gug essence.")
    assert campaign.version == 1
    ada.check_the_page()

    form.get_by_label("Enduring").fill("1")
    for power in ("Claws and Teeth", "Scales", "Talons"):
        form.get_by_label(power, exact=True).click()
    ada.confirm(form)

    expect(ada.picture.get_by_role("article", name="Wren Tolliver")).to_contain_text("Talons")
    [hero] = campaign["Ada"].game()["characters"]
    assert (hero["hero"]["essence"], hero["powers"], hero["stats"]["smart"]) == ("gug", ["talons"], 3)


def test_a_list_in_a_sheet_grows_and_shrinks(campaign, visit):
    keeper = visit(campaign["Keeper"])
    form = keeper.open("Invent an enemy")
    keeper.button("Add to Abilities").click()
    form.get_by_role("group", name="Abilities 2").get_by_label("Name").fill("Undertow")
    keeper.button("Remove Abilities 1").click()
    keeper.confirm(form)

    keeper.sees_version(2)
    [enemy] = campaign["Keeper"].game()["prepared"]
    assert enemy["abilities"] == [{"name": "Undertow", "summary": "", "before": 0, "after": 0}]


def test_a_long_sheet_unfolds_where_it_is_at_fault_and_a_row_can_change_its_kind(server, visit):
    campaign = server.create("mu")
    ada = visit(campaign["Ada"])
    form = ada.open("Create a sorcerer, starting from Korto")
    pools, stunt = form.locator("summary", has_text="Pools"), form.get_by_role("group", name="Stunts 2")
    form.locator("summary", has_text="Demon").click()
    stunt.get_by_label("Armour", exact=True).check()
    stunt.get_by_label("Name").fill("Second Skin")
    pools.click()
    form.get_by_role("spinbutton", name="Will").fill("5")
    pools.click()
    ada.confirm(form)

    expect(ada.alert).to_be_visible()
    form.get_by_role("spinbutton", name="Will").fill("2")
    ada.confirm(form)
    ada.sees_version(2)
    demon = next(character for character in campaign["Ada"].game()["characters"] if character["demon"])
    assert [(each["kind"], each["name"]) for each in demon["stunts"]][1] == ("armour", "Second Skin")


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


def test_an_undo_waits_for_consent_and_is_struck_through(server, visit):
    campaign = server.create(seats={"Keeper": "gm", "Ada": "player"})
    keeper, ada = visit(campaign["Keeper"]), visit(campaign["Ada"])
    ada.narrate("The door was never locked.")
    keeper.button("Undo").click()

    expect(keeper.banner).to_contain_text("Waiting for Ada")
    expect(ada.banner).to_contain_text("Waiting for you")
    expect(ada.page).to_have_title(re.compile("Your move"))
    ada.button("Agree: Keeper asks to rewind the game to version 1").click()
    expect(keeper.story.get_by_role("deletion")).to_contain_text("The door was never locked.")

    keeper.button("Redo").click()
    ada.button("Agree: Keeper asks to rewind the game to version 3").click()
    expect(keeper.story.get_by_role("deletion")).to_have_count(0)


def test_pace_deadline_absence_and_standing_orders_are_set_from_the_table(campaign, visit):
    keeper = visit(campaign.ask_ada()["Keeper"])
    keeper.page.get_by_text("Pace, skip, rewind, reveal").click()
    keeper.page.locator("[data-command=set-pace]").click()
    for version, action in enumerate(("Give a standing order", "Set a deadline for answers", "Mark a seat as away"), 5):
        keeper.sees_version(version)
        form = keeper.open(action)
        keeper.check_the_page()
        keeper.confirm(form)
    expect(keeper.story).to_contain_text("Play goes on without Ada, who is away.")
    table = campaign["Keeper"].table()
    assert (table["pace"], table["deadline_seconds"], len(table["standing_orders"])) == ("brisk", 86_400, 1)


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
    ada.confirm(ada.open("Create a hero: Gug"))
    ada.sees_version(2)
    campaign["Keeper"].send("start-session")
    ada.sees_version(3)

    expect(ada.picture.get_by_role("region", name="Characters")).to_contain_text("Huge, Thick Black Fur, Giant")
    expect(ada.picture.get_by_role("region", name="Hands").get_by_role("heading", name="Ada")).to_be_visible()
    ada.check_the_page()
