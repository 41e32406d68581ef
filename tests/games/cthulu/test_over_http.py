from tests.support.client import happened

SEATS = {"Keeper": "gm", "Ada": "player", "Bram": "player", "Cleo": "player"}
SHEET = {
    "occupation": "Docker",
    "essence": "gug",
    "stats": {"forceful": 3, "enduring": 2, "sneaky": 2, "smart": 1, "charismatic": 1},
    "drives": {"revenge": 2, "adrenaline": 1},
    "powers": ["huge", "talons"],
}


def everyone_passes(campaign):
    (waiting,) = campaign.owner.view()["table"]["waiting_on"]
    for seat in waiting["seats"]:
        campaign.by_id(seat).send("pass", prompt=waiting["prompt"])


def hand(seat):
    return next(hand["cards"] for hand in seat.game()["hands"] if hand["cards"] is not None)


def all_that_each_sees(campaign):
    return {name: (seat.view(), seat.actions(), seat.entries()) for name, seat in campaign.seats.items()}


def test_a_table_kills_a_monster_and_sees_the_same_after_a_crash(start_server, database_url):
    server = start_server(database_url)
    campaign = server.create("cthulu", SEATS, seed="innsmouth")
    keeper, ada, bram, cleo = campaign.seats.values()
    hero = {}
    for seat, name in ((ada, "Obed"), (bram, "Vera"), (cleo, "Tom")):
        (created,) = happened(seat.send("create-character", sheet=SHEET | {"name": name}))
        hero[name] = created["character"]["id"]
    (prepared,) = happened(keeper.send("prepare-creature", creature="deep-one", name="The Harbourmaster"))
    monster = prepared["character"]["id"]
    assert "Harbourmaster" not in str(all_that_each_sees(campaign)["Ada"])

    keeper.send("start-session")
    keeper.send("start-scene", title="The quay", npcs=[monster])
    ada.answer("claim-initiative", character=hero["Obed"], card=hand(ada)[0])
    everyone_passes(campaign)
    attack = {"aim": "kill", "target": monster, "tags": ["claw", "big-helps"], "drive": "revenge", "occupation": True}
    drawn = happened(ada.answer("act", character=hero["Obed"], stat="forceful", **attack), "cards-drawn")
    assert drawn == [{"type": "cards-drawn", "hand": ada.id, "count": 9}]
    ada.answer("play-card", card=next(card for card in hand(ada) if card[0] in "JQK"))
    everyone_passes(campaign)
    ada.answer("narrate-outcome", text="Obed opens it from gill to gill.", effect="kill")
    assert keeper.answer("uphold-narration")["events"][0]["text"] == "The Harbourmaster is dead."

    before = all_that_each_sees(campaign)
    server.restart()
    assert all_that_each_sees(campaign) == before
    assert happened(bram.answer("pass")) == [{"type": "actions-passed", "characters": [hero["Vera"]]}]


def test_an_evening_at_a_brisk_table(start_server, database_url):
    campaign = start_server(database_url).create("cthulu", SEATS, seed="low water", pace="brisk")
    keeper, ada, bram, cleo = campaign.seats.values()
    keeper.send("start-session")
    obed, vera, tom = (
        happened(seat.send("create-character", sheet=SHEET | {"name": name}))[0]["character"]["id"]
        for seat, name in ((ada, "Obed"), (bram, "Vera"), (cleo, "Tom"))
    )
    ghoul = happened(keeper.send("prepare-creature", creature="ghoul"))[0]["character"]["id"]
    for seat in campaign.seats.values():
        for step, ask in (("initiative", "never"), ("discarding", "never"), ("reacting", "if-failing")):
            seat.send("set-standing-order", step=step, ask=ask)
    keeper.send("set-standing-order", step="reviewing")
    keeper.send("start-scene", title="The bell tower", free_play=True)
    assert len(ada.view()["table"]["next_seats"]) == 4

    bram.send("propose-deed", character=vera, intent="Read the notice")
    assert keeper.answer("accept-deed", text="No bells.")["events"][0]["text"] == "Vera manages it: “No bells.”"
    ada.send("attempt", character=obed, stat="smart", intent="Climb the wall", card="lowest")
    keeper.answer("raise-obstacle", difficulty="very-difficult", card="lowest")
    ada.answer("pass")
    fall = keeper.answer("narrate-outcome", text="He lands on his back.", effect="stun")
    assert happened(fall, "condition-gained") == [
        {"type": "condition-gained", "character": obed, "condition": "stunned"}
    ]

    keeper.send("bring-in", characters=[ghoul])
    keeper.send("start-round")
    cleo.send("set-away", away=True)
    keeper.answer("act", character=ghoul, stat="forceful", aim="kill", target=tom, card="lowest")
    keeper.answer("narrate-outcome", text="It rakes him.", effect="hit")
    attack = {"aim": "kill", "target": ghoul, "tags": ["claw", "big-helps"], "drive": "revenge", "occupation": True}
    bram.answer("act", character=vera, stat="forceful", card="highest-face", **attack)
    keeper.answer("pass")
    end = bram.answer("narrate-outcome", text="She tears it apart.", effect="kill")
    assert [event["text"] for event in end["events"] if not event["bookkeeping"]] == [
        "Bram tells how it goes: “She tears it apart.”",
        "Ghoul is dead.",
        "The round ends: the stun wears off for Obed.",
    ]
    table = ada.view()["table"]
    assert (table["waiting_on"], table["next_seats"]) == ([], [keeper.id])
