"""Bestowing Distinctions, using them and Attunements, and summoning a Superior."""

from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import Cover, Stake, SummonsRequest
from tablelog_domain.games.in_nomine.model.sheet import MAX_OF_A_KIND, Lore
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Spend, UpTo, Words
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.disturbance import NoisyCommand, cover_inputs, disturb
from tablelog_domain.games.in_nomine.rules.gm.petitions import WordedRequest
from tablelog_domain.games.in_nomine.rules.guards import require_celestial, require_control, require_in_sight
from tablelog_domain.games.in_nomine.rules.mechanics.contests import new_stake, open_contest, require_room_for_contest
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.mechanics.limits import limit_input
from tablelog_domain.games.in_nomine.rules.offering import amount_input, character_input, words_input
from tablelog_domain.games.in_nomine.rules.powers.lore import UnknownLore, confide
from tablelog_domain.games.in_nomine.rules.secrecy import CharacterEvent, instruct, quoting
from tablelog_domain.games.in_nomine.rules.songs import zones
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prose import Names, listed, sentence
from tablelog_domain.kernel.refusals import BadTarget, LacksPower, OutOfRange, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, distinct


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
        person, entry = require_control(at, self.character), at.game.lore_for(None).get(self.name)
        if entry is None or entry.kind != "distinction":
            raise UnknownLore(f"The table has written no Distinction called “{self.name}”.")
        if len(person.being.distinctions) >= MAX_OF_A_KIND:
            raise TooMany(f"A character holds at most {MAX_OF_A_KIND} Distinctions.")

    def decide(self, turn: Turn[Game]) -> Events:
        person = turn.game.person(self.character)
        yield from confide(turn.game, (self.name,), person.seats)
        yield DistinctionBestowed(person.id, self.name).shown_to(person.audience)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        names = [entry.name for entry in at.game.lore_for(None).values() if entry.kind == "distinction"]
        if names and (worthy := [p.id for p in at.game.people if len(p.being.distinctions) < MAX_OF_A_KIND]):
            inputs = {
                "character": character_input(at, "On whom", worthy),
                "name": deliberate(choice("Which", names, str)),
            }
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
    entry = turn.game.entry(stake.attunement)
    text = quoting(f"{entry.name} works on you", entry.text) + (f" “{stake.text}”" if stake.text else "")
    yield from instruct(turn.game, target, text)


def _price_in_words(entry: Lore) -> str | None:
    costs = [f"spends {entry.essence} Essence"] if entry.essence else []
    costs += [f"is {entry.disturbance.capitalize()}"] if entry.disturbance else []
    return f"It {listed(costs)}." if costs else None


class UseAttunement(NoisyCommand, tag="use-attunement"):
    """Use an Attunement or a Distinction, with the cost, contest and Disturbance that its entry gives."""

    topic = "Powers"

    attunement: Name
    target: CharacterId | None = None
    """Whom it is used on. One with a contest needs a target."""
    essence: Spend = 0
    """The opening bid in its contest, on top of its cost."""
    text: Words = ""
    """What the target should be told besides."""
    up_to: UpTo | None = None

    def guard(self, at: Situation[Game], person: Person) -> None:
        if self.attunement not in person.being.lore:
            raise LacksPower(f"{person.name} has no Attunement or Distinction called “{self.attunement}”.")
        entry = at.game.entry(self.attunement)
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
        entry, stake = (
            turn.game.entry(self.attunement),
            new_stake(person.id, attunement=self.attunement, text=self.text),
        )
        if zones.warded(turn.game, person.id, self.target):
            yield zones.blocked(person, self.target)
            return
        yield AttunementUsed(person.id, entry.name, self.target, self.text).shown_to(person.audience)
        yield from spend(person, entry.essence + self.essence)
        if entry.disturbance:
            yield from disturb(turn, person, "attunement", entry.disturbance, self.cover)
        if self.target and entry.contest:
            against, total = entry.contest.resisted_with, person.force(entry.contest.realm) + self.essence
            yield from open_contest(
                turn, "attunement", stake, self.target, against, total, self.up_to, actor_bid=self.essence
            )
        elif self.target:
            yield from work_attunement(turn, stake, self.target)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for entry in map(at.game.entry, person.being.lore):
            company = at.game.company(person)
            cover = cover_inputs(at, person) if entry.disturbance else {}
            inputs = {"text": words_input("What they are told besides"), **cover}
            bids = [amount - entry.essence for amount in amounts(person, entry.essence)]
            price = _price_in_words(entry)
            if not entry.contest:
                target = character_input(at, "On whom", (None, *company))
                yield cls(person.id, entry.name).offer(f"Use {entry.name}", target=target, **inputs).with_warning(price)
            elif company and bids:
                command = cls(person.id, entry.name, company[0], bids[0])
                target, inputs = character_input(at, "On whom", company), inputs | limit_input(at, person)
                yield command.offer(
                    f"Use {entry.name}", target=target, essence=amount_input(bids, "Bid"), **inputs
                ).with_warning(price)


class SuperiorSummoned(CharacterEvent, tag="superior-summoned"):
    """A celestial summons its Superior. It is Raucous, and the rest is for the GMs to say."""

    superior: Name | None

    def describe(self, names: Names) -> str:
        return sentence(f"{names[self.character]} summons {self.superior or 'a Superior'}")


class SummonSuperior(CharacterCommand, tag="summon-superior"):
    """Ask a GM's leave to summon your Superior, which only a plot allows."""

    topic = "Powers"

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_celestial(person)

    def request(self, turn: Turn[Game], person: Person) -> WordedRequest:
        return SummonsRequest(person.id), f"{person.name} would summon {person.sheet.superior or 'a Superior'}"

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield SuperiorSummoned(person.id, person.sheet.superior).shown_to(person.audience)
        yield from disturb(turn, person, "summoning", "raucous", Cover())

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        yield cls(person.id).offer("Summon your Superior").with_warning("If a GM allows it, the whole venue hears.")
