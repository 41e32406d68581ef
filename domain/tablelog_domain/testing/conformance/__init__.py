"""What every game must hold to. `tablelog check` runs these, and those of the service's own `conformance`.

A check is a function `check_…(subject)` that asserts. The first line of its docstring says what it holds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType

from tablelog_domain.testing.conformance import (
    actions,
    forgeries,
    hints,
    pace,
    reducers,
    replay,
    roles,
    secrecy,
    sharing,
    sheets,
)
from tablelog_domain.testing.playthroughs import Subject


@dataclass(frozen=True)
class Check:
    name: str
    """Such as `secrecy.views`."""
    holds: str
    run: Callable[[Subject], None]


def checks_in(*modules: ModuleType) -> list[Check]:
    return [
        Check(
            f"{module.__name__.rpartition('.')[2]}.{name.removeprefix('check_').replace('_', '-')}",
            (function.__doc__ or "").partition("\n")[0],
            function,
        )
        for module in modules
        for name, function in vars(module).items()
        if name.startswith("check_")
    ]


CHECKS = checks_in(reducers, actions, hints, replay, secrecy, pace, roles, sharing, sheets, forgeries)
