"""Each game, played in separate browsers by people who know no rules and only use the controls."""

from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from tablelog_domain.systems import SYSTEMS
from tests.support.client import happened
from tests.web.browsing import PHONE, expect_in_view

SEATS = {"Keeper": "gm", "Ada": "player", "Bram": "player"}
MOST_MOVES = 150
# The commands that take each game from an empty table to its heart, the most wanted first, and the event that shows it.
ROUTES = {
    "cthulu": (["narrate-outcome", "oppose", "play-card", "act", "start-scene", "start-session"], "outcome-narrated"),
    "mu": (["invoke", "roll", "start-scene", "start-session"], "aspect-invoked"),
    "in-nomine": (["bid", "attack", "enter-room", "start-session", "add-room"], "bid-made"),
    "erzulie": (["deal-characters", "move-soul", "move"], "soul-moved"),
    "hellfrost": (["reroll", "attack", "take-turn", "start-round", "start-scene", "start-session"], "benny-spent"),
}
REFUSAL = {"status": 409, "code": "stale", "detail": "That question has been answered already.", "errors": []}


class Players:
    """Ada sits at a desk. The others have phones."""

    def __init__(self, campaign, visit, wanted):
        self.campaign = campaign
        for name in ("Ada", "Bram"):
            campaign[name].post(campaign[name].actions("create-character")[0]["command"])
        self.people = {name: visit(campaign[name]) for name in SEATS}
        for name in ("Keeper", "Bram"):
            self.people[name].page.set_viewport_size(PHONE)
        self.wanted = wanted
        self.sent = Counter()
        self.random = Random(1)
        self.refused = set()

    def offered(self, name):
        """Sheets have tests of their own."""
        return [
            (name, action)
            for action in self.campaign[name].actions()
            if action["kind"] in ("awaited", "open") and all(i["kind"] != "form" for i in action["inputs"].values())
        ]

    def keenness(self, offer):
        name, action = offer
        command, is_awaited = action["command"]["type"], action["kind"] == "awaited"
        if command in self.wanted and (is_awaited or not self.sent[name, command]):
            return 2, -self.wanted.index(command), self.random.random()
        return is_awaited, command == "pass", self.random.random()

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
        self.sent[name, action["command"]["type"]] += 1

    def check_the_question_is_in_view(self, person):
        """With no tap and no scrolling. Some are answered on the table itself."""
        if person.moves.is_visible():
            expect_in_view(person.question.get_by_role("heading").first)
            expect_in_view(person.question.locator("[type=submit], .move").first)
        else:
            expect_in_view(person.picture.get_by_role("group", name="Squares"))

    def check_a_refusal_is_in_view(self, name, action):
        person = self.people[name]
        person.page.route("**/commands*", lambda route: route.fulfill(status=409, json=REFUSAL), times=1)
        person.make(action)
        expect(person.alert).to_have_text(REFUSAL["detail"])
        expect_in_view(person.alert)
        person.check_accessibility()
        self.refused.add(name)

    def events(self):
        return {data["type"] for entry in self.campaign.owner.entries() for data in happened(entry)}

    def play_until(self, event):
        while event not in self.events():
            assert self.sent.total() < MOST_MOVES, self.sent
            self.make(*max((offer for name in SEATS for offer in self.offered(name)), key=self.keenness))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_is_played_through_the_controls_and_then_replayed(server, visit, system):
    wanted, goal = ROUTES[system]
    campaign = server.create(system, SEATS, seed="through the controls", pace="brisk")
    players = Players(campaign, visit, wanted)
    bram = players.people["Bram"]
    early_table = bram.picture.text_content()
    players.play_until(goal)

    assert players.refused - {"Ada"}
    for name, person in players.people.items():
        told = (entry for entry in campaign[name].entries() if any(not each["bookkeeping"] for each in entry["events"]))
        expect(person.page.locator(".entries .version").last).to_have_text(str([*told][-1]["version"]))
        person.check_the_page()
    assert bram.picture.text_content() != early_table

    bram.go("Replay")
    for version in (*range(campaign.version, 3, -5), 3):
        bram.page.get_by_role("slider").fill(str(version))
        bram.sees_version(version)
        bram.check_the_page()
    assert bram.picture.text_content() == early_table


def test_a_game_is_played_in_firefox(server, visit_in_firefox):
    wanted, goal = ROUTES["cthulu"]
    campaign = server.create("cthulu", SEATS, seed="through the controls", pace="brisk")
    players = Players(campaign, visit_in_firefox, wanted)
    players.play_until(goal)

    for person in players.people.values():
        person.sees_version(campaign.version)
        expect(person.page.locator(".entries")).to_contain_text("Salt and iron")
        person.check_the_page()
