"""What all of a character's actions share: whose turn it is, and how a roll is put together."""

from collections.abc import Iterable
from copy import copy
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.bookkeeping import after_action, with_roll
from tablelog_domain.games.mu.model.characters import Character
from tablelog_domain.games.mu.model.purposes import Parley, Purpose, Sorcery
from tablelog_domain.games.mu.model.state import Contest, Game, Workings
from tablelog_domain.games.mu.model.terms import DICE, SkillName, Total, skill_label
from tablelog_domain.games.mu.rules import guards, offering
from tablelog_domain.games.mu.rules.fate_points import points
from tablelog_domain.games.mu.rules.figures import Figure, audience_of, figure_of, figures_of
from tablelog_domain.games.mu.rules.passing import Pass, Step
from tablelog_domain.games.mu.rules.rolls.workings import require_skill, workings_for
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import Action, ActionKind, Command
from tablelog_domain.kernel.common.characters import require_in_scene, require_own, require_own_or_gm, runs
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, note_input, secondary
from tablelog_domain.kernel.odds import Sample, fate_sample
from tablelog_domain.kernel.prose import Names, listed, sentence, signed
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, Refusal, Stale
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Note, PromptId, put

NOT_IN_COMBAT = "A bonus stunt is no help in combat."
Difficulty = Annotated[int, Meta(ge=-2, le=12, description="The rung to reach, if nobody resists. 0 is Mediocre.")]
Delicate = Annotated[bool, Meta(description="Whether it is sneaking or fine work, which armour impairs.")]
StuntName = Annotated[Name, Meta(description="A `bonus` stunt for this skill whose use this is.")]
Screened = Annotated[bool, Meta(description="Whether only the GMs see this, and `total-announced` follows.")]
Complement = Annotated[SkillName, Meta(description="A second skill that helps: +1 if it is the higher of the two.")]
Restriction = Annotated[SkillName, Meta(description="A second skill that limits: -1 if it is the lower of the two.")]


class NotYourTurn(Refusal):
    """In a conflict, characters act one at a time."""


class Acting(Step):
    """In a conflict, the character who is up takes an action."""

    name = "acting"
    label = "{} is to act"
    pass_label = "{}: do nothing this round"
    pass_warning = "This round’s action is lost."
    orders = ("never",)
    order_label = "Taking a turn in a conflict"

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
            raise NotYourTurn(f"It is not the turn of {found.label}.")
        if found.leader:
            raise CannotAct(f"{found.label} can act only through {at.name(found.leader)}.")
        return found

    def combatant(self, at: Situation[Game]) -> Character:
        guards.require_conflict(at.game)
        return self.actor(at)


class Rolling(CharacterAction, kw_only=True):
    """An action that takes a roll."""

    complement: Complement | None = None
    restriction: Restriction | None = None

    def require_skill(self, at: Situation[Game], skill: str, stunt: str | None = None) -> None:
        require_skill(figure_of(at.game, self.character), skill, stunt, self.complement, self.restriction)

    def workings(self, game: Game, skill: str, stunt: str | None = None, delicate: bool = False) -> Workings:
        return workings_for(game, self.character, skill, stunt, delicate, self.complement, self.restriction)


class Actor:
    """A character that a seat could act with now, and how its actions are offered."""

    def __init__(self, at: Situation[Game], figure: Figure, kind: ActionKind) -> None:
        self.id = figure.character.id
        self.name = figure.character.label
        self.kind = kind
        self.figure = figure
        open_now = at.game.ritual or at.game.conflict
        self._prompt = open_now.prompt if open_now else None

    def after_step(self, zone: str) -> Self:
        """The same actor, under a heading of its own."""
        moved = copy(self)
        moved.name = f"{self.name}, after a step into {zone} at −1"
        return moved

    def skill_input(self) -> Input:
        return offering.skill_input(self.figure)

    def offer(self, command: CharacterAction, label: str, **inputs: Input) -> Action:
        if "intent" in command.__struct_fields__:
            inputs["intent"] = secondary(note_input("What they do"))
        return replace(command, prompt=self._prompt).offer(label, self.kind, **inputs).under(self.name)


