"""Plain rolls, and defending against any roll."""

from typing import Self, get_args

from msgspec.structs import replace

from tablelog_domain.games.mu.model.purposes import Disarming, Feat, Parley, Strike
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import SKILLS, SkillName, WillSkill, skill_label
from tablelog_domain.games.mu.rules import offering
from tablelog_domain.games.mu.rules.conflict import declaring
from tablelog_domain.games.mu.rules.conflict.ambush import SurpriseEnded
from tablelog_domain.games.mu.rules.conflict.rounds import FullDefenceDeclared
from tablelog_domain.games.mu.rules.figures import Figure, figure_of
from tablelog_domain.games.mu.rules.offering import DELICATE_INPUT, delicate_input
from tablelog_domain.games.mu.rules.passing import Step
from tablelog_domain.games.mu.rules.rolls import actions, crowds
from tablelog_domain.games.mu.rules.rolls.actions import Delicate, Difficulty, StuntName
from tablelog_domain.games.mu.rules.rolls.workings import (
    UnknownSkill,
    bonus_labels,
    require_skill,
    secondary_inputs,
    workings_for,
)
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.common.characters import require_in_scene, require_own_or_gm
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice, deliberate, note_input, secondary, yes_or_no
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import CannotAct, Stale, WrongRole
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, PromptId


def in_contact(game: Game, character: str) -> list[str]:
    """The demons beyond the world that a character can speak with now. Contact ends with its scene."""
    if ritual := game.ritual:
        return [ritual.demon] if (ritual.stage, ritual.sorcerer) == ("in-contact", character) else []
    answered = map(game.characters.get, game.scene.answered if game.scene else ())
    return [
        found.id
        for found in answered
        if found and found.demon and found.demon.standing == "contacted" and found.demon.caller == character
    ]


def _between_rolls(game: Game) -> bool:
    """Contact holds up the rest of play, but not plain rolls: the conversation is made of them."""
    return not (game.contest or game.hit) and (game.ritual is None or game.ritual.stage == "in-contact")


