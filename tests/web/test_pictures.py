"""Each game's picture, on the demo's campaigns."""

import re

import pytest
from playwright.sync_api import expect

from tablelog_domain.systems import SYSTEMS
from tests.web.browsing import PHONE


def test_a_larp_player_sees_their_own_sheet_bids_songs_and_what_they_heard(demo, visit):
    ada, dev = (visit(demo.links["in-nomine"][name]) for name in ("Ada", "Dev"))

    expect(ada.picture.get_by_role("article", name="Judith Crane")).to_contain_text("Celestial Shields8:00 left")
    expect(ada.picture.get_by_role("timer")).to_have_text("3:30")
    expect(ada.picture.get_by_role("region", name="Bids")).to_contain_text("Felix Dunne63 Essence bid")
    expect(ada.picture.get_by_role("region", name="What was heard")).to_contain_text("destruction")
    expect(dev.picture.get_by_role("article", name="Tom Reilly")).to_contain_text("Mortal")
    expect(dev.picture).not_to_contain_text(re.compile("Seraph|Impudite|Essence bid|destruction"))


def test_a_running_clock_is_counted_by_the_page(server, visit):
    campaign = server.create("in-nomine")
    campaign["Keeper"].send("start-session")
    timer = visit(campaign["Ada"]).picture.get_by_role("timer")

    expect(timer).not_to_have_text(timer.inner_text())
    assert campaign.version == 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sample_fits_a_phone_from_start_to_end(demo, visit, system):
    link = demo.links[system]["Owner"]
    owner = visit(f"{link}/replay/1")
    owner.page.set_viewport_size(PHONE)
    for version in range(demo.read(link)["version"], 0, -8):
        owner.page.locator(".rail input").fill(str(version))
        owner.sees_version(version)
        owner.check_the_page()
