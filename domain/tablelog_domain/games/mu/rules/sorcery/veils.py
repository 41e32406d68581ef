"""Lifting the veil from a demon or from another of the GM's characters."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.bookkeeping import aspects_on, with_aspects
from tablelog_domain.games.mu.model.characters import Demon
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import SKILLS, AspectId, skill_label
from tablelog_domain.games.mu.model.traits import Aspect, Skills, Traits, ratings_of, whole
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.aspects import aspects
from tablelog_domain.games.mu.rules.figures import fate_cap
from tablelog_domain.games.mu.rules.sorcery import demon_sheets
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import known, require_in_scene
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, yes_or_no
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import NothingChanges
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, distinct, minus, put, without

REVEAL = "Reveal to the table"


class VeilSet(AddressedEvent, tag="veil-set"):
    """What is now veiled of a character. Only the GMs see this."""

    bookkeeping = True

    character: CharacterId
    veiled: Traits

    def apply(self, game: Game) -> Game:
        bare = self.veiled == Traits()
        veils = without(game.veils, self.character) if bare else put(game.veils, self.character, self.veiled)
        return replace(game, veils=veils)

    def describe(self, names: Names) -> str:
        return f"The GM notes what is veiled of {names[self.character]}."


class AspectRevealed(PublicEvent, tag="aspect-revealed"):
    """A veiled aspect comes to light, under a new id."""

    character: CharacterId
    aspect: Aspect

    def apply(self, game: Game) -> Game:
        return with_aspects(game, self.character, (*aspects_on(game, self.character), self.aspect))

    def describe(self, names: Names) -> str:
        finder = told_of(names, self.aspect.tagger, "discovers") if self.aspect.tagger else "The veil lifts on"
        return f"{finder} an aspect of {names[self.character]}: “{self.aspect.name}”."


class AbilityRevealed(PublicEvent, tag="ability-revealed"):
    """A veiled skill or stunt comes to light."""

    character: CharacterId
    name: Name
    traits: Traits
    """All that the table now knows of the sheet."""

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, traits=self.traits)

    def describe(self, names: Names) -> str:
        rating = ratings_of(self.traits).get(self.name)
        level = "" if rating is None else f", at {rung(rating)}"
        return f"The veil lifts on an ability of {names[self.character]}: {skill_label(self.name)}{level}."


class SheetRevealed(PublicEvent, tag="sheet-revealed"):
    """A character's skills, stunts and stress are shown, and it rolls in the open from now on."""

    character: CharacterId
    traits: Traits
    """All that the table now knows of the sheet."""
    veil: int | None = None
    """The shifts of veil that a demon is left with. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        game = game.with_character(self.character, traits=self.traits, screened=False)
        veil = legacy.veil_once_revealed(self.veil)
        return game.with_demon(self.character, veil=veil) if game.characters[self.character].demon else game

    def describe(self, names: Names) -> str:
        return f"The veil falls away from {names[self.character]}."


class DemonUnmasked(PublicEvent, tag="demon-unmasked"):
    """One who passed for human is known for a demon. The rest of its sheet stays veiled."""

    character: CharacterId
    demon: Demon
    fate_points: int
    """How many it keeps, now that a demon's limit holds."""

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, demon=self.demon, fate_points=self.fate_points)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is no human, but a demon of Power {self.demon.power}."


