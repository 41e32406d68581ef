"""The game's fixed words and figures."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablelog_domain.kernel.values import CharacterId, Id

PLAYERS = range(2, 9)
SLIPS_EACH = 3
HOURS = 6
SIDES = 6
SUCCESS = 4
"""The least that a die must come to."""
HORSES_EACH = 2
HORSE_STEPS = 2
MAX_GAMBIT = 99
MAX_DICE = 4 * PLAYERS[-1] + 4
GM = "gm"

SquareName = Annotated[str, Meta(min_length=2, max_length=3, pattern=r"^[a-p](1[0-6]|[1-9])$")]
Square = Annotated[SquareName, Meta(description="A square: its file, `a` to `p`, then its rank, `1` to `16`.")]
SoulId = Annotated[Id, Meta(description="A soul's id.")]
Holder = Annotated[CharacterId | None, Meta(description="Whose dice: a character's id, or null for the Gravedigger.")]
Face = Annotated[int, Meta(ge=1, le=SIDES, description="A face of a six-sided die.")]

Gender = Annotated[
    Literal["female", "male"], Meta(description="Decides whether the character leads as a Queen or as a King.")
]
Piece = Annotated[
    Literal["pawn", "rook", "knight", "bishop", "queen", "king"], Meta(description="The chess piece that it moves as.")
]
ReservedName = Literal["rook", "knight", "bishop"]
Reserved = Annotated[ReservedName, Meta(description="The piece that a character becomes when it is voted a hounsis.")]
RESERVED: tuple[Reserved, ...] = get_args(ReservedName)

# fmt: off
Rank = Annotated[Literal[
    "pawn", "king", "kings-rook", "kings-knight", "kings-bishop",
    "queen", "queens-rook", "queens-knight", "queens-bishop",
], Meta(description="One of the catalog's ranks, which gives a character its move and its power for an hour.")]

SoulKind = Annotated[Literal[
    "dark-soul", "vengeful-rook", "vengeful-knight", "vengeful-bishop", "bokor-king", "bokor-queen",
], Meta(description="One of the catalog's kinds of soul.")]

Step = Literal[
    "writing", "keeping", "placing", "raising", "voting",
    "moving", "acting", "moving-souls", "attacking", "moving-horses",
    "setting", "introducing", "committing", "using-sixes", "narrating", "defending",
    "calling", "recovering",
]
# fmt: on

HealthName = Literal["healthy", "battered", "bruised", "bloodied", "out"]
Health = Annotated[HealthName, Meta(description="One of the catalog's health states.")]
HEALTH: tuple[Health, ...] = get_args(HealthName)
"""By the number of wounds."""
BLOODIED, OUT = HEALTH.index("bloodied"), HEALTH.index("out")
Condition = Annotated[Literal["out"], Meta(description="`out`: off the board until the hour turns.")]

Side = Annotated[Literal["player", "gravedigger"], Meta(description="One of the two sides of a vignette.")]
BOTH_SIDES: tuple[Side, Side] = ("player", "gravedigger")
Mood = Annotated[Literal["joy", "regret"], Meta(description="`joy` adds 1 to each die, and `regret` takes 1 away.")]
Boon = Annotated[
    Literal["extra-success", "restore-die", "draw-die", "strip-die", "remove-die"],
    Meta(description="One of the catalog's boons: what a natural 6 buys."),
]
Aim = Annotated[
    Literal["story", "harm", "dice"],
    Meta(description="What a success is spent on: the `story` alone, `harm` to the opponent, or an attack on `dice`."),
]


def other(side: Side) -> Side:
    return "gravedigger" if side == "player" else "player"


def dice_for(players: int) -> int:
    """Four for each player, and four for the Gravedigger."""
    return 4 * players + 4


def if_character(piece: str | None) -> tuple[str, ...]:
    """A character's id starts with `c`, and a soul's with `d`."""
    return (piece,) if piece and piece.startswith("c") else ()
