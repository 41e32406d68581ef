"""Every name that a campaign has given, since old and undone entries are still described."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import msgspec

from tablelog_domain.kernel.values import Value

PAGE = 512


class Renaming(Value):
    version: int
    thing: str
    former: str
    name: str


class NameBook(Value):
    """It grows with history, so full pages stay packed until a name is looked for in them."""

    newest: dict[str, str] = {}
    pages: tuple[bytes, ...] = ()
    renamings: tuple[Renaming, ...] = ()
    """Those that a rewind can take back or restore, oldest first."""

    def __getitem__(self, thing: str) -> str:
        if thing in self.newest:
            return self.newest[thing]
        for names in map(_unpacked, reversed(self.pages)):
            if thing in names:
                return names[thing]
        raise KeyError(thing)

    def adding(self, named: Iterable[tuple[str, str]]) -> "NameBook":
        return self._with(dict(named), self.renamings)

    def renaming(self, version: int, named: Iterable[tuple[str, str]]) -> "NameBook":
        changed = {thing: name for thing, name in named if name != self[thing]}
        new = [Renaming(version, thing, self[thing], name) for thing, name in changed.items()]
        return self._with(changed, (*self.renamings, *new))

    def rewound(self, is_undone: Callable[[int], bool], is_restored: Callable[[int], bool]) -> "NameBook":
        """Each test takes an entry's version."""
        names = {each.thing: each.former for each in reversed(self.renamings) if is_undone(each.version)}
        names |= {each.thing: each.name for each in self.renamings if is_restored(each.version)}
        return self._with(names, self.renamings) if names else self

    def _with(self, names: dict[str, str], renamings: tuple[Renaming, ...]) -> "NameBook":
        newest = self.newest | names
        if len(newest) < PAGE:
            return NameBook(newest, self.pages, renamings)
        return NameBook({}, (*self.pages, msgspec.msgpack.encode(newest)), renamings)

    def every(self) -> dict[str, str]:
        return {thing: name for names in (*map(_unpacked, self.pages), self.newest) for thing, name in names.items()}


@lru_cache(maxsize=256)
def _unpacked(page: bytes) -> dict[str, str]:
    return msgspec.msgpack.decode(page, type=dict[str, str])
