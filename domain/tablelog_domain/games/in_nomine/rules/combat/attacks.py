"""Fights. Each attack is a contest of its own; attacks that share a fighter are one fight, and land together."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.skills import AT_A_DISTANCE, WEAPON_SKILLS, skill_of
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.own import AnySkill
from tablelog_domain.games.in_nomine.model.pending import (
    Contest,
    Cover,
    Riposte,
    Total,
    WeaponWords,
)
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import (
    FACULTIES,
    UNSEEN,
    Faculties,
    Near,
    Realm,
    RoleName,
    Spend,
    ToolName,
    UpTo,
    Weapon,
    WeaponName,
)
from tablelog_domain.games.in_nomine.rules.combat import harm
from tablelog_domain.games.in_nomine.rules.disturbance import NoisyCommand, cover_inputs, require_cover, with_near
from tablelog_domain.games.in_nomine.rules.figures import rating
from tablelog_domain.games.in_nomine.rules.guards import require_in_sight, require_ready, require_violent
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.live.senses import sensed_by
from tablelog_domain.games.in_nomine.rules.mechanics import contests
from tablelog_domain.games.in_nomine.rules.mechanics.contests import PRESENCE, weapon_words
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.mechanics.limits import limit_input, set_limit
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import TaskThwarted
from tablelog_domain.games.in_nomine.rules.offering import amount_input, offer_answers, words_input
from tablelog_domain.games.in_nomine.rules.passing import Pass, Step
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, private_id, seat_and_gms
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, deliberate, secondary, subset, yes_or_no
from tablelog_domain.kernel.prose import Names, capitalised, counted
from tablelog_domain.kernel.refusals import BadTarget, ContestOpen
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, distinct, put, without

WIDE_MARGIN = 4
Powerful = Annotated[bool, Meta(description="Whether the weapon is a claymore, a shotgun or the like: 1 more Hit.")]


class RiposteOffered(AnonymousEvent, tag="riposte-offered"):
    """Someone who is attacked may `strike-back` or `pass`. No blow of the fight lands until they have."""

    bookkeeping = True

    riposte: Riposte

    def apply(self, game: Game) -> Game:
        return replace(game, ripostes=put(game.ripostes, self.riposte.prompt, self.riposte))

    def describe(self, names: Names) -> str:
        return f"{names[self.riposte.character]} may strike back."


class RiposteClosed(AnonymousEvent, tag="riposte-closed"):
    """The chance to strike back is taken, declined or gone."""

    bookkeeping = True

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return replace(game, ripostes=without(game.ripostes, self.prompt))

    def describe(self, names: Names) -> str:
        return f"The fight no longer waits for {names[self.character]} to strike."


class BlowStruck(contests.Closing, tag="blow-struck"):
    """An attack has its result, together with every other attack in the fight."""

    actor_total: Total
    target_total: Total
    damage: int
    """The Hits that it deals, before armour. A tie deals none."""
    shielded: bool
    """Whether a Corporeal shield stops a blow that would have landed."""
    weapon: Weapon | None = None
    """Null in entries written before this was recorded."""
    weapon_name: WeaponWords = ""

    def describe(self, names: Names) -> str:
        actor = names[self.actor] if self.actor else "An unseen hand"
        target, score = names[self.target], f"{self.actor_total} to {self.target_total}"
        means = f" {weapon_words(self.weapon, self.weapon_name)}" if self.weapon and self.weapon != "unarmed" else ""
        if self.shielded:
            return f"{actor}'s blow glances off a shield around {target}."
        if self.damage:
            return f"{actor} strikes {target}{means} for {counted(self.damage, 'Hit')}, {score}."
        return f"{actor} fails to hurt {target}{means}, {score}."


def _has_claws(person: Person) -> bool:
    corpus = person.effect("numinous")
    return corpus is not None and corpus.on


def attack_rating(game: Game, person: Person, weapon: Weapon) -> int:
    """The best total open to an attacker. A Skill is optional, so it never makes an attack worse."""
    skills: list[AnySkill] = [WEAPON_SKILLS[weapon], *(each for each in person.own_skills if each.weapon == weapon)]
    ways: list[tuple[Realm, AnySkill]] = []
    for skill in skills:
        skilled = person.multiplier(skill) > 1 and not game.options.weapons_use_corporeal
        ways += [(realm, skill) for realm in skill_of(skill).realms] if skilled else [("corporeal", skill)]
    claws = _has_claws(person)
    with_skill = (rating(person, realm, skill, realm == "corporeal" and claws, by_sight=True) for realm, skill in ways)
    return max(rating(person, "corporeal", change=claws, by_sight=True), *with_skill)


def damage_of(attack: int, defence: int, extra: int) -> int:
    return 0 if attack <= defence else 1 + (attack - defence >= WIDE_MARGIN) + extra


def _attacks(game: Game) -> list[Contest]:
    return [contest for contest in game.contests.values() if contest.kind == "attack"]


def _attacks_on(game: Game, character: str) -> list[Contest]:
    return [attack for attack in _attacks(game) if game.target_of(attack) == character]


def _attackers(game: Game, character: str) -> list[str]:
    """As their target knows them."""
    return [attack.actor or UNSEEN for attack in _attacks_on(game, character)]


def _targets(game: Game, person: Person) -> list[str]:
    sensed = (UNSEEN,) if person.body.unseen else ()
    return list(distinct((*_attackers(game, person.id), *game.company(person), *sensed)))


def _presence(game: Game, person: Person) -> str:
    """Whom an attack on `unseen` finds: an invisible attacker, or else the first presence that is sensed."""
    hidden = [game.stakes[attack.id].character for attack in _attacks_on(game, person.id) if attack.actor is None]
    return (hidden or sensed_by(game, person))[0]


def _is_attacking(game: Game, character: str) -> bool:
    return any(game.actor_of(attack) == character for attack in _attacks(game))


def close_riposte(game: Game, character: str) -> Events:
    for riposte in game.ripostes.values():
        if riposte.character == character:
            yield RiposteClosed(riposte.prompt, character).shown_to(game.players_of(character))


def _require_attack(at: Situation[Game], person: Person, target: str, essence: int) -> None:
    if target == UNSEEN and target not in _targets(at.game, person):
        raise BadTarget(f"{person.name} senses no unseen presence.")
    # An attacker can be struck back at, even one who has since vanished.
    if target not in (UNSEEN, *_attackers(at.game, person.id)):
        require_in_sight(at, person, target)
    if _is_attacking(at.game, person.id):
        raise ContestOpen(f"{person.name} has one attack in this exchange, and has made it.")
    require_violent(person)
    require_essence(person, essence)


def _attack(turn: Turn[Game], person: Person, aim: str, order: "Attack | StrikeBack", cover: Cover) -> Events:
    yield from close_riposte(turn.game, person.id)
    for attack in _attacks_on(turn.game, person.id) if order.defend_up_to is not None else ():
        yield from set_limit(turn.game, attack, "target", order.defend_up_to)
    if faculty := person.lacks(order.uses):
        yield TaskThwarted(person.id, faculty, "").shown_to(person.audience)
        return
    unseen = aim == UNSEEN
    target = _presence(turn.game, person) if unseen else aim
    total = attack_rating(turn.game, person, order.weapon) + order.essence
    if order.weapon not in AT_A_DISTANCE and not unseen:
        cover = with_near(cover, target)
    extra = (order.powerful and order.weapon != "unarmed") + _has_claws(person)
    stake = contests.new_stake(person.id, extra_damage=extra, cover=cover, defend_up_to=order.defend_up_to)
    yield from spend(person, order.essence)
    opening = {"actor_bid": order.essence, "weapon": order.weapon, "weapon_name": order.weapon_name}
    yield from contests.open_contest(turn, "attack", stake, target, "corporeal", total, order.up_to, unseen, **opening)
    game = turn.game
    for earlier in _attacks_on(game, person.id):
        if (theirs := game.stakes[earlier.id]).character == target:
            yield from set_limit(game, _attacks(game)[-1], "target", theirs.defend_up_to)
    asked = any(riposte.character == target for riposte in game.ripostes.values())
    if not (asked or _is_attacking(game, target) or game.person(target).hindrance):
        yield RiposteOffered(Riposte(private_id(turn, "p", target), target)).shown_to(game.players_of(target))


def _attack_inputs(at: Situation[Game], person: Person, targets: list[str]) -> dict[str, Any]:
    def arms(weapon: Weapon) -> str:
        return f"{weapon.replace('-', ' ').capitalize()} ({attack_rating(at.game, person, weapon)})"

    def name(target: str) -> str:
        return capitalised(PRESENCE) if target == UNSEEN else at.name(target)

    attackers = dict.fromkeys(_attackers(at.game, person.id), "Attacks you")
    return {
        "target": deliberate(choice("Whom", targets, name, hint=attackers.get)),
        "weapon": choice("With", get_args(WeaponName), arms),
        "weapon_name": secondary(words_input("What the weapon is")),
        **({"uses": subset("It depends on your", FACULTIES)} if person.lacks(FACULTIES) else {}),
        "powerful": secondary(yes_or_no("A powerful weapon")),
        "essence": secondary(amount_input(amounts(person), "Essence, as an opening bid")),
        **cover_inputs(at, person),
        **limit_input(at, person, "up_to", "Bid for my attack"),
        **limit_input(at, person, "defend_up_to", "Bid for my defence"),
    }


class Attack(NoisyCommand, tag="attack"):
    """Attack someone. If either of you is in a fight already, this joins it. `essence` is the opening bid."""

    target: CharacterId
    """Someone in sight, or `unseen` for an invisible presence that you sense or that attacks you."""
    weapon: Weapon = "unarmed"
    powerful: Powerful = False
    essence: Spend = 0
    uses: Faculties = ()
    weapon_name: WeaponWords = ""
    up_to: UpTo | None = None
    defend_up_to: UpTo | None = None
    """The same for your defence: against the attacks that are on you now, and your target's if it strikes back."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        _require_attack(at, person, self.target, self.essence)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield from _attack(turn, person, self.target, self, self.cover)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if targets := _targets(at.game, person):
            yield cls(person.id, targets[0]).offer("Attack", **_attack_inputs(at, person, targets))


