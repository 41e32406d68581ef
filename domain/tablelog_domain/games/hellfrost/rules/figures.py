"""The numbers that follow from a character's sheet, wounds and effects. An enemy's are secret."""

from tablelog_domain.games.hellfrost.data.edges import IMPROVED
from tablelog_domain.games.hellfrost.data.hindrances import hindrances_of
from tablelog_domain.games.hellfrost.data.runes import Boon, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character, Effect
from tablelog_domain.games.hellfrost.model.contests import Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import ARCANE, EdgeId, Light, Trait
from tablelog_domain.games.hellfrost.rules.rolls.dice import Addends
from tablelog_domain.kernel.values import Value

RAGE = 2
UNDEAD_TOUGHNESS = 2
VITAL_DAMAGE = 4
WILD_ATTACK = 2
CRAWL = 2
NEEDS_SIGHT = ("fighting", "shooting", "throwing", "notice", "tracking")
_PARRY = {"tricked": -2, "wild-attack": -WILD_ATTACK, "defending": 2}


class Figures(Value):
    """A character's numbers as they stand, before anything that depends on the foe."""

    parry: int
    """What a melee attack needs to hit."""
    toughness: int
    """What damage needs to Shake, armour included."""
    pace: int
    """How many inches it can move on clear ground, without running."""
    running_die: int
    """The sides of the die that running adds."""
    wound_penalty: int
    """What wounds take from every Trait roll."""


def has_edge(game: Game, character: str, edge: EdgeId) -> bool:
    if edge in game.sheets[character].edges:
        return True
    return character in game.loans and any(loan.edge == edge for loan in game.loans[character])


def edge_level(game: Game, character: str, edge: EdgeId) -> int:
    """2 with the Improved version of an Edge, 1 with the Edge, else 0."""
    return 2 if has_edge(game, character, IMPROVED[edge]) else int(has_edge(game, character, edge))


def trait_die(game: Game, character: Character, trait: Trait, subject: str = "") -> tuple[int | None, int]:
    """The die after spells, or None if unskilled, and what steps past a d12 add."""
    sides = game.sheets[character.id].die_for(trait, subject)
    steps = sum([spell.steps for spell in character.spells if spell.trait == trait]) if character.effects else 0
    if not steps or (sides is None and steps < 0):
        return sides, 0
    raised = max(4, (sides or 2) + 2 * steps)
    return min(raised, 12), max(0, raised - 12) // 2


def _half_of(game: Game, character: Character, trait: Trait) -> int:
    sides, over = trait_die(game, character, trait)
    return ((sides or 0) + over) // 2


def wound_penalty(game: Game, character: Character) -> int:
    if not character.wounds or character.is_raging or "undead" in game.sheets[character.id].kinds:
        return 0
    current = game.turn_of(character.id)
    wounds = character.wounds if current is None or current.wounds_at_tie is None else current.wounds_at_tie
    return max(0, wounds - edge_level(game, character.id, "nerves-of-steel"))


def parry(game: Game, character: Character) -> int:
    sheet = game.sheets[character.id]
    trained = 2 + _half_of(game, character, "fighting") + sheet.shield + sheet.parry_bonus
    stance = sum([each.spell.parry if each.spell else _PARRY.get(each.kind, 0) for each in character.effects])
    open_guard = RAGE * character.is_raging + 2 * character.has("prone")
    return trained + edge_level(game, character.id, "block") + stance - open_guard


def armour(game: Game, character: Character) -> int:
    lent = [each.spell.armour if each.spell else each.amount * (each.kind == "armour") for each in character.effects]
    return game.sheets[character.id].armour + sum(lent)


def toughness(game: Game, character: Character) -> int:
    sheet = game.sheets[character.id]
    body = 2 + _half_of(game, character, "vigor") + sheet.toughness_bonus + UNDEAD_TOUGHNESS * ("undead" in sheet.kinds)
    build = sum([each.toughness for each in hindrances_of(sheet)])
    return body + build + armour(game, character) + RAGE * character.is_raging


def pace(game: Game, character: Character) -> int:
    sheet = game.sheets[character.id]
    changes = [each.pace for each in hindrances_of(sheet)] + [each.pace for each in character.spells]
    sound = max(0, sheet.pace + game.pace_bonuses.get(character.id, 0) + sum(changes))
    left = max(min(sound, 1), sound - wound_penalty(game, character))
    if "shaken" in character.conditions and not acts_at_once(game, character):
        left = halved(left)
    if character.has("prone"):
        return min(left, CRAWL)
    return max(0, left - CRAWL) if character.under("risen") else left


