"""Healing rolls."""

from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.contests import Circumstances, Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import MAX_FATIGUE
from tablelog_domain.games.hellfrost.rules import effects, guards, offering
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests
from tablelog_domain.games.hellfrost.rules.rolls.traits import Intent, can_roll
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names, counted
from tablelog_domain.kernel.refusals import BadTarget
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


class WoundsHealed(PublicEvent, tag="wounds-healed"):
    """Healing closes wounds."""

    character: CharacterId
    amount: int
    """How many."""

    def apply(self, game: Game) -> Game:
        return game.with_character(self.character, wounds=game.characters[self.character].wounds - self.amount)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is healed of {counted(self.amount, 'wound')}."


def _needs_healing(character: Character) -> bool:
    return can_roll(character) and (character.wounds > 0 or "bleeding-out" in character.conditions)


class Heal(Command, tag="heal"):
    """Roll Healing, less the patient's wounds. A success stops bleeding or else closes a wound; a raise, one more."""

    answers = ("up", "acting")

    character: CharacterId
    target: CharacterId
    """The patient, who may be the healer."""
    intent: Intent = ""
    circumstances: Circumstances = Circumstances()

    def deed(self) -> Deed:
        return Deed("heal", self.character, (self.target,), "healing", "", None, self.intent, self.circumstances)

    def check(self, at: Situation[Game]) -> None:
        guards.require_action(at, self.character)
        circumstances.require_valid(at, self.circumstances)
        if not _needs_healing(patient := require_in_scene(at, self.target)):
            raise BadTarget(f"Healing can do nothing for {patient.label}.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from contests.declare(turn, self.deed())

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if (actors := offering.actors(at)) and (hurt := [each.id for each in at.game.cast if _needs_healing(each)]):
            patient = offering.target_choice(at, actors[0].side, hurt, "Patient")
            inputs = {"target": patient} | circumstances.inputs_for(at, Deed("heal", None))
            yield from offering.offer_any(at, actors, lambda who: cls(who, hurt[0]), "heal", **inputs)


def settle_healing(turn: Turn[Game], contest: Contest) -> Events:
    patient, verdict = turn.game.characters[contest.deed.target], contest.verdicts[0]
    yield from contests.spend_action(turn.game, contest.deed)
    if verdict.outcome != "success":
        return
    yield from effects.lose(turn, patient.id, "bleeding-out")
    if healed := min(patient.wounds, 1 + min(verdict.raises, 1) - ("bleeding-out" in patient.conditions)):
        yield WoundsHealed(patient.id, healed)
        if patient.fatigue < MAX_FATIGUE:
            yield from effects.lose(turn, patient.id, "incapacitated")
        if healed == patient.wounds:
            yield from effects.lose(turn, patient.id, "injured-until-healed")
