"""Attacks."""

from tablelog_domain.games.mu.data.arms import PUNISHMENT, WORDS
from tablelog_domain.games.mu.model.arms import Weapon
from tablelog_domain.games.mu.model.purposes import Strike
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import SkillName, same, skill_label
from tablelog_domain.games.mu.rules.conflict import zones
from tablelog_domain.games.mu.rules.figures import Figure, figure_of
from tablelog_domain.games.mu.rules.rolls import actions
from tablelog_domain.games.mu.rules.rolls.actions import CharacterAction
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, yes_or_no
from tablelog_domain.kernel.prose import counted, signed
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Note


def _rating(figure: Figure, weapon: Weapon) -> int:
    return figure.ratings.get(figure.skill(weapon.skill) or "", 0)


def _reaches(game: Game, weapon: Weapon, attacker: str, target: str, distance: int) -> bool:
    if weapon is PUNISHMENT:
        return game.characters[target].master == attacker
    return weapon.min_range <= distance <= weapon.max_range


class Attack(CharacterAction, tag="attack"):
    """Attack on your turn. A hit deals its shifts in stress, plus the weapon's, less the target's armour."""

    target: CharacterId
    weapon: Name | None = None
    """One of the character's `weapons`, by name. Left out, the best that reaches."""
    skill: SkillName | None = None
    """Chooses a weapon by skill. Provoke, Guile and Befriend attack Resolve, and Bind that of one's own demon."""
    conducted: bool = False
    """Whether it is an energy that metal conducts, so that metal armour is no help."""
    intent: Note = ""

    def _weapon(self, game: Game) -> Weapon:
        figure = figure_of(game, self.character)
        fitting = [
            weapon
            for weapon in (*figure.weapons, PUNISHMENT)
            if same(weapon.name, self.weapon or weapon.name) and same(weapon.skill, self.skill or weapon.skill)
            if self.weapon or self.skill or weapon not in (*WORDS, PUNISHMENT)
        ]
        if not fitting:
            raise actions.UnknownSkill(f"{figure.character.name} cannot attack with {self.weapon or self.skill}.")
        distance = zones.distances(game.the_conflict, self.character)[self.target]
        if reaching := [weapon for weapon in fitting if _reaches(game, weapon, self.character, self.target, distance)]:
            return max(reaching, key=lambda weapon: _rating(figure, weapon) + weapon.stress)
        target = game.characters[self.target].name
        if fitting == [PUNISHMENT]:
            raise zones.OutOfReach(f"{target} is not bound to {figure.character.name}.")
        away = f"{counted(distance, 'zone')} away" if distance else "in the same zone"
        raise zones.OutOfReach(f"{target} is {away}, where {figure.character.name} cannot strike with that.")

    def check(self, at: Situation[Game]) -> None:
        self.combatant(at)
        actions.require_target(at, self.character, self.target)
        self._weapon(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        weapon = self._weapon(turn.game)
        workings = actions.workings_for(turn.game, self.character, weapon.skill, weapon=weapon)
        purpose, block = Strike(weapon.track, self.conducted), zones.block_on(turn.game, self.character, self.target)
        yield from actions.open_contest(turn, self.character, purpose, workings, self.intent, self.target, block)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game = at.game
        for actor in actions.combatants(at):
            away, others = zones.distances(game.the_conflict, actor.id), actions.targets(game, actor.id)
            for weapon in (*actor.figure.weapons, PUNISHMENT):
                if who := [other for other in others if _reaches(game, weapon, actor.id, other, away[other])]:
                    skill = f"{skill_label(weapon.skill)} {signed(_rating(actor.figure, weapon))}"
                    means = skill if weapon in WORDS else f"{weapon.name} ({skill}, stress {signed(weapon.stress)})"
                    inputs = {"conducted": yes_or_no("Metal conducts it")} if weapon.harm == "energy" else {}
                    yield actor.offer(
                        cls(actor.id, who[0], weapon.name),
                        f"attack {weapon.track.capitalize()} with {means}",
                        target=choice("Target", who, at.name),
                        **inputs,
                    )
