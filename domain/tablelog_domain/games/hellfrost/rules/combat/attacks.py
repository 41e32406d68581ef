"""Attacks, and the Spirit roll that Eira's ward asks of an attacker."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.characters import UNARMED, Character, Weapon, is_magical
from tablelog_domain.games.hellfrost.model.contests import CharacterIds, Circumstances, Contest, Deed
from tablelog_domain.games.hellfrost.model.state import CombatTurn, Game
from tablelog_domain.games.hellfrost.model.terms import ARCANE, Aim, AimName
from tablelog_domain.games.hellfrost.rules import effects, figures, guards, offering
from tablelog_domain.games.hellfrost.rules.combat.movement import Move
from tablelog_domain.games.hellfrost.rules.combat.stances import StandUp
from tablelog_domain.games.hellfrost.rules.passing import Automatic
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests, modifiers, rolling
from tablelog_domain.games.hellfrost.rules.rolls.contests import ActionSpent, ContestArose, ContestClosed
from tablelog_domain.games.hellfrost.rules.rolls.traits import INTENT_INPUT, Intent
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice, secondary, subset, yes_or_no
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, distinct

WeaponName = Annotated[
    Name | None, Meta(description="A weapon on the sheet, or `bare hands`. Left out, the first that will serve.")
]
_CALLED_SHOTS = {"limb": "−2", "vitals": "−4, for +4 damage", "small": "−4", "tiny": "−6"}
AIM_INPUT = secondary(choice("Aim at", get_args(AimName), hint=_CALLED_SHOTS.get))
_WILD_INPUT = secondary(yes_or_no("Wild Attack: +2 to hit and damage, −2 Parry"))
_HANDS = {None: "Whichever is free", False: "The good hand", True: "The off hand"}
_HAND_INPUT = secondary(choice("Hand", _HANDS, _HANDS.__getitem__))
_MOVES = {None: "Stay here", "walk": "Move up", "run": "Run up, at −2"}
_ENDS = {None: "End the turn if I have moved", True: "End the turn", False: "Keep the turn open"}
_END_INPUT = secondary(choice("Then", _ENDS, _ENDS.__getitem__))


class BadWeapon(Refusal):
    """The character has no such weapon, or cannot use it so."""


def with_weapon(game: Game, deed: Deed, weapon: Weapon) -> Deed:
    name, magical, trapping = None if weapon is UNARMED else weapon.name, is_magical(weapon), weapon.trapping
    for spell in () if weapon.skill in ARCANE else game.characters[deed.actor].spells:
        if spell.trapping:
            magical, trapping = True, spell.trapping
    return replace(deed, trait=weapon.skill, weapon=name, area=weapon.area, magical=magical, trapping=trapping)


def _is_melee(weapon: Weapon) -> bool:
    return weapon.skill == "fighting" and not weapon.area


def weapons_of(game: Game, character: str, melee: bool = False) -> list[Weapon]:
    return [weapon for weapon in (*game.sheets[character].weapons, UNARMED) if _is_melee(weapon) or not melee]


def weapon_named(game: Game, character: str, name: str | None, melee: bool) -> Weapon:
    if name is None:
        return weapons_of(game, character, melee)[0]
    weapon = game.sheets[character].weapon(name) or (UNARMED if same_name(name, UNARMED.name) else None)
    if weapon is None:
        raise BadWeapon(f"{game.characters[character].label} has no weapon called {name}.")
    if melee and not _is_melee(weapon):
        raise BadWeapon(f"{weapon.name} is not a melee weapon.")
    return weapon


def require_not_daunted(game: Game, deed: Deed) -> None:
    for target in deed.targets:
        if rolling.is_daunted(game, deed, target):
            who, whom = game.characters[deed.actor].label, game.characters[target].label
            raise BadTarget(f"{who} has not the heart to attack {whom} this turn.")


def _is_free(game: Game, current: CombatTurn, deed: Deed) -> bool:
    second = len(current.weapons) == 1 and not current.spent and deed.trait not in ARCANE
    return second and figures.has_edge(game, current.character, "two-fisted")


def _is_second_blade(game: Game, character: str, weapon: Weapon) -> bool:
    def is_blade(each: Weapon | None) -> bool:
        return each is not None and each is not UNARMED and _is_melee(each) and not each.natural

    used = current.weapons if (current := game.turn_of(character)) else ()
    return is_blade(weapon) and any(is_blade(game.sheets[character].weapon(name)) for name in used)


class Attack(Command, tag="attack"):
    """Attack, as an action in a fight. Each weapon attacks once a turn; with Two-Fisted, the second is free."""

    answers = ("up", "acting", "finishing")

    character: CharacterId
    target: CharacterId
    weapon: WeaponName = None
    aim: Aim = "body"
    manner: Literal["plain", "frenzy", "sweep"] = "plain"
    """Frenzy and Sweep need their Edges."""
    others: CharacterIds = ()
    """The further targets of a Sweep or an area attack; for a Frenzy, another target for its second blow."""
    intent: Intent = ""
    circumstances: Circumstances = Circumstances()
    wild: bool = False
    """A Wild Attack, in melee: +2 to hit and to damage, and −2 Parry until the attacker's next turn."""
    off_hand: bool | None = None
    """Whether the weapon is in the off hand: −2, unless Ambidextrous. Left out, a turn's second melee weapon is."""
    ambush: bool = False
    """True to attack outside a fight, on a target that is not expecting it. The GM says whether that is the Drop."""
    move: Literal["walk", "run"] | None = None
    """In a fight, make the turn's move first. With a melee weapon it closes with the target."""
    end_turn: bool | None = None
    """Whether to end the turn once it has no action left. Left out, true at a brisk table if `move` is given."""
    stand_up: bool = False
    """In a fight, get up first, as the command `stand-up` does."""

    def _approach(self, game: Game, deed: Deed) -> Move:
        target = game.characters[self.target]
        closes = deed.trait == "fighting" and not (deed.area or target.is_down or target.ship)
        ground = Circumstances(ground=self.circumstances.ground, no_running=self.circumstances.no_running)
        return Move(self.character, self.move == "run", (), (self.target,) * closes, ground)

    def deed(self, game: Game) -> Deed:
        frenzy = self.manner == "frenzy"
        deed = Deed(
            "attack",
            self.character,
            (self.target,) if frenzy else distinct((self.target, *self.others)),
            intent=self.intent,
            circumstances=self.circumstances,
            manner=self.manner,
            aim=self.aim,
            wild=self.wild,
            ambush=game.fight is None,
            then=(*self.others, self.target)[0] if frenzy else None,
        )
        weapon = weapon_named(game, self.character, self.weapon, melee=self.manner != "plain" or self.wild)
        off_hand = _is_second_blade(game, self.character, weapon) if self.off_hand is None else self.off_hand
        return with_weapon(game, replace(deed, off_hand=off_hand), weapon)

    def check(self, at: Situation[Game]) -> None:
        game, actor = at.game, guards.require_ready(at, self.character)
        if not (game.fight or self.ambush):
            raise guards.NoFight("No fight is under way. Send `ambush` to strike first, or have a GM `start-round`.")
        current, deed = guards.require_turn(game, actor, at.is_brisk) if game.fight else None, self.deed(game)
        if current and not _is_free(game, current, deed):
            guards.require_action_left(current, actor)
        for target in (self.target, *self.others):
            guards.require_target(at, actor.id, target)
        if current and deed.weapon in current.weapons:
            raise BadWeapon(f"{actor.label} has attacked with {deed.weapon or 'bare hands'} already this turn.")
        if self.manner != "plain" and not figures.edge_level(game, actor.id, self.manner):
            raise guards.LacksEdge(f"{actor.label} lacks the Edge {self.manner.capitalize()}.")
        spreads = deed.area or self.manner == "sweep"
        if not spreads and len(self.others) > (1 if self.manner == "frenzy" else 0):
            raise BadTarget("That attack cannot reach so many targets.")
        if deed.area and self.aim != "body":
            raise BadWeapon("An area attack cannot make a called shot.")
        require_not_daunted(game, replace(deed, targets=(self.target,)))
        circumstances.require_valid(at, self.circumstances)
        if self.stand_up:
            guards.require_fight(game)
            StandUp(self.character).check(at)
        if self.move:
            guards.require_fight(game)
            self._approach(game, deed).require_possible(at, self.stand_up)

    def decide(self, turn: Turn[Game]) -> Events:
        deed = self.deed(turn.game)
        deeds = [self._approach(turn.game, deed).deed(), deed] if self.move else [deed]
        if self.stand_up:
            deeds.insert(0, StandUp(self.character).deed())
        ends = turn.is_brisk and self.move is not None if self.end_turn is None else self.end_turn
        yield from contests.declare(turn, *deeds, ends=ends)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        actors = offering.actors(at)
        if at.game.fight is None:
            yield from cls._ambushes(at, actors)
            return
        for actor in actors:
            for weapon in weapons_of(at.game, actor.id):
                probe = with_weapon(at.game, Deed("attack", actor.id), weapon)
                every = offering.targets(at.game, actor)
                if foes := [foe for foe in every if not rolling.is_daunted(at.game, probe, foe)]:
                    yield from cls(actor.id, foes[0], weapon.name)._variants(at, actor, probe, foes)

    @classmethod
    def _ambushes(cls, at: Situation[Game], actors: list[Character]) -> Actions:
        """Of a crowd, one action for each sort of sheet."""
        for actor in {at.game.sheets[each.id]: each for each in reversed(actors)}.values():
            if foes := offering.targets(at.game, actor):
                weapons = [weapon.name for weapon in weapons_of(at.game, actor.id)]
                inputs: dict[str, Input] = {"weapon": choice("Weapon", weapons, str), "intent": INTENT_INPUT}
                inputs |= circumstances.inputs_for(at, Deed("attack", actor.id))
                command = cls(actor.id, foes[0], weapons[0], ambush=True)
                target = offering.target_choice(at, actor.side, foes)
                yield offering.offer_for(at, actor, command, "attack from ambush", target=target, **inputs)

    def _variants(self, at: Situation[Game], actor: Character, probe: Deed, foes: list[str]) -> Actions:
        weapon = probe.weapon or "bare hands"
        inputs: dict[str, Input] = {"target": offering.target_choice(at, actor.side, foes)}
        inputs |= {"others": subset("Also caught", foes, at.name, most=32)} if probe.area else {"aim": AIM_INPUT}
        if probe.trait == "fighting" and not probe.area:
            inputs |= {"wild": _WILD_INPUT, "off_hand": _HAND_INPUT}
        if at.is_brisk:
            moves = [move for move in _MOVES if move is None or at.allows(Move(actor.id, move == "run"))]
            inputs |= {"move": choice("First", moves, _MOVES.__getitem__), "end_turn": _END_INPUT}
            if actor.has("prone"):
                inputs["stand_up"] = yes_or_no("Get up first")
        inputs |= {"intent": INTENT_INPUT} | circumstances.inputs_for(at, probe)
        yield offering.offer_for(at, actor, self, f"attack with {weapon}", **inputs)
        if figures.edge_level(at.game, actor.id, "frenzy"):
            inputs["others"] = subset("Second blow at another", foes, at.name, most=1)
            yield offering.offer_for(at, actor, replace(self, manner="frenzy"), f"Frenzy with {weapon}", **inputs)
        if figures.edge_level(at.game, actor.id, "sweep"):
            inputs["others"] = subset("Other neighbours", foes, at.name, most=32)
            yield offering.offer_for(at, actor, replace(self, manner="sweep"), f"Sweep with {weapon}", **inputs)


