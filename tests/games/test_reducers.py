"""Reducers only record: nothing that an `apply` can reach is a rule, or a rule's table or number.

So a corrected rule cannot change what a stored campaign was. What old events left out is worked out in `legacy.py`,
which import-linter keeps from the rules and the data.
"""

import dis
import inspect
import sys
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType

from tablelog_domain.kernel.events import PublicEvent

GAMES = "tablelog_domain.games."


def part_of(thing):
    """`model`, `rules`, `data` or `legacy`, or None for what no game defines."""
    module = thing.__module__ or ""
    return module.split(".")[3] if module.startswith(GAMES) else None


def codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def reads(function):
    """The globals that a function reads, as name, value and home; and the names of the attributes that it reads."""
    found, attributes = [], set()
    for code in codes(function.__code__):
        for this, following in pairwise(dis.get_instructions(code)):
            if this.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                attributes.add(this.argval)
            elif this.opname == "LOAD_GLOBAL" and this.argval in function.__globals__:
                value = function.__globals__[this.argval]
                if isinstance(value, ModuleType):
                    found.append((following.argval, getattr(value, following.argval), value.__name__))
                else:
                    found.append((this.argval, value, function.__module__))
    return found, attributes


def functions_of(kind, name):
    member = inspect.getattr_static(kind, name, None)
    member = getattr(member, "fget", None) or getattr(member, "func", None) or getattr(member, "__func__", member)
    return [member] if isinstance(member, FunctionType) else []


def model_classes(package):
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{package}.model")]
    return {kind for module in modules for kind in vars(module).values() if isinstance(kind, type) and part_of(kind)}


def rules_reached(event, model):
    """A method is matched by name alone, in the event and every class of the model, which errs on the safe side."""
    reached, seen, pending = [], set(), functions_of(event, "apply")
    while pending:
        function = pending.pop()
        if (
            function in seen
            or part_of(function) == "legacy"
            or function.__module__.startswith("tablelog_domain.kernel")
        ):
            continue
        seen.add(function)
        found, attributes = reads(function)
        pending += [each for kind in (event, *model) for name in attributes for each in functions_of(kind, name)]
        for name, value, home in found:
            if isinstance(value, type | str) or home.endswith(".legacy"):
                continue
            if not callable(value) or part_of(value) not in (None, "model", "legacy"):
                reached.append(f"{function.__qualname__} reads {name}")
            elif part_of(value):
                pending.append(inspect.unwrap(value))
    return reached


def test_no_reducer_reaches_a_rule_or_a_table(ruleset):
    model = model_classes(".".join(ruleset.state_type.__module__.split(".")[:3]))
    assert sorted({each for event in ruleset.events for each in rules_reached(event, model)}) == []


RECOVERY = {"stunned": 1}


def test_a_reducer_that_reads_a_table_through_a_method_is_caught():
    class Rested(PublicEvent):
        def apply(self, game):
            return self.healed(game)

        def healed(self, game):
            return [RECOVERY[condition] for condition in game]

    assert [each.rpartition(".")[2] for each in rules_reached(Rested, ())] == ["healed reads RECOVERY"]
