"""Lets a retry get the same tokens again, although no token is stored.

A token is an HMAC of two things. The caller's credential, Idempotency-Key and body are only in the request, and a
random salt is only in the database, for ten minutes. Attempts with one key agree on the salt by claiming the key. Their
entry's `retry_key` follows from the salt, so only one of them can land.
"""

import hashlib
import hmac
import secrets

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.values import Value
from tablelog_service.campaigns.credentials import decode_credentials, digest, token_from
from tablelog_service.problems import KeyReused
from tablelog_service.store.retries import Claim, Retries


class ClaimLost(Exception):
    """Another attempt with the same key got there first."""


class Attempt(Value):
    """One try at a request that gives out tokens."""

    key: bytes | None = None
    """The caller's credential, the path and the Idempotency-Key. None if the request cannot be retried."""
    body: bytes = b""
    salt: str = msgspec.field(default_factory=secrets.token_hex)

    @property
    def id(self) -> str:
        assert self.key
        return hashlib.sha256(self.key).hexdigest()

    @property
    def retry_key(self) -> str | None:
        return digest(self.salt)[:32] if self.key else None

    def token(self, seat: str | None = None) -> str:
        """`seat` tells several tokens of one request apart."""
        return token_from(hmac.digest(self.salt.encode(), msgspec.json.encode((self.key, self.body, seat)), "sha256"))

    def claim(self, retries: Retries, campaign: str) -> "Attempt":
        """Gives the attempt with the salt that holds. It blocks: call it on a thread."""
        if self.retry_key is None:
            return self
        claim = retries.claim(self.id, campaign, self.salt, self.retry_key)
        if claim is None:
            raise ClaimLost
        if claim.salt != self.salt and claim.entry is None:
            retries.renew(self.id)  # An attempt that was refused does not start the ten minutes.
        return replace(self, salt=claim.salt)

    def repeating(self, claim: Claim) -> "Attempt":
        """The attempt that landed under a claim. Another body would have led to other tokens."""
        first = replace(self, salt=claim.salt)
        if claim.credentials is None or digest(first.token()) not in decode_credentials(claim.credentials).grants:
            raise KeyReused("That Idempotency-Key was used here with another body. Give each request a new key.")
        return first
