import pytest

from tests.support.client import SHEET, happened, ok, refused


def test_a_seat_is_added_renamed_and_removed_and_keeps_its_name(campaign):
    cleo = campaign.add_seat("Cleo")
    cleo.send("say", text="Hello")
    assert ok(campaign.owner.request("PATCH", f"/seats/{cleo.id}", json={"name": "Clio"}))["name"] == "Clio"
    reader = cleo.mint(read_only=True)
    ok(campaign.owner.request("DELETE", f"/seats/{cleo.id}"), 204)
    assert refused(cleo.request("GET")) == refused(reader.request("GET")) == (401, "wrong-token")
    assert refused(campaign.owner.request("DELETE", f"/seats/{cleo.id}")) == (404, "not-found")
    assert campaign["Ada"].view()["table"]["seats"][-1] == {
        "id": cleo.id,
        "name": "Clio",
        "role": "player",
        "removed": True,
        "away": False,
        "away_until": None,
    }
    assert campaign["Ada"].entries()[2]["events"][0]["text"] == "Clio says: “Hello”"


def test_the_last_gm_stays(campaign):
    assert refused(campaign.owner.request("DELETE", f"/seats/{campaign['Keeper'].id}")) == (409, "needs-gm")


def test_a_table_has_128_seats(server):
    campaign = server.create(seats={f"Seat {number}": "gm" for number in range(128)})
    assert refused(campaign.owner.request("POST", "/seats", json={"name": "More", "role": "gm"})) == (409, "too-many")


def test_a_new_token_ends_only_the_old_one_of_its_kind(campaign):
    ada = campaign["Ada"]
    old_reader, reader, new = ada.mint(read_only=True), ada.mint(read_only=True), ada.mint()
    assert [holder.request("GET").status_code for holder in (ada, old_reader, reader, new)] == [401, 401, 200, 200]


def test_only_a_read_only_token_works_in_the_url(server, campaign):
    ada = campaign["Ada"]
    assert ok(server.http.get(campaign.path, params={"token": ada.mint(read_only=True).token}))["you"] == ada.id
    assert refused(server.http.get(campaign.path, params={"token": ada.token})) == (401, "wrong-token")


def test_a_spectator_may_only_say(campaign):
    assert {action["command"]["type"] for action in campaign["Watcher"].actions()} == {"say"}
    assert campaign["Watcher"].refusal("roll-dice", dice="d6") == (403, "wrong-role")


def seen_by(campaign, version):
    holders = campaign.seats | {"owner": campaign.owner}
    entries = {name: holder.entries()[version - 1] for name, holder in holders.items()}
    assert all((entry["seat"] is None) == (not entry["events"]) for entry in entries.values())
    return {name for name, entry in entries.items() if entry["events"]}


@pytest.mark.parametrize(
    ("visibility", "seen"),
    [
        ("public", {"Keeper", "Deputy", "Ada", "Bram", "Watcher", "owner"}),
        ("private", {"Keeper", "Deputy", "Ada", "owner"}),
        ("blind", {"Keeper", "Deputy", "owner"}),
    ],
)
def test_every_visibility_of_a_roll_against_every_role_and_a_later_gm(campaign, visibility, seen):
    entry = campaign["Ada"].send("roll-dice", dice="2d6", visibility=visibility)
    campaign.add_seat("Deputy", "gm")
    assert (seen_by(campaign, 2), bool(entry["events"]), entry["draws"]) == (seen, "Ada" in seen, None)


def test_a_whisper_is_not_heard_by_the_gm(campaign):
    campaign["Ada"].send("say", text="Psst", to=[campaign["Bram"].id])
    assert seen_by(campaign, 2) == {"Ada", "Bram", "owner"}
    assert campaign["Ada"].refusal("say", text="Psst", to=["s9-9"]) == (409, "unknown-seat")


def test_a_removed_seat_is_skipped_and_its_hero_handed_over(campaign):
    keeper, ada, bram = campaign["Keeper"], campaign["Ada"], campaign["Bram"]
    obed = happened(ada.send("create-character", sheet=SHEET))[0]["character"]["id"]
    keeper.send("start-session")
    keeper.send("start-scene", title="The quay")
    prompt = ada.prompt
    ok(campaign.owner.request("DELETE", f"/seats/{ada.id}"), 204)
    assert happened(keeper.send("skip-seat", prompt=prompt, seat=ada.id), "actions-passed")
    assert not happened(keeper.send("hand-over", character=obed, seat=bram.id, reason="Ada left"), "cards-received")
    assert len(bram.game()["hands"][1]["cards"]) == 3


def test_changing_only_what_a_seat_may_not_know_changes_no_reply_to_it_at_any_version(server):
    def played(secret, creature):
        campaign = server.create(seed=secret)
        campaign["Ada"].send("create-character", sheet=SHEET)
        campaign["Keeper"].send("prepare-creature", creature=creature, name=secret)
        campaign["Keeper"].send("start-session")
        campaign["Ada"].send("say", text=secret, to=[campaign["Keeper"].id])
        campaign["Ada"].send("roll-dice", dice=f"{len(secret)}d6", visibility="private")
        campaign["Keeper"].send("undo")
        bram = campaign["Bram"]
        with bram.stream(include="view,actions") as stream:
            replies = stream.take(7)
        replies += [bram.view(at=version) for version in range(1, 8)]
        replies += [bram.get(path) for path in ("/actions", "/entries", "/stats", "/audit")]
        replies += [bram.get("/chronicle", format="json", undone="strike")]
        replies += [bram.post({"type": "give-in", "character": "c3-1", "power": "huge"}).json()]
        return without_noise(replies)

    assert played("tentacles", "ghoul") == played("fungi", "mi-go")


def without_noise(value):
    if isinstance(value, list):
        return [without_noise(item) for item in value]
    if isinstance(value, dict):
        random = {"time", "since", "hash", "commitment", *(["id"] if "system" in value else [])}
        return {key: without_noise(item) for key, item in value.items() if key not in random}
    return value