class Unmask(Command, tag="unmask"):
    """Show that a character who passes for human is a demon. Only then can it be bound or banished."""

    senders = GM_ONLY

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        if not at.game.veil(known(at, self.character).id).power:
            raise NothingChanges(f"{at.name(self.character)} is not a demon in disguise.")
        guards.require_settled(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        found, veil = turn.game.characters[self.character], turn.game.veil(self.character)
        demon = demon_sheets.loose(veil.power)
        yield DemonUnmasked(found.id, demon, min(found.fate_points, fate_cap(replace(found, demon=demon))))
        yield VeilSet(found.id, replace(veil, power=0)).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := [
            character for character, veil in at.game.veils.items() if veil.power and character in at.game.characters
        ]:
            action = cls(who[0]).offer("a demon in disguise", character=deliberate(choice("Who", who, at.name)))
            yield action.under(REVEAL)


def _veiled_aspects(game: Game) -> Iterator[aspects.Located]:
    return (each for each in aspects.everywhere(game) if each.veiled)


class RevealAspect(Command, tag="reveal-aspect"):
    """Show one veiled aspect to the table."""

    senders = GM_ONLY

    aspect: AspectId
    finder: CharacterId | None = None
    """Someone in the scene who discovered it, and so may tag it once for free. Its bearer does not count."""

    def check(self, at: Situation[Game]) -> None:
        aspects.find(_veiled_aspects(at.game), self.aspect)
        if self.finder:
            require_in_scene(at, self.finder)

    def decide(self, turn: Turn[Game]) -> Events:
        found = aspects.find(_veiled_aspects(turn.game), self.aspect)
        assert found.bearer is not None
        veil, finder = turn.game.veil(found.bearer), None if self.finder == found.bearer else self.finder
        shown = replace(found.aspect, id=turn.fresh_id("a"), free_tag=finder is not None, tagger=finder)
        yield AspectRevealed(found.bearer, shown)
        yield VeilSet(found.bearer, replace(veil, aspects=minus(veil.aspects, found.aspect))).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if found := list(_veiled_aspects(at.game)):
            finders = (None, *(character.id for character in at.game.cast))
            action = cls(found[0].aspect.id).offer(
                "an aspect",
                aspect=aspects.aspect_input(at, found),
                finder=choice("Discovered by", finders, lambda who: at.name(who) if who else "Nobody"),
            )
            yield action.under(REVEAL)


def _abilities(veil: Traits) -> tuple[str, ...]:
    skills = [skill for skill in SKILLS if getattr(veil.skills, skill)]
    return distinct((*skills, *(known.name for known in veil.knowledges), *(stunt.name for stunt in veil.stunts)))


class RevealAbility(Command, tag="reveal-ability"):
    """Show one veiled skill, or every veiled stunt of one name. A user stunt serves its master from then on."""

    senders = GM_ONLY

    character: CharacterId
    name: Name
    """A skill's id, or the name of a Knowledge or a stunt."""

    def check(self, at: Situation[Game]) -> None:
        found = known(at, self.character)
        if not any(same_name(self.name, name) for name in _abilities(at.game.veil(found.id))):
            raise NothingChanges(f"{found.label} has no veiled skill or stunt called {self.name}.")

    def decide(self, turn: Turn[Game]) -> Events:
        veil = turn.game.veil(self.character)
        name = next(name for name in _abilities(veil) if same_name(name, self.name))
        skills = {skill: getattr(veil.skills, skill) for skill in SKILLS if skill == name}
        knowledges = tuple(known for known in veil.knowledges if same_name(known.name, name))
        stunts = tuple(stunt for stunt in veil.stunts if same_name(stunt.name, name))
        lifted = Traits(Skills(**skills), knowledges, stunts=stunts)
        yield AbilityRevealed(self.character, name, whole(turn.game.characters[self.character].traits, lifted))
        left = replace(
            veil,
            skills=replace(veil.skills, **dict.fromkeys(skills, 0)),
            knowledges=minus(veil.knowledges, *knowledges),
            stunts=minus(veil.stunts, *stunts),
        )
        yield VeilSet(self.character, left).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        veiled = [
            found for found in at.game.characters.values() if found.screened and _abilities(at.game.veil(found.id))
        ]
        for found in [found for found in veiled if found in at.game.cast] or veiled:
            abilities = _abilities(at.game.veil(found.id))
            name = deliberate(choice("Which", abilities, skill_label))
            yield cls(found.id, abilities[0]).offer(f"a skill or stunt of {found.label}", name=name).under(REVEAL)


class RevealSheet(Command, tag="reveal-sheet"):
    """Show a character's whole sheet."""

    senders = GM_ONLY

    character: CharacterId
    keep_aspects: bool = False
    """Whether its veiled aspects stay veiled."""

    def check(self, at: Situation[Game]) -> None:
        if not known(at, self.character).screened:
            raise NothingChanges(f"The sheet of {at.name(self.character)} is shown already.")
        guards.require_settled(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.game.veil(self.character).power:
            yield from Unmask(self.character).decide(turn)
        veil = turn.game.veil(self.character)
        kept = veil.aspects if self.keep_aspects else ()
        shown = tuple(replace(aspect, id=turn.fresh_id("a")) for aspect in minus(veil.aspects, *kept))
        traits = whole(turn.game.characters[self.character].traits, replace(veil, aspects=shown))
        yield SheetRevealed(self.character, traits, veil=0)
        yield VeilSet(self.character, Traits(aspects=kept)).shown_to(GMS)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := [found.id for found in at.game.characters.values() if found.screened]:
            action = cls(who[0]).offer(
                "a whole sheet",
                character=deliberate(choice("Whose", who, at.name)),
                keep_aspects=yes_or_no("Keep its aspects veiled"),
            )
            yield action.under(REVEAL)
