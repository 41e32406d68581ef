"""The stamp on a game's snapshots: a digest of all the code that could change what its logs fold to.

So a release that changes only rules, views, sentences or other games keeps the snapshots. The code is found by
following names from the fold and the game's events. A method counts if any code that counts uses its name, whatever
the class, which errs towards discarding.
"""

import hashlib
import sys
import typing
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType, MemberDescriptorType, ModuleType, UnionType
from typing import Any

import msgspec

import tablelog_domain
from tablelog_domain.kernel.engine import folding
from tablelog_domain.kernel.engine.entry import Entry
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset

_PACKING = "zlib of msgpack"
_OURS = f"{tablelog_domain.__name__}."
_UNORDERED = typing.Union, UnionType, typing.Literal
_TAG = "tag", "tag_field", "array_like", "omit_defaults", "forbid_unknown_fields"
_ANNOTATIONS = {"__annotate__", "__annotate_func__"}
"""From Python 3.14 on, a function that makes a class's annotations. No fold calls it."""


@cache
def stamp(ruleset: Ruleset[Any]) -> str:
    digest = hashlib.sha256(f"{_PACKING} {sys.implementation.cache_tag} {msgspec.__version__}".encode())
    digest.update(repr(sorted(FoldingCode(ruleset).descriptions)).encode())
    for source in _sources_if_outside(ruleset):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def _sources_if_outside(ruleset: Ruleset[Any]) -> Iterator[Path]:
    """A game from another package may fold in ways that names do not show. All its source counts, and the domain's."""
    packages = {kind.__module__.partition(".")[0] for kind in (ruleset.state_type, *vocabulary_of(ruleset).events)}
    for name in sorted(packages) if packages != {tablelog_domain.__name__} else ():
        package = sys.modules[name]
        if not hasattr(package, "__path__"):
            yield Path(str(package.__file__))
        for folder in getattr(package, "__path__", ()):
            yield from sorted(Path(folder).rglob("*.py"))


class FoldingCode:
    """Describes each function, class and member that folding can reach."""

    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self.descriptions: list[str] = []
        self.functions: list[FunctionType] = []
        self._names = {"__init__", "__post_init__"}
        self._seen: set[object] = set()
        self._members: list[tuple[str, str, object]] = []
        """Those of the classes and modules found so far whose names no code has used yet."""
        roots = folding.state_at, Entry, ruleset.initial, ruleset.state_type, ruleset.options_type
        self.descriptions.append(self._describe((roots, frozenset(vocabulary_of(ruleset).events))))
        while used := [member for member in self._members if member[1] in self._names]:
            self._members = [member for member in self._members if member[1] not in self._names]
            for owner, name, value in used:
                self.descriptions.append(f"{owner}.{name} = {self._describe(value)}")

    def _describe(self, value: Any) -> str:
        """The same in every process. A definition of ours is described apart, and named here."""
        match value:
            case ModuleType() | type() | FunctionType():
                return self._definition(value)
            case _ if origin := typing.get_origin(value):
                arguments = typing.get_args(value)[: 1 if origin is typing.Annotated else None]
                # Equal unions are cached, so their order depends on which was imported first.
                return self._each((origin, frozenset(arguments) if origin in _UNORDERED else arguments))
            case property():
                return self._describe(value.fget)
            case cached_property():
                return self._describe(value.func)
            case _ if hasattr(value, "__wrapped__"):
                return self._each((type(value), value.__wrapped__))
            case CodeType():
                self._names.update(value.co_names, (each for each in value.co_consts if isinstance(each, str)))
                shape = value.co_argcount, value.co_kwonlyargcount, value.co_flags, value.co_varnames, value.co_names
                return repr((shape, value.co_code, value.co_exceptiontable)) + self._each(value.co_consts)
            case msgspec.Struct():
                return self._each((type(value), *msgspec.structs.astuple(value)))
            case Enum():
                return self._each((type(value), value.name, value.value))
            case Mapping():
                return "dict" + self._each(value.items())
            case set() | frozenset():
                return repr(sorted(map(self._describe, value)))
            case tuple() | list():
                return self._each((type(value), *value))
        return repr(value)

    def _each(self, values: Iterable[object]) -> str:
        return f"({', '.join(map(self._describe, values))})"

    def _definition(self, value: ModuleType | type | FunctionType) -> str:
        name = value.__name__ if isinstance(value, ModuleType) else f"{value.__module__}.{value.__qualname__}"
        if name.startswith(_OURS) and isinstance(value, FunctionType) and "<" in name:
            return self._function(value)  # Lambdas and closures share their names.
        if name.startswith(_OURS) and value not in self._seen:
            self._seen.add(value)
            if isinstance(value, FunctionType):
                self.descriptions.append(f"{name}: {self._function(value)}")
            else:
                self._members += [(name, *each) for each in vars(value).items() if not _is_field(each[1])]
            if isinstance(value, type):
                self.descriptions.append(f"{name}: {self._class(value)}")
        return name

    def _function(self, function: FunctionType) -> str:
        self.functions.append(function)
        code = function.__code__
        if function.__doc__:
            code = code.replace(co_consts=("", *code.co_consts[1:]))
        read = {name: function.__globals__[name] for name in _names_in(code) if name in function.__globals__}
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        return self._each((code, function.__defaults__, function.__kwdefaults__, read, enclosed))

    def _class(self, kind: type) -> str:
        # Operators call these without naming them.
        special = {name for name, member in vars(kind).items() if name[:2] == "__" and _is_ours(member)}
        self._names.update(special - _ANNOTATIONS)
        if not issubclass(kind, msgspec.Struct):
            return self._each(kind.__bases__)
        tag = [getattr(kind.__struct_config__, name) for name in _TAG]
        fields = [(f.encode_name, f.type, f.default, f.default_factory) for f in msgspec.structs.fields(kind)]
        return self._each((kind.__bases__, tag, fields))


def _is_field(member: object) -> bool:
    return isinstance(member, MemberDescriptorType)


def _is_ours(member: object) -> bool:
    return isinstance(member, FunctionType) and member.__module__.startswith(_OURS)


def _names_in(code: CodeType) -> list[str]:
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _names_in(each))
    return [*code.co_names, *inner]
