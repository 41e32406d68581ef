"""The house rules."""

from typing import Annotated, Literal

from tablelog_domain.kernel.house_rules import HouseRules, house_rule


class Options(HouseRules):
    """The house rules of Hellfrost's rune-bennies."""

    style: Annotated[
        Literal[1, 2, 3],
        house_rule(
            "Style",
            "1, gritty: a stone's bonus is taken before the roll, and runes have no powers. 2, semi-heroic: the bonus "
            "goes to a reroll, and powers work on one's own turn. 3, heroic: the bonus is added to a rolled total, "
            "and powers work at any time.",
        ),
    ] = 2
    second_set: Annotated[
        bool, house_rule("A second set of stones", "The pot holds two of each rune, from the next session.")
    ] = False
    strict_own_turn: Annotated[
        bool,
        house_rule(
            "Strictly on one's own turn", "In style 2, Rigr, Neorthe and the Norns get no leave to act off-turn."
        ),
    ] = False
    one_stone_a_roll: Annotated[bool, house_rule("One stone a roll", "A roll takes one rune's bonus at most.")] = False
    tiw_needs_traits: Annotated[
        bool, house_rule("Tiw asks for Traits", "An Edge that Tiw lends needs its Trait requirements met.")
    ] = False
    players_give_circumstances: Annotated[
        bool,
        house_rule(
            "Players give circumstances",
            "Players state range, cover, light and ground themselves, and the GM is not asked before each roll.",
        ),
    ] = False
