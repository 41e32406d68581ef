"""The audit's page."""

import re

from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.forgery import overwrite
from tests.web.browsing import link_of
from tests.web.replaying import play_briefly


def test_the_audit_gives_its_verdict_and_charts_the_rolls(campaign, visit):
    bram = visit(f"{link_of(play_briefly(campaign)['Bram'])}/audit")
    faces = [die["value"] for die in campaign["Bram"].entries()[-1]["events"][0]["data"]["rolled"]]

    expect(bram.page.get_by_text("The log is sound: 7 entries")).to_be_visible()
    expect(bram.page.get_by_text("Ada rewound to version 3.")).to_be_visible()
    for face in range(1, 7):
        label = re.compile(rf"^{face}: {faces.count(face)} times?, against 2.0 expected$")
        expect(bram.page.get_by_role("img", name=label)).to_be_visible()
    bram.check_accessibility()


def test_the_audit_of_a_copy_promises_no_check_that_cannot_come(server, visit):
    original = server.create(seed="chosen")
    original["Ada"].send("roll-dice", dice="d6")
    fork, imported = original.fork(), server.restore(original.archive())
    for copy in (fork, imported):
        copy["Ada"].send("roll-dice", dice="d6")
    ok(imported.owner.request("POST", "/close"))

    for copy, promises in ((fork, [re.compile("still secret for version 4[.]")]), (imported, [])):
        audit = visit(f"{link_of(copy['Ada'])}/audit").page.get_by_role("region", name="Audit")
        expect(audit).to_contain_text("seed for version 2 stayed in the original. Those rolls can never be checked")
        expect(audit).to_contain_text("creator chose the dice’s seed for versions 1 to 2")
        expect(audit.get_by_text("Anyone can check")).to_have_text(promises)


def test_the_audit_names_an_entry_that_was_changed(campaign, visit):
    campaign["Ada"].send("say", text="I owe five.")
    overwrite(campaign.api, campaign, {2: campaign.archive().decode().splitlines()[2].replace("five", "four")})
    ada = visit(f"{link_of(campaign['Ada'])}/audit")

    expect(ada.page.get_by_text("The log is not as it was written.")).to_be_visible()
    expect(ada.page.get_by_role("listitem")).to_contain_text(["Version 2 The entry does not match its hash"])
