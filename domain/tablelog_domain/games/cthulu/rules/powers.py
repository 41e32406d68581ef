"""The powers that have commands of their own. The rest draw cards or limit harm, and need none."""

from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.rules.corruption import stress_warning, take_stress
from tablelog_domain.games.cthulu.rules.figures import has_trait
from tablelog_domain.games.cthulu.rules.guards import require_alive, require_no_contest
from tablelog_domain.games.cthulu.rules.harm import ConditionGained
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import known, own_characters, require_in_scene, require_own
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, LacksPower, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


class SunlightFell(PublicEvent, tag="sunlight-fell"):
    """Direct sunlight reaches a character with the power Killed by the Sun."""

    character: CharacterId

    def describe(self, names: Names) -> str:
        return f"Sunlight finds {names[self.character]}."


class GrowGiant(Command, tag="grow-giant"):
    """Before anyone acts in a round, grow to the size of a house until it ends. It costs a hero 1 stress."""

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        character = require_own(at, self.character)
        if not has_trait(character, "grows"):
            raise LacksPower(told_of(at.names, character.id, "lacks the power Giant."))
        require_in_scene(at, character.id)
        if at.game.round is None or at.game.round.begun:
            raise CannotAct("Growing is done at the start of a round, before anyone acts.")
        if character.has("dead") or character.has("taken-out"):
            raise CannotAct(told_of(at.names, character.id, "is in no state to grow."))
        if character.has("giant"):
            raise NothingChanges(told_of(at.names, character.id, "has grown already."))

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.game.characters[self.character].as_hero:
            yield from take_stress(turn, self.character, 1)
        yield ConditionGained(self.character, "giant")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for character in own_characters(at):
            if has_trait(character, "grows"):
                action = cls(character.id).offer("grow giant").under(character.label)
                yield action.with_warning(stress_warning(character.as_hero) if character.as_hero else None)


class ExposeToSunlight(Command, tag="expose-to-sunlight"):
    """Direct sunlight falls on one who is Killed by the Sun. This kills even a hero."""

    senders = GM_ONLY
    action_kind = "correction"

    character: CharacterId

    def check(self, at: Situation[Game]) -> None:
        character = known(at, self.character)
        if not has_trait(character, "dies-in-sunlight"):
            raise NothingChanges(f"Sunlight does not harm {character.label}.")
        require_alive(character)
        require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield SunlightFell(self.character)
        yield ConditionGained(self.character, "dead")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for character in at.game.characters.values():
            if has_trait(character, "dies-in-sunlight"):
                action = cls(character.id).offer(f"Expose {character.label} to sunlight")
                yield action.with_warning(f"This kills {character.label} for good.")
