import json
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.cthulu.rules.gm.npcs import PrepareCreature
from tablelog_domain.games.cthulu.rules.scenes import EndScene, StartScene
from tablelog_domain.games.cthulu.rules.sessions import EndSession, StartSession
from tablelog_domain.kernel.story import Narrate
from tablelog_domain.kernel.table.chat import Say
from tablelog_domain.kernel.table.rewinds import Undo
from tablelog_domain.projections.chronicle import Chronicle, Storyteller
from tablelog_domain.projections.chronicle_formats import as_html, as_json, as_markdown
from tablelog_service.history import queries
from tests.support.tables import ADA, BRAM, KEEPER, new_campaign, runner

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])


def written(table, write, seat=ADA, with_undone=False):
    story = queries.story(runner(table, seat), Storyteller(with_undone))
    return "".join(write(Chronicle(table.state.table.name, "cthulu", table.state.version, []), story))


@pytest.fixture
def table():
    table = new_campaign()
    table.send(ADA, CreateCharacter(SAMPLES[0]))
    table.send(KEEPER, PrepareCreature("ghoul"))
    table.send(KEEPER, StartSession("Low tide"))
    table.send(KEEPER, StartScene("The quay"))
    table.send(ADA, Narrate("The moon explodes."))
    table.send(ADA, Undo())
    table.send(KEEPER, Say("Something follows you.", to=(ADA,)))
    table.send(KEEPER, EndScene())
    table.send(KEEPER, EndSession())
    table.send(KEEPER, StartSession())
    return table


def test_the_story_is_told_by_session_and_scene_without_bookkeeping_or_undone_play(table):
    assert written(table, as_markdown).split("\n\n") == [
        "# The Innsmouth Job",
        "Ada brings Obed Marsh to the table: Trawlerman, tainted by the Deep One, with Claws and Teeth and Scales.",
        "## Session 1: Low tide",
        "### The quay",
        "Enter Obed Marsh. Round 1 begins.",
        "*Keeper whispers to Ada: “Something follows you.”*",
        "The scene closes.",
        "The session ends.",
        "## Session 2\n",
    ]


@pytest.mark.parametrize("write", [as_markdown, as_html, as_json])
def test_each_seat_reads_only_what_it_knew(table, write):
    assert "follows you" in written(table, write, ADA)
    assert "follows you" not in written(table, write, BRAM)


def test_undone_play_can_be_struck_through(table):
    told = "Ada narrates: “The moon explodes.”"
    assert f"~~{told}~~\n\nAda rewinds the game to version 5" in written(table, as_markdown, with_undone=True)
    assert f"<del>{told}</del>" in written(table, as_html, with_undone=True)


def test_the_json_is_nested_by_session_and_scene(table):
    sessions = json.loads(written(table, as_json, with_undone=True))["sessions"]
    outline = [(s["title"], [(c["title"], len(c["passages"])) for c in s["scenes"]]) for s in sessions]
    assert outline == [(None, [(None, 1)]), ("Session 1: Low tide", [("The quay", 6)]), ("Session 2", [])]
    assert json.loads(written(new_campaign(), as_json))["sessions"] == []


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, text):
        self.text += text


MARKUP = [*"\\`*_[]()<>#|~&!-+=:.\n ", "    ", "1.", "a", "<script>", "&amp;", "http://x.y", "---", "```", "\r\n"]


@given(st.lists(st.sampled_from(MARKUP), min_size=1, max_size=12).map("".join))
def test_players_text_stays_text_in_every_format(text):
    table = new_campaign(name=f"A {text}")
    table.send(ADA, Narrate(text))
    table.send(ADA, Say(text, to=(BRAM,)))
    table.send(ADA, Undo())
    expected = "".join(f"A {text} Ada narrates: “{text}” Ada whispers to Bram: “{text}”".split())

    markdown = Page(MARKDOWN.render(written(table, as_markdown, with_undone=True)))
    assert markdown.tags - {"br"} == {"h1", "p", "s", "em"}
    assert "".join(markdown.text.split()).startswith(expected)
    html = Page(written(table, as_html, with_undone=True))
    assert html.tags == {"html", "meta", "title", "style", "h1", "p", "del", "em"}
    assert expected in "".join(html.text.split())
    assert text in json.loads(written(table, as_json))["sessions"][0]["scenes"][0]["passages"][0]["text"]
