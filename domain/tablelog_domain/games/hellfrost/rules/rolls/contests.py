"""A contest is one deed being settled. It opens, stops wherever someone could answer, and closes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.contests import Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import ContestStep
from tablelog_domain.games.hellfrost.rules.bennies import styles
from tablelog_domain.games.hellfrost.rules.passing import Automatic, Pass, Step
from tablelog_domain.games.hellfrost.rules.rolls import sentences
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.pace import AskName
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, distinct

Hindrance = Annotated[
    Literal["daunted", "unflappable", "out-of-reach", "enthralled"],
    Meta(
        description="Eira's ward turns an attacker; the target is proof against tricks, or too far to command; or "
        "the actor has just become a puppet."
    ),
]
_HINDRANCES: dict[Hindrance, str] = {
    "daunted": "{who} draws back, and may choose another target.",
    "unflappable": "{who} finds that {whom} is past fooling, and may try something else.",
    "out-of-reach": "{who} is too far from {whom}, and may try something else.",
    "enthralled": "{who} has no will left to go against {whom}.",
}


class ContestOpened(PublicEvent):
    deed: Deed

    def apply(self, game: Game) -> Game:
        return game.with_contest_opened(self.deed)

    def describe(self, names: Names) -> str:
        return sentences.opening(self.deed, names)


class DeedDeclared(ContestOpened, tag="deed-declared"):
    """A character attempts something, and a contest opens."""


class ContestArose(ContestOpened, tag="contest-arose"):
    """The rules call for a roll, such as damage or a Soak. It is settled before any contest that was open."""

    def is_bookkeeping(self) -> bool:
        return self.deed.kind in ("damage", "soak", "opening")


class GroupRollCalled(PublicEvent, tag="group-roll-called"):
    """Several characters make the same roll. Each has a contest of its own, and all are asked at once."""

    deeds: tuple[Deed, ...]
    """One for each."""

    def apply(self, game: Game) -> Game:
        for deed in reversed(self.deeds):
            game = game.with_contest_opened(deed)
        return game

    def describe(self, names: Names) -> str:
        return sentences.group_opening(self.deeds, names)


class ContestResumed(PublicEvent, tag="contest-resumed"):
    """Of the contests that are settled side by side, the events that follow are of this character's contest."""

    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_roll_of(self.character)

    def describe(self, names: Names) -> str:
        return f"Play turns to {names[self.character]}."


class AnswerAwaited(PublicEvent, tag="answer-awaited"):
    """The contest stops for an answer. An enemy is asked whether or not the GM holds a stone that would serve."""

    bookkeeping = True

    prompt: PromptId
    step: ContestStep
    """What is asked, as in the view's `phase`."""
    characters: tuple[CharacterId, ...]
    """For whom."""
    deterring: tuple[CharacterId, ...] = ()
    """Those of them who might stop the attacker itself with a rune."""

    def apply(self, game: Game) -> Game:
        return game.with_contest(step=self.step, prompt=self.prompt, asked=self.characters, deterring=self.deterring)

    def describe(self, names: Names) -> str:
        who = "the GM" if self.step == "circumstances" else listed(names[each] for each in self.characters)
        return f"Play waits for {who}."


class ClosesContest(PublicEvent):
    def apply(self, game: Game) -> Game:
        return game.without_contest()


class ContestClosed(ClosesContest, tag="contest-closed"):
    """The current contest is over."""

    bookkeeping = True

    def describe(self, names: Names) -> str:
        return "That is settled."


class DeedThwarted(ClosesContest, tag="deed-thwarted"):
    """A deed is stopped before it is rolled. It costs no action."""

    character: CharacterId
    target: CharacterId
    hindrance: Hindrance

    def describe(self, names: Names) -> str:
        return _HINDRANCES[self.hindrance].format(who=names[self.character], whom=names[self.target])


class MomentPassed(PublicEvent, tag="moment-passed"):
    """Outside a fight, a roll and all that followed from it are over. Runes' powers end for those who took part."""

    bookkeeping = True

    def apply(self, game: Game) -> Game:
        return game.with_scene(involved=(), undaunted=(), daunted=())

    def describe(self, names: Names) -> str:
        return "The moment passes."


def _able(game: Game) -> list[str]:
    """Those who were asked in the current contest, and could still answer."""
    contest = game.contest
    step = contest.step
    return [each for each in contest.asked if step and styles.could_answer(game, step, game.characters[each])]


def _waits_with_others(game: Game) -> bool:
    """One who deals damage is asked about each roll alone, before any target is asked."""
    return game.in_group and game.contest.step != "rethrowing" and bool(_able(game))


def side_by_side(game: Game, step: str | None = None) -> Iterator[Game]:
    """The game with each contest of a group as the current one, in the scene's order. With `step`, those at it."""
    group = {each.deed.concerns for each in game.contests if each.deed.together and step in (None, each.step)}
    return (game.with_roll_of(each) for each in game.the_scene.cast if each in group)


def behind(game: Game, prompt: str) -> Game:
    """The game with the contest that a prompt is about as the current one."""
    if game.contest.prompt == prompt:
        return game
    return game.with_roll_of(next(each.deed.concerns for each in game.contests if each.prompt == prompt))


