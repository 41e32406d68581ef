"""Counts what a move costs the people at a table, each on a phone."""

from collections import Counter

from playwright.sync_api import expect

from tests.support.client import happened
from tests.web.browsing import DESK, PHONE, expect_in_view


class Phones:
    """`phones["Ada"]` is a person. A tap into a text box counts; typing and scrolling do not."""

    def __init__(self, campaign, visit, *names):
        self.campaign = campaign
        self.taps = Counter()
        self._people = {name: visit(campaign[name]) for name in names}
        for person in self._people.values():
            person.page.set_viewport_size(PHONE)

    def __getitem__(self, name):
        self._people[name].sees_version(self.campaign.version)
        return self._people[name]

    def tap(self, name, control):
        self.taps[name] += 1
        control.click()

    def press(self, name, label):
        self.tap(name, self[name].button(label))

    def choose(self, name, label):
        self.tap(name, self[name].moves.get_by_role("radio", name=label, exact=True))

    def write(self, name, label, text):
        box = self[name].field(label)
        self.tap(name, box)
        box.fill(text)

    def send(self, name, label="Confirm"):
        """Presses a button that is in view and sends a move."""
        person, version = self[name], self.campaign.version
        expect_in_view(person.button(label))
        self.tap(name, person.button(label))
        expect(person.page.locator("main")).not_to_have_attribute("data-version", str(version))

    def happened(self, kind):
        return [event for entry in self.campaign.owner.entries() for event in happened(entry, kind)]


def check_in_light_and_dark(person):
    """On a desktop, which shows the picture and the question together."""
    person.page.set_viewport_size(DESK)
    person.check_the_page()
    for scheme in ("dark", "light"):
        person.page.emulate_media(color_scheme=scheme)
        person.check_accessibility()
    person.page.set_viewport_size(PHONE)
