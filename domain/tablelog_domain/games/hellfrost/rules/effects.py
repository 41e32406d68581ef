"""Conditions and temporary effects: how they begin, and when they end."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.data.runes import BOONS, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character, Effect, Spell, trait_name
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import Condition, EffectKind, Until
from tablelog_domain.games.hellfrost.rules import figures
from tablelog_domain.games.hellfrost.rules.bennies import pot
from tablelog_domain.games.hellfrost.rules.passing import Automatic
from tablelog_domain.games.hellfrost.rules.rolls.contests import MomentPassed
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names, counted, listed, signed
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId, distinct, minus, put, without

_CONDITIONS: dict[Condition, tuple[str, str]] = {
    "shaken": ("is Shaken", "is no longer Shaken"),
    "incapacitated": ("goes down", "is up again"),
    "bleeding-out": ("is bleeding out", "stops bleeding"),
    "dead": ("is dead", "lives again"),
    "berserk": ("is lost in a berserk rage", "comes out of the rage"),
    "entangled": ("is entangled", "is no longer entangled"),
    "injured-briefly": ("has an injury that will pass", "is over that passing injury"),
    "injured-until-healed": ("has an injury that needs healing", "is healed of the injury"),
    "injured-for-good": ("has an injury that will never heal", "is made whole"),
    "prone": ("is prone", "gets up"),
}
_BEGINNINGS: dict[EffectKind, str] = {
    "tricked": "{who} is off balance, at −2 Parry",
    "advantage": "{who} has the upper hand on {other}: +2 to the next action",
    "grappled": "{who} is held by {other}",
    "puppet": "{who} must do as {other} says",
    "wild-attack": "{who} is wide open, at −2 Parry until their next turn",
    "defending": "{who} has +2 Parry until their next turn",
    "aiming": "{who} has +2 to a shot at {other} next turn",
    "risen": "{who} spends 2 inches of this turn's move on getting up",
}
_ENDINGS: dict[EffectKind, str] = {
    "tricked": "{who} is back on guard",
    "advantage": "{who} no longer has the upper hand on {other}",
    "grappled": "{who} is no longer held by {other}",
    "puppet": "{who} no longer obeys {other}",
    "wild-attack": "{who} is no longer wide open",
    "defending": "{who} stops defending",
    "aiming": "{who} is no longer aiming at {other}",
    "risen": "{who} has found their feet",
}
SPANS: dict[Until, str] = {
    "next-turn": " until their next turn",
    "turn-end": " until this turn ends",
    "round-end": " until the round ends",
}
_ROUNDS: dict[Until, int] = {"turn-end": 0, "round-end": 0, "next-turn": 1, "next-turn-end": 1, "spell-end": 2}
"""How many more rounds an effect can last, after the one in which it begins."""


class ConditionGained(PublicEvent, tag="condition-gained"):
    """A character is Shaken, goes down, or enters another state."""

    character: CharacterId
    condition: Condition

    def apply(self, game: Game) -> Game:
        conditions = (*game.characters[self.character].conditions, self.condition)
        return game.with_character(self.character, conditions=conditions)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {_CONDITIONS[self.condition][0]}."


class ConditionLost(PublicEvent, tag="condition-lost"):
    """A character leaves a state."""

    character: CharacterId
    condition: Condition
    moot: bool = False
    """Whether it only stops mattering, because the character has gone down or died."""

    def is_bookkeeping(self) -> bool:
        return self.moot

    def apply(self, game: Game) -> Game:
        conditions = minus(game.characters[self.character].conditions, self.condition)
        return game.with_character(self.character, conditions=conditions)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {_CONDITIONS[self.condition][1]}."


def _filled(template: str, names: Names, character: str, effect: Effect) -> str:
    return template.format(who=names[character], other=names[effect.other] if effect.other else "") + "."


def _workings(spell: Spell) -> list[str]:
    trait = trait_name(spell.trait) if spell.trait else "Trait"
    phrases = (
        spell.steps and f"{trait} {'up' if spell.steps > 0 else 'down'} {counted(abs(spell.steps), 'die type')}",
        spell.modifier and f"{signed(spell.modifier)} to {trait} rolls",
        spell.parry and f"{signed(spell.parry)} Parry",
        spell.armour and f"+{spell.armour} armour",
        spell.deflection and f"{spell.deflection} harder to hit",
        spell.damage and f"{signed(spell.damage)} damage",
        spell.trapping and f"blows of {spell.trapping}",
        spell.pace and f"{signed(spell.pace)} Pace",
    )
    return [phrase for phrase in phrases if isinstance(phrase, str)]


class HoldLost(PublicEvent, tag="hold-lost"):
    """One who is Shaken or goes down while on Hold loses that turn, and is dealt a card again next round."""

    character: CharacterId

    def apply(self, game: Game) -> Game:
        fight = game.the_fight
        called = distinct((*fight.called, self.character)) if fight.open else fight.called
        return game.with_fight(holding=minus(fight.holding, self.character), called=called)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} loses the Hold."


class EffectBegan(PublicEvent, tag="effect-began"):
    """A rune's power is invoked, or a spell, a stance, a trick, a grapple or the like takes effect."""

    character: CharacterId
    effect: Effect

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, effects=(*game.characters[self.character].effects, self.effect))

    def describe(self, names: Names) -> str:
        effect = self.effect
        if effect.spell:
            span = f" until round {effect.last_round} ends" if effect.last_round else ""
            does = listed(_workings(effect.spell))
            return f"{names[self.character]} is under {effect.spell.name}{span}{': ' if does else ''}{does}."
        if effect.kind in _BEGINNINGS or effect.rune is None:
            return _filled(_BEGINNINGS[effect.kind], names, self.character, effect)
        summary = next(boon.summary for boon in BOONS[effect.rune] if boon.effect == effect.kind)
        aim = f" against {names[effect.other]}" if effect.other else ""
        return (
            f"{names[self.character]} invokes {stone_name(effect.rune)}{aim}{SPANS.get(effect.until, '')}: {summary}."
        )


