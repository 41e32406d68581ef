"""One evening at the Hotel Meridian, as its players would say it, over HTTP and at each pace."""

import pytest

from tests.support.client import happened

SEATS = {"Keeper": "gm", "Ada": "player", "Bram": "player", "Cleo": "player", "Dev": "player"}
BLIND_AND_DEAF = [{"kind": "damaged-sense", "faculty": "sight"}, {"kind": "damaged-sense", "faculty": "hearing"}]
LUST = {"name": "Impudite of Lust", "kind": "choir-attunement", "text": "You cannot look away."}


def written(name, nature, forces, choir=None, discords=(), **resources):
    forces = dict(zip(("corporeal", "ethereal", "celestial"), forces, strict=True))
    return {
        "name": name,
        "nature": nature,
        "choir": choir,
        "forces": forces,
        "discords": discords,
        "resources": resources,
    }


class Actor:
    """A seat and the character that it plays."""

    def __init__(self, seat, sheet, command="create-character"):
        (created,) = happened(seat.send(command, sheet=sheet), "character-created")
        self.seat, self.id = seat, created["character"]["id"]

    def do(self, kind, /, **fields):
        return self.seat.send(kind, character=self.id, **fields)

    def answer(self, step, kind, /, **fields):
        (prompt,) = (each["prompt"] for each in self.seat.view()["table"]["waiting_on"] if each["step"] == step)
        return self.seat.send(kind, prompt=prompt, **fields)

    @property
    def dossier(self):
        return next(each for each in self.seat.game()["dossiers"] if each["character"] == self.id)

    @property
    def story(self):
        return [event["text"] for entry in self.seat.entries() for event in entry["events"] if not event["bookkeeping"]]


def told_in_order(story, *sentences):
    rest = iter(story)
    return [sentence for sentence in sentences if sentence not in rest] == []


@pytest.mark.parametrize("pace", ["careful", "brisk"])
def test_an_evening_at_the_hotel(server, pace):
    campaign = server.create("in-nomine", SEATS, options={"clock": "manual"}, pace=pace)
    keeper, ada, bram, cleo, dev = campaign.seats.values()
    keeper.send("write-lore", entry=LUST, secret=True, seats=[bram.id])
    locket = [{"name": "the silver locket", "kind": "reliquary"}]
    songs = ["corporeal-healing", "ethereal-light"]
    judith = Actor(ada, written("Judith", "angel", (2, 4, 3), "seraph", vessel=2, songs=songs, artifacts=locket))
    owns = {
        "songs": ["ethereal-form", "ethereal-attraction"],
        "skills": ["move-silently"],
        "attunements": [LUST["name"]],
    }
    felix = Actor(bram, written("Felix", "demon", (3, 3, 3), "impudite", vessel=1, **owns))
    okafor = Actor(cleo, written("Okafor", "soldier", (3, 2, 1), discords=BLIND_AND_DEAF, skills=["fighting"]))
    zip_ = Actor(dev, written("Zip", "angel", (3, 3, 3), "ofanite", vessel=1, skills=["lockpicking"]))
    porter, other_porter = (Actor(keeper, written("the porter", "mortal", (2, 2, 1)), "create-npc") for _ in range(2))
    bar, cellar = (happened(keeper.send("add-room", name=name))[0]["room"]["id"] for name in ("the bar", "the cellar"))
    keeper.send("start-session", title="The Hotel Meridian")
    for guest in (judith, felix, okafor, zip_, porter):
        guest.do("enter-room", room=bar)

    # Felix works on Judith, and then on Zip, who runs for it and finds a locked door.
    okafor.do("stand-near", near=[felix.id])
    if pace == "brisk":
        felix.do("sing", song="ethereal-attraction", targets=[judith.id], text="the porter", up_to=3)
        judith.answer("bidding", "bid", essence=1, up_to=1)
    else:
        felix.do("sing", song="ethereal-attraction", targets=[judith.id], text="the porter")
        judith.answer("bidding", "bid", essence=1)
        felix.answer("bidding", "bid", essence=2)
        judith.answer("bidding", "pass")
    felix.do("resonate", target=zip_.id, text="Stay a while")
    zip_.do("escape", room=cellar)
    zip_.do("ask-difficulty", realm="ethereal", skill="lockpicking", intent="The wine store")
    porter.answer("setting-difficulty", "set-difficulty", difficulty="very-hard")
    zip_.answer("spending-essence", "spend-essence", essence=2)

    # An invisible theft. Judith swings at what she senses, and Okafor shoots blind.
    felix.do("sing", song="ethereal-form")
    felix.do("steal-artifact", target=judith.id, artifact="locket", realm="corporeal", skill="move-silently")
    judith.answer("bidding", "pass")
    judith.do("trace-artifact", artifact="the silver locket")
    judith.do("attack", target="unseen", weapon="small-weapon", weapon_name="a bottle", essence=2)
    if pace == "brisk":
        felix.answer("bidding", "bid", essence=0, strike_back=False)
    else:
        felix.answer("bidding", "pass")
        felix.answer("striking-back", "pass")
    veil = felix.dossier["body"]["effects"][0]["id"]
    felix.do("end-effect", effect=veil)
    okafor.do("attack", target=felix.id, weapon="ranged-weapon", uses=["sight"])

    # The rest is agreed without a contest.
    porter.do("take-damage", amount=1, by=felix.id, text="Shoved into the piano")
    judith.do("sing", song="corporeal-healing", targets=[porter.id])
    judith.do("sing", song="ethereal-light", text="The curtains are on fire")
    other_porter.do("enter-room", room=bar)
    felix.do("give-artifact", artifact="the silver locket", target=judith.id)
    judith.do("resonate", target=felix.id, text="Is he sorry?")
    felix.answer("answering-question", "answer-question", text="Not in the least.")
    keeper.send("end-session", outstanding=[felix.id])

    cast = (judith, felix, okafor, zip_, porter)
    assert [each.dossier["available_essence"] for each in cast] == [7, 5, 6, 7, 5]
    assert [each.dossier["body"]["hits"] for each in cast] == [4, 3, 3, 4, 2]
    assert [each.dossier["being"]["experience"] for each in cast] == [1, 2, 1, 1, 1]
    assert told_in_order(
        judith.story,
        "Judith enters the bar.",
        "Judith must resist Ethereal Attraction, at 3 against Celestial Forces.",
        "Felix vanishes from the bar.",
        "Judith loses the silver locket.",
        "Judith senses the silver locket in the bar.",
        "Judith strikes the unseen presence with a bottle for 1 Hit, 4 to 3.",
        "Judith's Song heals the porter of 1 Hit.",
        "Judith's illusion takes in the porter 2.",
        "An answer comes to Judith: “Not in the least.”",
    )
    assert told_in_order(
        felix.story, "Felix's Ethereal Attraction takes hold of Judith.", "Felix makes off with the silver locket."
    )
    assert told_in_order(
        okafor.story, "The Symphony rings with a Song, from the bar.", "Okafor fails for want of sight."
    )
    assert "Zip succeeds at a Very Hard task, reaching 8 with Lockpicking and 2 Essence: “The wine store”" in zip_.story
    chronicle = campaign.owner.request("GET", "/chronicle", headers={"Accept": "text/markdown"}).text
    assert (chronicle.count("Judith enters the bar."), chronicle.count("An escape ends the contest with Zip.")) == (
        1,
        1,
    )
    for each in cast:
        story = each.story
        assert [line for line in story if "Someone" in line or line[0].islower()] == []
        assert any("Lust" in line for line in story) == (each in (felix, porter))
