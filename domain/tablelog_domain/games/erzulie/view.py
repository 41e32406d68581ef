"""What one viewer knows of the game."""

from collections.abc import Iterable
from typing import Literal

from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.data.ranks import RANKS
from tablelog_domain.games.erzulie.data.soul_kinds import SOULS
from tablelog_domain.games.erzulie.model import state, terms
from tablelog_domain.games.erzulie.model.characters import Character, Pool, Sheet, Slip, Soul
from tablelog_domain.games.erzulie.model.options import Options
from tablelog_domain.games.erzulie.model.state import Game
from tablelog_domain.games.erzulie.rules import figures
from tablelog_domain.kernel import ruleset
from tablelog_domain.kernel.namesakes import Number
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import CharacterId, Id, Name, Note, SeatId, Value

Phase = Literal[terms.Step, "ended"]


class CharacterView(Value):
    """A player's character. All of it is public."""

    id: CharacterId
    name: Name
    number: Number
    seat: SeatId
    """The player who runs it."""
    author: SeatId | None
    """The player who wrote it and sets its vignettes, or null if a GM did."""
    sheet: Sheet
    reserved: terms.Reserved
    rank: terms.Rank
    piece: terms.Piece
    grave: terms.Square | None
    """Null until it is placed."""
    square: terms.Square | None
    """Where it stands. Null before its grave is placed, and while it is Out."""
    riding: bool
    """Whether a horse shares its square."""
    dice: Pool
    wounds: int
    """From 0 to 4. Each takes 1 from its dice, and the fourth puts it Out."""
    health: terms.Health
    favour: int
    """The tokens that it was voted and has not spent."""
    bonus_successes: int
    """What a Queen has left of her own successes."""


class SoulView(Value):
    """One of the Gravedigger's pieces."""

    id: terms.SoulId
    name: Name
    number: int
    """A mark for the board, from 1 to 9, that no other soul in play has."""
    kind: terms.SoulKind
    piece: terms.Piece
    square: terms.Square
    from_altar: int
    """How many steps it is from the altar, on an empty board. Any soul may enter from 1, and a dark soul from 2."""


class VeveView(Value):
    """One of the four corners. No piece stands on it."""

    square: terms.Square
    burnt: bool
    """Whether it is gone until the hour turns."""


class BoardView(Value):
    """The graveyard, but for the characters and their graves."""

    size: int
    """How many squares long each side is."""
    altar: tuple[terms.Square, ...]
    """The squares that the players defend."""
    gates: tuple[terms.Square, ...]
    """Where souls come in."""
    veves: list[VeveView]
    horses: tuple[terms.Square, ...]
    """Where the horses with no rider stand."""
    souls: list[SoulView]


class Authorship(Value):
    """How far someone is with writing."""

    seat: SeatId | None
    """A player, or null for the GMs."""
    count: int
    """How many characters they have written."""


class PileView(Value):
    """The written characters. The owner sees them all."""

    authors: list[Authorship]
    sitting_out: tuple[SeatId, ...]
    """Before the deal, the players who have said that they will not play."""
    written: list[Slip]
    """Those that this viewer wrote, wherever they are now."""
    drawn: list[Slip]
    """Those that this viewer drew, until one is kept."""
    discard_count: int
    """How many the Gravedigger holds."""
    discards: list[Slip]
    """For a GM, all of those. For anyone else, the ones that have been in a vignette."""


class BallotView(Value):
    """A vote of favour that is under way."""

    open: bool
    """Whether votes are cast in turn and in public."""
    voted: tuple[CharacterId, ...]
    """Those who have voted."""
    votes: list[state.Vote]
    """The votes that this viewer may see: its own, or all in an open vote."""


class HorseSteps(Value):
    """What a player may still move the horses by."""

    character: CharacterId
    steps: int
    """How many squares in all."""


class RoundView(Value):
    """The round under way."""

    number: int
    """Its number within the hour, from 1."""
    part: Literal["players", "souls", "horses"]
    """Whose moves are being made."""
    to_move: tuple[Id, ...]
    """The characters that have yet to move, in turn, or the souls, in any order."""
    acting: Id | None
    """The character or the soul that has just moved, and may follow it up."""
    horse_steps: list[HorseSteps]
    callers: tuple[CharacterId, ...]
    """Those who have called the hour this round, and may not again."""


class EffortView(Value):
    """One side's part in a vignette."""

    mood: terms.Mood | None
    """What the mood die stirred in it, if anything."""
    modifiers: tuple[state.Modifier, ...]
    modifier: int
    """What they add to each die, together."""
    dice: int | None
    """How many dice it commits, or null until it has said."""
    faces: tuple[terms.Face, ...]
    """What it rolled. A horse's die is the last."""
    sixes: int
    """How many natural 6s it has yet to use."""
    successes: int
    """Its unspent successes from dice, natural 6s and a king's aid."""
    talents: tuple[state.Talent, ...]
    successes_left: int
    """All that it can still spend, talents and a Queen's own included."""
    finished: bool
    """Whether it has chosen to narrate no more."""


class SceneView(Value):
    """The vignette under way."""

    title: Name
    character: CharacterId
    soul: terms.SoulId
    initiator: terms.Side
    setting: Note | None
    """The author's scene, or null until it is set."""
    figure: Slip | None
    """The discard that the soul appears as, or null until it is drawn."""
    figure_number: Number
    mood_die: terms.Face | None
    """The roll for joy and regret, or null until it is made."""
    introduction: Note | None
    """How the Gravedigger worked the figure in, or null until then."""
    player: EffortView
    gravedigger: EffortView
    last_narrator: terms.Side | None
    """Who narrated the latest success."""
    blow: terms.Aim | None
    """The attack that the last narrator has made, while it waits for an answer."""


