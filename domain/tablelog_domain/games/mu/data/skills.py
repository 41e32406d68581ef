"""Each skill's pool, what skill points come from, and the ladder."""

from typing import get_args

from tablelog_domain.games.mu.model.terms import LoreSkill, Pool, StaminaSkill, WillSkill
from tablelog_domain.kernel.prose import signed

POOL_OF: dict[str, Pool] = {
    **dict.fromkeys(get_args(StaminaSkill), "stamina"),
    **dict.fromkeys(get_args(WillSkill), "will"),
    **dict.fromkeys(get_args(LoreSkill), "lore"),
    "faces": "past",
}

LOWEST_RUNG = -2
# fmt: off
LADDER = (
    "Terrible", "Poor", "Mediocre", "Average", "Fair", "Good", "Great", "Superb", "Fantastic", "Epic", "Legendary",
)
# fmt: on


def adjective(value: int) -> str:
    index = value - LOWEST_RUNG
    if index < 0:
        return f"Below {LADDER[0]}"
    return LADDER[index] if index < len(LADDER) else f"Beyond {LADDER[-1]}"


def rung(value: int) -> str:
    return f"{adjective(value)} ({signed(value)})"


POINTS_A_POOL = 3

POINTS_A_SHIFT = 5
POINTS_A_POWER = 5
