"""Where Hellfrost now decides a recorded command differently from the release, and why."""

from tablelog_domain.games.hellfrost.rules.effects import ConditionGained
from tablelog_domain.games.hellfrost.rules.passing import ChancePassed
from tablelog_domain.games.hellfrost.rules.rolls.contests import ContestArose, DeedDeclared


def events(entry, kind):
    return [event.data for event in entry.events if isinstance(event.data, kind)]


def deeds(before, entry):
    """Those that were open before the entry, and those that it declares."""
    return [each.deed for each in (*before.branch.game.contests, *events(entry, DeedDeclared))]


def a_hold_is_lost_by_one_who_is_shaken_or_falls(before, command, entry):
    """The release kept the Hold."""
    fight = before.branch.game.fight
    lost = [each for each in events(entry, ConditionGained) if each.condition in ("shaken", "incapacitated", "dead")]
    return fight is not None and any(each.character in fight.holding for each in lost)


def fleet_footed_adds_to_pace(before, command, entry):
    """The release gave only the running die."""
    game, sheet = before.branch.game, getattr(command, "sheet", None)
    movers = [game.sheets[deed.character] for deed in deeds(before, entry) if deed.kind == "move"]
    return any("fleet-footed" in each.edges for each in ([sheet] if sheet else movers))


def a_villain_keeps_a_stone_that_is_out_of_reach(before, command, entry):
    """The release took it, and gave it back to the villain even if it came from the GM's pool."""
    game = before.branch.game
    return any(
        deed.kind == "enthral"
        and deed.rune
        and game.characters[deed.character].side == "enemies"
        and deed.circumstances.distance > game.sheets[deed.character].attributes.smarts
        for deed in [each.deed for each in events(entry, DeedDeclared)]
    )


def a_hero_who_passes_on_stones_keeps_first_strike(before, command, entry):
    """The release asked no more about First Strike either."""
    game = before.branch.game
    arisen = [each.deed for each in (*game.contests, *events(entry, ContestArose))]
    strikers = [deed.character for deed in arisen if (deed.kind, deed.manner) == ("opening", "first-strike")]
    passing = [*game.scene.passing] if game.scene else []
    passing += [each for passed in events(entry, ChancePassed) if passed.on == "scene" for each in passed.characters]
    heroes = [each for each in strikers if each in passing and game.characters[each].side == "heroes"]
    return any("first-strike" in game.sheets[each].edges for each in heroes)


CORRECTIONS = (
    a_hold_is_lost_by_one_who_is_shaken_or_falls,
    fleet_footed_adds_to_pace,
    a_villain_keeps_a_stone_that_is_out_of_reach,
    a_hero_who_passes_on_stones_keeps_first_strike,
)
