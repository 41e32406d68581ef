"""Hits: weapons and armour, minions, stress and consequences."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.data.consequences import ABSORBS
from tablelog_domain.games.mu.model.bookkeeping import aspects_on, out_of_the_game, with_aspects
from tablelog_domain.games.mu.model.purposes import Strike
from tablelog_domain.games.mu.model.state import Contest, Game, Hit, Terms
from tablelog_domain.games.mu.model.terms import Severity, StressTrack
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules import conditions
from tablelog_domain.games.mu.rules.conflict.gear import ItemDropped
from tablelog_domain.games.mu.rules.conflict.taken_out import TermsOffered
from tablelog_domain.games.mu.rules.figures import audience_of, figure_of, followers
from tablelog_domain.games.mu.rules.passing import HitStep
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import STAND_IN, Actions, Answer, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, EventWithAudience, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice, deliberate, name_input, text_input, yes_or_no
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import NothingChanges, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, PromptId, Text, Value, minus

TAKEN_OUT = "They are out of the scene, and beaten."
MOST_CONSEQUENCES = 10


class NoSlot(Refusal):
    """The character has no room for another consequence of that severity."""


class DamageCounted(AddressedEvent, tag="damage-counted"):
    """The sum behind a hit's stress. Only the GMs see this if either side is screened."""

    character: CharacterId
    """Who is hit."""
    shifts: int
    """What the attack won by."""
    weapon: int
    """What the weapon adds."""
    armour: int
    """What armour takes off."""
    stress: int
    """The result, before minions and consequences absorb any."""

    def describe(self, names: Names) -> str:
        weapon = f", the weapon adding {self.weapon}" if self.weapon else ""
        armour = f"{' and' if weapon else ','} armour taking off {self.armour}" if self.armour else ""
        return f"The attack on {names[self.character]} strikes home{weapon}{armour}."


class HitLanded(PublicEvent, tag="hit-landed"):
    """An attack hits. Its target must now mark stress, take consequences or concede."""

    bookkeeping = True

    prompt: PromptId
    character: CharacterId
    """Who attacked."""
    target: CharacterId
    track: StressTrack

    def apply(self, game: Game) -> Game:
        return replace(game, hit=Hit(self.prompt, self.character, self.target, self.track))

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"lands a hit on {names[self.target]}.")


class StressDealt(AddressedEvent, tag="stress-dealt"):
    """The size of the hit. Only the GMs see it of a screened character."""

    character: CharacterId
    track: StressTrack
    stress: int
    """How much there is to mark, or to absorb with consequences."""

    def apply(self, game: Game) -> Game:
        return game.with_hit(stress=self.stress)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"faces {self.stress} stress to {self.track.capitalize()}.")


class StressMarked(AddressedEvent, tag="stress-marked"):
    """The marked boxes of one track change. Only the GMs see it of a screened character."""

    character: CharacterId
    track: StressTrack
    boxes: tuple[int, ...]
    """Every box that is marked now."""
    veiled: bool = False
    """Whether it is kept from the players."""

    def apply(self, game: Game) -> Game:
        return game.with_traits(self.character, self.veiled, **{self.track: self.boxes})

    def describe(self, names: Names) -> str:
        boxes = f"{'boxes' if self.boxes[1:] else 'box'} {listed(map(str, self.boxes))}" if self.boxes else "no box"
        return told_of(names, self.character, f"now has {boxes} of {self.track.capitalize()} marked.")


class HitEnded(PublicEvent, tag="hit-ended"):
    """A hit is dealt with, and its target fights on."""

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return replace(game, hit=None)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "fights on.")


class MinionsFell(PublicEvent, tag="minions-fell"):
    """A hit fells some minions, or none. A group with none left leaves the game."""

    character: CharacterId
    fallen: int
    """How many fall."""
    left: int
    """How many still stand."""

    def apply(self, game: Game) -> Game:
        return (
            game.with_minions(self.character, count=self.left) if self.left else out_of_the_game(game, self.character)
        )

    def describe(self, names: Names) -> str:
        if not self.left:
            return told_of(names, self.character, "is beaten, to the last one.")
        lost = f"{self.fallen} to the hit, leaving {self.left}" if self.fallen else "nobody to the hit"
        return told_of(names, self.character, f"loses {lost}.")


class TermsDemanded(PublicEvent, tag="terms-demanded"):
    """One who is taken out must say on what terms."""

    bookkeeping = True

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_hit(prompt=self.prompt, stage="offering-terms", taken_out=True)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "must name the terms of their defeat.")


