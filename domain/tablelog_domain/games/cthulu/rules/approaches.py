"""What an action or a reaction may claim (stat, drive, occupation, tags), and how many cards that draws."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.cthulu.data.powers import POWERS, RESTRICTED_TAGS
from tablelog_domain.games.cthulu.data.tags import TAGS
from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.games.cthulu.model.state import Approach, Game
from tablelog_domain.games.cthulu.model.terms import ATTACKS, DRIVES, ELDER_SIGN, Aim, Drive, HandId, Stat, Tag
from tablelog_domain.games.cthulu.rules import hands, hints, picks
from tablelog_domain.games.cthulu.rules.figures import are_foes, has_trait
from tablelog_domain.games.cthulu.rules.guards import NotAHero
from tablelog_domain.kernel.agreement import agreeing, told_of
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice, deliberate, note_input, secondary, subset, yes_or_no
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, LacksPower, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, distinct

Tags = Annotated[tuple[Tag, ...], Meta(max_length=len(TAGS), description="What you claim to be true of it.")]
AbilityNames = Annotated[tuple[Name, ...], Meta(max_length=8, description="The made-up abilities to use, by name.")]
ClaimedDrive = Annotated[Drive | None, Meta(description="The one drive that fits, if any. Heroes only.")]
ClaimedOccupation = Annotated[bool, Meta(description="Whether the occupation fits, for a card. Heroes only.")]

NOT_PHYSICAL: tuple[Tag, ...] = ("mental", "charm", "pain")
ATTACK_ONLY: tuple[Tag, ...] = ("pain", "tickle")
_VERBS: dict[Aim, str] = {
    "other": "turns to",
    "hurt": "attacks",
    "take-out": "tries to take out",
    "kill": "tries to kill",
}


class NoCardToPay(Refusal):
    """Claiming `big-hinders` costs a card, and the hand would have none to pay with."""


class BulkHindered(PublicEvent, tag="bulk-hindered"):
    """A character's size is in the way. Its hand must discard a card before playing one."""

    hand: HandId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_contest(owing=(*game.the_contest.owing, self.hand))

    def describe(self, names: Names) -> str:
        return f"The bulk of {names[self.character]} gets in the way, and costs a card."


def attacks_on(game: Game, character: str) -> list[Approach]:
    approaches = game.contest.approaches if game.contest else ()
    return [approach for approach in approaches if approach.aim != "other" and approach.target == character]


def circumstances(game: Game, character: Character, approach: Approach | None) -> set[str]:
    holding: set[str] = set(approach.tags if approach else ())
    if approach and approach.aim == "take-out":
        holding.add("incapacitating")
    if character.has("giant"):
        holding.add("giant")
    for attack in attacks_on(game, character.id):
        holding.add("defending")
        if not any(tag in NOT_PHYSICAL for tag in attack.tags):
            holding.add("defending-bodily")
    return holding


def power_draws(game: Game, character: Character, approach: Approach | None, when: str) -> int:
    holding = circumstances(game, character, approach)
    used = [ability for ability in character.abilities if approach and ability.name in approach.abilities]
    return sum(getattr(ability, when, 0) for ability in used) + sum(
        draw.cards
        for power in character.powers
        if POWERS[power].armour or not character.has("taken-out")
        for draw in POWERS[power].draws
        if draw.when == when and holding.issuperset(draw.all_of) and (not draw.any_of or holding & set(draw.any_of))
    )


def connected(one: Stat, other: Stat) -> bool:
    return (ELDER_SIGN.index(one) - ELDER_SIGN.index(other)) % len(ELDER_SIGN) in (1, len(ELDER_SIGN) - 1)


def _follows_the_sign(game: Game, stat: Stat) -> bool:
    contest = game.contest
    opposed = contest.approach_of(contest.leader.character) if contest and contest.leader else None
    return bool(opposed and opposed.stat and connected(stat, opposed.stat))


def cards_earned(game: Game, approach: Approach) -> int:
    character = game.characters[approach.character]
    cards = power_draws(game, character, approach, "before") + approach.occupation
    if approach.drive:
        cards += int(getattr(game.hero(character.id).drives, approach.drive))
    if approach.stat:
        cards += int(getattr(character.stats, approach.stat)) + _follows_the_sign(game, approach.stat)
    return cards


def _hindered(character: Character, approach: Approach) -> bool:
    return "big-hinders" in approach.tags and has_trait(character, "bulky")


def draw_for(turn: Turn[Game], approach: Approach) -> Events:
    character = turn.game.characters[approach.character]
    yield from hands.draw(turn, character.hand, cards_earned(turn.game, approach))
    if _hindered(character, approach):
        yield BulkHindered(character.hand, character.id)


def granted_tags(character: Character) -> list[Tag]:
    powers = [POWERS[power] for power in character.powers]
    grounded = character.has("wings-bound")
    return [tag for power in powers if not (grounded and "winged" in power.traits) for tag in power.grants]


def immunities(character: Character) -> tuple[Tag, ...]:
    return distinct(tag for power in character.powers for tag in POWERS[power].immune_to)


def resisted_tag(target: Character, approach: Approach | None) -> Tag | None:
    return next((tag for tag in immunities(target) if approach and tag in approach.tags), None)


def require_not_immune(target: Character, approach: Approach) -> None:
    if tag := resisted_tag(target, approach):
        raise BadTarget(f"“{TAGS[tag]}” does not work on {target.label}.")


