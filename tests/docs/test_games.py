"""The examples on a game's page are one seeded campaign, which is played here from the top of the page down."""

import json
import re

import pytest

from tests.support.client import Campaign, ok
from tests.support.server import ROOT

PAGES = sorted((ROOT / "docs/games").glob("*.md"))
EXCHANGE = re.compile(r"(\w+): (\{.*\n(?: +[^ →].*\n)*)((?:  → .*\n)*)\n*")
"""A seat's name, its command on one or more lines, and some of the sentences in the reply."""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_get_the_replies_that_the_page_shows(sqlite_server, page):
    creation, *blocks = re.findall(r"```text\n(.*?)```", page.read_text(), re.DOTALL)
    path, body = re.fullmatch(r"POST (\S+)\n(.*)", creation, re.DOTALL).groups()
    campaign = Campaign(sqlite_server, ok(sqlite_server.http.post(path, json=json.loads(body)), 201))
    script = "".join(blocks)
    assert script
    assert EXCHANGE.sub("", script) == ""
    for seat, command, shown in EXCHANGE.findall(script):
        sentences = [event["text"] for event in ok(campaign[seat].post(json.loads(command)))["entry"]["events"]]
        shown = re.findall(r"→ (.*)", shown)
        assert [sentence for sentence in sentences if sentence in shown] == shown, sentences