class Roll(declaring.Declaration, tag="roll"):
    """Roll a skill against a difficulty or against someone. A GM may call for one from anyone in the scene."""

    skill: SkillName
    difficulty: Difficulty = 0
    target: CharacterId | None = None
    """Who resists, in place of a difficulty. Against a demon that you are in contact with, it is the demon's Power."""
    intent: Note = ""
    stunt: StuntName | None = None
    delicate: Delicate = False
    out_of_turn: bool = False
    """For a GM, in a conflict: it takes no action. With no `prompt`, that is so for anyone who is not up."""

    def _is_parley(self, game: Game) -> bool:
        return self.target is not None and self.target in in_contact(game, self.character)

    def _is_called(self, at: Situation[Game]) -> bool:
        conflict = at.game.conflict
        if conflict is None or not at.is_gm:
            return False
        return self.out_of_turn or (self.prompt is None and conflict.up != self.character)

    def _require_moment(self, at: Situation[Game]) -> None:
        game = at.game
        if self.out_of_turn and not at.is_gm:
            raise WrongRole("Only a GM calls for a roll out of turn.")
        during_contact = game.ritual and (game.conflict is None or self._is_parley(game))
        if not (_between_rolls(game) and (during_contact or self._is_called(at))):
            self.actor(at, gm_may=True)
        elif self.prompt and self.prompt not in at.prompts:
            raise Stale
        elif (found := require_in_scene(at, require_own_or_gm(at, self.character).id)).leader:
            raise CannotAct(f"{found.label} can act only through {at.name(found.leader)}.")

    def check_action(self, at: Situation[Game]) -> None:
        self._require_moment(at)
        self.require_skill(at, self.skill, self.stunt)
        if self.target and not self._is_parley(at.game):
            actions.require_target(at, self.character, self.target)

    def act(self, turn: Turn[Game]) -> Events:
        workings, called = self.workings(turn.game, self.skill, self.stunt, self.delicate), self._is_called(turn)
        if called:
            unhurried = tuple(each for each in workings.modifiers if each.source != "supplemental")
            workings = replace(workings, modifiers=unhurried)
        purpose: Feat | Parley = Feat()
        target, difficulty = self.target, None if self.target else self.difficulty
        if target and self._is_parley(turn.game):
            purpose, difficulty, target = Parley(target), turn.game.demon(target).power, None
        yield from actions.open_contest(
            turn, self.character, purpose, workings, self.intent, target, difficulty, called
        )

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game = at.game
        talking = game.ritual is not None and _between_rolls(game)
        for actors in (actions.actors(at), actions.own_in_scene(at) if talking else []):
            menus = crowds.against_others(at, actors)
            for actor in actors:
                for who, against in menus[actor.id]:
                    yield from cls._offers_for(at, who, against)
                yield from cls._offer_to_speak(at, actor)
        called = [found.id for found in game.cast if (found.seat or game.conflict) and not found.leader]
        if at.is_gm and called:
            yield cls(called[0], "sense", out_of_turn=game.conflict is not None).offer(
                "Call for a roll",
                character=deliberate(choice("From", called, at.name)),
                skill=deliberate(choice("Skill", SKILLS)),
                difficulty=offering.DIFFICULTY_INPUT,
                delicate=DELICATE_INPUT,
                intent=secondary(note_input("What for")),
            )

    @classmethod
    def _offers_for(cls, at: Situation[Game], actor: actions.Actor, against: Input) -> Actions:
        figure = actor.figure
        inputs = {"target": against, "difficulty": offering.DIFFICULTY_INPUT, **delicate_input(figure)}
        yield actor.offer(
            cls(actor.id, offering.best_skill(figure)),
            "roll a skill",
            skill=actor.skill_input(),
            **inputs,
            **secondary_inputs(figure),
            **declaring.step_input(at, actor.id),
        )
        for (stunt, helped), label in bonus_labels(figure).items():
            yield actor.offer(cls(actor.id, helped, stunt=stunt), f"roll {label}", **inputs)

    @classmethod
    def _offer_to_speak(cls, at: Situation[Game], actor: actions.Actor) -> Actions:
        if demons := in_contact(at.game, actor.id):
            figure, social = actor.figure, get_args(WillSkill)
            yield actor.offer(
                cls(actor.id, offering.best_skill(figure, social), target=demons[0]),
                "speak with a demon",
                target=deliberate(choice("Demon", demons, at.name)),
                skill=offering.skill_input(figure, social),
            )


class DefenceDeclared(PublicEvent, tag="defence-declared"):
    """The target of a roll is ready, and both sides roll."""

    bookkeeping = True

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_contest(prompt=self.prompt)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "resists.")


def defences(game: Game, figure: Figure) -> list[str]:
    """Any skill resists a plain roll or a maneuver, but only some meet an attack or a disarming."""
    contest = game.the_contest
    if not isinstance(contest.purpose, Strike | Disarming):
        return list(figure.ratings)
    if isinstance(contest.purpose, Strike) and contest.purpose.track == "resolve":
        return ["cool"]
    places, shot = game.the_conflict.places, isinstance(contest.purpose, Strike) and contest.purpose.shot
    return ["sweat"] if shot or places[contest.actor] != places[figure.character.id] else ["sweat", "steel", "thews"]


def _may_go_on_full_defence(game: Game, character: str) -> bool:
    return game.conflict is not None and character in game.conflict.queue


