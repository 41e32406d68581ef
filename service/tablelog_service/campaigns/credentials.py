"""A campaign's secrets that are not in its log: the dice's seed, and the hashes of its tokens."""

import hashlib
import secrets

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import Value


class Holder(Value):
    """Whom a token stands for."""

    viewer: Viewer
    read_only: bool = False


def digest(token: str) -> str:
    # A token is 256 random bits, so a fast hash is as good as a slow one.
    return hashlib.sha256(token.encode()).hexdigest()


def new_token() -> str:
    return f"tl_{secrets.token_urlsafe(32)}"


class Keyring(Value):
    seed: bytes
    holders: dict[str, Holder] = {}

    def granting(self, token: str, holder: Holder) -> "Keyring":
        """A new token ends the old one of its kind."""
        kept = {key: other for key, other in self.holders.items() if other != holder}
        return replace(self, holders=kept | {digest(token): holder})

    def without_seat(self, seat: str) -> "Keyring":
        return replace(
            self, holders={key: holder for key, holder in self.holders.items() if holder.viewer.seat != seat}
        )

    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()


read_keyring = msgspec.json.Decoder(Keyring).decode
