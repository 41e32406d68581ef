from tests.support.client import happened

SEATS = {"Gravedigger": "gm", "Ada": "player", "Bram": "player", "Watcher": "spectator"}
SHEET = {
    "gender": "female",
    "talents": ["Singing", "Singing", "Sailing"],
    "joy": {"situation": "Carnival", "number": 1},
    "regret": {"situation": "Rum", "number": 6},
}


def steps_between(one, another):
    return max(abs(ord(one[0]) - ord(another[0])), abs(int(one[1:]) - int(another[1:])))


def lit(action):
    return [option["value"] for option in action["inputs"]["/square"]["options"]]


def towards(action, goals):
    return min(lit(action), key=lambda square: min(steps_between(square, goal) for goal in goals))


def everything_seen_by(seat):
    return seat.view(), seat.actions(), seat.entries()


def to_the_first_move(server):
    campaign = server.create("erzulie", SEATS, name="Full moon", seed="full moon")
    gravedigger, ada, bram, watcher = campaign.seats.values()
    for seat, family in ((gravedigger, "Dorval"), (ada, "Lafleur"), (bram, "Charlot")):
        for given in ("Odile", "Ninon", "Yvette"):
            seat.send("create-character", sheet=SHEET | {"name": f"{given} {family}"})
    assert "Lafleur" not in str([everything_seen_by(seat) for seat in (gravedigger, bram, watcher)])

    gravedigger.answer("deal-characters")
    drawn = [slip["sheet"]["name"] for slip in ada.game()["pile"]["drawn"]]
    assert [name for name in drawn if name in str(everything_seen_by(watcher))] == []
    for seat, piece in ((ada, "rook"), (bram, "knight")):
        kept = next(slip for slip in seat.game()["pile"]["drawn"] if slip["author"] != seat.id)
        seat.answer("keep-character", character=kept["id"], reserved=piece)
    ada.answer("place-grave", square="g3")
    bram.answer("place-grave", square="j14")
    gravedigger.answer("raise-soul", square="h1")
    gravedigger.answer("raise-soul", square="a9")

    hers, his = (character["id"] for character in watcher.game()["characters"])
    ada.answer("cast-vote", target=his)
    assert gravedigger.game()["ballot"] == {"open": False, "voted": [hers], "votes": []}
    assert happened(bram.answer("cast-vote", target=hers), "ranks-assigned")
    return campaign


def a_fighting_answer(seat, game):
    """The players hunt the souls with all their dice. The souls hold their ground and fight back."""
    offered = {action["command"]["type"]: action for action in seat.actions() if action["kind"] == "awaited"}
    if "move" in offered:
        souls = [soul["square"] for soul in game["board"]["souls"]]
        return offered["move"]["command"] | {"square": towards(offered["move"], souls)}
    if "commit-dice" in offered:
        return offered["commit-dice"]["command"] | {"dice": offered["commit-dice"]["inputs"]["/dice"]["max"]}
    if "engage" in offered:
        return offered["engage"]["command"]
    if game["phase"] in ("acting", "moving-souls", "moving-horses"):
        return offered["pass"]["command"]
    command = next(iter(offered.values()))["command"]
    command |= {"aim": "harm"} if "aim" in command else {}
    return command | ({"text": "The drums quicken."} if "text" in command else {})


def test_a_table_holds_the_altar_until_dawn_and_sees_the_same_after_a_crash(start_server, database_url):
    server = start_server(database_url)
    campaign = to_the_first_move(server)
    watcher = campaign["Watcher"]
    while not (view := watcher.view())["table"]["ended"]:
        assert view["version"] < 2_000
        seat = campaign.by_id(view["table"]["waiting_on"][0]["seats"][0])
        callers = [s for s in (campaign["Ada"], campaign["Bram"]) if view["game"]["phase"] == "moving"]
        if caller := next((caller for caller in callers if caller.actions("call-hour")), None):
            caller.send("call-hour")
        else:
            command = a_fighting_answer(seat, view["game"])
            seat.send(command.pop("type"), **command)

    game, ending = view["game"], view["game"]["ending"]
    totals = {c["id"]: c["favour"] + c["dice"]["active"] + c["dice"]["exhausted"] for c in game["characters"]}
    assert (ending["kind"], game["hours_passed"], totals[ending["blessed"]]) == ("dawn", 6, max(totals.values()))
    chronicle = watcher.request("GET", "/chronicle", params={"format": "markdown"}).text
    headings = [line.lstrip("# ") for line in chronicle.splitlines() if line.startswith("#")]
    assert [heading for heading in headings if heading in ("Midnight", "Dawn")] == ["Midnight", "Dawn"]
    assert any(" against Dark Soul " in heading for heading in headings)
    assert watcher.get("/audit")["ok"]

    before = [everything_seen_by(seat) for seat in campaign.seats.values()]
    server.restart()
    assert [everything_seen_by(seat) for seat in campaign.seats.values()] == before


