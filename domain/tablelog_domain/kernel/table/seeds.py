"""The commitment to the dice, and its opening."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.kernel.chance import commitment_to
from tablelog_domain.kernel.engine import spans
from tablelog_domain.kernel.engine.campaign import Table
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.table.base import TableEvent
from tablelog_domain.kernel.table.context import TableTurn

Hex32 = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]


class DiceCommitted(TableEvent, PublicEvent, tag="dice-committed"):
    """The server binds itself to a secret seed, from which every later draw follows."""

    commitment: Hex32
    """The seed's SHA-256, in hex."""

    def apply(self, table: Table) -> Table:
        return replace(table, commitment=self.commitment, committed_at=table.version)

    def describe(self, names: Names) -> str:
        return "The dice are sealed under a new seed."


class DiceRevealed(TableEvent, PublicEvent, tag="dice-revealed"):
    """The seed is published, so that every draw made under it can be checked."""

    seed: Hex32
    """The seed's 32 bytes, in hex."""

    def apply(self, table: Table) -> Table:
        return replace(
            table,
            revealed=spans.merged((*table.revealed, (table.committed_at, table.version))),
            proposals=tuple(proposal for proposal in table.proposals if proposal.kind != "reveal-dice"),
        )

    def describe(self, names: Names) -> str:
        return "The seed is revealed: anyone can now check the draws made under it."


def commit(turn: TableTurn, seed: bytes) -> Events:
    turn.seed = seed
    yield DiceCommitted(commitment_to(seed))


def reveal(turn: TableTurn) -> Events:
    yield DiceRevealed(turn.seed.hex())
    yield from commit(turn, turn.next_seed())
