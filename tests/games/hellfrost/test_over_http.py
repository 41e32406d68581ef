from tests.games.hellfrost import sheets
from tests.support.client import happened

HERO = {
    "name": "Sigrun",
    "attributes": {"agility": 8, "strength": 10, "vigor": 8},
    "skills": [{"trait": "fighting", "die": 10}],
    "weapons": [{"name": "Axe", "dice": [8]}],
    "armour": 2,
}
WIGHT = {
    "name": "The Barrow Wight",
    "skills": [{"trait": "fighting", "die": 6}],
    "weapons": [{"name": "Rusted sword", "dice": [6]}],
    "kinds": ["undead", "supernatural-evil"],
    "pace": 37,
}


def all_that_each_sees(campaign):
    return {name: (seat.view(), seat.actions(), seat.entries()) for name, seat in campaign.seats.items()}


def hand(keeper, hero, *stones):
    for stone in stones:
        game = keeper.game()
        purses = {each["id"]: each["stones"] for each in game["characters"]} | {None: game["gm_stones"]}
        for holder in (holder for holder, purse in purses.items() if stone in purse):
            keeper.send("set-stone", character=holder, stone=stone, value=False, reason="An omen.")
        keeper.send("set-stone", character=hero, stone=stone, value=True, reason="An omen.")


def play_on(campaign, hero, wight):
    """One command of the fight. Each side attacks when it can, and Sigrun takes every bonus that she is offered."""
    keeper, ada = campaign["Keeper"], campaign["Ada"]
    game = keeper.game()
    if game["phase"] == "between-rounds":
        return keeper.send("start-round")
    seat, actor, foe = (ada, hero, wight) if game["awaited"] == [hero] else (keeper, wight, hero)
    match game["phase"]:
        case "circumstances":
            return keeper.answer("give-circumstances", circumstances={"cover": "light"})
        case "up":
            return seat.answer("take-turn")
        case "acting" if seat.actions("attack"):
            return seat.send("attack", character=actor, target=foe)
        case "weighing" if seat is ada and (offered := ada.actions("take-bonus")):
            return ada.answer("take-bonus", stone=offered[0]["command"]["stone"])
    return seat.answer("pass")


def test_a_hero_fights_a_wight_with_runes_and_all_see_the_same_after_a_crash(start_server, database_url):
    server = start_server(database_url)
    campaign = server.create("hellfrost", name="The Barrow", seed="barrow", options={"style": 3})
    keeper, ada = campaign["Keeper"], campaign["Ada"]
    hero = happened(ada.send("create-character", sheet=HERO))[0]["character"]["id"]
    wight = happened(keeper.send("prepare-npc", sheet=WIGHT))[0]["character"]
    assert [drawn["holder"] for drawn in happened(keeper.send("start-session"), "stones-drawn")] == [hero, "gm"]
    assert [drawn["holder"] for drawn in happened(ada.entries()[-1], "stones-drawn")] == [hero]
    keeper.send("start-scene", title="Under the mound", npcs=[wight], surroundings={"light": "dark"})
    hand(keeper, hero, "sigel", "hela", "tiw")

    keeper.send("start-round")
    while (keeper.game()["phase"], keeper.game()["awaited"]) != ("acting", [hero]):
        play_on(campaign, hero, wight)
    assert ada.refusal("invoke-rune", character=wight, stone="hela") == (409, "not-your-character")
    ada.send("invoke-rune", character=hero, stone="sigel")
    ada.send("invoke-rune", character=hero, stone="hela")
    ada.send("attack", character=hero, target=wight, weapon="axe")
    keeper.answer("give-circumstances", circumstances={"cover": "light"})
    assert ada.game()["phase"] == "guarding"
    (rolled,) = happened(keeper.answer("pass"), "trait-rolled")
    assert rolled["modifiers"] == [{"label": "cover", "amount": -1}]
    assert happened(play_on(campaign, hero, wight), "total-raised")[0]["total"] == rolled["total"] + 2

    before = all_that_each_sees(campaign)
    server.restart()
    assert all_that_each_sees(campaign) == before

    while not any("incapacitated" in each["conditions"] for each in keeper.game()["characters"]):
        play_on(campaign, hero, wight)
    assert [(each["name"], each["wounds"] == 3) for each in ada.game()["characters"]][1] == ("The Barrow Wight", True)
    for name in ("Ada", "Watcher"):
        assert not any(
            secret in str(all_that_each_sees(campaign)[name]) for secret in ("'pace': 37", "supernatural-evil")
        )
    assert "Sigrun invokes Hela" in ada.request("GET", "/chronicle", params={"format": "markdown"}).text


def holds_all(whole, part):
    """Whether the server gave back everything that was sent."""
    if isinstance(part, dict):
        return all(holds_all(whole[key], value) for key, value in part.items())
    return all(holds_all(*pair) for pair in zip(whole, part, strict=True)) if isinstance(part, list) else whole == part


def pass_until(campaign, phase, character=None):
    keeper = campaign["Keeper"]
    while (view := keeper.view())["game"]["phase"] != phase or character not in (None, *view["game"]["awaited"]):
        campaign.by_id(view["table"]["waiting_on"][0]["seats"][0]).answer("pass")


