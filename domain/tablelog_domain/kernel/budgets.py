"""What a sheet has to spend. A game's guards and `POST checks` read the same figures."""

from collections.abc import Iterator

from tablelog_domain.kernel.inputs import Label
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.values import Value


class Budget(Value):
    """One allowance of a sheet, and how much of it is used."""

    label: Label
    spent: int
    """How much the sheet uses. It may be more than is allowed."""
    allowed: int
    """How much it may use."""
    pointer: str
    """The part of the command that spends it, as a JSON pointer."""
    enforced: bool = True
    """Whether going over is refused. If not, it is a guide, and the GM judges."""

    def if_over(self, detail: str) -> Iterator[Fault]:
        """`detail` may hold `{spent}` and `{allowed}`."""
        if self.spent > self.allowed:
            yield self._fault(detail)

    def unless_exact(self, detail: str) -> Iterator[Fault]:
        if self.spent != self.allowed:
            yield self._fault(detail)

    def _fault(self, detail: str) -> Fault:
        return Fault(self.pointer, detail.format(spent=self.spent, allowed=self.allowed))


Budgets = Iterator[Budget]
