"""The replay: its timeline, its story, its address, and a rewind or a fork from it."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tablelog_domain.games.cthulu.rules.sessions import StartSession
from tablelog_domain.kernel.story import Narrate
from tests.support.tables import KEEPER, archive_of, new_campaign
from tests.web.browsing import PHONE, expect_in_view, link_of
from tests.web.replaying import chronicle, current_line, play_briefly, slide


@pytest.fixture
def played(campaign):
    return play_briefly(campaign)


def test_the_timeline_is_dragged_stepped_and_played(played, visit):
    ada = visit(played["Ada"])
    ada.go("Replay")
    hand, slider = ada.picture.get_by_role("region", name="Your hand"), ada.page.get_by_role("slider", name="Version")
    expect(chronicle(ada).get_by_role("heading")).to_have_text(["Session 1: Low water"])
    expect(chronicle(ada).get_by_role("button")).to_have_count(7)
    expect(chronicle(ada).get_by_role("button").nth(5)).to_have_text("6Nothing that you could see.")
    expect(hand.get_by_role("img")).to_have_count(3)
    assert ada.page.get_by_title("Undone: version 4").bounding_box()["width"] >= 7
    ada.check_accessibility()

    slider.drag_to(ada.button("Newest version"), source_position={"x": slider.bounding_box()["width"] - 8, "y": 18})
    ada.sees_version(1)
    expect(ada.picture.get_by_role("article")).to_have_count(0)
    ada.page.keyboard.press("ArrowRight")
    ada.sees_version(2)
    expect(ada.picture.get_by_role("article", name="Obed Marsh")).to_be_visible()
    expect(hand).to_have_count(0)

    ada.page.get_by_role("deletion").click()
    ada.sees_version(4)
    expect(ada.page.get_by_role("region", name="Timeline")).to_contain_text("Undone")
    ada.button("Play").click()
    ada.sees_version(7)
    expect(ada.button("Play")).to_be_visible()


def test_a_rewind_and_a_retraction_change_an_open_replay_and_not_its_place(played, visit):
    bram = visit(f"{link_of(played['Bram'])}/replay/4")
    expect(bram.page.get_by_role("deletion")).to_have_count(1)
    played["Ada"].send("redo")
    expect(bram.page.get_by_role("deletion")).to_have_count(0)
    expect(bram.page.get_by_title("Undone")).to_have_count(0)

    expect(chronicle(bram)).to_contain_text("For Bram alone.")
    played["Keeper"].send("retract", version=6)
    expect(bram.page.locator("main")).not_to_contain_text("For Bram alone.")
    expect(bram.page.get_by_text("Version 4 of 9")).to_be_visible()

    bram.field("Search the story").fill("false start")
    expect(chronicle(bram).get_by_role("button")).to_have_count(1)
    played["Ada"].send("retract", version=4)
    expect(bram.page.get_by_text("No matches")).to_be_visible()
    assert "A false start." not in bram.page.locator("main").text_content()


def test_the_address_holds_no_token_and_the_tab_keeps_its_seat(played, visit):
    address = link_of(played["Ada"]).replace(played["Ada"].token, "-") + "/replay/6"
    person = visit(f"{link_of(played['Ada'])}/replay/5")
    person.button("Step forward").click()
    expect(person.page).to_have_url(address)
    person.show("Share")
    person.button("Copy link").click()
    expect(person.button("Copied")).to_be_visible()
    assert person.page.evaluate("navigator.clipboard.readText()") == address

    person.page.goto(f"{link_of(played['Bram'])}/replay/6")
    expect(current_line(person)).to_contain_text("For Bram alone.")
    expect(person.page).to_have_url(address)
    person.page.reload()
    expect(current_line(person)).to_contain_text("For Bram alone.")
    person.page.go_back()
    expect(current_line(person)).to_contain_text("Nothing that you could see.")

    stranger = visit(address)
    stranger.field("Your join link").fill(link_of(played["Bram"]))
    stranger.button("Open").click()
    expect(current_line(stranger)).to_contain_text("For Bram alone.")


def test_a_rewind_says_what_it_takes_back_before_it_is_sent(played, visit):
    played["Keeper"].send("narrate", text="The tide turns.")
    keeper = visit(f"{link_of(played['Keeper'])}/replay/8")
    keeper.page.set_viewport_size(PHONE)
    keeper.show("Rewind")
    expect(keeper.page.get_by_text("The game is now as it was here.")).to_be_visible()

    slide(keeper, 3)
    expect(keeper.page.locator(".consequences li")).to_have_text(["Keeper narrates: “The tide turns.”"])
    expect_in_view(keeper.page.get_by_text(played["Keeper"].actions("rewind")[0]["warning"]))
    expect_in_view(keeper.button("Rewind to here"))
    keeper.button("Rewind to here").click()
    keeper.sees_version(9)
    assert played.owner.table()["in_force"] == 3


def test_the_owner_forks_from_a_version(played, visit):
    owner = visit(f"{link_of(played.owner)}/replay/2")
    owner.show("Fork")
    owner.field("Name of the fork").fill("What if")
    owner.button("Fork at version 2").click()
    expect(owner.page.get_by_role("heading", level=1)).to_have_text("What if")

    owner.go("Replay")
    expect(current_line(owner)).to_contain_text("The campaign is forked at version 2, as “What if”.")


def test_a_long_campaign_is_read_only_around_the_version_and_a_phone_has_room_for_it(server, visit):
    table = new_campaign()
    table.send(KEEPER, StartSession("Low water"))
    for version in range(3, 1000):
        table.send(KEEPER, Narrate(f"Wave {version}."))
    campaign, asked = server.restore(archive_of(table)), []
    ada = visit(f"{server.url}/")
    ada.page.set_viewport_size(PHONE)

    def note(request):
        asked.append(urlsplit(request.url))

    ada.page.on("request", note)
    ada.page.goto(f"{link_of(campaign['Ada'])}/replay/500")
    expect_in_view(current_line(ada))
    expect(ada.field("Game session")).to_be_visible()
    ada.page.remove_listener("request", note)

    routes = [(url.path.removeprefix(campaign.path), parse_qs(url.query)) for url in asked if campaign.path in url.path]
    pages = [query for path, query in routes if path == "/entries" and "type" not in query]
    assert {path for path, _ in routes} <= {"", "/actions", "/stream", "/entries", "/sessions"}
    assert [query["limit"] for query in pages] == [["100"]] * 3
    assert chronicle(ada).bounding_box()["height"] > 320
    ada.check_the_page()

    ada.button("Earlier").click()
    expect(chronicle(ada).get_by_role("listitem")).to_have_count(300)
    expect(chronicle(ada).get_by_text("Wave 401.")).to_be_in_viewport()
    for button, line in (("First version", "^1"), ("Newest version", "^1000")):
        ada.button(button).click()
        expect(current_line(ada).get_by_role("button")).to_have_text(re.compile(line + r"\D"))
        expect_in_view(current_line(ada))

    ada.field("Search the story").fill("wave")
    expect(ada.page.get_by_text("At least 100 matches")).to_be_visible()
