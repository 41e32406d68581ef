"""Scripted evenings that reach what random play seldom does. The conformance suite checks every step of them."""

from collections.abc import Sequence
from typing import Any

from msgspec import convert

from tablelog_domain.games.in_nomine import RULESET
from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.kernel.engine.entry import AnyEntry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.simulation.bots import new_table
from tablelog_domain.simulation.memory import MemoryCampaign


class Tour:
    """Commands in plain JSON, with characters and seats called by name."""

    def __init__(self, players: int, **options: Any) -> None:
        self.table = new_table(RULESET, players, "tour", Options(**options))
        self.gm, *self.players = self.table.state.table.seats

    @property
    def game(self) -> Any:
        return self.table.state.branch.game

    def id(self, name: str) -> str:
        return next(key for key, known in self.table.state.names.every().items() if known == name)

    def send(self, seat: str, kind: str, /, **fields: object) -> AnyEntry:
        return self.table.send(seat, convert({"type": kind, **fields}, vocabulary_of(RULESET).command_type))

    def rule(self, kind: str, /, **fields: object) -> AnyEntry:
        return self.send(self.gm, kind, **fields)

    def create(
        self,
        seat: str,
        name: str,
        nature: str,
        forces: Sequence[int],
        choir: str | None = None,
        discords: Sequence[str] = (),
        **resources: object,
    ) -> str:
        by_realm = dict(zip(("corporeal", "ethereal", "celestial"), forces, strict=True))
        resources = ({} if nature in ("mortal", "soldier") else {"vessel": 1}) | resources
        sheet = {"name": name, "nature": nature, "forces": by_realm, "choir": choir, "resources": resources}
        self.send(seat, "create-character", sheet=sheet | {"discords": [{"kind": kind} for kind in discords]})
        if self.game.petitions:
            self.answer("accept")
        return self.id(name)

    def do(self, character: str, kind: str, /, **fields: object) -> AnyEntry:
        return self.send(self.game.characters[character].seat or self.gm, kind, character=character, **fields)

    def answer(self, kind: str, /, **fields: object) -> AnyEntry:
        """Answer the oldest prompt, as the seat that it waits for."""
        prompt = RULESET.open_prompts(self.game, self.table.state.table.seats)[0]
        return self.send(prompt.seats[0], kind, prompt=prompt.id, **fields)

    def effect(self, character: str, kind: str) -> str:
        return str(self.game.person(character).effect(kind).id)

    def begin(self) -> tuple[str, str]:
        self.rule("start-session")
        self.rule("add-room", name="the cellar")
        hall, cellar = self.game.rooms
        for character in self.game.characters:
            self.do(character, "enter-room", room=hall)
        return hall, cellar

    def refill(self, character: str) -> None:
        full = self.game.person(character).sheet.forces.total
        self.rule("set-track", character=character, track="essence", value=full, reason="More")


def an_evening_of_songs() -> MemoryCampaign:
    tour = Tour(3)
    ada, bram, cleo = tour.players
    songs = ["thunder", "celestial-shields", "ethereal-shields", "ethereal-form", "corporeal-light", "ethereal-tongues"]
    una = tour.create(ada, "Una", "angel", (3, 3, 3), "cherub", songs=[*songs, "corporeal-entropy", "corporeal-form"])
    songs = ["celestial-tongues", "celestial-motion", "corporeal-healing", "celestial-light"]
    locket = [{"name": "the locket", "kind": "reliquary"}]
    vic = tour.create(bram, "Vic", "demon", (2, 4, 3), "lilim", ["aura"], songs=songs, artifacts=locket)
    wes = tour.create(cleo, "Wes", "angel", (3, 2, 4), "ofanite", ["vulnerable"], skills=["fighting"])
    hall, cellar = tour.begin()

    tour.do(una, "attune", target=vic)
    tour.do(una, "invoke-song", song="ethereal-tongues")
    tour.table.wait(60)
    tour.do(una, "sing", song="ethereal-tongues", essence=2)
    tour.do(una, "send-thought", target=wes, text="Who sent you?")
    tour.do(wes, "send-thought", text="Nobody.")
    tour.do(wes, "resist", effect=tour.effect(wes, "mind-touched"), essence=1)
    tour.do(una, "sing", song="corporeal-light")
    tour.do(una, "switch-effect", effect=tour.effect(una, "glowing"), on=False)
    tour.do(una, "sing", song="ethereal-form")
    tour.do(wes, "search-room", essence=2)
    tour.do(una, "sing", song="celestial-shields", near=[wes])
    tour.do(wes, "damage-object")
    tour.do(una, "sing", song="ethereal-shields")
    tour.do(una, "trace", effect=tour.effect(una, "guarding"))
    tour.table.wait(600)
    tour.do(una, "trace", effect=tour.effect(una, "guarding"))
    tour.refill(una)
    tour.do(una, "sing", song="corporeal-entropy", targets=[vic], essence=2)
    tour.answer("bid", essence=2)
    tour.answer("bid", essence=2)
    tour.answer("pass")
    tour.do(vic, "tap-reliquary", artifact="the locket")
    tour.do(vic, "set-carried", artifact="the locket", carried=False)
    tour.do(vic, "trace-artifact", artifact="the locket")
    tour.answer("answer-question", text="Under the stairs.")
    tour.do(vic, "sing", song="celestial-tongues", targets=[una], text="Meet me below.")
    tour.do(vic, "sing", song="celestial-motion", targets=[wes], room=cellar, boost=2)
    tour.answer("accept")
    tour.answer("pass")
    tour.do(wes, "enter-room", room=hall)
    tour.do(wes, "quicken")
    tour.do(una, "attack", target=wes)
    tour.do(wes, "escape", room=hall)
    tour.do(una, "sing", song="corporeal-form")
    tour.do(wes, "attack", target=una)
    tour.answer("pass")
    tour.answer("strike-back")
    tour.answer("pass")
    tour.do(wes, "expose")
    tour.table.wait(60)
    tour.do(wes, "end-effect", effect=tour.effect(wes, "exposed"))
    tour.do(vic, "take-damage", amount=3)
    tour.do(una, "give-aid", target=vic)
    tour.rule("advance-clock", seconds=300)
    tour.do(una, "sing", song="thunder", near=[vic, wes])
    tour.rule("lift-effect", effect=tour.effect(una, "thundering"), reason="Enough")
    tour.rule("add-hearers", disturbance=tour.game.disturbances[0].id, characters=[vic])
    tour.rule("hand-over", character=vic, seat=ada, reason="Bram has gone home")
    tour.do(una, "challenge", target=wes, realm="ethereal", essence=1)
    tour.rule("cancel-contest", contest=next(iter(tour.game.contests)), reason="Agreed")
    tour.rule("remove-room", room=cellar, reason="Flooded")
    return tour.table


