"""What the fuzzer knows of a token: whose it is, and so what it may do and see."""

from dataclasses import dataclass
from typing import Literal

from tablelog_domain.kernel.seats import PUBLIC, Role, Viewer
from tablelog_service.fuzz.client import Json

NOBODY = "nobody"
"""No token, id or code is this."""
KINDS = ("owner", "gm", "player", "spectator", "read-only", "share")


@dataclass(frozen=True)
class Token:
    text: str
    seat: str | None
    """For a share, the seat whose eyes it has."""
    role: Role | Literal["owner"]
    read_only: bool = False
    share: Json | None = None
    """The reply that made it, if it is a share's."""

    @property
    def kind(self) -> str:
        return "share" if self.share else "read-only" if self.read_only else self.role

    @property
    def viewer(self) -> Viewer:
        if self.share:
            return Viewer(self.seat or PUBLIC.seat, self.role, self.share["whispers"])
        return Viewer(self.seat, self.role)

    def opens(self, method: str, callers: list[str], seat_in_path: str | None = None) -> bool:
        """Whether the contract lets its holder make a request. `callers` is the operation's `x-callers`."""
        if self.read_only and method.upper() != "GET":
            return False
        if self.share:
            return "seat" in callers
        if self.seat is None:
            return "owner" in callers
        if "gm" in callers:
            return self.role == "gm"
        return "seat" in callers and seat_in_path in (None, self.seat)

    def reaches(self, version: int) -> bool:
        return not (self.share and self.share["until"]) or version <= self.share["until"]
