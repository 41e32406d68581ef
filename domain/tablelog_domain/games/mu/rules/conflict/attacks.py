"""Attacks."""

from msgspec.structs import replace

from tablelog_domain.games.mu.data.arms import PUNISHMENT, WORDS
from tablelog_domain.games.mu.model.arms import Weapon
from tablelog_domain.games.mu.model.purposes import Strike
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import MAX_ZONES, SkillName, skill_label
from tablelog_domain.games.mu.rules import offering
from tablelog_domain.games.mu.rules.conflict import declaring, gear, zones
from tablelog_domain.games.mu.rules.figures import Figure, figure_of
from tablelog_domain.games.mu.rules.rolls import actions
from tablelog_domain.games.mu.rules.rolls.workings import UnknownSkill, require_skill
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import Actions
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import secondary, yes_or_no
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names, counted, signed
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Note


def _rating(figure: Figure, weapon: Weapon) -> int:
    return figure.ratings.get(figure.skill(weapon.skill) or "", 0)


def _reaches(game: Game, weapon: Weapon, attacker: str, target: str, distance: int) -> bool:
    if weapon is PUNISHMENT:
        return game.characters[target].master == attacker
    conflict = game.the_conflict
    if weapon.min_range and len(conflict.zones) == 1:
        # Such ground has no distances, so an archer has room until a foe closes in, and can then give ground.
        return attacker not in conflict.engaged or conflict.hurried
    return weapon.min_range <= distance <= weapon.max_range


class ArcherEngaged(PublicEvent, tag="archer-engaged"):
    """On ground of one zone, an archer is attacked hand to hand. To shoot on their next turn takes `do-aside` first."""

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_conflict(engaged=(*game.the_conflict.engaged, self.character))

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "has no room to shoot.")


def _engages(game: Game, strike: Strike, target: str) -> bool:
    """It reads only what the table is told of the attack, since the event is public."""
    conflict = game.the_conflict
    if conflict.zones[1:] or strike.shot or strike.track != "health" or target in conflict.engaged:
        return False
    return any(weapon.min_range for weapon in game.characters[target].kit.in_hand)


