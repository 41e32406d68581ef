"""The command that runs the conformance suite on a game."""

import gc
import sys
import time
import traceback
from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from tablelog_domain.kernel.prose import counted
from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_domain.testing.assertions import NotApplicable, NothingToCheck
from tablelog_domain.testing.playthroughs import Subject
from tablelog_domain.testing.profile import Profile, profile_of
from tablelog_service.cli.systems import SystemChoice
from tablelog_service.cli.terminal import say
from tablelog_service.registry import servable_systems
from tablelog_service.settings import SetupError

if TYPE_CHECKING:
    from tablelog_domain.testing.conformance import Check

FRAMES = 3
"""How much of a crash's traceback is shown."""


def _chosen(names: tuple[str, ...]) -> list["Check"]:
    from tablelog_service.conformance import CHECKS  # Slow to import, and the other commands do without it.

    wanted = ",".join(names).replace(",", " ").split()
    groups = dict.fromkeys(each.name.partition(".")[0] for each in CHECKS)
    if unknown := set(wanted) - {*groups, *(each.name for each in CHECKS)}:
        raise SetupError(f"No check is called {min(unknown)!r}. Name one as it is printed, or {', '.join(groups)}.")
    return [each for each in CHECKS if not wanted or each.name in wanted or each.name.partition(".")[0] in wanted]


def _profile(ruleset: Ruleset[Any]) -> Profile:
    try:
        return profile_of(ruleset)
    except Exception as error:
        raise SetupError(f"The profile {ruleset.profile} cannot be used ({type(error).__name__}: {error}).") from None


def _explained(error: Exception) -> str:
    if isinstance(error, AssertionError) and error.args:
        return "\n".join([str(error), *getattr(error, "__notes__", ())])
    return "".join(traceback.format_exception(error, limit=-FRAMES)).strip()


@click.command()
@click.argument("system", metavar="SYSTEM", type=SystemChoice())
@click.option("--seed", default=0, type=click.IntRange(0), help="The same seed plays the same games.")
@click.option("--only", multiple=True, help="Only these checks, such as secrecy.views, or groups, such as secrecy.")
@click.option("--thorough", is_flag=True, help="Look at more of each game. It takes several times as long.")
def check(system: str, seed: int, only: tuple[str, ...], thorough: bool) -> None:
    """Run the conformance suite on a game. Exits with 1 if a check fails."""
    if sys.flags.optimize:
        raise SetupError("The checks are assertions, which Python leaves out under -O or PYTHONOPTIMIZE.")
    began, checks, ruleset = time.monotonic(), _chosen(only), servable_systems()[system]
    subject, width = Subject(ruleset, _profile(ruleset), seed, thorough), max(len(each.name) for each in checks)
    # The bots' games stay in memory, and the collector would walk them again and again.
    gc.set_threshold(50_000, 20, 20)
    verdicts, first_to_fail = Counter[str](), dict[str, str]()
    for each in checks:
        verdict, more = "ok", ""
        try:
            each.run(subject)
        except NotApplicable as reason:
            verdict, more = "skipped", f"\nIt does not apply, as {reason}."
        except NothingToCheck as reason:
            verdict, more = "unproven", f"\nIt found no fault, but {reason}."
        except Exception as error:
            cause = _explained(error)
            if (first := first_to_fail.setdefault(cause, each.name)) == each.name:
                again = f"tablelog check {system} --seed {seed} --only {each.name}" + " --thorough" * thorough
                verdict, more = "FAILED", f"\n{cause}\nTo see it again: {again}"
            else:
                verdict, more = "blocked", f"\nBy the failure of {first}."
        verdicts[verdict] += 1
        say(f"{verdict:<9} {each.name:<{width}}  {each.holds}{more}")
    counts = ", ".join(f"{count} {verdict.lower()}" for verdict, count in verdicts.items())
    took = f"{counted(len(checks), 'check')} with seed {seed} in {time.monotonic() - began:.0f} s"
    say(f"{ruleset.title} {'fails' if first_to_fail else 'passes'}. Of {took}: {counts}.")
    sys.exit(1 if first_to_fail else 0)
