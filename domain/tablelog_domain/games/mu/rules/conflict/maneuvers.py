"""Maneuvers and blocks."""

from collections.abc import Iterator
from itertools import chain

from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.bookkeeping import aspects_on
from tablelog_domain.games.mu.model.purposes import Blocking, Clearing, Disarming, Placing
from tablelog_domain.games.mu.model.state import Contest, Game, Guard
from tablelog_domain.games.mu.model.terms import AspectId, SkillName, ZoneName
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules import offering
from tablelog_domain.games.mu.rules.aspects import aspects
from tablelog_domain.games.mu.rules.conflict import declaring, zones
from tablelog_domain.games.mu.rules.conflict.gear import ItemDropped
from tablelog_domain.games.mu.rules.offering import delicate_input
from tablelog_domain.games.mu.rules.rolls import actions, crowds
from tablelog_domain.games.mu.rules.rolls.actions import Delicate, Difficulty, StuntName
from tablelog_domain.games.mu.rules.rolls.workings import (
    UnknownSkill,
    bonus_labels,
    secondary_inputs,
)
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import STAND_IN, Actions
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, name_input
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Note

STICKY_SHIFTS = 3
MAX_TEMPORARY = 12


def succeed(turn: Turn[Game], contest: Contest, maneuver: Placing | Clearing | Disarming) -> Events:
    match maneuver:
        case Placing(name, bearer):
            sticky = contest.shifts >= STICKY_SHIFTS
            aspect = Aspect(
                turn.fresh_id("a"), name, "sticky" if sticky else "fragile", free_tag=True, tagger=contest.actor
            )
            yield aspects.placed(bearer, aspect)
        case Clearing(cleared):
            # A fragile aspect may have been used up on this very roll.
            yield from [aspects.removed(each) for each in aspects.in_play(turn.game) if each.aspect.id == cleared]
        case Disarming(item):
            yield ItemDropped(contest.sides[-1], item)


class Maneuvering(declaring.Declaration, kw_only=True):
    intent: Note = ""
    delicate: Delicate = False

    def attempt(
        self,
        turn: Turn[Game],
        purpose: Placing | Clearing | Disarming,
        skill: str,
        on: str | None,
        difficulty: int = 0,
        stunt: str | None = None,
    ) -> Events:
        """Whoever it is done to resists, unless that is the actor or the scene."""
        target = None if on == self.character else on
        bar = zones.block_on(turn.game, self.character, target) if target else difficulty
        workings = self.workings(turn.game, skill, stunt, self.delicate)
        yield from actions.open_contest(turn, self.character, purpose, workings, self.intent, target, bar)


def _has_room(game: Game, bearer: str | None) -> bool:
    return sum(aspect.temporary for aspect in aspects_on(game, bearer)) < MAX_TEMPORARY


class Maneuver(Maneuvering, tag="maneuver"):
    """Roll to place an aspect for the scene, with a free tag. It is fragile, or sticky at three shifts or more."""

    skill: SkillName
    name: Name
    """The aspect."""
    target: CharacterId | None = None
    """Whom to put it on. Anyone but yourself resists. Left out, it goes on the scene."""
    difficulty: Difficulty = 0
    stunt: StuntName | None = None

    def check_action(self, at: Situation[Game]) -> None:
        self.actor(at)
        self.require_skill(at, self.skill, self.stunt)
        if self.stunt and at.game.conflict:
            raise UnknownSkill(actions.NOT_IN_COMBAT)
        if self.target and self.target != self.character:
            actions.require_target(at, self.character, self.target)
        if not _has_room(at.game, self.target):
            raise TooMany(f"A character or a scene has {MAX_TEMPORARY} temporary aspects at most.")

    def act(self, turn: Turn[Game]) -> Events:
        purpose = Placing(self.name, self.target)
        yield from self.attempt(turn, purpose, self.skill, self.target, self.difficulty, self.stunt)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        actors = actions.actors(at)
        with_room = [on for on in (None, *actions.targets(at.game)) if _has_room(at.game, on)] if actors else []
        for actor, who in crowds.aimed_at_any(at, actors, with_room):
            inputs = {
                "name": name_input("Aspect"),
                "target": deliberate(choice("On", who, lambda on: at.name(on) if on else "The scene")),
                "difficulty": offering.DIFFICULTY_INPUT,
                **delicate_input(actor.figure),
                **declaring.step_input(at, actor.id),
            }
            yield actor.offer(
                cls(actor.id, offering.best_skill(actor.figure), STAND_IN, who[0]),
                "maneuver to place an aspect",
                skill=actor.skill_input(),
                **inputs,
                **secondary_inputs(actor.figure),
            )
            for (stunt, skill), label in bonus_labels(actor.figure).items():
                command = cls(actor.id, skill, STAND_IN, who[0], stunt=stunt)
                yield actor.offer(command, f"maneuver, using {label}", **inputs)


def _temporary(game: Game) -> Iterator[aspects.Located]:
    return (each for each in aspects.in_play(game) if each.aspect.temporary)


