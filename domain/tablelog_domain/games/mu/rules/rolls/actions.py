"""What all of a character's actions share: whose turn it is, and how a roll is put together."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.arms import Weapon
from tablelog_domain.games.mu.model.bookkeeping import after_action, with_roll
from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.purposes import Purpose
from tablelog_domain.games.mu.model.state import Contest, Game, Modifier, Workings
from tablelog_domain.games.mu.model.stunts import STUNT_BONUS, BonusStunt
from tablelog_domain.games.mu.model.terms import DICE, Total, same, skill_label
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.fate_points import points
from tablelog_domain.games.mu.rules.figures import Figure, audience_of, figure_of, followers, group_bonus
from tablelog_domain.games.mu.rules.passing import Pass, Step
from tablelog_domain.kernel.commands import Action, ActionKind, Command
from tablelog_domain.kernel.common.characters import require_in_scene, require_own, require_own_or_gm, runs
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, note_input
from tablelog_domain.kernel.odds import Sample, fate_sample
from tablelog_domain.kernel.prose import Names, listed, sentence, signed
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, Refusal, Stale
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Note, PromptId, put

FULL_DEFENCE = 2
NOT_IN_COMBAT = "A bonus stunt is no help in combat."
Difficulty = Annotated[int, Meta(ge=-2, le=12, description="The rung to reach, if nobody resists. 0 is Mediocre.")]
Delicate = Annotated[bool, Meta(description="Whether it is sneaking or fine work, which armour impairs.")]
StuntName = Annotated[Name, Meta(description="A `bonus` stunt for this skill whose use this is.")]
Screened = Annotated[bool, Meta(description="Whether only the GMs see this, and `total-announced` follows.")]


class UnknownSkill(Refusal):
    """The character has no such skill, stunt or weapon, or it does not serve here."""


class NotYourTurn(Refusal):
    """In a conflict, characters act one at a time."""


class Acting(Step):
    """In a conflict, the character who is up takes an action."""

    name = "acting"
    label = "{} is to act"
    pass_label = "{}: do nothing this round"

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        if (conflict := game.conflict) and conflict.up:
            return [cls.asking(game, conflict.prompt, conflict.up, conflict.up)]
        return []

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield TurnPassed(self.about, ends_block=True)


class ForTurn(Command, kw_only=True):
    prompt: PromptId | None = None
    """The prompt of the turn that this is meant for. If it is given and has closed, the command is `stale`."""


class CharacterAction(ForTurn):
    """What a character does: on its turn in a conflict, and otherwise whenever no roll, hit or ritual is open."""

    answers: ClassVar[tuple[str, ...]] = ("acting",)

    character: CharacterId

    def actor(self, at: Situation[Game], gm_may: bool = False) -> Character:
        """Refuses unless the sender may act for the character now."""
        if self.prompt and self.prompt not in at.prompts:
            raise Stale
        found = (require_own_or_gm if gm_may or at.game.conflict else require_own)(at, self.character)
        require_in_scene(at, self.character)
        guards.require_settled(at.game)
        if (conflict := at.game.conflict) and conflict.up != found.id:
            raise NotYourTurn(f"It is not the turn of {found.name}.")
        if found.leader:
            raise CannotAct(f"{found.name} can act only through {at.name(found.leader)}.")
        return found

    def combatant(self, at: Situation[Game]) -> Character:
        guards.require_conflict(at.game)
        return self.actor(at)


class Actor:
    """A character that a seat could act with now, and how its actions are offered."""

    def __init__(self, at: Situation[Game], character: str, kind: ActionKind) -> None:
        self.id = character
        self.name = at.name(character)
        self.kind = kind
        self.figure = figure_of(at.game, character)
        self._prompt = at.game.conflict.prompt if at.game.conflict else None

    def offer(self, command: CharacterAction, label: str, **inputs: Input) -> Action:
        if "intent" in command.__struct_fields__:
            inputs["intent"] = note_input("What they do")
        return replace(command, prompt=self._prompt).offer(f"{self.name}: {label}", self.kind, **inputs)


def combatants(at: Situation[Game]) -> list[Actor]:
    return [Actor(at, step.about, step.action_kind(at)) for step in Acting.answerable(at)]


def actors(at: Situation[Game]) -> Iterator[Actor]:
    if at.game.conflict:
        yield from combatants(at)
    elif guards.is_settled(at.game):
        yield from (Actor(at, found.id, "open") for found in at.game.cast if runs(at, found))


def targets(game: Game, but: str) -> list[str]:
    """Those who can be rolled against: everyone in the conflict, or else in the scene."""
    among = game.conflict.order if game.conflict else game.the_scene.cast
    return [character for character in among if character != but and not game.characters[character].leader]


def require_target(at: Situation[Game], actor: str, target: str) -> Character:
    found = require_in_scene(at, target)
    if found.leader:
        raise BadTarget(f"{found.name} can be reached only through {at.name(found.leader)}.")
    if target == actor:
        raise BadTarget(f"{found.name} cannot be their own target.")
    if at.game.conflict and target not in at.game.conflict.places:
        raise BadTarget(f"{found.name} is not in the conflict.")
    return found


def bonus_stunts(figure: Figure, skill: str) -> list[BonusStunt]:
    return [stunt for stunt in figure.having(BonusStunt) if same(stunt.skill, skill)]


def bonus_labels(figure: Figure) -> dict[tuple[str, str], str]:
    """Each usable bonus stunt with its skill, and what to call that."""
    return {
        (stunt.name, skill): f"{skill_label(skill)} with {stunt.name} ({stunt.application})"
        for stunt in figure.having(BonusStunt)
        if (skill := figure.skill(stunt.skill))
    }


def require_skill(figure: Figure, typed: str, stunt: str | None = None) -> str:
    skill, name = figure.skill(typed), figure.character.name
    if skill is None:
        raise UnknownSkill(f"{name} has no skill “{typed}”.")
    if stunt and not any(same(stunt, bonus.name) for bonus in bonus_stunts(figure, skill)):
        raise UnknownSkill(f"{name} has no stunt “{stunt}” that helps {skill_label(skill)}.")
    return skill


def workings_for(
    game: Game,
    character: str,
    typed: str,
    stunt: str | None = None,
    delicate: bool = False,
    weapon: Weapon | None = None,
) -> Workings:
    figure, conflict = figure_of(game, character), game.conflict
    skill = figure.skill(typed) or typed
    bonus = next((each.name for each in bonus_stunts(figure, skill) if stunt and same(each.name, stunt)), "")
    minions = figure.character.minions
    numbers = (
        minions.count if minions else 1 + sum(game.minions(group.id).count for group in followers(game, character))
    )
    acting = game.contest is None or game.contest.actor == character
    hurried = conflict is not None and acting and conflict.hurried
    guarded = conflict is not None and not acting and character in conflict.full_defence
    extras = (
        Modifier("stunt", bonus, STUNT_BONUS if bonus else 0),
        Modifier("armour", "armour", -figure.impairment if delicate or skill == "sweat" else 0),
        Modifier("group", "numbers", group_bonus(numbers)),
        Modifier("supplemental", "a supplemental action", -1 if hurried else 0),
        Modifier("full-defence", "full defence", FULL_DEFENCE if guarded else 0),
    )
    rating = Modifier("skill", skill_label(skill), figure.ratings.get(skill, 0))
    return Workings(skill, (rating, *(extra for extra in extras if extra.amount)), weapon)


class ContestOpened(PublicEvent, tag="contest-opened"):
    """A character sets out to do something that takes a roll."""

    prompt: PromptId
    character: CharacterId
    target: CharacterId | None
    """Who resists, if anyone."""
    purpose: Purpose
    intent: Note
    difficulty: int | None
    """The rung to reach. With a target, it is the strength of a block, and the higher of the two counts."""
    allows_spin: bool | None = None
    """Whether any spin that is held may be used on it. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        spin = game.conflict.spin if game.conflict and legacy.always(self.allows_spin) else None
        contest = Contest(self.prompt, self.character, self.target, self.purpose, self.intent, self.difficulty, spin)
        return replace(game, contest=contest)

    def describe(self, names: Names) -> str:
        told = f"{names[self.character]} {self.purpose.told(names[self.target] if self.target else '', names)}"
        if self.difficulty is not None:
            told += f", against {'a block of ' if self.target else ''}{rung(self.difficulty)}"
        return sentence(f"{told}: {self.intent}" if self.intent else told)


