"""The files of release dc68d7d that the tests need, byte for byte, so that a checkout with no history has them too.

They were packed with `git archive dc68d7d PATH... | xz`.
"""

import tarfile
from functools import cache
from pathlib import Path

COMMIT = "dc68d7d"
PACKED = Path(__file__).with_name("files.tar.xz")
SHA256 = "bb47fd793b324b0a29746c21566cbf50013f11505482c9b7d26f2a1cbcd1bc9a"


@cache
def released_files():
    """Their bytes, by path."""
    with tarfile.open(PACKED) as packed:
        return {member.name: packed.extractfile(member).read() for member in packed if member.isfile()}


def released_text(path):
    return released_files()[path].decode()