def marked(game: Game, character: str, track: StressTrack, boxes: tuple[int, ...]) -> EventWithAudience[StressMarked]:
    found = game.characters[character]
    return StressMarked(character, track, boxes, found.screened).shown_to(audience_of(found))


def _capacity_of(game: Game, group: str) -> int:
    traits = figure_of(game, group).traits
    return game.minions(group).count * traits.quality - len(traits.health)


def _fell(game: Game, group: str, stress: int) -> Events:
    """Minions' stress adds up, and spills from one to the next."""
    traits, count = figure_of(game, group).traits, game.minions(group).count
    fallen, wounds = divmod(len(traits.health) + stress, traits.quality)
    yield MinionsFell(group, min(fallen, count), max(0, count - fallen))
    if fallen < count and wounds != len(traits.health):
        yield marked(game, group, "health", tuple(range(1, wounds + 1)))


def strike(turn: Turn[Game], contest: Contest, attack: Strike, hits: bool) -> Events:
    attacker, target = (turn.game.characters[side] for side in contest.sides)
    weapon, places = contest.workings[attacker.id].weapon, turn.game.the_conflict.places
    assert weapon is not None
    if weapon.thrown and places[attacker.id] != places[target.id]:
        yield ItemDropped(attacker.id, weapon.name)
    if not hits:
        return
    armour = figure_of(turn.game, target.id).protection(weapon.harm, attack.conducted)
    stress = max(0, contest.shifts + weapon.stress - armour)
    yield DamageCounted(target.id, contest.shifts, weapon.stress, armour, stress).shown_to(
        audience_of(attacker, target)
    )
    for group in [target] if target.minions else followers(turn.game, target.id):
        absorbed = min(stress, _capacity_of(turn.game, group.id))
        yield from _fell(turn.game, group.id, absorbed)
        stress -= absorbed
    if target.minions:
        return
    # The GM is asked even about a hit that does nothing: skipping the prompt would give away veiled armour.
    if stress or target.screened:
        yield HitLanded(turn.fresh_id("p"), attacker.id, target.id, attack.track)
        yield StressDealt(target.id, attack.track, stress).shown_to(audience_of(target))
    else:
        yield HitEnded(target.id)


def boxes_after(game: Game) -> tuple[int, ...] | None:
    """The track once the open hit is marked on it, or None if the hit goes off its end."""
    hit = game.the_hit
    figure = figure_of(game, hit.target)
    before = figure.traits.marked(hit.track)
    free = minus(range(1, figure.capacity(hit.track) + 1), *before)
    if not hit.left:
        return before
    if game.options.hit_points:
        new = free[: hit.left] if hit.left <= len(free) else ()
    else:
        new = tuple(box for box in free if box >= hit.left)[:1]
    return tuple(sorted(before + new)) if new else None


class ConsequenceTaken(PublicEvent, tag="consequence-taken"):
    """A consequence absorbs part of a hit. It is an aspect, and its first tag is free."""

    prompt: PromptId
    character: CharacterId
    aspect: Aspect
    absorbs: int
    """How much stress it takes off the hit."""

    def apply(self, game: Game) -> Game:
        game = with_aspects(game, self.character, (*aspects_on(game, self.character), self.aspect))
        return game.with_hit(prompt=self.prompt, absorbed=game.the_hit.absorbed + self.absorbs)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"takes a {self.aspect.severity} consequence: “{self.aspect.name}”.")


class TakingHit(HitStep):
    """The target of a hit takes consequences, marks the stress, or concedes."""

    name = "taking-hit"
    label = "{} is to take a hit"
    orders = ("never", "if-failing")
    order_label = "Taking consequences or conceding when hit"

    def default(self, at: Situation[Game]) -> Command:
        return TakeHit(self.prompt)

    def only_answer(self, at: Situation[Game]) -> Command | None:
        hit = at.game.the_hit
        if not hit.conceded or at.game.characters[hit.target].screened:
            return None
        can_absorb = hit.left and _free_severities(at.game)
        return None if can_absorb else TakeHit(self.prompt)

    def would_fail(self, game: Game, character: str | None) -> bool:
        return boxes_after(game) is None

    def waive(self, at: Situation[Game], characters: tuple[str, ...]) -> Command:
        return TakeHit(self.prompt)


class Consequence(Value):
    """A consequence to take."""

    severity: Severity
    name: Name
    """The consequence, as an aspect."""


class OfferedTerms(Value):
    """The terms that a victim would offer."""

    text: Text
    dies: bool = False
    """Whether it is the character's end."""


