"""Superiors, Attunements and Distinctions, which the table writes for itself, and summoning a Superior."""

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import Cover, Stake, SummonsRequest
from tablelog_domain.games.in_nomine.model.sheet import MAX_OF_A_KIND, Lore
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Spend, Words, caption
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.disturbance import NoisyCommand, cover_inputs, disturb
from tablelog_domain.games.in_nomine.rules.gm.petitions import WordedRequest
from tablelog_domain.games.in_nomine.rules.guards import require_celestial, require_control, require_in_sight
from tablelog_domain.games.in_nomine.rules.mechanics.contests import new_stake, open_contest, require_room_for_contest
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.offering import amount_input, character_input, words_input
from tablelog_domain.games.in_nomine.rules.secrecy import CharacterEvent, instruct, quoting
from tablelog_domain.games.in_nomine.rules.songs import zones
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Command, Correction
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput, choice
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import BadTarget, LacksPower, OutOfRange, Refusal, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, distinct, put, without

MAX_LORE = 200
_EXAMPLE = Lore("Scent of Rain", "choir-attunement", "You know what the weather will do.")


class UnknownLore(Refusal):
    """The table has written no entry of that name and kind."""


class LoreInUse(Refusal):
    """A character holds that entry, or a contest turns on it."""


def _in_use(game: Game, name: str) -> bool:
    held = any(name in (*being.sheet.resources.attunements, *being.distinctions) for being in game.beings.values())
    return held or any(stake.attunement == name for stake in game.stakes.values())


class LoreWritten(PublicEvent, tag="lore-written"):
    """The table gains an entry, or one is rewritten. Like a rulebook, entries are public; who holds them is not."""

    retractable = True

    entry: Lore

    def apply(self, game: Game) -> Game:
        return replace(game, lore=put(game.lore, self.entry.name, self.entry))

    def describe(self, names: Names) -> str:
        return quoting(f"The table writes the {caption(self.entry.kind)} {self.entry.name}", self.entry.text)


class WriteLore(Command, tag="write-lore"):
    """Write a Superior, an Attunement or a Distinction. It replaces any entry of the same name."""

    senders = GM_ONLY

    entry: Lore

    def check(self, at: Situation[Game]) -> None:
        old = at.game.lore.get(self.entry.name)
        if old is None and len(at.game.lore) >= MAX_LORE:
            raise TooMany(f"A table has at most {MAX_LORE} entries.")
        if old and old.kind != self.entry.kind and _in_use(at.game, old.name):
            raise LoreInUse(f"{old.name} is held as a {caption(old.kind)}, and must stay one.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield LoreWritten(self.entry)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        example = next(reversed(at.game.lore.values()), _EXAMPLE)
        yield cls(example).offer("Write a Superior, Attunement or Distinction", entry=FormInput("Entry"))


class LoreErased(PublicEvent, tag="lore-erased"):
    """An entry is struck out."""

    name: Name

    def apply(self, game: Game) -> Game:
        return replace(game, lore=without(game.lore, self.name))

    def describe(self, names: Names) -> str:
        return sentence(f"The table strikes out {self.name}")


class EraseLore(Correction, tag="erase-lore"):
    """Strike out an entry that nobody holds."""

    name: Name

    def check(self, at: Situation[Game]) -> None:
        if self.name not in at.game.lore:
            raise UnknownLore(f"The table has written nothing called “{self.name}”.")
        if _in_use(at.game, self.name):
            raise LoreInUse(f"Someone holds {self.name}.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield LoreErased(self.name)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if unused := [name for name in at.game.lore if not _in_use(at.game, name)]:
            yield cls(STAND_IN, unused[0]).offer("Strike out an entry", name=choice("Which", unused, str))


class DistinctionBestowed(CharacterEvent, tag="distinction-bestowed"):
    """A character is honoured with a Distinction."""

    name: Name

    def apply(self, game: Game) -> Game:
        distinctions = distinct((*game.being_of(self.character).distinctions, self.name))
        return game.with_being(self.character, distinctions=distinctions)

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.character]} is honoured with the Distinction {self.name}")