class GameView(ruleset.GameView):
    """What one viewer knows of a game of The Gambit of Erzulie Ga-Rouge."""

    options: Options
    phase: Phase
    """Where play stands."""
    session: int
    """The hour, from 1 at midnight to 6. It is 0 during set-up."""
    hours_passed: int
    """How often the hour has turned. Dawn comes at 6."""
    gambit: int
    """What the Gravedigger buys stronger souls with."""
    communal: int
    """How many dice belong to nobody."""
    removed_dice: int
    """How many dice have left the game by the boon `remove-die`."""
    gravedigger: Pool
    """The Gravedigger's dice."""
    characters: list[CharacterView]
    """The characters in play, in turn order."""
    board: BoardView
    pile: PileView
    ballot: BallotView | None
    round: RoundView | None
    scene: SceneView | None
    task: state.Task | None
    call: state.HourCall | None
    ending: state.Ending | None


def _character(c: Character) -> CharacterView:
    return CharacterView(
        id=c.slip.id,
        name=c.slip.sheet.name,
        number=c.number,
        seat=c.seat,
        author=c.slip.author,
        sheet=c.slip.sheet,
        reserved=c.reserved,
        rank=c.rank,
        piece=RANKS[c.rank].piece,
        grave=c.grave,
        square=c.square,
        riding=c.riding,
        dice=c.dice,
        wounds=c.wounds,
        health=terms.HEALTH[c.wounds],
        favour=c.favour,
        bonus_successes=c.bonus_successes,
    )


def _soul(soul: Soul) -> SoulView:
    piece, steps = SOULS[soul.kind].piece, board.FROM_ALTAR[soul.square]
    return SoulView(soul.id, soul.name, soul.number, soul.kind, piece, soul.square, steps)


def _board(game: Game) -> BoardView:
    veves = [VeveView(square, square in game.burnt) for square in board.VEVES]
    souls = [_soul(soul) for soul in game.souls.values()]
    return BoardView(board.SIZE, board.ALTAR, board.GATES, veves, game.horses, souls)


def _is_own(viewer: Viewer, seat: str | None) -> bool:
    """Whether a secret of that seat, or with none of the GMs, is this viewer's."""
    return viewer.role == "owner" or (viewer.role == "gm" if seat is None else viewer.seat == seat)


def _pile(game: Game, viewer: Viewer) -> PileView:
    def slips(ids: Iterable[str]) -> list[Slip]:
        return [game.slips[slip] for slip in ids]

    return PileView(
        authors=[Authorship(None if author == terms.GM else author, count) for author, count in game.written.items()],
        sitting_out=game.sitting_out,
        written=[slip for slip in game.slips.values() if _is_own(viewer, slip.author)],
        drawn=slips(slip for seat, drawn in game.draws.items() if _is_own(viewer, seat) for slip in drawn),
        discard_count=game.discard_count,
        discards=slips(game.discards if viewer.sees_as_gm else game.met),
    )


def _ballot(game: Game, viewer: Viewer) -> BallotView | None:
    if (now := game.ballot) is None:
        return None
    seen = [voter for voter in now.voted if now.open or _is_own(viewer, game.characters[voter].seat)]
    return BallotView(now.open, now.voted, [state.Vote(voter, now.votes[voter]) for voter in seen])


def _round(game: Game) -> RoundView | None:
    if (now := game.round) is None:
        return None
    steps = [HorseSteps(character, left) for character, left in now.horse_steps.items() if character in game.characters]
    return RoundView(now.number, now.part, now.to_move, now.acting, steps, now.callers)


def _effort(game: Game, side: terms.Side) -> EffortView:
    now = game.the_scene.effort(side)
    modifiers = now.modifiers if game.the_scene.rolled else figures.modifiers(game, side)
    return EffortView(
        mood=now.mood,
        modifiers=modifiers,
        modifier=figures.total(modifiers),
        dice=now.dice,
        faces=now.faces,
        sixes=now.sixes,
        successes=now.successes,
        talents=now.talents,
        successes_left=figures.successes_left(game, side),
        finished=now.finished,
    )


def _scene(game: Game) -> SceneView | None:
    if (now := game.scene) is None:
        return None
    return SceneView(
        title=now.title,
        character=now.character,
        soul=now.soul,
        initiator=now.initiator,
        setting=now.setting,
        figure=now.figure,
        figure_number=game.known[now.figure.id].number if now.figure else None,
        mood_die=now.mood_die,
        introduction=now.introduction,
        player=_effort(game, "player"),
        gravedigger=_effort(game, "gravedigger"),
        last_narrator=now.last_narrator,
        blow=now.blow,
    )


def view(game: Game, viewer: Viewer) -> GameView:
    return GameView(
        options=game.options,
        phase=game.asked or "ended",
        session=game.hour,
        hours_passed=game.hours_passed,
        gambit=game.gambit,
        communal=game.communal,
        removed_dice=game.removed_dice,
        gravedigger=game.gravedigger,
        characters=[_character(character) for character in game.characters.values()],
        board=_board(game),
        pile=_pile(game, viewer),
        ballot=_ballot(game, viewer),
        round=_round(game),
        scene=_scene(game),
        task=game.task,
        call=game.call,
        ending=game.ending,
    )
