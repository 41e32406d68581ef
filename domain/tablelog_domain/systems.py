"""The games that come with Tablelog. The service's `registry` adds those of other packages."""

from importlib import import_module
from typing import Any

from tablelog_domain.kernel.ruleset import Ruleset

_PACKAGES = [
    "cthulu",
    "mu",
    "in_nomine",
    "erzulie",
    "hellfrost",
]
_RULESETS: list[Ruleset[Any]] = [import_module(f"tablelog_domain.games.{package}").RULESET for package in _PACKAGES]
SYSTEMS = {ruleset.id: ruleset for ruleset in _RULESETS}
