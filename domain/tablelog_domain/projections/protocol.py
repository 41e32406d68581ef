"""What every projection is: a pure fold over the entries that one viewer was shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import ClassVar, Generic, TypeVar

from tablelog_domain.kernel.engine.filtering import ShownEntry, View

S = TypeVar("S")
R = TypeVar("R")


@dataclass(frozen=True)
class Projection(Generic[S, R]):
    """It is given nothing that the viewer may not know, so it cannot give a secret away.

    One that takes arguments is a frozen dataclass too: equal projections share their checkpoints.
    """

    reads_sentences: ClassVar[bool] = True
    """False for one that never looks at an event's `text`. Its checkpoints then outlast a change of names."""

    def initial(self) -> S:
        raise NotImplementedError

    def evolve(self, state: S, entry: ShownEntry) -> S:
        """The state after one more entry. It never changes `state`, which may be kept as a checkpoint.

        `entry.undone` is as of the version that is asked about, so a projection need not know of rewinds.
        """
        raise NotImplementedError

    def render(self, state: S, view: View) -> R:
        """The answer. `view` is the viewer's, at the version that is asked about."""
        raise NotImplementedError


def project(projection: Projection[S, R], entries: Iterable[ShownEntry], view: View) -> R:
    return projection.render(reduce(projection.evolve, entries, projection.initial()), view)