def songs_of_its_own() -> MemoryCampaign:
    tour = Tour(2, clock="manual")
    ada, bram = tour.players
    song = {"summary": "You forget.", "realm": "ethereal", "aim": "one", "resisted_with": "celestial"}
    songs = [
        song | {"name": "Lethe"},
        song | {"name": "Veil", "aim": "area", "resisted_with": None, "effect": "flying"},
    ]
    bell = {"name": "the bell", "kind": "relic", "own_song": song | {"name": "Knell", "effect": "frozen"}}
    una = tour.create(ada, "Una", "demon", (2, 5, 2), "djinn", own_songs=songs, artifacts=[bell])
    vic = tour.create(bram, "Vic", "soldier", (3, 2, 1), own_skills=[{"name": "Poise", "realms": ["ethereal"]}])
    tour.begin()
    tour.do(una, "challenge", target=vic, realm="ethereal")
    tour.answer("bid", essence=0, own_skill="Poise")
    tour.do(una, "sing", own_song="Lethe", targets=[vic])
    tour.answer("pass")
    tour.answer("answer-question", text="The last hour is gone.")
    tour.do(una, "sing", own_song="Veil")
    tour.do(una, "sing", own_song="Knell", targets=[vic], relic=True)
    tour.answer("pass")
    return tour.table


def a_kyriotate_changes_hosts() -> MemoryCampaign:
    tour = Tour(4, kyriotates=True, clock="manual")
    ada, bram, cleo, dev = tour.players
    kit = tour.create(ada, "Kit", "angel", (2, 2, 5), "kyriotate")
    lou = tour.create(bram, "Lou", "mortal", (3, 1, 1))
    mag = tour.create(cleo, "Mag", "demon", (3, 3, 3), "shedite")
    ned = tour.create(dev, "Ned", "soldier", (2, 2, 2))
    tour.do(kit, "invite-host", target=lou)
    tour.answer("accept")
    tour.begin()
    for host, target, answer in ((lou, ned, "pass"), (kit, mag, "accept"), (mag, ned, "accept")):
        tour.do(host, "possess", target=target, essence=1)
        tour.answer("accept")
        tour.answer("pass")
        tour.answer(answer)
    tour.rule("hand-over", character=lou, seat=ada, reason="Bram is tired")
    tour.do(mag, "resonate", target=kit, text="Doubt")
    tour.answer("pass")
    tour.answer("answer-question", text="You trust nobody.")
    tour.rule("retire-character", character=ned, reason="Gone")
    return tour.table


