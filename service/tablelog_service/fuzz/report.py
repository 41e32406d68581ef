"""What a run found, and how deep it got."""

from collections import Counter
from dataclasses import dataclass, field

ROLES = ("owner", "gm", "player", "spectator", "read-only")


@dataclass
class Report:
    system: str
    operations: set[str]
    """Those that must answer 2xx."""
    commands: set[str]
    """The types that must be accepted."""
    faults: dict[str, str] = field(default_factory=dict)
    """How to reproduce each, by its headline."""
    requests: Counter = field(default_factory=Counter)
    """By phase."""
    statuses: Counter = field(default_factory=Counter)
    answered: set[str] = field(default_factory=set)
    served: set[str] = field(default_factory=set)
    """The roles that got a 2xx."""
    accepted: Counter = field(default_factory=Counter)
    """By command type."""
    mutants_accepted: int = 0
    codes: set[str] = field(default_factory=set)
    links_followed: int = 0
    """With a 2xx at their end."""

    def fault(self, headline, detail=""):
        self.faults.setdefault(headline, detail)

    def shallows(self):
        """Where the run did not get. Without this, one that never got past 401 would pass."""
        return [
            *(f"{operation} never answered 2xx" for operation in sorted(self.operations - self.answered)),
            *(f"{command} was never accepted" for command in sorted(self.commands - set(self.accepted))),
            *(f"the role {role} was never served" for role in ROLES if role not in self.served),
            *(["no link was followed"] if not self.links_followed else []),
            *(["no mutated action was accepted"] if not self.mutants_accepted else []),
        ]

    def problems(self):
        return [f"{headline}\n{detail}".strip() for headline, detail in self.faults.items()] + self.shallows()

    def __str__(self):
        def counts(counter):
            return ", ".join(f"{name} {count:,}" for name, count in counter)

        return (
            f"{self.system}: {self.requests.total():,} requests ({counts(self.requests.items())})\n"
            f"  statuses: {counts(sorted(self.statuses.items()))}\n"
            f"  {len(self.answered & self.operations)} of {len(self.operations)} operations answered 2xx, "
            f"{self.links_followed:,} links followed, {len(self.codes)} error codes met\n"
            f"  {len(self.accepted)} of {len(self.commands)} command types accepted: "
            f"{self.accepted.total():,} commands, {self.mutants_accepted:,} of them mutated\n"
            f"  {len(self.faults)} faults"
        )
