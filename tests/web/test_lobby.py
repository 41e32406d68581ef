"""Creating campaigns, and what the owner's link can do."""

import json
import re

from playwright.sync_api import expect

from tests.support.client import bearer, ok
from tests.web.browsing import PHONE, expect_in_view, link_of
from tests.web.managing import agree, lose_reply, seat_card, seat_names


def test_a_new_campaign_is_checked_before_it_is_made_and_made_once(server, visit):
    owner = visit(server.url)
    owner.page.set_viewport_size(PHONE)
    owner.field("Heroes of Cthulu").check()
    owner.page.get_by_text("Pace and house rules").click()
    owner.field("Ace low").check()
    owner.field("Campaign name").fill("Salt and Candles")
    owner.page.keyboard.press("Enter")
    expect(owner.alert).to_have_count(0)

    owner.field("Seat 1 name").fill("")
    owner.button("Create the campaign").click()
    for lack in ("A campaign needs a GM", "Heroes of Cthulu needs at least 1 player"):
        expect_in_view(owner.page.locator(".fault", has_text=lack))
    owner.field("Seat 1 name").fill("Keeper")
    owner.field("Seat 3 name").fill("x" * 101)
    owner.button("Create the campaign").click()
    expect(owner.field("Seat 3 name")).to_have_accessible_description(re.compile("100 characters. This one has 101"))
    expect_in_view(owner.page.locator(".fault"))
    owner.field("Seat 2 name").fill("Ada ")
    owner.field("Seat 3 name").fill("ada")
    expect(owner.page.get_by_text("2 seats are called Ada")).to_be_visible()
    owner.check_the_page()
    owner.check_accessibility()

    created = lose_reply(owner, "**/campaigns", owner.button("Create the campaign").click)
    owner.button("Create the campaign").click()
    expect(owner.page.get_by_role("article").get_by_role("heading")).to_contain_text(["Keeper", "Ada (1)", "ada (2)"])
    assert created["owner_token"] in owner.page.url
    expect_in_view(owner.page.get_by_role("link", name="Play as Keeper"))
    view = ok(server.http.get(f"/v1/cthulu/campaigns/{created['id']}", headers=bearer(created["owner_token"])))
    assert (view["name"], view["table"]["pace"], view["game"]["options"]["ace_low"]) == (
        "Salt and Candles",
        "brisk",
        True,
    )

    seat_card(owner, "Ada (1)").get_by_role("button", name="Copy link").click()
    expect(owner.button("Copied")).to_be_visible()
    link = owner.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{server.url}/#/cthulu/{created['id']}/{created['seats'][1]['token']}"
    owner.check_the_page()
    owner.check_accessibility()
    owner.page.goto(f"{link}).")  # As a chat program may pass it on.
    expect(owner.page).to_have_title(re.compile(r"Ada \(1\) · Salt and Candles"))
    owner.page.get_by_role("link", name="Tablelog: all tables").click()
    expect(owner.field("Campaign name")).to_have_value("")


def test_a_server_with_an_api_key_asks_for_it(start_server, sqlite_url, visit):
    owner = visit(start_server(sqlite_url, api_key="open sesame").url)
    owner.field("Campaign name").fill("Salt and Candles")
    owner.field("Players will join by invitation").check()
    owner.button("Create the campaign").click()
    expect(owner.field("API key")).to_be_focused()

    owner.field("API key").fill("open barley")
    owner.button("Create the campaign").click()
    expect(owner.field("API key")).to_have_accessible_description("That is not this server's API key.")
    owner.field("API key").fill("open sesame")
    owner.button("Create the campaign").click()

    expect(owner.page.get_by_text(re.compile(r"needs \d more players? to begin"))).to_be_visible()
    assert not re.search("sesame|barley", owner.page.evaluate("JSON.stringify(localStorage)"))