def test_real_sheets_go_in_whole_and_fight_with_fatigue_cover_and_a_timed_spell(server):
    campaign = server.create("hellfrost", name="The Pass", seed="aslov")
    keeper, bram = campaign["Keeper"], campaign["Bram"]
    campaign["Ada"].send("create-character", sheet=sheets.SIGRUN)
    wulfric = happened(bram.send("create-character", sheet=sheets.WULFRIC))[0]["character"]["id"]
    orcs = happened(keeper.send("prepare-npc", sheet=sheets.ORC, count=4))
    keeper.send("start-session")
    keeper.send("start-scene", title="The pass", npcs=[orcs[0]["group"]])
    written = [sheets.SIGRUN, sheets.WULFRIC, *[sheets.ORC] * 4]
    assert holds_all([each["sheet"] for each in keeper.game()["characters"]], written)

    blizzard = {"about": ["cold"], "modifier": -20}
    keeper.send("call-for-roll", character=wulfric, trait="vigor", tiring=True, circumstances=blizzard)
    bram.answer("pass")
    keeper.send("start-round")
    keeper.send(
        "add-effect", targets=[wulfric], spell={"name": "Hawk's eye", "trait": "shooting", "modifier": 1}, rounds=1
    )
    seen = bram.game()["characters"][2:]
    assert ([each["number"] for each in seen], len({each["card"] for each in seen})) == ([1, 2, 3, 4], 1)

    pass_until(campaign, "up", wulfric)
    bram.answer("take-turn")
    bram.send("attack", character=wulfric, target=orcs[1]["character"])
    (shot,) = happened(keeper.answer("give-circumstances", circumstances={"cover": "medium"}), "trait-rolled")
    assert {each["label"]: each["amount"] for each in shot["modifiers"]} == {
        "Fatigue": -1,
        "Hawk's eye": 1,
        "cover": -2,
    }
    pass_until(campaign, "between-rounds")
    assert bram.game()["characters"][1]["effects"] == []
    story = bram.request("GET", "/chronicle", params={"format": "markdown"}).text
    assert "Wulfric attacks Orc 2 with Longbow" in story
    assert "Bloodthirsty" not in str(bram.entries())


def test_an_evening_at_a_brisk_table(server):
    campaign = server.create("hellfrost", name="The Pass", seed="aslov", pace="brisk")
    keeper, ada, bram = campaign["Keeper"], campaign["Ada"], campaign["Bram"]
    sigrun = happened(ada.send("create-character", sheet=sheets.SIGRUN))[0]["character"]["id"]
    wulfric = happened(bram.send("create-character", sheet=sheets.WULFRIC))[0]["character"]["id"]
    band = happened(keeper.send("prepare-npc", sheet=sheets.ORC, count=3))[0]["group"]
    keeper.send("start-session", title="The pass")
    keeper.send("start-scene", title="A night in the snow")

    blizzard = {"about": ["cold"], "modifier": -20}
    keeper.send("call-for-roll", character=sigrun, others=[wulfric], trait="vigor", tiring=True, circumstances=blizzard)
    assert [each["seats"] for each in keeper.view()["table"]["waiting_on"]] == [[ada.id], [bram.id]]
    bram.answer("pass")
    ada.answer("pass")
    assert [each["fatigue"] for each in ada.game()["characters"]] == [1, 1]

    for seat in (keeper, ada, bram):
        for step in ("weighing", "soaking", "first-striking", "finishing"):
            seat.send("set-standing-order", step=step)
    keeper.send("set-standing-order", step="circumstances", character=sigrun)
    keeper.send("bring-in", characters=[band])
    keeper.send("add-effect", targets=[sigrun], spell={"name": "Armor", "armour": 4}, rounds=2)
    start = campaign.version
    for _ in range(2):
        keeper.send("start-round")
        while (game := keeper.game())["phase"] != "between-rounds":
            (actor,) = [each for each in game["characters"] if each["id"] in game["awaited"]]
            foe = next(
                e["id"]
                for e in game["characters"]
                if e["side"] != actor["side"] and "incapacitated" not in e["conditions"]
            )
            if game["phase"] == "circumstances":
                keeper.answer("give-circumstances", circumstances={"cover": "light"})
            elif "shaken" in actor["conditions"]:
                (campaign.by_id(actor["seat"]) if actor["seat"] else keeper).answer("take-turn")
            else:
                move = None if actor["id"] == wulfric else "walk"
                sender = campaign.by_id(actor["seat"]) if actor["seat"] else keeper
                sender.send("attack", character=actor["id"], target=foe, move=move, end_turn=True)
    assert campaign.version - start <= 2 * (1 + 5 + 1)
    story = [event["text"] for entry in ada.entries() for event in entry["events"] if not event["bookkeeping"]]
    for line in (
        "Sigrun and Wulfric each roll Vigor against the cold.",
        "Enter Orc 1, Orc 2 and Orc 3.",
        "The GM gives the circumstances: light cover.",
        "Sigrun is no longer under Armor.",
    ):
        assert line in story
