"""The house rules."""

from typing import Annotated

from tablelog_domain.kernel.house_rules import HouseRules, house_rule


class Options(HouseRules):
    """The house rules of The Gambit of Erzulie Ga-Rouge."""

    open_voting: Annotated[
        bool, house_rule("Open voting", "Favour is given in turn and in the open. Applies from the next vote.")
    ] = False
    wounds_last_a_scene: Annotated[
        bool, house_rule("Wounds last a scene", "Wounds end with their vignette. One who is Out returns healthy.")
    ] = False
    majority_turns_hour: Annotated[
        bool, house_rule("A majority turns the hour", "The hour turns if most players agree, not only if all do.")
    ] = False
    altar_from_afar: Annotated[
        bool,
        house_rule("The altar falls from afar", "As printed: any soul may enter the altar without stopping by it."),
    ] = False
    souls_never_attack: Annotated[
        bool, house_rule("Souls never attack", "As printed: only a player starts a vignette.")
    ] = False
    hours_without_rounds: Annotated[
        bool, house_rule("Hours without rounds", "As printed: the hour may be called before it has had a full round.")
    ] = False
    sixes_remove_dice: Annotated[
        bool,
        house_rule(
            "Sixes remove dice", "In a task, or a vignette that it started, a character's 6 may remove a communal die."
        ),
    ] = False
