"""A game from another package is played on the page, with its own picture."""

from playwright.sync_api import expect

from tests.support.outside import serve_command, variant


def test_an_installed_game_is_played_with_its_own_picture(tmp_path, start_server, sqlite_url, visit):
    (site := tmp_path / "site").mkdir()
    variant(site, "inkling")
    server = start_server(sqlite_url, command=serve_command(site))
    campaign = server.create("inkling", pace="brisk")
    keeper, ada = visit(campaign["Keeper"]), visit(campaign["Ada"])
    keeper.press("Start the next round")
    ada.question.get_by_label("5", exact=True).check()
    ada.button("Confirm").click()

    expect(ada.picture.get_by_role("listitem").first).to_have_text("Ada0 of 3guesses 5")
    expect(keeper.banner).to_contain_text("Waiting for Bram")
    expect(keeper.picture).not_to_contain_text("guesses")
