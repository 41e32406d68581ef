"""Invitations and their codes. They are stored with the tokens, so a join's seat, token and use are one write."""

import secrets
import unicodedata
from datetime import datetime

from tablelog_domain.kernel.seats import Role
from tablelog_domain.kernel.table.invitations import InvitationId, Uses
from tablelog_domain.kernel.values import SeatId, Value
from tablelog_service.problems import InvitationEnded

# Crockford's base 32, which has no two characters that look alike.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
CODE_LENGTH = 16
"""80 bits, which is too many to find from a hash."""


def new_code() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(CODE_LENGTH // 4))


def normalized(code: str) -> str:
    """Without what a keyboard or a chat program may add to a code, or change in it."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", code))).upper().translate(_LOOKALIKES)


class Invitation(Value):
    """An invitation, without its code."""

    id: InvitationId
    role: Role
    """What those who join may do."""
    uses: Uses
    expires_at: datetime
    """When its code stops working, in UTC."""
    invited_by: SeatId | None
    """The GM who made it, or null for the owner."""
    used: int = 0
    """How many have joined with it."""

    def is_open(self, now: datetime) -> bool:
        return self.used < self.uses and now < self.expires_at

    def require_open(self, now: datetime) -> None:
        if not self.is_open(now):
            expired = f"expired at {self.expires_at:%Y-%m-%d %H:%M} UTC"
            cause = expired if self.used < self.uses else "is used up"
            raise InvitationEnded(f"That invitation {cause}. Ask for a new one.")
