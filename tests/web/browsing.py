"""A person at the web table, who finds things by their labels."""

import json
import re

from jsonpointer import resolve_pointer
from playwright.sync_api import expect

from tests.support.client import Campaign, bearer, ok
from tests.support.postgres import program
from tests.support.server import ROOT, TABLELOG, Server

PATIENCE = 40_000
DESK = {"width": 1280, "height": 760}
PHONE = {"width": 360, "height": 640}
AXE = ROOT / "tests/web/node_modules/axe-core/axe.min.js"

_SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_FAULTS = r"""() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const named = (each) => each.ariaLabel || each.labels?.length || each.querySelector("[aria-label], [alt]")
        || (each.matches("button, a") && each.textContent.trim());
    const raw = /\b(undefined|null|NaN|true|false|[a-z]\d+-\d+)\b|\[object|[{}]/g;
    return [
        ...all("button, input, select, textarea, a").filter((each) => !named(each))
            .map((each) => `no label: ${each.outerHTML}`),
        ...all("html, .body, .picture, .controls, .scroll").filter((each) => each.scrollWidth > each.clientWidth + 1)
            .map((each) => `too wide: ${each.className}`),
        ...all(".picture").flatMap((each) => each.innerText.match(raw) ?? []).map((text) => `raw data: ${text}`),
    ];
}"""
_SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""
# Being inside the viewport is not enough: a tab bar or a sticky footer may lie over it.
_UNCOVERED = """(element) => {
    const around = element.closest("label") ?? element;
    return [...element.getClientRects()].every(({ left, right, top, bottom }) =>
        [top + 2, bottom - 2].every((y) => around.contains(document.elementFromPoint((left + right) / 2, y))));
}"""


def expect_in_view(control):
    expect(control).to_be_in_viewport(ratio=0.99)
    assert control.evaluate(_UNCOVERED)


def link_of(holder, url=None):
    campaign = holder.campaign
    return f"{url or campaign.api.url}/#/{campaign.created['system']}/{campaign.id}/{holder.token}"


class Demo(Server):
    """A real `tablelog demo`. `links[system][name]` is what it printed."""

    def __init__(self, database=""):
        super().__init__(database, command=(*TABLELOG, "demo"))
        self.links = {}
        for name, link, system in re.findall(r"^  (.+?)(?: \(\w+\))? +(http\S+/#/([\w-]+)/\S+)$", self.log, re.M):
            self.links.setdefault(system, {})[name] = link

    def close(self):
        """Gently, so that it removes its temporary database."""
        self.process.terminate()
        self.process.wait()
        super().close()

    def request(self, method, link, path):
        system, campaign, token = link.partition("#/")[2].split("/")
        return self.http.request(method, f"/v1/{system}/campaigns/{campaign}{path}", headers=bearer(token))

    def read(self, link, path=""):
        return ok(self.request("GET", link, path))

    def fork(self, system):
        return Campaign(self, ok(self.request("POST", self.links[system]["Owner"], "/forks"), 201))


