"""Positions to start a test from, drawn as text and turned into the events that lead to them.

A drawing is any window on the board, under its files and beside its ranks. `A`, `B` and `C` are the characters of Ada,
Bram and Cleo, `1` to `3` are souls, `h` is a horse, `#` is the altar or a Vévé, and `*` marks a square that a test
expects to be legal. Whoever is not drawn stands far away.
"""

from tablelog_domain.games.erzulie import RULESET
from tablelog_domain.games.erzulie.data import board
from tablelog_domain.games.erzulie.model.characters import Memory, Sheet, Slip
from tablelog_domain.games.erzulie.model.options import Options
from tablelog_domain.games.erzulie.rules.creation.awakening import (
    CharacterKept,
    CharactersDealt,
    CharactersDiscarded,
    GravePlaced,
    GraveyardLaid,
)
from tablelog_domain.games.erzulie.rules.creation.characters import CharacterCreated
from tablelog_domain.games.erzulie.rules.gm.corrections import TrackSet
from tablelog_domain.games.erzulie.rules.hours import AnswerCall, CallHour, HourBegan, HourTurned
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.politics import Promotion, RanksAssigned, VoteOpened
from tablelog_domain.games.erzulie.rules.prompts import PromptOpened
from tablelog_domain.games.erzulie.rules.souls import MoveSoul, SoulRaised
from tablelog_domain.games.erzulie.rules.traversing.movement import HorseRidden, Move
from tablelog_domain.games.erzulie.rules.traversing.rounds import RoundStarted, SoulsStirred
from tablelog_domain.games.erzulie.rules.vignettes.rolls import CommitDice
from tablelog_domain.games.erzulie.rules.vignettes.scenes import Engage
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, Spec

ANAIS, BASILE, CORA, FIGURE = "anais", "basile", "cora", "figure"
D1, D2, D3 = SOUL_IDS = "d1", "d2", "d3"
JOY, REGRET, FIGURES_JOY, FIGURES_REGRET, NO_MOOD = 1, 2, 3, 4, 5


def sheet(name, gender="female", talents=("Singing", "Lying", "Sailing"), joy=JOY, regret=REGRET):
    return Sheet(name, gender, talents, Memory("Carnival", joy), Memory("Rum", regret))


SLIPS = {
    ANAIS: Slip(ANAIS, BRAM, sheet("Anais")),
    BASILE: Slip(BASILE, None, sheet("Basile", "male")),
    CORA: Slip(CORA, ADA, sheet("Cora")),
    FIGURE: Slip(FIGURE, ADA, sheet("Firmin", "male", ("Boxing", "boxing ", "Cooking"), FIGURES_JOY, FIGURES_REGRET)),
}
CAST = {"A": (ADA, ANAIS, "rook"), "B": (BRAM, BASILE, "knight"), "C": (CLEO, CORA, "bishop")}
FAR_AWAY = {"A": "l14", "B": "n13", "C": "m11", "1": "c16", "2": "e16", "3": "g16"}
FACE_TO_FACE = """
       d e
    4  A 1
"""


def marks(drawing):
    header, *rows = (line.split() for line in drawing.strip().splitlines() or [""])
    found = {file + rank: mark for rank, *row in rows for file, mark in zip(header, row, strict=True)}
    assert {square for square, mark in found.items() if mark == "#"} == board.SACRED & found.keys()
    return found


def squares(drawing, *wanted):
    return board.in_order(square for square, mark in marks(drawing).items() if mark in wanted)