class ClearAspect(Maneuvering, tag="clear-aspect"):
    """Maneuver to remove a sticky or a fragile aspect."""

    skill: SkillName
    aspect: AspectId
    target: CharacterId | None = None
    """Who resists, if anyone."""
    difficulty: Difficulty = 0

    def check_action(self, at: Situation[Game]) -> None:
        self.actor(at)
        self.require_skill(at, self.skill)
        aspects.find(_temporary(at.game), self.aspect)
        if self.target:
            actions.require_target(at, self.character, self.target)

    def act(self, turn: Turn[Game]) -> Events:
        purpose = Clearing(self.aspect, aspects.find(_temporary(turn.game), self.aspect).aspect.name)
        yield from self.attempt(turn, purpose, self.skill, self.target, self.difficulty)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if found := list(_temporary(at.game)):
            aspect = aspects.aspect_input(at, found)
            for actor, against in chain(*crowds.against_others(at, actions.actors(at)).values()):
                yield actor.offer(
                    cls(actor.id, offering.best_skill(actor.figure), found[0].aspect.id),
                    "maneuver to remove an aspect",
                    aspect=aspect,
                    skill=actor.skill_input(),
                    target=against,
                    difficulty=offering.DIFFICULTY_INPUT,
                )


class Disarm(Maneuvering, tag="disarm"):
    """Maneuver to knock a weapon or a shield from someone in your zone. Fists and demons' stunts cannot be."""

    target: CharacterId
    item: Name
    skill: SkillName = "steel"

    def _item(self, game: Game) -> str | None:
        return next((item for item in game.characters[self.target].kit.loose if same_name(item, self.item)), None)

    def check_action(self, at: Situation[Game]) -> None:
        self.combatant(at)
        self.require_skill(at, self.skill)
        target, places = actions.require_target(at, self.character, self.target), at.game.the_conflict.places
        if self._item(at.game) is None:
            raise BadTarget(f"{target.label} holds no {self.item} that could be knocked away.")
        if places[self.character] != places[self.target]:
            raise zones.OutOfReach(f"{target.label} is in another zone.")

    def act(self, turn: Turn[Game]) -> Events:
        yield from self.attempt(turn, Disarming(self._item(turn.game) or self.item), self.skill, self.target)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.combatants(at):
            holders: dict[str, list[str]] = {}
            for other in offering.foes_first(at.game, actor.id, actions.targets(at.game, actor.id)):
                if at.game.the_conflict.places[other] == at.game.the_conflict.places[actor.id]:
                    for item in at.game.characters[other].kit.loose:
                        holders.setdefault(item, []).append(other)
            for item, who in holders.items():
                inputs = {
                    "target": offering.target_input(at, "From", actor.id, who),
                    "skill": offering.skill_input(actor.figure),
                }
                yield actor.offer(cls(actor.id, who[0], item), f"knock away the {item}", **inputs)


class BlockRaised(PublicEvent, tag="block-raised"):
    """A block stands until its maker next acts."""

    block: Guard

    def apply(self, game: Game) -> Game:
        return game.with_conflict(guards=(*game.the_conflict.guards, self.block))

    def describe(self, names: Names) -> str:
        block = self.block
        guarded = f"guards {names[block.ward]}" if block.ward else f"bars the way into {block.zone}"
        guarded = "stands on guard" if block.ward == block.character else guarded
        return told_of(names, block.character, f"{guarded}, at {rung(block.strength)}.")


def block_raised(contest: Contest, block: Blocking) -> BlockRaised:
    return BlockRaised(Guard(contest.actor, block.ward, block.zone, contest.totals[contest.actor]))


class Block(declaring.Declaration, tag="block"):
    """Roll to guard someone or a zone until you next act.

    Attacks and maneuvers on the ward face the higher of your total and the defence. Entering the zone takes a sprint
    against your total.
    """

    skill: SkillName
    target: CharacterId | None = None
    """Whom to guard. Left out with no zone, yourself."""
    zone: ZoneName | None = None
    intent: Note = ""

    def check_action(self, at: Situation[Game]) -> None:
        self.combatant(at)
        self.require_skill(at, self.skill)
        if self.target and self.zone:
            raise BadTarget("A block guards a character or a zone, not both.")
        if self.zone:
            zones.require_zone(at.game.the_conflict, self.zone)
        elif self.target and self.target != self.character:
            actions.require_target(at, self.character, self.target)

    def act(self, turn: Turn[Game]) -> Events:
        purpose = Blocking(None if self.zone else self.target or self.character, self.zone)
        workings = self.workings(turn.game, self.skill)
        yield from actions.open_contest(turn, self.character, purpose, workings, self.intent)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.combatants(at):
            best, skill, ground = (
                offering.best_skill(actor.figure),
                offering.skill_input(actor.figure),
                at.game.the_conflict.zones,
            )
            ward = offering.target_input(at, "Whom", actor.id, (actor.id, *actions.targets(at.game, actor.id)))
            yield actor.offer(cls(actor.id, best, actor.id), "block, to guard someone", target=ward, skill=skill)
            if ground[1:]:
                zone = deliberate(choice("Zone", ground, str))
                yield actor.offer(cls(actor.id, best, zone=ground[0]), "block a zone", zone=zone, skill=skill)
