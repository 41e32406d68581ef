"""Each game, played in separate browsers by people who know no rules and only use the controls."""

from collections import Counter
from random import Random

import pytest
from playwright.sync_api import expect

from tablelog_domain.systems import SYSTEMS
from tests.support.client import happened
from tests.web.browsing import PHONE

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

_OFFERED = """() => [...document.querySelectorAll(".awaited .move, .open .move")]
    .map((each) => ({ command: each.dataset.command, awaited: each.matches(".urgent"), open: each.ariaExpanded }))"""


class Players:
    def __init__(self, campaign, visit, wanted):
        self.campaign = campaign
        self.people = {name: visit(campaign[name]) for name in SEATS}
        self.wanted = wanted
        self.sent = Counter()
        self.random = Random(1)
        self.version = 1

    def offered(self, name):
        self.people[name].sees_version(self.version)
        return [(name, index, move) for index, move in enumerate(self.people[name].page.evaluate(_OFFERED))]

    def keenness(self, offer):
        name, _, move = offer
        command = move["command"]
        if command in self.wanted and (move["awaited"] or not self.sent[name, command]):
            return 2, -self.wanted.index(command), self.random.random()
        return move["awaited"], command == "pass", self.random.random()

    def make(self, name, index, move):
        person = self.people[name]
        button = person.page.locator(".awaited .move, .open .move").nth(index)
        if not button.is_visible():
            button.locator("xpath=ancestor::details[1]/summary").click()
        if move["open"] != "true":
            button.click()
        if move["open"] is not None:
            form = person.page.locator(".awaited form" if move["awaited"] else ".open form")
            while (blank := form.locator("input:invalid, textarea:invalid").first).count():
                blank.fill(f"Move {self.version}")
            form.locator("button.primary").click()
        person.page.locator(f"main:not([data-version='{self.version}']), [role=alert]").first.wait_for()
        assert person.alert.all_inner_texts() == []
        self.sent[name, move["command"]] += 1
        self.version = self.campaign.version

    def events(self):
        return {data["type"] for entry in self.campaign.owner.entries() for data in happened(entry)}

    def play_until(self, event):
        for name in ("Ada", "Bram"):
            self.make(*next(offer for offer in self.offered(name) if offer[2]["command"] == "create-character"))
        while event not in self.events():
            assert self.version < MOST_MOVES, self.sent
            self.make(*max((offer for name in SEATS for offer in self.offered(name)), key=self.keenness))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_game_is_played_through_the_controls_and_then_replayed(server, visit, system):
    wanted, goal = ROUTES[system]
    campaign = server.create(system, SEATS, seed="through the controls")
    players = Players(campaign, visit, wanted)
    bram = players.people["Bram"]
    empty_table = bram.picture.inner_text()
    players.play_until(goal)

    for name, person in players.people.items():
        newest = next(entry for entry in reversed(campaign[name].entries()) if entry["events"])
        expect(person.story.get_by_role("link").last).to_have_text(str(newest["version"]))
        person.check_the_page()
    assert bram.picture.inner_text() != empty_table

    bram.page.set_viewport_size(PHONE)
    bram.go("Replay")
    bram.page.get_by_role("slider").wait_for()
    for version in range(players.version, 1, -5):
        bram.page.get_by_role("slider").fill(str(version))
        bram.sees_version(version)
        bram.check_the_page()
    bram.page.keyboard.press("Home")
    bram.sees_version(1)
    assert bram.picture.inner_text().split() == empty_table.split()
