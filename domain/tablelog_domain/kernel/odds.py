"""What an event tells the statistics: a random outcome, and the odds that it was drawn against."""

from functools import lru_cache

from tablelog_domain.kernel.values import Value


class Distribution(Value):
    """A kind of roll or draw, with the number of equally likely ways to get each outcome."""

    name: str
    ways: tuple[tuple[str, int], ...]


class Sample(Value):
    seat: str | None
    """Whose luck it was. None is the GM's side."""
    distribution: Distribution
    outcome: str


MAX_SIDES = 1_000
FATE_FACES = {-1: "−", 0: "0", 1: "+"}
FATE_DIE = Distribution("dF", tuple((face, 1) for face in FATE_FACES.values()))


@lru_cache(maxsize=64)
def die(sides: int) -> Distribution:
    if sides > MAX_SIDES:
        raise ValueError(f"No die has more than {MAX_SIDES} sides")
    return Distribution(f"d{sides}", tuple((str(face), 1) for face in range(1, sides + 1)))


def die_sample(seat: str | None, sides: int, face: int) -> Sample:
    return Sample(seat, die(sides), str(face))


def fate_sample(seat: str | None, face: int) -> Sample:
    return Sample(seat, FATE_DIE, FATE_FACES[face])
