"""Reducers only record: nothing that an `apply` can reach is a rule, or a rule's table or number.

So a corrected rule cannot change what a stored campaign was. A rule is known by where it lives: in a part of the game's
package that `RULES` names. What old events left out is worked out in `legacy`, which is not looked into. A rule that is
written out in an `apply`, with its numbers, cannot be told from copying.
"""

import dis
import inspect
import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType

from tablelog_domain.kernel.events import Event
from tablelog_domain.testing.assertions import assert_none
from tablelog_domain.testing.playthroughs import Subject

RULES = ("rules", "data", "view", "tracks")
_OUR_GAMES = "tablelog_domain.games."


def _part_of(thing: object, package: str) -> str | None:
    """Such as `model` or `rules`, or None for what the game does not define."""
    module = f"{getattr(thing, '__module__', '')}."
    return module.removeprefix(f"{package}.").partition(".")[0] if module.startswith(f"{package}.") else None


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _reads(function: FunctionType) -> tuple[list[tuple[str, object, str]], set[str]]:
    """The globals that a function reads, as name, value and home; and the names of the attributes that it reads."""
    found, attributes = list[tuple[str, object, str]](), set[str]()
    for code in _codes(function.__code__):
        for this, following in pairwise(dis.get_instructions(code)):
            if this.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                attributes.add(this.argval)
            elif this.opname == "LOAD_GLOBAL" and this.argval in function.__globals__:
                value = function.__globals__[this.argval]
                if isinstance(value, ModuleType):
                    found.append((following.argval, getattr(value, str(following.argval), value), value.__name__))
                else:
                    found.append((this.argval, value, function.__module__))
    return found, attributes


def _functions_of(kind: type, name: str) -> list[FunctionType]:
    member = inspect.getattr_static(kind, name, None)
    member = getattr(member, "fget", None) or getattr(member, "func", None) or getattr(member, "__func__", member)
    return [member] if isinstance(member, FunctionType) else []


def _model_classes(package: str) -> set[type]:
    """The game's classes that its state can be made of."""
    modules = [module for name, module in list(sys.modules.items()) if f"{name}.".startswith(f"{package}.")]
    kinds = {kind for module in modules for kind in vars(module).values() if isinstance(kind, type)}
    return {kind for kind in kinds if _part_of(kind, package) not in (None, *RULES) and not issubclass(kind, Event)}


def rules_reached(event: type[Event], package: str, model: Iterable[type] = ()) -> list[str]:
    """A method is matched by name alone, in the event and every class of the model, which errs on the safe side."""
    reached, seen, pending = [], set(), _functions_of(event, "apply")
    while pending:
        function = pending.pop()
        if function in seen or _part_of(function, package) in (None, "legacy"):
            continue
        seen.add(function)
        found, attributes = _reads(function)
        pending += [each for kind in (event, *model) for name in attributes for each in _functions_of(kind, name)]
        for name, value, home in found:
            if isinstance(value, type | str) or home.endswith(".legacy"):
                continue
            if not callable(value) or _part_of(value, package) in RULES:
                reached.append(f"{function.__qualname__} reads {name}")
            elif isinstance(called := inspect.unwrap(value), FunctionType):
                pending.append(called)
    return reached


def check_only_record(subject: Subject) -> None:
    """No event's `apply` reaches a rule, a table or a constant."""
    module = subject.ruleset.state_type.__module__
    package = ".".join(module.split(".")[: 3 if module.startswith(_OUR_GAMES) else 1])
    model = _model_classes(package)
    reached = {each for event in subject.ruleset.events for each in rules_reached(event, package, model)}
    assert_none(sorted(reached), "Let the rule decide, and put its outcome in the event")
