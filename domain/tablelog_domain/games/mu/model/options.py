"""The house rules."""

from typing import Annotated

from tablelog_domain.kernel.house_rules import HouseRules, house_rule


class Options(HouseRules):
    """The house rules of Dictionary of Mu."""

    hit_points: Annotated[
        bool, house_rule("Hit points", "A hit marks one box for each point of stress, not the one box of its size.")
    ] = False
    tied_attack_misses: Annotated[
        bool, house_rule("A tied attack misses", "An attack that only equals the defence deals no weapon's stress.")
    ] = False
    one_check_a_ritual: Annotated[
        bool,
        house_rule("One Humanity check a ritual", "Contacting, summoning and binding one demon cost one loss check."),
    ] = False
    no_escalation: Annotated[
        bool, house_rule("No escalation", "A compel that is bought off is over: the GM cannot raise the stakes.")
    ] = False
