"""One link for a whole room, and what a seat can do about itself."""

import re

from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.browsing import DESK, PHONE, expect_in_view, link_of
from tests.web.managing import agree, lose_reply, seat_card, seat_names


def test_a_gm_invites_a_room_and_a_guest_joins_once_renames_and_leaves(campaign, visit):
    gm = visit(f"{link_of(campaign['Keeper'])}/seats")
    gm.page.set_viewport_size(PHONE)
    expect(gm.field("Join as").get_by_role("option")).to_have_text(["Player", "Spectator"])
    gm.field("How many").fill("2")
    gm.button("Make an invitation").click()
    link = gm.field("Link for new players").input_value()
    expect_in_view(gm.button("Withdraw"))
    gm.page.set_viewport_size(DESK)
    code = re.fullmatch(rf"{campaign.api.url}/#/cthulu/{campaign.id}/join/([\w-]{{19}})", link)[1]
    gm.page.get_by_role("list", name="Open invitations").get_by_role("button", name="QR code").click()
    poster = gm.page.get_by_role("dialog", name="Scan to join “The Innsmouth Job”")
    assert poster.get_by_role("img").bounding_box()["height"] > 500

    guest, asked = visit(link), []
    guest.page.set_viewport_size(PHONE)
    guest.page.on("request", note := lambda request: asked.append(request.url))
    guest.field("Your name").fill("Ada")
    expect_in_view(guest.button("Join"))
    guest.check_accessibility()
    seat = lose_reply(guest, "**/joins", lambda: guest.page.keyboard.press("Enter"))
    expect(guest.page).to_have_title(re.compile(r"Ada \(2\) · The Innsmouth Job"))
    expect(poster).to_contain_text("1 of 2 joined · At the table: Keeper, Ada (1), Bram, Watcher and Ada (2)")
    guest.page.goto(link)
    expect(guest.page).to_have_url(re.compile(seat["token"]))
    guest.page.remove_listener("request", note)
    assert [url for url in asked if code in url.partition("#")[0]] == []

    guest.go("My link")
    expect(guest.page.get_by_text("Another seat is called Ada too")).to_be_visible()
    guest.field("Your name at the table").fill("Cleo")
    guest.button("Rename").click()
    expect(poster).to_contain_text("Keeper, Ada, Bram, Watcher and Cleo")
    guest.check_the_page()
    guest.button("Leave the table").click()
    agree(guest, "Leave for good")
    expect(guest.page.get_by_role("heading", name="Start a campaign")).to_be_visible()
    assert seat_names(campaign) == ["Keeper", "Ada", "Bram", "Watcher"]

    gm.button("Done").click()
    gm.check_accessibility()
    gm.button("Withdraw").click()
    agree(gm, "Withdraw it")
    expect(gm.field("Link for new players")).to_have_count(0)
    guest.page.goto(link)
    guest.field("Your name").fill("Cleo")
    guest.button("Join").click()
    expect(guest.alert).to_contain_text("This invitation has been withdrawn")

    spent = ok(campaign.owner.request("POST", "/invitations"), 201)["code"]
    ok(campaign.api.http.post(f"{campaign.path}/joins", json={"code": spent, "name": "Dov"}), 201)
    guest.page.goto(link.replace(code, spent))
    guest.button("Join").click()
    expect(guest.alert).to_contain_text("is used up")


def test_a_seat_in_a_new_role_sees_the_past_as_that_role_does(campaign, visit):
    campaign["Bram"].send("roll-dice", dice="d20", visibility="blind")
    ada, owner = visit(campaign["Ada"]), visit(f"{link_of(campaign.owner)}/seats")
    expect(ada.story).not_to_contain_text("d20")

    seat_card(owner, "Ada", changing=True).get_by_role("button", name="Make a GM").click()
    expect(owner.page.get_by_role("dialog")).to_contain_text("every secret that the GMs ever had")
    agree(owner, "Change the role")
    expect(ada.story).to_contain_text("d20")
