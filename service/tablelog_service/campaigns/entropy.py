"""The system's randomness, fetched in bulk: each call for it lets go of the interpreter, and then waits for it."""

import os

_BYTES = 48
_AT_ONCE = 64
_unused: list[bytes] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unused.clear)


def fresh_entropy() -> bytes:
    """Enough for a salt and a seed, and never the same twice, on any thread."""
    try:
        return _unused.pop()
    except IndexError:
        block = os.urandom(_BYTES * _AT_ONCE)
        _unused.extend([block[start : start + _BYTES] for start in range(_BYTES, len(block), _BYTES)])
        return block[:_BYTES]
