"""Sheets: budgets, faults and choices as one types, drafts that last, and files."""

import codecs
import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.client import SHEET, ok
from tests.web.browsing import PHONE, expect_in_view

DEVELOPERS_WORDS = re.compile(r"\b(?:id|catalog|null|true|false|undefined|NaN|[a-z]\d+-\d+)\b|[`_{}]|\[object")


def part(form, name):
    """Unfolds a part of a long sheet."""
    summary = form.locator("summary", has=form.page.get_by_text(name, exact=True)).first
    summary.click()
    return summary.locator("..")


def pick(within, group, option):
    within.get_by_role("group", name=group, exact=True).get_by_label(option, exact=True).check()


def budgets(form):
    return form.get_by_role("list", name="Budgets")


def judged(form):
    """Waits for the first reply from `checks`."""
    form.locator(".progress").wait_for()
    return form


def saved(person, button):
    with person.page.expect_download() as download:
        person.button(button).click()
    return download.value.path().read_bytes()


def load(form, content):
    form.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": content})


def test_a_hero_is_built_from_blank_with_budgets_faults_and_legal_choices_as_it_is_typed(campaign, visit):
    ada = visit(campaign["Ada"])
    form = judged(ada.open("Create a hero: Deep One"))
    expect(budgets(form)).to_contain_text("Stat points 0/9")
    expect(form.get_by_label("Name")).to_have_value("")
    assert form.bounding_box()["width"] > 550

    pick(form, "Powers", "Scales")
    pick(form, "Essence", "Gug")
    pick(form, "Revenge", "2")
    pick(form, "Curiosity", "2")
    expect(budgets(form)).to_contain_text("Drive points 4/3 over")
    # The name and the stats are still to come, and nothing is said of them.
    expect(form.locator(".fault")).to_have_text(
        ["The drives must total 3, not 4.", "Scales is not a power of the Gug essence."]
    )
    powers = form.get_by_role("group", name="Powers")
    expect(powers.get_by_label("Talons", exact=True)).to_have_accessible_description(re.compile("^2 corruption"))
    expect(powers.get_by_label("Gills", exact=True)).to_have_count(0)

    form.get_by_label("Name").fill("Wren Tolliver")
    ada.confirm(form)
    expect(form.get_by_label("Occupation")).to_have_accessible_description(re.compile("This cannot be blank."))
    ada.page.reload()
    expect(form.get_by_label("Name")).to_have_value("Wren Tolliver")
    assert campaign.version == 1

    form.get_by_label("Occupation").fill("Docker")
    for stat, score in {"Smart": 3, "Sneaky": 2, "Enduring": 2, "Forceful": 1, "Charismatic": 1, "Revenge": 1}.items():
        pick(form, stat, str(score))
    powers.get_by_label("Scales", exact=True).click()
    pick(form, "Powers", "Talons")
    expect(form).to_contain_text("Ready to send")
    ada.confirm(form)
    ada.sees_version(2)
    [hero] = campaign["Ada"].game()["characters"]
    assert (hero["hero"]["essence"], hero["powers"], hero["stats"]["smart"]) == ("gug", ["talons"], 3)

    campaign["Keeper"].send("undo")
    for player in (campaign["Ada"], campaign["Bram"]):
        ok(player.post(player.actions("approve")[0]["command"]))
    expect(ada.picture.get_by_role("article", name="Wren Tolliver")).to_have_count(0)
    form = ada.open("Create a hero: Ghast")
    ada.button("Bring back Wren Tolliver").click()
    expect(form.get_by_label("Occupation")).to_have_value("Docker")


@pytest.mark.parametrize(
    ("system", "action", "budget"),
    [
        ("cthulu", "Create a hero: Gug", "Drive points 0/3"),
        ("mu", "Create a sorcerer, starting from Korto", "Pool points 12/12"),
        ("in-nomine", "Create a character: Angel", "Forces 0/9"),
        ("erzulie", "Write character 1 of 3", "Talents 0/3"),
        ("hellfrost", "Create a hero: warrior", "Skill points 12/15"),
    ],
)
def test_on_a_phone_a_stray_tap_makes_nobody_and_its_refusal_is_in_view(server, visit, system, action, budget):
    campaign = server.create(system)
    ada = visit(campaign["Ada"])
    ada.page.set_viewport_size(PHONE)
    ada.show("Moves")
    form = ada.page.get_by_role("form", name=action) if system == "erzulie" else ada.open(action)
    expect(budgets(form)).to_contain_text(budget)
    form.locator(".part").evaluate_all("parts => parts.forEach((part) => { part.open = true; })")
    form.locator(".field").last.scroll_into_view_if_needed()
    ada.confirm(form)

    for control in (ada.alert, form.locator(".builder .fault").first, budgets(form)):
        expect_in_view(control)
    assert campaign.version == 1
    assert DEVELOPERS_WORDS.findall(form.inner_text()) == []
    ada.check_the_page()
    ada.check_accessibility()

    form.get_by_role("button", name="Ready-made").click()
    ada.confirm(form)
    ada.sees_version(2)
    if system == "erzulie":
        expect(ada.question).to_contain_text("Safe on the pile: Lucien Saint-Fort.")


def test_a_list_in_a_sheet_grows_and_shrinks(campaign, visit):
    keeper = visit(campaign["Keeper"])
    form = keeper.open("Invent an enemy")
    form.get_by_role("button", name="Ready-made").click()
    keeper.button("Add to Abilities").click()
    form.get_by_role("group", name="Abilities 2").get_by_label("Name").fill("Undertow")
    keeper.button("Remove Abilities 1").click()
    keeper.confirm(form)

    keeper.sees_version(2)
    [enemy] = campaign["Keeper"].game()["prepared"]
    assert enemy["abilities"] == [{"name": "Undertow", "summary": "", "before": 0, "after": 0}]


def test_a_long_sheet_unfolds_where_it_is_at_fault_and_a_row_can_change_its_kind(server, visit):
    campaign = server.create("mu")
    ada = visit(campaign["Ada"])
    form = judged(ada.open("Create a sorcerer, starting from Korto"))
    form.get_by_label("Name").first.fill("Teshet")
    expect(part(form, "Gear")).not_to_contain_text("Other weapons")
    stunt = part(form, "Demon").get_by_role("group", name="Stunts 2")
    stunt.get_by_label("Name").fill("Second Skin")
    stunt.get_by_label("Kind").select_option(label="Armour")
    stunt.get_by_label("Against").select_option(label="Edged")
    pick(part(form, "Pools"), "Will", "5")
    pools = part(form, "Pools")
    expect(pools.locator("summary")).to_contain_text("to mend")
    ada.confirm(form)

    expect_in_view(pools.locator(".fault").first)
    pick(pools, "Will", "2")
    ada.confirm(form)
    ada.sees_version(2)
    demon = next(character for character in campaign["Ada"].game()["characters"] if character["demon"])
    assert [(each["kind"], each["name"]) for each in demon["stunts"]][1] == ("armour", "Second Skin")


def test_a_sheet_that_a_gm_refuses_after_it_was_sent_can_be_brought_back(server, visit):
    campaign = server.create("in-nomine")
    ada = visit(campaign["Ada"])
    form = ada.open("Create a character: Angel")
    form.get_by_role("button", name="Ready-made").click()
    form.get_by_label("Name").first.fill("Zuriel")
    part(form, "Resources")
    ada.button("Add to Background skills").click()
    form.get_by_label("Background skills 1", exact=True).fill("Falconry")
    ada.confirm(form)
    ada.sees_version(2)
    campaign["Keeper"].post(campaign["Keeper"].actions("pass")[0]["command"])
    ada.sees_version(3)
    assert campaign["Ada"].game()["characters"] == []

    ada.page.reload()
    form = ada.open("Create a character: Angel")
    form.get_by_label("Name").first.fill("Z")
    ada.button("Bring back Zuriel").click()
    expect(form.locator("summary", has_text="Resources")).to_contain_text("Falconry")


def test_checks_wait_for_a_pause_outlast_a_rate_limit_and_a_late_reply_is_dropped(campaign, visit):
    ada, held = visit(campaign["Ada"]), []
    form = judged(ada.open("Create a hero: Gug"))
    ada.page.route("**/checks", lambda route: held.append(route))

    def next_check(count):
        while len(held) < count:
            ada.page.wait_for_timeout(50)
        return held[count - 1]

    pick(form, "Revenge", "1")
    late = next_check(1)
    # In one task, so that a slow machine cannot put a pause between them.
    form.get_by_role("group", name="Revenge").get_by_role("radio").evaluate_all(
        "async (boxes) => { for (const n of [0, 2]) { boxes[n].click(); await null; } }"
    )
    next_check(2).fulfill(status=429, json={"code": "rate-limited", "detail": "Too many requests."})
    next_check(3).continue_()
    expect(budgets(form)).to_contain_text("Drive points 2/3")
    with ada.page.expect_request_finished(lambda request: request == late.request):
        late.continue_()
    ada.page.wait_for_timeout(100)
    assert "Drive points 2/3" in budgets(form).inner_text()
    assert [route.request.post_data_json["sheet"]["drives"]["revenge"] for route in held] == [1, 2, 2]


def test_a_draft_and_a_finished_hero_go_to_files_and_come_back(server, visit):
    home, away = server.create(), server.create()
    home["Ada"].send("create-character", sheet=SHEET)
    ada = visit(home["Ada"])
    portable = saved(ada, f"Save to a file: {SHEET['name']}")
    form = ada.open("Create a hero: Polyp")
    name = form.get_by_label("Name")
    name.fill("Zoë")
    draft = saved(ada, "Save draft")

    def edited(**changes):
        return json.dumps(json.loads(draft) | changes).encode()

    for content, cause in [
        (draft[:60], "damaged or cut short"),
        (draft.decode().encode("cp1252"), "save it again as UTF-8"),
        (b"[1, 2]", "is not a saved sheet."),
        (edited(system="mu"), "is for another game, Mu."),
        (edited(draft="CthuluEnemySheet"), "a draft for another form"),
        (edited(sheet={"stats": {"smart": "high"}}), "damaged at “Stats, smart”"),
        (json.dumps(json.loads(portable) | {"version": 2}).encode(), "from a later release"),
    ]:
        load(form, content)
        expect(ada.alert).to_contain_text(cause)
        expect(name).to_have_value("Zoë")

    load(form, portable)
    expect(form).to_contain_text("Ready to send")
    expect(form.get_by_label("Occupation")).to_have_value(SHEET["occupation"])
    ada.button("Put back what I had").click()
    expect(name).to_have_value("Zoë")
    ada.button("Clear").click()
    expect(name).to_have_value("")
    load(form, codecs.BOM_UTF8 + draft.replace(b"\n", b"\r\n"))
    expect(name).to_have_value("Zoë")

    keeper = visit(away["Keeper"])
    form = keeper.open("Import a character")
    pick(form, "For", "Bram")
    keeper.confirm(form)
    expect(keeper.alert).to_contain_text("There is nothing here yet.")
    load(form, portable.replace(b'"stress": 0', b'"stress": 40'))
    expect(form).to_contain_text("Hero, stress: Give a whole number from 0 to 9.")
    load(form, codecs.BOM_UTF8 + portable)
    expect(form).to_contain_text("Ready to send")
    keeper.confirm(form)
    keeper.sees_version(2)
    [hero] = away["Bram"].game()["characters"]
    assert (hero["name"], hero["seat"]) == (SHEET["name"], away["Bram"].id)