def test_a_soul_that_nobody_stops_takes_the_altar_in_four_rounds(server):
    campaign = to_the_first_move(server)
    gravedigger, ada, bram, watcher = campaign.seats.values()
    assert ada.refusal("move", prompt=ada.prompt, square="h8") == (409, "illegal-square")
    assert ada.refusal("move", prompt=ada.prompt, square="q17")[0] == 422
    soul = watcher.game()["board"]["souls"][1]["id"]
    for square in ("c9", "e9", "g9", "h9"):
        ada.answer("pass")
        bram.answer("pass")
        (action,) = (action for action in gravedigger.actions("move-soul") if action["command"]["soul"] == soul)
        assert square in lit(action)
        entry = gravedigger.answer("move-soul", soul=soul, square=square)
        if square != "h9":
            for seat in (gravedigger, ada, bram):
                seat.answer("pass")

    assert happened(entry, "altar-lost") == [{"type": "altar-lost", "soul": soul}]
    view = watcher.view()
    assert (view["table"]["ended"], view["table"]["waiting_on"], view["game"]["ending"]["kind"]) == (True, [], "altar")
    assert ada.refusal("call-hour") == (409, "game-over")
    assert campaign.api.restore(campaign.archive()).owner.game() == campaign.owner.game()


def test_an_evening_at_a_brisk_table(server):
    campaign = server.create("erzulie", SEATS, seed="a brisk night", pace="brisk")
    gravedigger, ada, bram, watcher = campaign.seats.values()
    for seat in (gravedigger, ada, bram):
        seat.answer("pass")
    gravedigger.answer("deal-characters")
    for seat in (ada, bram):
        kept = next(slip for slip in seat.game()["pile"]["drawn"] if slip["author"] != seat.id)
        seat.answer("keep-character", character=kept["id"])
        seat.send("set-standing-order", step="moving-horses")
        seat.send("set-standing-order", step="using-sixes")
    gravedigger.send("set-standing-order", step="using-sixes")
    gravedigger.send("set-standing-order", step="defending", minions=True)
    ada.answer("place-grave", square="h2")
    bram.answer("place-grave", square="c2")
    gravedigger.answer("raise-soul", square="h1")
    assert happened(gravedigger.answer("raise-soul", square="a9"), "ranks-assigned")

    game = watcher.game()
    (hers, _), (first, second) = game["characters"], game["board"]["souls"]
    ada.answer("move", square="h2", target=first["id"])
    (bram if hers["author"] == bram.id else gravedigger).answer("set-scene", text="The ferry, in the storm.")
    assert len(happened(gravedigger.answer("introduce-figure", text="He begs a place.", dice=1), "pool-rolled")) == 2
    blow = ada.answer("narrate-success", text="She casts off.", talent=hers["sheet"]["talents"][0])
    assert [event["soul"] for event in happened(blow, "soul-destroyed")] == [first["id"]]
    gravedigger.answer("raise-soul", square="p8")
    bram.answer("move", square="c2", end_turn=True)
    gravedigger.answer("move-soul", soul=second["id"], square="c9")
    gravedigger.answer("pass")

    game = watcher.game()
    assert (game["phase"], game["round"]["number"], game["gambit"]) == ("moving", 2, 1)
    assert [(soul["name"], soul["square"]) for soul in game["board"]["souls"]] == [
        ("Dark Soul 2", "c9"),
        ("Dark Soul 3", "p8"),
    ]
    assert "standing-order" not in str(watcher.entries())
    chronicle = watcher.request("GET", "/chronicle", params={"format": "markdown"}).text
    assert "destroys Dark Soul 1, and the Gambit rises to 1" in chronicle
    assert "is not asked" not in chronicle