def settle_attack(turn: Turn[Game], contest: Contest) -> Events:
    game, deed = turn.game, contest.deed
    attacker, current = game.characters[deed.actor], game.turn_of(deed.actor)
    if current and not deed.free:
        cost = 0 if deed.weapon in current.weapons or _is_free(game, current, deed) else 1
        yield ActionSpent(deed.actor, cost, weapons=(deed.weapon,), shot=modifiers.is_standing_shot(game, deed))
    if deed.wild and not attacker.under("wild-attack"):
        yield from effects.impose(turn, deed.actor, "wild-attack", "next-turn")
    yield from second_blow(deed)
    given = replace(deed.circumstances, drop=modifiers.has_the_drop(contest))
    blow = replace(deed, kind="damage", intent="", circumstances=given, then=None)
    near = [each for each in distinct(given.neighbours) if each != deed.actor and not game.characters[each].is_gone]
    if near and game.best_try.shows_one and attacker.is_raging and deed.trait == "fighting":
        victim = turn.chance.pick(near)
        yield BlowStrayed(deed.actor, victim)
        yield ContestArose(replace(blow, targets=(victim,), aim="body", circumstances=replace(given, drop=False)))
        return
    hits = [each for each in contest.verdicts if each.outcome == "success" and each.target]
    yield from contests.deal_blows(turn, [replace(blow, targets=(hit.target,), amount=hit.raises) for hit in hits])


