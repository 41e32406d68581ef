"""Trait rolls for anything that has no rule of its own."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.characters import Character, trait_name
from tablelog_domain.games.hellfrost.model.contests import CharacterIds, Circumstances, Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import ARCANE, TRAITS, TRAPPINGS, Subject, Trait, Trapping
from tablelog_domain.games.hellfrost.rules import fatigue, guards, offering
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests, sentences
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import (
    Input,
    TextInput,
    choice,
    deliberate,
    note_input,
    plain_label,
    secondary,
    subset,
    yes_or_no,
)
from tablelog_domain.kernel.refusals import BadTarget, CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import MAX_NAME, CharacterId, Note, distinct

Intent = Annotated[Note, Meta(description="What the character tries to do, for the chronicle. May be empty.")]
INTENT_INPUT = secondary(note_input("What is tried"))
TRAPPING_INPUT = secondary(choice("Trapping", (None, *TRAPPINGS), lambda each: plain_label(each or "no element")))
_TRAIT_INPUTS: dict[str, Input] = {
    "trait": deliberate(choice("Trait", TRAITS, trait_name)),
    "subject": secondary(TextInput("Which Knowledge or arcane skill", 0, MAX_NAME)),
    "intent": INTENT_INPUT,
}
_OPPOSED_INPUTS: dict[str, Input] = {
    "against": deliberate(choice("Resisted with", TRAITS, trait_name)),
    "trapping": TRAPPING_INPUT,
}
_PLAIN, _OPPOSED = Deed("roll", None), Deed("roll", None, against="spirit")


class TraitCommand(Command):
    character: CharacterId
    trait: Trait
    subject: Subject = ""
    intent: Intent = ""
    target: CharacterId | None = None
    """Who resists, for an opposed roll. The actor then needs 4, and more than the target."""
    against: Trait | None = None
    """What the target resists with. Left out, the same Trait; Spirit against a spell or a threat; Smarts a taunt."""
    trapping: Trapping | None = None
    """The element of what is resisted."""
    circumstances: Circumstances = Circumstances()

    def deed(self) -> Deed:
        usual: dict[Trait, Trait] = {"spellcasting": "spirit", "faith": "spirit", "intimidation": "spirit"}
        against = self.against or ("smarts" if self.trait == "taunt" else usual.get(self.trait, self.trait))
        deed = Deed("roll", self.character, (), self.trait, self.subject, None, self.intent, self.circumstances)
        if self.target is None:
            return deed
        magical = self.trait in ARCANE
        return replace(deed, targets=(self.target,), against=against, magical=magical, trapping=self.trapping)

    def require_target(self, at: Situation[Game]) -> None:
        circumstances.require_valid(at, self.circumstances)
        if self.target:
            guards.require_target(at, self.character, self.target, conscious=True)
        elif self.against:
            raise BadTarget("An opposed roll needs a target.")


class RollTrait(TraitCommand, tag="roll-trait"):
    """Roll a Trait against 4, or against another's roll. In a fight it is an action."""

    answers = ("up", "acting")

    def check(self, at: Situation[Game]) -> None:
        guards.require_action(at, self.character)
        self.require_target(at)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from contests.declare(turn, self.deed())

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if actors := offering.actors(at):
            inputs = _TRAIT_INPUTS | circumstances.inputs_for(at, _PLAIN)
            yield from offering.offer_any(at, actors, lambda who: cls(who, "notice"), "roll a Trait", **inputs)
            yield from offering.offer_against(
                at,
                actors,
                lambda who, foe: cls(who, "strength", target=foe, against="strength"),
                "make an opposed roll",
                **_TRAIT_INPUTS | _OPPOSED_INPUTS | circumstances.inputs_for(at, _OPPOSED),
            )


class CallForRoll(TraitCommand, tag="call-for-roll"):
    """Have anyone roll a Trait, at any time and for no action: Notice, Guts, or Vigor against the cold."""

    senders = GM_ONLY

    magical: bool = False
    """Whether what is resisted is magic."""
    tiring: bool = False
    """Whether a failure costs a level of Fatigue, as it does against the cold."""
    others: CharacterIds = ()
    """More who make the same unopposed roll. All roll at once, and each is asked about stones at the same time."""

    def check(self, at: Situation[Game]) -> None:
        rollers = [require_in_scene(at, each) for each in (self.character, *self.others)]
        guards.require_no_contest(at.game)
        for character in rollers:
            if not can_roll(character):
                raise CannotAct(f"{character.label} can make no roll.")
        if self.others and self.target:
            raise BadTarget("An opposed roll is for one character. Leave out `others` or `target`.")
        self.require_target(at)

    def decide(self, turn: Turn[Game]) -> Events:
        deed = self.deed()
        deed = replace(
            deed, free=True, magical=deed.magical or self.magical, trapping=self.trapping, tiring=self.tiring
        )
        if (rollers := distinct((self.character, *self.others)))[1:]:
            yield contests.GroupRollCalled(tuple([replace(deed, character=each, together=True) for each in rollers]))
        else:
            yield from contests.declare(turn, deed)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        able = [] if at.game.contests else [each for each in at.game.cast if can_roll(each)]
        inputs = {**_TRAIT_INPUTS, "trapping": TRAPPING_INPUT, "magical": secondary(yes_or_no("Magic is resisted"))}
        inputs["tiring"] = yes_or_no("A failure costs Fatigue")
        if able:
            who = deliberate(choice("Who", [each.id for each in able], at.name))
            given = circumstances.inputs_for(at, _PLAIN)
            given["others"] = subset("Also", [each.id for each in able], at.name, most=32)
            action = cls(able[0].id, "notice").offer("Call for a roll", character=who, **inputs, **given)
            yield action.as_usual(at.game.fight is None)
        for side, other in (("heroes", "enemies"), ("enemies", "heroes")):
            actors = [each.id for each in able if each.side == side]
            if actors and (foes := [each.id for each in able if each.side == other and not each.is_down]):
                yield (
                    cls(actors[0], "stealth", target=foes[0], against="notice")
                    .offer(
                        f"one of the {side} against one of the {other}",
                        character=deliberate(choice("Who", actors, at.name)),
                        target=deliberate(choice("Target", foes, at.name)),
                        **inputs | _OPPOSED_INPUTS | circumstances.inputs_for(at, _OPPOSED),
                    )
                    .under("Call for an opposed roll")
                )


def can_roll(character: Character) -> bool:
    return not (character.ship or character.is_gone)


def settle_roll(turn: Turn[Game], contest: Contest) -> Events:
    yield from contests.spend_action(turn.game, contest.deed)
    if contest.deed.tiring and contest.verdicts[0].outcome != "success":
        yield from fatigue.tire(turn, contest.deed.actor, 1, sentences.hardship(contest.deed))
