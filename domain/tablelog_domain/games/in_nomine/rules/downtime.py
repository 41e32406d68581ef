"""Between sessions: the days bring Essence back, experience is spent, and Dissonance becomes Discord."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from tablelog_domain.games.in_nomine.data.discords import DISCORDS
from tablelog_domain.games.in_nomine.data.resources import FORCE_PRICE, RESOURCE_PRICE
from tablelog_domain.games.in_nomine.data.samples import OWN_SKILLS, OWN_SONGS
from tablelog_domain.games.in_nomine.data.skills import SKILLS
from tablelog_domain.games.in_nomine.data.songs import SONGS, song_name
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import ConversionRequest, CureRequest, PurchaseRequest
from tablelog_domain.games.in_nomine.model.sheet import MAX_OF_A_KIND, MAX_VESSEL, Discord, Discords, Resources
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import MAX_FORCE, REALMS, DiscordId, Realm, Which, caption
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.creation import legality
from tablelog_domain.games.in_nomine.rules.creation.characters import rewrite
from tablelog_domain.games.in_nomine.rules.creation.choices import discord_choices, in_experience, resource_choices
from tablelog_domain.games.in_nomine.rules.gm.petitions import WordedRequest
from tablelog_domain.games.in_nomine.rules.guards import require_celestial, require_control, require_discord
from tablelog_domain.games.in_nomine.rules.mechanics.essence import regain
from tablelog_domain.games.in_nomine.rules.powers.lore import lore_known
from tablelog_domain.games.in_nomine.rules.secrecy import CharacterEvent
from tablelog_domain.kernel import refusals
from tablelog_domain.kernel.budgets import Budget, Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput, IntegerInput, choice, deliberate, new_sheet
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import minus

MAX_DAYS = 365
Price = Annotated[int, Meta(description="The experience that it costs.")]


class DiscordUnserved(refusals.Refusal):
    """A Discord made from Dissonance must be played for a session before it is bought off."""


class DaysPassed(PublicEvent, tag="days-passed"):
    """Days go by between sessions."""

    days: int
    """How many."""

    def apply(self, game: Game) -> Game:
        return replace(game, day=game.day + self.days)

    def describe(self, names: Names) -> str:
        return "A day passes." if self.days == 1 else f"{self.days} days pass."


def _is_slow(person: Person) -> bool:
    return any(DISCORDS[flaw.kind].realm == "celestial" and flaw.kind != "need" for flaw in person.sheet.discords)


class PassDays(Command, tag="pass-days"):
    """Let days pass. Each brings everyone, and every Reliquary, 1 Essence; a Celestial Discord halves one's own."""

    senders = GM_ONLY

    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)] = 1
    """How many."""

    def check(self, at: Situation[Game]) -> None:
        if at.game.in_session:
            raise refusals.SessionOpen("Days pass in downtime, between sessions.")

    def decide(self, turn: Turn[Game]) -> Events:
        every_other_day = (turn.game.day + self.days) // 2 - turn.game.day // 2
        yield DaysPassed(self.days)
        for person in turn.game.one_per_being:
            ceiling = person.sheet.forces.total - person.being.withheld
            yield from regain(person, every_other_day if _is_slow(person) else self.days, self.days, ceiling)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Let days pass", days=IntegerInput("Days", 1, MAX_DAYS))


def _experience(at: Situation[Game], character: str, price: int, pointer: str) -> Budgets:
    yield Budget("Experience", price, require_control(at, character).being.experience, pointer)


def _price_in_words(person: Person, price: int) -> str:
    return f"It spends {price} of your {person.being.experience} experience."


def _require_experience(person: Person, price: int) -> None:
    if price > person.being.experience:
        raise refusals.CannotAfford(f"That costs {price} experience, and {person.name} has {person.being.experience}.")


class ResourcesBought(CharacterEvent, tag="resources-bought"):
    """A character buys Resources with experience. `sheet-shown` follows."""

    resources: Resources
    price: Price

    def describe(self, names: Names) -> str:
        bought = legality.in_words(self.resources)
        return sentence(f"{names[self.character]} spends {self.price} experience on {bought}")


def _joined(had: Resources, added: Resources) -> dict[str, Any]:
    return {field: value + getattr(added, field) for field, value in asdict(had).items()}


def _purchase_faults(at: Situation[Game], person: Person, added: Resources) -> Iterator[refusals.Fault]:
    yield from legality.resource_faults(lore_known(at), person.sheet, added, "/resources", person.sheet.resources)
    yield from legality.namesake_faults(added, person.being.borrowed, "/resources")
    yield from legality.servant_faults(at.game, added, "/resources")
    for field, value in _joined(person.sheet.resources, added).items():
        count, most = (value, MAX_VESSEL) if field == "vessel" else (len(value), MAX_OF_A_KIND)
        if count > most:
            yield refusals.Fault(f"/resources/{field}", f"A sheet holds at most {most} of those.")


