"""A campaign's secrets that are not in its log: the dice's seed, and the hashes of its tokens."""

import base64
import hashlib
import secrets

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import Value


class Grant(Value):
    """Whom a token stands for."""

    viewer: Viewer
    read_only: bool = False


def digest(token: str) -> str:
    # A token is 256 random bits, so a fast hash is as good as a slow one.
    return hashlib.sha256(token.encode()).hexdigest()


def token_from(secret: bytes) -> str:
    return "tl_" + base64.urlsafe_b64encode(secret).decode().rstrip("=")


def new_token() -> str:
    return token_from(secrets.token_bytes(32))


class Credentials(Value):
    seed: bytes
    grants: dict[str, Grant] = msgspec.field(default_factory=dict, name="holders")

    def with_token(self, token: str, grant: Grant) -> "Credentials":
        """A new token ends the old one of its kind."""
        kept = {key: other for key, other in self.grants.items() if other != grant}
        return replace(self, grants=kept | {digest(token): grant})

    def without_seat(self, seat: str) -> "Credentials":
        return replace(self, grants={key: grant for key, grant in self.grants.items() if grant.viewer.seat != seat})

    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()


decode_credentials = msgspec.json.Decoder(Credentials).decode