class EffectEnded(PublicEvent, tag="effect-ended"):
    """An effect runs out, is used up or is broken."""

    character: CharacterId
    effect: Effect
    used: bool = False
    """Whether it goes into the current roll."""
    moot: bool = False
    """Whether it had stopped mattering, because its bearer is dead or a fallen Extra."""

    def is_bookkeeping(self) -> bool:
        return self.used or self.moot or not (self.effect.rune or self.effect.kind in ("spell", "puppet", "grappled"))

    def apply(self, game: Game) -> Game:
        effects = tuple([each for each in game.characters[self.character].effects if each.id != self.effect.id])
        game = game.with_character(self.character, effects=effects)
        if self.character in game.loans:
            left = tuple([loan for loan in game.loans[self.character] if loan.effect != self.effect.id])
            loans = put(game.loans, self.character, left) if left else without(game.loans, self.character)
            game = replace(game, loans=loans)
        return game.with_contest(used=(*game.contest.used, self.effect.kind)) if self.used else game

    def describe(self, names: Names) -> str:
        effect = self.effect
        if effect.spell:
            return f"{names[self.character]} is no longer under {effect.spell.name}."
        if effect.kind in _ENDINGS or effect.rune is None:
            return _filled(_ENDINGS[effect.kind], names, self.character, effect)
        return f"The power of {stone_name(effect.rune)} leaves {names[self.character]}."


def new_effect(turn: Turn[Game], character: str, kind: EffectKind, until: Until, **details: Any) -> Effect:
    """One that begins outside a fight lasts into the first round, if a fight starts."""
    game = turn.game
    last_round = None
    if until in _ROUNDS:
        last_round = game.fight.round + _ROUNDS[until] if game.fight else max(1, _ROUNDS[until])
    turn_of = (game.current_turn.character if game.current_turn else character) if until == "turn-end" else None
    if until == "next-turn-end" and (current := game.turn_of(character)) and current.stage == "acting":
        details["not_before"] = last_round
    return Effect(turn.fresh_id("e"), kind, until, last_round, turn_of=turn_of, **details)


def impose(turn: Turn[Game], character: str, kind: EffectKind, until: Until, **details: Any) -> Events:
    """An effect that takes the place of any like it. The upper hand can be had on several foes at once."""
    if earlier := turn.game.characters[character].under(kind, details["other"] if kind == "advantage" else None):
        yield EffectEnded(character, earlier)
    yield EffectBegan(character, new_effect(turn, character, kind, until, **details))


def end_effects(turn: Turn[Game], is_over: Callable[[Character, Effect], bool]) -> Events:
    for character in turn.game.cast:
        for effect in character.effects:
            if is_over(character, effect):
                yield EffectEnded(character.id, effect, moot=character.is_gone)
                if effect.kind == "rage" and not character.is_down:
                    yield from _rage_on(turn, character.id)


def _rage_on(turn: Turn[Game], character: str) -> Events:
    if figures.has_edge(turn.game, character, "berserk"):
        yield from gain(turn, character, "berserk")


def gain(turn: Turn[Game], character: str, condition: Condition) -> Events:
    if condition in turn.game.characters[character].conditions:
        return
    yield ConditionGained(character, condition)
    if condition in ("shaken", "incapacitated", "dead") and turn.game.fight and character in turn.game.fight.holding:
        yield HoldLost(character)
    if condition == "dead":
        yield from lose(turn, character, "bleeding-out", moot=True)
        yield from pot.empty_purse(turn.game, character)
    if condition in ("incapacitated", "dead"):
        yield from end_effects(turn, lambda bearer, effect: _is_hold(effect) and character in (bearer.id, effect.other))


def _is_hold(effect: Effect) -> bool:
    return effect.kind in ("grappled", "puppet")


def lose(turn: Turn[Game], character: str, *conditions: Condition, moot: bool = False) -> Events:
    for condition in conditions:
        if condition in turn.game.characters[character].conditions:
            yield ConditionLost(character, condition, moot)


class MomentEnding(Automatic):
    """Outside a fight, a rune's power lasts for one roll and all that follows from it."""

    name = "moment-ending"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        return [cls()] if game.scene and game.scene.involved and not (game.fight or game.contests) else ()

    def follow(self, turn: Turn[Game]) -> Events:
        involved = turn.game.the_scene.involved
        yield from end_effects(turn, lambda who, each: who.id in involved and bool(each.rune) and each.until in SPANS)
        yield MomentPassed()
