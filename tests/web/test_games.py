"""Each game, played in separate browsers by people who know no rules and only use the controls."""

import pytest
from playwright.sync_api import expect

from tablelog_domain.systems import SYSTEMS
from tests.web.browsing import DESK, PHONE, expect_in_view
from tests.web.routes import SEATS, moves_of, with_characters

REFUSAL = {"status": 409, "code": "stale", "detail": "That question has been answered already.", "errors": []}


class Players:
    """They play on phones. Each is refused once, and looks at that on a desktop too."""

    def __init__(self, campaign, visit):
        self.campaign = campaign
        self.people = {name: visit(campaign[name]) for name in SEATS}
        for person in self.people.values():
            person.page.set_viewport_size(PHONE)
        self.refused = set()

    def make(self, name, action):
        person, version = self.people[name], self.campaign.version
        person.sees_version(version)
        if action["kind"] == "awaited":
            self.check_the_question_is_in_view(person)
            if name not in self.refused:
                self.check_a_refusal_is_in_view(name, action)
        person.make(action)
        person.page.locator(f"main:not([data-version='{version}']), [role=alert]").first.wait_for()
        assert person.alert.all_inner_texts() == []

    def check_the_question_is_in_view(self, person):
        """With no tap and no scrolling. Some are answered on the table itself."""
        if person.moves.is_visible():
            expect_in_view(person.question.get_by_role("heading").first)
            expect_in_view(person.question.locator("[type=submit], .move").first)
        else:
            expect_in_view(person.picture.get_by_role("group", name="Squares"))

    def check_a_refusal_is_in_view(self, name, action):
        person = self.people[name]
        for size in (DESK, PHONE):
            person.page.set_viewport_size(size)
            person.page.route("**/commands*", lambda route: route.fulfill(status=409, json=REFUSAL), times=1)
            with person.page.expect_response("**/commands*"):
                person.make(action)
            expect(person.alert).to_have_text(REFUSAL["detail"])
            expect_in_view(person.alert)
            if not self.refused:
                person.check_accessibility()
        self.refused.add(name)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_is_played_through_the_controls_and_then_replayed(server, visit, system):
    campaign = with_characters(server, system)
    players = Players(campaign, visit)
    bram = players.people["Bram"]
    early_table = bram.picture.text_content().replace("Save to a file", "")  # A replay has no such button.
    for name, action in moves_of(campaign):
        players.make(name, action)

    assert players.refused
    for name, person in players.people.items():
        told = (entry for entry in campaign[name].entries() if any(not each["bookkeeping"] for each in entry["events"]))
        expect(person.page.locator(".entries .version").last).to_have_text(str([*told][-1]["version"]))
        person.check_the_page()
    assert bram.picture.text_content().replace("Save to a file", "") != early_table

    bram.go("Replay")
    for version in (*range(campaign.version, 3, -5), 3):
        bram.page.get_by_role("slider").fill(str(version))
        bram.sees_version(version)
        bram.check_the_page()
    assert bram.picture.text_content() == early_table