class StrikingBack(Step):
    """Someone who is attacked may make an attack of their own in the same exchange."""

    name = "striking-back"
    pass_label = "Do not strike back"
    pass_is_usual = True
    orders = ("never",)
    order_label = "Striking back when attacked"

    character: str

    @classmethod
    def find(cls, game: Game) -> Iterator[Self]:
        for riposte in game.ripostes.values():
            victim, seat = riposte.character, game.characters[riposte.character].seat
            yield cls(riposte.prompt, (seat,), victim, characters=(victim,), audience=seat_and_gms(seat))

    def describe(self, game: Game) -> str:
        return f"{game.characters[self.character].label} may strike back"

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield self.passed(turn)
        yield from close_riposte(turn.game, self.character)


class StrikeBack(Answer, tag="strike-back"):
    """Answer an attack with one of your own, which lands at the same moment. Your defence has its own bidding."""

    answers = ("striking-back",)

    target: CharacterId | None = None
    """Whom to attack, as in `attack`. The default is the first who attacked you."""
    weapon: Weapon = "unarmed"
    powerful: Powerful = False
    essence: Spend = 0
    near: Near = ()
    role: RoleName | None = None
    artifact: ToolName | None = None
    uses: Faculties = ()
    weapon_name: WeaponWords = ""
    up_to: UpTo | None = None
    defend_up_to: UpTo | None = None
    """The same for your defence: against the attacks that are on you now, and your target's if it strikes back."""

    def _aim(self, game: Game, character: str) -> tuple[str, Cover]:
        return self.target or _attackers(game, character)[0], Cover(distinct(self.near), self.role, self.artifact)

    def check(self, at: Situation[Game]) -> None:
        person = require_ready(at, at.game.ripostes[self.prompt].character, "able")
        if self.target is None and not _attackers(at.game, person.id):
            raise BadTarget("Name a target.")
        target, cover = self._aim(at.game, person.id)
        _require_attack(at, person, target, self.essence)
        require_cover(at, person, cover)

    def decide(self, turn: Turn[Game]) -> Events:
        character = turn.game.ripostes[self.prompt].character
        yield from effects.interrupt(turn.game, character)
        target, cover = self._aim(turn.game, character)
        yield from _attack(turn, turn.game.person(character), target, self, cover)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return offer_answers(at, StrikingBack.answerable(at), lambda step: cls._offer(at, step))

    @classmethod
    def _offer(cls, at: Situation[Game], step: StrikingBack) -> Actions:
        person = at.game.person(step.character)
        targets = _targets(at.game, person)
        yield cls(step.prompt, targets[0]).offer("Strike back", **_attack_inputs(at, person, targets))


