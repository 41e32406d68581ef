"""Small helpers for the sentences that events and refusals are told in."""

import re
from collections.abc import Iterable
from typing import Protocol

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


class Names(Protocol):
    """What seats, characters and other named things are called, by id."""

    def __getitem__(self, thing: str, /) -> str: ...


def listed(items: Iterable[str], last: str = "and") -> str:
    words = list(items)
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"1 {one}" if count == 1 else f"{count} {many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def sentence(text: str) -> str:
    """Close a sentence that ends in a player's own words, unless they closed it."""
    text = text.rstrip()
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."


def capitalised(text: str) -> str:
    """For a sentence that starts with a name such as "the Witch King". A first word such as "iRobot" stays as it is."""
    return text[0].upper() + text[1:] if text[:1].islower() and text.split(maxsplit=1)[0].islower() else text


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)


def titled(slug: str) -> str:
    """`very-difficult` as a label: `Very difficult`."""
    return slug.replace("-", " ").replace("_", " ").capitalize()
