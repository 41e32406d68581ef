"""A contest is one deed being settled. It opens, stops wherever someone could answer, and closes."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.model.contests import Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import ContestStep
from tablelog_domain.games.hellfrost.rules.bennies import styles
from tablelog_domain.games.hellfrost.rules.passing import Step
from tablelog_domain.games.hellfrost.rules.rolls import sentences
from tablelog_domain.kernel.events import Events, PublicEvent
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
        if game.fight is None:
            cast = (*filter(None, [self.deed.character]), *self.deed.targets)
            game = game.with_scene(involved=distinct(game.the_scene.involved + cast))
        return replace(game, contests=(*game.contests, Contest(self.deed)))

    def describe(self, names: Names) -> str:
        return sentences.opening(self.deed, names)


class DeedDeclared(ContestOpened, tag="deed-declared"):
    """A character attempts something, and a contest opens."""


class ContestArose(ContestOpened, tag="contest-arose"):
    """The rules call for a roll, such as damage or a Soak. It is settled before any contest that was open."""

    def is_bookkeeping(self) -> bool:
        return self.deed.kind in ("damage", "soak", "opening")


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
        return replace(game, contests=game.contests[:-1])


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


class ContestQuestion(Step):
    """A point at which the current contest has stopped. It awaits those who were asked and could still answer."""

    about_stones = True

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (contest := game.contests[-1]).step is None or contest.step != cls.name:
            return ()
        able = [each for each in contest.asked if styles.could_answer(game, contest.step, game.characters[each])]
        return [cls.of(game, contest.prompt, *able)]


def prompt_for(turn: Turn[Game], step: ContestStep, *characters: str) -> AnswerAwaited | None:
    """The event that asks these characters at a step, or None if they could only pass."""
    game = turn.game
    everyone = [game.characters[each] for each in characters]
    deterring = tuple([each.id for each in everyone if step == "guarding" and styles.could_deter(game, each)])
    able = tuple([each.id for each in everyone if each.id in deterring or styles.could_answer(game, step, each)])
    return AnswerAwaited(turn.fresh_id("p"), step, able, deterring) if able else None


def declare(turn: Turn[Game], deed: Deed) -> Events:
    yield DeedDeclared(deed)
    if not (turn.is_gm or turn.game.options.players_give_circumstances or deed.kind in ("defend", "aim")):
        yield AnswerAwaited(turn.fresh_id("p"), "circumstances", (deed.actor,))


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
