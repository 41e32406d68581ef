"""The games that this installation runs: Tablelog's own, and those of packages with a `tablelog.systems` entry point.

A game that cannot be served raises `SetupError`, with one line that names it.
"""

import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.systems import SYSTEMS
from tablelog_service.settings import SetupError
from tablelog_service.web.pictures import picture_files

GROUP = "tablelog.systems"
MAX_ID = 40
_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
RESERVED_IDS = ("archives", "campaigns", "openapi", "server", "systems", "webhooks")
"""Paths under `/v1/`, and the contract's own tag and file."""


class _Unusable(Exception):
    """What is wrong with a game, in words that need no traceback."""


def installed_systems() -> Mapping[str, Ruleset[Any]]:
    """By id, with Tablelog's own first."""
    return SYSTEMS | {ruleset.id: ruleset for _, ruleset in _outside_games()}


def servable_systems() -> Mapping[str, Ruleset[Any]]:
    """`installed_systems`, once they are known to fit in one contract. With a game from outside it takes seconds."""
    systems, outside = installed_systems(), _outside_games()
    if outside:
        from tablelog_service.contract.document import document  # Slow to import.

        try:
            document(systems)
        except Exception:
            so_far = dict(SYSTEMS)
            for point, ruleset in outside:
                so_far[ruleset.id] = ruleset
                with _blaming(point, "its types do not fit in the OpenAPI document"):
                    document(so_far)
            raise
    return systems


@cache
def _outside_games() -> list[tuple[EntryPoint, Ruleset[Any]]]:
    games, owners = [], dict.fromkeys(SYSTEMS, "Tablelog itself")
    for point in sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value)):
        with _blaming(point, "it cannot be imported"):
            ruleset = point.load()
        with _blaming(point, "its ruleset is not valid"):
            _check(ruleset, owners)
        games.append((point, ruleset))
        owners[ruleset.id] = _package_of(point)
    return games


def _check(ruleset: object, owners: Mapping[str, str]) -> None:
    if not isinstance(ruleset, Ruleset):
        raise _Unusable(f"its entry point must name a Ruleset, and names a {type(ruleset).__name__}")
    system = ruleset.id
    if not (isinstance(system, str) and _ID.fullmatch(system) and len(system) <= MAX_ID):
        raise _Unusable(f"its id {system!r} must be like 'my-game-2': lower case, and {MAX_ID} characters at most")
    if system in RESERVED_IDS:
        raise _Unusable(f"its id {system!r} is a word that the API uses")
    if system in owners:
        raise _Unusable(f"its id {system!r} is taken by {owners[system]}")
    if not ruleset.players:
        raise _Unusable("its range of players is empty")
    vocabulary_of(ruleset)
    if ruleset.picture and f"{system}.js" not in picture_files(ruleset):
        raise _Unusable(f"its picture, {system}.js, is not in {ruleset.picture}")


def _package_of(point: EntryPoint) -> str:
    return f"the package {point.dist.name} {point.dist.version}" if point.dist else point.module


@contextmanager
def _blaming(point: EntryPoint, problem: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, _Unusable) else f"{problem} ({_described(error, point)})"
        line = f"The game {point.name!r} of {_package_of(point)} cannot be used: {cause}. Correct it, or uninstall it."
        raise SetupError(" ".join(line.split())) from None


def _described(error: BaseException, point: EntryPoint) -> str:
    """With the last line of the game's own code that it passed through."""
    package = point.module.partition(".")[0]
    places = [
        f", at line {line} of {frame.f_code.co_filename}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] == package
    ]
    return f"{type(error).__name__}: {error}{places[-1] if places else ''}"