def night(drawing="", players=2, ranks=None, souls=None, riders=(), tracks=(), round=2, **options):
    """Ada is to move. `tracks` are `(character, track, value)`, with None for the Gravedigger."""
    where = FAR_AWAY | {mark: square for square, mark in marks(drawing).items()}
    cast = dict(list(CAST.items())[:players])
    table = Spec(RULESET, Options(**options))
    table.given(CharactersDealt(tuple(seat for seat, _, _ in cast.values()), 0, 1))
    table.given([CharacterCreated(slip) for slip in SLIPS.values()], CharactersDiscarded((SLIPS[FIGURE],)))
    for mark, (seat, character, reserved) in cast.items():
        table.given(CharacterKept(seat, SLIPS[character], reserved, 0), GravePlaced(character, where[mark]))
    table.given(GraveyardLaid(tuple(squares(drawing, "h")), 1, players, 2 * players + 4), HourBegan(1, 0))
    for number, soul in enumerate(SOUL_IDS[:players], start=1):
        kind = (souls or {}).get(soul, "dark-soul")
        table.given(SoulRaised(soul, number, f"Soul {number}", kind, where[str(number)], 0))
    promoted = [Promotion(character, rank) for character, rank in (ranks or {ANAIS: "pawn"}).items()]
    table.given(RanksAssigned(promoted[0], tuple(promoted[1:])))
    table.given([HorseRidden(rider, table.game.characters[rider].square) for rider in riders])
    table.given([TrackSet(*track) for track in tracks])
    return table.given(RoundStarted(round, tuple(table.game.characters)), PromptOpened("p", "moving"))


def souls_to_move(drawing="", **position):
    table = night(drawing, **position)
    return table.given(SoulsStirred(tuple(table.game.souls)), PromptOpened("p", "moving-souls"))


def dice(character, active, exhausted=0):
    return [(character, "exhausted-dice", exhausted), (character, "active-dice", active)]


SPENT = dice(ANAIS, 0, 1)


def asks(table, phase):
    """The event with which the last command opened a prompt."""
    return PromptOpened(table.last_id("p"), phase)


def waiting(table):
    (prompt,) = table.prompts
    return table.view(None).phase, prompt.seats


def options_of(table, seat, command, field="square", nth=0):
    return [option.value for option in table.actions(seat, command)[nth].inputs[f"/{field}"].options]


def stay(table, seat=ADA):
    return table.play(seat, Move(table.prompt, table.game.character_of(seat).square))


def all_pass(table, *phases):
    while table.view(None).phase in phases:
        table.play(table.prompts[0].seats[0], Pass(table.prompt))
    return table


def engaged(initiator=ADA, **position):
    if initiator == ADA:
        table = stay(night(FACE_TO_FACE, **position))
        return table.play(ADA, Engage(table.prompt, D1))
    table = souls_to_move(FACE_TO_FACE, **position).play(KEEPER, MoveSoul("p", D1, "e4"))
    return table.play(KEEPER, Engage(table.prompt, ANAIS))


def set_up(mood=NO_MOOD, **position):
    """Anais and the first soul are in a vignette, and dice are to be committed."""
    return all_pass(engaged(**position).chance_gives(FIGURE, mood), "setting", "introducing")


def rolled(ada=(1,), keeper=(1,), **position):
    """Each side has rolled these faces. A rider's last is the horse's."""
    table = set_up(**position).chance_gives(*ada, *keeper)
    for seat, count in ((ADA, len(ada) - bool(position.get("riders"))), (KEEPER, len(keeper))):
        if count:
            table.play(seat, CommitDice(table.prompt, count))
    return table


def table_of(players):
    return Spec(RULESET, seats={KEEPER: "gm"} | {f"player{number}": "player" for number in range(players)})


def as_offered(table, until):
    """Whoever is awaited sends their first action as it stands."""
    while table.view(None).phase != until:
        seat = table.prompts[0].seats[0]
        table.play(seat, next(action.command for action in table.actions(seat) if action.kind == "awaited"))
    return table


def voting(openly=False, **position):
    table = night(players=3, **position)
    return table.given(HourTurned(1, False), HourBegan(2, 1), VoteOpened(openly), PromptOpened("p", "voting"))


def turned(table):
    table.play(ADA, CallHour())
    return table.play(BRAM, AnswerCall(table.prompt))
