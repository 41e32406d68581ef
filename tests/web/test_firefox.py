"""One game in an ordinary Firefox. Playwright drives only its own build, so this uses Mozilla's Marionette."""

import json
import subprocess

import pytest
from jsonpointer import resolve_pointer
from marionette_driver import Wait
from marionette_driver.marionette import Marionette

from tests.support.postgres import free_port, program
from tests.web.browsing import PATIENCE, link_of
from tests.web.routes import SEATS, moves_of, with_characters

ONLY_THE_TEST_SERVER = {"network.dns.disabled": True, "network.proxy.type": 0, "app.normandy.enabled": False}
_WATCH = "window.faults = []; addEventListener('error', (event) => faults.push(event.message))"


@pytest.fixture
def firefox(tmp_path):
    port = free_port()
    preferences = ONLY_THE_TEST_SERVER | {"marionette.port": port}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (tmp_path / "user.js").write_text("".join(lines))
    with subprocess.Popen([program("firefox-esr"), "--headless", "--marionette", "--profile", tmp_path]) as process:
        try:
            driver = Marionette(port=port)
            driver.start_session(timeout=120)
            yield driver
        finally:
            process.terminate()


class Person:
    """Has a window of their own."""

    def __init__(self, driver, seat):
        self.driver, self.window = driver, driver.open("window")["handle"]
        driver.switch_to_window(self.window)
        driver.navigate(link_of(seat))
        driver.execute_script(_WATCH, sandbox=None)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        return Wait(self.driver, PATIENCE / 1000).until(lambda _: self.all(selector), message=selector)[0]

    def sees_version(self, version):
        self.driver.switch_to_window(self.window)
        self.find(f"main[data-version='{version}']")

    def make(self, action):
        labelled = f"[aria-label={json.dumps(action['label'], ensure_ascii=False)}]"
        if not self.all(f"#moves {labelled}"):
            self.find(".sending .quiet").click()
        if not self.all(f"form{labelled}"):
            self.find(f"#moves button{labelled}").click()
        for form in self.all(f"form{labelled}"):
            for pointer, blank in action["inputs"].items():
                self.fill(form.get_attribute("id") + pointer, blank, resolve_pointer(action["command"], pointer, None))
            self.find(".sending [type=submit]").click()

    def fill(self, name, blank, offered):
        if blank["kind"] == "text" and blank["min"]:
            self.find(f"[id='{name}']").send_keys("Salt and iron")
        elif blank.get("deliberate"):
            for index, option in enumerate(blank["options"]):
                if option["value"] in (offered if blank["kind"] == "subset" else [offered]):
                    self.all(f"[name='{name}'], [id='{name}'] option:enabled")[index].click()


def test_a_game_is_played_in_firefox(server, firefox):
    campaign = with_characters(server, "cthulu")
    people = {name: Person(firefox, campaign[name]) for name in SEATS}
    for name, action in moves_of(campaign):
        person, version = people[name], campaign.version
        person.sees_version(version)
        person.make(action)
        person.find(f"main:not([data-version='{version}'])")

    for person in people.values():
        person.sees_version(campaign.version)
        assert "Salt and iron" in person.find(".entries").get_property("textContent")
        assert person.find(".hand .card").is_displayed()
        assert firefox.execute_script("return faults", sandbox=None) == []
