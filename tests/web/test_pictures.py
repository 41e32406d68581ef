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


@pytest.mark.parametrize("by", ["mouse", "touch", "keyboard"])
def test_the_legal_squares_are_lit_and_a_piece_moves_to_one(demo, visit, by):
    campaign = demo.fork("erzulie")
    ada = visit(campaign["Ada"], **{"has_touch": True, "viewport": PHONE} if by == "touch" else {})
    [move] = campaign["Ada"].actions("move")
    squares = ada.picture.get_by_role("group", name="Squares").get_by_role("button")
    origin = move["command"]["square"]
    goal = f"{origin[0]}{int(origin[1:]) - 1}"
    square = ada.picture.get_by_role("button", name=re.compile(rf"^{goal}\b"))

    labels = squares.evaluate_all("all => all.map((each) => each.ariaLabel)")
    assert len(labels) == 256
    lit = {label.split(",")[0] for label in labels if label.endswith("legal")}
    assert lit == {option["value"] for option in move["inputs"]["/square"]["options"]}

    if by == "mouse":
        square.click()
    elif by == "touch":
        square.tap()
        ada.button(f"Confirm {goal}").tap()
    else:
        ada.picture.press("Tab")
        ada.page.keyboard.press("ArrowDown")
        ada.page.keyboard.press("Enter")
    expect(square).to_have_accessible_name(re.compile("Odile Laforêt"))


def test_the_gravedigger_clicks_a_soul_and_then_its_square(demo, visit):
    campaign = demo.fork("erzulie")
    while not (moves := campaign["Gravedigger"].actions("move-soul")):
        campaign.by_id(campaign.owner.view()["table"]["waiting_on"][0]["seats"][0]).answer("pass")
    gm, soul = visit(campaign["Gravedigger"]), campaign.owner.game()["board"]["souls"][-1]
    options = next(move for move in moves if move["command"]["soul"] == soul["id"])["inputs"]["/square"]["options"]
    goal = next(option["value"] for option in options if option["value"] != soul["square"])

    gm.picture.get_by_role("button", name=f"{soul['square']}, {soul['name']}").click()
    gm.picture.get_by_role("button", name=re.compile(rf"^{goal},.* legal$")).click()
    expect(gm.picture.get_by_role("button", name=re.compile(rf"^{goal},.* {soul['name']}"))).to_be_visible()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sample_fits_a_phone_from_start_to_end(demo, visit, system):
    link = demo.links[system]["Owner"]
    owner = visit(f"{link}/replay/1")
    owner.page.set_viewport_size(PHONE)
    for version in range(demo.read(link)["version"], 0, -8):
        owner.page.locator(".rail input").fill(str(version))
        owner.sees_version(version)
        owner.check_the_page()