def a_long_downtime() -> MemoryCampaign:
    tour = Tour(2)
    ada, bram = tour.players
    contest = {"realm": "celestial", "resisted_with": "ethereal"}
    entry = {"name": "Candour", "kind": "choir-attunement", "text": "Tell the truth.", "contest": contest}
    for more in ({"disturbance": "loud"}, {"name": "Vassal", "kind": "distinction"}, {"name": "Spare"}):
        tour.rule("write-lore", entry=entry | more)
    tour.rule("erase-lore", name="Spare", reason="Unused")
    tom = tour.create(bram, "Tom", "mortal", (2, 2, 1))
    tour.rule("set-focus", character=tom)
    servants = [{"name": "Tom", "kind": "human", "character": tom}]
    flaws = ["bound", "geas", "need", "paranoia"]
    ivy = tour.create(ada, "Ivy", "angel", (3, 3, 3), "seraph", flaws, attunements=["Candour"], servants=servants)
    tour.begin()
    tour.rule("bestow-distinction", character=ivy, name="Vassal")
    tour.do(ivy, "use-attunement", attunement="Candour", target=tom, essence=1)
    tour.answer("pass")
    tour.do(ivy, "order-servant", servant="Tom", text="Watch the door.")
    tour.do(ivy, "resonate", target=tom, text="Is he lying?")
    tour.answer("pass")
    tour.answer("pass")
    tour.do(ivy, "summon-superior")
    tour.answer("accept")
    tour.do(ivy, "damage-binding")
    tour.do(ivy, "gain-dissonance", amount=2)
    tour.rule("end-session")
    tour.rule("pass-days", days=3)
    tour.rule("set-track", character=ivy, track="experience", value=30, reason="Catching up")
    tour.do(ivy, "raise-force", realm="corporeal")
    tour.do(ivy, "buy-resources", resources={"skills": ["dodge"]})
    tour.do(ivy, "convert-dissonance", discords=[{"kind": "fear"}])
    tour.answer("accept")
    tour.do(ivy, "remove-discord", discord="bound")
    tour.answer("accept")
    tour.rule("start-session")
    tour.do(ivy, "fulfil", discord="geas")
    tour.rule("set-condition", character=ivy, condition="fallen", value=False, reason="Forgiven")
    sheet = {"name": "Tom", "nature": "soldier", "forces": {"corporeal": 3, "ethereal": 2, "celestial": 1}}
    blind = [{"kind": "damaged-sense", "faculty": "sight"}]
    tour.rule("set-sheet", character=tom, sheet={**sheet, "discords": blind}, reason="Awakened")
    tour.do(tom, "enter-room", room=next(iter(tour.game.rooms)))
    tour.do(tom, "attempt-task", realm="ethereal", difficulty="easy", uses=["sight"])
    tour.rule("set-options", options={"tie_is_stand_off": True}, reason="Agreed")
    return tour.table


def a_theft() -> MemoryCampaign:
    tour = Tour(3, clock="manual")
    ada, bram, cleo = tour.players
    entry = {"name": "Light Fingers", "kind": "choir-attunement", "text": "You feel nothing."}
    tour.rule("write-lore", entry=entry, secret=True, seats=[ada])
    tour.rule("write-lore", entry=entry | {"name": "Spare"}, secret=True, seats=[cleo])
    tour.rule("erase-lore", name="Spare", reason="Unused")
    songs = ["ethereal-form", "ethereal-light", "corporeal-healing"]
    una = tour.create(ada, "Una", "demon", (4, 3, 2), "impudite", songs=songs, attunements=["Light Fingers"])
    locket = [{"name": "the locket", "kind": "reliquary"}]
    vic = tour.create(bram, "Vic", "angel", (2, 4, 3), "seraph", artifacts=locket)
    wes = tour.create(cleo, "Wes", "soldier", (2, 2, 2))
    hall, cellar = tour.begin()

    tour.do(wes, "enter-room", room=cellar)
    tour.do(wes, "take-artifact", artifact="locket")
    tour.do(una, "sing", song="ethereal-light", text="A fire")
    tour.do(wes, "enter-room", room=hall)
    tour.do(vic, "give-artifact", artifact="the locket", target=wes)
    tour.do(una, "sing", song="ethereal-form")
    tour.do(una, "stand-near", near=[vic, wes])
    tour.do(una, "steal-artifact", target=wes, realm="corporeal")
    tour.answer("pass")
    tour.do(vic, "trace-artifact", artifact="the locket")
    tour.do(vic, "attack", target="unseen", essence=3, up_to=4, defend_up_to=2)
    tour.answer("bid", essence=0, up_to=1)
    tour.answer("strike-back")
    tour.answer("pass")
    tour.do(una, "set-carried", artifact="the locket", carried=False)
    tour.do(wes, "take-artifact", artifact="locket")
    tour.rule("return-artifact", character=vic, artifact="the locket", reason="It was a copy")
    tour.do(una, "end-effect", effect=tour.effect(una, "invisible"))
    tour.do(wes, "take-damage", by=una)
    tour.do(una, "sing", song="corporeal-healing", targets=[wes])
    tour.do(wes, "trace-object", text="the ring")
    tour.do(wes, "ask-difficulty", realm="ethereal")
    tour.send(tour.gm, "set-difficulty", prompt=next(iter(tour.game.tasks)), difficulty="hard")
    tour.send(cleo, "spend-essence", prompt=next(iter(tour.game.tasks)), essence=4)
    tour.rule("call-for-task", character=vic, realm="corporeal", difficulty="above-average")
    return tour.table
