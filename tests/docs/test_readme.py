import re
import subprocess

from tests.support.postgres import program
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def test_the_first_game_can_be_played_as_it_is_printed(sqlite_server):
    program("curl")
    program("jq")
    section = (ROOT / "README.md").read_text().partition("\n## A first game")[2].partition("\n## The games")[0]
    script, printed = ("".join(re.findall(rf"```{kind}\n(.*?)```", section, re.DOTALL)) for kind in ("sh", "text"))
    script = script.replace("http://127.0.0.1:8000", sqlite_server.url)
    done = subprocess.run([program("bash"), "-euo", "pipefail", "-c", script], capture_output=True, text=True)
    assert "Obed Marsh plays the" in printed
    assert (done.returncode, done.stderr, done.stdout) == (0, "", printed)


def test_every_link_in_the_docs_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []
