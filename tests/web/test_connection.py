"""Live updates, and a network that fails."""

from playwright.sync_api import expect

from tests.support.client import happened
from tests.web.browsing import link_of


def said(campaign):
    return [data["text"] for entry in campaign.owner.entries() for data in happened(entry) if "text" in data]


def test_an_update_keeps_what_is_typed_and_where_the_focus_is(campaign, visit):
    ada = visit(campaign["Ada"])
    box = ada.open("Narrate").get_by_label("What happens")
    box.press_sequentially("The tide")
    for _ in "tide":
        box.press("ArrowLeft")
    campaign["Ada"].post(campaign["Ada"].actions("create-character")[0]["command"])
    campaign["Keeper"].send("start-session")
    campaign["Keeper"].post(campaign["Keeper"].actions("start-scene")[0]["command"])
    expect(ada.banner).to_contain_text("Waiting for you")

    ada.page.keyboard.type("black ")
    expect(box).to_have_value("The black tide")


def test_words_typed_for_a_move_that_has_gone_stay_on_the_page(campaign, visit):
    keeper = visit(campaign["Keeper"])
    form = keeper.open("Start a session")
    form.get_by_label("Title").fill("A long night")
    campaign["Keeper"].send("start-session")

    expect(form).to_contain_text("Play has moved on")
    expect(form.get_by_label("Title")).to_have_value("A long night")
    expect(form.get_by_label("Title")).to_be_focused()


def test_a_double_click_sends_once_however_soon_the_reply_comes(campaign, visit):
    for text in ("One.", "Two.", "Three."):
        campaign["Ada"].send("narrate", text=text)
    ada = visit(campaign["Ada"])
    ada.open("Undo").get_by_role("button", name="Confirm").dblclick()
    ada.sees_version(5)

    ada.open("Undo").get_by_role("button", name="Confirm").hover()
    ada.page.mouse.down(click_count=2)
    ada.page.mouse.up(click_count=2)
    ada.say("Done.")
    ada.sees_version(6)

    assert [entry["kind"] for entry in campaign.owner.entries()[4:]] == ["rewind", "table"]


def test_the_table_is_followed_by_patches_through_a_rewind_and_a_reconnection(campaign, visit):
    ada, streams = visit(campaign["Ada"]), []
    ada.page.on("request", lambda request: "/stream" in request.url and streams.append(request.url))
    campaign.ask_ada()
    ada.sees_version(4)
    ada.look_away()
    ada.look_away(hidden=False)
    expect(ada.connection).to_have_text("Live")
    campaign["Keeper"].send("rewind", to=2)
    for seat in campaign.owner.table()["waiting_on"][-1]["seats"]:
        campaign.by_id(seat).post(campaign.by_id(seat).actions("approve")[0]["command"])
    ada.sees_version(campaign.version)

    fresh = visit(campaign["Ada"])
    assert [ada.picture.inner_text(), ada.moves.inner_text()] == [fresh.picture.inner_text(), fresh.moves.inner_text()]
    assert streams[-1].endswith("include=changes")


def test_chat_lines_that_are_typed_while_one_is_on_its_way_all_arrive_in_order(campaign, visit):
    ada, held = visit(campaign["Ada"]), []
    ada.page.route("**/commands*", lambda route: route.continue_() if held else held.append(route))
    for text in ("One.", "Two.", "Three."):
        ada.say(text)
    held[0].continue_()

    ada.sees_version(4)
    assert said(campaign) == ["One.", "Two.", "Three."]


def test_typing_survives_a_reload_and_an_undo(campaign, visit):
    ada = visit(campaign["Ada"])
    ada.page.locator("summary", has_text="Whisper").click()
    ada.field("Bram").check()
    ada.field("Whisper to Bram").fill("Not a word")
    ada.open("Narrate").get_by_label("What happens").fill("The tide turns.")
    ada.page.reload()
    expect(ada.field("Whisper to Bram")).to_have_value("Not a word")
    form = ada.page.get_by_role("form", name="Narrate")
    expect(form.get_by_label("What happens")).to_have_value("The tide turns.")

    ada.confirm(form)
    ada.confirm(ada.open("Undo"))
    expect(ada.open("Narrate").get_by_label("What happens")).to_have_value("")
    ada.button("Bring back what I last wrote").click()
    expect(form.get_by_label("What happens")).to_have_value("The tide turns.")


