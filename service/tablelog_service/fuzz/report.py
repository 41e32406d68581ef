"""What a run found, and how deep it got."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tablelog_service.fuzz.reproduction import Reproduction
from tablelog_service.fuzz.tokens import KINDS


@dataclass(frozen=True)
class Fault:
    operation: str
    title: str
    detail: str
    reproduction: Reproduction | None
    """None if no request was sent, as when Schemathesis cannot read the contract."""

    @property
    def headline(self) -> str:
        return f"{self.operation}: {self.title}"

    def __str__(self) -> str:
        lines = [self.headline, self.detail, *(self.reproduction.described() if self.reproduction else ())]
        return "\n".join(filter(None, lines))


@dataclass
class Report:
    system: str
    operations: set[str]
    commands: set[str]
    """The types that must be accepted."""
    excused: dict[str, str] = field(default_factory=dict)
    """The operations that cannot answer 2xx on this server, each with the reason."""
    faults: dict[str, Fault] = field(default_factory=dict)
    """By headline."""
    requests: Counter[str] = field(default_factory=Counter)
    """By phase."""
    statuses: Counter[int] = field(default_factory=Counter)
    answered: set[str] = field(default_factory=set)
    served: set[str] = field(default_factory=set)
    """The kinds of token that got a 2xx."""
    accepted: Counter[str] = field(default_factory=Counter)
    """By command type."""
    mutants_accepted: int = 0
    codes: set[str] = field(default_factory=set)
    links_followed: int = 0
    """With a 2xx at their end."""
    stopped_early: bool = False

    def gaps(self) -> list[str]:
        """Where the run did not get. Without this, one that never got past 401 would pass."""
        if self.stopped_early:
            return []
        unanswered = self.operations - self.answered - set(self.excused)
        return [
            *(f"{operation} never answered 2xx" for operation in sorted(unanswered)),
            *(f"{command} was never accepted" for command in sorted(self.commands - set(self.accepted))),
            *(f"no {kind} token was served" for kind in KINDS if kind not in self.served),
            *(["no link was followed"] if not self.links_followed else []),
            *(["no mutated action was accepted"] if not self.mutants_accepted else []),
        ]

    def depth(self) -> list[str]:
        return [
            f"{len(self.answered & self.operations)} of {len(self.operations)} operations answered 2xx",
            *(f"{operation} cannot, as {reason}" for operation, reason in sorted(self.excused.items())),
            f"{len(self.accepted)} of {len(self.commands)} command types accepted, "
            f"in {self.accepted.total():,} commands",
        ]

    def __str__(self) -> str:
        lines = [
            f"{self.system}: {self.requests.total():,} requests ({_counts(self.requests.items())})",
            f"statuses: {_counts(sorted(self.statuses.items()))}",
            *self.depth(),
            f"{self.mutants_accepted:,} mutated actions accepted, {self.links_followed:,} links followed, "
            f"{len(self.codes)} error codes met",
            f"faults: {len(self.faults)}" + (", and the run stopped early" if self.stopped_early else ""),
        ]
        return "\n".join(lines)


def _counts(counts: Iterable[tuple[object, int]]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts)
