"""The house rules."""

from typing import Annotated, Literal

from tablelog_domain.games.in_nomine.model.terms import RealmName
from tablelog_domain.kernel.house_rules import HouseRules, house_rule


class Options(HouseRules):
    """The house rules of the In Nomine LARP."""

    tie_is_stand_off: Annotated[
        bool, house_rule("A tie is a stand-off", "No coin settles a tied contest: nobody wins, and nothing changes.")
    ] = False
    weapons_use_corporeal: Annotated[
        bool, house_rule("Weapons use Corporeal", "Small and ranged weapons attack with Corporeal, not Ethereal.")
    ] = False
    charm_is_resisted: Annotated[
        bool, house_rule("Charm is resisted", "A Song of Charm must overcome each target's Force of the same kind.")
    ] = False
    kyriotates: Annotated[
        bool, house_rule("Kyriotates", "Two players may share one Kyriotate, which can possess others.")
    ] = False
    malakim_return: Annotated[
        bool, house_rule("Malakim return", "A dead Malakite is back after five minutes, with half its Hits.")
    ] = False
    clock: Annotated[
        Literal["real", "manual"],
        house_rule("Clock", "Whether the game clock runs in real time, or moves only when a GM advances it."),
    ] = "real"
    plane: Annotated[
        RealmName,
        house_rule("Plane", "Where the game is set. Off the Corporeal plane, Hits equal that plane's Force alone."),
    ] = "corporeal"