def halved(amount: int) -> int:
    return (amount + 1) // 2


def running_die(game: Game, character: str) -> int:
    if any(each.runs_on_d4 for each in hindrances_of(game.sheets[character])):
        return 4
    return 10 if has_edge(game, character, "fleet-footed") else 6


def figures(game: Game, character: Character) -> Figures:
    return Figures(
        parry(game, character),
        toughness(game, character),
        pace(game, character),
        running_die(game, character.id),
        wound_penalty(game, character),
    )


def acts_at_once(game: Game, character: Character) -> bool:
    """Whether this is a turn that an interrupt tied with, and so cannot spoil."""
    current = game.turn_of(character.id)
    return current is not None and current.wounds_at_tie is not None


def has_joker(game: Game, character: str) -> bool:
    return game.fight is not None and game.fight.cards.get(character, "").endswith("joker")


def resists(shield: Boon | Effect, deed: Deed) -> bool:
    return deed.trapping in shield.trappings if shield.trappings else deed.magical


def resistance(game: Game, character: Character, deed: Deed) -> Addends:
    """Resistance to a deed's magic or element. It counts both as armour and toward a roll to resist."""
    if deed.magical:
        yield "Arcane Resistance", 2 * edge_level(game, character.id, "arcane-resistance")
    for effect in character.effects:
        if effect.kind == "resistance" and effect.rune and resists(effect, deed):
            yield stone_name(effect.rune), effect.amount


def champion(game: Game, character: Character, foe: Character) -> int:
    if {"supernatural-evil", "undead"}.isdisjoint(game.sheets[foe.id].kinds):
        return 0
    has_it = has_edge(game, character.id, "champion")
    if rune := character.under("champion"):
        return rune.amount + has_it + has_edge(game, character.id, "disciple-of-scaetha")
    return 2 * has_it


def light_for(game: Game, deed: Deed, resisting: bool) -> Light:
    """Poor light hinders whoever must see. One that is given hinders any other deed too, but for hiding from sight."""
    given = deed.circumstances.light
    if (deed.against in NEEDS_SIGHT) if resisting else (deed.strikes or deed.trait in NEEDS_SIGHT):
        return given or game.the_scene.surroundings.light
    unhindered = resisting or deed.trait == "stealth" or deed.against == "notice"
    return "bright" if unhindered else given or "bright"


def is_aimed(deed: Deed) -> bool:
    """Whether it is a missile or a spell, sent at one target."""
    return not deed.area and (deed.kind == "enthral" or deed.trait in ("shooting", "throwing", *ARCANE))


def is_trickery(deed: Deed) -> bool:
    return deed.kind == "trick" or deed.trait == "taunt"


def to_hit(game: Game, deed: Deed, target: Character) -> Addends:
    """What an attack needs. All that depends on the target's sheet counts here, and never in the attacker's total."""
    for spell in () if deed.area else target.spells:
        yield spell.name, spell.deflection
    if deed.area or deed.trait != "fighting":
        yield "a ranged attack", 4
        yield "Dodge", 0 if deed.area else edge_level(game, target.id, "dodge")
        return
    yield "Parry", parry(game, target)
    if deed.circumstances.gang_up and has_edge(game, target.id, "florentine"):
        yield "Florentine", 1
    sheet = game.sheets[target.id]
    lone_weapon = not sheet.shield and sum(weapon.skill == "fighting" for weapon in sheet.weapons) == 1
    if lone_weapon and has_edge(game, deed.actor, "florentine"):
        yield "the attacker's Florentine", -1


def to_shake(game: Game, deed: Deed, target: Character) -> Addends:
    """What damage needs. All that depends on the target's sheet counts here, and never in the damage's total."""
    yield "Toughness", toughness(game, target)
    resisted = [*resistance(game, target, deed)]
    yield from resisted
    if deed.character is None:
        return
    if (weapon := game.sheets[deed.character].weapon(deed.weapon)) and weapon.armour_piercing:
        worn = armour(game, target) + sum([amount for _, amount in resisted])
        yield "armour piercing", -min(weapon.armour_piercing, worn)
    attacker = game.characters[deed.character]
    yield "Champion", champion(game, target, attacker)
    yield "the attacker's Champion", -champion(game, attacker, target)
    undead = "undead" in game.sheets[target.id].kinds
    bane = attacker.under("bane-of-undead") if undead else None
    if bane and bane.rune:
        yield stone_name(bane.rune), -UNDEAD_TOUGHNESS
    if deed.aim == "vitals" and (target.ship or (undead and not bane)):
        yield "having no vitals", VITAL_DAMAGE
