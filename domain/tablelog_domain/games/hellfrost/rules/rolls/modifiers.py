"""What is added to a Trait roll. Each part follows from the roller's own sheet, or from what everyone can see."""

from tablelog_domain.games.hellfrost.data.runes import BONUS, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.contests import Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import MAX_FATIGUE, Aim, Cover, Light, Range
from tablelog_domain.games.hellfrost.rules import figures
from tablelog_domain.games.hellfrost.rules.bennies import styles
from tablelog_domain.games.hellfrost.rules.rolls.dice import Addends
from tablelog_domain.kernel.namesakes import same_name

UNSKILLED = -2
JOKER = 2
THE_DROP = 4
_LIGHT: dict[Light, tuple[str, int]] = {
    "bright": ("good light", 0),
    "dim": ("dim light", -1),
    "dark": ("the dark", -2),
    "pitch-dark": ("pitch darkness", -4),
}
_COVER: dict[Cover, int] = {"none": 0, "light": -1, "medium": -2, "heavy": -4}
_RANGE: dict[Range, int] = {"short": 0, "medium": -2, "long": -4}
_AIM: dict[Aim, int] = {"body": 0, "limb": -2, "vitals": -4, "small": -4, "tiny": -6}


def of_roll(game: Game, contest: Contest) -> Addends:
    roller, deed = game.characters[contest.roller], contest.deed
    sheet, (trait, subject) = game.sheets[roller.id], styles.current_trait(contest)
    sides, past_d12 = figures.trait_die(game, roller, trait, subject)
    yield "want of training", UNSKILLED * (sides is None)
    yield "a die past d12", past_d12
    yield "talent", sheet.talent(trait)
    if not (deed.kind in ("incapacitation", "bleeding") and figures.edge_level(game, roller.id, "hard-to-kill")):
        yield "wounds", -figures.wound_penalty(game, roller)
    yield "Fatigue", -min(roller.fatigue, MAX_FATIGUE - 1)
    for spell in roller.spells:
        yield spell.name, spell.modifier * (spell.trait in (None, trait))
    yield "the Joker", JOKER * figures.has_joker(game, roller.id)
    yield "rage", figures.RAGE * (trait in ("fighting", "strength") and roller.is_raging)
    if not contest.resisting:
        yield from _of_the_turn(game, roller, deed)
    if not roller.under("clear-sight"):
        yield _LIGHT[figures.light_for(game, deed, contest.resisting)]
    if contest.resisting:
        yield from figures.resistance(game, roller, deed)
        yield "the circumstances", deed.circumstances.opposing_modifier
    else:
        yield from _of_the_deed(game, roller, contest)
    for rune in contest.runes:
        yield stone_name(rune), BONUS


def _of_the_turn(game: Game, actor: Character, deed: Deed) -> Addends:
    current = game.turn_of(actor.id)
    if current and not deed.free:
        yield "doing more than one thing", -2 * (current.actions - 1)
        yield "running", -2 * (current.ran and not actor.under("free-run"))


def _of_the_deed(game: Game, actor: Character, contest: Contest) -> Addends:
    deed = contest.deed
    yield "the upper hand", 2 * ("advantage" in contest.used)
    evasion = game.characters[deed.target].under("evasion") if deed.targets and figures.is_aimed(deed) else None
    if evasion and evasion.rune:
        yield stone_name(evasion.rune), -evasion.amount
    match deed.kind:
        case "attack" | "grapple":
            yield from _of_the_attack(game, actor, contest)
        case "roll" if deed.withstands:
            yield from figures.resistance(game, actor, deed)
        case "heal":
            yield "the patient's wounds", -game.characters[deed.target].wounds
        case "recovery":
            yield "Combat Reflexes", 2 * figures.has_edge(game, actor.id, "combat-reflexes")
            yield "being undead", 2 * ("undead" in game.sheets[actor.id].kinds)
        case "calm":
            yield "the rage", -2
    yield "the circumstances", deed.circumstances.modifier


def _of_the_attack(game: Game, actor: Character, contest: Contest) -> Addends:
    deed, given = contest.deed, contest.deed.circumstances
    yield "a called shot", _AIM[deed.aim]
    yield from _of_the_target(game.characters[deed.target], deed)
    yield "the Drop", THE_DROP * has_the_drop(contest)
    yield "drawing the weapon", -2 * (given.drawing and not figures.has_edge(game, actor.id, "quick-draw"))
    yield "the off hand", -2 * (deed.off_hand and not figures.has_edge(game, actor.id, "ambidextrous"))
    yield "Trademark Weapon", _trademark(game, actor.id, deed.weapon)
    if deed.manner in ("frenzy", "sweep"):
        yield deed.manner.capitalize(), -2 * (figures.edge_level(game, actor.id, deed.manner) < 2)
    if deed.trait == "fighting":
        yield "ganging up", given.gang_up
        yield "a Wild Attack", figures.WILD_ATTACK * deed.wild
        yield "an unarmed foe", 2 * (given.unarmed and deed.weapon is not None)
        yield "fighting prone", -2 * actor.has("prone")
    else:
        yield f"{given.range} range", _RANGE[given.range]
        yield "unsteady footing", -2 * (given.unsteady and not figures.has_edge(game, actor.id, "steady-hands"))
        if "aiming" in contest.used:
            yield "taking aim", 2
        else:
            yield "Marksman", 2 * (is_standing_shot(game, deed) and figures.has_edge(game, actor.id, "marksman"))


def _of_the_target(target: Character, deed: Deed) -> Addends:
    """Lying prone is medium cover, and does not add to other cover."""
    given = deed.circumstances
    if target.has("prone") and figures.is_aimed(deed) and not given.point_blank and given.cover in ("none", "light"):
        yield "a prone target", _COVER["medium"]
    else:
        yield "cover", _COVER[given.cover]


def has_the_drop(contest: Contest) -> bool:
    return contest.deed.circumstances.drop or "drop" in contest.used


def is_standing_shot(game: Game, deed: Deed) -> bool:
    current = game.turn_of(deed.actor)
    return deed.trait in ("shooting", "throwing") and current is not None and not current.moved


def _trademark(game: Game, character: str, name: str | None) -> int:
    weapon = game.sheets[character].weapon(name)
    lent = name and any(loan.weapon and same_name(loan.weapon, name) for loan in game.loans.get(character, ()))
    return figures.edge_level(game, character, "trademark-weapon") if lent or (weapon and weapon.trademark) else 0