class BestowDistinction(Command, tag="bestow-distinction"):
    """Reward a character with a Distinction that the table has written. One held already stays as it is."""

    senders = GM_ONLY

    character: CharacterId
    name: Name

    def check(self, at: Situation[Game]) -> None:
        person, entry = require_control(at, self.character), at.game.lore.get(self.name)
        if entry is None or entry.kind != "distinction":
            raise UnknownLore(f"The table has written no Distinction called “{self.name}”.")
        if len(person.being.distinctions) >= MAX_OF_A_KIND:
            raise TooMany(f"A character holds at most {MAX_OF_A_KIND} Distinctions.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield DistinctionBestowed(self.character, self.name).shown_to(turn.game.person(self.character).audience)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        names = [entry.name for entry in at.game.lore.values() if entry.kind == "distinction"]
        if names and (worthy := [p.id for p in at.game.people if len(p.being.distinctions) < MAX_OF_A_KIND]):
            inputs = {"character": character_input(at, "On whom", worthy), "name": choice("Which", names, str)}
            yield cls(worthy[0], names[0]).offer("Bestow a Distinction", **inputs)


class AttunementUsed(CharacterEvent, tag="attunement-used"):
    """A character uses an Attunement or a Distinction. A target does not learn whose it is."""

    attunement: Name
    target: CharacterId | None
    text: Words

    def describe(self, names: Names) -> str:
        aim = f" on {names[self.target]}" if self.target else ""
        return quoting(f"{names[self.character]} uses {self.attunement}{aim}", self.text)


def work_attunement(turn: Turn[Game], stake: Stake, target: str) -> Events:
    assert stake.attunement is not None
    entry = turn.game.lore[stake.attunement]
    text = quoting(f"{entry.name} works on you", entry.text) + (f" “{stake.text}”" if stake.text else "")
    yield from instruct(turn.game, target, text)


def _held(person: Person) -> tuple[str, ...]:
    return (*person.sheet.resources.attunements, *person.being.distinctions)


class UseAttunement(NoisyCommand, tag="use-attunement"):
    """Use an Attunement or a Distinction, with the cost, contest and Disturbance that its entry gives."""

    attunement: Name
    target: CharacterId | None = None
    """Whom it is used on. One with a contest needs a target."""
    essence: Spend = 0
    """The opening bid in its contest, on top of its cost."""
    text: Words = ""
    """What the target should be told besides."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        if self.attunement not in _held(person):
            raise LacksPower(f"{person.name} has no Attunement or Distinction called “{self.attunement}”.")
        entry = at.game.lore[self.attunement]
        if self.target:
            require_in_sight(at, person, self.target)
        if entry.contest:
            if self.target is None:
                raise BadTarget(f"{entry.name} needs a target.")
            require_room_for_contest(at.game, person)
        elif self.essence:
            raise OutOfRange(f"{entry.name} has no contest to bid in.")
        require_essence(person, entry.essence + self.essence)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        entry, stake = turn.game.lore[self.attunement], new_stake(person.id, attunement=self.attunement, text=self.text)
        if zones.warded(turn.game, person.id, self.target):
            yield zones.blocked(person, self.target)
            return
        yield AttunementUsed(person.id, entry.name, self.target, self.text).shown_to(person.audience)
        yield from spend(person, entry.essence + self.essence)
        if entry.disturbance:
            yield from disturb(turn, person, "attunement", entry.disturbance, self.cover)
        if self.target and entry.contest:
            against, total = entry.contest.resisted_with, person.force(entry.contest.realm) + self.essence
            yield from open_contest(turn, "attunement", stake, self.target, against, total, actor_bid=self.essence)
        elif self.target:
            yield from work_attunement(turn, stake, self.target)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for entry in (at.game.lore[name] for name in _held(person)):
            company = at.game.company(person)
            cover = cover_inputs(at, person) if entry.disturbance else {}
            inputs = {"text": words_input("What they are told besides"), **cover}
            bids = [amount - entry.essence for amount in amounts(person, entry.essence)]
            if not entry.contest:
                target = character_input(at, "On whom", (None, *company))
                yield cls(person.id, entry.name).offer(f"Use {entry.name}", target=target, **inputs)
            elif company and bids:
                command = cls(person.id, entry.name, company[0], bids[0])
                target = character_input(at, "On whom", company)
                yield command.offer(f"Use {entry.name}", target=target, essence=amount_input(bids, "Bid"), **inputs)


class SuperiorSummoned(CharacterEvent, tag="superior-summoned"):
    """A celestial summons its Superior. It is Raucous, and the rest is for the GMs to say."""

    superior: Name | None

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.character]} summons {self.superior or 'a Superior'}")


class SummonSuperior(CharacterCommand, tag="summon-superior"):
    """Ask a GM's leave to summon your Superior, which only a plot allows."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_celestial(person)

    def request(self, turn: Turn[Game], person: Person) -> WordedRequest:
        return SummonsRequest(person.id), f"{person.name} would summon {person.sheet.superior or 'a Superior'}"

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield SuperiorSummoned(person.id, person.sheet.superior).shown_to(person.audience)
        yield from disturb(turn, person, "summoning", "raucous", Cover())

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        yield cls(person.id).offer("Summon your Superior")