def test_the_owner_manages_seats_and_is_shown_no_dead_link(campaign, visit):
    owner = visit(f"{link_of(campaign.owner)}/seats")
    owner.field("New seat’s name").fill("Cleo")
    cleo = lose_reply(owner, "**/seats", owner.button("Add seat").click)
    owner.button("Add seat").click()
    expect(owner.field("Link for Cleo")).to_have_value(re.compile(cleo["token"]))
    ok(campaign.owner.request("POST", f"/seats/{cleo['id']}/tokens"), 201)
    expect(seat_card(owner, "Cleo")).to_contain_text("made on another device")
    expect(owner.field("Link for Cleo")).to_have_count(0)

    seat_card(owner, "Bram", changing=True)
    owner.field("New name for Bram").fill("Bramwell")
    owner.page.keyboard.press("Enter")
    seat_card(owner, "Watcher", changing=True).get_by_role("button", name="Remove").click()
    agree(owner, "Remove the seat")
    expect(owner.page.get_by_role("article")).to_have_count(4)
    assert seat_names(campaign) == ["Keeper", "Ada", "Bramwell", "Cleo"]
    seat_card(owner, "Keeper", changing=True).get_by_role("button", name="Remove").click()
    agree(owner, "Remove the seat")
    expect(owner.alert).to_contain_text("A campaign always has a GM")
    owner.page.keyboard.press("Escape")

    owner.button("Make a new link for Keeper").click()
    agree(owner, "Make a new link")
    owner.page.get_by_role("link", name="Play as Keeper").click()
    expect(owner.page).to_have_title(re.compile("Keeper · The Innsmouth Job"))


def test_the_owners_link_outlives_a_lost_reply_a_read_only_link_and_a_hasty_forget(campaign, visit):
    owner = visit(campaign.owner)
    watching = campaign.owner.mint(read_only=True)
    with owner.page.expect_response(lambda response: response.request.method == "PATCH"):
        owner.page.goto(link_of(watching))
    owner.page.get_by_role("link", name="Tablelog: all tables").click()
    owner.page.get_by_role("link", name="Owner").click()
    expect(owner.page).to_have_url(f"{link_of(campaign.owner)}/seats")

    owner.page.get_by_text("Show the owner’s link").click()
    owner.button("Replace the owner’s link").click()
    minted = lose_reply(owner, "**/owner/tokens", lambda: agree(owner, "Replace it"))
    expect(owner.field("Link for the owner")).to_have_value(re.compile(minted["token"]))
    owner.field("New seat’s name").fill("A secret guest")

    owner.page.get_by_role("link", name="Tablelog: all tables").click()
    owner.button("Forget The Innsmouth Job").click()
    expect(owner.page.get_by_role("dialog")).to_contain_text("This may be the only owner’s link")
    agree(owner, "Forget it")
    expect(owner.alert).to_have_text("Type “forget” first, if you are sure.")
    agree(owner, "Forget it", word="Forget ")
    expect(owner.page.get_by_role("region", name="Your tables")).to_have_count(0)
    assert not re.search("tl_|secret guest", owner.page.evaluate("JSON.stringify(localStorage)"))


