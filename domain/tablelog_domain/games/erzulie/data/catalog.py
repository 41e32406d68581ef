"""The catalog that is served to frontends."""

from tablelog_domain.games.erzulie.data.board import ALTAR, GATES, SIZE, VEVES
from tablelog_domain.games.erzulie.data.boons import BOONS, BoonEntry
from tablelog_domain.games.erzulie.data.ranks import PIECES, RANKS, PieceEntry, RankEntry
from tablelog_domain.games.erzulie.data.soul_kinds import SOULS, SoulEntry
from tablelog_domain.games.erzulie.model.options import Options
from tablelog_domain.games.erzulie.model.terms import HEALTH, OUT, Health, Square
from tablelog_domain.kernel.house_rules import HouseRule, house_rules_of
from tablelog_domain.kernel.prose import titled
from tablelog_domain.kernel.values import Name, Value


class HealthEntry(Value):
    """A health state."""

    id: Health
    name: Name
    wounds: int
    """How many wounds lead to it."""
    modifier: int | None
    """What it adds to each die, or null for one who rolls none."""


class BoardEntry(Value):
    """What never moves."""

    size: int
    """How many squares long each side is."""
    altar: tuple[Square, ...]
    """The Asagwe Altar. The players lose if a soul enters it."""
    veves: tuple[Square, ...]
    """The corners, where dice can be recovered."""
    gates: tuple[Square, ...]
    """Where souls come in."""


class Catalog(Value):
    """What a frontend needs to explain The Gambit of Erzulie Ga-Rouge."""

    board: BoardEntry
    pieces: tuple[PieceEntry, ...]
    """The six ways of moving."""
    ranks: tuple[RankEntry, ...]
    """The nine ranks of a character."""
    souls: tuple[SoulEntry, ...]
    """The kinds of soul."""
    boons: tuple[BoonEntry, ...]
    """What a natural 6 can buy."""
    health: tuple[HealthEntry, ...]
    """The health states, from best to worst."""
    options: tuple[HouseRule, ...]
    """The house rules."""


CATALOG = Catalog(
    BoardEntry(SIZE, ALTAR, VEVES, GATES),
    PIECES,
    tuple(RANKS.values()),
    tuple(SOULS.values()),
    tuple(BOONS.values()),
    tuple(HealthEntry(state, titled(state), n, -n if n < OUT else None) for n, state in enumerate(HEALTH)),
    house_rules_of(Options),
)