def resume(turn: Turn[Game], prompt: str) -> Events:
    if (game := behind(turn.game, prompt)) is not turn.game:
        yield ContestResumed(game.contest.deed.concerns)


def follow_up(game: Game, deed: Deed) -> ContestArose:
    """A contest that takes the place of one just closed, and so holds up none that was side by side with it."""
    return ContestArose(replace(deed, together=game.in_group))


def deal_blows(turn: Turn[Game], blows: Sequence[Deed]) -> Events:
    """Damage to each target. A ship's Soak depends on what the blow does to its crew, so those are hit in turn."""
    targets = {blow.target for blow in blows}
    hits_ship_and_crew = any(turn.game.characters[each].aboard in targets for each in targets)
    together = turn.is_brisk and len(blows) > 1 and not hits_ship_and_crew
    for blow in reversed(blows):
        yield ContestArose(replace(blow, together=together))


class Resuming(Automatic):
    """While one contest of a group waits for an answer, the others go on. When one closes, the next is taken up."""

    name = "resuming"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        contest = game.contest
        if contest.best_try is not None:
            return [cls(characters=(contest.deed.concerns,))]
        if not (contest.deed.together and _waits_with_others(game)):
            return ()
        free = next((each for each in side_by_side(game) if not _able(each)), None)
        return [cls(characters=(free.contest.deed.concerns,))] if free else ()

    def follow(self, turn: Turn[Game]) -> Events:
        yield ContestResumed(self.characters[0])


class ContestQuestion(Step):
    """A point at which the current contest has stopped. It awaits those who were asked and could still answer."""

    about_stones = True
    orders: ClassVar[tuple[AskName, ...]] = ("never",)

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        contest = game.contests[-1]
        if contest.deed.together and _waits_with_others(game):
            return [cls.of(game, each.contest.prompt, *_able(each)) for each in side_by_side(game, cls.name)]
        return [cls.of(game, contest.prompt, *_able(game))] if contest.step == (cls.phase or cls.name) else ()

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield from resume(turn, self.prompt)
        yield from super().on_pass(turn, command)


def prompt_for(turn: Turn[Game], step: ContestStep, *characters: str) -> AnswerAwaited | None:
    """The event that asks these characters at a step, or None if they could only pass."""
    game, able, deterring = turn.game, [], []
    for each in characters:
        if step == "guarding" and styles.could_deter(game, game.characters[each], turn.is_brisk):
            deterring.append(each)
        if each in deterring or styles.could_answer(game, step, game.characters[each]):
            able.append(each)
    return AnswerAwaited(turn.fresh_id("p"), step, tuple(able), tuple(deterring)) if able else None


class TurnPlanned(PublicEvent, tag="turn-planned"):
    """Deeds are declared ahead. Each is opened in order, once the turn has begun and the last is settled."""

    bookkeeping = True

    character: CharacterId
    deeds: tuple[Deed, ...]
    circumstances_given: bool
    """Whether their circumstances stand without the GM being asked."""
    ends_turn: bool
    """Whether the turn then ends, if it has no action left."""

    def apply(self, game: Game) -> Game:
        return game.with_turn(planned=self.deeds, given=self.circumstances_given, ends=self.ends_turn)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} declares the turn ahead."


def open_deed(turn: Turn[Game], deed: Deed, given: bool) -> Events:
    yield DeedDeclared(deed)
    if not (given or deed.kind in ("defend", "aim")):
        yield AnswerAwaited(turn.fresh_id("p"), "circumstances", (deed.actor,))


def declare(turn: Turn[Game], deed: Deed, *more: Deed, ends: bool = False) -> Events:
    current, given = turn.game.turn_of(deed.actor), turn.is_gm or turn.game.options.players_give_circumstances
    if current and not deed.free and (more or ends or current.stage == "up"):
        yield TurnPlanned(deed.actor, (deed, *more), given, ends)
    else:
        yield from open_deed(turn, deed, given)


class ActionSpent(PublicEvent, tag="action-spent"):
    """The character whose turn it is has done something."""

    bookkeeping = True

    character: CharacterId
    actions: int
    """How many of the turn's actions it costs: 0 for a second blow that an Edge gives."""
    whole_turn: bool = False
    """Whether it leaves no action at all."""
    weapons: tuple[str | None, ...] = ()
    """The weapon that has now had its attack, null for bare hands."""
    shot: bool = False
    """Whether it was a shot or a throw, taken without having moved."""
    still: bool = False
    """Whether it also forbids moving for the rest of the turn."""

    def apply(self, game: Game) -> Game:
        game = game.with_turn(still=True) if self.still else game
        current = game.the_turn
        weapons, spent = distinct(current.weapons + self.weapons), current.spent or self.whole_turn
        return game.with_turn(
            taken=current.taken + self.actions, spent=spent, weapons=weapons, shot=current.shot or self.shot
        )

    def describe(self, names: Names) -> str:
        cost = "the whole turn" if self.whole_turn else "an action" if self.actions else "no further action"
        return f"{names[self.character]} spends {cost}."


def spend_action(game: Game, deed: Deed) -> Events:
    if not deed.free and game.turn_of(deed.actor):
        yield ActionSpent(deed.actor, 1)
