"""The house rules."""

from typing import Annotated

from tablelog_domain.kernel.house_rules import HouseRules, house_rule


class Options(HouseRules):
    """The house rules of Heroes of Cthulu."""

    shared_deck: Annotated[
        bool, house_rule("One shared deck", "Everyone draws from one deck, not their own. Applies from the next deal.")
    ] = False
    ace_low: Annotated[bool, house_rule("Ace low", "An ace ranks below a two, not above a king.")] = False
    deal_each_scene: Annotated[
        bool, house_rule("A new deal each scene", "Cards are gathered and dealt afresh for each scene.")
    ] = False
    stun_lasts_round: Annotated[
        bool, house_rule("A stun lasts the round", "A stun ends with the round, even if it has cost no action.")
    ] = False
    stress_carries_over: Annotated[
        bool, house_rule("Excess stress carries over", "Stress beyond the tenth point stays when the track resets.")
    ] = False