class Browsers:
    """Each person has a browser of their own. Starting one costs more than most tests, so plain ones are used again."""

    def __init__(self, browser):
        self._browser = browser
        self._idle, self._lent, self._special, self._faults = [], [], [], []

    def visit(self, link, beside=None, prepare=None, **options):
        """Opens a link or a seat. `prepare(page)` runs first, `options` are Playwright's, and `beside` is a person."""
        if beside:
            page = self._tab(beside.page.context)
            self._special.append(page)
        elif prepare or options:
            page = self._window(**options)
            self._special.append(page.context)
        else:
            page = self._idle.pop() if self._idle else self._window()
            self._lent.append(page)
        if prepare:
            prepare(page)
        page.goto(link if isinstance(link, str) else link_of(link))
        page.locator("main:not(:has(.welcome))" if "#" in page.url else "main").wait_for()
        return Person(page)

    def leave(self):
        """Gives what went wrong in the pages since the last time."""
        while self._special:
            self._special.pop().close()
        while self._lent:
            page = self._lent.pop()
            page.unroute_all()
            page.set_viewport_size(DESK)
            page.evaluate("localStorage.clear(); delete document.hidden; location.hash = '#/'")
            self._idle.append(page)
        faults, self._faults = self._faults, []
        return faults

    def _window(self, **options):
        usual = {"viewport": DESK, "reduced_motion": "reduce", "permissions": ["clipboard-read", "clipboard-write"]}
        return self._tab(self._browser.new_context(**usual | options))

    def _tab(self, context):
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self._faults.append(error.stack))
        page.on("console", self._heed)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def _heed(self, message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self._faults.append(message.text)


class Person:
    def __init__(self, page):
        self.page = page
        self.picture = page.locator(".picture")
        self.moves = page.locator("#moves")
        self.story = page.get_by_role("log")
        self.banner = page.get_by_role("status", name="What the table waits for")
        self.connection = page.get_by_role("status", name="Connection")
        self.question = page.get_by_role("region", name="Your move")
        self.news = page.get_by_role("status", name="What just happened")
        self.notices = page.get_by_role("status", name="For you")
        self.alert = page.get_by_role("alert")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def go(self, tab):
        self.page.get_by_role("navigation", name="Pages").get_by_role("link", name=tab, exact=True).click()

    def sees_version(self, version):
        self.page.locator(f"main[data-version='{version}']").wait_for()

    def show(self, pane):
        """On a phone: Table, Moves or Story."""
        self.page.get_by_role("navigation", name="Parts of the table").get_by_role("button", name=pane).click()

    def press(self, action):
        """Clicks an action's button, under whichever folded heading it is."""
        button = self.moves.get_by_role("button", name=action, exact=True, include_hidden=True)
        button.wait_for(state="attached")
        while (folded := button.locator("xpath=ancestor::details[not(@open)]/summary").first).count():
            folded.click()
        button.click()

    def open(self, action):
        self.press(action)
        return self.page.get_by_role("form", name=action, exact=True)

    def confirm(self, form):
        form.get_by_role("button", name="Confirm").click()

    def make(self, action, values=None):
        """Sends an action from the API's list through the controls, with the offered values where none are given."""
        form = self.page.get_by_role("form", name=action["label"], exact=True, include_hidden=True)
        if not self.moves.is_visible():
            self.show("Moves")
        if not form.count():
            self._turn_to(action)
        if not form.count():
            self.press(action["label"])
        if not form.count():
            return
        for pointer, blank in action["inputs"].items():
            if pointer in (values or {}):
                self._fill(form, pointer, blank, values[pointer])
            elif blank["kind"] == "text" and blank["min"]:
                self._fill(form, pointer, blank, "Salt and iron")
            elif blank.get("deliberate"):
                self._fill(form, pointer, blank, resolve_pointer(action["command"], pointer))
        self.confirm(form)

    def _turn_to(self, action):
        """Puts away whatever hides an action's button: another question, or the form of another answer."""
        button = self.moves.get_by_role("button", name=action["label"], exact=True, include_hidden=True)
        others = self.question.get_by_role("button", name="Also waiting")
        for _ in range(others.count() + 1):
            if not button.count() and self.button("Other moves").count():
                self.button("Other moves").click()
            if button.count() or self.page.get_by_role("form", name=action["label"], exact=True).count():
                return
            others.last.click()

    def _fill(self, form, pointer, blank, value):
        name = form.get_attribute("id") + pointer
        box, chips = form.locator(f"[id='{name}']"), form.locator(f"[name='{name}']")
        if blank.get("secondary") and not form.locator(".secondary[open]").count():
            form.get_by_text("More options").click()
        if chips.count():
            values = [option["value"] for option in blank["options"]] if "options" in blank else None
            for each in value if blank["kind"] == "subset" else [value]:
                chips.nth(values.index(each) if values else each - blank["min"]).check()
        elif blank["kind"] == "choice" and box.count():
            box.select_option(json.dumps(value, ensure_ascii=False))
        elif blank["kind"] == "choice":
            form.get_by_label(blank["label"], exact=True).set_checked(value)
        elif box.count():
            box.fill(str(value))

    def narrate(self, text):
        form = self.open("Narrate")
        form.get_by_label("What happens").fill(text)
        self.confirm(form)
        expect(form).to_be_hidden()

    def say(self, text):
        box = self.page.get_by_role("form", name="Chat").get_by_role("textbox")
        box.fill(text)
        box.press("Enter")
        expect(box).to_have_value("")

    def look_away(self, hidden=True):
        """A headless browser never hides a tab, so the page is told what it would be told."""
        self.page.evaluate(_SET_HIDDEN, hidden)

    def check_the_page(self):
        assert self.page.evaluate(_FAULTS) == []

    def check_accessibility(self):
        """axe-core takes most of a second, so this is apart from `check_the_page`."""
        program("npm")  # `make test` installs axe-core with it.
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        assert self.page.evaluate(_SERIOUS) == []

    def waits_for(self, script):
        """The first list that a script gives which is not empty. The page's policy forbids `wait_for_function`."""
        for _ in range(PATIENCE // 100):
            if found := self.page.evaluate(script):
                break
            self.page.wait_for_timeout(100)
        return found
