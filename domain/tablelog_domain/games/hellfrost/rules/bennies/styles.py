"""The three styles: at which moment a stone can be spent, and so who is asked.

Nothing here reads an enemy's stones or sheet. An enemy is asked whenever any stone could serve, held or not.
"""

from tablelog_domain.games.hellfrost.data.runes import BOONS, FROST, KNACKS, PUPPETRY, RUNES, Bonus, Boon, Rethrow, Use
from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.contests import Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import RUNE_IDS, ContestStep, Fact, Stone, Trait
from tablelog_domain.games.hellfrost.rules import figures, guards
from tablelog_domain.kernel.namesakes import same_name

MAX_BONUSES = 12
_ACTORS_OWN: tuple[Fact, ...] = ("zombie", "entanglement")
"""These apply to the actor alone. Whatever else an opposed roll is about applies to both sides."""


def might_hold(game: Game, character: Character) -> tuple[Stone, ...]:
    """The stones that it might hold, as far as the players know."""
    return RUNE_IDS if character.side == "enemies" else game.purses.get(character.id, ())


def power_barred(game: Game, character: Character, triggered: bool = False) -> str | None:
    """Why no rune's power is open to this character just now. A `triggered` power answers an event, as Rigr's does."""
    options = game.options
    if options.style == 1:
        return "In style 1 a rune has only its Trait benefit."
    if not character.wild_card:
        return f"{character.label} is no Wild Card, so every stone is a plain benny."
    if options.style == 3 or (triggered and not options.strict_own_turn):
        return None
    if game.fight:
        current = game.turn_of(character.id)
        if current and current.stage == "up":
            return f"In style 2 a rune's power works only once {character.label}'s turn has begun. Send `take-turn`."
        own_turn = current is not None and current.stage == "acting"
    else:
        rolling = game.contests if game.in_group else game.contests[-1:]
        own_turn = triggered or not rolling or any(each.deed.character == character.id for each in rolling)
    return None if own_turn else f"In style 2 a rune's power works only during {character.label}'s own turn."


def could_use(game: Game, character: Character, stone: Stone, triggered: bool = False) -> bool:
    return stone in might_hold(game, character) and not power_barred(game, character, triggered)


def current_trait(contest: Contest) -> tuple[Trait, str]:
    trait = contest.deed.against if contest.resisting else contest.deed.trait
    assert trait is not None
    return trait, "" if contest.resisting else contest.deed.subject


def _facts(contest: Contest) -> tuple[Fact, ...]:
    deed = contest.deed
    facts: list[Fact] = [*deed.circumstances.about] if deed.kind == "roll" else []
    if deed.trapping in FROST and (contest.resisting or deed.withstands):
        facts.append("cold")
    if contest.resisting:
        facts = [fact for fact in facts if fact not in _ACTORS_OWN]
        if deed.kind == "order":
            facts.append("entanglement")
        elif deed.trait == "intimidation":
            facts.append("resisting-intimidation")
    elif deed.kind == "trick":
        facts.append("trick")
    elif deed.kind == "escape":
        facts.append("entanglement")
    return tuple(facts)


def _fits(use: Use, trait: Trait, subject: str, facts: tuple[Fact, ...]) -> bool:
    return (
        (not use.traits or trait in use.traits)
        and (use.about is None or use.about in facts)
        and use.unless not in facts
        and (use.subject is None or same_name(use.subject, subject))
    )


def bonus_step(game: Game) -> ContestStep:
    return "preparing" if game.options.style == 1 else "weighing"


def takes_no_more_runes(game: Game) -> bool:
    return len(game.contest.runes) >= (1 if game.options.one_stone_a_roll else MAX_BONUSES)


def bonus_fits(game: Game, step: ContestStep | None, character: Character, stone: Stone) -> bool:
    """Whether a stone's Trait benefit can be taken at this step of the current contest."""
    contest = game.contest
    if stone == "plain" or not character.wild_card or takes_no_more_runes(game):
        return False
    deed = contest.deed
    match RUNES[stone].benefit:
        case Bonus(uses=uses) if step == bonus_step(game):
            (trait, subject), facts = current_trait(contest), _facts(contest)
            return any(_fits(use, trait, subject, facts) for use in uses)
        case Rethrow(dice=dice, trappings=trappings) if step == "rethrowing" and dice == deed.kind:
            # A hero needs a spell; a monster's own cold serves as well.
            return not trappings or (deed.trapping in trappings and (deed.magical or character.side == "enemies"))
    return False


