"""Questions put to a campaign's history: jumps, filters, changes, downloads, charts and share links."""

import csv
import json
import re

from playwright.sync_api import expect

from tablelog_domain.systems import SYSTEMS
from tests.web.browsing import PHONE, expect_in_view, link_of
from tests.web.replaying import chronicle, current_line, play_briefly, slide

_CHANGES = """async (json) => {
    const [catalog, views] = JSON.parse(json);
    const { differences } = await import("./static/history/differences.js");
    const { Catalog } = await import("./static/client/catalog.js");
    return views.slice(1).flatMap((view, index) => differences(new Catalog(catalog), views[index], view));
}"""


def download(person, button):
    with person.page.expect_download() as saving:
        person.button(button).click()
    return saving.value.path().read_text(encoding="utf-8-sig")


def test_a_reader_jumps_follows_a_character_searches_and_downloads_what_is_left(demo, visit):
    link = demo.links["mu"]["Bram"]
    second = demo.read(link, "/sessions")["sessions"][1]
    about = [entry["version"] for entry in demo.read(link, "/entries?character=c3-1")["entries"]]
    bram = visit(f"{link}/replay")
    bram.field("Game session").select_option(label="Session 1: The price of water")
    bram.field("Scene").select_option(label="The gate of salt")
    expect(current_line(bram)).to_contain_text("A scene opens: The gate of salt.")
    bram.field("Game session").select_option(label=second["title"])
    bram.sees_version(second["first"])

    bram.field("Follow a character").select_option(label="Ishtal")
    expect(chronicle(bram).locator(".version")).to_have_text([str(version) for version in about])
    for version in [version for version in about if version > second["first"]][:2]:
        bram.button("Step forward").click()
        bram.sees_version(version)

    bram.field("Search the story").fill("DESPAIR spends")
    bram.field("Search the story").press("Enter")
    bram.page.get_by_role("checkbox", name=f"Only {second['title']}").check()
    expect(bram.page.get_by_text("1 match")).to_be_visible()
    [row] = csv.DictReader(download(bram, "Download CSV").splitlines())
    assert (row["session"], row["text"]) == ("2", "Ishtal spends 1 Despair.")

    chronicle(bram).get_by_role("button").click()
    bram.show("Changes")
    changes = bram.page.get_by_role("region", name="What changed")
    expect(changes).to_contain_text(re.compile(r"^IshtalSorcerer: despair5 → 4.*Doom0 → 1"))
    bram.show("Share")
    saved = download(bram, "Save chronicle")
    assert "One more summer" in saved
    assert "The price of water" not in saved

    bram.show("Story")
    bram.field("Search the story").fill("long " * 50)
    expect(bram.alert).to_contain_text("200")
    bram.button("Clear").click()
    expect(chronicle(bram).get_by_role("button")).to_have_count(demo.read(link)["version"])


def test_no_change_in_a_sample_is_told_in_a_programs_words(demo, visit):
    page = visit(f"{demo.url}/").page
    raw = re.compile(r"\b(undefined|null|NaN|true|false|[a-z]\d+-\d+|\d{5,})\b|\[object|[{}_/]")
    for system in SYSTEMS:
        link = demo.links[system]["Owner"]
        views = [demo.read(link, f"?at={version}") for version in range(1, demo.read(link)["version"] + 1, 4)]
        catalog = demo.http.get(f"/v1/{system}/catalog").json()
        # As one string: Playwright is slow to pass a large object.
        changes = page.evaluate(_CHANGES, json.dumps([catalog, views]))

        assert len(changes) > len(views)
        assert all(each["label"] for each in changes)
        assert [text for each in changes for text in each.values() if raw.search(text or "")] == []


def test_a_track_is_charted_and_a_point_leads_to_its_version(demo, visit):
    link = demo.links["mu"]["Ada"]
    [series] = demo.read(link, "/series?track=doom")["series"]
    rise = series["points"][1]["version"]
    ada = visit(f"{link}/charts")
    ada.page.set_viewport_size(PHONE)
    doom = ada.page.get_by_role("region", name="Doom")
    doom.get_by_text("As a table").click()
    expect(doom.get_by_role("cell")).to_have_text([f"Version {rise}", "The table", "0 → 1"])
    ada.check_the_page()
    ada.check_accessibility()

    doom.locator(".u-over").click()
    point = doom.get_by_role("link", name=f"Replay version {rise}")
    assert "/-/replay/" in point.get_attribute("href")
    point.click()
    expect(current_line(ada)).to_contain_text("Doom grows by 1.")

    ada.page.go_back()
    ada.field("Character").select_option(label="Korto")
    ada.field("Game session").select_option(label="Session 1: The price of water")
    expect(ada.page.get_by_role("heading", level=2)).to_have_text(["Hope", "Despair"])
    expect(ada.page.get_by_role("region", name="Hope").get_by_role("listitem")).to_have_text(["Korto: 4"])


def test_the_owner_makes_a_share_link_that_only_reads_and_withdraws_it(campaign, visit):
    played = play_briefly(campaign)
    owner = visit(f"{link_of(played.owner)}/replay")
    owner.page.set_viewport_size(PHONE)
    slide(owner, 6)
    owner.show("Share")
    owner.field("Whose eyes").select_option(label="Bram (Player)")
    owner.field("Show their whispers too").check()
    expect(owner.page.get_by_text("sees the secrets of Bram")).to_be_visible()
    owner.button("Make a share link").click()
    expect_in_view(owner.button("Copy share link"))
    owner.check_accessibility()
    [share] = played.owner.get("/shares")["shares"]
    assert (share["perspective"], share["until"], share["whispers"]) == (played["Bram"].id, 6, True)

    reader = visit(owner.field("Share link").input_value())
    expect(current_line(reader)).to_contain_text("For Bram alone.")
    reader.page.reload()
    expect(reader.page.get_by_text("Version 6 of 6")).to_be_visible()
    expect(reader.page.get_by_text("Reading as Bram")).to_be_visible()
    expect(reader.button("Rewind")).to_have_count(0)
    reader.go("Table")
    expect(reader.story).to_contain_text("For Bram alone.")
    expect(reader.page.locator("main").locator("#moves, form")).to_have_count(0)
    assert "share_" not in reader.page.evaluate("JSON.stringify(localStorage)")

    owner.button("Withdraw Bram (Player) · up to version 6 · whispers").click()
    owner.button("Withdraw it").click()
    expect(owner.page.get_by_role("list", name="Share links").get_by_role("listitem")).to_have_count(0)
    expect(reader.page.get_by_text("This share link has been ended")).to_be_visible()