class Attack(declaring.Declaration, tag="attack"):
    """Attack on your turn. A hit deals its shifts in stress, plus the weapon's, less the target's armour."""

    target: CharacterId
    weapon: Name | None = None
    """One of the character's `weapons`, by name. Left out, the best that reaches."""
    skill: SkillName | None = None
    """Chooses a weapon by skill. Provoke, Guile and Befriend attack Resolve, and Bind that of one's own demon."""
    conducted: bool = False
    """Whether metal conducts it, so that metal armour is no help. Only for a weapon whose `harm` is `energy`."""
    intent: Note = ""

    def _weapon(self, game: Game) -> Weapon:
        figure = figure_of(game, self.character)
        fitting = [
            weapon
            for weapon in (*figure.weapons, PUNISHMENT)
            if same_name(weapon.name, self.weapon or weapon.name)
            and same_name(weapon.skill, self.skill or weapon.skill)
            if self.weapon or self.skill or weapon not in (*WORDS, PUNISHMENT)
        ]
        if not fitting:
            raise UnknownSkill(f"{figure.character.label} cannot attack with {self.weapon or self.skill}.")
        if self.conducted and not (fitting := [weapon for weapon in fitting if weapon.harm == "energy"]):
            raise UnknownSkill("Metal conducts only an attack with a weapon of energy.")
        distance = zones.distances(game.the_conflict, self.character)[self.target]
        if reaching := [weapon for weapon in fitting if _reaches(game, weapon, self.character, self.target, distance)]:
            # Within one zone, a bow is used only if it is asked for.
            reaching = [weapon for weapon in reaching if weapon.min_range <= distance] or reaching
            return max(reaching, key=lambda weapon: _rating(figure, weapon) + weapon.stress)
        target = game.characters[self.target].label
        if fitting == [PUNISHMENT]:
            raise zones.OutOfReach(f"{target} is not bound to {figure.character.label}.")
        if len(game.the_conflict.zones) == 1:
            raise zones.OutOfReach(f"{figure.character.label} is in melee, and must give ground with `do-aside` first.")
        away = f"{counted(distance, 'zone')} away" if distance else "in the same zone"
        raise zones.OutOfReach(f"{target} is {away}, where {figure.character.label} cannot strike with that.")

    def check_action(self, at: Situation[Game]) -> None:
        self.combatant(at)
        actions.require_target(at, self.character, self.target)
        self._weapon(at.game)
        for skill in filter(None, (self.complement, self.restriction)):
            require_skill(figure_of(at.game, self.character), skill)

    def act(self, turn: Turn[Game]) -> Events:
        weapon, attacker = self._weapon(turn.game), turn.game.characters[self.character]
        workings = replace(self.workings(turn.game, weapon.skill), weapon=weapon)
        seen = weapon in attacker.kit.weapons or not (attacker.screened or weapon.harm == "mental")
        strike = Strike(weapon.track, self.conducted, weapon.name if seen else None, weapon.min_range > 0)
        block = zones.block_on(turn.game, self.character, self.target)
        yield from actions.open_contest(turn, self.character, strike, workings, self.intent, self.target, block)
        if _engages(turn.game, strike, self.target):
            yield ArcherEngaged(self.target)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.combatants(at):
            plain = cls(actor.id, "")
            yield from plain._offers(at, actor)
            for step in declaring.steps_open_to(at, actor.id):
                stepping = replace(plain, step=step.zone)
                yield from stepping._offers(declaring.after(at, step), actor.after_step(step.zone))
            if at.is_brisk and not at.game.the_conflict.hurried:
                yield from plain._offers_after_a_moment(at, actor)

    def _offers_after_a_moment(self, at: Situation[Game], actor: actions.Actor) -> Actions:
        for item in actor.figure.character.kit.dropped:
            armed = declaring.after(at, gear.Ready(self.character, item))
            yield from replace(self, ready=item, weapon=item)._offers(armed, actor, "take up a weapon and ")
        if self.character in at.game.the_conflict.engaged:
            clear = declaring.after(at, zones.DoAside(self.character))
            for bow in (weapon for weapon in actor.figure.weapons if weapon.min_range):
                yield from replace(self, aside="", weapon=bow.name)._offers(clear, actor, "give ground and ")

    def _offers(self, at: Situation[Game], actor: actions.Actor, first: str = "") -> Actions:
        """This command with each weapon that reaches someone. Words carry to any zone, so they need no step."""
        game = at.game
        away = zones.distances(game.the_conflict, actor.id)
        others = offering.foes_first(game, actor.id, actions.targets(game, actor.id))
        # The likeliest attack comes first: a blow before a word, and the best of each.
        weapons = sorted(
            figure_of(game, actor.id).weapons, key=lambda it: (it in WORDS, -_rating(actor.figure, it) - it.stress)
        )
        for weapon in (*weapons, PUNISHMENT):
            if self.weapon not in (None, weapon.name) or (self.step and weapon.max_range == MAX_ZONES):
                continue
            if who := [other for other in others if _reaches(game, weapon, actor.id, other, away[other])]:
                skill = f"{skill_label(weapon.skill)} {signed(_rating(actor.figure, weapon))}"
                means = skill if weapon in WORDS else f"{weapon.name} ({skill}, stress {signed(weapon.stress)})"
                inputs = {"conducted": secondary(yes_or_no("Metal conducts it"))} if weapon.harm == "energy" else {}
                yield actor.offer(
                    replace(self, target=who[0], weapon=weapon.name),
                    f"{first}attack {weapon.track.capitalize()} with {means}",
                    target=offering.target_input(at, "Target", actor.id, who),
                    **inputs,
                )