class BuyResources(CharacterCommand, tag="buy-resources"):
    """Buy Resources at 4 experience for each that they cost. What needs a GM's leave at creation waits for it here."""

    topic = "Downtime"
    when = "downtime"

    resources: Resources
    """What to add to the sheet."""

    def _price(self, at: Situation[Game]) -> int:
        return RESOURCE_PRICE * legality.cost_of(lore_known(at), self.resources)

    def budgets(self, at: Situation[Game]) -> Budgets:
        return _experience(at, self.character, self._price(at), "/resources")

    def choices(self, at: Situation[Game]) -> Choices:
        sheet = require_control(at, self.character).sheet
        return resource_choices(at, lore_known(at), sheet, self.resources, "/resources", in_experience, sheet.resources)

    def guard(self, at: Situation[Game], person: Person) -> None:
        if self.resources == Resources():
            raise refusals.NothingChanges("Name something to buy.")
        refusals.refuse_sheet(_purchase_faults(at, person, self.resources))
        _require_experience(person, self._price(at))

    def request(self, turn: Turn[Game], person: Person) -> WordedRequest | None:
        text = f"{person.name} would buy {legality.in_words(self.resources)}"
        return (PurchaseRequest(person.id, self.resources), text) if legality.needs_leave(self.resources) else None

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        price = self._price(turn)
        sheet = replace(person.sheet, resources=Resources(**_joined(person.sheet.resources, self.resources)))
        yield ResourcesBought(person.id, self.resources, price).shown_to(person.audience)
        yield from rewrite(turn, person, sheet, experience=person.being.experience - price)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        owned, price = person.sheet.resources, _price_in_words(person, RESOURCE_PRICE)
        if person.being.experience >= RESOURCE_PRICE:
            yield from (action.with_warning(price) for action in cls._offers_of_one(person))
        example = Resources(background_skills=(f"Pastime {len(owned.background_skills) + 1}",))
        yield cls(person.id, example).offer("Buy other Resources", resources=new_sheet("What to add"))

    @classmethod
    def _offers_of_one(cls, person: Person) -> Actions:
        owned = person.sheet.resources
        if skills := minus(SKILLS, *owned.skills):
            which = deliberate(choice("Which", skills, caption))
            yield cls(person.id, Resources(skills=skills[:1])).offer("Buy a Skill", resources__skills__0=which)
        if songs := minus(SONGS, *owned.songs):
            which = deliberate(choice("Which", songs, song_name, hint=lambda song: SONGS[song].summary))
            yield cls(person.id, Resources(songs=songs[:1])).offer("Buy a Song", resources__songs__0=which)
        if own_skills := minus(OWN_SKILLS, *owned.own_skills):
            command = cls(person.id, Resources(own_skills=own_skills[:1]))
            yield command.offer("Buy a Skill of the table's own", resources__own_skills__0=new_sheet("Skill"))
        if own_songs := minus(OWN_SONGS, *owned.own_songs):
            command = cls(person.id, Resources(own_songs=own_songs[:1]))
            yield command.offer("Buy a Song of the table's own", resources__own_songs__0=new_sheet("Song"))
        yield cls(person.id, Resources(vessel=1)).offer("Buy a Vessel level")


class ForceRaised(CharacterEvent, tag="force-raised"):
    """A character buys a Force with experience. `sheet-shown` follows."""

    realm: Realm
    value: int
    """The Force now."""
    price: Price

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} grows to {self.value} {caption(self.realm)} Forces."


class RaiseForce(CharacterCommand, tag="raise-force"):
    """Raise a Force by one for 10 experience, up to 6. Essence rises with it, and with Corporeal so do Hits."""

    topic = "Downtime"
    when = "downtime"

    realm: Realm

    def budgets(self, at: Situation[Game]) -> Budgets:
        return _experience(at, self.character, FORCE_PRICE, "/realm")

    def guard(self, at: Situation[Game], person: Person) -> None:
        if (person.sheet.nature, self.realm) == ("zombie", "celestial"):
            raise refusals.OutOfRange("A zombie has no Celestial Forces.")
        if person.sheet.forces.of(self.realm) >= MAX_FORCE:
            raise refusals.OutOfRange(f"No Force is raised above {MAX_FORCE}.")
        _require_experience(person, FORCE_PRICE)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        value = person.sheet.forces.of(self.realm) + 1
        sheet = replace(person.sheet, forces=replace(person.sheet.forces, **{self.realm: value}))
        yield ForceRaised(person.id, self.realm, value, FORCE_PRICE).shown_to(person.audience)
        yield from rewrite(turn, person, sheet, experience=person.being.experience - FORCE_PRICE)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for realm in REALMS if person.being.experience >= FORCE_PRICE else ():
            action = cls(person.id, realm).offer(f"Raise {caption(realm)} Forces")
            yield action.with_warning(_price_in_words(person, FORCE_PRICE))


