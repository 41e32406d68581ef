from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.postgres import program

pytest.register_assert_rewrite("tests.web.browsing")

from tests.web.browsing import PATIENCE, Browsers, Demo  # noqa: E402

ONLY_THE_TEST_SERVER = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
ONLY_THE_TEST_SERVER_IN_FIREFOX = {"network.dns.disabled": True, "network.proxy.type": 0}
# Each window would otherwise load the browser's own pop-ups, which cost more than the table does.
FRUGAL = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,PaintHolding"
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def playwright():
    """It runs an event loop on this thread, and so must end before tests that start their own."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    chromium = playwright.chromium.launch(executable_path=program("chromium"), args=[*ONLY_THE_TEST_SERVER, FRUGAL])
    yield chromium
    chromium.close()


@pytest.fixture(scope="package")
def browsers(browser):
    return Browsers(browser)


@pytest.fixture
def visit(browsers):
    """Any script error, or breach of the page's policy, fails the test."""
    yield browsers.visit
    assert browsers.leave() == []


@pytest.fixture
def visit_in_firefox(playwright):
    """The channel drives an ordinary Firefox, by WebDriver BiDi."""
    firefox = playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=program("firefox-esr"),
        firefox_user_prefs=ONLY_THE_TEST_SERVER_IN_FIREFOX,
    )
    browsers = Browsers(firefox)
    yield partial(browsers.visit, permissions=[], reduced_motion=None)
    assert browsers.leave() == []
    firefox.close()


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """Shared: a test may look at its campaigns, and must fork one to play in it."""
    running = Demo(f"sqlite:///{tmp_path_factory.mktemp('demo')}/kept.db")
    yield running
    running.close()


@pytest.fixture
def server(sqlite_server):
    """The page cannot tell one database from another."""
    return sqlite_server
