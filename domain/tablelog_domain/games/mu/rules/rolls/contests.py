"""Plain rolls, and defending against any roll."""

from typing import Self

from tablelog_domain.games.mu.model.purposes import Disarming, Feat, Strike
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import SKILLS, SkillName, skill_label
from tablelog_domain.games.mu.rules import offering
from tablelog_domain.games.mu.rules.conflict.rounds import FullDefenceDeclared
from tablelog_domain.games.mu.rules.figures import Figure, figure_of
from tablelog_domain.games.mu.rules.offering import DELICATE_INPUT, delicate_input
from tablelog_domain.games.mu.rules.passing import Step
from tablelog_domain.games.mu.rules.rolls import actions
from tablelog_domain.games.mu.rules.rolls.actions import CharacterAction, Delicate, Difficulty, StuntName
from tablelog_domain.kernel.commands import Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, note_input, yes_or_no
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import CannotAct
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, PromptId


class Roll(CharacterAction, tag="roll"):
    """Roll a skill against a difficulty or against someone. A GM may roll for any character who could act now."""

    skill: SkillName
    difficulty: Difficulty = 0
    target: CharacterId | None = None
    """Who resists, in place of a difficulty."""
    intent: Note = ""
    stunt: StuntName | None = None
    delicate: Delicate = False

    def check(self, at: Situation[Game]) -> None:
        self.actor(at, gm_may=True)
        actions.require_skill(figure_of(at.game, self.character), self.skill, self.stunt)
        if self.target:
            actions.require_target(at, self.character, self.target)

    def decide(self, turn: Turn[Game]) -> Events:
        workings = actions.workings_for(turn.game, self.character, self.skill, self.stunt, self.delicate)
        difficulty = None if self.target else self.difficulty
        yield from actions.open_contest(turn, self.character, Feat(), workings, self.intent, self.target, difficulty)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.actors(at):
            others, figure = (None, *actions.targets(at.game, actor.id)), actor.figure
            against = choice("Resisted by", others, lambda who: at.name(who) if who else "Nobody")
            inputs = {"target": against, "difficulty": offering.DIFFICULTY_INPUT, **delicate_input(figure)}
            command = cls(actor.id, offering.best_skill(figure))
            yield actor.offer(command, "roll a skill", skill=offering.skill_input(figure), **inputs)
            for (stunt, skill), label in actions.bonus_labels(figure).items():
                yield actor.offer(cls(actor.id, skill, stunt=stunt), f"roll {label}", **inputs)
        theirs = [found.id for found in at.game.cast if found.seat and not found.leader]
        if at.is_gm and theirs and not at.game.conflict:
            yield cls(theirs[0], "sense").offer(
                "Call for a roll",
                character=choice("From", theirs, at.name),
                skill=choice("Skill", SKILLS),
                difficulty=offering.DIFFICULTY_INPUT,
                delicate=DELICATE_INPUT,
                intent=note_input("What for"),
            )


class DefenceDeclared(PublicEvent, tag="defence-declared"):
    """The target of a roll is ready, and both sides roll."""

    bookkeeping = True

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_contest(prompt=self.prompt)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} resists."


def defences(game: Game, figure: Figure) -> list[str]:
    """Any skill resists a plain roll or a maneuver, but only some meet an attack or a disarming."""
    contest = game.the_contest
    if not isinstance(contest.purpose, Strike | Disarming):
        return list(figure.ratings)
    if isinstance(contest.purpose, Strike) and contest.purpose.track == "resolve":
        return ["cool"]
    places = game.the_conflict.places
    return ["sweat", "steel", "thews"] if places[contest.actor] == places[figure.character.id] else ["sweat"]


def _may_go_on_full_defence(game: Game, character: str) -> bool:
    return game.conflict is not None and character in game.conflict.queue


class Defending(Step):
    """The target of a roll chooses a defence, before either side rolls."""

    name = "defending"
    label = "{} is to defend"

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        if (contest := game.contest) and not contest.totals:
            return [cls.asking(game, contest.prompt, contest.sides[-1], contest.sides[-1])]
        return []

    def default(self, at: Situation[Game]) -> Command:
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
        if actions.require_skill(figure, self._skill(at.game, figure), self.stunt) not in allowed:
            raise actions.UnknownSkill(f"That is met with {listed(map(skill_label, allowed), 'or')}.")
        if self.stunt and at.game.conflict and not isinstance(at.game.the_contest.purpose, Feat):
            raise actions.UnknownSkill(actions.NOT_IN_COMBAT)
        if self.full and not _may_go_on_full_defence(at.game, character):
            raise CannotAct(f"{at.name(character)} has no action to give up for a full defence.")

    def decide(self, turn: Turn[Game]) -> Events:
        actor, character = turn.game.the_contest.sides
        skill = self._skill(turn.game, figure_of(turn.game, character))
        if self.full:
            yield FullDefenceDeclared(character, ends_block=True)
        yield DefenceDeclared(turn.fresh_id("p"), character)
        yield from actions.roll(turn, actor, turn.game.the_contest.workings[actor])
        yield from actions.roll(
            turn, character, actions.workings_for(turn.game, character, skill, self.stunt, self.delicate)
        )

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
            yield command.offer(f"{name}: defend", kind, skill=skill, **inputs)
            for (stunt, helped), label in actions.bonus_labels(figure).items():
                yield cls(step.prompt, helped, stunt=stunt).offer(f"{name}: resist, using {label}", kind, **inputs)