class DiscordRemoved(CharacterEvent, tag="discord-removed"):
    """A character buys off a Discord, and with it any permanent Dissonance. `sheet-shown` follows."""

    discord: DiscordId
    price: Price

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is rid of the Discord {caption(self.discord)}."


class RemoveDiscord(CharacterCommand, tag="remove-discord"):
    """Ask a GM's leave to buy off a Discord for 4 experience."""

    topic = "Downtime"
    when = "downtime"

    discord: DiscordId
    which: Which = ""

    def _flaw(self, person: Person) -> Discord:
        return person.sheet.discords_of(self.discord, self.which)[0]

    def budgets(self, at: Situation[Game]) -> Budgets:
        return _experience(at, self.character, RESOURCE_PRICE, "/discord")

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_discord(person, self.discord, self.which)
        newest_first = person.sheet.discords_of(self.discord)[::-1]
        if self._flaw(person) in newest_first[: person.being.unserved.count(self.discord)]:
            raise DiscordUnserved(f"{person.name} must first play a session with {caption(self.discord)}.")
        _require_experience(person, RESOURCE_PRICE)

    def request(self, turn: Turn[Game], person: Person) -> WordedRequest:
        return CureRequest(
            person.id, self.discord, self.which
        ), f"{person.name} would buy off {person.title(self._flaw(person))}"

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        sheet = replace(person.sheet, discords=minus(person.sheet.discords, self._flaw(person)))
        yield DiscordRemoved(person.id, self.discord, RESOURCE_PRICE).shown_to(person.audience)
        yield from rewrite(turn, person, sheet, experience=person.being.experience - RESOURCE_PRICE)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for flaw in person.sheet.discords:
            action = cls(person.id, flaw.kind, person.which(flaw)).offer(f"Buy off {person.title(flaw)}")
            yield action.with_warning(_price_in_words(person, RESOURCE_PRICE))


def _named(discords: Discords) -> str:
    return listed(caption(discord.kind) for discord in discords)


class DissonanceConverted(CharacterEvent, tag="dissonance-converted"):
    """A celestial takes on Discord to be rid of Dissonance. `sheet-shown` follows."""

    discords: Discords
    erased: int
    """How many points go."""

    def describe(self, names: Names) -> str:
        points = counted(self.erased, "point")
        return f"{names[self.character]} sheds {points} of Dissonance, and is marked by {_named(self.discords)}."


class ConvertDissonance(CharacterCommand, tag="convert-dissonance"):
    """Ask a GM's leave to turn Dissonance into Discord. A linked Discord's permanent point stays."""

    topic = "Downtime"
    when = "downtime"

    discords: Discords
    """One Discord, or two cosmetic ones, to erase it all. A single cosmetic one erases 1 point."""

    def choices(self, at: Situation[Game]) -> Choices:
        return discord_choices(self.discords, "/discords", require_control(at, self.character).sheet.discords)

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_celestial(person)
        if not person.being.dissonance:
            raise refusals.NothingChanges(f"{person.name} has no Dissonance that can be converted.")
        cosmetic = all(DISCORDS[new.kind].cosmetic for new in self.discords)
        if len(self.discords) not in ((1, 2) if cosmetic else (1,)):
            raise refusals.OutOfRange("Take one Discord, or two cosmetic ones.")
        if len(person.sheet.discords + self.discords) > MAX_OF_A_KIND:
            raise refusals.TooMany(f"A sheet holds at most {MAX_OF_A_KIND} Discords.")
        refusals.refuse_sheet(legality.discord_faults(self.discords, "/discords", person.sheet.discords))

    def request(self, turn: Turn[Game], person: Person) -> WordedRequest:
        text = f"{person.name} would turn Dissonance into {_named(self.discords)}"
        return ConversionRequest(person.id, self.discords), text

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        being = person.being
        erased = being.dissonance if legality.discord_income(self.discords) else 1
        sheet = replace(person.sheet, discords=person.sheet.discords + self.discords)
        unserved = (*being.unserved, *(discord.kind for discord in self.discords))
        yield DissonanceConverted(person.id, self.discords, erased).shown_to(person.audience)
        yield from rewrite(turn, person, sheet, dissonance=being.dissonance - erased, unserved=unserved)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if person.being.dissonance and (unused := [kind for kind in DISCORDS if not person.sheet.discord(kind)]):
            command = cls(person.id, (Discord(unused[-1]),))
            yield command.offer("Turn Dissonance into Discord", discords=FormInput("Discords"))
