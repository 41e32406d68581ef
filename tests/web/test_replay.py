"""The timeline, the chronicle and the audit."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.forgery import overwrite
from tests.web.browsing import link_of


@pytest.fixture
def played(campaign):
    """A hero at version 2, a deal at 3, a line undone at 4 and 5, a whisper at 6 and a roll at 7."""
    keeper, ada = campaign["Keeper"], campaign["Ada"]
    ada.post(ada.actions("create-character")[0]["command"])
    keeper.send("start-session", title="Low water")
    ada.send("narrate", text="A false start.")
    ada.send("undo")
    keeper.send("say", text="For Bram alone.", to=[campaign["Bram"].id])
    ada.send("roll-dice", dice="12d6")
    return campaign


def test_the_timeline_is_dragged_stepped_and_played(played, visit):
    ada = visit(played["Ada"])
    ada.go("Replay")
    hand, slider = ada.picture.get_by_role("region", name="Your hand"), ada.page.get_by_role("slider", name="Version")
    expect(ada.page.get_by_role("group", name="Chronicle")).to_contain_text("Session 1: Low water")
    expect(ada.page.get_by_role("group", name="Chronicle")).not_to_contain_text("For Bram alone.")
    expect(hand.get_by_role("img")).to_have_count(3)

    slider.drag_to(ada.button("Newest version"), source_position={"x": slider.bounding_box()["width"] - 8, "y": 18})
    ada.sees_version(1)
    expect(ada.picture.get_by_role("article")).to_have_count(0)
    ada.page.keyboard.press("ArrowRight")
    ada.sees_version(2)
    expect(ada.picture.get_by_role("article", name="Obed Marsh")).to_be_visible()
    expect(hand).to_have_count(0)
    expect(ada.page).to_have_url(f"{link_of(played['Ada'])}/replay/2")

    ada.page.get_by_role("deletion").click()
    ada.sees_version(4)
    expect(ada.page.get_by_role("region", name="Timeline")).to_contain_text("Undone")
    expect(ada.page.get_by_title("Undone: versions 4 to 4")).to_have_count(1)
    ada.button("Play").click()
    ada.sees_version(7)
    expect(ada.button("Play")).to_be_visible()


def test_a_rewind_during_a_replay_changes_its_marks_and_not_its_place(played, visit):
    bram = visit(f"{link_of(played['Bram'])}/replay/4")
    expect(bram.page.get_by_role("deletion")).to_have_count(1)
    played["Ada"].send("redo")

    expect(bram.page.get_by_role("deletion")).to_have_count(0)
    expect(bram.page.get_by_text("Version 4 of 8")).to_be_visible()


def test_a_versions_link_holds_no_token_and_opens_with_the_readers_own_seat(played, visit):
    ada = visit(f"{link_of(played['Ada'])}/replay/6")
    ada.button("Copy link").click()
    expect(ada.button("Copied")).to_be_visible()
    link = ada.page.evaluate("navigator.clipboard.readText()")
    assert played["Ada"].token not in link

    bram = visit(link)
    bram.field("Your join link").fill(link_of(played["Bram"]))
    bram.button("Open").click()
    expect(bram.page.locator("[aria-current=step]")).to_contain_text("For Bram alone.")
    expect(visit(link, beside=bram).page).to_have_url(f"{link_of(played['Bram'])}/replay/6")


def test_the_owner_forks_from_a_version(played, visit):
    owner = visit(f"{link_of(played.owner)}/replay/2")
    owner.field("Name of the fork").fill("What if")
    owner.button("Fork at version 2").click()
    ada = visit(owner.field("Link for Ada").input_value())

    ada.sees_version(3)
    expect(ada.story).to_contain_text("The campaign is forked at version 2, as “What if”.")


def test_the_audit_gives_its_verdict_and_charts_the_rolls(played, visit):
    bram = visit(played["Bram"])
    bram.go("Audit")
    faces = [die["value"] for die in played["Bram"].entries()[-1]["events"][0]["data"]["rolled"]]

    expect(bram.page.get_by_text("The log is sound: 7 entries")).to_be_visible()
    expect(bram.page.get_by_text("Ada rewound to version 3.")).to_be_visible()
    for face in range(1, 7):
        label = re.compile(rf"^{face}: {faces.count(face)} times?, against 2.0 expected$")
        expect(bram.page.get_by_role("img", name=label)).to_be_visible()


def test_the_audit_of_a_copy_promises_no_check_that_cannot_come(sqlite_server, visit):
    original = sqlite_server.create(seed="chosen")
    original["Ada"].send("roll-dice", dice="d6")
    copy = original.fork()
    copy["Ada"].send("roll-dice", dice="d6")
    ada = visit(f"{link_of(copy['Ada'])}/audit")

    expect(ada.page.get_by_text("stayed in the original: 2. Those rolls can never be checked")).to_be_visible()
    expect(ada.page.get_by_text("still secret for these versions: 4.")).to_be_visible()
    expect(ada.page.get_by_text("creator chose the dice’s seed")).to_be_visible()


def test_a_share_opens_and_does_not_replace_the_owners_link(played, visit):
    owner = visit(played.owner)
    owner.go("Manage")
    reader = visit(link_of(played.share("public")), beside=owner)
    reader.go("Replay")

    expect(reader.page.get_by_role("group", name="Chronicle")).to_contain_text("Session 1: Low water")
    expect(reader.page.get_by_role("navigation", name="Pages")).not_to_contain_text("Manage")
    assert reader.page.evaluate("JSON.stringify(localStorage)").count(played.owner.token) == 1


def test_the_audit_names_an_entry_that_was_changed(campaign, visit):
    campaign["Ada"].send("say", text="I owe five.")
    overwrite(campaign.api, campaign, {2: campaign.archive().decode().splitlines()[2].replace("five", "four")})
    ada = visit(f"{link_of(campaign['Ada'])}/audit")

    expect(ada.page.get_by_text("The log is not as it was written.")).to_be_visible()
    expect(ada.page.get_by_role("listitem")).to_contain_text(["Version 2 The entry does not match its hash"])