class Defending(Step):
    """The target of a roll chooses a defence, before either side rolls."""

    name = "defending"
    label = "{} is to defend"
    orders = ("never",)
    order_label = "Choosing a defence"

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        if (contest := game.contest) and not contest.totals:
            return [cls.asking(game, contest.prompt, contest.sides[-1], contest.sides[-1])]
        return []

    def default(self, at: Situation[Game]) -> Command:
        return Defend(self.prompt)

    def only_answer(self, at: Situation[Game]) -> Command | None:
        game, found = at.game, at.game.characters[self.about]
        if not isinstance(game.the_contest.purpose, Strike) or _may_go_on_full_defence(game, self.about):
            return None
        if found.screened and not found.minions:
            return None
        # A higher skill could complement the defence. A screened sheet may hide one, but minions never have one.
        figure = figure_of(game, self.about)
        skill, *others = defences(game, figure)
        return None if others or figure.ratings[skill] < max(figure.ratings.values()) else Defend(self.prompt)

    def waive(self, at: Situation[Game], characters: tuple[str, ...]) -> Command:
        return Defend(self.prompt)


class Defend(Answer, tag="defend"):
    """Resist a roll, which costs no action. Both sides' dice are then rolled."""

    answers = ("defending",)

    skill: SkillName | None = None
    """An attack on Health is met with Sweat, or Steel or Thews hand to hand; one on Resolve with Cool.

    Disarming is met as an attack is. Left out, it is the best of those, or Sense against any other roll.
    """
    full: bool = False
    """Give up this round's action, if it is not yet taken, for +2 to every defence until the round ends."""
    stunt: StuntName | None = None
    delicate: Delicate = False
    complement: actions.Complement | None = None
    restriction: actions.Restriction | None = None

    def _skill(self, game: Game, figure: Figure) -> str:
        if self.skill:
            return self.skill
        if not isinstance(game.the_contest.purpose, Strike | Disarming):
            return "sense"
        return max(defences(game, figure), key=lambda s: figure.ratings[s] - (figure.impairment if s == "sweat" else 0))

    def check(self, at: Situation[Game]) -> None:
        character = Defending.at(at, self.prompt).about
        figure = figure_of(at.game, character)
        allowed = defences(at.game, figure)
        skill = require_skill(figure, self._skill(at.game, figure), self.stunt, self.complement, self.restriction)
        if skill not in allowed:
            raise UnknownSkill(f"That is met with {listed(map(skill_label, allowed), 'or')}.")
        if self.stunt and at.game.conflict and not isinstance(at.game.the_contest.purpose, Feat):
            raise UnknownSkill(actions.NOT_IN_COMBAT)
        if self.full and not _may_go_on_full_defence(at.game, character):
            raise CannotAct(f"{at.name(character)} has no action to give up for a full defence.")

    def decide(self, turn: Turn[Game]) -> Events:
        actor, character = turn.game.the_contest.sides
        skill = self._skill(turn.game, figure_of(turn.game, character))
        if self.full:
            yield FullDefenceDeclared(character, ends_block=True)
        yield DefenceDeclared(turn.fresh_id("p"), character)
        yield from actions.roll(turn, actor, turn.game.the_contest.workings[actor])
        workings = workings_for(
            turn.game, character, skill, self.stunt, self.delicate, self.complement, self.restriction
        )
        yield from actions.roll(turn, character, workings)
        if turn.game.conflict and character in turn.game.conflict.surprised:
            yield SurpriseEnded((character,))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Defending.answerable(at):
            figure, name, kind = figure_of(at.game, step.about), at.name(step.about), step.action_kind(at)
            plain = at.game.conflict is None or isinstance(at.game.the_contest.purpose, Feat)
            inputs = delicate_input(figure) if plain else {}
            if _may_go_on_full_defence(at.game, step.about):
                inputs["full"] = yes_or_no("Give up this round's action for +2")
            skill = offering.skill_input(figure, defences(at.game, figure))
            command = cls(step.prompt, cls(step.prompt)._skill(at.game, figure))
            action = command.offer("defend", kind, skill=skill, **inputs, **secondary_inputs(figure))
            yield action.under(name).as_usual(kind == "awaited")
            for (stunt, helped), label in bonus_labels(figure).items():
                yield cls(step.prompt, helped, stunt=stunt).offer(f"resist, using {label}", kind, **inputs).under(name)