class SkillChosen(AddressedEvent, tag="skill-chosen"):
    """One side chooses the skill that it rolls. Only the GMs see it of a screened character."""

    bookkeeping = True

    character: CharacterId
    workings: Workings

    def apply(self, game: Game) -> Game:
        return game.with_contest(workings=put(game.the_contest.workings, self.character, self.workings))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} relies on {skill_label(self.workings.skill)}."


class FateRolled(AddressedEvent, tag="fate-rolled"):
    """One side rolls four Fate dice. Only the GMs see it of a screened character."""

    character: CharacterId
    seat: points.Roller | None
    workings: Workings
    total: Total
    screened: Screened = False

    def apply(self, game: Game) -> Game:
        return with_roll(game, self.character, self.workings, self.total)

    def samples(self) -> Iterable[Sample]:
        return [fate_sample(self.seat, die) for die in self.workings.dice]

    def describe(self, names: Names) -> str:
        added = listed(f"{signed(modifier.amount)} for {modifier.name}" for modifier in self.workings.modifiers)
        result = "" if self.screened else f": {rung(self.total)}"
        return f"{names[self.character]} rolls {points.faces(self.workings.dice)}, with {added}{result}."


class TotalAnnounced(PublicEvent, tag="total-announced"):
    """The table is told a screened character's total, and nothing of how it came about."""

    character: CharacterId
    total: Total

    def apply(self, game: Game) -> Game:
        return game.with_contest(totals=put(game.the_contest.totals, self.character, self.total))

    def describe(self, names: Names) -> str:
        return f"Behind the screen, {names[self.character]} reaches {rung(self.total)}."


def choose(turn: Turn[Game], character: str, workings: Workings) -> Events:
    yield SkillChosen(character, workings).shown_to(audience_of(turn.game.characters[character]))


def roll(turn: Turn[Game], character: str, workings: Workings) -> Events:
    found = turn.game.characters[character]
    rolled = replace(workings, dice=tuple(turn.chance.fate() for _ in range(DICE)))
    yield FateRolled(character, found.seat, rolled, rolled.total, found.screened).shown_to(audience_of(found))
    if found.screened:
        yield TotalAnnounced(character, rolled.total)


def open_contest(
    turn: Turn[Game],
    character: str,
    purpose: Purpose,
    workings: Workings,
    intent: str,
    target: str | None = None,
    difficulty: int | None = None,
) -> Events:
    """An opposed roll's dice are not rolled yet, so that the defender chooses without seeing them."""
    yield ContestOpened(turn.fresh_id("p"), character, target, purpose, intent, difficulty, allows_spin=True)
    yield from (choose if target else roll)(turn, character, workings)


class TurnPassed(PublicEvent, tag="turn-passed"):
    """A character gives up its action this round."""

    retractable = True

    character: CharacterId
    ends_block: bool | None = None
    """Whether any block that the character held ends. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        return after_action(game, self.character, legacy.always(self.ends_block))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} lets the moment go by."
