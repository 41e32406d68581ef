"""A campaign's secrets that are not in its log: the dice's seed, and the hashes of its tokens and invitations."""

import base64
import hashlib
import secrets
from datetime import datetime

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.refusals import TooMany
from tablelog_domain.kernel.seats import Seat, Viewer, viewer_of
from tablelog_domain.kernel.values import Value, put, without
from tablelog_service.campaigns.invitations import Invitation, normalized
from tablelog_service.problems import WrongCode

MAX_OPEN_INVITATIONS = 128
ENDED_INVITATIONS_KEPT = 16
"""So that a latecomer is told that the code has expired or is used up, and not that it is wrong."""


class Grant(Value):
    """Whom a token stands for."""

    viewer: Viewer
    read_only: bool = False


def digest(token: str) -> str:
    # A token is 256 random bits, so a fast hash is as good as a slow one.
    return hashlib.sha256(token.encode()).hexdigest()


def _code_digest(code: str) -> str:
    return digest(normalized(code))


def token_from(secret: bytes) -> str:
    return "tl_" + base64.urlsafe_b64encode(secret).decode().rstrip("=")


def new_token() -> str:
    return token_from(secrets.token_bytes(32))


def new_share_token() -> str:
    """It begins differently, so that a client does not mistake it for a seat's or the owner's."""
    return f"share_{new_token()}"


class Credentials(Value, omit_defaults=True):
    seed: bytes
    grants: dict[str, Grant] = msgspec.field(default_factory=dict, name="holders")
    invitations: dict[str, Invitation] = {}
    """By their codes' hashes, oldest first."""

    def with_token(self, token: str, grant: Grant) -> "Credentials":
        """A new token ends the old one of its kind."""
        kept = {key: other for key, other in self.grants.items() if other != grant}
        return replace(self, grants=kept | {digest(token): grant})

    def following(self, seat: Seat) -> "Credentials":
        """After a seat has left or changed its role. One that is no longer a GM must not keep a way back in."""
        grants = {
            key: replace(grant, viewer=viewer_of(seat)) if grant.viewer.seat == seat.id else grant
            for key, grant in self.grants.items()
            if not (seat.removed and grant.viewer.seat == seat.id)
        }
        may_invite = seat.role == "gm" and not seat.removed
        invitations = {key: each for key, each in self.invitations.items() if may_invite or each.invited_by != seat.id}
        return replace(self, grants=grants, invitations=invitations)

    def invitation(self, code: str) -> Invitation:
        if found := self.invitations.get(_code_digest(code)):
            return found
        raise WrongCode

    def with_invitation(self, code: str, invitation: Invitation, now: datetime) -> "Credentials":
        ended = [key for key, each in self.invitations.items() if not each.is_open(now)]
        if len(self.invitations) - len(ended) >= MAX_OPEN_INVITATIONS:
            raise TooMany(f"A campaign has at most {MAX_OPEN_INVITATIONS} open invitations. Withdraw one first.")
        kept = without(self.invitations, *ended[:-ENDED_INVITATIONS_KEPT])
        return replace(self, invitations=put(kept, _code_digest(code), invitation))

    def using_invitation(self, code: str, now: datetime) -> "Credentials":
        found = self.invitation(code)
        found.require_open(now)
        return replace(self, invitations=put(self.invitations, _code_digest(code), replace(found, used=found.used + 1)))

    def without_invitation(self, invitation: str) -> "Credentials":
        return replace(self, invitations={key: each for key, each in self.invitations.items() if each.id != invitation})

    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()


decode_credentials = msgspec.json.Decoder(Credentials).decode