def _guards(game: Game, boon: Boon, deed: Deed) -> bool:
    if deed.withstands:
        return boon.effect == "resistance" and figures.resists(boon, deed)
    match boon.effect:
        case "ward":
            return deed.harms and not deed.area
        case "lent-edge":
            return deed.strikes and not deed.area
        case "clear-sight":
            return figures.light_for(game, deed, resisting=True) != "bright"
        case "evasion":
            return figures.is_aimed(deed)
        case "unflappable":
            return figures.is_trickery(deed)
    return boon.effect == "resistance" and deed.against is not None and figures.resists(boon, deed)


def _braces(boon: Boon, deed: Deed) -> bool:
    if boon.effect == "resistance":
        return figures.resists(boon, deed)
    return boon.effect in ("armour", "rage") or (boon.effect == "champion" and deed.character is not None)


def bears_on(game: Game, boon: Boon, step: ContestStep | None, deed: Deed) -> bool:
    """Whether a defender's power could change what is about to happen."""
    if step == "striking":
        return boon.effect == "lent-edge"
    return (step == "guarding" and _guards(game, boon, deed)) or (step == "bracing" and _braces(boon, deed))


def _could_defend(game: Game, step: ContestStep, character: Character) -> bool:
    if game.options.style != 3 or not character.wild_card or character.is_down:
        return False
    return any(
        stone == KNACKS["redraw"]  # It might turn up the stone that is needed.
        or any(
            bears_on(game, boon, step, game.contest.deed) and (boon.stacks or not character.under(boon.effect))
            for boon in BOONS.get(stone, ())
        )
        for stone in might_hold(game, character)
    )


def could_deter(game: Game, character: Character, by_puppetry: bool = True) -> bool:
    """Whether it might stop an area attack with Eira's rune, or any roll against it by enthralling the roller.

    A careful table is not asked about puppetry, for which it has a moment before each deed is declared.
    """
    deed = game.contest.deed
    if game.options.style != 3 or character.is_down or character.id in game.the_scene.passing:
        return False
    if character.id not in deed.targets or deed.kind == "enthral":
        return False
    if by_puppetry and not guards.why_unable(game, character) and any(could_use(game, character, s) for s in PUPPETRY):
        return True
    aimed = deed.area and deed.strikes and deed.target == character.id
    return aimed and could_use(game, character, "eira") and not character.under("ward")


def could_use_this_turn(game: Game, character: Character) -> bool:
    """Whether it might hold a stone whose use would be lost if its turn ended."""
    stones = might_hold(game, character)
    if character.has("shaken") and stones:
        return True
    if power_barred(game, character):
        return False
    if game.options.style == 2:
        return any(stone in BOONS or stone == KNACKS["redraw"] for stone in stones)
    return any(boon.until == "turn-end" for stone in stones for boon in BOONS.get(stone, ()))


def has_first_strike(game: Game, character: str) -> bool:
    return figures.edge_level(game, character, "first-strike") > int(character in game.the_fight.first_strikes)


def could_answer(game: Game, step: ContestStep, character: Character) -> bool:
    """Whether, for all that the players know, it has anything to do at this step but pass."""
    contest = game.contest
    deed = contest.deed
    if step == "circumstances" or (step == "striking" and deed.manner == "parting"):
        return True
    if step == "striking" and character.side == "heroes" and has_first_strike(game, character.id):
        return True
    if step == "guarding" and character.id in contest.deterring and could_deter(game, character):
        return True
    if character.id in game.the_scene.passing:
        return False
    match step:
        case "striking":
            return character.side == "enemies" or _could_defend(game, step, character)
        case "guarding" | "bracing":
            return _could_defend(game, step, character)
        case "preparing" | "rethrowing":
            return any(bonus_fits(game, step, character, stone) for stone in might_hold(game, character))
        case "soaking" if character.id != deed.target:
            return could_use(game, character, KNACKS["ship-soak"], triggered=True)
    return bool(might_hold(game, character))


def interrupt_rank(game: Game, character: str, foreseen: bool) -> int:
    """Rigr outranks a Joker, and a Joker the rest. Equals roll for it."""
    return 2 if foreseen else int(figures.has_joker(game, character))


def could_interrupt(game: Game, character: Character) -> bool:
    current = game.the_turn
    foreseen = could_use(game, character, KNACKS["interrupt"], triggered=True)
    return interrupt_rank(game, character.id, foreseen) >= interrupt_rank(game, current.character, current.foreseen)
