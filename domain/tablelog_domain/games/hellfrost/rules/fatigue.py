"""Fatigue, from cold, hunger, poison or a forced march."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import MAX_FATIGUE, MAX_WOUNDS
from tablelog_domain.games.hellfrost.rules import effects, guards
from tablelog_domain.games.hellfrost.rules.combat import wounds
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Command
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import IntegerInput, deliberate, name_input, subset
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, distinct

LEVELS = ("rested", "Fatigued (−1 to Trait rolls)", "Exhausted (−2 to Trait rolls)", "worn out")
Sufferers = Annotated[tuple[CharacterId, ...], Meta(min_length=1, max_length=128, description="Whose Fatigue.")]
Levels = Annotated[int, Meta(ge=1, le=MAX_FATIGUE, description="How many levels of Fatigue.")]
_LEVELS_INPUT = IntegerInput("Levels", 1, MAX_FATIGUE)


class FatigueChanged(PublicEvent, tag="fatigue-changed"):
    """A character gains or sheds Fatigue. The third level incapacitates, and one more kills."""

    character: CharacterId
    value: int
    """Its level now, from 0 to 3."""
    cause: Name | None
    """What tires it. Null if it recovers."""
    fatal: bool = False
    """Whether it is a level past the third."""

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, fatigue=self.value)

    def describe(self, names: Names) -> str:
        if self.cause is None:
            return f"{names[self.character]} recovers, and is now {LEVELS[self.value]}."
        if self.fatal:
            return f"{names[self.character]} succumbs to {self.cause}."
        return f"{names[self.character]} is {LEVELS[self.value]} from {self.cause}."


def follow_change(turn: Turn[Game], character: str, before: int) -> Events:
    """One who is bleeding, or in a scene with three wounds, may be down for that, and so is not woken by rest."""
    now = turn.game.characters[character]
    hurt = now.has("bleeding-out") or now.has("dead") or (now.wounds == MAX_WOUNDS and now in turn.game.cast)
    if now.fatigue == MAX_FATIGUE:
        yield from wounds.fall(turn, character)
    elif before == MAX_FATIGUE and not hurt:
        yield from effects.lose(turn, character, "incapacitated")


def tire(turn: Turn[Game], character: str, levels: int, cause: str) -> Events:
    before = turn.game.characters[character].fatigue
    fatal = before + levels > MAX_FATIGUE
    yield FatigueChanged(character, min(before + levels, MAX_FATIGUE), cause, fatal)
    yield from follow_change(turn, character, before)
    if fatal:
        yield from effects.gain(turn, character, "dead")


class DealFatigue(Command, tag="deal-fatigue"):
    """Give Fatigue with no roll. For a roll against it, send `call-for-roll` with `tiring`."""

    senders = GM_ONLY

    characters: Sufferers
    cause: Name = "the cold"
    """What tires them, as it would follow "from"."""
    levels: Levels = 1

    def check(self, at: Situation[Game]) -> None:
        guards.require_no_contest(at.game)
        for each in self.characters:
            if (found := known(at, each)).ship or found.has("dead"):
                raise BadTarget(f"Nothing can tire {found.label}.")

    def decide(self, turn: Turn[Game]) -> Events:
        for each in distinct(self.characters):
            yield from tire(turn, each, self.levels, self.cause)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := [each.id for each in at.game.characters.values() if not (each.ship or each.has("dead"))]:
            inputs = {"characters": deliberate(subset("Who", who, at.name, least=1, most=128))}
            yield cls((who[0],), STAND_IN).offer(
                "Give Fatigue", **inputs, cause=name_input("From"), levels=_LEVELS_INPUT
            )


def _needs_rest(character: Character) -> bool:
    return character.fatigue > 0 and not character.has("dead")


class Rest(Command, tag="rest"):
    """Take Fatigue away, after warmth, food or sleep. The dead, and those who have none, are passed over."""

    senders = GM_ONLY

    characters: Sufferers
    levels: Levels = 1

    def check(self, at: Situation[Game]) -> None:
        guards.require_no_contest(at.game)
        everyone = [known(at, each) for each in self.characters]
        if not any(map(_needs_rest, everyone)):
            raise NothingChanges("None of them is alive and has any Fatigue.")

    def decide(self, turn: Turn[Game]) -> Events:
        for each in distinct(self.characters):
            if _needs_rest(tired := turn.game.characters[each]):
                yield FatigueChanged(each, max(0, tired.fatigue - self.levels), None)
                yield from follow_change(turn, each, tired.fatigue)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := [each.id for each in at.game.characters.values() if _needs_rest(each)]:
            tired = deliberate(subset("Who", who, at.name, least=1, most=128))
            yield cls((who[0],)).offer("Let the tired rest", characters=tired, levels=_LEVELS_INPUT)