def test_copies_are_told_apart_down_to_the_question_before_deleting(campaign, visit, tmp_path):
    said = campaign["Ada"].send("say", text="My own address")
    campaign["Ada"].send("retract", version=said["version"])
    owner = visit(f"{link_of(campaign.owner)}/seats")
    expect(owner.page.get_by_text("close the campaign first")).to_be_visible()
    owner.button("Close the campaign").click()
    agree(owner, "Close it for good")
    expect(owner.page.get_by_text("its dice are revealed")).to_be_visible()
    expect(owner.button("Delete the campaign")).to_be_hidden()
    with owner.page.expect_download() as download:
        owner.button("Export the archive").click()
    archive = download.value.path().read_bytes()
    assert archive == campaign.archive()

    owner.field("Leave out retracted messages").check()
    fork = lose_reply(owner, "**/forks", owner.button("Fork the campaign").click)
    owner.button("Fork the campaign").click()
    expect(owner.page).to_have_url(re.compile(fork["owner_token"]))
    copied = campaign.api.http.get(f"/v1/cthulu/campaigns/{fork['id']}/archive", headers=bearer(fork["owner_token"]))
    assert (b"My own address" in archive, b"My own address" in copied.content) == (True, False)
    owner.field("Campaign name").fill("What if")
    owner.button("Rename").click()
    expect(owner.page).to_have_title("Owner · What if")
    expect(owner.field("Name of the fork")).to_have_value("What if (fork)")

    owner.page.get_by_role("link", name="Tablelog: all tables").click()
    file = tmp_path / "campaign.jsonl"
    file.write_bytes(archive[:-40])
    owner.field("Archive file").set_input_files(file)
    owner.button("Import").click()
    expect(owner.alert).to_contain_text(re.compile("line 5", re.I))
    file.write_bytes(archive)
    owner.field("Archive file").set_input_files(file)
    first = lose_reply(owner, "**/archives", owner.button("Import").click, upload=archive)
    owner.field("Archive file").set_input_files(file)
    owner.button("Import").click()
    expect(owner.page).to_have_title("Owner · The Innsmouth Job (import)")

    imported = owner.page.url
    assert first["owner_token"] in imported
    owner.page.get_by_text("Delete this campaign", exact=True).click()
    owner.button("Delete the campaign").click()
    question = owner.page.get_by_role("dialog", name="Delete “The Innsmouth Job (import)” for good?")
    expect(question).to_contain_text(re.compile("Made .* Last played .* Version 6"))
    agree(owner, "Delete it for good", word="delete")
    tables = owner.page.get_by_role("region", name="Your tables").get_by_role("listitem")
    expect(tables).to_contain_text([re.compile("What if.*Cthulu · Made"), re.compile("Job.*Closed.*Version 4")])
    owner.page.goto(imported)
    expect(owner.alert).to_contain_text("Its owner has deleted it")


def test_what_the_first_release_linked_to_and_kept_still_opens(campaign, visit):
    ada = visit(campaign.api.url)
    kept = {"system": "cthulu", "id": campaign.id, "token": campaign["Ada"].token, "campaign": "The Innsmouth Job"}
    kept |= {"seat": campaign["Ada"].id, "name": "Ada", "role": "player"}
    ada.page.evaluate("links => localStorage.setItem('tablelog:links', links)", json.dumps([kept]))
    ada.page.reload()
    ada.page.get_by_role("region", name="Your tables").get_by_role("link", name="Ada").click()
    ada.sees_version(1)

    current = ada.page.get_by_role("navigation", name="Pages").locator("[aria-current]")
    for ending, tab in (("/seats", "My link"), ("/replay/1", "Replay"), ("/audit", "Audit"), ("/replay", "Replay")):
        ada.page.goto(link_of(campaign["Ada"]) + ending)
        expect(current).to_have_text(tab)
    ada.go("Play")
    ada.page.goto(f"{campaign.api.url}/#/cthulu/{campaign.id}/-/replay/1")
    expect(current).to_have_text("Replay")
    expect(ada.page).to_have_title(re.compile("Ada · The Innsmouth Job"))


def keep(person, holder):
    person.page.goto(link_of(holder))
    expect(person.connection).to_have_text("Live")


def test_a_dead_link_says_why(campaign, visit):
    person, link = visit(campaign["Ada"]), link_of(campaign["Ada"])
    campaign["Ada"].mint()
    expect(person.alert).to_contain_text("has been replaced, or the seat has been removed")

    keep(person, campaign.owner)
    share = campaign.share("public")
    ok(campaign.owner.request("DELETE", f"/shares/{share.id}"), 204)
    for address, reason in (
        (link, "This seat’s link has been replaced. "),
        (link[:-1], "cut short"),
        (link_of(share), "share link has been ended"),
        (link[:-50], "cut short"),
        (link.replace("cthulu", "tiddlywinks"), "does not have the game"),
    ):
        person.page.goto(address)
        expect(person.alert).to_contain_text(reason)

    keep(person, campaign["Watcher"])
    ok(campaign.owner.request("DELETE", f"/seats/{campaign['Watcher'].id}"), 204)
    expect(person.alert).to_contain_text("the owner has removed it")

    # Unlike any other 503, waiting does not mend it.
    refusal = {"code": "system-not-installed", "detail": "The game is not installed on this server."}
    asked = []
    person.page.route("**/campaigns/*", lambda route: (asked.append(route), route.fulfill(status=503, json=refusal)))
    person.page.goto(link_of(campaign["Keeper"]))
    expect(person.alert).to_have_text(refusal["detail"])
    assert len(asked) == 1
