"""For testing a game: given/when/then, and the profile that tunes the conformance suite's bots. It needs no pytest."""

from tablelog_domain.testing.profile import Profile
from tablelog_domain.testing.spec import ADA, BRAM, CLEO, KEEPER, SEATS, WATCHER, Spec

__all__ = ["ADA", "BRAM", "CLEO", "KEEPER", "SEATS", "WATCHER", "Profile", "Spec"]
