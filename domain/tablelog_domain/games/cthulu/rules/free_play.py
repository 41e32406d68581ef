"""Free play: a scene with no round and no initiative, in which whoever speaks up acts."""

from msgspec.structs import asdict, replace

from tablelog_domain.games.cthulu.model.state import Game
from tablelog_domain.games.cthulu.model.terms import Aim, Stat
from tablelog_domain.games.cthulu.rules import approaches, picks, rounds
from tablelog_domain.games.cthulu.rules.actions import Act
from tablelog_domain.games.cthulu.rules.approaches import AbilityNames, ClaimedDrive, ClaimedOccupation, Tags
from tablelog_domain.games.cthulu.rules.guards import require_no_contest, require_no_discards
from tablelog_domain.games.cthulu.rules.harm import ConditionLost
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import own_characters
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, NoScene, NothingChanges
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, without


class FreePlayStarted(PublicEvent, tag="free-play-started"):
    """The scene goes on without rounds, until the GM starts one."""

    def apply(self, game: Game) -> Game:
        assert game.scene is not None
        return replace(game, scene=replace(game.scene, free_play=True))

    def describe(self, names: Names) -> str:
        return "There are no turns for now: anyone may act."


def wait_out_stuns(turn: Turn[Game]) -> Events:
    """The stunned sit out one action. With nobody able to take it, they would sit for ever."""
    cast = turn.game.cast if turn.game.in_free_play else []
    if not any(rounds.CANNOT_ACT.isdisjoint(character.conditions) for character in cast):
        yield from (ConditionLost(character.id, "stunned") for character in cast if character.has("stunned"))


class StartFreePlay(Command, tag="start-free-play"):
    """Go on with the scene without rounds. Any round that is under way ends."""

    senders = GM_ONLY

    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        if at.game.in_free_play:
            raise NothingChanges("The scene is in free play already.")
        require_no_contest(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.game.round:
            yield from rounds.end_round(turn)
        yield FreePlayStarted()

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        action = cls().offer("Go on in free play", "correction" if at.game.round else "open")
        yield action.with_warning("The round ends now, for everyone." if at.game.round else None)


class Attempt(Command, tag="attempt"):
    """`act`, in free play, where there is no prompt to answer. Afterwards every hand returns to its limit."""

    character: CharacterId
    stat: Stat
    intent: Note = ""
    """What the character tries to do."""
    aim: Aim = "other"
    target: CharacterId | None = None
    """Whom it is aimed at. An attack needs one."""
    drive: ClaimedDrive = None
    occupation: ClaimedOccupation = False
    tags: Tags = ()
    abilities: AbilityNames = ()
    toggle_invisibility: bool = False
    """Whether the character first fades from sight, or back into it. Needs the power Invisibility."""
    card: picks.Pick = None

    def _as_act(self) -> Act:
        return Act("", **asdict(self))

    def check(self, at: Situation[Game]) -> None:
        if not at.game.in_free_play:
            raise CannotAct("This is not free play. In a round, `act` when it is your turn.")
        require_no_contest(at.game)
        require_no_discards(at.game)
        self._as_act().check(at)

    def decide(self, turn: Turn[Game]) -> Events:
        return self._as_act().decide(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in own_characters(at) if at.game.in_free_play else ():
            if at.allows(plain := cls(actor.id, approaches.best_stat(actor))):
                for action in plain._as_act().variants(at, actor):
                    yield replace(action, kind="open", command=cls(**without(asdict(action.command), "prompt")))