def test_a_command_whose_reply_is_lost_is_retried_and_lands_once(campaign, visit):
    ada, keys = visit(campaign["Ada"]), []

    def lose_the_first_reply(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) > 1:
            return route.continue_()
        campaign["Ada"].post(route.request.post_data_json, {"Idempotency-Key": keys[0]})
        return route.abort()

    ada.page.route("**/commands*", lose_the_first_reply)
    ada.say("Once.")
    ada.say("Once.")
    ada.sees_version(3)

    assert said(campaign) == ["Once.", "Once."]
    assert keys[0] == keys[1] != keys[2]


def test_the_table_mends_itself_after_the_server_is_killed(start_server, sqlite_url, visit):
    server = start_server(sqlite_url)
    campaign = server.create()
    ada = visit(campaign["Ada"])
    expect(ada.connection).to_have_text("Live")
    server.kill()
    expect(ada.connection).to_have_text("Reconnecting…")
    ada.field("Say to the table").fill("Is anyone there?")
    server.start()
    campaign["Bram"].send("say", text="Back again.")

    expect(ada.story.get_by_text("Back again.")).to_have_count(1)
    expect(ada.connection).to_have_text("Live")
    ada.button("Say").click()
    ada.sees_version(3)
    assert said(campaign) == ["Back again.", "Is anyone there?"]


def test_the_table_starts_again_after_a_backup_is_restored(start_server, sqlite_url, tmp_path, visit):
    server, backup = start_server(sqlite_url), tmp_path / "backup.db"
    campaign = server.create()
    with server.sql() as sql:
        sql.exec_driver_sql(f"VACUUM INTO '{backup}'")
    ada = visit(campaign["Ada"])
    campaign["Bram"].send("say", text="Lost in the restore.")
    expect(ada.story).to_contain_text("Lost in the restore.")
    server.kill()
    campaign.via(start_server(f"sqlite:///{backup}"))["Bram"].send("say", text="Said in its place.")
    server.settings["database"] = f"sqlite:///{backup}"
    server.start()

    expect(ada.story).to_contain_text("Said in its place.")
    expect(ada.story).not_to_contain_text("Lost in the restore.")


def test_hidden_tabs_give_their_connections_back_and_catch_up(campaign, visit):
    tabs = []
    for _ in range(7):
        if tabs:
            tabs[-1].look_away()
        tabs.append(visit(campaign["Ada"], beside=tabs[0] if tabs else None))
        expect(tabs[-1].connection).to_have_text("Live")
    tabs[-1].say("Seven tabs, six connections.")

    tabs[0].look_away(hidden=False)
    expect(tabs[0].story).to_contain_text("Seven tabs, six connections.")
    assert campaign.version == 2


def test_it_works_under_a_sub_path_and_asks_for_nothing_outside_it(campaign, visit):
    url, asked = campaign.api.url, []

    def proxy(route):
        asked.append(route.request.url)
        route.continue_(url=route.request.url.replace("/games/tablelog", "", 1))

    ada = visit(link_of(campaign["Ada"], f"{url}/games/tablelog"), prepare=lambda page: page.route("**/*", proxy))
    ada.say("Through the proxy.")
    ada.go("My link")

    expect(ada.field("Link for your seat")).to_have_value(link_of(campaign["Ada"], f"{url}/games/tablelog"))
    assert [each for each in asked if not each.startswith(f"{url}/games/tablelog/")] == []
    assert [each for each in asked if campaign["Ada"].token in each.partition("#")[0]] == []