def require_legal(at: Situation[Game], approach: Approach, invisible: bool) -> None:
    game, character = at.game, at.game.characters[approach.character]
    if (approach.drive or approach.occupation) and character.as_hero is None:
        raise NotAHero(told_of(at.names, character.id, "has no drives and no occupation."))
    for tag in approach.tags:
        if tag in RESTRICTED_TAGS and tag not in granted_tags(character):
            raise LacksPower(f"{character.label} cannot claim “{TAGS[tag]}”.")
    for name in approach.abilities:
        if all(ability.name != name for ability in character.abilities):
            raise LacksPower(told_of(at.names, character.id, f"has no ability called {name}."))
    _require_target(at, approach, invisible)
    if _hindered(character, approach) and not game.hands[character.hand].size:
        deck = game.decks[game.hands[character.hand].deck]
        if not (cards_earned(game, approach) and deck.stock_size + deck.discard_size):
            raise NoCardToPay(f"The bulk of {character.label} costs a card here, and there would be none to pay with.")


def _require_target(at: Situation[Game], approach: Approach, invisible: bool) -> None:
    attacking = approach.aim != "other"
    if not attacking and any(tag in ATTACK_ONLY for tag in approach.tags):
        raise BadTarget("That is an attack: give it an aim and a target.")
    if approach.target is None:
        if attacking:
            raise BadTarget("An attack needs a target.")
        return
    target = require_in_scene(at, approach.target)
    require_not_immune(target, approach)
    if attacking and invisible:
        raise CannotAct(f"{at.name(approach.character)} cannot attack while invisible.")
    if attacking and not can_be_attacked(target, approach.character):
        raise BadTarget(f"{target.label} cannot be attacked by {at.name(approach.character)}.")


def can_be_attacked(target: Character, attacker: str) -> bool:
    return target.id != attacker and not target.has("dead") and not target.has("invisible")


def best_stat(character: Character) -> Stat:
    return max(ELDER_SIGN, key=lambda stat: getattr(character.stats, stat))


def claim_inputs(
    at: Situation[Game], character: Character, attacking: bool, barred: Iterable[Tag] = ()
) -> dict[str, Input]:
    """The inputs for an approach. Of the tags, it lists those that can make a difference."""

    def scored(stat: Stat) -> str:
        return f"{stat.capitalize()} {getattr(character.stats, stat)}{' + 1' * _follows_the_sign(at.game, stat)}"

    intent = note_input("What do you try?")
    inputs: dict[str, Input] = {
        "intent": secondary(intent) if attacking or at.game.contest else intent,
        "stat": choice("Draw cards for a stat", ELDER_SIGN, scored),
    }
    if hero := character.as_hero:
        drives = {drive: f"{drive.capitalize()} {n}" for drive in DRIVES if (n := getattr(hero.drives, drive))}
        inputs["drive"] = choice("And for a drive", (None, *drives), lambda drive: drives[drive] if drive else "None")
        inputs["occupation"] = yes_or_no(f"And one as {hero.occupation}")
    asked = {word for power in character.powers for d in POWERS[power].draws for word in d.any_of + d.all_of}
    asked |= {*granted_tags(character), *(("mental", "charm", "blind") if attacking else ())}
    if has_trait(character, "bulky") and at.game.hands[character.hand].size:
        asked.add("big-hinders")
    asked -= {*barred, *(() if attacking else ATTACK_ONLY)}
    if tags := [tag for tag in TAGS if tag in asked]:
        inputs["tags"] = secondary(subset("Circumstances", tags, TAGS.__getitem__))
    if character.abilities:
        inputs["abilities"] = subset("Abilities", (ability.name for ability in character.abilities), str)
    return inputs | picks.inputs(at)


def attacks(
    at: Situation[Game], attacker: Character, first: str | None = None
) -> Iterator[tuple[str, str, dict[str, Input]]]:
    """The attacks to offer: a label, the likeliest target and the inputs. Other immunities make another attack."""
    targets: dict[tuple[Tag, ...], list[str]] = defaultdict(list)
    game = at.game
    for target in sorted(game.cast, key=lambda each: (not are_foes(game, attacker.id, each.id), each.id != first)):
        if can_be_attacked(target, attacker.id):
            targets[immunities(target)].append(target.id)
    for barred, group in targets.items():
        whom = choice("Target", group, at.name, hint=lambda c: hints.about_target(game, attacker, game.characters[c]))
        inputs = {"target": deliberate(whom), "aim": deliberate(choice("Aim", ATTACKS, hint=hints.AIMS.get))}
        claims = claim_inputs(at, attacker, attacking=True, barred=barred)
        yield f"attack{' the faceless' * bool(barred)}", group[0], inputs | claims


def describe_aim(approach: Approach, names: Names) -> str:
    assert approach.target is not None
    return agreeing(names, approach.character, f"{_VERBS[approach.aim]} {names[approach.target]}")


def describe_claims(approach: Approach) -> str:
    """`being Sneaky and driven by revenge (with claws)`: every claim is named, so that the table can question it."""
    ways = [f"being {approach.stat.capitalize()}" if approach.stat else "with nothing left but a thick hide"]
    ways += [f"driven by {approach.drive}"] if approach.drive else []
    ways += ["helped by their trade"] if approach.occupation else []
    claimed = [*(TAGS[tag][0].lower() + TAGS[tag][1:] for tag in approach.tags), *approach.abilities]
    return listed(ways) + (f" ({'; '.join(claimed)})" if claimed else "")