def break_away(turn: Turn[Game], character: str, from_powers: bool = False) -> Events:
    """Leave every fight and challenge, and perhaps every other contest. What was bid in them is lost."""
    for contest in turn.game.contests_of(character):
        if from_powers or contest.kind in ("attack", "task"):
            yield from contests.call_off(turn, contest, refunded=False)


def _fights(game: Game, attacks: list[Contest]) -> list[tuple[set[str | None], list[Contest]]]:
    fights: list[tuple[set[str | None], list[Contest]]] = []
    for attack in attacks:
        fighters, blows = {game.actor_of(attack), game.target_of(attack)}, [attack]
        for joined in [fight for fight in fights if fight[0] & fighters]:
            fights.remove(joined)
            fighters, blows = fighters | joined[0], joined[1] + blows
        fights.append((fighters, blows))
    return fights


def land_blows(turn: Turn[Game]) -> Events:
    """Close the chances to strike back that are gone, and end each fight that has nothing left to decide."""
    for riposte in turn.game.ripostes.values():
        if turn.game.bodies[riposte.character].is_out or not _attacks_on(turn.game, riposte.character):
            yield from close_riposte(turn.game, riposte.character)
    attacks = _attacks(turn.game)
    if all(attack.awaiting for attack in attacks):
        return
    undecided = {riposte.character for riposte in turn.game.ripostes.values()}
    for fighters, blows in _fights(turn.game, attacks):
        if not any(blow.awaiting for blow in blows) and not fighters & undecided:
            yield from _exchange(turn, blows)


def _exchange(turn: Turn[Game], blows: list[Contest]) -> Events:
    before, dealt, taken = turn.game, [], Counter[str]()
    for blow in blows:
        stake, target, defence = before.stakes[blow.id], before.target_of(blow), blow.target_total or 0
        damage = damage_of(blow.actor_total, defence, stake.extra_damage)
        shielded = damage > 0 and harm.is_shielded(before, target)
        damage = 0 if shielded else damage
        result = blow.actor_total, defence, damage, shielded, blow.weapon, blow.weapon_name
        yield BlowStruck(blow.id, blow.actor, blow.target, *result).shown_to(contests.parties(before, blow))
        taken[target] += damage
        cover = stake.cover if blow.weapon in AT_A_DISTANCE else with_near(stake.cover, target)
        dealt.append((before.person(stake.character), before.person(target), damage, cover))
    for victim, damage in taken.items():
        yield from harm.wound(turn, victim, damage)
    for wound in dealt:
        yield from harm.sound_violence(turn, *wound)
