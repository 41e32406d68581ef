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
    ada.button("Undo").dblclick()
    ada.sees_version(5)

    mouse = ada.page.mouse
    ada.button("Redo").click()
    ada.sees_version(6)
    ada.button("Undo").click()
    ada.sees_version(7)
    ada.button("Undo").hover()
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    ada.say("Done.")

    assert [entry["kind"] for entry in campaign.owner.entries()[4:]] == ["rewind", "rewind", "rewind", "table"]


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