def combatants(at: Situation[Game]) -> list[Actor]:
    return [Actor(at, figure_of(at.game, step.about), step.action_kind(at)) for step in Acting.answerable(at)]


def own_in_scene(at: Situation[Game]) -> list[Actor]:
    own = [found.id for found in at.game.cast if runs(at, found)]
    return [Actor(at, figure, "open") for figure in figures_of(at.game, own)]


def actors(at: Situation[Game]) -> list[Actor]:
    if at.game.conflict:
        return combatants(at)
    return at.once(own_in_scene) if guards.is_settled(at.game) else []


def targets(game: Game, but: str | None = None) -> list[str]:
    """Those who can be rolled against: everyone in the conflict, or else in the scene."""
    among = game.conflict.order if game.conflict else game.the_scene.cast
    return [character for character in among if character != but and not game.characters[character].leader]


def require_target(at: Situation[Game], actor: str, target: str) -> Character:
    found = require_in_scene(at, target)
    if found.leader:
        raise BadTarget(f"{found.label} can be reached only through {at.name(found.leader)}.")
    if target == actor:
        raise BadTarget(f"{found.label} cannot be their own target.")
    if at.game.conflict and target not in at.game.conflict.places:
        raise BadTarget(f"{found.label} is not in the conflict.")
    return found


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
    resisting: CharacterId | None = None
    """A demon that may invoke aspects to raise the difficulty above its Power."""
    out_of_turn: bool = False
    """Whether the GM called for it in a conflict, so that it takes nobody's action."""

    def apply(self, game: Game) -> Game:
        spin = game.conflict.spin if game.conflict and legacy.always(self.allows_spin) else None
        contest = Contest(self.prompt, self.character, self.target, self.purpose, self.intent, self.difficulty, spin)
        return replace(game, contest=replace(contest, resisting=self.resisting, out_of_turn=self.out_of_turn))

    def describe(self, names: Names) -> str:
        told = told_of(names, self.character, self.purpose.told(names[self.target] if self.target else "", names))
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
        return told_of(names, self.character, f"relies on {skill_label(self.workings.skill)}.")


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
        return told_of(names, self.character, f"rolls {points.faces(self.workings.dice)}, with {added}{result}.")


class TotalAnnounced(PublicEvent, tag="total-announced"):
    """The table is told a screened character's total, and nothing of how it came about."""

    character: CharacterId
    total: Total

    def apply(self, game: Game) -> Game:
        return game.with_contest(totals=put(game.the_contest.totals, self.character, self.total))

    def describe(self, names: Names) -> str:
        return "Behind the screen, " + told_of(names, self.character, f"reaches {rung(self.total)}.")


def choose(turn: Turn[Game], character: str, workings: Workings) -> Events:
    yield SkillChosen(character, workings).shown_to(audience_of(turn.game.characters[character]))


def roll(turn: Turn[Game], character: str, workings: Workings) -> Events:
    found = turn.game.characters[character]
    rolled = replace(workings, dice=tuple(turn.chance.fate() for _ in range(DICE)))
    yield FateRolled(character, found.seat, rolled, rolled.total, found.screened).shown_to(audience_of(found))
    if found.screened:
        yield TotalAnnounced(character, rolled.total)


def _resisting(game: Game, purpose: Purpose) -> str | None:
    """A demon that is called comes whatever the roll, and one with no sheet yet has nothing to invoke."""
    if isinstance(purpose, Sorcery):
        return purpose.demon if purpose.rite in ("bind", "banish") else None
    return purpose.demon if isinstance(purpose, Parley) and game.ritual is None else None


def open_contest(
    turn: Turn[Game],
    character: str,
    purpose: Purpose,
    workings: Workings,
    intent: str,
    target: str | None = None,
    difficulty: int | None = None,
    out_of_turn: bool = False,
) -> Events:
    """An opposed roll's dice are not rolled yet, so that the defender chooses without seeing them."""
    prompt, resisting = turn.fresh_id("p"), _resisting(turn.game, purpose)
    yield ContestOpened(prompt, character, target, purpose, intent, difficulty, not out_of_turn, resisting, out_of_turn)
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
        return told_of(names, self.character, "lets the moment go by.")