def _require_absorbable(at: Situation[Game], severities: list[Severity]) -> None:
    hit = at.game.the_hit
    figure, left = figure_of(at.game, hit.target), hit.left
    for index, severity in enumerate(severities):
        if left <= 0:
            raise NothingChanges("No stress is left to absorb.")
        if figure.free_slots(severity) <= severities[:index].count(severity):
            raise NoSlot(f"{at.name(hit.target)} has no room for another {severity} consequence.")
        left -= ABSORBS[severity]


def _taken(turn: Turn[Game], severity: Severity, name: str) -> ConsequenceTaken:
    aspect = Aspect(turn.fresh_id("a"), name, "consequence", severity=severity, scene=turn.game.scenes, free_tag=True)
    return ConsequenceTaken(turn.fresh_id("p"), turn.game.the_hit.target, aspect, ABSORBS[severity])


def _free_severities(game: Game) -> list[Severity]:
    return list(filter(figure_of(game, game.the_hit.target).free_slots, ABSORBS))


def _after_absorbing(game: Game, severity: Severity) -> Game:
    return game.with_hit(absorbed=game.the_hit.absorbed + ABSORBS[severity])


def _severity_hint(game: Game, severity: Severity) -> str:
    after = _after_absorbing(game, severity)
    fate = ", still too much" if boxes_after(after) is None else ""
    return f"Absorbs {ABSORBS[severity]}, leaving {after.the_hit.left} stress{fate}"


class TakeConsequence(Answer, tag="take-consequence"):
    """Absorb part of the hit with a consequence. Several can go on one hit; `take-hit` then marks what is left."""

    answers = ("taking-hit",)

    severity: Severity
    name: Name
    """The consequence, as an aspect."""

    def check(self, at: Situation[Game]) -> None:
        _require_absorbable(at, [self.severity])

    def decide(self, turn: Turn[Game]) -> Events:
        yield _taken(turn, self.severity, self.name)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in TakingHit.answerable(at):
            if free := _free_severities(at.game):
                command, name = cls(step.prompt, free[0], STAND_IN), name_input("The consequence")
                severity = deliberate(choice("Severity", free, hint=partial(_severity_hint, at.game)))
                yield step.offer(at, command, "{}: take a consequence", severity=severity, name=name)


class TakeHit(Answer, tag="take-hit"):
    """Mark what is left of the hit: the box of its size, or the next free one up. With none, you are taken out."""

    answers = ("taking-hit",)

    consequences: Annotated[tuple[Consequence, ...], Meta(max_length=MOST_CONSEQUENCES)] = ()
    """Those to take first, as `take-consequence` would."""
    terms: OfferedTerms | None = None
    """What to offer at once if the hit takes you out, as `offer-terms` would."""

    def check(self, at: Situation[Game]) -> None:
        if self.consequences:
            _require_absorbable(at, [each.severity for each in self.consequences])

    def decide(self, turn: Turn[Game]) -> Events:
        for each in self.consequences:
            yield _taken(turn, each.severity, each.name)
        hit, boxes = turn.game.the_hit, boxes_after(turn.game)
        if boxes is None:
            yield conditions.changed(hit.target, "taken-out")
            yield TermsDemanded(turn.fresh_id("p"), hit.target)
            if self.terms:
                terms = Terms(self.terms.text, self.terms.dies)
                yield TermsOffered(turn.fresh_id("p"), hit.target, terms, concession=False)
            return
        if hit.left:
            yield marked(turn.game, hit.target, hit.track, boxes)
        yield HitEnded(hit.target)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in TakingHit.answerable(at):
            left = at.game.the_hit.left
            label = f"take {left} stress" if left else "fight on, with no stress to take"
            if boxes_after(at.game) is None:
                yield step.offer(at, cls(step.prompt), "{}: " + label + ", and be taken out").with_warning(TAKEN_OUT)
            else:
                yield step.offer(at, cls(step.prompt), "{}: " + label).as_usual()
            if at.is_brisk:
                yield from cls._whole_answers(at, step)

    @classmethod
    def _whole_answers(cls, at: Situation[Game], step: TakingHit) -> Actions:
        if boxes_after(at.game) is None:
            inputs: dict[str, Input] = {"terms__text": text_input("The terms"), "terms__dies": yes_or_no("They die")}
            command = cls(step.prompt, terms=OfferedTerms(STAND_IN))
            yield step.offer(at, command, "{}: be taken out, on your own terms", **inputs).with_warning(TAKEN_OUT)
        for severity in _free_severities(at.game):
            if boxes_after(_after_absorbing(at.game, severity)) is not None:
                command, name = cls(step.prompt, (Consequence(severity, STAND_IN),)), name_input("The consequence")
                label = "{}: take a " + severity + " consequence, and fight on"
                yield step.offer(at, command, label, consequences__0__name=name)
