"""One evening, in the commands that a table would send."""

import pytest

from tests.support.client import happened

SEATS = {"Keeper": "gm", "Ada": "player", "Bram": "player"}
PRIMITES = {"name": "Primites", "count": 3, "gear": {"weapons": ["knife"]}}
SELLER = {
    "name": "the Water Seller",
    "power": 2,
    "passes_for_human": True,
    "shown": {"aspects": [{"name": "Never Blinks", "type": "will"}], "skills": {"guile": 2, "bind": 2}},
}


class Evening:
    """Knows characters and aspects by name, as the table does."""

    def __init__(self, server, pace):
        self.campaign = server.create("mu", SEATS, seed="salt 2", pace=pace)
        self.keeper, self.ada, self.bram = self.campaign.seats.values()

    def who(self, name):
        game = self.keeper.game()
        return next(each for each in game["characters"] + game["prepared"] if each["name"] == name)

    def aspect(self, name):
        game = self.keeper.game()
        return next(a["id"] for on in (*game["characters"], game["scene"]) for a in on["aspects"] if a["name"] == name)

    def stand(self):
        """Whoever is still asked lets the roll stand. Gives every event of the roll's last entry."""
        while self.keeper.game()["contest"]:
            self.campaign.by_id(self.keeper.view()["table"]["waiting_on"][0]["seats"][0]).answer("pass")
        return {event["type"]: event for event in happened(self.keeper.entries()[-1])}

    def story(self, seat):
        return [event["text"] for entry in seat.entries() for event in entry["events"] if not event["bookkeeping"]]


def at_the_market(evening, korto, ishtal):
    keeper, ada, bram = evening.keeper, evening.ada, evening.bram
    keeper.send("prepare-demon", sheet=SELLER)
    seller = evening.who("the Water Seller")["id"]
    keeper.send("start-scene", title="The water market", npcs=[seller], aspects=["Crowded Stalls"])
    ada.send("declare-detail", character=korto, text="I kept one clan token back", pay="hope")
    ada.send("propose-compel", character=korto, aspect=evening.aspect("Slow to Trust a Smile"), text="I insult him")
    assert happened(keeper.answer("approve-compel"), "points-gained")[0]["point"] == "hope"

    assert bram.refusal("banish", character=ishtal, target=seller) == (409, "not-a-demon")
    bram.send("roll", character=ishtal, skill="arcana", restriction="sense", difficulty=-1, intent="What is he?")
    assert evening.stand()["contest-settled"]["outcome"] == "success"
    keeper.send("unmask", character=seller)
    bram.send("banish", character=ishtal, target=seller, intent="Salt, and his own name backward")
    keeper.answer("invoke", aspect=evening.aspect("Never Blinks"))
    bram.answer("invoke", aspect=evening.aspect("The Ninth Echo"))
    assert evening.stand()["standing-changed"]["standing"] == "banished"
    keeper.send("end-scene")


def on_the_salt_road(evening, korto, ishtal):
    keeper, ada, bram = evening.keeper, evening.ada, evening.bram
    keeper.send("prepare-minions", sheet=PRIMITES)
    keeper.send("prepare-npc", sheet={"name": "Ghul", "skills": {"sense": 1}, "gear": {"weapons": ["sword"]}})
    primites, ghul = evening.who("Primites")["id"], evening.who("Ghul")["id"]
    keeper.send("start-scene", title="The salt road", npcs=[primites, ghul])
    keeper.send("start-conflict", characters=[korto, ishtal, primites, ghul], ambushed=[korto, ishtal])
    for attacker in ada.game()["conflict"]["yet_to_act"]:
        keeper.answer("attack", character=attacker, target=korto)
        ada.answer("defend", skill="steel")
        assert evening.stand()["contest-settled"]["outcome"] == "failure"

    keeper.send("start-round")
    bram.answer("attack", character=ishtal, target=primites, weapon="Bow")
    keeper.answer("defend")
    assert evening.stand()["minions-fell"]["fallen"] > 0
    ada.answer("attack", character=korto, target=ghul, intent="Gnaw is thirsty")
    keeper.answer("defend")
    evening.stand()
    keeper.answer("take-hit")
    keeper.answer("offer-terms", text="He slips away")
    ada.answer("refuse-terms")
    keeper.answer("offer-terms", text="He is disarmed, and tells who sent him")
    ada.answer("accept-terms")
    assert evening.who("Ghul")["conditions"] == ["taken-out"]
    keeper.send("end-conflict")


def by_the_fire(evening, ishtal):
    keeper, bram = evening.keeper, evening.bram
    bram.send("contact", character=ishtal, name="Moth", power=10)
    moth = evening.stand()["demon-answered"]["character"]["id"]
    bram.send("roll", character=ishtal, skill="befriend", target=moth, intent="Who drank the wells?")
    assert evening.stand()["contest-settled"]["outcome"] == "failure"
    bram.answer("pass")
    keeper.answer("complete-demon", sheet={"veiled": {"stunts": [{"kind": "weapon", "name": "Dust Wings"}] * 2}})
    keeper.send("end-scene")


@pytest.mark.parametrize("pace", ["careful", "brisk"])
def test_an_evening(sqlite_server, pace):
    evening = Evening(sqlite_server, pace)
    sheets = sqlite_server.http.get("/v1/mu/catalog").json()["sorcerers"]
    for seat, sheet in zip((evening.ada, evening.bram), sheets, strict=True):
        seat.send("create-character", sheet=sheet)
    korto, ishtal = evening.who("Korto")["id"], evening.who("Ishtal")["id"]
    evening.keeper.send("start-session", title="Thirst")
    at_the_market(evening, korto, ishtal)
    on_the_salt_road(evening, korto, ishtal)
    by_the_fire(evening, ishtal)
    evening.keeper.send("end-session")

    story = evening.story(evening.ada)
    for line in (
        "The Water Seller is no human, but a demon of Power 2.",
        "An ambush catches Korto and Ishtal.",
        "Primites attack Korto with a knife.",
        "Ishtal attacks Primites with a bow.",
        "Primites are beaten, to the last one.",
        "The rite goes no further than contact. Moth has 3 shifts with which to veil itself.",
        "Ghul names the terms of defeat: He is disarmed, and tells who sent him.",
        "Ishtal speaks with Moth across the void, against Beyond Legendary (+10): Who drank the wells?",
    ):
        assert line in story
    assert "Dust Wings" not in str(evening.bram.entries())
    assert evening.campaign.owner.get("/audit")["ok"]