def second_blow(deed: Deed) -> Events:
    if deed.then:
        yield ContestArose(replace(deed, targets=(deed.then,), intent="", then=None))


class BlowStrayed(PublicEvent, tag="blow-strayed"):
    """A berserker's Fighting die shows 1, and the blow lands on a neighbour picked at random instead."""

    character: CharacterId
    target: CharacterId

    def describe(self, names: Names) -> str:
        return f"Blind with rage, {names[self.character]} lands the blow on {names[self.target]}."


class TargetGone(Automatic):
    """An attack lapses if its target has fallen while it waited behind other contests."""

    name = "target-gone"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        deed = game.contest.deed
        return [cls()] if deed.kind in ("attack", "opening") and game.characters[deed.target].is_gone else ()

    def follow(self, turn: Turn[Game]) -> Events:
        yield ContestClosed()


class NerveTested(PublicEvent, tag="nerve-tested"):
    """An attacker's Spirit roll against Eira's ward holds for the rest of the turn."""

    bookkeeping = True

    character: CharacterId
    passed: bool
    """Whether they may attack those whom it shields."""

    def apply(self, game: Game) -> Game:
        record = game.with_turn if game.current_turn else game.with_scene
        if self.passed:
            return record(undaunted=(*game.moment.undaunted, self.character))
        return record(daunted=(*game.moment.daunted, self.character))

    def describe(self, names: Names) -> str:
        return f"For this turn, Eira's ward {'does not stop' if self.passed else 'stops'} {names[self.character]}."


def needs_nerve(game: Game, deed: Deed) -> bool:
    if not any(rolling.is_warded(game, deed, target) for target in deed.aimed_at):
        return False
    return deed.actor not in game.moment.undaunted + game.moment.daunted


def settle_nerve(turn: Turn[Game], contest: Contest) -> Events:
    yield NerveTested(contest.deed.actor, contest.verdicts[0].outcome == "success")
